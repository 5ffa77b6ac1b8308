; Structure

(class name: (_) @name superclass: (_ (_) @base)?) @class
(module name: (_) @name) @class
; As in `Timeout = Class.new(Error)`.
((assignment left: (constant) @name right: (call receiver: (constant) @_class arguments: (_) @base) @class)
  (#eq? @_class "Class"))
[(method name: (_) @name) (singleton_method name: (_) @name)] @function
((method name: (_) @_name) @function (#eq? @_name "initialize") (#set! constructor))
; The `!` is a part of the name, as it is of a macro's.
([(method name: (_) @_name) (singleton_method name: (_) @_name)] @function (#match? @_name "!$") (#set! macro))
(lambda) @function
(method_parameters [(identifier) @parameter (_ name: (identifier) @parameter)])
[(rescue) (rescue_modifier)] @handler

; Statements

(call receiver: (_)? @receiver method: (_) @callee arguments: (_)? @arguments) @call
((call receiver: [(constant) (scope_resolution)] @callee method: (_) @_name arguments: (_)? @arguments) @call
  (#eq? @_name "new")
  (#set! new))
((call !receiver method: (_) @_name arguments: (_) @arguments) @call (#eq? @_name "new") (#set! new) (#set! callee "self"))
((binary left: (_) @receiver operator: "<<" right: (_) @argument) @call (#set! callee "<<"))
[(hash) (array)] @call @arguments
((call method: (_) @_name arguments: (_ . (call) @thrown .)) (#any-of? @_name "raise" "fail"))
(return (_ . (_) @returned .)?) @exit
; A method gives the value of its last statement. The body of a heredoc comes after the statement that opens it.
(method body: (body_statement (_) @returned .))
(method body: (body_statement (_) @returned . (heredoc_body) .))
(singleton_method body: (body_statement (_) @returned .))
(singleton_method body: (body_statement (_) @returned . (heredoc_body) .))
(method body: [(string) (call) (conditional)] @returned)

; Variables

(assignment left: (_) @variable right: (_) @value)
(operator_assignment left: (_) @variable operator: "||=" right: (_) @value)
(operator_assignment left: (_) @variable operator: "+=" right: (_) @appended)
[(block_parameters) (lambda_parameters) (exception_variable)] @variable

; Forms

[(identifier) (constant)] @name
(instance_variable) @field
[(string) (heredoc_beginning) (simple_symbol)] @string
(interpolation (_) @inner) @interpolation
(integer) @number
[(chained_string) (binary operator: "+")] @join
(binary left: (_) @template operator: "%" right: (_) @values)
[(parenthesized_statements (_) @inner .) (splat_argument (_) @inner) (unary operator: ["+" "-"] operand: (string) @inner)]
[(then (_) @inner .) (else (_) @inner .) (when body: (_) @inner)]
[(then (_) @inner . (heredoc_body) .) (else (_) @inner . (heredoc_body) .)]
[(if consequence: (_) @inner alternative: (_) @otherwise)
 (elsif consequence: (_) @inner alternative: (_) @otherwise)
 (unless consequence: (_) @inner alternative: (_) @otherwise)
 (conditional consequence: (_) @inner alternative: (_) @otherwise)]
(binary left: (_) @inner operator: "||" right: (_) @otherwise)
(case) @arms
(pair key: (_) @keyword value: (_) @inner)
(scope_resolution scope: (_) @object name: (_) @property)
(scope_resolution !scope name: (_) @inner)
(call receiver: (_) @object method: (_) @property !arguments)
(element_reference object: (_) @table . (_) @key)

; Marks

[(program) (body_statement) (block_body) (then) (else)] @block
[(begin) (do)] @sequence
[(if) (unless) (if_modifier) (unless_modifier) (case)] @branch
[(if) (elsif) (unless) (conditional)] @if
[(unless) (unless_modifier)] @unless
[(elsif) (else)] @else
(binary) @binary
[(case) (case_match)] @switch
[(when) (in_clause) (else)] @arm
(rescue) @catch
[(return) (next) (break) (retry)] @jump
(call) @invocation
(argument_list) @argument_list
[(string) (bare_string) (chained_string) (string_array) (regex)] @literal
(heredoc_body) @heredoc
(comment) @comment
[(block) (do_block)] @routine
[(if_modifier condition: (_) @condition) (unless_modifier condition: (_) @condition)] @if
[(when body: (_) @body) (in_clause body: (_) @body)] @arm
; As Ruby's own docs write them: `Net::HTTP#get` and `Net::HTTP.start`.
((method) @titled (#set! separator "#"))
([(singleton_method) @titled (singleton_class (_ (method) @titled))] (#set! separator "."))
