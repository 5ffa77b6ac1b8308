; Structure

(class_declaration (type_identifier) @name (delegation_specifier)? @base) @class
(object_declaration (type_identifier) @name (delegation_specifier)? @base) @class
; Of several bases, the one with a constructor is the class.
([(class_declaration (delegation_specifier (constructor_invocation) @base))
  (object_declaration (delegation_specifier (constructor_invocation) @base))] @class)
(function_declaration (simple_identifier) @name) @function
(function_declaration (function_value_parameters) . (user_type) @result) @function
([(primary_constructor) (secondary_constructor)] @function (#set! constructor))
[(lambda_literal) (anonymous_function) (anonymous_initializer) (setter) (getter (function_body "{"))] @function
(parameter . (simple_identifier) @parameter . (_) @type)
(class_parameter (simple_identifier) @parameter . (_) @type)
(catch_block) @handler

; Statements

((call_expression . (_) @callee (call_suffix (value_arguments) @arguments)) @call (#not-any-of? @callee "append" "appendLine"))
; A lambda after the brackets, as in `require(size > 0) { "…" }`, makes a second call.
(call_expression . (_) @callee (call_suffix (value_arguments) (annotated_lambda (lambda_literal) @argument)) @call)
(call_expression . (call_expression . (_) @callee) (call_suffix . (annotated_lambda (lambda_literal) @argument))) @call
((call_expression . [(simple_identifier) (navigation_expression)] @callee
  (call_suffix . (annotated_lambda (lambda_literal) @argument))) @call
  (#not-eq? @callee "buildString"))
((call_expression . (_) @callee (call_suffix (value_arguments) @arguments)) @call
  (#match? @callee "^([\\w.]+\\.)?[A-Z]\\w*$")
  (#set! new))
((delegation_specifier (_ (value_arguments) @arguments) @call) (#set! callee "super"))
((constructor_delegation_call (value_arguments) @arguments) @call (#set! callee "super"))
(jump_expression "throw" (_) @thrown) @exit
(jump_expression ["return" "return@"] (_)? @returned .) @exit
(function_body "=" (_) @returned)

; Variables

(property_declaration (variable_declaration . (simple_identifier) @variable) "=" . (_) @value)
(property_declaration (variable_declaration . (simple_identifier) @variable) (getter (_ "=" (_) @value)))
[(class_body (property_declaration (variable_declaration . (_) @variable)) . (getter (_ "=" (_) @value)))
 (source_file (property_declaration (variable_declaration . (_) @variable)) . (getter (_ "=" (_) @value)))]
(assignment . (_) @variable "=" (_) @value)
(assignment . (_) @variable "+=" (_) @appended)
(enum_entry (simple_identifier) @variable (value_arguments) @value @call @arguments)
[(for_statement (variable_declaration) @variable) (lambda_parameters) @variable (multi_variable_declaration) @variable]
(catch_block (simple_identifier) @variable)

; Forms

[(simple_identifier) (type_identifier)] @name
[(string_literal) (character_literal)] @string
(interpolated_identifier) @interpolation @name
(interpolated_expression (_) @inner) @interpolation
[(interpolation_identifier_start) (interpolation_expression_start)] @opening
(interpolation_expression_end) @closing
(integer_literal) @number
(additive_expression "+") @join
[(parenthesized_expression (_) @inner) (spread_expression (_) @inner) (as_expression . (_) @inner)]
(postfix_expression . (_) @inner "!!")
[(statements (_) @inner .) (control_structure_body (_) @inner .) (lambda_literal (statements) @inner)]
[(when_entry (_) @inner .) (value_argument (_) @inner .)]
(value_argument . (simple_identifier) @keyword "=" (_) @inner)
((value_argument (infix_expression . (_) @keyword . (simple_identifier) @_sign . (_) @inner)) (#eq? @_sign "to"))
((call_expression . (simple_identifier) @_name (_ (annotated_lambda (_ (statements) @join)))) (#eq? @_name "buildString"))
((call_expression . (simple_identifier) @_name (_ (value_arguments . (_) @inner .))) (#any-of? @_name "append" "appendLine"))
(if_expression consequence: (_) @inner alternative: (_) @otherwise)
(elvis_expression . (_) @inner (_) @otherwise .)
(when_expression) @arms
(navigation_expression . (_) @object (navigation_suffix (simple_identifier) @property))
(directly_assignable_expression . (_) @object . (navigation_suffix (simple_identifier) @property) .)
[(indexing_expression . (_) @table (indexing_suffix . (_) @key))
 (directly_assignable_expression . (_) @table . (indexing_suffix . (_) @key) .)]

; Marks

[(statements) (control_structure_body) (lambda_literal)] @block
(control_structure_body) @wrapper
[(if_expression) (when_expression)] @branch
(if_expression) @if
[(conjunction_expression) (disjunction_expression) (elvis_expression)] @binary
(when_expression) @switch
(when_entry) @arm
(catch_block) @catch
(jump_expression "throw") @throw
(jump_expression ["return" "return@"]) @jump
(call_expression) @invocation
(call_expression (call_suffix (value_arguments) @arguments)) @invocation
[(string_literal) (character_literal)] @literal
(annotation) @annotation
[(line_comment) (multiline_comment)] @comment
(getter) @routine
(primary_constructor) @transparent
((secondary_constructor "{" @body) @titled (#set! title "constructor"))
((anonymous_initializer "{" @body) @titled (#set! title "init"))
(property_declaration (variable_declaration . (_) @title) [(getter) (setter)] @titled) @whole
; An accessor on a line of its own follows its property.
[(class_body (property_declaration (variable_declaration . (_) @title)) @whole . [(getter) (setter)] @titled)
 (source_file (property_declaration (variable_declaration . (_) @title)) @whole . [(getter) (setter)] @titled)]
