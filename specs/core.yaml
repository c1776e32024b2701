about: mutate's own rules for anchors, the baseline, verdicts, re-hashing, the control and exit statuses.
tests: [anchor, spec, reading, verdict, reports, planting, status, outcome, choice, schedule, round]
args: [-Dbuildtype=plain]
mutants:
  # Anchors
  - id: overlap
    file: src/spec/anchor.c
    find: 'g_array_append_val(offsets, from);'
    replace: 'g_array_append_val(offsets, from); from += size - 1;'
    why: Occurrences that overlap all count.
  - id: anchor-twice
    file: src/spec/anchor.c
    find: 'offsets->len == 1'
    replace: 'offsets->len >= 1'
    why: An anchor that occurs twice is refused.
  - id: anchor-second-unseen
    file: src/spec/anchor.c
    find: 'size, PLACES_SHOWN + 1)'
    replace: 'size, 1)'
    why: The search goes on past the first occurrence.
  - id: anchor-empty
    file: src/spec/anchor.c
    find: 'if (!size) {'
    replace: 'if (false) {'
    why: An empty anchor is refused as such.
  - id: anchor-crlf
    file: src/spec/anchor.c
    find: "if (!source->crlf)\n        return;"
    replace: "if (true)\n        return;"
    why: A line break stands for CRLF in a file of CRLF lines.
  - id: anchor-mixed-endings
    file: src/spec/source.c
    find: 'breaks == crlf_breaks'
    replace: 'crlf_breaks'
    why: Only a file in which every line ends in CRLF counts as one.
  - id: anchor-line
    file: src/spec/source.c
    find: 'source->lines, offset + 1)'
    replace: 'source->lines, offset)'
    why: An anchor at the start of a line is on that line.
  - id: anchor-shortest
    file: src/spec/anchor.c
    find: 'same.left + 1, right'
    replace: 'same.left + 2, right'
    why: A widened anchor is the shortest that is unique.
  - id: edit-same
    file: src/spec/spec.c
    find: 'if (g_bytes_equal(mutant->find, mutant->replace))'
    replace: 'if (false)'
    why: A replacement must differ from its anchor.
  - id: edit-end
    file: src/spec/mutant.c
    find: 'return mutant->offset + g_bytes_get_size(mutant->find);'
    replace: 'return mutant->offset;'
    why: An edit takes its anchor out.

  # The spec
  - id: control-optional
    file: src/spec/spec.c
    find: 'if (!controls)'
    replace: 'if (false)'
    why: A spec needs a control.
  - id: control-alone
    file: src/spec/spec.c
    find: 'controls == spec->mutants->len'
    replace: 'false'
    why: A spec needs a real mutant.
  - id: id-twice
    file: src/spec/spec.c
    find: 'else if (earlier)'
    replace: 'else if (false)'
    why: Ids are unique.
  - id: key-twice
    file: src/spec/fields.c
    find: 'field && strings_have(given, field->key)'
    replace: 'false'
    why: A repeated key is refused.
  - id: yaml-tag
    file: src/spec/document.c
    find: 'if (feature) {'
    replace: 'if (false) {'
    why: Code that YAML reads as a tag is refused.
  - id: yaml-comment
    file: src/spec/document.c
    find: '|| comment_follows(reader)'
    replace: ''
    why: Code that YAML cuts at a comment is refused.
  - id: path-dots
    file: src/base/files.c
    find: 'names, ".."))'
    replace: 'names, "..."))'
    why: A path cannot leave the repository.

  # The baseline set
  - id: key-file
    file: src/runner/results.c
    find: 'test->unit = intern(unit);'
    replace: 'test->unit = intern("t");'
    why: A test is keyed by its file.
  - id: key-project
    file: src/runner/results.c
    find: 'test->project == other->project &&'
    replace: ''
    why: A test is keyed by its project.
  - id: key-ordinal
    file: src/runner/results.c
    find: 'test->ordinal = first ? first->twins : 0;'
    replace: 'test->ordinal = 0;'
    why: Twins are told apart by their ordinals.
  - id: twin-moved
    file: src/verdict/reading.c
    find: 'found && found->twins == test->twins'
    replace: 'found'
    why: An ordinal names nobody once a twin has gone.
  - id: skipped-judges
    file: src/verdict/reading.c
    find: 'own && own->status == TEST_PASSED ? own : NULL'
    replace: 'own'
    why: Only a test that passed is in the baseline set.
  - id: baseline-red
    file: src/verdict/baseline.c
    find: 'test->status == TEST_FAILED ? test_label(test) : NULL'
    replace: 'NULL'
    why: A failing test makes the baseline red.
  - id: baseline-status
    file: src/verdict/baseline.c
    find: 'if (!ending_is_success(results->ending))'
    replace: 'if (false)'
    why: So does a runner that ends badly.
  - id: baseline-cut
    file: src/verdict/baseline.c
    find: 'if (results->cut_off || results->casualties->len)'
    replace: 'if (false)'
    why: So does a report with no end.
  - id: baseline-unit
    file: src/verdict/baseline.c
    find: 'if (!strings_have(baseline->units, unit))'
    replace: 'if (false)'
    why: Each listed file holds a passing test.
  - id: baseline-extra
    file: src/verdict/baseline.c
    find: 'baseline->passed->len == other->passed->len'
    replace: 'true'
    why: A shortcut reproduces the baseline test for test.
  - id: killer-part
    file: src/verdict/baseline.c
    find: 'g_str_equal(test->name, name)'
    replace: 'strstr(test->name, name)'
    why: A killer is a full name.

  # What one run says
  - id: read-stale
    file: src/verdict/reading.c
    find: 'if (results->stale)'
    replace: 'if (false)'
    why: Another mutant's module gives no verdict.
  - id: read-unreadable
    file: src/verdict/reading.c
    find: 'return results->unreadable &&'
    replace: 'return false &&'
    why: An unreadable report gives no verdict.
  - id: read-unlisted
    file: src/verdict/reading.c
    find: 'judges && (!chosen'
    replace: '(!chosen'
    why: A file that was not listed never kills.
  - id: read-silent
    file: src/verdict/reading.c
    find: '!forced && !results->began'
    replace: 'false'
    why: A run in which no test began is checked on clean code.
  - id: read-cut-off
    file: src/verdict/reading.c
    find: '!results->cut_off && !has_unfinished'
    replace: '!has_unfinished'
    why: A report with no end is a crash.
  - id: read-unfinished
    file: src/verdict/reading.c
    find: '&& !has_unfinished(results)'
    replace: ''
    why: So is a test with no result.
  - id: read-outside
    file: src/verdict/reading.c
    find: 'return message && conclude'
    replace: 'return false && conclude'
    why: An unhandled error is no pass.
  - id: read-skipped
    file: src/verdict/reading.c
    find: '(!found || found->status != TEST_PASSED)'
    replace: '!found'
    why: A baseline test that is skipped did not run.
  - id: read-missing
    file: src/verdict/reading.c
    find: 'if (!first)'
    replace: 'if (true)'
    why: Every baseline test must run.
  - id: read-retried
    file: src/verdict/reading.c
    find: 'test->retried && in_baseline'
    replace: 'false && in_baseline'
    why: A pass at a retry is no pass.
  - id: read-status
    file: src/verdict/reading.c
    find: '!ending_is_success(reader->results->ending)'
    replace: 'false'
    why: The runner must end well.
  - id: read-casualty
    file: src/verdict/reading.c
    find: 'casualty.finished-- == 0'
    replace: 'true'
    why: A crash is pinned on the case that was running.
  - id: read-build-died
    file: src/verdict/reading.c
    find: 'READ_UNBUILT : READ_SILENT'
    replace: 'READ_UNBUILT : READ_UNBUILT'
    why: A compiler that was killed says nothing of the mutant.
  - id: tap-plan
    file: src/runner/formats/tap.c
    find: 'reader.summary.finished == reader.planned &&'
    replace: ''
    why: TAP must hold as many tests as it planned.
  - id: junit-flaky
    file: src/runner/formats/junit.c
    find: 'current->retried = true;'
    replace: ''
    why: A flaky JUnit case is no pass.

  # Verdicts
  - id: outage-is-flaky
    file: src/verdict/verdict.c
    find: ' && !has_recovered) {'
    replace: ' && has_recovered) {'
    why: An outage that ends during the last try is not blamed on the mutant.
  - id: kill-clean-fails
    file: src/verdict/verdict.c
    find: 'clean->kind != READ_PASSED'
    replace: 'false'
    why: A kill passes without the mutant.
  - id: kill-clean-skipped
    file: src/verdict/verdict.c
    find: 'clean->kind != READ_PASSED'
    replace: 'reading_is_failure(clean) || clean->kind == READ_SILENT'
    why: Not failing is not passing.
  - id: kill-not-clean
    file: src/verdict/verdict.c
    find: 'way.clean = true'
    replace: 'way.clean = false'
    why: The second run is of clean code.
  - id: kill-third-clean
    file: src/verdict/verdict.c
    find: 'way.clean = false;'
    replace: ''
    why: The third run is of the mutant.
  - id: kill-third-kind
    file: src/verdict/verdict.c
    find: 'again->kind == first->kind &&'
    replace: ''
    why: A kill fails again.
  - id: kill-third-test
    file: src/verdict/verdict.c
    find: 'again->test == first->test &&'
    replace: ''
    why: It fails again in the same test.
  - id: kill-third-file
    file: src/verdict/verdict.c
    find: '&& again->unit == first->unit'
    replace: ''
    why: Or in the same file.
  - id: kill-same-way
    file: src/verdict/verdict.c
    find: '.shortcut = way.shortcut,'
    replace: ''
    why: The three runs are made the same way.
  - id: kill-by
    file: src/verdict/verdict.c
    find: 'BY_TEST : BY_FILE'
    replace: 'BY_TEST : BY_TEST'
    why: A file that cannot load kills by file.
  - id: kill-silent
    file: src/verdict/verdict.c
    find: 'if (reading_is_failure(shown)) {'
    replace: 'if (true) {'
    why: A suite that never started kills nothing.
  - id: unviable
    file: src/verdict/verdict.c
    find: 'decide(replay, VERDICT_UNVIABLE'
    replace: 'decide(replay, VERDICT_KILLED'
    why: A mutant that does not compile is not killed.
  - id: timeout
    file: src/verdict/verdict.c
    find: 'return REASON_TIMEOUT;'
    replace: 'return REASON_CRASH;'
    why: A hang is a timeout.
  - id: untrusted-pass
    file: src/verdict/verdict.c
    find: 'first->loaded ?'
    replace: 'true ?'
    why: A survivor needs proof that its bytes were loaded.
  - id: doubt-stays-warm
    file: src/verdict/verdict.c
    find: 'is_reference || is_plain(first) ?'
    replace: 'true ?'
    why: In doubt, a mutant runs cold.
  - id: no-second-look
    file: src/verdict/verdict.c
    find: '} else if (way.alone) {'
    replace: '} else if (step != REFUSED) {'
    why: A failure that does not repeat is judged once more.
  - id: second-look-narrow
    file: src/verdict/verdict.c
    find: 'way.alone || way.breadth == BREADTH_UNITS ?'
    replace: 'way.breadth == BREADTH_UNITS ?'
    why: That is done on all tests.
  - id: kill-by-loader
    file: src/verdict/verdict.c
    find: 'rules->only_loads && way.breadth'
    replace: 'false && way.breadth'
    why: A test that does not execute the site in the plain order kills nothing.
  - id: partial-is-whole
    file: src/verdict/verdict.c
    find: 'replay->decision.is_partial = way.breadth != BREADTH_ALL;'
    replace: ''
    why: A survivor of the first tests has yet to pass the later ones.
  - id: early-hang
    file: src/verdict/verdict.c
    find: '(rules->is_early && !reading_is_failure(first))'
    replace: 'false'
    why: Before all tests are traced, only a kill is settled.
  - id: haste-proves
    file: src/verdict/verdict.c
    find: 'first = way.watch ? run(replay, way) : first;'
    replace: ''
    why: A hasty timeout is no evidence.
  - id: probes-blamed-on-test
    file: src/verdict/verdict.c
    find: 'if (first->counted || (way.shortcut'
    replace: 'if ((way.shortcut'
    why: A failure with probes in the code casts no doubt on its test.
  - id: company-not-tried
    file: src/verdict/verdict.c
    find: 'if (step != UNREPEATED)'
    replace: 'if (true)'
    why: A test that fails alone is tried with its whole file.
  - id: tainted-group
    file: src/verdict/verdict.c
    find: "if (last && last->tainted) {\n        way.shortcut = false;\n        last = run(replay, way);"
    replace: "if (false) {\n        way.shortcut = false;\n        last = run(replay, way);"
    why: A shared run keeps to the allow-list too.
  - id: later-tests-skipped
    file: src/verdict/choice.c
    find: 'choice->chosen[place] |= has_run || parts[place];'
    replace: 'choice->chosen[place] |= parts[place];'
    why: Later tests of the same process may see the state.
  - id: readers-skipped
    file: src/verdict/coverage.c
    find: 'MIN(audience->part, PART_READS)'
    replace: 'PART_NONE'
    why: A test that reads the code can notice any mutant.
  - id: unconfined-by-load
    file: src/verdict/coverage.c
    find: 'MIN(in_file[place], PART_LOADS)'
    replace: 'PART_NONE'
    why: An edit that is not confined counts wherever its file runs.
  - id: expected-failure-unseen
    file: src/verdict/coverage.c
    find: '(Audience){PART_BESIDE, g_array_ref(unit)}'
    replace: '(Audience){PART_NONE, g_array_ref(unit)}'
    why: A test that cannot judge can still leave state.
  - id: masked-site-kept
    file: src/verdict/coverage.c
    find: "if (parts[place] == PART_EXECUTES &&\n            !g_hash"
    replace: "if (false &&\n            !g_hash"
    why: Each executor must still execute a survivor in a shared run.
  - id: part-lacks-tests
    file: src/verdict/baseline.c
    find: 'count == part->passed->len && '
    replace: ''
    why: A trace of some files must have all their tests.
  - id: edits-touch
    file: src/spec/edit.c
    find: 'right.span.start <= left.span.end'
    replace: 'right.span.start < left.span.end'
    why: Edits that touch are not planted together.
  - id: journal-stops-early
    file: src/workspace/journal.c
    find: 'undone = undo_noted(root, noted, restored, undone ? error : NULL) && undone;'
    replace: 'undone = undone && undo_noted(root, noted, restored, error);'
    why: One edited file keeps no other planted.
  - id: flaky-retried
    file: src/verdict/verdict.c
    find: 'step == REFUSED && retries > 0'
    replace: 'false'
    why: A refusal is retried after a wait.
  - id: hang-hides-kill
    file: src/verdict/verdict.c
    find: 'i < CONTINUATIONS'
    replace: 'i < 0'
    why: A hang in one test does not hide a failure in another.
  - id: clash-ignored
    file: src/verdict/verdict.c
    find: 'rules->crowded && !way.alone &&'
    replace: 'false &&'
    why: A port that is in use is tried alone.
  - id: any-killer
    file: src/verdict/verdict.c
    find: 'reading_is_failure(shown) && rules->has_killer && !shown->killer_failed'
    replace: 'false'
    why: Only the named killer kills.
  - id: timeout-impatient
    file: src/verdict/verdict.c
    find: '.patient = first->kind == READ_TIMEOUT'
    replace: '.patient = false'
    why: A timeout is confirmed with the time of a cold run.
  - id: doubt-confirms-once
    file: src/verdict/verdict.c
    find: 'in_doubt ? PAIRS_IN_DOUBT :'
    replace: 'false ? PAIRS_IN_DOUBT :'
    why: A test that has failed by chance needs more runs to kill.
  - id: control-tried-once
    file: src/verdict/verdict.c
    find: 'tries < CONTROL_TRIES'
    replace: 'tries < 1'
    why: One failure of a control voids nothing.
  - id: tainted-counts
    file: src/verdict/verdict.c
    find: 'if (first->tainted)'
    replace: 'if (false)'
    why: A run beyond the allow-list is no evidence.
  - id: type-error-kills
    file: src/verdict/verdict.c
    find: '|| (shown->is_type_error && !shown->killer_failed)'
    replace: ''
    why: A type error is unviable.
  - id: renaming-passes
    file: src/verdict/verdict.c
    find: 'rules->subject == SUBJECT_GENERATED &&'
    replace: 'false &&'
    why: In a gate, a green run with renamed tests is a survivor.
  - id: sometimes-unchecked
    file: src/verdict/verdict.c
    find: 'clean_passes = clean->kind == READ_PASSED;'
    replace: ''
    why: A mutant is blamed for chance failures only if clean code goes on passing.
  - id: typo-kills
    file: src/verdict/verdict.c
    find: '&& killer_is_file ?'
    replace: '?'
    why: A typo kills only the file that it is meant to.
  - id: green-crash-passes
    file: src/verdict/status.c
    find: 'finding.effect == EFFECT_PASSES && !finding.has_excuse'
    replace: 'false'
    why: A crash that leaves the command green does not pass a gate.
  - id: timeout-resumed
    file: src/verdict/status.c
    find: ' && finding.verdict != VERDICT_INCONCLUSIVE;'
    replace: ';'
    why: No timeout is carried over.
  - id: foreign-passes
    file: src/verdict/status.c
    find: 'standing == STANDING_FOREIGN ||'
    replace: ''
    why: Code with no operators does not pass a gate.
  - id: unreached
    file: src/verdict/reach.c
    find: '!counts ? VERDICT_INCONCLUSIVE'
    replace: 'false ? VERDICT_INCONCLUSIVE'
    why: Code that is never loaded does not survive.
  - id: canary-always
    file: src/verdict/reach.c
    find: 'canary->verdict == VERDICT_KILLED ||'
    replace: 'canary->verdict != VERDICT_SURVIVED ||'
    why: A flaky canary proves nothing.
  - id: canary-harmless
    file: src/language/python/python.c
    find: 'raise RuntimeError(''mutate canary'')'
    replace: 'pass'
    why: A canary makes its file unloadable.
  - id: reach-any-file
    file: src/round/reach.c
    find: 'g_hash_table_contains(reached, trial->mutant->source)'
    replace: 'true'
    why: Only a kill in its own file shows that a survivor is reached.

  # Re-hashing and restoring
  - id: rehash-after-run
    file: src/workspace/workspace.c
    find: 'check_files(workspace, written, planted, true, "during a run", &changed);'
    replace: ';'
    why: The files are checked after every run.
  - id: rehash-mode
    file: src/workspace/round_files.c
    find: '(status.st_mode & ACCESSPERMS) == (source->mode & ACCESSPERMS) &&'
    replace: ''
    why: A file's mode is part of it.
  - id: restore-skipped
    file: src/workspace/workspace.c
    find: '(planted && !mode->take_out(workspace, planted, error))'
    replace: 'false'
    why: Every plant is restored.
  - id: restore-tail
    file: src/workspace/workspace.c
    find: 'ftruncate(fd, (off_t)g_bytes_get_size(bytes)) < 0'
    replace: 'false'
    why: A shorter file loses its tail.
  - id: restore-mode
    file: src/workspace/journal.c
    find: 'fchmod(fd, entry->mode) == 0'
    replace: 'true'
    why: A file keeps its mode.
  - id: plant-over-edit
    file: src/workspace/journal.c
    find: 'staged && !file_holds(folder, name, expected)'
    replace: 'false'
    why: Nothing is planted over the user's edit.

  # The control
  - id: control-last
    file: src/round/round.c
    find: "    controls_run_again(attempt);\n"
    replace: ''
    why: The control runs again at the end.
  - id: control-first
    file: src/round/opening.c
    find: 'controls_await_share(worker);'
    replace: ';'
    why: The control runs before the mutants.
  - id: control-killed
    file: src/verdict/control.c
    find: 'control->verdict != VERDICT_SURVIVED'
    replace: 'false'
    why: A killed control voids the round.
  - id: alone-in-company
    file: src/process/await.c
    find: 'while (lock->sharers && !cancel_is_set(cancel))'
    replace: 'while (false)'
    why: A run that is alone waits for the others.
  - id: cancelled-queue
    file: src/round/schedule.c
    find: ' || cancel_is_set(queue->cancel)'
    replace: ''
    why: No work is handed out once an attempt is over.
  - id: void-keeps-verdicts
    file: src/record/record.c
    find: "if (record->problem)\n        record_abandon(record);"
    replace: "if (record->problem)\n        ;"
    why: A void round has no verdict.

  # The record
  - id: line-of-anchor
    file: src/round/trial.c
    find: 'line_at(source, start)'
    replace: 'line_at(source, mutant->offset)'
    why: A mutant is placed on the line that it changes.

  # Exit statuses
  - id: exit-survivor
    file: src/verdict/status.c
    find: '? EXIT_SURVIVOR'
    replace: '? EXIT_OK'
    why: A survivor exits 1.
  - id: exit-invalid
    file: src/verdict/status.c
    find: ': EXIT_INVALID;'
    replace: ': EXIT_SURVIVOR;'
    why: Nothing else does.
  - id: exit-unviable
    file: src/verdict/status.c
    find: 'finding.verdict == VERDICT_UNVIABLE || finding.verdict == VERDICT_INCONCLUSIVE'
    replace: 'finding.verdict == VERDICT_INCONCLUSIVE'
    why: An unviable mutant exits 2.
  - id: exit-inconclusive
    file: src/verdict/status.c
    find: 'finding.verdict == VERDICT_UNVIABLE || finding.verdict == VERDICT_INCONCLUSIVE'
    replace: 'finding.verdict == VERDICT_UNVIABLE'
    why: So does an inconclusive one.
  - id: exit-stale
    file: src/verdict/status.c
    find: '|| finding_is_stale(finding))'
    replace: '|| false)'
    why: So does a stale reason.
  - id: exit-worst
    file: src/cli/round.c
    find: 'MAX(worst, status)'
    replace: 'status'
    why: The worst exit status wins.
  - id: exit-unwritten
    file: src/cli/main.c
    find: 'fflush(stdout) != 0 || ferror(stdout)'
    replace: 'false'
    why: A report that could not be written is no pass.

  - id: control
    control: true
    file: src/verdict/verdict.c
    find: 'The run that judges'
    replace: 'The run that decides'
    why: A reworded comment must survive.
