; Structure

(class_declaration name: (_) @name (class_heritage)? @base) @class
(class name: (_)? @name (class_heritage)? @base) @class
[(arrow_function) (function_expression) (generator_function)] @function
[(function_declaration name: (_) @name) (generator_function_declaration name: (_) @name)] @function
; What such a function is assigned to, further down, is a better title.
[(function_expression name: (_) @title) (generator_function name: (_) @title)] @titled
(method_definition name: (_) @name) @function
((method_definition name: (_) @_name) @function (#eq? @_name "constructor") (#set! constructor))
(variable_declarator name: (identifier) @name value: [(class) @class (arrow_function) @function (function_expression) @function])
(assignment_expression left: (_) @name right: [(arrow_function) (function_expression)] @function)
(pair key: (_) @name value: [(arrow_function) (function_expression)] @function)
(arrow_function parameter: (_) @parameter)
(formal_parameters (_) @parameter)
(formal_parameters (_ . (identifier) [(string) (template_string) (identifier)] @default .) @parameter)
(import_statement
  (_ (_ (import_specifier name: (_) @import alias: (_)? @alias)))
  source: (_) @module)
(catch_clause) @handler

; Statements

(call_expression function: (_) @callee arguments: (_) @arguments) @call
((new_expression constructor: (_) @callee arguments: (_) @arguments) @call (#set! new))
[(object) (array)] @call @arguments
(throw_statement (_) @thrown) @exit
(return_statement (_)? @returned) @exit
(arrow_function body: (expression) @returned)

; Variables

(variable_declarator name: (_) @variable @title value: (_) @value @titled) @whole
(assignment_expression left: (_) @variable @title right: (_) @value @titled) @whole
(augmented_assignment_expression left: (_) @variable operator: "+=" right: (_) @appended)
(for_in_statement left: (_) @variable)
(catch_clause parameter: (_) @variable)
(class_body (_ . [(property_identifier) @variable (private_property_identifier)] @title value: (_) @value @titled) @whole)
((export_statement value: (object) @value) @variable (#set! name "default"))

; Forms

(identifier) @name
(shorthand_property_identifier) @name @keyword
[(string) (template_string)] @string
(template_substitution (_) @inner) @interpolation
(number) @number
(binary_expression operator: "+") @join
[(parenthesized_expression (_) @inner) (spread_element (_) @inner) (computed_property_name (_) @inner)]
(arrow_function body: (expression) @inner)
(ternary_expression consequence: (_) @inner alternative: (_) @otherwise)
(binary_expression left: (_) @inner operator: ["||" "??"] right: (_) @otherwise)
(pair key: (_) @keyword @title value: (_) @inner @titled) @whole
(member_expression object: (_) @object property: (_) @property)
(subscript_expression object: (_) @table index: (_) @key)

; Marks

[(program) (statement_block) (switch_case) (switch_default)] @block
(if_statement) @branch
[(if_statement) (ternary_expression)] @if
(else_clause) @else @wrapper
(expression_statement) @wrapper
(binary_expression) @binary
(switch_statement) @switch
[(switch_case) (switch_default)] @arm
(catch_clause) @catch
(throw_statement) @throw
[(return_statement) (continue_statement) (break_statement)] @jump
(call_expression) @invocation
(arguments) @argument_list
[(string) (template_string) (regex)] @literal
(decorator) @annotation
[(comment) (html_comment)] @comment
[(lexical_declaration) (variable_declaration)] @declaration
