; Structure

(class_declaration name: (_) @name) @class
((class_declaration (inheritance_specifier) @base) @class (#match? @base "Error|Exception"))
(function_declaration "func" . (_) @name) @function
(function_declaration "->" . (user_type) @result) @function
((init_declaration) @function (#set! constructor))
(property_declaration name: (_) @name (computed_property) @body) @function
(lambda_literal) @function
(parameter (simple_identifier) @parameter . ":" . (_) @type)
(catch_block) @handler
(switch_entry (switch_pattern) @variant) @case

; Statements

(call_expression . (_) @callee (call_suffix (value_arguments "(") @arguments)) @call
((call_expression . (_) @callee (call_suffix (value_arguments "(") @arguments)) @call
  (#match? @callee "^([\\w.]+\\.)?[A-Z]\\w*$")
  (#set! new))
((call_expression . (_) @_name (call_suffix (value_arguments) @arguments)) @call
  (#any-of? @_name "super.init" "self.init")
  (#set! callee "super"))
[(array_literal) (dictionary_literal)] @call @arguments
(control_transfer_statement (throw_keyword) . (_) @thrown) @exit
(control_transfer_statement "return" result: (_)? @returned) @exit
; A body of one expression gives its value.
[(computed_property (statements . (_) @returned .)) (function_body (statements . (_) @returned .))]

; Variables

(property_declaration name: (_) @variable value: (_) @value)
(assignment target: (_) @variable operator: "=" result: (_) @value)
(assignment target: (_) @variable operator: "+=" result: (_) @appended)
(enum_entry name: (_) @variable raw_value: (_) @value)
[(switch_pattern) (lambda_parameter)] @variable
[(for_statement item: (_) @variable) (catch_block error: (_) @variable)
 (if_statement bound_identifier: (_) @variable) (guard_statement bound_identifier: (_) @variable)]

; Forms

(simple_identifier) @name
[(line_string_literal) (multi_line_string_literal) (raw_string_literal)] @string
(interpolated_expression value: (_) @inner) @interpolation
(raw_str_interpolation) @interpolation
"\\(" @opening
")" @closing
(integer_literal) @number
(additive_expression op: "+") @join
[(tuple_expression . (_) @inner .) (try_expression expr: (_) @inner) (directly_assignable_expression (_) @inner)]
[(statements . (_) @inner .) (switch_entry (statements) @inner) (value_argument value: (_) @inner)]
(prefix_expression operation: "." target: (_) @inner)
(value_argument name: (_) @keyword value: (_) @inner)
(ternary_expression if_true: (_) @inner if_false: (_) @otherwise)
(nil_coalescing_expression value: (_) @inner if_nil: (_) @otherwise)
(switch_statement) @arms
(navigation_expression target: (_) @object suffix: (_ suffix: (_) @property))
(call_expression . (_) @table (call_suffix (value_arguments "[" . (_) @key)))

; Marks

(statements) @block
[(if_statement) (guard_statement) (switch_statement)] @branch
(ternary_expression) @if
(if_statement . (_) @condition . "{") @if
(if_statement "if" . _ @initializer (_) @condition . "{") @if
(if_statement (else) . (_) @otherwise) @if
(guard_statement . (_) @condition . (else) (statements) @otherwise) @if
; The opposite of a list of tests and bindings is hard to read, so such a `guard` is quoted as a `catch` is.
[(guard_statement) (catch_block)] @catch
[(conjunction_expression) (disjunction_expression) (nil_coalescing_expression)] @binary
(switch_statement) @switch
(switch_entry) @arm
(control_transfer_statement (throw_keyword)) @throw
(control_transfer_statement "return") @jump
(call_expression (call_suffix (value_arguments) @arguments)) @invocation
[(line_string_literal) (multi_line_string_literal) (raw_string_literal)] @literal
(attribute) @annotation
[(comment) (multiline_comment)] @comment
((init_declaration) @titled (#set! title "init"))
