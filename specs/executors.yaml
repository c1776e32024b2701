about: Running only some tests never changes a verdict.
runner: meson
tests: [executors]
args: [-Dbuildtype=plain]
# Only the cases that these mutants are aimed at, since the others are slow.
env:
  PYTEST_ADDOPTS: -k 'not (javascript_runner or runs_away)'
mutants:
  - id: foreign-hits-lost
    file: src/runner/executions.c
    find: "        g_array_append_vals(probes, &(unsigned){hit_at(reader, i)}, 1);\n"
    replace: ''
    why: A probe in a child process counts for the test that runs.
  - id: fork-unheard
    file: src/runner/pytest/mutate_probes.py
    find: 'os.register_at_fork(after_in_child=self.release)'
    replace: 'pass'
    why: So does one in a fork.
  - id: fixture-users-lost
    file: src/runner/pytest/mutate_probes.py
    find: 'self.fixtures[fixture][1].append(item)'
    replace: 'pass'
    why: Each user of a wide fixture executes what that does.
  - id: masking-unchecked
    file: src/round/survivors.c
    find: "    group_await_unmasked(worker, group, waiting);\n"
    replace: ''
    why: Survivors that share a run must not hide each other.
  - id: writers-left-out
    file: src/verdict/choice.c
    find: "    add_writers(choice, site, parts);\n"
    replace: ''
    why: An earlier test that writes the state runs too.
  - id: child-reads-unseen
    file: src/runner/executions.c
    find: 'json_flag(event, "read") || started_other'
    replace: 'json_flag(event, "read")'
    why: A child process may read the code as text.
  - id: early-kill-stands
    file: src/round/tracing.c
    find: 'if (is_borne_out(attempt, each->data))'
    replace: 'if (true)'
    why: An early kill needs a killer that executes the site in the plain order.
  - id: outside-is-known
    file: src/round/attempt.c
    find: 'site && coverage_knows(coverage, site) &&'
    replace: 'site &&'
    why: Code that runs outside the test files is judged by all tests.
  - id: control-unexecuted
    file: src/round/controls.c
    find: 'if (!language_is_remark(control))'
    replace: 'if (false)'
    why: A control that changes code meets the tests of that code.
  - id: control
    control: true
    file: src/round/survivors.c
    find: 'Each step is dearer'
    replace: 'Each step costs more'
    why: A reworded comment must survive.
