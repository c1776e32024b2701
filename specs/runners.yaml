about: Each runner is found, and run as the project runs it.
tests: [refusals, meson]
args: [-Dbuildtype=plain]
mutants:
  - id: guess-unexplained
    file: src/runner/suite.c
    find: '!spec->run.runner && !runner_takes('
    replace: 'false && !runner_takes('
    why: A refusal that comes from a guessed runner says so.
  - id: sanitizer-ignored
    file: src/runner/meson/meson.c
    find: 'if (is_sanitized(target))'
    replace: 'if (false)'
    why: Only meson runs a sanitized build.
  - id: default-setup-ignored
    file: src/runner/meson/meson.c
    find: 'is_default'
    replace: 'is_never_written'
    why: Only meson applies a default test setup.
  - id: log-has-one-name
    file: src/runner/meson/meson.c
    find: 'g_str_has_suffix(name, ".json")'
    replace: 'g_str_equal(name, "testlog.json")'
    why: The log is found under the name that a setup gives it.
  - id: builds-one-test
    file: src/runner/meson/meson.c
    find: 'strings_add_once(harness->state.data, goal);'
    replace: 'strings_add(harness->state.data, ((GPtrArray *)harness->state.data)->len ? NULL : goal, NULL);'
    why: Every listed test is built, since one may run another.

  - id: control
    control: true
    file: src/runner/meson/meson.c
    find: 'and tells no other program.'
    replace: 'and tells nobody.'
    why: A reworded comment must survive.
