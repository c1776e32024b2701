id: boundary
message: The boundary moves by one.
rule: {kind: binary_expression, has: {field: operator, regex: '^[<>]=?$', pattern: $$AT}}
metadata: {swap: {'<': '<=', '<=': '<', '>': '>=', '>=': '>'}}
---
id: equality
message: The comparison gives the opposite answer.
rule: {kind: binary_expression, has: {field: operator, regex: '^[!=]=$', pattern: $$AT}}
metadata: {swap: {'==': '!=', '!=': '=='}}
---
id: arithmetic
message: The arithmetic is wrong.
rule:
  kind: binary_expression
  has: {field: operator, regex: '^([-+*/%&|^]|<<|>>)$', pattern: $$AT}
  # After a macro that the parser does not know, `Type *name` looks like a product.
  not: {any: [{regex: '^\w+ \*+\w'}, {inside: {kind: expression_statement}}]}
metadata: {swap: {'+': '-', '-': '+', '*': '/', '/': '*', '%': '/', '&': '|', '|': '&', '^': '|', '<<': '>>', '>>': '<<'}}
---
id: assignment
message: The update goes the wrong way.
rule:
  any: [{kind: assignment_expression}, {kind: update_expression}]
  has: {field: operator, regex: '^([-+*/|&]=|\+\+|--)$', pattern: $$AT}
metadata: {swap: {'+=': '-=', '-=': '+=', '*=': '/=', '/=': '*=', '|=': '&=', '&=': '|=', '++': '--', '--': '++'}}
---
id: logic
message: The conditions are joined the wrong way.
rule: {kind: binary_expression, has: {field: operator, regex: '^(&&|\|\|)$', pattern: $$AT}}
metadata: {swap: {'&&': '||', '||': '&&'}}
---
id: negation
message: The negation is lost.
rule: {kind: unary_expression, has: {field: operator, regex: '^[-!~]$', pattern: $$AT}}
metadata: {with: ['']}
---
id: condition
message: The condition always gives the same answer.
rule:
  any:
    - {kind: if_statement, has: {field: condition, has: {pattern: $AT, not: {kind: comment}}}}
    - {kind: conditional_expression, has: {field: condition, pattern: $AT}}
metadata: {with: ['1', '0']}
---
id: condition.loop
message: The loop never goes round.
rule:
  any:
    - any: [{kind: while_statement}, {kind: do_statement}]
      has: {field: condition, has: {pattern: $AT, not: {kind: comment}}}
    - {kind: for_statement, has: {field: condition, pattern: $AT}}
metadata: {with: ['0']}
---
id: literal.boolean
message: The flag is the opposite.
rule: {any: [{kind: 'true'}, {kind: 'false'}]}
metadata: {swap: {'true': 'false', 'false': 'true', 'TRUE': 'FALSE', 'FALSE': 'TRUE'}}
---
id: literal.number
message: The number is off by one.
rule:
  kind: number_literal
  not:
    any:
      - inside: {kind: binary_expression, has: {field: operator, regex: '^[<>]=?$'}}
      - inside: {any: [{kind: case_statement}, {kind: enumerator}, {kind: bitfield_clause}, {kind: subscript_designator}, {kind: initializer_list, regex: '^\{\s*0\s*\}$'}]}
      - inside: {kind: array_declarator, stopBy: end}
      - inside: {kind: parenthesized_expression, inside: {kind: do_statement}}
metadata: {with: [$NEXT]}
---
id: literal.macro
message: The number is off by one.
rule: {kind: preproc_def, has: {field: value, regex: '^\d+[uUlL]*$', pattern: $AT}}
metadata: {with: [$NEXT]}
---
id: literal.string
message: The text is lost.
rule:
  kind: string_literal
  regex: '^"[^%]+"$'
  not:
    any:
      - inside: {any: [{kind: preproc_include}, {kind: linkage_specification}, {kind: concatenated_string}]}
      - inside: {kind: call_expression, stopBy: end, has: {field: function, regex: '(?i)(error|warn|log|fail|debug|die|fatal|fprintf)'}}
metadata: {with: ['""']}
---
id: return
message: The result is lost.
rule:
  kind: return_statement
  has: {pattern: $AT, not: {any: [{kind: comment}, {kind: number_literal}, {kind: compound_literal_expression}, {regex: '^(NULL|true|false|TRUE|FALSE)$'}]}}
  follows: {pattern: $EARLIER, not: {kind: comment}, stopBy: end}
metadata: {with: ['0']}
---
id: statement
message: The statement is dropped.
rule:
  kind: expression_statement
  regex: ';$'
  inside: {kind: function_definition, stopBy: end}
  has: {any: [{kind: call_expression}, {kind: assignment_expression, has: {field: operator, regex: '^=$'}}]}
  # Only a leak checker could miss a release.
  not: {any: [{regex: '^(\w*_)?(free|unref|strfreev)\s*\('}, {has: {kind: ERROR, stopBy: end}}]}
metadata: {with: [';']}
---
id: body
message: The function does nothing.
rule:
  kind: function_definition
  all:
    - has: {field: type, regex: '^void$'}
    - has: {field: declarator, kind: function_declarator}
    - has: {field: body, pattern: $AT}
metadata: {with: ['{}']}
---
id: body.scalar
message: The function always gives the same result.
rule:
  kind: function_definition
  all:
    - has: {field: type, any: [{kind: sized_type_specifier}, {kind: primitive_type, not: {regex: '^void$'}}]}
    - has: {field: declarator, kind: function_declarator}
    - has: {field: body, pattern: $AT}
metadata: {with: ['{ return 0; }', '{ return 1; }']}
---
id: body.pointer
message: The function always gives NULL.
rule:
  kind: function_definition
  all: [has: {field: declarator, kind: pointer_declarator}, has: {field: body, pattern: $AT}]
metadata: {with: ['{ return 0; }']}
