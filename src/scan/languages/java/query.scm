; Throw sites

((throw_statement (object_creation_expression type: (_) @class arguments: (_) @arguments)) @site
  (#set! several))

(throw_statement
  (method_invocation object: (object_creation_expression type: (_) @class arguments: (_) @arguments))) @site

((throw_statement (method_invocation arguments: (_) @arguments)) @site
  (#set! sentence))

((object_creation_expression type: (_) @class arguments: (_) @arguments) @site
  (#match? @class "(Exception|Error)$"))

((method_invocation name: (_) @_name arguments: (_) @arguments) @site
  (#match? @_name "^(checkArgument|checkState|checkNotNull|requireNonNull)$")
  (#set! sentence) (#set! after 1) (#set! type "validation"))

((method_invocation object: (identifier) @_object arguments: (_) @arguments) @site
  (#any-of? @_object "Validate" "Verify" "Assert")
  (#set! sentence) (#set! after 1) (#set! type "validation"))

((method_invocation object: (identifier) @class name: (_) @_name arguments: (_) @arguments) @site
  (#match? @class "Exception$") (#eq? @_name "check")
  (#set! sentence) (#set! after 1) (#set! type "validation"))

; Methods that are named for throwing an error, or for reporting one. After a resource's key come only values.
((method_invocation name: (_) @_name arguments: (_) @arguments) @site
  (#match? @_name "^_?(throw[A-Z]|report\\w*(Error|Exception|Fail|Invalid|Illegal|Unexpected|Unsupported|Missing|Bad|Wrong|Mismatch|Problem))")
  (#not-match? @arguments "^\\(\\s*\"\\w+(\\.[\\w-]+)+\"")
  (#not-match? @site "^([\\w.]*[._])?(log|logger|LOG|LOGGER|\\w*Log(ger)?)(\\(\\))?\\s*\\.") (#set! helper))

((class_declaration name: (_) @class superclass: (_) @_base) @context
  (#match? @_base "(Exception|Error)$"))

((explicit_constructor_invocation arguments: (_) @arguments) @site
  (#set! in-context) (#set! sentence))

; Messages

(string_literal) @string
((string_literal) @text_block (#match? @text_block "^\"\"\""))
(string_fragment) @text
(escape_sequence) @escape
(character_literal) @character
(binary_expression operator: "+") @join
(parenthesized_expression (_) @message)
(lambda_expression body: (_) @message)
(ternary_expression consequence: (_) @message alternative: (_) @otherwise)

((method_invocation name: (_) @_name arguments: (argument_list . (_) @message))
  (#any-of? @_name "format" "lenientFormat" "sprintf"))

((method_invocation name: (_) @_name arguments: (argument_list . (_) @_locale . (_) @message))
  (#eq? @_name "format") (#match? @_locale "^[\\w.]*[Ll]ocale[\\w.()]*$"))

((method_invocation object: (_) @message name: (_) @_name)
  (#eq? @_name "formatted"))

((method_invocation object: (_) @_object name: (_) @_name arguments: (argument_list . (_) @message))
  (#any-of? @_object "MessageFormat" "java.text.MessageFormat") (#eq? @_name "format") (#set! apostrophes-quote))

((method_invocation
  object: (object_creation_expression type: (_) @_type arguments: (argument_list . (_) @message))
  name: (_) @_name)
  (#any-of? @_type "MessageFormat" "java.text.MessageFormat") (#eq? @_name "format") (#set! apostrophes-quote))

; A builder is read only as one chain. It starts empty, unless it is given text.
((object_creation_expression type: (_) @_type) @string
  (#any-of? @_type "StringBuilder" "StringBuffer"))

((object_creation_expression
  type: (_) @_type
  arguments: (argument_list . [(string_literal) (binary_expression) (identifier) (method_invocation)] @message))
  (#any-of? @_type "StringBuilder" "StringBuffer"))

((method_invocation object: (_) @prefix name: (_) @_name arguments: (argument_list . (_) @suffix .))
  (#eq? @_name "append") (#match? @prefix "^new String(Builder|Buffer)\\("))

((method_invocation object: (_) @message name: (_) @_name)
  (#eq? @_name "toString") (#match? @message "^new String(Builder|Buffer)\\("))

; Variables

(identifier) @name
[(block) (constructor_body) (switch_block_statement_group)] @block
[(class_body) (interface_body) (enum_body) (method_declaration) (constructor_declaration)
 (lambda_expression)] @scope
(variable_declarator name: (_) @variable value: (_) @value)
(assignment_expression left: (identifier) @variable operator: "=" right: (_) @value)
(assignment_expression left: (identifier) @variable operator: "+=" right: (_) @appended)
(formal_parameter name: (_) @variable)

; Members

(field_access object: (identifier) @object field: (_) @property)

(class_declaration
  name: (identifier) @owner
  body: (class_body (field_declaration (modifiers "final") declarator: (_ name: (_) @member value: (_) @value))))
