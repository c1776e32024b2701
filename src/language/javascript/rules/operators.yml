# For JavaScript, TypeScript and TSX. docs/gate.md explains `$AT` and the `metadata` keys.
id: boundary
message: The boundary moves by one.
rule: {kind: binary_expression, has: {field: operator, regex: '^[<>]=?$', pattern: $$AT}}
metadata: {swap: {'<': '<=', '<=': '<', '>': '>=', '>=': '>'}}
---
id: equality
message: The comparison gives the opposite answer.
rule: {kind: binary_expression, has: {field: operator, regex: '^[!=]==?$', pattern: $$AT}}
metadata: {swap: {'==': '!=', '!=': '==', '===': '!==', '!==': '==='}}
---
id: arithmetic
message: The arithmetic is wrong.
rule:
  kind: binary_expression
  has: {field: operator, regex: '^([-+*/%&|]|<<|>>)$', pattern: $$AT}
  not: {has: {any: [{kind: string}, {kind: template_string}]}}
metadata: {swap: {'+': '-', '-': '+', '*': '/', '/': '*', '%': '*', '&': '|', '|': '&', '<<': '>>', '>>': '<<'}}
---
id: assignment
message: The update goes the wrong way.
rule:
  any: [{kind: augmented_assignment_expression}, {kind: update_expression}]
  has: {field: operator, pattern: $$AT}
  not: {has: {any: [{kind: string}, {kind: template_string}]}}
metadata: {swap: {'+=': '-=', '-=': '+=', '*=': '/=', '/=': '*=', '||=': '&&=', '&&=': '||=', '??=': '&&=', '++': '--', '--': '++'}}
---
id: logic
message: The conditions are joined the wrong way.
rule:
  kind: binary_expression
  has: {field: operator, regex: '^(&&|\|\||\?\?)$', pattern: $$AT}
  # `??` cannot be mixed with `&&` unless there are brackets.
  not: {any: [{pattern: '$A ?? $B ?? $C'}, {inside: {pattern: '$A ?? $B'}}]}
metadata: {swap: {'&&': '||', '||': '&&', '??': '&&'}}
---
id: negation
message: The negation is lost.
rule: {kind: unary_expression, has: {field: operator, regex: '^[-!]$', pattern: $$AT}}
metadata: {with: ['']}
---
id: condition
message: The condition always gives the same answer.
rule:
  any:
    - {kind: if_statement, has: {field: condition, has: {pattern: $AT, not: {kind: comment}}}}
    - {kind: ternary_expression, has: {field: condition, pattern: $AT}}
    - kind: binary_expression
      pattern: $AT
      has: {field: operator, regex: '^[<>]=?$'}
      inside: {any: [{kind: return_statement}, {kind: arrow_function}, {kind: variable_declarator}]}
metadata: {with: ['true', 'false']}
---
id: condition.loop
message: The loop never goes round.
rule:
  any:
    - any: [{kind: while_statement}, {kind: do_statement}]
      has: {field: condition, has: {pattern: $AT, not: {kind: comment}}}
    - {kind: binary_expression, pattern: $AT, inside: {kind: for_statement, field: condition}}
metadata: {with: ['false']}
---
id: condition.and
message: This part of the condition no longer counts.
rule:
  kind: binary_expression
  has: {field: operator, regex: '^([<>]=?|[!=]==?)$'}
  inside: {kind: binary_expression, has: {field: operator, regex: '^&&$'}}
metadata: {with: ['true']}
---
id: condition.or
message: This part of the condition no longer counts.
rule:
  kind: binary_expression
  has: {field: operator, regex: '^([<>]=?|[!=]==?)$'}
  inside: {kind: binary_expression, has: {field: operator, regex: '^\|\|$'}}
metadata: {with: ['false']}
---
id: literal.boolean
message: The flag is the opposite.
rule: {any: [{kind: 'true'}, {kind: 'false'}]}
metadata: {swap: {'true': 'false', 'false': 'true'}}
---
id: literal.number
message: The number is off by one.
rule:
  kind: number
  not:
    inside: {kind: binary_expression, has: {field: operator, regex: '^[<>]=?$'}}
metadata: {with: [$NEXT]}
---
id: literal.string
message: The text is lost.
rule:
  any: [{kind: string}, {kind: template_string}]
  not:
    any:
      - regex: '^..$'
      - inside: {kind: pair, field: key}
      - inside: {any: [{kind: import_statement}, {kind: export_statement}, {kind: import_specifier}, {kind: export_specifier}, {kind: expression_statement}, {kind: call_expression}, {kind: method_definition}]}
      - inside: {kind: arguments, inside: {kind: call_expression, has: {field: function, regex: '^(require|import|Symbol|console\.\w+)$'}}}
      - inside: {kind: import_attribute, stopBy: end}
metadata: {with: ['""']}
---
id: literal.empty
message: The empty text is no longer empty.
rule: {any: [{kind: string}, {kind: template_string}], regex: '^..$', not: {inside: {kind: call_expression}}}
metadata: {with: ['"mutated"']}
---
id: literal.array
message: The list is empty.
rule: {kind: array, has: {pattern: $ITEM, not: {kind: comment}}}
metadata: {with: ['[]']}
---
id: literal.empty-array
message: The empty list is no longer empty.
rule: {kind: array, regex: '^\[\s*\]$'}
metadata: {with: ['["mutated"]']}
---
id: literal.object
message: The object is empty.
rule: {kind: object, has: {pattern: $ITEM, not: {kind: comment}}, not: {inside: {kind: import_attribute}}}
metadata: {with: ['{}']}
---
id: literal.regex
message: The pattern matches everything.
rule: {kind: regex, has: {field: pattern, pattern: $AT}}
metadata: {with: ['(?:)']}
---
id: optional
message: A missing value is no longer allowed for.
rule: {kind: member_expression, has: {regex: '^\?\.$', pattern: $$AT}}
metadata: {with: ['.']}
---
id: method
message: The opposite method is called.
rule:
  kind: member_expression
  inside: {kind: call_expression, field: function}
  has: {field: property, pattern: $AT, regex: '^(startsWith|endsWith|to(Upper|Lower)Case|trim(Start|End)?|some|every|min|max|floor|ceil)$'}
metadata:
  swap: {startsWith: endsWith, endsWith: startsWith, toUpperCase: toLowerCase, toLowerCase: toUpperCase, trim: toString, trimStart: trimEnd, trimEnd: trimStart, some: every, every: some, min: max, max: min, floor: ceil, ceil: floor}
---
id: call
message: The call is dropped from the chain.
rule:
  kind: call_expression
  has:
    field: function
    kind: member_expression
    all:
      - has: {field: property, regex: '^(filter|slice|sort|reverse|substring|toSorted|toReversed)$'}
      - has: {field: object, pattern: $OBJECT}
metadata: {with: [$OBJECT]}
---
id: return
message: The result is lost.
rule:
  any:
    - kind: return_statement
      has: {pattern: $AT, not: {any: [{kind: comment}, {regex: '^(true|false|undefined|null)$'}]}}
      follows: {pattern: $EARLIER, not: {kind: comment}, stopBy: end}
    - kind: arrow_function
      has: {field: body, pattern: $AT, not: {any: [{kind: statement_block}, {regex: '^(true|false|undefined)$'}]}}
metadata: {with: [undefined]}
---
id: statement
message: The statement is dropped.
rule:
  any:
    - kind: throw_statement
    - kind: expression_statement
      has: {any: [{kind: call_expression}, {kind: await_expression}, {kind: assignment_expression}, {kind: unary_expression}, {kind: yield_expression}]}
  not:
    any:
      - regex: '^(super\s*\(|console\.|module\.exports\b|exports\.)'
      - inside: {kind: for_statement}
      # The block's own mutant is the same.
      - {nthChild: 1, inside: {kind: statement_block}, not: {precedes: {pattern: $LATER, stopBy: end}}}
metadata: {with: [';']}
---
id: statement.case
message: The case is never taken.
rule: {kind: switch_case, has: {field: value, pattern: $AT, not: {kind: string}}}
metadata: {with: [NaN]}
---
id: body
message: The block does nothing.
rule:
  kind: statement_block
  has: {pattern: $STATEMENT, not: {kind: comment}}
  not:
    any:
      - has: {regex: '^super\s*\('}
      # The forced condition is the same.
      - inside: {kind: if_statement, field: consequence, not: {has: {kind: else_clause}}}
metadata: {with: ['{}']}
