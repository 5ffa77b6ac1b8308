; Structure

(class_declaration name: (_) @name (base_list)? @base) @class
(record_declaration name: (_) @name (base_list)? @base) @class
[(struct_declaration name: (_) @name) (interface_declaration name: (_) @name) (enum_declaration name: (_) @name)] @class
(method_declaration returns: (_) @result name: (_) @name) @function
(local_function_statement type: (_) @result name: (_) @name) @function
(property_declaration name: (_) @name @title accessors: (accessor_list (accessor_declaration body: (_)) @function)) @titled
((constructor_declaration name: (_) @title) @function (#set! constructor))
[(lambda_expression) (anonymous_method_expression) (operator_declaration) (indexer_declaration)] @function
((parameter type: (_)? @type name: (_) @parameter) @_whole (#not-match? @_whole "^this "))
; The object of an extension method is no argument of its calls.
((parameter name: (_) @variable) @_whole (#match? @_whole "^this "))
(parameter_list name: (_) @parameter)
(implicit_parameter) @variable
(catch_clause) @handler
(switch_section . (constant_pattern) @code) @case

; Statements

(invocation_expression function: (_) @callee arguments: (_) @arguments) @call
(conditional_access_expression
  condition: (_) @receiver
  (invocation_expression function: (member_binding_expression name: (_) @callee) arguments: (_) @arguments) @call)
((object_creation_expression type: (_) @callee arguments: (_) @arguments) @call (#set! new))
((object_creation_expression type: (_) @callee !arguments initializer: (_) @arguments) @call (#set! new))
(implicit_object_creation_expression (argument_list) @arguments) @call
((constructor_initializer (argument_list) @arguments) @call (#set! callee "base"))
((base_list (argument_list) @arguments @call) (#set! callee "base"))
((primary_constructor_base_type (argument_list) @arguments) @call (#set! callee "base"))
[(initializer_expression) (collection_expression) (tuple_expression)] @call @arguments
[(throw_statement (_)? @thrown) (throw_expression (_) @thrown)] @exit
(return_statement (_)? @returned) @exit
[(method_declaration (arrow_expression_clause (_) @returned))
 (local_function_statement (arrow_expression_clause (_) @returned))
 (accessor_declaration (arrow_expression_clause (_) @returned))]

; Variables

(variable_declarator name: (_) @variable (_) @value .)
((property_declaration name: (_) @variable accessors: (_) @_accessors value: (_) @value)
  (#match? @_accessors "\\b(set|init)\\b")
  (#set! settable))
(property_declaration name: (_) @variable @title value: (_) @value) @titled
(expression_statement (assignment_expression left: (_) @variable operator: ["=" "??="] right: (_) @value))
(assignment_expression left: (_) @variable operator: "+=" right: (_) @appended)
; As in `[Description("The pool is full")] Full = 3`.
(enum_member_declaration
  (attribute_list (attribute (attribute_argument_list) @value @call @arguments))
  name: (_) @variable)
[(foreach_statement left: (_) @variable) (catch_declaration name: (_) @variable)]
[(declaration_expression name: (_) @variable) (declaration_pattern name: (_) @variable)]

; Forms

(identifier) @name
[(string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression) (character_literal)] @string
(interpolation . (interpolation_brace) . (_) @inner) @interpolation
(integer_literal) @number
(binary_expression operator: "+") @join
[(parenthesized_expression (_) @inner) (arrow_expression_clause (_) @inner) (postfix_unary_expression (_) @inner)]
[(cast_expression value: (_) @inner) (lambda_expression body: (_) @inner)]
[(collection_element (_) @inner) (expression_element (_) @inner)]
[(array_creation_expression (initializer_expression) @inner) (implicit_array_creation_expression (_) @inner)]
[(argument (_) @inner .) (attribute_argument (_) @inner .) (bracketed_argument_list . (_) @inner .)]
[(argument name: (_) @keyword (_) @inner .) (attribute_argument name: (_) @keyword (_) @inner .)]
(assignment_expression left: (_) @keyword right: (_) @inner)
(conditional_expression consequence: (_) @inner alternative: (_) @otherwise)
(binary_expression left: (_) @inner operator: "??" right: (_) @otherwise)
(switch_expression) @arms
(switch_expression_arm (_) @inner .)
(member_access_expression expression: _ @object name: (_) @property)
(element_access_expression expression: (_) @table subscript: (_) @key)

; Marks

[(block) (switch_section)] @block
(if_statement) @branch
[(if_statement) (conditional_expression)] @if
(binary_expression) @binary
[(switch_statement) (switch_expression)] @switch
[(switch_section) (switch_expression_arm)] @arm
(catch_clause) @catch
[(throw_statement) (throw_expression)] @throw
[(return_statement) (continue_statement) (break_statement) (goto_statement)] @jump
(invocation_expression) @invocation
(argument_list) @argument_list
[(string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression) (character_literal)] @literal
(attribute_list) @annotation
[(comment) (documentation_comment)] @comment
(property_declaration) @routine
[(accessor_declaration) (operator_declaration) (indexer_declaration)] @transparent
