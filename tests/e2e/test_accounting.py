"""A gate's exit 0 accounts for every changed line."""

import json

import pytest
from branches import ADULT, EIGHTEEN, branch_off, gate, lines, rebase, survivors
from runners import c, rust

ALLOWED = "def allowed(age):\n    return age >= 18\n"


def left_out(result):
    return {each["reason"]: each["files"] for each in result.record["gate"]["leftOut"]}


def by_diff(project, *options):
    project.commit().write("ignored", (project.git("diff", *options, "main") + "\n").encode())
    return project.run("gate", "--diff", "ignored")


@pytest.mark.parametrize("run", [gate, by_diff])
def test_code_that_moves_into_production_counts_as_added(branch, run):
    branch.write("adult.py", ADULT).write("old.py", "LIMIT = 70\n")
    rebase(branch.write("examples/auth.py", ALLOWED))
    branch.git("mv", "examples/auth.py", "auth.py")
    branch.git("mv", "old.py", "new.py")
    result = run(branch)
    assert (result.status, lines(result)) == (1, [("auth.py", 2)])


def test_a_copy_counts_as_added_and_a_move_out_of_production_as_deleted(branch):
    rebase(branch.write("auth.py", ALLOWED).write("old.py", "LIMIT = 70\n").write("examples/a", ""))
    branch.write("twin.py", ALLOWED).git("mv", "old.py", "examples/old.py")
    result = by_diff(branch, "-C", "--find-copies-harder")
    assert (lines(result), left_out(result)["deleted"]) == ([("twin.py", 2)], ["old.py"])


@pytest.mark.parametrize("origin", ["/auth.py", "../auth.py"])
def test_a_file_that_comes_from_outside_the_repository_counts_as_added(branch, origin):
    rebase(branch.write("auth.py", ALLOWED).write("adult.py", ADULT))
    branch.write("ignored", f"diff --git a/x b/auth.py\nrename from {origin}\nrename to auth.py\n")
    assert lines(branch.run("gate", "--diff", "ignored")) == [("auth.py", 2)]


@pytest.mark.parametrize(("link", "target"), [("auth.py", "examples/auth.py"), ("lib", "examples")])
def test_code_that_is_linked_into_production_counts_as_added(branch, link, target):
    rebase(branch.write("examples/auth.py", ALLOWED).write("adult.py", ADULT))
    (branch.path / link).symlink_to(target)
    (branch.path / "alias.py").symlink_to("adult.py")
    result = gate(branch)
    assert (result.status, lines(result)) == (1, [("examples/auth.py", 2)])
    assert left_out(result) == {"link": ["alias.py"]}


def test_only_a_script_for_setuptools_is_passed_over_as_setup(branch):
    rebase(branch.write("adult.py", ADULT)).write("web/setup.py", ALLOWED)
    result = gate(branch.write("setup.py", "import setuptools\nsetuptools.setup(zip_safe=False)\n"))
    assert (result.status, lines(result)) == (1, [("web/setup.py", 2)])


def test_a_binary_patch_of_source_is_refused(branch):
    branch.write(".gitattributes", "*.py -diff\n").write("an adult.py", ADULT)
    assert by_diff(branch, "--binary").is_refused("an adult.py but has none of its lines")


@pytest.mark.parametrize(
    ("name", "text"),
    [("Age.scala", "object Age\n"), ("a.vue", "<p/>\n"), ("bin/age", "#!/usr/bin/env python3\n")],
)
def test_code_with_no_operators_is_exit_2_until_it_is_excluded(branch, name, text):
    result = gate(branch.write(name, text))
    assert result.status == 2 and result.says(f"no operators for {name}", "`exclude`")
    result = gate(branch.append("mutate.yaml", f"exclude: ['{name}']"))
    assert result.status == 0 and result.says("OK: nothing ran; not judged: 1 excluded file")


def test_what_no_mutant_can_judge_is_named_and_counted(branch):
    branch.write("adult.py", ADULT + "def f(a):\n    print(a)\n    return\n").write(
        "gone.py", ALLOWED
    )
    rebase(branch.write("test_gone.py", EIGHTEEN)).git("rm", "-q", "gone.py", "test_gone.py")
    for name in ("deploy.sh", "bin/run", "db/up.sql", "templates/mail.txt", "app.toml", "NOTES.md"):
        branch.write(name, "#!/bin/sh\n")
    branch.git("init", "-q", "vendor/part")
    branch.git("-C", "vendor/part", "commit", "-q", "--allow-empty", "-m", "work")
    result = gate(branch.edit("adult.py", "    print(a)\n", ""))
    assert left_out(result) == {
        "document": ["NOTES.md"],
        "script": ["app.toml", "bin/run", "db/up.sql", "deploy.sh", "templates/mail.txt"],
        "submodule": ["vendor/part"],
        "deleted": ["adult.py", "gone.py", "test_gone.py"],
    }
    assert result.status == 0 and result.says("db/up.sql", "gone.py")
    assert result.out.endswith(
        "not judged: 5 files of shell, SQL, templates, configuration or data; 1 submodule; "
        "3 files with deleted code or tests.\n"
    )


def test_no_source_changed_says_where(branch):
    result = gate(branch.write("adult.py", ADULT).write("src/README.md", "Words.\n"), "src")
    assert result.says("Outside the gated path: adult.py", "OK: no source changed in src,")


@pytest.mark.parametrize("name", ["helper.py", "tests/cases.json", "tests/untracked.py"])
def test_no_uncommitted_file_lends_a_gate_evidence(branch, name):
    branch.write("helper.py", "").write("tests/cases.json", "[]").write("notes.txt", "a")
    rebase(branch).write("adult.py", ADULT).commit().write(name, "[18]")
    assert branch.run("gate", "--base", "main").is_refused(f"uncommitted changes to {name}")


def test_other_uncommitted_files_are_named(branch):
    rebase(branch.write("notes.txt", "a")).write("adult.py", ADULT).commit()
    result = branch.write("notes.txt", "b").write("scratch.py", "").run("gate", "--base", "main")
    assert result.status == 1 and result.says(
        "can see, the uncommitted edits to notes.txt", "load it: scratch.py"
    )


@pytest.mark.parametrize(
    ("code", "test"),
    [
        ("SEATS = (5,)\n", "@pytest.mark.parametrize('n', adult.SEATS)\ndef test_n(n): pass"),
        ("ON = True\n", "@pytest.mark.skipif(not adult.ON, reason='off')\ndef test_on(): pass"),
    ],
    ids=["renames", "skips"],
)
def test_a_mutant_that_only_renames_or_skips_tests_survives(branch, code, test):
    rebase(branch.write("adult.py", ADULT)).append("test_adult.py", f"import adult, pytest\n{test}")
    result = gate(branch.append("adult.py", code))
    assert result.status == 1 and result.says("the run is green, though")


def test_logic_in_a_rust_macro_gets_mutants(project):
    rust(None)(project)
    branch_off(project).append(
        "src/lib.rs",
        """
        macro_rules! make { ($name:ident) => {
            pub fn $name(age: u32, least: u32) -> bool { age >= least }
        } }
        make!(old_enough);
        """,
    )
    result = gate(project, "src")
    assert [(entry["find"], entry["replace"]) for entry in survivors(result)] == [(">=", ">")]


def test_logic_that_the_parser_cannot_read_is_exit_2(project):
    branch_off(c(None, "adult")(project)).append(
        "adult.c",
        """
        #define UNLESS(word)
        UNLESS(struct age >= ?)
        """,
    )
    result = gate(project)
    assert (result.status, len(left_out(result)["unread"])) == (2, 1), result.text
    assert result.says("reading the logic at adult.c:")


def test_mesons_blind_control_catches_a_command_that_drops_its_selection(project):
    c(None, "adult")(project).write("run.sh", 'exec meson test "$1" "$2" --no-rebuild adult\n')
    project.edit("adult.c", ">= 18", ">= 018").write("mutate.yaml", "tests: [adult]\n")
    branch_off(project).edit("adult.c", "age >= 018", "age >= 18")
    assert any("mutant, no test" in entry["runs"][-1] for entry in gate(project).real)
    assert gate(project.append("mutate.yaml", "command: [sh, run.sh]")).is_void(
        "with no test selected"
    )


def test_a_long_line_costs_each_of_its_mutants_little(branch):
    table = "TABLE = ['é,😀', " + ",".join(map(str, range(1000, 2000))) + "]\n"
    branch.write("adult.py", ADULT + table).commit()
    result = branch.run("gate", "--base", "main", "--shard", "904/1005")
    (entry,) = result.real
    assert result.record["total"] == 1005 and len(json.dumps(entry)) < 1500
    assert entry["column"] == table.index(entry["find"]) + 2
    assert f",{entry['replace']}," in entry["diff"] and entry["diff"].endswith("...\n")


def test_a_share_of_a_gate_runs_only_its_own_files_controls(branch):
    rebase(branch.write("adult.py", ADULT).prepend("test_adult.py", "import a, b, c"))
    for name in "abc":
        branch.write(f"{name}.py", "LIMIT = 70\n")
    branch.commit()
    shards = [
        branch.run("gate", "--base", "main", "--shard", f"{n}/2", "--record", f"../{n}.json")
        for n in "12"
    ]
    files = [[entry["file"] for entry in shard.record["mutants"]] for shard in shards]
    assert files == [["a.py", "a.py", "c.py", "c.py"], ["b.py", "b.py"]]
    assert branch.run("merge", "../1.json", "../2.json", "--record", "../all.json").status == 1
    assert branch.run("replay", "../all.json").says("SAME: the replay earned 3")
    only = branch.run("gate", "--base", "main", "--only", shards[1].real[0]["id"])
    assert [entry["file"] for entry in only.record["mutants"]] == ["b.py", "b.py"]
