about: The gate passes only on evidence.
tests: [config, scope, gate, operators]
args: [-Dbuildtype=plain]
mutants:
  # Scope
  - id: all-lines
    file: src/generate/generate.c
    find: 'return changed_file_has(survey->file, first);'
    replace: 'return true;'
    why: Only changed lines get mutants.
  - id: comment-counts
    file: src/generate/generate.c
    find: '(dropped || !survey->inert[at])'
    replace: 'true'
    why: A new comment puts no body on trial.
  - id: stale-diff
    file: src/generate/scope.c
    find: 'if (wrong)'
    replace: 'if (false)'
    why: A diff must fit the files.
  - id: tests-mutated
    file: src/language/paths.c
    find: '!path_is_test(longer) &&'
    replace: ''
    why: Tests are never mutated.
  - id: dirty-passes
    file: src/gate/gate.c
    find: '!gate->options->allow_dirty && !plan_is_committed'
    replace: 'false && !plan_is_committed'
    why: A changed file must be as it is in HEAD.

  # Rules
  - id: nothing-dropped
    file: src/generate/generate.c
    find: 'return match ? match->label : NULL;'
    replace: 'return NULL;'
    why: Annotations and test code get no mutants.
  - id: wrapper-branches
    file: src/language/rust/commands.c
    find: '&& !function->branches'
    replace: ''
    why: A function with a branch keeps its mutants.
  - id: wrapper-direct
    file: src/language/rust/commands.c
    find: '&& calls_runner(functions, match)'
    replace: '&& false'
    why: A command may be run through another function.
  - id: unparsed-passes
    file: src/generate/generate.c
    find: 'match->role == ROLE_UNPARSED && (!has_mutants ||'
    replace: 'false && (!has_mutants ||'
    why: A file that does not parse is an error.
  - id: unread-passes
    file: src/generate/scan.c
    find: '!was_read('
    replace: 'false && !was_read('
    why: Silence from ast-grep is not "no mutants".
  - id: export-unparsed
    file: src/language/javascript/rules/spans.yml
    find: 'inside: {kind: export_clause}'
    replace: 'inside: {kind: import_clause}'
    why: An export that is named `null` is no syntax error.
  - id: signal-leaves-scratch
    file: src/workspace/scratch.c
    find: 'loop_catch_signals();'
    replace: ''
    why: A signal during generation leaves nothing behind.

  # Verdicts
  - id: blind-ignored
    file: src/verdict/control.c
    find: 'reading_is_failure(reading)'
    replace: 'false'
    why: A kill with no test selected voids the round.
  - id: copy-survives
    file: src/verdict/reach.c
    find: 'is_gate && reach == REACH_NONE'
    replace: 'is_gate'
    why: Tests that load another copy make the round invalid.
  - id: never-stale
    file: src/verdict/status.c
    find: 'return verdicts[VERDICT_KILLED] &&'
    replace: 'return false &&'
    why: An exemption whose mutants all die is stale.
  - id: stale-outside-diff
    file: src/gate/gate.c
    find: '!is_in_scope(scope, exemption);'
    replace: 'false;'
    why: Only if all of its lines are in the diff.
  - id: exemption-covers-line
    file: src/generate/exemption.c
    find: 'return edit.replace ?'
    replace: 'return false ?'
    why: An exemption with `replace` covers one edit.

  - id: control
    control: true
    file: src/generate/generate.c
    find: 'Every mutant of the file, once.'
    replace: 'Each mutant of the file, once.'
    why: A reworded comment must survive.
