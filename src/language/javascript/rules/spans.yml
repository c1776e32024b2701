id: file
rule: {kind: program}
metadata: {role: file}
---
id: unparsed
rule:
  any:
    # The parser stumbles over `export { a as null }`, where no mutant can be.
    - {kind: ERROR, not: {regex: '^as \w+$', inside: {kind: export_clause}}}
    # A token that the parser had to make up is empty.
    - {kind: program, has: {stopBy: end, regex: '^$', pattern: $$AT, not: {inside: {regex: '^\w*#*["`]{2}#*$'}}}}
metadata: {role: unparsed}
---
id: comment
rule: {kind: comment}
metadata: {role: comment}
---
id: in-source-test
rule: {kind: if_statement, has: {field: condition, regex: 'import\.meta\.vitest'}}
metadata: {drop: test code}
