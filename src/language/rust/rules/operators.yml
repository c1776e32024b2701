id: boundary
message: The boundary moves by one.
rule: {kind: binary_expression, has: {field: operator, regex: '^[<>]=?$', pattern: $$AT}, not: {has: {field: left, regex: '\bas \w+$'}}}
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
  has: {field: operator, regex: '^([-+*/%&|^]|<<)$', pattern: $$AT}
  not: {has: {any: [{kind: string_literal}, {kind: reference_expression}]}}
metadata: {swap: {'+': '-', '-': '+', '*': '/', '/': '*', '%': '/', '&': '|', '|': '&', '^': '|', '<<': '>>'}}
---
id: assignment
message: The update goes the wrong way.
rule:
  kind: compound_assignment_expr
  has: {field: operator, pattern: $$AT}
  not: {has: {any: [{kind: string_literal}, {kind: reference_expression}]}}
metadata: {swap: {'+=': '-=', '-=': '+=', '*=': '/=', '/=': '*=', '|=': '&=', '&=': '|=', '<<=': '>>=', '>>=': '<<='}}
---
id: logic
message: The conditions are joined the wrong way.
rule: {kind: binary_expression, has: {field: operator, regex: '^(&&|\|\|)$', pattern: $$AT}}
metadata: {swap: {'&&': '||', '||': '&&'}}
---
id: negation
message: The negation is lost.
rule: {kind: unary_expression, has: {regex: '^[-!]$', pattern: $$AT}}
metadata: {with: ['']}
---
id: condition
message: The condition always gives the same answer.
rule:
  any:
    - {kind: if_expression, has: {field: condition, pattern: $AT, not: {any: [{kind: let_condition}, {kind: let_chain}]}}}
    - {kind: match_pattern, has: {field: condition, pattern: $AT, not: {any: [{kind: let_condition}, {kind: let_chain}]}}}
metadata: {with: ['true', 'false']}
---
id: condition.loop
message: The loop never goes round.
rule: {kind: while_expression, has: {field: condition, pattern: $AT, not: {any: [{kind: let_condition}, {kind: let_chain}]}}}
metadata: {with: ['false']}
---
id: literal.boolean
message: The flag is the opposite.
rule: {kind: boolean_literal, not: {inside: {any: [{kind: token_tree}, {kind: match_pattern}], stopBy: end}}}
metadata: {swap: {'true': 'false', 'false': 'true'}}
---
id: literal.number
message: The number is off by one.
rule:
  any: [{kind: integer_literal}, {kind: float_literal}]
  not:
    any:
      - inside: {kind: binary_expression, has: {field: operator, regex: '^[<>]=?$'}}
      - inside: {any: [{kind: field_expression}, {kind: array_type}, {kind: enum_variant}, {kind: type_arguments}]}
      - inside: {kind: array_expression, field: length}
      - inside: {any: [{kind: token_tree}, {kind: match_pattern}], stopBy: end}
      - inside: {kind: arguments, inside: {kind: call_expression, regex: '^[\w:<>]*with_capacity\('}}
metadata: {with: [$NEXT]}
---
id: literal.string
message: The text is lost.
rule:
  kind: string_literal
  regex: '^".+'
  has: {kind: string_content}
  not:
    any:
      - inside: {any: [{kind: token_tree}, {kind: attribute}, {kind: extern_modifier}], stopBy: end}
      - inside: {kind: arguments, inside: {kind: call_expression, has: {field: function, regex: '\.(expect|context)$'}}}
metadata: {with: ['""']}
---
id: method
message: The opposite method is called.
rule:
  kind: call_expression
  has:
    field: function
    kind: field_expression
    has: {field: field, pattern: $AT, regex: '^(min|max|any|all|is_(some|none|ok|err)|(starts|ends)_with)$'}
metadata:
  swap: {min: max, max: min, any: all, all: any, is_some: is_none, is_none: is_some, is_ok: is_err, is_err: is_ok, starts_with: ends_with, ends_with: starts_with}
---
id: return
message: The result is lost.
rule:
  kind: call_expression
  has: {field: function, regex: '^Some$'}
  inside: {kind: return_expression}
metadata: {with: [None]}
---
id: statement.arm
message: The arm does nothing.
rule:
  kind: call_expression
  has: {field: function, regex: '\.(push|push_str|extend|extend_from_slice|clear)$'}
  inside: {kind: match_arm, field: value}
metadata: {with: ['()']}
---
id: statement
message: The statement is dropped.
rule:
  kind: expression_statement
  regex: ';$'
  has:
    any:
      - kind: call_expression
      - kind: try_expression
      - kind: await_expression
      - {kind: assignment_expression, has: {field: left, not: {kind: identifier}}}
  not: {any: [{regex: '^(drop|[\w.]+\.reserve|(std::)?process::exit)\('}, {follows: {kind: attribute_item}}]}
metadata: {with: ['']}
