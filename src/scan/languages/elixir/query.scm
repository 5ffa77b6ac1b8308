; To the grammar, `def` and `if` are calls like any other, so predicates tell them apart.

; Structure

((call target: (identifier) @_name (arguments . (alias) @name)) @class (#any-of? @_name "defmodule" "defimpl"))
((call target: (identifier) @_name
  (arguments . [(identifier) @name (call target: (identifier) @name) (binary_operator left: (call target: (identifier) @name))]
    (keywords)? @body)) @function
  (#any-of? @_name "def" "defp" "defmacro" "defmacrop"))
; The `!` is a part of the name, as it is of a macro's.
((call target: (identifier) @_name (arguments . (_) @_head)) @function
  (#any-of? @_name "def" "defp")
  (#match? @_head "^\\w+!")
  (#set! macro))
(anonymous_function) @function
((call target: (identifier) @_name
  (arguments . [(call (arguments (_) @parameter)) (binary_operator left: (call (arguments (_) @parameter)))]))
  (#any-of? @_name "def" "defp"))
[(rescue_block) (catch_block)] @handler
((unary_operator operand: (call target: (_) @_name)) @skip (#any-of? @_name "doc" "moduledoc" "typedoc" "deprecated"))
; A text in a pattern is looked for, and not made.
[(stab_clause left: (arguments (tuple (string)) @skip)) (binary_operator left: (tuple (string)) @skip operator: ["=" "<-"])]

; Statements

((call target: (_) @callee (arguments) @arguments) @call
  (#not-any-of? @callee "def" "defp" "defmacro" "defmacrop" "defmodule" "if" "unless" "case" "with" "for"))
((map (struct (_) @callee) (map_content (keywords) @arguments)) @call (#set! new))
((tuple . (atom) @_tag . (_) @argument) @call (#eq? @_tag ":error") (#set! callee "{:error}"))
((call target: (identifier) @_name (arguments . [(call) (map)] @thrown)) (#any-of? @_name "raise" "reraise"))
((call target: (identifier) @_name [(do_block (_) @returned .) (arguments (keywords (pair value: (_) @returned)))])
  (#any-of? @_name "def" "defp"))

; Variables

(binary_operator left: (_) @variable operator: "=" right: (_) @value)
(binary_operator left: (_) @variable operator: "<-")
(stab_clause left: (_) @variable)
(unary_operator operator: "@" operand: (call target: (identifier) @variable (arguments . (_) @value .)))

; Forms

[(identifier) (alias)] @name
(string) @string
; `~w` makes a list of words, and `~r` a pattern.
((sigil) @string (#not-match? @string "^~[wWrR]"))
(interpolation (_) @inner) @interpolation
(integer) @number
(binary_operator operator: "<>") @join
[(block (_) @inner .) (body (_) @inner .) (else_block (_) @inner .) (stab_clause right: (_) @inner)]
(unary_operator operator: "@" operand: (identifier) @inner)
(binary_operator left: (_) @inner operator: "||" right: (_) @otherwise)
(pair key: (_) @keyword value: (_) @inner)
([(keywords (pair key: (_) @keyword value: (_) @inner)) (list (keywords (pair key: (_) @keyword value: (_) @inner)))]
  (#match? @keyword "^(message|description):"))
((call target: (identifier) @_name (do_block (_) @inner . (else_block) @otherwise)) (#any-of? @_name "if" "unless"))
((call target: (identifier) @_name (do_block) @arms) (#any-of? @_name "case" "cond"))
(dot left: (_) @object right: (_) @property)

; Marks

[(do_block) (else_block) (body)] @block
((call target: (identifier) @_name (arguments . (_) @condition)) @if (#any-of? @_name "if" "unless"))
((call target: (identifier) @_name) @unless (#eq? @_name "unless"))
(call (do_block (else_block) @otherwise)) @invocation
((call (arguments (keywords (pair key: (_) @_key) @otherwise))) @invocation (#match? @_key "^else:"))
((call target: (identifier) @_name) @switch (#any-of? @_name "case" "cond"))
(stab_clause) @arm
[(rescue_block) (catch_block)] @catch
(binary_operator) @binary
(call) @invocation
(arguments) @argument_list
[(string) (sigil) (charlist)] @literal
(comment) @comment
((unary_operator operand: (call target: (_) @_name)) @annotation (#any-of? @_name "spec" "impl" "doc" "deprecated"))
((unary_operator operand: (call target: (_) @_name (arguments . [(string) (sigil)]))) @comment (#eq? @_name "doc"))
