about: An edit has its site only where its effect is confined to it.
runner: meson
tests: [probes]
args: [-Dbuildtype=plain]
mutants:
  - id: python-scope
    file: src/language/python/place_probes.py
    find: 'if have_same_scope(before, after):'
    replace: 'if True:'
    why: A name that becomes local, or stops being so, changes the whole function.
  - id: python-generator
    file: src/language/python/place_probes.py
    find: 'if (before.co_flags ^ after.co_flags) & kinds:'
    replace: 'if False:'
    why: A function that stops being a generator changes as it is defined.
  - id: python-docstring
    file: src/language/python/place_probes.py
    find: 'if not is_lambda and ast.get'
    replace: 'if False and ast.get'
    why: So does one whose docstring changes.
  - id: python-escape
    file: src/language/python/place_probes.py
    find: 'if len(statements) == 1 and'
    replace: 'if'
    why: An edit may add code after its function.
  - id: javascript-var
    file: src/language/javascript/place-probes.cjs
    find: 'OF_FUNCTION.test(words) ?'
    replace: 'false ?'
    why: A `var` holds for the whole function.
  - id: javascript-let
    file: src/language/javascript/place-probes.cjs
    find: 'OF_BLOCK.test(words) ?'
    replace: 'false ?'
    why: A `let` holds for the whole block.
  - id: javascript-braces
    file: src/language/javascript/place-probes.cjs
    find: 'if (nesting(removed) !== nesting(text)) return "file";'
    replace: ''
    why: An edit that closes a block may reach anywhere.
  - id: javascript-bare-body
    file: src/language/javascript/place-probes.cjs
    find: ' && this.#staysBare(edit, node)'
    replace: ''
    why: A body with no braces may lose or gain a statement.
  - id: control
    control: true
    file: src/language/javascript/place-probes.cjs
    find: 'The nodes that hold an edit'
    replace: 'The nodes around an edit'
    why: A reworded comment must survive.
