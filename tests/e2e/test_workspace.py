"""No work is lost, and no run reaches the next."""

import os
import signal

import pytest
from harness import boundary, is_alive, shell, untested, wait_for

KILLED = "killed test"
PAUSE = """
    if grep -q -- "-gt 18" adult.sh && [ ! -e "$OUTSIDE/go" ]; then
      setsid sleep 300 &
      echo $$ $! >"$OUTSIDE/new" && mv "$OUTSIDE/new" "$OUTSIDE/pids"
      while [ ! -e "$OUTSIDE/go" ]; do sleep 0.01; done
    fi
"""


def paused(project, **options):
    """Starts a round, and returns once a mutant's run is waiting for `go`."""
    process = project.start("spec.yaml", *project.flags, **options)
    wait_for((project.outside / "pids").exists)
    return process, (project.outside / "pids").read_text().split()


def pausing(project):
    return (
        shell(project)
        .prepend("test.sh", PAUSE)
        .write("notes.txt", "notes\n")
        .spec(boundary(project))
    )


def go(project):
    (project.outside / "go").touch()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_cleans_up_and_is_died_of(anywhere, number):
    before = pausing(anywhere).snapshot()
    process, pids = paused(anywhere)
    process.send_signal(number)
    result = anywhere.finish(process)
    assert (result.status, result.record["status"]) == (-number, "incomplete")
    assert anywhere.snapshot() == before
    assert not any(map(is_alive, pids))
    assert not list(anywhere.tmp.iterdir())


@pytest.mark.parametrize("next_step", [["recover"], ["spec.yaml"]])
def test_after_a_kill_no_child_lives_and_the_next_command_tidies_up(anywhere, next_step):
    before = pausing(anywhere).snapshot()
    process, pids = paused(anywhere)
    process.kill()
    assert anywhere.finish(process).record["status"] == "incomplete"
    wait_for(lambda: not any(map(is_alive, pids)))
    assert (anywhere.snapshot() == before) == (anywhere.mode != "in-place")
    go(anywhere)
    assert anywhere.run(*next_step).status == 0
    assert anywhere.snapshot() == before
    assert not list(anywhere.tmp.iterdir())


@pytest.mark.parametrize("crash", [False, True])
def test_an_edit_to_a_planted_file_is_never_overwritten(in_place, crash):
    process, _ = paused(pausing(in_place))
    if crash:
        process.kill()
        process.wait()
    in_place.append("adult.sh", "# my work")
    go(in_place)
    result = in_place.finish(process)
    assert crash or result.is_void("adult.sh", "left as it is")

    assert in_place.run("recover").is_refused("-gt 18", "-ge 18", "mutate recover")
    assert in_place.round().is_refused("left as it is")
    in_place.edit("adult.sh", "-gt 18", "-ge 18")
    assert in_place.run("recover").status == 0
    assert "# my work" in in_place.read("adult.sh")


def test_a_mutant_that_is_put_back_after_a_restore_voids_the_round(in_place):
    shell(in_place).append(
        "test.sh",
        'if grep -q -- "-gt 18" adult.sh; then cp adult.sh "$OUTSIDE"; elif [ -e "$OUTSIDE/adult.sh" ]; then cp "$OUTSIDE/adult.sh" .; fi',
    )
    before = in_place.spec(boundary(in_place)).snapshot()
    assert in_place.round().is_void("adult.sh changed")
    assert in_place.snapshot() == before


def test_a_round_file_that_is_edited_in_the_checkout_voids_the_round(anywhere):
    process, _ = paused(pausing(anywhere))
    anywhere.append("spec.yaml", "# my work")
    go(anywhere)
    assert anywhere.finish(process).is_void("spec.yaml changed")
    assert "# my work" in anywhere.read("spec.yaml")
    assert "-ge 18" in anywhere.read("adult.sh")


def test_an_edit_elsewhere_is_named_or_in_place_voids_the_round(anywhere):
    process, _ = paused(pausing(anywhere))
    anywhere.append("notes.txt", "more")
    go(anywhere)
    result = anywhere.finish(process)
    if anywhere.mode == "in-place":
        assert result.is_void("notes.txt was written")
    else:
        assert (result.status, result.record["editedMeanwhile"]) == (0, ["notes.txt"])


DAMAGE = {
    "rewrites": "echo b >data/a/one",
    "keeps-the-time": "cp -p data/a/one $TMPDIR; echo b >data/a/one; touch -r $TMPDIR/one data/a/one",
    "leaves": "mkdir -p data/new/deep; touch data/new/deep/x ignored/x $TMPDIR/x",
    "deletes": "rm -rf data ignored",
    "unlinks": "rm data/b/one",
    "recreates": "rm -rf data; mkdir -p data/a",
    "refills": "rm -rf data/a; mkdir data/a; touch data/a/x",
    "swaps": "mv data/a data/t; mv data/b data/a; mv data/t data/b",
    "locks": "chmod 0 data/a/one data/b",
    "links": "rm -rf data/a; ln -s $OUTSIDE data/a; ln -sfn b data/link",
}


def test_what_one_run_wrote_never_reaches_the_next(private):
    shell(private).write("data/a/one", "a\n").write("data/b/one", "c\n").write(
        "ignored/kept", "k\n"
    )
    (private.path / "data/link").symlink_to("a")
    state = 'state=$(find data ignored "$TMPDIR/." -printf "%P %y %m %l\\n" | sort; cat data/*/one)'
    private.prepend(
        "test.sh", state + '\n[ -e "$OUTSIDE/state" ] || echo "$state" >"$OUTSIDE/state"'
    )
    private.edit("test.sh", 'test -n "$TWIN"', 'test "$state" = "$(cat "$OUTSIDE/state")"')
    private.spec(
        *(private.mutant(id, "export SKIP", f"{code}; export SKIP") for id, code in DAMAGE.items()),
        untested(private),
        jobs=1,
    )
    before = private.snapshot()
    result = private.round()
    assert set(result.verdicts.values()) == {"survived"}
    assert all("failed" not in run for entry in result.real for run in entry["runs"])
    assert private.snapshot() == before
    assert os.listdir(private.outside) == ["state"]


def test_deleting_the_working_folder_and_committing_leave_the_repository_intact(private):
    shell(private).append(
        "test.sh", "git commit -q --allow-empty -m test; git log --oneline | sed 's/^/# /'"
    )
    private.spec(
        private.mutant("git", "export SKIP", "rm -rf .git; export SKIP"), untested(private), jobs=1
    ).write("work.txt", "mine")
    before = private.snapshot()
    assert private.round().verdicts["untested"] == "survived"
    assert private.snapshot() == before

    private.spec(
        private.mutant("all", "export SKIP", 'find "$PWD" -mindepth 1 -delete; export SKIP')
    ).write("work.txt", "more")
    before = private.snapshot()
    assert private.round().is_void("changed during a run")
    assert private.snapshot() == before


def test_a_detached_child_is_gone_before_the_next_run(anywhere):
    script = """
        for pid in $(cat "$OUTSIDE/pids" 2>/dev/null); do [ -e /proc/$pid ] && touch "$OUTSIDE/alive"; done
        setsid sh -c 'trap "" TERM; sleep 300' &
        echo $! >>"$OUTSIDE/pids"
    """
    assert (
        shell(anywhere)
        .prepend("test.sh", script)
        .judge(boundary(anywhere), untested(anywhere), jobs=1)
        .status
        == 1
    )
    assert not (anywhere.outside / "alive").exists()
    assert not any(map(is_alive, (anywhere.outside / "pids").read_text().split()))


def test_a_second_round_runs_beside_a_private_one_and_is_refused_in_place(anywhere):
    process, _ = paused(pausing(anywhere))
    (first,) = anywhere.records()
    anywhere.env["OUTSIDE"] = str(anywhere.tmp)
    (anywhere.tmp / "go").touch()
    second = anywhere.round()
    assert second.is_refused("another round") if anywhere.mode == "in-place" else second.status == 0
    go(anywhere)
    assert (
        anywhere.finish(process, [path for path in anywhere.records() if path != first]).status == 0
    )


def test_each_worker_has_its_own_number_and_temporary_folder(private):
    shell(private).prepend("test.sh", 'echo "$MUTATE_WORKER $TMPDIR" >>"$OUTSIDE/seen"')
    private.spec(
        *(boundary(private, f"k{n}") if n % 2 else untested(private, f"s{n}") for n in range(6))
    )
    assert list(private.round("--jobs", "3").verdicts.items()) == list(
        private.round("--jobs", "1").verdicts.items()
    )
    seen = dict(
        reversed(line.split()) for line in (private.outside / "seen").read_text().splitlines()
    )
    assert sorted(seen.values()) == ["0", "0", "1", "2"]


def test_recover_does_not_take_a_twin_line_for_a_deleted_one(in_place):
    shell(in_place).append("adult.sh", "a() {\n:\necho checked\n}\nb() {\n:\necho checked\n}")
    in_place.prepend(
        "test.sh",
        PAUSE.replace('grep -q -- "-gt 18" adult.sh', '[ "$(grep -c checked adult.sh)" = 1 ]'),
    )
    process, _ = paused(in_place.spec(in_place.mutant("gone", "echo checked\n}\nb()", "}\nb()")))
    process.kill()
    in_place.finish(process)
    assert in_place.append("adult.sh", "# my work").run("recover").is_refused("left as it is")


def test_an_interrupted_round_in_place_builds_the_clean_code_again(in_place):
    pausing(in_place).write(".gitignore", "built.sh\n.mutate\n")
    process, _ = paused(in_place.spec(boundary(in_place), build=["cp", "adult.sh", "built.sh"]))
    assert "-gt 18" in in_place.read("built.sh")
    process.terminate()
    in_place.finish(process)
    assert "-ge 18" in in_place.read("built.sh")
