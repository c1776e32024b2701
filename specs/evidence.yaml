about: No evidence comes from another tree, another time, or a typo.
runner: meson
tests: [evidence]
args: [-Dbuildtype=plain]
# Only the cases that these mutants are aimed at, since the others are slow.
env:
  PYTEST_ADDOPTS: >-
    -k 'not (typescript or time_stamps or stall or each_of_its or holds_no_mutant and not overlay)'
mutants:
  - id: opened-ignored
    file: src/workspace/exposure.c
    find: 'return watcher_saw_opened(workspace->watcher, absolute) ||'
    replace: 'return'
    why: A change to a file that a run has opened voids the round.
  - id: named-ignored
    file: src/workspace/exposure.c
    find: 'INSTALLED) || is_named_in_code(sources, path)'
    replace: 'INSTALLED)'
    why: So does one to a file that a test looks for.
  - id: undone-ignored
    file: src/workspace/exposure.c
    find: 'if (path_below(undone, absolute))'
    replace: 'if (false)'
    why: A copy takes a change in when it undoes a write.
  - id: others-unread
    file: src/workspace/round_files.c
    find: "if (source)\n"
    replace: "if (false)\n"
    why: A round file that was written is read back.
  - id: written-module-cached
    file: src/workspace/workspace.c
    find: 'workspace_forget_cache(workspace, path);'
    replace: ''
    why: A module that a test wrote leaves no cache.
  - id: syntax-unchecked
    file: src/round/round.c
    find: 'syntax_check(attempt);'
    replace: ''
    why: A typo is no kill.
  - id: parser-stopped
    file: src/runner/syntax.c
    find: 'if (ending_was_forced(ending))'
    replace: 'if (false)'
    why: A parser that was stopped vouches for no kill.
  - id: any-hash-directs
    file: src/runner/formats/tap.c
    find: '(at == description || g_ascii_isspace(at[-1])) &&'
    replace: ''
    why: A hash inside a name is no directive.
  - id: any-variables
    file: src/round/environment.c
    find: '? NULL : *setting'
    replace: '? NULL : ""'
    why: A round resumes only with the same variables.
  - id: any-packages
    file: src/round/resume.c
    find: 'if (changed) {'
    replace: 'if (false) {'
    why: And with the same ignored files.
  - id: old-record-stays
    file: src/cli/main.c
    find: 'withdraw_old_record(&options);'
    replace: ''
    why: A refused round leaves no old record.
  - id: names-unscrubbed
    file: src/record/format.c
    find: '"name", TEXT, A_NAME'
    replace: '"name", TEXT, OPTIONAL'
    why: A test's name is scrubbed.
  - id: pieces-unscrubbed
    file: src/record/scrub.c
    find: 'piece.variable->is_secret ||'
    replace: ''
    why: So is a piece of a secret.

  - id: control
    control: true
    file: src/workspace/exposure.c
    find: 'An overlay shows each change at once.'
    replace: 'An overlay shows every change at once.'
    why: A reworded comment must survive.
