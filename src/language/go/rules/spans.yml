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
rule: {kind: comment}
metadata: {role: comment}
---
id: generated
rule: {kind: source_file, has: {kind: comment, regex: '^//( Code generated .* DO NOT EDIT\.|go:build ignore)'}}
metadata: {drop: 'generated code, and code that no build contains'}
