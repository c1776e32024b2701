about: A shortcut never changes a verdict.
runner: meson
tests: [fork_server, lasting_worker]
args: [-Dbuildtype=plain]
mutants:
  # pytest
  - id: swaps-what-ran
    file: src/runner/pytest/mutate_swap.py
    find: ' or _inside(old) != _inside(new)'
    replace: ''
    why: Code that has run is loaded again, and not swapped.
  - id: swaps-generator
    file: src/runner/pytest/mutate_swap.py
    find: 'if type(each) in SUSPENDED:'
    replace: 'if False:'
    why: A generator keeps the code that it was made with.
  - id: excused-with-control
    file: src/round/opening.c
    find: ' && controls_spare_first_worker(attempt)'
    replace: ''
    why: A worker with a control of its own never sits out.

  # vitest
  - id: splices-any-exports
    file: src/runner/vitest/splicer.mjs
    find: '[top, rest.match(SUPERCLASS)]'
    replace: '[rest.match(SUPERCLASS)]'
    why: A mutant that changes the exports is not spliced.
  - id: keeps-attributes
    file: src/runner/common/watch.cjs
    find: 'alike || defineProperty(object, key, then)'
    replace: 'true'
    why: A global that was put back gets its attributes back.
  - id: splices-first-match
    file: src/runner/vitest/splicer.mjs
    find: ' || at !== made.lastIndexOf(before[1])'
    replace: ''
    why: Statements that repeat are not spliced.
  - id: trusts-any-module
    file: src/runner/vitest/traces.mjs
    find: 'return OPEN_MODULES.includes('
    replace: 'return true || OPEN_MODULES.includes('
    why: A survivor runs cold if one of Node's modules can hide a setting.

  - id: control
    control: true
    file: src/round/opening.c
    find: 'Takes over the results.'
    replace: 'It takes over the results.'
    why: A reworded comment must survive.
