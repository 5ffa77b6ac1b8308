; Structure

(class_declaration name: (_) @name (base_clause)? @base) @class
[(interface_declaration name: (_) @name) (trait_declaration name: (_) @name) (enum_declaration name: (_) @name)] @class
(function_definition name: (_) @name return_type: (_)? @result) @function
(method_declaration name: (_) @name return_type: (_)? @result) @function
((method_declaration name: (_) @_name) @function (#eq? @_name "__construct") (#set! constructor))
[(anonymous_function) (arrow_function)] @function
(formal_parameters (_ type: (_)? @type name: (_) @parameter))
(catch_clause) @handler
(case_statement value: (_) @code) @case

; Statements

(function_call_expression function: (_) @callee arguments: (_) @arguments) @call
(member_call_expression object: (_) @receiver name: (_) @callee arguments: (_) @arguments) @call
(nullsafe_member_call_expression object: (_) @receiver name: (_) @callee arguments: (_) @arguments) @call
(scoped_call_expression scope: (_) @receiver name: (_) @callee arguments: (_) @arguments) @call
((object_creation_expression . (_) @callee . (arguments) @arguments) @call (#set! new))
((exit_statement (_)? @argument) @call (#set! callee "exit"))
(array_creation_expression) @call @arguments
(throw_expression (_) @thrown) @exit
(return_statement (_)? @returned) @exit

; Variables

(assignment_expression left: (_) @variable right: (_) @value)
(augmented_assignment_expression left: (_) @variable operator: ".=" right: (_) @appended)
(augmented_assignment_expression left: (_) @variable operator: "??=" right: (_) @value)
(const_element . (name) @variable (_) @value)
(property_element name: (variable_name (name) @variable) default_value: (_) @value)
(static_variable_declaration name: (_) @variable value: (_) @value)
(enum_case name: (_) @variable value: (_) @value)
(foreach_statement "as" . (_) @variable)
(catch_clause name: (_) @variable)

; Forms

(name) @name
[(string) (encapsed_string) (heredoc) (nowdoc)] @string
(integer) @number
(binary_expression operator: ".") @join
[(parenthesized_expression (_) @inner) (variadic_unpacking (_) @inner) (cast_expression value: (_) @inner)]
[(argument (_) @inner .) (array_element_initializer . (_) @inner .) (qualified_name (name) @inner .)]
(argument name: (_) @keyword (_) @inner .)
(array_element_initializer . (_) @keyword "=>" (_) @inner)
(conditional_expression body: (_) @inner alternative: (_) @otherwise)
(conditional_expression condition: (_) @inner !body alternative: (_) @otherwise)
(binary_expression left: (_) @inner operator: "??" right: (_) @otherwise)
(match_expression body: (_) @arms)
[(match_conditional_expression return_expression: (_) @inner) (match_default_expression return_expression: (_) @inner)]
(class_constant_access_expression . (_) @object . (_) @property)
(scoped_property_access_expression scope: (_) @object name: (variable_name (name) @property))

; In a string, these stand without a node around them.
"{" @opening
"}" @closing
(variable_name) @name @interpolation
(member_access_expression object: (_) @object name: (_) @property) @interpolation
(subscript_expression . (_) @table . (_) @key) @interpolation
[(dynamic_variable_name) (member_call_expression) (scoped_call_expression) (function_call_expression)
 (nullsafe_member_access_expression) (nullsafe_member_call_expression)] @interpolation

; Marks

[(program) (compound_statement) (colon_block) (case_statement) (default_statement)] @block
(if_statement) @branch
[(if_statement) (else_if_clause) (conditional_expression)] @if
[(else_if_clause) (else_clause)] @else
[(else_clause) (expression_statement)] @wrapper
(binary_expression) @binary
[(switch_statement) (match_expression)] @switch
[(case_statement) (default_statement) (match_conditional_expression) (match_default_expression)] @arm
(catch_clause) @catch
(throw_expression) @throw
[(return_statement) (continue_statement) (break_statement) (goto_statement)] @jump
[(function_call_expression) (scoped_call_expression) (member_call_expression)] @invocation
(arguments) @argument_list
[(string) (encapsed_string) (string_content)] @literal
[(heredoc_body) (nowdoc_body)] @heredoc
(attribute_list) @annotation
(comment) @comment
