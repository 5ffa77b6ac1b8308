; What C++ adds to the patterns of C.

; Structure

(class_specifier name: (_) @name (base_class_clause)? @base body: (_)) @class
(struct_specifier name: (_) @name (base_class_clause)? @base body: (_)) @class
; Other namespaces are left out, since code reaches into them without naming them.
((namespace_definition name: (_) @name) @class (#match? @name "(?i)err|msg|message"))
(function_definition
  declarator: [
    (function_declarator declarator: (qualified_identifier scope: (_) @owner name: (_) @name))
    (_ (function_declarator declarator: (qualified_identifier scope: (_) @owner name: (_) @name)))]) @function
(function_definition
  declarator: (function_declarator
    declarator: (qualified_identifier name: (qualified_identifier scope: (_) @owner name: (_) @name)))) @function
((function_definition !type) @function (#set! constructor))
(lambda_expression) @function
(optional_parameter_declaration type: (_) @type declarator: (_) @parameter)
(variadic_parameter_declaration declarator: (_) @parameter)
(catch_clause) @handler

; Statements

((new_expression type: (_) @callee arguments: (_) @arguments) @call (#set! new))
((compound_literal_expression type: (_) @callee value: (_) @arguments) @call (#set! new))
; Nothing but its name tells a class from a function.
((call_expression function: [(identifier) (qualified_identifier)] @callee arguments: (_) @arguments) @call
  (#match? @callee "^(::)?std::\\w+_(error|argument|range)$|(^|::)[A-Z]\\w*Exception$")
  (#set! new))
((throw_statement (call_expression function: (_) @callee arguments: (_) @arguments) @call)
  (#match? @callee "(^|::)([A-Z][a-z]\\w*|\\w*(error|exception))$")
  (#not-match? @callee "(?i)(^|::)(make|create|get|build)")
  (#set! new))
((field_initializer [(argument_list) (initializer_list)] @arguments) @call (#set! callee "base"))
((binary_expression left: (_) @receiver operator: "<<" right: (_) @argument) @call (#set! callee "<<"))
(throw_statement (_)? @thrown) @exit

; Variables

(field_declaration
  declarator: [(field_identifier) @variable (_ (field_identifier) @variable)]
  default_value: (_) @value)
(init_declarator declarator: [(qualified_identifier) @variable (_ (qualified_identifier) @variable)] value: (_) @value)
(for_range_loop declarator: (_) @variable)

; Forms

(namespace_identifier) @name
(raw_string_literal) @string
(binary_expression operator: "+") @join
(binary_expression left: (_) @template operator: "%" right: (_) @values)
[(user_defined_literal . (_) @inner) (parameter_pack_expansion pattern: (_) @inner)]
; As in `std::string text("…")` and `rows[key]`.
[(argument_list . (_) @inner .) (subscript_argument_list (_) @inner)]
(qualified_identifier scope: (_) @object name: (_) @property)
(qualified_identifier name: (qualified_identifier) @inner)

; Marks

(catch_clause) @catch
(throw_statement) @throw
(raw_string_literal) @literal
(field_initializer_list) @annotation
(template_declaration) @declaration
(namespace_definition) @transparent
