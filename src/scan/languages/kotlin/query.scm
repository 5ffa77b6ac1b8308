; Structure

(class_declaration name: (_) @name (delegation_specifiers)? @base) @class
(object_declaration name: (_) @name (delegation_specifiers)? @base) @class
(function_declaration name: (_) @name) @function
(function_declaration (function_value_parameters) . (user_type) @result) @function
([(primary_constructor) (secondary_constructor)] @function (#set! constructor))
[(lambda_literal) (anonymous_function) (anonymous_initializer) (setter) (getter (_ (block)))] @function
(function_value_parameters (parameter . (identifier) @parameter . (_) @type))
(class_parameter (identifier) @parameter . (_) @type)
(catch_block) @handler

; Statements

((call_expression . (_) @callee (value_arguments) @arguments) @call (#not-any-of? @callee "append" "appendLine"))
; A lambda after the brackets, as in `require(size > 0) { "…" }`, makes a second call around the first.
(call_expression . (call_expression . (_) @callee) (annotated_lambda (lambda_literal) @argument)) @call
((call_expression . [(identifier) (navigation_expression)] @callee . (annotated_lambda (lambda_literal) @argument)) @call
  (#not-eq? @callee "buildString"))
((call_expression . (_) @callee (value_arguments) @arguments) @call (#match? @callee "^([\\w.]+\\.)?[A-Z]\\w*$") (#set! new))
((delegation_specifier (_ (value_arguments) @arguments) @call) (#set! callee "super"))
((constructor_delegation_call (value_arguments) @arguments) @call (#set! callee "super"))
(throw_expression (_) @thrown) @exit
(return_expression (_)? @returned .) @exit
(function_body "=" (_) @returned)

; Variables

(property_declaration (variable_declaration (identifier) @variable) "=" . (_) @value)
(property_declaration (variable_declaration (identifier) @variable) (getter (_ "=" (_) @value)))
(assignment left: (_) @variable operator: "=" right: (_) @value)
(assignment left: (_) @variable operator: "+=" right: (_) @appended)
(enum_entry (identifier) @variable (value_arguments) @value @call @arguments)
[(for_statement (variable_declaration) @variable) (lambda_parameters) @variable (multi_variable_declaration) @variable]
(catch_block (identifier) @variable)

; Forms

(identifier) @name
[(string_literal) (multiline_string_literal) (character_literal)] @string
(interpolation (_) @inner) @interpolation
(number_literal) @number
(binary_expression operator: "+") @join
[(parenthesized_expression (_) @inner) (spread_expression (_) @inner) (as_expression left: (_) @inner)]
(unary_expression argument: (_) @inner operator: "!!")
[(block (_) @inner .) (lambda_literal (_) @inner .) (when_entry (_) @inner .) (value_argument (_) @inner .)]
(value_argument . (identifier) @keyword "=" (_) @inner)
((value_argument (infix_expression . (_) @keyword . (identifier) @_sign . (_) @inner)) (#eq? @_sign "to"))
((call_expression (identifier) @_name (annotated_lambda (lambda_literal) @join)) (#eq? @_name "buildString"))
((call_expression (identifier) @_name (value_arguments . (_) @inner .)) (#any-of? @_name "append" "appendLine"))
(if_expression condition: (_) . (_) @inner "else" (_) @otherwise)
(binary_expression left: (_) @inner operator: "?:" right: (_) @otherwise)
(when_expression) @arms
(navigation_expression . (_) @object (identifier) @property .)
(index_expression . (_) @table . (_) @key)

; Marks

[(block) (lambda_literal)] @block
[(if_expression) (when_expression)] @branch
(if_expression) @if
(binary_expression) @binary
(when_expression) @switch
(when_entry) @arm
(catch_block) @catch
(throw_expression) @throw
(return_expression) @jump
(call_expression) @invocation
(value_arguments) @argument_list
[(string_literal) (multiline_string_literal) (character_literal)] @literal
(annotation) @annotation
[(line_comment) (block_comment)] @comment
(getter) @routine
(primary_constructor) @transparent
((secondary_constructor) @titled (#set! title "constructor"))
((anonymous_initializer) @titled (#set! title "init"))
(property_declaration (variable_declaration . (_) @title) [(getter) (setter)] @titled) @whole
