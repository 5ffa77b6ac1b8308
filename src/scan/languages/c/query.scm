; C++ has these patterns too. `preprocess.rs` has turned macros into functions and constants.

; Structure

(function_definition) @function
(function_definition
  type: (_)? @result
  declarator: [
    (function_declarator declarator: (_) @name @title)
    (_ (function_declarator declarator: (_) @name @title))]) @function
(function_declarator parameters: (_ (parameter_declaration type: (_) @type declarator: (_) @parameter)))
(case_statement value: (_) @code) @case

; A branch that ends by giving up does what a `catch` does elsewhere.
(if_statement consequence: (compound_statement [(goto_statement) (return_statement (_))] .) @handler)
((if_statement consequence: (compound_statement (expression_statement (call_expression function: (_) @_name)) .) @handler)
  (#match? @_name "(?i)(exit|abort|die|longjmp)$"))

; Statements

(call_expression function: (_) @callee arguments: (_) @arguments) @call
(initializer_list) @call @arguments
(return_statement (_)? @returned) @exit
(goto_statement) @exit

; Variables

(init_declarator
  declarator: [(identifier) @variable (_ (identifier) @variable) (_ declarator: (_ declarator: (identifier) @variable))]
  value: (_) @value)
((declaration declarator: [(identifier) @variable (_ declarator: (identifier) @variable)]) (#set! empty))
(assignment_expression left: (_) @variable operator: "=" right: (_) @value)
(assignment_expression left: (_) @variable operator: "+=" right: (_) @appended)

; This is how C assigns text. Libraries have their own copies of these functions, under a prefix.
((call_expression function: (_) @_name arguments: (_ . (_) @variable . (_) @value))
  (#match? @_name "(?i)(sprintf|str[nl]?cpy)$"))
((call_expression function: (_) @_name arguments: (_ . (_) @variable . (_) . (_) @value))
  (#match? @_name "(?i)(snprintf|printf_s|strcpy_s)$"))
((call_expression function: (_) @_name arguments: (_ . (_) @variable . (_) @appended))
  (#match? @_name "str[nl]?cat$"))

; Forms

(identifier) @name
[(string_literal) (char_literal)] @string
(number_literal) @number
(concatenated_string) @join
[(parenthesized_expression (_) @inner) (pointer_expression argument: (_) @inner) (cast_expression value: (_) @inner)]
(compound_literal_expression value: (_) @inner)
; As in `assert(size > 0 && "the pool is empty")` and `assert(!"not reached")`.
(binary_expression operator: "&&" right: (string_literal) @inner)
(unary_expression argument: (string_literal) @inner)
(conditional_expression consequence: (_) @inner alternative: (_) @otherwise)
(initializer_pair designator: (_) @keyword value: (_) @inner)
(field_expression argument: (_) @object field: (_) @property)
(subscript_expression . (_) @table . (_) @key)

; Marks

[(compound_statement) (case_statement)] @block
(if_statement) @branch
[(if_statement) (conditional_expression)] @if
(else_clause) @else @wrapper
(expression_statement) @wrapper
(binary_expression) @binary
(switch_statement) @switch
(case_statement) @arm
[(return_statement) (continue_statement) (break_statement) (goto_statement)] @jump
(labeled_statement) @label
(call_expression) @invocation
(argument_list) @argument_list
[(string_literal) (char_literal) (concatenated_string)] @literal
[(attribute_declaration) (attribute_specifier)] @annotation
(comment) @comment
; As in `char **names(void)`.
(function_definition
  declarator: (_ declarator: (_ [(_ declarator: (_) @title parameters: (_)) (_ (_ declarator: (_) @title parameters: (_)))]))) @titled
