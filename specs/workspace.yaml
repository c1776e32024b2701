about: No work is lost, and no run reaches the next.
tests: [planting, workspace]
args: [-Dbuildtype=plain]
mutants:
  # Undoing a run
  - id: keeps-new-files
    file: src/workspace/mirror.c
    find: 'if (order == 0 && !deep)'
    replace: 'if (order > 0 || (order == 0 && !deep))'
    why: What a run leaves is removed.
  - id: trusts-times
    file: src/workspace/mirror.c
    find: 'return !mirror_is_stale(mirror, &pair->view) ||'
    replace: 'return true ||'
    why: A write that keeps the time is undone.
  - id: trusts-modes
    file: src/workspace/mirror.c
    find: 'pair->view.st_mode != pair->origin.st_mode ||'
    replace: ''
    why: So is a change of mode.
  - id: keeps-folder-mode
    file: src/workspace/mirror.c
    find: 'if (mode != (pair->origin.st_mode & ALLPERMS))'
    replace: 'if (false)'
    why: In a folder too.
  - id: keeps-links
    file: src/workspace/mirror.c
    find: 'g_strcmp0(wanted, found) == 0'
    replace: 'found'
    why: So is a change to a link.
  - id: overlay-not-undone
    file: src/workspace/overlay.c
    find: 'i = 0; i < workspace->mirrors->len'
    replace: 'i = 0; false'
    why: An overlay's writes are undone.
  - id: copy-not-undone
    file: src/workspace/copy.c
    find: 'if (!mend_written('
    replace: 'if (false && !mend_written('
    why: A copy's writes are undone.
  - id: rehash-checkout
    file: src/workspace/checkout.c
    find: 'return !changed ||'
    replace: 'return true ||'
    why: The round's files are checked in the checkout too.
  - id: deletes-unwatched
    file: src/workspace/watcher.c
    find: '| IN_DELETE'
    replace: ''
    why: A deletion is seen.
  - id: tmp-not-emptied
    file: src/runner/harness.c
    find: 'if (left->len)'
    replace: 'if (false)'
    why: TMPDIR is emptied after each run.
  - id: moves-part
    file: src/workspace/moves.c
    find: '|| is_name_byte(at[strlen(*move)])'
    replace: ''
    why: Only whole paths are moved into a copy.

  # Containment
  - id: strays-live
    file: src/process/warden.c
    find: '(reaped = waitpid(-1, NULL, WNOHANG)) >= 0'
    replace: '(reaped = 0)'
    why: A detached child is killed.
  - id: scratch-stays
    file: src/workspace/scratch.c
    find: "        if (lock >= 0)\n            tree_remove"
    replace: "        if (false)\n            tree_remove"
    why: What a killed round left is cleared.
  - id: exits-after-signal
    file: src/cli/main.c
    find: 'loop_die_if_interrupted();'
    replace: ''
    why: mutate dies of the signal that it got.

  # In place
  - id: no-lock
    file: src/workspace/home.c
    find: 'alone ? LOCK_EX : LOCK_SH'
    replace: 'LOCK_SH'
    why: A round in place runs alone.
  - id: no-recovery
    file: src/cli/project.c
    find: 'if (journal_exists(project->root)) {'
    replace: 'if (false) {'
    why: The next round undoes what a killed one left.
  - id: edit-accepted
    file: src/workspace/journal.c
    find: 'if (*right && count_in(now, right) >= count_in(before, right)'
    replace: 'if (true || strstr(now, right)'
    why: An edited file that still holds a mutant is pointed out.
  - id: mutant-returns
    file: src/workspace/in_place.c
    find: "    .close = remove_returned_mutants,\n"
    replace: ''
    why: A mutant that was put back is taken out.
  - id: tracked-write
    file: src/round/run.c
    find: '!= ISOLATION_IN_PLACE || !context->repo'
    replace: '!= ISOLATION_AUTO'
    why: A write to a tracked file voids the round.

  - id: control
    control: true
    file: src/workspace/mirror.c
    find: 'One name, in a folder that is open on both sides.'
    replace: 'One name in a folder, open on both sides.'
    why: A reworded comment must survive.
