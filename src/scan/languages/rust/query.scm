; Tests

(((attribute_item) @_attribute . [(attribute_item) (line_comment)]* . [(mod_item) (function_item) (impl_item)] @skip)
  (#match? @_attribute "^#\\[(cfg\\((all\\()?test[,)]|(\\w+::)*(test|bench|rstest)[\\](])"))

((source_file (inner_attribute_item) @_attribute) @skip
  (#eq? @_attribute "#![cfg(test)]"))

; Throw sites

((enum_item
  name: (_) @class
  body: (_ (attribute_item (attribute (identifier) @site arguments: (token_tree . (_) @message)))))
  (#eq? @site "error"))

(((attribute_item (attribute (identifier) @site arguments: (token_tree . (_) @message)))
  . (attribute_item)* . (struct_item name: (_) @class))
  (#eq? @site "error"))

((attribute (identifier) @site arguments: (token_tree . (_) @message))
  (#eq? @site "error"))

((macro_invocation macro: (_) @site (token_tree) @arguments)
  (#match? @site "(panic|unreachable|unimplemented|\\btodo)$") (#set! type "panic"))

((macro_invocation macro: (_) @site (token_tree) @arguments)
  (#match? @site "(^|::)(bail|anyhow|eyre|format_err|miette|whatever)$"))

((macro_invocation macro: (_) @site (token_tree) @arguments)
  (#match? @site "(^|::)ensure$") (#set! after 1))

((macro_invocation macro: (_) @site (token_tree) @arguments)
  (#eq? @site "assert") (#set! after 1) (#set! sentence) (#set! type "panic"))

((macro_invocation macro: (_) @site (token_tree) @arguments)
  (#any-of? @site "assert_eq" "assert_ne") (#set! after 2) (#set! sentence) (#set! type "panic"))

; A crate's own macros. A bare `error!` only logs.
((macro_invocation macro: (_) @site (token_tree) @arguments)
  (#match? @site "((^|::|_)err|_bail|_error)$") (#set! sentence))

((call_expression function: (field_expression field: (_) @site) arguments: (arguments . (_) @message .))
  (#eq? @site "expect") (#set! type "panic"))

((call_expression function: (field_expression field: (_) @site) arguments: (arguments . (_) @message .))
  (#any-of? @site "context" "with_context" "wrap_err" "wrap_err_with" "ok_or" "ok_or_else" "map_err")
  (#set! sentence))

((call_expression function: (scoped_identifier path: (_) @class name: (_) @_name) arguments: (_) @arguments) @site
  (#match? @class "Error$") (#match? @_name "^[a-z]") (#set! sentence))

((call_expression function: (scoped_identifier) @class arguments: (_) @arguments) @site
  (#match? @class "Error(Kind)?::[A-Z]\\w*$") (#set! sentence))

((struct_expression name: (_) @class body: (_) @arguments) @site
  (#match? @class "Error(::\\w+)?$") (#set! sentence))

((call_expression function: (identifier) @site arguments: (_) @arguments)
  (#eq? @site "Err") (#set! sentence))

; The text of an error type, which is known by its name or by its trait.

((impl_item type: (_) @error_class)
  (#match? @error_class "Error(Kind|Code)?(<.*>)?$"))

((impl_item trait: (_) @_trait type: (_) @error_class)
  (#match? @_trait "(^|::)(Std)?Error$"))

((impl_item trait: (_) @_trait type: (_) @class) @context
  (#match? @_trait "Display$") (#set! error-class))

((macro_invocation macro: (_) @site (token_tree) @arguments)
  (#eq? @site "write") (#set! in-context) (#set! sentence))

((call_expression function: (field_expression field: (_) @site) arguments: (_) @arguments)
  (#any-of? @site "write_str" "pad") (#set! in-context) (#set! sentence))

((call_expression function: (field_expression value: (_) @message field: (_) @site))
  (#eq? @site "fmt") (#set! in-context) (#set! sentence))

; A method that gives the text of each kind, for `Display` to write.
((impl_item
  !trait
  type: (_) @class
  body: (_ (function_item
    parameters: (parameters . (self_parameter) .)
    return_type: (reference_type type: (primitive_type))
    body: (block (expression_statement (match_expression) @site @message) .))))
  (#set! error-class) (#set! sentence))

; The inside of a macro is only tokens.

((token_tree (identifier) @site . (token_tree) @arguments)
  (#any-of? @site "panic" "unreachable" "unimplemented" "expect") (#set! sentence) (#set! type "panic"))

((token_tree (identifier) @site . (token_tree) @arguments)
  (#any-of? @site "bail" "anyhow" "eyre" "format_err") (#set! sentence))

; Messages

([(string_literal) (raw_string_literal)] @string (#set! continuation-trims))
(string_content) @text
(escape_sequence) @escape
(binary_expression operator: "+") @join
(parenthesized_expression (_) @message)
(reference_expression value: (_) @message)
(closure_expression body: (_) @message)
(block . (_) @message .)
(match_expression body: (_) @arms)
(match_arm value: (_) @message)
(field_initializer field: (_) @keyword value: (_) @message)

((macro_invocation macro: (_) @_name (token_tree . (_) @message))
  (#match? @_name "(^|::)format(_args)?$"))

((macro_invocation macro: (_) @_name (token_tree) @join)
  (#eq? @_name "concat"))

((call_expression function: (field_expression value: (_) @message field: (_) @_name))
  (#any-of? @_name "into" "to_string" "to_owned" "as_str"))

((call_expression function: (_) @_name arguments: (arguments . (_) @message .))
  (#any-of? @_name "String::from" "Box::from" "Cow::from" "Cow::Borrowed" "Cow::Owned"))

; Variables

(identifier) @name
[(block) (declaration_list) (function_item) (closure_expression) (match_arm)] @scope
(let_declaration pattern: (identifier) @variable value: (_) @value)
(const_item name: (_) @variable value: (_) @value)
(static_item name: (_) @variable value: (_) @value)
(parameter pattern: (identifier) @variable)
(closure_parameters (identifier) @variable)
(tuple_struct_pattern (identifier) @variable)
