"""Generated mutants on changed lines."""

import json
import shutil

import pytest
from harness import PYTEST, ROOT, need, vitest

ADULT = "def is_adult(age):\n    return age >= 18\n"
TESTS = (
    "from adult import is_adult\ndef test_ages():\n    assert not is_adult(10) and is_adult(20)\n"
)
EIGHTEEN = "def test_eighteen():\n    assert is_adult(18)"


@pytest.fixture
def branch(project):
    """A Python project, on a branch that has changed nothing yet."""
    need(shutil.which("ast-grep"), "ast-grep")
    project.write("mutate.yaml", f"command: {PYTEST}\n").write("adult.py", "").write(
        "test_adult.py", TESTS
    ).commit()
    project.git("checkout", "-q", "-b", "work")
    return project


def gate(project, *arguments, cwd="."):
    return project.commit().run("gate", "--base", "main", *arguments, cwd=cwd)


def branch_off(project):
    project.commit().git("checkout", "-q", "-b", "work")
    return project


def rebase(project):
    project.commit().git("branch", "-f", "main")
    return project


def lines(result):
    return sorted({(entry["file"], entry["line"]) for entry in result.real})


def survivors(result):
    return [entry for entry in result.real if entry["verdict"] == "survived"]


def test_an_untested_boundary_fails_the_gate_until_it_is_tested(branch):
    result = gate(branch.write("adult.py", ADULT))
    assert result.status == 1 and result.says("adult.py:2", "(boundary)", "+    return age > 18")
    assert len(survivors(result)) == 1
    result = gate(branch.append("test_adult.py", EIGHTEEN))
    assert result.status == 0 and result.says("4 mutants tested and caught")
    assert sum(entry["runs"][-1].startswith("mutant, no test") for entry in result.real) == 1


def test_ids_stay_the_same_when_lines_move(branch):
    first = gate(branch.write("adult.py", ADULT))
    assert list(gate(branch.prepend("adult.py", "# Moved.")).verdicts) == list(first.verdicts)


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


def test_each_pass_has_its_own_words(branch):
    body = "def is_adult(age):\n    years = abs(age)\n    return years >= 18\n"
    rebase(branch.write("adult.py", body))
    assert gate(branch.write("README.md", "Words.\n")).says("OK: no source changed, so nothing ran")
    branch.edit("adult.py", "(age):\n", "(age: int | None) -> bool:\n    # A comment.\n")
    result = gate(branch.write("types.ts", "export interface A { b: 1 | 2 }\n"))
    assert result.status == 0 and result.says(
        "source changed in 2 files, but those lines hold no mutant", "annotations", "types"
    )


def test_mutants_that_all_lack_a_verdict_pass_in_other_words(branch):
    rebase(branch.write("adult.py", ADULT + "import os\nSTOP = None\nif STOP: os._exit(0)\n"))
    result = gate(branch.edit("adult.py", "None", "False"))
    assert result.status == 0 and result.says("1 mutant ran, but none got a verdict")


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


def test_an_exemption_can_be_pasted_follows_its_line_and_goes_stale(branch):
    (survivor,) = survivors(gate(branch.write("adult.py", ADULT)))
    branch.write(
        "mutate.yaml", (branch.read("mutate.yaml") + "exempt:\n" + survivor["exemption"]).encode()
    )
    assert gate(branch).is_refused("this is no reason yet")
    branch.edit("mutate.yaml", "TODO: say why no test can kill it", "Nobody is eighteen.")
    result = gate(branch.prepend("adult.py", "# Moved."))
    assert result.status == 0 and result.says("3 mutants tested and caught; 1 exempted")
    result = gate(branch.append("test_adult.py", EIGHTEEN))
    assert result.status == 2 and result.says("mutate.yaml:3:5: this exemption is stale")

    rebase(branch.edit("mutate.yaml", "'return age >= 18'", '"(age):\\n    return"'))
    assert gate(branch.edit("adult.py", "age >= 18", "18 <= age")).status == 0


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("{file: adult.py, find: '>= 18'}", "needs `reason`"),
        ("{file: adult.py, find: age, reason: R}", "occurs 2 times"),
    ],
)
def test_a_bad_exemption_is_refused(branch, entry, words):
    assert gate(
        branch.write("adult.py", ADULT).append("mutate.yaml", f"exempt: [{entry}]")
    ).is_refused("mutate.yaml:3:", words)


def test_a_users_rule_adds_mutants_and_exclude_is_named(branch):
    branch.write(
        "rules/swap.yml",
        "id: my-swap\nlanguage: Python\nseverity: error\nrule: {pattern: 'age >= $N'}\nfix: 'age >= $N - 1'\n",
    )
    result = gate(
        branch.write("adult.py", ADULT)
        .write("made/x.py", "A = 1\n")
        .append("mutate.yaml", "rules: [rules]\nexclude: ['made/**']")
    )
    assert [entry["replace"] for entry in result.real if entry["operator"] == "my-swap"] == [
        "age >= 18 - 1"
    ]
    assert result.says("`exclude` kept out made/x.py")


def test_a_file_that_no_test_loads_survives_and_another_copy_is_invalid(branch):
    rebase(branch.write("adult.py", ADULT))
    result = gate(branch.write("unused.py", "A = 1\n"))
    assert result.status == 1 and result.says("no test loads this file")
    result = gate(rebase(branch).write("src/adult.py", ADULT))
    assert result.status == 2 and result.says("the tests load adult.py in place of this file")


def test_a_built_copy_that_the_tests_load_is_invalid(project):
    code = "export const isAdult = (age) => age >= 18;\n"
    branch_off(
        project.write(
            "package.json", '{"type": "module", "scripts": {"test": "node --test"}}'
        ).write("dist/adult.js", code)
    )
    project.write(
        "a.test.js",
        'import test from "node:test"; import {isAdult} from "./dist/adult.js"; test("a", () => isAdult(1));',
    )
    result = gate(project.write("src/adult.js", code))
    assert result.status == 2 and result.says("the tests load dist/adult.js")


def test_no_tests_is_an_error_and_a_file_with_none_that_pass_is_named(branch):
    branch.write("adult.py", ADULT).write(
        "test_idle.py", "import pytest\n@pytest.mark.skip\ndef test_a(): pass\n"
    )
    assert gate(branch).says("test_idle.py has no passing test, and was left out")
    assert gate(branch.write("src/other.py", "A = 1\n"), "src").is_void("no test passed")


def test_a_runner_that_ignores_its_selection_fails_the_blind_control(branch):
    wrapper = (
        """sed -i 's/"tests":\\[\\],//' "$MUTATE_REQUEST"; exec /usr/bin/python3 -m pytest "$@" """
    )
    branch.write("run.sh", wrapper).write("mutate.yaml", "command: [sh, run.sh]\n").write(
        "adult.py", ADULT
    )
    assert gate(branch, "--cold").is_void("reads as a kill with no test selected")


@pytest.mark.parametrize("script", [None, "exit 3", "exit 0"], ids=["missing", "fails", "silent"])
def test_without_a_working_ast_grep_there_is_no_pass(branch, script):
    branch.write("adult.py", ADULT).commit()
    (branch.outside / "git").symlink_to(shutil.which("git"))
    if script:
        (branch.outside / "ast-grep").write_text(f"#!/bin/sh\n{script}\n")
        (branch.outside / "ast-grep").chmod(0o755)
    branch.env["PATH"] = str(branch.outside)
    assert branch.run("gate", "--base", "main").is_refused("ast-grep")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "def f(x:\n    return\n"),
        ("a.ts", "function f() { if (a) {\n"),
        ("a.rs", "fn f( {\n"),
        ("a.go", "package a\nfunc (\n"),
    ],
)
def test_a_file_that_does_not_parse_is_an_error(branch, name, text):
    assert gate(branch.write(name, text)).is_refused(f"{name}:", "cannot parse")


def test_a_workspace_member_has_the_same_mutants_as_the_package_alone(project):
    branch_off(vitest(project))
    test = 'import {test, expect} from "vitest"; import {isAdult} from "./adult"; test("a", () => expect([10, 20].map(isAdult)).toEqual([false, true]));'
    for folder in ("alone", "packages/member"):
        project.write(
            f"{folder}/package.json", '{"type": "module", "devDependencies": {"vitest": "*"}}'
        )
        project.write(
            f"{folder}/src/adult.ts", "export const isAdult = (age: number) => age >= 18;\n"
        ).write(f"{folder}/src/adult.test.ts", test)
    results = [
        gate(project, "alone"),
        gate(project, "./packages/member/"),
        gate(project, ".", cwd="packages/member"),
    ]
    assert results[0].verdicts == results[1].verdicts == results[2].verdicts
    assert all(lines(result) == [("src/adult.ts", 1)] and result.status == 1 for result in results)


def test_several_languages_are_one_summary(project):
    branch_off(project.use_conda())
    for language in ("go", "c"):
        shutil.copytree(ROOT / "fixtures" / language, project.path / language)
    rebase(project).edit("go/adult.go", "age >= 18", "18 <= age").edit(
        "c/adult.c", "age + 1", "1 + age"
    )
    result = gate(project)
    assert [suite["runner"] for suite in result.record["suites"]] == ["meson", "go"]
    assert {entry["file"] for entry in survivors(result)} == {"c/adult.c"}
    assert result.status == 1 and result.out.count("SURVIVORS") == 1


@pytest.fixture
def crate(project):
    need(shutil.which("cargo"), "cargo")
    shutil.copytree(ROOT / "fixtures/rust", project.path / "member")
    return branch_off(
        project.write("Cargo.toml", '[workspace]\nmembers = ["member"]\nresolver = "2"\n')
    )


def test_a_line_behind_a_feature_survives_until_the_feature_is_listed(crate):
    crate.edit("member/src/lib.rs", "age > 17", "17 < age")
    crate.append(
        "member/src/lib.rs",
        '#[cfg(all(test, feature = "voting"))]\n#[test]\nfn votes() { assert!(may_vote(18) && !may_vote(17)) }',
    )
    result = gate(crate, "member")
    assert result.status == 1 and result.says("not compiled", 'feature = "voting"')
    assert {entry["file"] for entry in result.real} == {"src/lib.rs"}
    assert gate(crate.write("member/mutate.yaml", "features: [voting]\n"), "member").status == 0


def test_an_integration_test_judges_only_once_it_is_listed(crate):
    rebase(crate.edit("member/src/lib.rs", '"second"', '"2nd"')).edit(
        "member/src/lib.rs", '"2nd"', '"second"'
    )
    assert gate(crate, "member").status == 1
    assert (
        gate(crate.write("member/mutate.yaml", "tests: [lib, tests/outside.rs]\n"), "member").status
        == 0
    )


def test_a_gate_is_replayed_and_its_shards_merge(branch):
    whole = gate(branch.write("adult.py", ADULT), "--record", "../whole.json")
    for shard in "12":
        branch.run(
            "gate", "--base", "main", "--shard", f"{shard}/2", "--record", f"../{shard}.json"
        )
    merged = branch.run("merge", "../2.json", "../1.json")
    assert (merged.status, merged.out.splitlines()[-1]) == (1, whole.out.splitlines()[-1])
    rebase(branch.write("adult.py", ""))
    assert branch.run("replay", "../whole.json").says("SAME: the replay earned 4")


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
    "line", ["Binary files a/adult.py and b/adult.py differ", "Only in new: adult.py"]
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
