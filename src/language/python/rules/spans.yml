id: file
rule: {kind: module}
metadata: {role: file}
---
id: unparsed
rule:
  any:
    - kind: ERROR
    # A token that the parser had to make up is empty.
    - {kind: module, has: {stopBy: end, regex: '^$', pattern: $$AT, not: {inside: {regex: '^\w*#*["`]{2}#*$'}}}}
metadata: {role: unparsed}
---
id: comment
rule: {any: [{kind: comment}, {kind: expression_statement, has: {kind: string}}]}
metadata: {role: comment}
---
id: annotation
# The parser takes `type(a).b = c` for a type alias.
rule: {kind: type, not: {inside: {kind: type_alias_statement, stopBy: end}}}
metadata: {drop: annotations}
---
id: type
rule:
  any:
    - {kind: type_alias_statement, not: {regex: '^type\s*\('}}
    - {kind: assignment, has: {field: type, regex: '(^|\.)TypeAlias$'}}
    - {kind: call, has: {field: function, regex: '(^|\.)(TypeVar|ParamSpec|TypeVarTuple|NewType)$'}}
    - {kind: subscript, has: {field: value, regex: '(^|\.)Literal$'}}
    - {kind: decorated_definition, has: {kind: decorator, regex: '[@.]overload$'}}
    - {kind: assignment, has: {field: left, regex: '^__(all|slots|version)__$'}}
metadata: {drop: types and declarations}
---
id: never-in-tests
rule:
  any: [{kind: block}, {kind: comparison_operator}, {kind: identifier}, {kind: attribute}]
  inside: {kind: if_statement, has: {field: condition, regex: '^((\w+\.)?TYPE_CHECKING|__name__ *== *.__main__.)$'}}
metadata: {drop: blocks for type checkers and for scripts}
---
id: assertion
rule: {kind: assert_statement}
metadata: {drop: assertions}
