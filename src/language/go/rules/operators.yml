# Go refuses an unused name, so a mutant keeps the code that it switches off.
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
  not: {has: {any: [{kind: interpreted_string_literal}, {kind: raw_string_literal}], stopBy: end}}
metadata: {swap: {'+': '-', '-': '+', '*': '/', '/': '*', '%': '/', '&': '|', '|': '&', '^': '|', '<<': '>>', '>>': '<<'}}
---
id: assignment
message: The update goes the wrong way.
rule:
  any: [{kind: assignment_statement}, {kind: inc_statement}, {kind: dec_statement}]
  has: {regex: '^([-+*/|&]=|\+\+|--)$', pattern: $$AT}
  not: {has: {any: [{kind: interpreted_string_literal}, {kind: raw_string_literal}], stopBy: end}}
metadata: {swap: {'+=': '-=', '-=': '+=', '*=': '/=', '/=': '*=', '|=': '&=', '&=': '|=', '++': '--', '--': '++'}}
---
id: logic
message: The conditions are joined the wrong way.
rule: {kind: binary_expression, has: {field: operator, regex: '^(&&|\|\|)$', pattern: $$AT}}
metadata: {swap: {'&&': '||', '||': '&&'}}
---
id: negation
message: The negation is lost.
rule: {kind: unary_expression, has: {field: operator, regex: '^[-!]$', pattern: $$AT}}
metadata: {with: ['']}
---
id: condition
message: The condition always gives the same answer.
rule: {kind: if_statement, has: {field: condition, pattern: $AT}}
metadata: {with: ['true || ($AT)', 'false && ($AT)']}
---
id: condition.loop
message: The loop never goes round.
rule: {kind: for_clause, has: {field: condition, pattern: $AT}}
metadata: {with: ['false && ($AT)']}
---
id: literal.boolean
message: The flag is the opposite.
rule: {any: [{kind: 'true'}, {kind: 'false'}]}
metadata: {swap: {'true': 'false', 'false': 'true'}}
---
id: literal.number
message: The number is off by one.
rule:
  any: [{kind: int_literal}, {kind: float_literal}]
  not:
    any:
      - inside: {kind: binary_expression, has: {field: operator, regex: '^[<>]=?$'}}
      - inside: {kind: array_type}
      - inside: {kind: expression_list, inside: {kind: expression_case}}
      - inside: {kind: argument_list, inside: {kind: call_expression, regex: '^make\('}}
metadata: {with: [$NEXT]}
---
id: literal.string
message: The text is lost.
rule:
  any: [{kind: interpreted_string_literal}, {kind: raw_string_literal}]
  not:
    any:
      - regex: '^..$'
      - inside: {any: [{kind: import_spec}, {kind: field_declaration}]}
      - inside: {kind: call_expression, stopBy: end, has: {field: function, regex: '^(errors\.New|fmt\.Errorf|panic|s?log\.\w+)$'}}
metadata: {with: ['""']}
---
id: jump
message: The loop stops where it should go on.
rule: {kind: continue_statement, regex: '^continue$'}
metadata: {with: [break]}
---
id: return
message: The error is lost.
rule:
  kind: identifier
  regex: '^err$'
  inside: {kind: expression_list, inside: {kind: return_statement}}
metadata: {with: ['func() error { _ = err; return nil }()']}
---
id: statement
message: The statement is dropped.
rule:
  any:
    - {kind: expression_statement, has: {kind: call_expression}, not: {regex: '^(panic|s?log\.\w+)\('}}
    - {kind: assignment_statement, has: {field: operator, regex: '^=$'}, not: {regex: '^_ ='}}
    - kind: defer_statement
  not: {inside: {any: [{kind: if_statement}, {kind: for_clause}, {kind: expression_switch_statement}, {kind: type_switch_statement}]}}
metadata: {with: ['if false { $AT }']}
