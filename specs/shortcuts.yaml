about: A shortcut never changes a verdict.
runner: meson
tests: [fork_server, lasting_worker, allow_lists]
args: [-Dbuildtype=plain]
# Only the cases that these mutants are aimed at, since the others are slow.
env:
  PYTEST_ADDOPTS: >-
    -k 'runs_at_import or made_at_import or every_control_runs
    or (as_they_were and back) or as_good_as_a_new or node_hides or commonjs_package'
mutants:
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
  - id: swaps-inspected
    file: src/runner/pytest/mutate_swap.py
    find: 'old in self.inspected or '
    replace: ''
    why: Code that has been read as data is not swapped.
  - id: forks-any-id
    file: src/runner/pytest/mutate_guard.py
    find: '("getpid", "getppid",'
    replace: '("getppid",'
    why: No fork comes after the process id is used.
  - id: forks-open-file
    file: src/runner/pytest/mutate_guard.py
    find: 'and not _can_be_shared(status)'
    replace: 'and False'
    why: Forks share no open file.
  - id: forks-threads
    file: src/runner/pytest/mutate_guard.py
    find: 'return "starts a thread" if'
    replace: 'return None if'
    why: No fork comes after a thread starts.
  - id: excused-with-control
    file: src/round/opening.c
    find: '&& controls_spare_first_worker(attempt)'
    replace: ''
    why: A worker with a control of its own never sits out.
  - id: keeps-attributes
    file: src/runner/common/watch.cjs
    find: 'alike || defineProperty(object, key, then)'
    replace: 'true'
    why: A global that was put back gets its attributes back.
  - id: trusts-any-module
    file: src/runner/common/guard.cjs
    find: 'else this.onUse(name);'
    replace: ''
    why: A module that is not listed takes a new process.
  - id: trusts-any-global
    file: src/runner/common/guard.cjs
    find: '!GLOBALS.has(name) &&'
    replace: 'name === "process" &&'
    why: So does a global.
  - id: keeps-packages
    file: src/runner/vitest/packages.mjs
    find: 'for (const path of this.#loaded) delete require.cache[path];'
    replace: ''
    why: A package is loaded anew for each test file.

  - id: control
    control: true
    file: src/round/opening.c
    find: 'It is worth finishing even'
    replace: 'It is worth ending even'
    why: A reworded comment must survive.
