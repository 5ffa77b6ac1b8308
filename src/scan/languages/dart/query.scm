; Structure

[(class_declaration name: (_) @name) (enum_declaration name: (_) @name) (mixin_declaration name: (_) @name)
 (extension_declaration name: (_) @name)] @class
((class_declaration [(superclass) (interfaces)] @base) @class (#match? @base "Error|Exception"))
(function_declaration signature: (_ return_type: (_)? @result name: (_) @name)) @function
(method_declaration signature: (_ (_ name: (identifier) @name))) @function
(local_function_declaration (function_signature name: (_) @name)) @function
((declaration [(constructor_signature . (_) @name) (constant_constructor_signature (identifier) @name)]) @function
  (#set! constructor))
((method_declaration signature: (_ (constructor_signature))) @function (#set! constructor))
(function_expression) @function
(formal_parameter (type)? @type (identifier) @parameter)
(formal_parameter [(field_formal_parameter) (super_formal_parameter)] @parameter)
(try_statement [(catch_clause) (type)] . (block) @handler)

; Statements

(call_expression function: (_) @callee arguments: (_) @arguments) @call
((call_expression function: (_) @callee arguments: (_) @arguments) @call
  (#match? @callee "^(\\w+\\.)?_?[A-Z]\\w*$")
  (#set! new))
([(new_expression type: (_) @callee arguments: (_) @arguments)
  (const_object_expression type: (_) @callee arguments: (_) @arguments)] @call
  (#set! new))
([(initializer_list_entry (arguments) @arguments) (redirection (arguments) @arguments)] @call (#set! callee "super"))
((assertion . (_) . (_) @argument) @call (#set! callee "assert"))
[(list_literal) (set_or_map_literal)] @call @arguments
(throw_expression value: (_) @thrown) @exit
(return_statement (_)? @returned) @exit
(function_body "=>" (_) @returned)

; Variables

[(initialized_variable_declaration name: (_) @variable value: (_) @value)
 (initialized_identifier name: (_) @variable value: (_) @value)
 (static_final_declaration name: (_) @variable value: (_) @value)]
(assignment_expression left: (_) @variable operator: "=" right: (_) @value)
(assignment_expression left: (_) @variable operator: "+=" right: (_) @appended)
(enum_entry name: (_) @variable (arguments) @value @call @arguments)
[(for_statement name: (_) @variable) (catch_clause exception: (_) @variable)]

; Forms

[(identifier) (identifier_dollar_escaped)] @name
[(string_literal_single_quotes) (string_literal_double_quotes)
 (string_literal_single_quotes_multiple) (string_literal_double_quotes_multiple)
 (raw_string_literal_single_quotes) (raw_string_literal_double_quotes)
 (raw_string_literal_single_quotes_multiple) (raw_string_literal_double_quotes_multiple)] @string
(template_substitution (_) @inner) @interpolation
(decimal_integer_literal) @number
(string_literal . (_) @inner .)
(string_literal . (_) . (_)) @join
(additive_expression . (_) @operand . (additive_operator "+") . (_) @operand .) @join
[(parenthesized_expression (_) @inner) (assignable_expression . (_) @inner .) (switch_expression_case (_) @inner .)]
(named_argument (label (_) @keyword) . (_) @inner)
(map_element key: (_) @keyword value: (_) @inner)
(conditional_expression consequence: (_) @inner alternative: (_) @otherwise)
(if_null_expression . (_) @inner (_) @otherwise .)
(switch_expression) @arms
[(member_expression object: (_) @object property: (_) @property)
 (null_aware_member_expression object: (_) @object property: (_) @property)]
(index_expression object: (_) @table index: (_) @key)

; Marks

(block) @block
(expression_statement) @wrapper
[(if_statement) (switch_statement)] @branch
(conditional_expression) @if
(if_statement condition: (_) @condition . ")") @if
; `if (value case Pattern)`
(if_statement condition: (_) @initializer (_) @condition . ")") @if
[(logical_and_expression) (logical_or_expression) (if_null_expression)] @binary
[(switch_statement) (switch_expression)] @switch
[(switch_statement_case) (switch_statement_default) (switch_expression_case)] @arm
(throw_expression) @throw
(assertion) @assert
[(return_statement) (break_statement) (continue_statement)] @jump
(call_expression) @invocation
(arguments) @argument_list
(string_literal) @literal
(annotation) @annotation
[(comment) (documentation_comment)] @comment
