about: A gate's exit 0 accounts for every changed line.
runner: meson
tests: [accounting]
args: [-Dbuildtype=plain]
# Only the cases that these mutants are aimed at, since the others are slow.
env:
  PYTEST_ADDOPTS: >-
    -k 'not (renames or blind or long_line or copy_counts or setuptools or by_diff)'
mutants:
  - id: move-hides-lines
    file: src/generate/scope.c
    find: 'before != standing ||'
    replace: ''
    why: Code that moves into production counts as added.
  - id: link-hides-lines
    file: src/generate/scope.c
    find: 'if (standing == STANDING_LINK)'
    replace: 'if (false)'
    why: So does code that is linked into it.
  - id: binary-patch-passes
    file: src/generate/patch.c
    find: "        read_binary_patch(reader);\n"
    replace: ''
    why: A diff that hides its lines is refused.
  - id: program-passes
    file: src/generate/standing.c
    find: '&& is_program(root, path) ?'
    replace: '&& false ?'
    why: A program with no suffix is code.
  - id: deletion-unnamed
    file: src/generate/scope.c
    find: '(deleted || patch_removes_lines(patch))'
    replace: 'deleted'
    why: Deleted lines are named.
  - id: uncommitted-lends
    file: src/gate/committed.c
    find: "    if (lenders->len)\n"
    replace: "    if (false)\n"
    why: No uncommitted test gives evidence.
  - id: macros-unmutated
    file: src/generate/generate.c
    find: 'match->role == ROLE_TOKENS'
    replace: 'false'
    why: Logic in a macro gets mutants.
  - id: unread-passes
    file: src/generate/generate.c
    find: 'note_unread_logic(survey, match->span, is_understood, generated);'
    replace: ''
    why: Logic that cannot be parsed does not pass.
  - id: every-control
    file: src/round/share.c
    find: 'g_hash_table_contains(judged, mutant->source) ||'
    replace: 'true ||'
    why: A share runs only its own files' controls.

  - id: control
    control: true
    file: src/generate/scope.c
    find: 'counts as added.'
    replace: 'counts as new.'
    why: A reworded comment must survive.
