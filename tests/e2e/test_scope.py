"""Which lines the gate puts on trial."""

import json

import pytest
from branches import ADULT, EIGHTEEN, gate, lines, rebase


def test_only_the_branchs_own_lines_count_and_no_merge_base_is_an_error(branch):
    branch.write("adult.py", ADULT).append("test_adult.py", EIGHTEEN).commit().git(
        "checkout", "-q", "main"
    )
    branch.write("other.py", "LIMIT = 1 + 2\n").commit().git("checkout", "-q", "work")
    assert lines(gate(branch)) == [("adult.py", 2)]

    branch.git(
        "clone", "-q", "--depth", "1", "--no-single-branch", f"file://{branch.path}", "../shallow"
    )
    branch.path = branch.base / "shallow"
    assert branch.run("gate", "--base", "origin/main").is_refused("no merge base", "--unshallow")


@pytest.mark.parametrize("source", ["base", "diff", "plain diff"])
def test_exactly_the_changed_source_lines_are_in_scope(branch, source):
    old = "".join(f"def f{n}(x):\n    return x - {n}\n" for n in range(9))
    rebase(branch.write("adult.py", ADULT).write("old.py", old).write("gone.py", "A = 1 + 1\n"))
    branch.git("mv", "old.py", "new.py")
    branch.git("rm", "-q", "gone.py")
    branch.edit("new.py", "x - 4", "x * 4").write("blob.bin", b"\0\1\2").write(
        "é b.py", "B = (1\n++ 2)\n"
    )
    branch.write("latin.py", b"# coding: latin-1\nNAME = 'caf\xe9'; C = 3 + 4\n").commit()
    diff = branch.outside / "change.diff"
    as_saved = "--no-prefix main | grep -av -e ^diff -e ^index | sed 's/$/\\r/'"
    branch.sh("sh", "-c", f"git diff {as_saved if source == 'plain diff' else 'main'} >{diff}")
    result = branch.run(
        "gate", *(["--base", "main"] if source == "base" else ["--diff", str(diff)])
    )
    assert lines(result) == [("latin.py", 2), ("new.py", 10), ("é b.py", 1), ("é b.py", 2)], (
        result.text
    )


def test_a_diff_that_does_not_fit_is_refused(branch):
    branch.write("adult.py", ADULT).commit().write(
        "ignored", branch.git("diff", "main") + "\n"
    ).prepend("adult.py", "# Moved.").commit()
    assert branch.run("gate", "--diff", "ignored").is_refused("not as the diff has it")
    assert branch.run("gate", "--diff", "adult.py").is_refused("no unified diff")
    branch.write("ignored", "--- a\n+++ //a.py\n@@ -0,0 +1 @@\n+a\n")
    assert branch.run("gate", "--diff", "ignored").is_refused("leads out of the repository")


def test_uncommitted_lines_count_only_with_allow_dirty(branch):
    branch.write("adult.py", ADULT).commit().append("adult.py", "MORE = 1").write(
        "new.py", "NEW = 2\n"
    )
    assert branch.run("gate", "--base", "main").is_refused("adult.py differs")
    assert lines(branch.run("gate", "--base", "main", "--allow-dirty")) == [
        ("adult.py", 2),
        ("adult.py", 4),
        ("new.py", 1),
    ]


def test_tests_helpers_and_declarations_are_not_mutated(branch):
    for name in (
        "a/b/tests/c/helper.py",
        "a/conftest.py",
        "a/b_test.py",
        "a/x.spec.ts",
        "a/__tests__/y.js",
        "a/z.d.ts",
        "a/q_test.go",
        "test/t.c",
    ):
        branch.write(name, "x = 1 + 2\n")
    branch.write(
        "src/lib.rs",
        "#[cfg(test)]\nmod helpers;\n#[cfg(test)]\nmod tests {\n    fn a() -> u8 { 1 + 2 }\n}\n#[cfg(not(test))]\nfn b() -> u8 { 1 + 2 }\n",
    )
    result = gate(branch.write("src/helpers/deep.rs", "fn c() -> u8 { 1 + 2 }\n"))
    assert (result.status, result.real, result.record["gate"]["changedFiles"]) == (0, [], 1)


def test_code_that_is_left_out_is_named_and_only_names_do_not_hide_production_code(branch):
    kept = ["app/docs/views.py", "app/openapi_spec.py", "app/vendor/models.py"]
    for name in (*kept, "docs/conf.py", "app/main.cpp"):
        branch.write(name, "A = 1\n")
    result = gate(branch.write("adult.py", ADULT))
    assert [file for file, _ in lines(result)] == ["adult.py", *kept]
    assert result.says("no operators for app/main.cpp", "or their like: docs/conf.py")
    assert branch.run("gate", "test_adult.py").is_refused("not production source")


def test_a_diff_is_applied_to_the_file_that_it_fits(branch):
    rebase(branch.write("util.py", "A = None\n").write("pkg/util.py", "B = None\n"))
    branch.write("pkg/util.py", "B = None\nC = 1\n").write(
        "pkg/test_util.py", "import util\ndef test_a(): pass\n"
    ).commit()
    for option in ("--relative=pkg", "--no-prefix"):
        branch.write("ignored", (branch.git("diff", option, "main") + "\n").encode())
        assert lines(branch.run("gate", "--diff", "ignored", "pkg")) == [("util.py", 2)]


@pytest.mark.parametrize(
    "line",
    [
        "Binary files a/adult.py and b/adult.py differ",
        "Files a/adult.py and b/adult.py differ",
        "Only in new: adult.py",
    ],
)
def test_a_diff_that_hides_a_source_files_lines_is_refused(branch, line):
    assert (
        branch.write("ignored", f"{line}\n")
        .run("gate", "--diff", "ignored")
        .is_refused("none of its lines")
    )


def test_an_edit_that_status_hides_counts_with_allow_dirty(branch):
    rebase(branch.write("adult.py", ADULT)).git("update-index", "--assume-unchanged", "adult.py")
    branch.append("adult.py", "MORE = 1")
    assert branch.run("gate", "--base", "main").says("leaves out the uncommitted edits to adult.py")
    assert ("adult.py", 4) in lines(branch.run("gate", "--base", "main", "--allow-dirty"))


def test_a_replay_catches_a_narrowed_scope(branch):
    record = gate(branch.write("adult.py", ADULT)).record
    record["gate"]["base"] = record["commit"]
    branch.write(
        "ignored", json.dumps(record | {"mutants": [], "total": 0, "status": "ok"}).encode()
    )
    result = branch.run("replay", "ignored")
    assert result.status == 1 and result.says("other lines in scope")


def test_a_new_comment_puts_no_body_on_trial(branch):
    rebase(branch.write("more.py", "def f(a):\n    b = a + 1\n    return b\n"))
    branch.edit("more.py", "    return", "    # The sum.\n    return").commit()
    assert branch.run("gate", "--base", "main").status == 0


def test_an_uncommitted_edit_cannot_hide_a_committed_line(branch):
    rebase(branch.write("more.py", "import os\n"))
    branch.write("more.py", "import os\nLIMIT = 1 + 2\n").commit()
    branch.write("more.py", '"""\nLIMIT = 1 + 2\n"""\n')
    assert branch.run("gate", "--base", "main").is_refused("more.py differs")
