"""What makes the gate pass and fail."""

import shutil
import signal

import pytest
from branches import ADULT, EIGHTEEN, branch_off, gate, rebase, survivors
from harness import is_alive, wait_for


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
    rebase(
        branch.write(
            "adult.py",
            "import os\nSTOP = None\n" + ADULT.replace("return", "if STOP: os.abort()\n    return"),
        )
    )
    result = gate(branch.edit("adult.py", "None", "False"))
    assert result.status == 0 and result.says("1 mutant ran, but none got a verdict")


def test_a_crash_that_leaves_the_projects_command_green_is_no_pass_until_it_is_exempted(branch):
    rebase(branch.write("adult.py", ADULT + "import os\nSTOP = None\nif STOP: os._exit(0)\n"))
    result = gate(branch.edit("adult.py", "None", "False"))
    assert result.status == 2 and result.says("replace: 'STOP = True'")
    exemption = result.real[0]["exemption"].replace("TODO", "Known")
    assert gate(branch.append("mutate.yaml", "exempt:\n" + exemption)).status == 0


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


def test_a_signal_ends_a_gate_whose_ast_grep_hangs(branch):
    (branch.outside / "ast-grep").write_text('#!/bin/sh\necho $$ >"$OUTSIDE/pid"\nexec sleep 400\n')
    (branch.outside / "ast-grep").chmod(0o755)
    branch.write("adult.py", ADULT).commit()
    branch.env["PATH"] = f"{branch.outside}:{branch.env['PATH']}"
    process = branch.start("gate", "--base", "main")
    pid = branch.outside / "pid"
    wait_for(lambda: pid.exists() and pid.read_text())
    process.terminate()
    assert branch.finish(process).status == -signal.SIGTERM
    assert not is_alive(pid.read_text().strip()) and not list(branch.tmp.iterdir())
