"""A round's own rules, under a runner that starts in a millisecond."""

import contextlib
import json
import os
import pty
import subprocess

from harness import MUTATE, boundary, mutant, shell, untested

KILLED = "killed test"


def test_kills_alone_exit_0_and_leave_a_record(project):
    shell(project).env["API_TOKEN"] = "hunter2-hunter2"
    project.edit(
        "test.sh",
        'echo "not ok $number - $name"',
        'echo "not ok $number - $name"; echo "# $PWD/x /usr/lib/y $API_TOKEN"',
    )
    result = project.spec(boundary(project)).round("--record", "out/record.json")
    assert result.status == 0
    assert result.out.splitlines()[-1] == "OK: 1 killed; the control survived."
    assert json.loads(project.read("out/record.json")) == result.record
    assert (result.record["status"], result.record["commit"]) == (
        "ok",
        project.git("rev-parse", "HEAD"),
    )
    assert result.entries["boundary"]["line"] == 7
    assert result.entries["boundary"]["detail"] == "x .../y $API_TOKEN"
    assert project.git("status", "--porcelain") == "?? out/"


def test_a_survivor_exits_1_and_comes_last_with_its_diff(project):
    result = shell(project).judge(untested(project), boundary(project))
    assert (result.status, result.record["status"]) == (1, "survivors")
    tail = result.out[result.out.index("untested survived") :]
    assert all(words in tail for words in ("A fault.", "+  echo $(($1 - 1))", "Can a caller reach"))
    assert result.entries["untested"]["reach"] == "kill"
    assert "\x1b" not in result.text


def test_a_mutant_is_placed_on_the_first_line_that_it_changes(project):
    head = "is_adult() {\n"
    find, replace = '  [ "$1" -ge', '  [ "$1" -gt'
    (entry,) = shell(project).judge(project.mutant("a", head + find, head + replace)).real
    assert (entry["line"], entry["column"], entry["endLine"]) == (7, 1, 7)
    assert (entry["find"], entry["replace"]) == (find, replace)


def test_a_survivor_with_no_kill_beside_it_needs_a_canary(project):
    result = (
        shell(project)
        .write("unused.sh", "x=1\n")
        .judge(untested(project), mutant("unused", "unused.sh", "1", "2"))
    )
    assert result.verdicts == {"untested": "survived", "unused": "inconclusive unreached"}
    assert (result.entries["untested"]["reach"], result.status) == ("canary", 2)


def test_the_worst_exit_status_wins(project):
    shell(project).spec(untested(project)).sh("cp", "spec.yaml", "survivor.yaml")
    project.spec(boundary(project))
    assert project.run("survivor.yaml", "spec.yaml").status == 1
    assert project.run("absent.yaml", "survivor.yaml").status == 2


def test_equivalent_excuses_a_survivor_and_goes_stale_on_a_kill(project):
    result = shell(project).judge(untested(project, equivalent="Nobody asks."))
    assert (result.status, result.verdicts) == (0, {"untested": "equivalent"})
    result = project.judge(boundary(project, equivalent="Nobody asks."))
    assert (result.status, result.verdicts, result.says("stale")) == (2, {"boundary": KILLED}, True)


def test_only_the_named_killer_kills(project):
    result = shell(project).judge(
        boundary(project, killer="eighteen"), boundary(project, "other", killer="a child")
    )
    assert (result.status, result.verdicts) == (1, {"boundary": KILLED, "other": "survived"})
    assert result.says("only other tests fail")
    assert project.judge(boundary(project, killer="nobody")).is_void(
        "spec.yaml:", "no passing test is named `nobody`"
    )


def test_the_control_runs_first_and_last(project):
    shell(project).prepend(
        "test.sh", 'grep -o -e "The legal" -e "-gt 18" adult.sh >>"$OUTSIDE/runs"'
    )
    project.judge(boundary(project))
    assert (project.outside / "runs").read_text().splitlines() == [
        "The legal",
        "-gt 18",
        "-gt 18",
        "The legal",
    ]


def test_a_control_that_is_killed_last_voids_every_verdict(project):
    shell(project).prepend("test.sh", 'grep -q -- "-gt 18" adult.sh && touch "$OUTSIDE/late"')
    project.edit(
        "test.sh",
        'test -n "$TWIN"',
        """sh -c '! grep -q "The legal" adult.sh || ! test -e "$OUTSIDE/late"'""",
    )
    assert project.judge(boundary(project)).is_void("the control `control` was killed")


def test_a_red_baseline_voids_the_round(project):
    assert (
        shell(project)
        .edit("adult.sh", "second", "2nd")
        .judge(boundary(project))
        .is_void("baseline is not green", "twin")
    )


def test_a_run_that_writes_a_round_file_voids_the_round(anywhere):
    shell(anywhere).spec(anywhere.mutant("writes", "export SKIP", "echo >>test.sh; export SKIP"))
    assert anywhere.round().is_void("test.sh changed during a run")


def test_only_runs_the_named_mutants_and_the_control(project):
    result = shell(project).spec(untested(project), boundary(project)).round("--only", "boundary")
    assert (result.status, list(result.entries)) == (0, ["boundary", "control"])


def test_env_args_root_and_build_reach_the_runner_untouched(project):
    shell(project).write("inner/run.sh", '[ "$1 $GREETING" = "\\$a;b hi" ] && cd .. && sh built.sh')
    project.write("built.sh", "exit 1").edit("test.sh", "./adult.sh\n\n", "./ignored\n\n")
    build = ["sh", "-c", "cd .. && cp adult.sh ignored && cp test.sh built.sh"]
    result = project.judge(
        boundary(project),
        root="inner",
        command=["sh", "run.sh"],
        args=["$a;b"],
        env={"GREETING": "hi"},
        build=build,
    )
    assert result.verdicts == {"boundary": KILLED}


def test_a_mutant_that_does_not_build_is_unviable_and_the_rest_are_judged(project):
    result = shell(project).judge(
        project.mutant("broken", "next_year() {", "next_year( {"),
        boundary(project),
        build=["sh", "-n", "adult.sh"],
    )
    assert (result.status, result.verdicts) == (2, {"broken": "unviable", "boundary": KILLED})


def test_targets_are_planted_and_restored_byte_for_byte(anywhere):
    content = b"\xef\xbb\xbfone\r\ncaf\xe9\r\ntwo\r\nthree"
    shell(anywhere).write("data.txt", content).write(
        "expected", content.replace(b"two\r\nthree", b"2\r\n3")
    )
    (anywhere.path / "data.txt").chmod(0o555)
    anywhere.edit(
        "test.sh", 'test -n "$TWIN"', "sh -c '! { cmp -s data.txt expected && test -x data.txt; }'"
    )
    anywhere.spec(mutant("m", "data.txt", "two\nthree", "2\n3"))
    before = anywhere.snapshot()
    assert anywhere.round().verdicts == {"m": KILLED}
    assert anywhere.snapshot() == before


def test_other_edits_are_listed_in_the_record(project):
    shell(project).write("before.txt", "a").write("hidden.txt", "a").write("during.txt", "a")
    project.spec(boundary(project)).write("before.txt", "b").git(
        "update-index", "--assume-unchanged", "hidden.txt"
    )
    assert project.write("hidden.txt", "b").round().record["edited"] == ["before.txt", "hidden.txt"]


def test_a_terminal_gets_progress_and_colour_unless_no_color_is_set(project):
    shell(project).spec(boundary(project))

    def shown(**env):
        ours, theirs = pty.openpty()
        subprocess.run(
            [MUTATE, "spec.yaml"],
            cwd=project.path,
            env=project.env | {"TERM": "xterm", **env},
            stdout=theirs,
            stderr=theirs,
            check=True,
        )
        os.close(theirs)
        # The kernel hands a terminal's output over in pieces, so one read may get only the first.
        text = b""
        with open(ours, "rb", buffering=0) as terminal, contextlib.suppress(OSError):
            while piece := terminal.read(4096):
                text += piece
        return text.decode()

    assert "0 of 1: " in shown(NO_COLOR="") and "\x1b[32m" in shown(NO_COLOR="")
    assert "\x1b[32m" not in shown(NO_COLOR="1")


def test_output_that_cannot_be_written_exits_2(project):
    shell(project).spec(boundary(project))
    with open("/dev/full", "w") as full:
        assert (
            subprocess.run(
                [MUTATE, "spec.yaml"], cwd=project.path, env=project.env, stdout=full, check=False
            ).returncode
            == 2
        )


def test_a_kill_is_three_runs(project):
    assert shell(project).judge(boundary(project)).entries["boundary"]["runs"] == [
        "mutant, all tests, cold: failed",
        "clean, failed test, cold: passed",
        "mutant, failed test, cold: failed",
    ]
