; Throw sites

((var_spec
  name: (_) @class
  value: (expression_list . (call_expression function: (_) @site arguments: (_) @arguments) .))
  (#any-of? @site "errors.New" "fmt.Errorf"))

((call_expression function: (selector_expression) @site arguments: (_) @arguments)
  (#match? @site "^(fmt|status|\\w*[eE]rrors)\\.(New|Newf|Error|Errorf|Wrap|Wrapf|WithMessage|WithMessagef)$"))

((call_expression function: (identifier) @site arguments: (_) @arguments)
  (#eq? @site "panic") (#set! type "panic"))

((call_expression function: (selector_expression) @site arguments: (_) @arguments)
  (#eq? @site "http.Error") (#set! type "http"))

((call_expression function: (selector_expression) @site arguments: (_) @arguments)
  (#match? @site "^log\\.(Fatal|Panic)(f|ln)?$") (#set! sentence) (#set! type "panic"))

; A package's own constructors and error types. Those that only log return nothing.
((return_statement (expression_list (call_expression function: (_) @site arguments: (_) @arguments)))
  (#match? @site "^[\\w.]*([eE]rrorf|\\wError)$") (#set! sentence))

; Functions that are named for failing.
((call_expression function: [(identifier) (selector_expression)] @site arguments: (_) @arguments)
  (#match? @site "^([\\w.]+\\.)?(failf?|panicf|fatalf?|throwf?|errorf)$")
  (#not-match? @site "(^|\\.)\\w?log(ger|ging)?\\.|Log(ger)?\\.") (#set! helper))

; Beside `infof`, an `errorf` only logs.
((source_file [(function_declaration name: (_) @_name) (method_declaration name: (_) @_name)]) @logger
  (#any-of? @_name "infof" "debugf"))

((composite_literal type: (_) @class body: (_) @arguments) @site
  (#match? @class "^[\\w.]*Error$") (#set! sentence))

((method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @class))
  name: (_) @_name
  parameters: (_) @_parameters) @context
  (#eq? @_name "Error") (#eq? @_parameters "()"))

((return_statement (expression_list . (_) @message .)) @site
  (#set! in-context) (#set! sentence))

; Messages

[(interpreted_string_literal) (raw_string_literal)] @string
[(interpreted_string_literal_content) (raw_string_literal_content)] @text
(escape_sequence) @escape
(binary_expression operator: "+") @join
(parenthesized_expression (_) @message)
(literal_element (_) @message)
(keyed_element key: (_) @keyword value: (_) @message)

((call_expression function: (_) @_name arguments: (argument_list . (_) @message))
  (#eq? @_name "fmt.Sprintf"))

; Variables

(identifier) @name
(statement_list) @block
[(function_declaration) (method_declaration) (func_literal)] @scope
(const_spec name: (identifier) @variable value: (expression_list . (_) @value .))
(var_spec name: (identifier) @variable value: (expression_list . (_) @value .))
(short_var_declaration left: (expression_list (identifier) @variable) right: (expression_list . (_) @value .))
(assignment_statement left: (expression_list (identifier) @variable) operator: "=" right: (expression_list . (_) @value .))
(assignment_statement left: (expression_list (identifier) @variable) operator: "+=" right: (expression_list (_) @appended))
(parameter_declaration name: (_) @variable)
