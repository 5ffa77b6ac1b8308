; Structure

(function_definition name: (_) @name) @function
; A function declares no parameters. One that is named for errors and stops the script is given a message.
((function_definition name: (_) @parameter body: (_) @_body)
  (#match? @parameter "(?i)die|err|fail|abort|fatal|panic|bail")
  (#match? @_body "\\bexit\\b")
  (#set! name "message")
  (#set! aliases "1 * @"))

; Statements

((command name: (_) @callee . argument: (_) @argument) @call (#set! spaced))
; What goes to the error stream, wherever the redirection stands: `echo "…" >&2`, `>&2 echo "…"`, `echo >&2 "…"`.
((redirected_statement
  body: [(command name: (_) @callee . argument: (_) @argument) @call
         (list (command name: (_) @callee . argument: (_) @argument) @call .)]
  redirect: (_) @_to)
  (#match? @_to "^1?> ?(&2|/dev/stderr)$")
  (#set! spaced)
  (#set! receiver "stderr"))
((command redirect: (_) @_to name: (_) @callee . argument: (_) @argument) @call
  (#match? @_to "^1?> ?(&2|/dev/stderr)$")
  (#set! spaced)
  (#set! receiver "stderr"))
((redirected_statement
  body: [(command name: (_) @callee) (list (command name: (_) @callee) .)]
  redirect: (file_redirect (number) @_to . (_) @argument) @call)
  (#eq? @_to "2")
  (#set! spaced)
  (#set! receiver "stderr"))
((redirected_statement body: (command name: (_) @_name) (heredoc_redirect (heredoc_body) @argument)) @call
  (#eq? @_name "cat")
  (#match? @call "^[^\n]*>&2")
  (#set! callee "echo")
  (#set! receiver "stderr"))
; Only where the script surely stops, and so not in `… || exit 1`.
([(program (command name: (_) @_name . argument: (_) @_status) @exit)
  (compound_statement (command name: (_) @_name . argument: (_) @_status) @exit)
  (if_statement (command name: (_) @_name . argument: (_) @_status) @exit)
  (elif_clause (command name: (_) @_name . argument: (_) @_status) @exit)
  (else_clause (command name: (_) @_name . argument: (_) @_status) @exit)
  (case_item (command name: (_) @_name . argument: (_) @_status) @exit)]
  (#any-of? @_name "exit" "return")
  (#not-eq? @_status "0"))
; A line of help is no error, though it is printed with one.
((command argument: (_) @_text) @skip (#match? @_text "^.[Uu]sage:"))

; Variables

(variable_assignment name: (_) @variable "=" value: (_) @value)
(variable_assignment name: (_) @variable "+=" value: (_) @appended)

; Forms

[(variable_name) (special_variable_name)] @name
[(string) (raw_string) (ansi_c_string) (heredoc_body) (word)] @string
[(simple_expansion) (expansion) (command_substitution) (arithmetic_expansion)] @interpolation
; Any function and any caller may set a variable, so only an argument or one that is named for a message is followed.
([(simple_expansion (_) @inner) (expansion . "${" . (_) @inner . "}")] @interpolation
  (#match? @inner "(?i)msg|message|^[1*@]$"))
(concatenation) @join

; Marks

[(program) (compound_statement) (do_group) (subshell)] @block
[(if_statement) (case_statement) (list)] @branch
[(if_statement) (elif_clause)] @if
[(elif_clause) (else_clause)] @else
(list) @binary
(case_statement) @switch
(case_item ")" . (_) @body) @arm
[(string) (raw_string) (ansi_c_string) (test_command) (expansion) (simple_expansion) (command_substitution)] @literal
(comment) @comment
