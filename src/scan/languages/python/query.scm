; Structure

(class_definition name: (_) @name superclasses: (_)? @base) @class
(function_definition name: (_) @name return_type: (_)? @result) @function
((function_definition name: (_) @_name) @function (#eq? @_name "__init__") (#set! constructor))
(lambda) @function
(parameters [(identifier) (list_splat_pattern)] @parameter)
(default_parameter name: (_) @parameter value: (_) @default)
(typed_parameter . (_) @parameter type: (_) @type)
(typed_default_parameter name: (_) @parameter type: (_) @type value: (_) @default)
(lambda_parameters (identifier) @variable)
(except_clause) @handler
(import_from_statement module_name: (_) @module name: (dotted_name) @import)
(import_from_statement module_name: (_) @module name: (_ name: (_) @import alias: (_) @alias))

; Statements

(call function: (_) @callee arguments: (_) @arguments) @call
((assert_statement) @call @arguments (#set! callee "assert"))
[(dictionary) (list) (tuple)] @call @arguments
(assignment right: (expression_list) @call @arguments)
(raise_statement . (_)? @thrown) @exit
(return_statement (_)? @returned) @exit

; Variables

(assignment left: (_) @variable right: (_) @value)
(augmented_assignment left: (_) @variable operator: "+=" right: (_) @appended)
(for_statement left: (_) @variable)
(for_in_clause left: (_) @variable)
(as_pattern_target) @variable

; Forms

(identifier) @name
(string) @string
(interpolation expression: (_) @inner) @interpolation
(integer) @number
(concatenated_string) @join
(binary_operator operator: "+") @join
(binary_operator left: (_) @template operator: "%" right: (_) @values)
[(parenthesized_expression (_) @inner) (list_splat (_) @inner)]
(conditional_expression . (_) @inner (_) @otherwise .)
(boolean_operator left: (_) @inner operator: "or" right: (_) @otherwise)
(keyword_argument name: (_) @keyword value: (_) @inner)
(pair key: (_) @keyword value: (_) @inner)
(attribute object: (_) @object attribute: (_) @property)
(subscript value: (_) @table subscript: (_) @key)

; Marks

[(module) (block)] @block
; Their `else` runs after their body.
[(for_statement) (while_statement) (try_statement)] @sequence
[(if_statement) (elif_clause)] @if
[(elif_clause) (else_clause)] @else
(expression_statement) @wrapper
(boolean_operator) @binary
(match_statement) @switch
(case_clause) @arm
(except_clause) @catch
(raise_statement) @throw
(assert_statement) @assert
[(return_statement) (continue_statement) (break_statement)] @jump
(call) @invocation
(argument_list) @argument_list
[(string) (concatenated_string)] @literal
(string) @docstring
(comment) @comment
(conditional_expression "if" (expression) @condition "else") @if
