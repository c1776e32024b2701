id: file
rule: {kind: source_file}
metadata: {role: file}
---
id: unparsed
rule:
  any:
    - kind: ERROR
    # A token that the parser had to make up is empty.
    - {kind: source_file, has: {stopBy: end, regex: '^$', pattern: $$AT, not: {inside: {regex: '^\w*#*["`]{2}#*$'}}}}
metadata: {role: unparsed}
---
id: comment
rule: {any: [{kind: line_comment}, {kind: block_comment}]}
metadata: {role: comment}
---
id: test-code
utils:
  item:
    any: [{kind: mod_item}, {kind: function_item}, {kind: impl_item}, {kind: trait_item}, {kind: const_item}, {kind: static_item}, {kind: expression_statement}, {kind: let_declaration}, {kind: macro_definition}, {kind: macro_invocation}, {kind: block}]
rule:
  any:
    - matches: item
      follows:
        kind: attribute_item
        regex: '^#\[\s*((\w+::)*(test|bench|rstest)\b|cfg\s*\(\s*(test|doc|not\s*\(\s*test\s*\)|all\s*\(([^()]*,)?\s*(test|not\(test\))\s*(,.*)?\))\s*\))'
        stopBy: {not: {any: [{kind: attribute_item}, {kind: line_comment}, {kind: block_comment}]}}
    - any: [{kind: source_file}, {kind: declaration_list}]
      has: {kind: inner_attribute_item, regex: '^#!\[cfg\(test\)\]'}
metadata: {drop: 'test code, and code that a test build cannot contain'}
---
id: configured
rule:
  any: [{kind: mod_item}, {kind: function_item}, {kind: impl_item}, {kind: trait_item}, {kind: const_item}, {kind: static_item}, {kind: expression_statement}, {kind: let_declaration}, {kind: macro_definition}, {kind: macro_invocation}, {kind: block}, {kind: match_arm}]
  follows:
    kind: attribute_item
    regex: '^#\[\s*cfg\s*\('
    pattern: $NAME
    stopBy: {not: {any: [{kind: attribute_item}, {kind: line_comment}, {kind: block_comment}]}}
metadata: {role: condition}
---
id: function
rule: {kind: function_item, all: [has: {field: name, pattern: $NAME}, has: {field: body, pattern: $AT}]}
metadata: {role: function}
---
id: branch
rule:
  any:
    - {any: [{kind: if_expression}, {kind: match_expression}, {kind: while_expression}, {kind: for_expression}, {kind: loop_expression}]}
    - {kind: let_declaration, has: {field: alternative, kind: block}}
metadata: {role: branch}
---
id: command
rule: {kind: scoped_identifier, regex: '(^|::)Command::new$'}
metadata: {role: command}
---
id: call
rule:
  kind: call_expression
  has:
    field: function
    any:
      - {kind: identifier, pattern: $NAME}
      - {kind: scoped_identifier, regex: '^(Self|self|super|crate)::', has: {field: name, pattern: $NAME}}
      - {kind: field_expression, regex: '^self\.\w+$', has: {field: field, pattern: $NAME}}
metadata: {role: call}

---
id: macro
rule:
  any:
    - {kind: macro_rule, has: {field: right, pattern: $AT}}
    - {kind: macro_invocation, has: {kind: token_tree, pattern: $AT}}
metadata: {role: tokens}
---
id: assertion
rule: {kind: macro_invocation, regex: '^(\w+::)*((debug_|const_)?assert\w*|panic|unreachable)!'}
metadata: {drop: assertions}
---
id: logging
rule: {kind: macro_invocation, regex: '^(\w+::)*(trace|debug|info|warn|error|log|dbg|eprintln|eprint)!'}
metadata: {drop: logging}
