; What TypeScript adds to the query of JavaScript.

((abstract_class_declaration name: (_) @class (class_heritage) @_base) @context
  (#match? @_base "extends [\\w$.]*(Error|Exception)\\b"))

(as_expression . (_) @message)
(satisfies_expression . (_) @message)
(non_null_expression (_) @message)

(enum_declaration name: (_) @owner body: (_ (enum_assignment name: (_) @member value: (_) @value)))

(variable_declarator
  name: (identifier) @owner
  value: (as_expression . (object (pair key: (property_identifier) @member value: (_) @value))))
