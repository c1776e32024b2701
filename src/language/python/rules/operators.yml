id: boundary
message: The boundary moves by one.
rule: {kind: comparison_operator, has: {regex: '^[<>]=?$', pattern: $$AT}}
metadata: {swap: {'<': '<=', '<=': '<', '>': '>=', '>=': '>'}}
---
id: boundary.second
message: The boundary moves by one.
rule:
  kind: comparison_operator
  has: {regex: '^[<>]=?$', pattern: $$AT, follows: {regex: '^[<>]=?$', stopBy: end}}
metadata: {swap: {'<': '<=', '<=': '<', '>': '>=', '>=': '>'}}
---
id: equality
message: The comparison gives the opposite answer.
rule: {kind: comparison_operator, has: {regex: '^([!=]=|is|is not|in|not in)$', pattern: $$AT}}
metadata: {swap: {'==': '!=', '!=': '==', is: is not, is not: is, in: not in, not in: in}}
---
id: arithmetic
message: The arithmetic is wrong.
rule:
  kind: binary_operator
  has: {field: operator, pattern: $$AT}
  not: {has: {any: [{kind: string}, {kind: concatenated_string}]}}
metadata: {swap: {'+': '-', '-': '+', '*': '/', '/': '*', '//': '*', '%': '//', '**': '*', '&': '|', '|': '&', '^': '|', '<<': '>>', '>>': '<<'}}
---
id: assignment
message: The update goes the wrong way.
rule: {kind: augmented_assignment, has: {field: operator, pattern: $$AT}}
metadata: {swap: {'+=': '-=', '-=': '+=', '*=': '/=', '/=': '*=', '//=': '*=', '|=': '&=', '&=': '|='}}
---
id: logic
message: The conditions are joined the wrong way.
rule: {kind: boolean_operator, has: {field: operator, pattern: $$AT}}
metadata: {swap: {and: or, or: and}}
---
id: negation
message: The negation is lost.
rule:
  any: [{kind: not_operator}, {kind: unary_operator, regex: '^[-~]'}]
  has: {field: argument, pattern: $OPERAND}
metadata: {with: [$OPERAND]}
---
id: condition
message: The condition always gives the same answer.
rule:
  any:
    - {any: [{kind: if_statement}, {kind: elif_clause}], has: {field: condition, pattern: $AT}}
    - {kind: conditional_expression, has: {nthChild: {position: 2, ofRule: {not: {kind: comment}}}, pattern: $AT}}
    - {kind: if_clause, has: {pattern: $AT, not: {kind: comment}}}
    - {kind: comparison_operator, pattern: $AT, has: {regex: '^[<>]=?$'}, inside: {any: [{kind: return_statement}, {kind: assignment}, {kind: lambda}]}}
metadata: {with: ['True', 'False']}
---
id: condition.loop
message: The loop never goes round.
rule: {kind: while_statement, has: {field: condition, pattern: $AT}}
metadata: {with: ['False']}
---
id: condition.for
message: The loop never goes round.
rule: {kind: for_statement, not: {regex: '^async'}, has: {field: right, pattern: $AT}}
metadata: {with: ['()']}
---
id: literal.boolean
message: The flag is the opposite.
rule: {any: [{kind: 'true'}, {kind: 'false'}]}
metadata: {swap: {'True': 'False', 'False': 'True'}}
---
id: literal.number
message: The number is off by one.
rule:
  any: [{kind: integer}, {kind: float}]
  not: {inside: {kind: comparison_operator, has: {regex: '^[<>]=?$'}}}
metadata: {with: [$NEXT]}
---
id: literal.string
message: The text is lost.
rule:
  any: [{kind: string, not: {inside: {kind: concatenated_string}}}, {kind: concatenated_string}]
  has: {kind: string_content, stopBy: end}
  not:
    any:
      - regex: '^[rR]?[bB]'
      - inside: {kind: expression_statement}
      - inside:
          stopBy: end
          any:
            - kind: interpolation
            - kind: raise_statement
            - kind: case_pattern
            - {kind: call, has: {field: function, regex: '^(_?log(ger|ging)?\.\w+|warnings\.warn)$'}}
metadata: {with: ['""']}
---
id: literal.empty
message: The empty text is no longer empty.
rule: {kind: string, regex: '^(""|'''')$', not: {inside: {any: [{kind: interpolation}, {kind: concatenated_string}], stopBy: end}}}
metadata: {with: ['"mutated"']}
---
id: jump
message: The loop stops where it should go on, or goes on where it should stop.
rule: {any: [{kind: break_statement}, {kind: continue_statement}]}
metadata: {swap: {break: continue, continue: break}}
---
id: method
message: The opposite function is called.
rule:
  kind: call
  has:
    field: function
    any:
      - {kind: identifier, pattern: $AT, regex: '^(min|max|any|all)$'}
      - {kind: attribute, has: {field: attribute, pattern: $AT, regex: '^(startswith|endswith|upper|lower|[lr]strip)$'}}
metadata:
  swap: {min: max, max: min, any: all, all: any, startswith: endswith, endswith: startswith, upper: lower, lower: upper, lstrip: rstrip, rstrip: lstrip}
---
id: return
message: The result is lost.
rule:
  any:
    - {kind: return_statement, has: {pattern: $AT, not: {regex: '^(True|False|None)$'}}}
    - {kind: yield, not: {regex: '^yield\s+from\b'}, has: {pattern: $AT, not: {regex: '^(True|False|None)$'}}}
    - {kind: lambda, has: {field: body, pattern: $AT, not: {regex: '^(True|False|None)$'}}}
metadata: {with: [None]}
---
id: statement
message: The statement is dropped.
rule:
  any:
    - kind: raise_statement
    - kind: delete_statement
    - kind: expression_statement
      has:
        any:
          - kind: call
          - kind: await
          - {kind: assignment, has: {field: left, any: [{kind: attribute}, {kind: subscript}]}}
  not: {regex: '^(_?log(ger|ging)?\.\w+\(|raise NotImplementedError)'}
metadata: {with: [pass]}
---
id: statement.decorator
message: The decorator is dropped.
rule: {kind: decorator, has: {pattern: $AT, not: {regex: '(^|\.)(overload|override|final|abstractmethod|wraps\(.*)$'}}}
metadata: {with: ['(lambda undecorated: undecorated)']}
---
id: body
message: The function does nothing.
rule:
  kind: block
  inside: {kind: function_definition}
  # With one statement, that statement's own mutant is the same.
  has:
    any: [{nthChild: {position: 2, ofRule: {not: {any: [{kind: comment}, {kind: expression_statement, has: {kind: string}}]}}}}, {kind: for_statement}, {kind: with_statement}, {kind: try_statement}]
metadata: {with: [pass]}
