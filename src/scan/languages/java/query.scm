; Structure

(class_declaration name: (_) @name superclass: (_)? @base) @class
(enum_declaration name: (_) @name interfaces: (_)? @base) @class
[(interface_declaration name: (_) @name) (record_declaration name: (_) @name)] @class
(method_declaration type: (_) @result name: (_) @name) @function
((constructor_declaration name: (_) @title) @function (#set! constructor))
[(lambda_expression) (static_initializer)] @function
(formal_parameter type: (_) @type name: (_) @parameter)
(spread_parameter (variable_declarator name: (_) @parameter))
(lambda_expression parameters: [(identifier) (inferred_parameters)] @variable)
(catch_clause) @handler
(import_declaration "static" (_ scope: (_) @module name: (_) @import))

; Statements

(method_invocation object: (_)? @receiver name: (_) @callee arguments: (_) @arguments) @call
((object_creation_expression type: (_) @callee arguments: (_) @arguments) @call (#set! new))
(explicit_constructor_invocation constructor: (_) @callee arguments: (_) @arguments) @call
(array_initializer) @call @arguments
(throw_statement (_) @thrown) @exit
(return_statement (_)? @returned) @exit

; Variables

(variable_declarator name: (_) @variable value: (_) @value)
(assignment_expression left: (_) @variable operator: "=" right: (_) @value)
(assignment_expression left: (_) @variable operator: "+=" right: (_) @appended)
(enum_constant name: (_) @variable arguments: (_) @value @call @arguments)
(enhanced_for_statement name: (_) @variable)
(catch_formal_parameter name: (_) @variable)

; Forms

(identifier) @name
[(string_literal) (character_literal)] @string
(decimal_integer_literal) @number
(binary_expression operator: "+") @join
(parenthesized_expression (_) @inner)
(cast_expression value: (_) @inner)
(array_creation_expression value: (_) @inner)
(lambda_expression body: (_) @inner)
(ternary_expression consequence: (_) @inner alternative: (_) @otherwise)
(switch_expression body: (_) @arms)
(switch_rule (expression_statement (_) @inner))
(field_access object: (_) @object field: (_) @property)
(array_access array: (_) @table index: (_) @key)

; Marks

[(block) (constructor_body) (switch_block_statement_group)] @block
(if_statement) @branch
[(if_statement) (ternary_expression)] @if
(binary_expression) @binary
(switch_expression) @switch
[(switch_block_statement_group) (switch_rule)] @arm
(catch_clause) @catch
(throw_statement) @throw
(assert_statement) @assert
[(return_statement) (continue_statement) (break_statement)] @jump
(method_invocation) @invocation
(argument_list) @argument_list
(string_literal) @literal
[(annotation) (marker_annotation)] @annotation
[(line_comment) (block_comment)] @comment
(compact_constructor_declaration name: (_) @title) @titled @routine
