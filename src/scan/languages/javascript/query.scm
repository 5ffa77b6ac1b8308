; Throw sites

((throw_statement (new_expression constructor: (_) @class arguments: (_) @arguments)) @site
  (#set! several))

((throw_statement (call_expression function: (_) @class arguments: (arguments) @arguments)) @site
  (#set! sentence))

(throw_statement [(string) (template_string) (binary_expression) (object)] @message) @site

((new_expression constructor: (_) @class arguments: (_) @arguments) @site
  (#match? @class "^[\\w$.]*(Error|Exception)$"))

((call_expression function: [(identifier) (member_expression)] @_name arguments: (arguments) @arguments) @site
  (#any-of? @_name "invariant" "assert" "assert.ok") (#set! sentence) (#set! after 1))

; Functions that are named for making an error, or for throwing one.
((call_expression function: (identifier) @class arguments: (arguments) @arguments) @site
  (#match? @class "^(die|fail|fatal|panic|reject|throw[A-Z]\\w*|(([A-Z]|create|make|new)\\w*)?Error)$")
  (#set! sentence))

((call_expression function: (member_expression) @site arguments: (arguments) @arguments)
  (#eq? @site "Promise.reject") (#set! sentence))

((call_expression function: (member_expression property: (_) @site) @_callee arguments: (arguments) @arguments)
  (#match? @_callee "^(this|parser|program)\\.[_#]?(error|fail)$|^[\\w$.]+\\.[_#]?(raise([A-Z]\\w*)?|throw[A-Z]\\w*)$")
  (#set! helper))

; In a logger, `this.error` only logs.
((class_declaration name: (_) @_name) @logger
  (#match? @_name "Log(ger|ging)?([A-Z]|$)|Console"))

((class_declaration (class_heritage) @_base) @logger
  (#match? @_base "Log(ger|ging)?([A-Z]|\\b)|Console"))

((class_body (method_definition name: (_) @_name)) @logger
  (#any-of? @_name "info" "debug"))

((object [(method_definition name: (_) @_name) (pair key: (_) @_name)]) @logger
  (#eq? @_name "info"))

((class_declaration name: (_) @class (class_heritage) @_base) @context
  (#match? @_base "extends [\\w$.]*(Error|Exception)\\b"))

((class (class_heritage) @_base) @context
  (#match? @_base "extends [\\w$.]*(Error|Exception)\\b"))

((call_expression function: (super) arguments: (_) @arguments) @site
  (#set! in-context) (#set! sentence))

; Messages

[(string) (template_string)] @string
(string_fragment) @text
(escape_sequence) @escape
(template_substitution) @interpolation
(binary_expression operator: "+") @join
(parenthesized_expression (_) @message)
(ternary_expression consequence: (_) @message alternative: (_) @otherwise)
(binary_expression left: (_) @message operator: ["||" "??"] right: (_) @otherwise)
((object (pair key: (_) @_key value: (_) @message)) (#match? @_key "^[\"']?(message|msg)[\"']?$"))
((object (pair key: (_) @keyword value: (_) @message)) (#any-of? @keyword "message" "msg"))
((object (shorthand_property_identifier) @keyword @message) (#any-of? @keyword "message" "msg"))

((call_expression
  function: (member_expression object: (array) @join property: (_) @_name)
  arguments: (arguments . (string) @separator .))
  (#eq? @_name "join"))

((call_expression function: (member_expression object: (_) @message property: (_) @_name))
  (#eq? @_name "trim"))

((call_expression function: (_) @_name arguments: (template_string) @message)
  (#match? @_name "^(dedent|outdent|oneLine|stripIndents?)$"))

((call_expression function: (_) @_name arguments: (arguments . (_) @message))
  (#match? @_name "^(([\\w$]+\\.)?(format|v?sprintf)|(chalk|colors|kleur|pc)(\\.\\w+)+)$"))

; Variables

[(identifier) (shorthand_property_identifier)] @name
[(program) (statement_block) (switch_case)] @block
[(function_declaration) (method_definition) (function_expression) (arrow_function)] @scope
(arrow_function parameter: (_) @variable)
(formal_parameters (_) @variable)
(variable_declarator name: (identifier) @variable value: (_) @value)
(assignment_expression left: (identifier) @variable right: (_) @value)
(augmented_assignment_expression left: (identifier) @variable right: (_) @appended)

; Members

(member_expression object: (identifier) @object property: (_) @property)
(assignment_expression left: (member_expression property: (_) @member))

(variable_declarator
  name: (identifier) @owner
  value: [
    (object (pair key: (property_identifier) @member value: [(string) (template_string) (binary_expression)] @value))
    (call_expression arguments: (arguments . (object (pair key: (property_identifier) @member value: (string) @value)) .))
  ])
