; Tests, and text that only debugging shows

(((attribute_item) @_attribute . [(attribute_item) (line_comment)]* . [(mod_item) (function_item) (impl_item)] @skip)
  (#match? @_attribute "^#\\[(cfg\\((all\\()?test[,)]|(\\w+::)*(test|bench|rstest)[\\](])"))

((source_file
  (attribute_item) @_attribute . [(attribute_item) (line_comment)]* . (mod_item name: (_) @test_module !body))
  (#match? @_attribute "^#\\[cfg\\((test\\)|any\\(test, feature = .test)"))

((source_file (inner_attribute_item) @_attribute) @skip
  (#eq? @_attribute "#![cfg(test)]"))

((impl_item trait: (_) @_trait) @skip (#match? @_trait "Debug$"))
[(attribute_item) (inner_attribute_item)] @skip

; Structure

(impl_item trait: (_)? @base type: (_) @name @title) @class
[(enum_item name: (_) @name body: (_) @variants) (struct_item name: (_) @name)] @special
(function_item name: (_) @name return_type: (_)? @result) @function
((macro_definition name: (_) @name (macro_rule) @function) (#set! macro))
(closure_expression) @function
(parameter pattern: (_) @parameter type: (_) @type)
(token_binding_pattern name: (_) @parameter)
(closure_parameters) @variable
(use_declaration argument: (_ path: (_) @module name: (_) @import))

((match_arm pattern: (_) @_pattern value: (_) @handler) (#match? @_pattern "^Err\\("))
(match_arm pattern: (_) @variant) @case
((if_expression condition: (_ pattern: (_) @_pattern) consequence: (_) @handler)
  (#match? @_pattern "^Err\\("))

; Statements

(call_expression function: (_) @callee arguments: (_) @arguments) @call
((struct_expression name: (_) @callee body: (_) @arguments) @call (#set! new))
(macro_invocation macro: (_) @callee (token_tree) @arguments) @call
[(array_expression) (tuple_expression)] @call @arguments
(return_expression (_)? @returned) @exit
(function_item body: (_ (_expression) @returned .))
(function_item body: (_ (expression_statement [(match_expression) (if_expression)] @returned) .))

; The inside of a macro is only tokens, in which a name before brackets is taken for a call.
((token_tree (identifier) @callee . (token_tree) @call @arguments) (#set! tokens))
(token_tree . (token_tree) @call @arguments)

; Variables

(let_declaration pattern: (_) @variable value: (_) @value)
(const_item name: (_) @variable value: (_) @value)
(static_item name: (_) @variable value: (_) @value)
(assignment_expression left: (_) @variable right: (_) @value)
(compound_assignment_expr left: (_) @variable operator: "+=" right: (_) @appended)
(tuple_struct_pattern "(" (identifier) @variable)
(field_pattern name: (shorthand_field_identifier) @variable)
(for_expression pattern: (_) @variable)

; Forms

[(identifier) (metavariable)] @name
[(string_literal) (raw_string_literal)] @string
(integer_literal) @number
(binary_expression operator: "+") @join
[(parenthesized_expression (_) @inner) (else_clause (_) @inner) (token_repetition . (_) @inner)]
[(reference_expression value: (_) @inner) (closure_expression body: (_) @inner) (match_arm value: (_) @inner)]
(generic_function function: (_) @inner)
(block (_expression) @inner .)
(block (expression_statement [(match_expression) (if_expression)] @inner) .)
(if_expression consequence: (_) @inner alternative: (_) @otherwise)
(match_expression body: (_) @arms)
(field_initializer field: (_) @keyword value: (_) @inner)
(shorthand_field_initializer (_) @keyword @inner)
(field_expression value: (_) @object field: (_) @property)
(scoped_identifier path: (_) @object name: (_) @property)
(index_expression . (_) @table (_) @key)

; Marks

[(block) (match_arm)] @block
(if_expression) @if
(else_clause) @else @wrapper
(expression_statement) @wrapper
(binary_expression) @binary
(let_declaration) @binding
(match_expression) @switch
(match_arm) @arm
[(return_expression) (continue_expression) (break_expression)] @jump
[(call_expression) (macro_invocation)] @invocation
[(arguments) (token_tree)] @argument_list
[(string_literal) (raw_string_literal)] @literal
(attribute_item) @annotation
[(line_comment) (block_comment)] @comment
(macro_rule) @transparent
[(trait_item name: (_) @title) (mod_item name: (_) @title)] @titled @namespace
