id: file
rule: {kind: translation_unit}
metadata: {role: file}
---
id: unparsed
rule:
  any:
    - kind: ERROR
    # A token that the parser had to make up is empty.
    - {kind: translation_unit, has: {stopBy: end, regex: '^$', pattern: $$AT, not: {inside: {regex: '^\w*#*["`]{2}#*$'}}}}
metadata: {role: unparsed}
---
id: comment
rule: {kind: comment}
metadata: {role: comment}
---
id: preprocessor
rule: {any: [{kind: preproc_if}, {kind: preproc_elif}], has: {field: condition, pattern: $AT}}
metadata: {drop: preprocessor conditions}
---
id: never-compiled
rule: {kind: preproc_if, has: {field: condition, regex: '^0$'}, not: {has: {field: alternative, regex: '.'}}}
metadata: {drop: code that no build contains}
---
id: assertion
rule: {kind: expression_statement, regex: '^(\w*_)?[aA]ssert\w*\s*\('}
metadata: {drop: assertions}
---
id: configured
rule: {kind: preproc_ifdef, regex: '^#\s*ifdef', has: {field: name, pattern: $NAME}}
metadata: {role: condition}

---
id: macro
rule: {any: [{kind: preproc_def}, {kind: preproc_function_def}], has: {field: value, pattern: $$AT}}
metadata: {role: tokens}
