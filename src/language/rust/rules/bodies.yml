# A function's body becomes a plausible value of its return type.
id: body
message: The function does nothing.
rule: {kind: function_item, has: {field: body, pattern: $AT}, not: {has: {field: return_type, regex: '.'}}}
metadata: {with: ['{}']}
---
id: body.bool
message: The function always gives the same result.
rule:
  kind: function_item
  all: [has: {field: body, pattern: $AT}, has: {field: return_type, regex: '^bool$'}]
metadata: {with: ['{ true }', '{ false }']}
---
id: body.integer
message: The function always gives the same result.
rule:
  kind: function_item
  all: [has: {field: body, pattern: $AT}, has: {field: return_type, regex: '^[iu](8|16|32|64|128|size)$'}]
metadata: {with: ['{ 0 }', '{ 1 }']}
---
id: body.float
message: The function always gives the same result.
rule:
  kind: function_item
  all: [has: {field: body, pattern: $AT}, has: {field: return_type, regex: '^f(32|64)$'}]
metadata: {with: ['{ 0.0 }', '{ 1.0 }']}
---
id: body.text
message: The function always gives the same result.
rule:
  kind: function_item
  all: [has: {field: body, pattern: $AT}, has: {field: return_type, regex: '^(String|&(''\w+ )?str|Cow<(''\w+, *)?str>)$'}]
metadata: {with: ['{ "".into() }', '{ "mutated".into() }']}
---
id: body.option
message: The function always gives the same result.
rule:
  kind: function_item
  all: [has: {field: body, pattern: $AT}, has: {field: return_type, regex: '^([\w:]+::)?Option<'}]
metadata: {with: ['{ None }']}
---
id: body.collection
message: The function always gives the same result.
rule:
  kind: function_item
  all: [has: {field: body, pattern: $AT}, has: {field: return_type, regex: '^(([\w:]+::)?(Vec|VecDeque|HashMap|HashSet|BTreeMap|BTreeSet)<.*|PathBuf|&(''\w+ )?\[[^;]*\])$'}]
metadata: {with: ['{ Default::default() }']}
---
id: body.ordering
message: The function always gives the same result.
rule:
  kind: function_item
  all: [has: {field: body, pattern: $AT}, has: {field: return_type, regex: '^((std::|core::)?cmp::)?Ordering$'}]
metadata: {with: ['{ core::cmp::Ordering::Equal }']}
---
id: body.result-bool
message: The function always gives the same result.
rule:
  kind: function_item
  all: [has: {field: body, pattern: $AT}, has: {field: return_type, regex: '^([\w:]+::)?Result<bool[,>]'}]
metadata: {with: ['{ Ok(true) }', '{ Ok(false) }']}
---
id: body.result
message: The function always gives the same result.
rule:
  kind: function_item
  all: [has: {field: body, pattern: $AT}, has: {field: return_type, regex: '^(([\w:]+::)?Result<(\(\)|String|f32|f64|[iu](8|16|32|64|128|size)|(Vec|Option|HashMap)<.*>)[,>]|([\w:]+::)?fmt::Result$)'}]
metadata: {with: ['{ Ok(Default::default()) }']}
---
id: body.iterator
message: The function always gives the same result.
rule:
  kind: function_item
  all: [has: {field: body, pattern: $AT}, has: {field: return_type, regex: '^impl (Double|Exact)?\w*Iterator<'}]
metadata: {with: ['{ core::iter::empty() }']}
