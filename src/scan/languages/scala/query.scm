; Structure

[(class_definition name: (_) @name extend: (_)? @base) (object_definition name: (_) @name extend: (_)? @base)
 (trait_definition name: (_) @name extend: (_)? @base) (enum_definition name: (_) @name extend: (_)? @base)] @class
(function_definition name: (_) @name return_type: (_)? @result) @function
((function_definition name: (_) @_name) @function (#eq? @_name "this") (#set! constructor))
(lambda_expression) @function
(parameter name: (_) @parameter type: (_) @type)
(catch_clause) @handler

; Statements

(call_expression function: (_) @callee arguments: (arguments) @arguments) @call
(call_expression function: (_) @callee arguments: (block) @argument) @call
((call_expression function: (_) @callee arguments: (arguments) @arguments) @call
  (#match? @callee "^([\\w.]+\\.)?[A-Z]\\w*$")
  (#set! new))
((instance_expression . (_) @callee arguments: (arguments) @arguments) @call (#set! new))
((extends_clause arguments: (_) @arguments) @call (#set! callee "super"))
(throw_expression (_) @thrown) @exit
(return_expression (_)? @returned) @exit
(function_definition body: (_) @returned)

; Variables

[(val_definition pattern: (_) @variable value: (_) @value) (var_definition pattern: (_) @variable value: (_) @value)]
[(block (assignment_expression left: (_) @variable right: (_) @value))
 (indented_block (assignment_expression left: (_) @variable right: (_) @value))
 (case_clause (assignment_expression left: (_) @variable right: (_) @value))
 (if_expression (assignment_expression left: (_) @variable right: (_) @value))]
((infix_expression left: (identifier) @variable operator: (_) @_sign right: (_) @appended) (#eq? @_sign "+="))
[(case_clause pattern: (_) @variable) (lambda_expression parameters: (_) @variable) (enumerator . (_) @variable)]

; Forms

(identifier) @name
[(string) (interpolated_string)] @string
(interpolation (_) @inner) @interpolation
(integer_literal) @number
((infix_expression left: (_) @operand operator: (_) @_sign right: (_) @operand) @join (#eq? @_sign "+"))
((infix_expression left: (_) @template operator: (_) @_sign right: (_) @values) (#eq? @_sign "format"))
[(interpolated_string_expression (interpolated_string) @inner) (parenthesized_expression (_) @inner)]
[(block (_) @inner .) (indented_block (_) @inner .) (case_clause (_) @inner .) (generic_function function: (_) @inner)]
(assignment_expression left: (identifier) @keyword right: (_) @inner)
(if_expression consequence: (_) @inner alternative: (_) @otherwise)
(match_expression body: (_) @arms)
(field_expression value: (_) @object field: (_) @property)
((field_expression value: (_) @inner field: (_) @_name) (#any-of? @_name "stripMargin" "trim"))

; Marks

[(block) (indented_block)] @block
[(if_expression) (match_expression)] @branch
(if_expression) @if
(infix_expression) @binary
(match_expression) @switch
(case_clause) @arm
(throw_expression) @throw
(return_expression) @jump
(call_expression) @invocation
(arguments) @argument_list
[(string) (interpolated_string_expression) (character_literal)] @literal
(annotation) @annotation
[(comment) (block_comment)] @comment
(catch_clause) @switch
