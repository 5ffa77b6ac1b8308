; Structure

(function_declaration name: (_) @name result: (_)? @result) @function
(method_declaration
  receiver: (_ (parameter_declaration type: (_) @owner))
  name: (_) @name
  result: (_)? @result) @function
(func_literal) @function
(short_var_declaration left: (_ . (_) @name .) right: (_ . (func_literal) @function .))
(parameter_declaration name: (_) @parameter type: (_) @type)
(variadic_parameter_declaration name: (_) @parameter)
(method_declaration receiver: (_ (parameter_declaration name: (_) @variable)))

((if_statement condition: (_) @_condition consequence: (_) @handler)
  (#match? @_condition "[eE]rr\\w* != nil"))

; Statements

(call_expression function: (_) @callee arguments: (_) @arguments) @call
((composite_literal type: [(type_identifier) (qualified_type)] @callee body: (_) @arguments) @call (#set! new))
(composite_literal type: [(map_type) (slice_type) (array_type) (implicit_length_array_type)] body: (_) @arguments) @call
(literal_element (literal_value) @call @arguments)
(return_statement (expression_list (_) @returned .)?) @exit

; Variables

(const_spec name: (identifier) @variable value: (_ . (_) @value .))
((var_spec name: (identifier) @variable value: (_ . (_) @value .)) (#set! settable))
((var_spec name: (identifier) @variable !value) (#set! empty))
(short_var_declaration left: (_) @variable right: (_) @value)
(assignment_statement left: (_) @variable operator: "=" right: (_) @value)
(assignment_statement left: (_) @variable operator: "+=" right: (_) @appended)
(range_clause left: (_) @variable)

; Forms

(identifier) @name
[(interpreted_string_literal) (raw_string_literal)] @string
(int_literal) @number
(binary_expression operator: "+") @join
[(parenthesized_expression (_) @inner) (literal_element (_) @inner) (variadic_argument (_) @inner)]
(expression_list . (_) @inner .)
(unary_expression operator: "&" operand: (_) @inner)
(keyed_element key: (_) @keyword value: (_) @inner)
(selector_expression operand: (_) @object field: (_) @property)
(index_expression operand: (_) @table index: (_) @key)

; Marks

(statement_list) @block
(block) @sequence
(if_statement) @if
(binary_expression) @binary
[(expression_switch_statement) (type_switch_statement) (select_statement)] @switch
[(expression_case) (type_case) (communication_case) (default_case)] @arm
[(return_statement) (continue_statement) (break_statement) (goto_statement)] @jump
(call_expression) @invocation
(argument_list) @argument_list
[(interpreted_string_literal) (raw_string_literal)] @literal
(comment) @comment
(package_clause) @package
(if_statement initializer: (_) @initializer condition: (_) @condition) @if
