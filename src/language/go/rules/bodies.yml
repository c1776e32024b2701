# A `return` goes in front of the body, which stays so that its imports are still used.
id: body
message: The function does nothing.
rule:
  any: [{kind: function_declaration}, {kind: method_declaration}]
  has: {field: body, pattern: $AT}
  not: {has: {field: result, regex: '.'}}
metadata: {with: ['{ return;$INSIDE}']}
---
id: body.bool
message: The function always gives the same result.
rule:
  any: [{kind: function_declaration}, {kind: method_declaration}]
  all: [has: {field: body, pattern: $AT}, has: {field: result, regex: '^bool$'}]
metadata: {with: ['{ return true;$INSIDE}', '{ return false;$INSIDE}']}
---
id: body.number
message: The function always gives the same result.
rule:
  any: [{kind: function_declaration}, {kind: method_declaration}]
  all: [has: {field: body, pattern: $AT}, has: {field: result, regex: '^(u?int(8|16|32|64)?|float(32|64)|byte|rune)$'}]
metadata: {with: ['{ return 0;$INSIDE}', '{ return 1;$INSIDE}']}
---
id: body.text
message: The function always gives the same result.
rule:
  any: [{kind: function_declaration}, {kind: method_declaration}]
  all: [has: {field: body, pattern: $AT}, has: {field: result, regex: '^string$'}]
metadata: {with: ['{ return "";$INSIDE}', '{ return "mutated";$INSIDE}']}
---
id: body.nil
message: The function always gives the same result.
rule:
  any: [{kind: function_declaration}, {kind: method_declaration}]
  all: [has: {field: body, pattern: $AT}, has: {field: result, regex: '^(error$|any$|interface|\*|\[\]|map\[|func|chan)'}]
metadata: {with: ['{ return nil;$INSIDE}']}
---
id: body.value-and-error
message: The function always gives an empty result, and no error.
rule:
  any: [{kind: function_declaration}, {kind: method_declaration}]
  all:
    - has: {field: body, pattern: $AT}
    - has:
        field: result
        regex: '^\([^, ]+, error\)$'
        has: {nthChild: 1, has: {field: type, pattern: $TYPE}}
metadata: {with: ['{ return *new($TYPE), nil;$INSIDE}']}
