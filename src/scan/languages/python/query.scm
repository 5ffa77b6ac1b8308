; Throw sites

((raise_statement . (call function: (_) @class arguments: (_) @arguments)) @site
  (#match? @class "(^|\\.)_*[A-Z]\\w*$") (#set! several))

((raise_statement . (call function: (attribute object: (call function: (_) @class arguments: (_) @arguments)))) @site
  (#set! sentence))

((raise_statement . (call arguments: (_) @arguments)) @site
  (#set! sentence))

((call function: [(identifier) (attribute)] @class arguments: (_) @arguments) @site
  (#match? @class "(^|\\.)([A-Z]\\w*)?(Error|Exception)$")
  (#set! sentence))

; Functions that are named for ending the program or the request.
((call
  function: [(identifier) @site (attribute attribute: (_) @site)]
  arguments: (_) @arguments)
  (#match? @site "(^|_)(fail|abort)(_|$)")
  (#set! sentence))

((call function: (attribute) @site arguments: (_) @arguments)
  (#eq? @site "sys.exit") (#set! sentence))

((call function: [(identifier) @site (attribute attribute: (_) @site)] arguments: (_) @arguments)
  (#match? @site "^_*raise(_|[A-Z]|$)") (#not-match? @site "(?i)warn") (#set! helper))

((call function: (attribute) @site arguments: (_) @arguments)
  (#match? @site "^([\\w.]*[pP]arser|self)\\.error$") (#set! helper))

; In a logger, `self.error` only logs.
((class_definition name: (_) @_name) @logger
  (#match? @_name "Log(ger|ging)?([A-Z]|$)"))

((class_definition superclasses: (_) @_bases) @logger
  (#match? @_bases "Log(ger|ging)?([A-Z]|\\b)"))

((class_definition body: (block (function_definition name: (_) @_name))) @logger
  (#any-of? @_name "info" "debug"))

((class_definition
  name: (_) @class
  superclasses: (_) @_bases
  body: (block [(function_definition name: (_) @_name) (decorated_definition (function_definition name: (_) @_name))] @context))
  (#match? @_bases "(Error|Exception)[,)]") (#any-of? @_name "__init__" "__str__"))

((return_statement (_) @message) @site
  (#set! in-context) (#set! sentence))

((call function: (attribute) @site arguments: (_) @arguments)
  (#match? @site "^(super\\(.*\\)|[\\w.]+)\\.__init__$") (#set! in-context) (#set! sentence))

((assert_statement . (_) . (_) @message) @site
  (#set! sentence) (#set! class "AssertionError"))

; Messages

(string) @string
(string_content) @text
(escape_sequence) @escape
(interpolation) @interpolation
(concatenated_string) @join
(binary_operator operator: "+") @join
(binary_operator left: (_) @message operator: "%")
(parenthesized_expression (_) @message)
(conditional_expression . (_) @message (_) @otherwise .)
(keyword_argument name: (_) @keyword value: (_) @message)

((call
  function: (attribute object: (string) @separator attribute: (_) @_name)
  arguments: (argument_list . [(list) (tuple)] @join .))
  (#eq? @_name "join"))

((call function: (attribute object: (_) @message attribute: (_) @_name))
  (#any-of? @_name "format" "format_map" "strip"))

((call function: (_) @_name arguments: (argument_list . (_) @message))
  (#match? @_name "^(_|u?gettext(_lazy)?|(textwrap\\.)?dedent|filldedent)$"))

((call function: (_) @_name arguments: (argument_list . (_) @message . (_) @otherwise))
  (#match? @_name "^u?ngettext(_lazy)?$"))

; Variables

(identifier) @name
[(module) (block)] @block
[(class_definition) (function_definition)] @scope
(assignment left: (identifier) @variable right: (_) @value)
(pattern_list (identifier) @variable)
(augmented_assignment left: (identifier) @variable right: (_) @appended)
(parameters (_) @variable)
(for_statement left: (identifier) @variable)
(as_pattern_target (identifier) @variable)

; Members

(attribute object: (identifier) @object attribute: (_) @property)
((attribute object: (identifier) @_object attribute: (_) @property) (#any-of? @_object "self" "cls"))
(assignment left: (attribute attribute: (_) @member))

(class_definition
  name: (_) @owner
  body: (block (expression_statement (assignment left: (identifier) @member right: (_) @value))))
