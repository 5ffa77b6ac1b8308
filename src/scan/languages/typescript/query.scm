; What TypeScript adds to the query of JavaScript.

(abstract_class_declaration name: (_) @name (class_heritage)? @base) @class
(enum_declaration name: (_) @name) @class
(internal_module name: (_) @title) @titled @namespace
(function_declaration return_type: (_) @result) @function
(method_definition return_type: (_) @result) @function
(public_field_definition name: (_) @name value: [(arrow_function) (function_expression)] @function)
(public_field_definition name: (_) @variable @title value: (_) @value @titled) @whole
(enum_assignment name: (_) @variable value: (_) @value)

(as_expression . (_) @inner)
(satisfies_expression . (_) @inner)
(non_null_expression (_) @inner)
