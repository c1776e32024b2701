"""Runaway mutants, workers that clash, and machines and repositories of other kinds."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import harness
import pytest
from conftest import has_namespaces
from harness import Project, boundary, need, python, shell, untested, vitest
from test_workspace import go, paused, pausing

pytestmark = pytest.mark.rotate("anywhere", "private", "flags")

KILLED = "killed test"
BOTH = {"boundary": KILLED, "untested": "survived"}


def both(project):
    return project.spec(boundary(project), untested(project))


def test_runaway_mutants_are_stopped_at_a_limit_and_the_round_goes_on(anywhere):
    greedy = "/usr/bin/python3 -c 'import time; x = b\"x\" * (400 << 20); time.sleep(60)'"
    runaways = {
        "allocates": greedy,
        "forks": "for i in $(seq 700); do sleep 60 & done; wait",
        "prints": "head -c 300M /dev/zero >&2; sleep 60",
    }
    mutants = [
        shell(anywhere).mutant(id, "export SKIP", f"{code}; export SKIP")
        for id, code in runaways.items()
    ]
    build = ["sh", "-c", greedy.replace("60", "0.1")]
    result = anywhere.judge(*mutants, boundary(anywhere), memory="100M", build=build)
    assert result.verdicts == dict.fromkeys(runaways, "inconclusive memory") | {"boundary": KILLED}


@pytest.mark.parametrize("runner", [python, vitest])
def test_a_runner_that_stays_alive_keeps_no_stray_child(project, runner):
    if runner(project).source.endswith(".py"):
        project.append(
            "test_adult.py",
            """
            def test_stray():
                import os, pathlib, subprocess
                record = pathlib.Path(os.environ["OUTSIDE"], "pid")
                assert not record.exists() or not os.path.exists(f"/proc/{record.read_text()}/cwd")
                record.write_text(str(subprocess.Popen(["setsid", "sleep", "300"]).pid))
            """,
        )
    else:
        project.append(
            "vitest.test.mjs",
            """
            import fs from "node:fs"; import {spawn} from "node:child_process";
            it("stray", () => {
              const record = process.env.OUTSIDE + "/pid";
              if (fs.existsSync(record) && fs.existsSync(`/proc/${fs.readFileSync(record)}/cwd`)) throw new Error("alive");
              fs.writeFileSync(record, String(spawn("sleep", ["300"], {detached: true}).pid));
            });
            """,
        )
    result = both(project).round("--jobs", "1")
    assert result.verdicts == BOTH
    assert all("shortcut" in run for entry in result.real for run in entry["runs"])


@pytest.mark.parametrize("shared", ["port", "path"])
@pytest.mark.parametrize("flags", [[], ["--cold"]], ids=["default", "cold"])
def test_workers_that_disturb_each_other_give_way_to_one(private, shared, flags):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    hold = {
        "port": f"with socket.create_server(('127.0.0.1', {port})): time.sleep(0.3)",
        "path": "path = pathlib.Path(os.environ['OUTSIDE'], 'x'); path.write_text(str(os.getpid())); time.sleep(0.3); assert path.read_text() == str(os.getpid())",
    }[shared]
    python(private).append(
        "test_adult.py",
        f"def test_shared():\n    import os, pathlib, socket, time\n    adult.next_year(1)\n    {hold}",
    )
    result = private.spec(untested(private, "a"), untested(private, "b"), boundary(private)).round(
        "--jobs", "2", *flags
    )
    assert result.verdicts == {"a": "survived", "b": "survived", "boundary": KILLED}
    assert result.says("one worker") and result.record["jobs"] == 1


@pytest.mark.parametrize("how", ["inside", "outside", "finder"])
def test_an_editable_install_sees_the_mutant(private, how):
    python(private).append(".gitignore", ".venv")
    private.source = "src/adult.py"
    (private.path / "src").mkdir()
    (private.path / "adult.py").rename(private.path / private.source)
    private.append(
        "test_adult.py",
        "def test_child_process():\n    import subprocess, sys\n    subprocess.run([sys.executable, '-c', 'import adult; assert adult.next_year(1) == 2'], check=True)",
    )
    venv = private.path / ".venv" if how == "inside" else private.outside / "venv"
    private.sh(
        "/usr/bin/python3", "-m", "venv", "--without-pip", "--system-site-packages", str(venv)
    )
    (site,) = venv.glob("lib/*/site-packages")
    (site / "adult.pth").write_text(
        "import __editable___adult\n" if how == "finder" else f"{private.path}/src\n"
    )
    (site / "__editable___adult.py").write_text(
        f"import importlib.util, sys\nMAPPING = {{'adult': '{private.path}/src/adult'}}\n"
        "class Finder:\n    @classmethod\n    def find_spec(cls, name, *_):\n"
        "        return importlib.util.spec_from_file_location(name, MAPPING[name] + '.py') if name in MAPPING else None\n"
        "sys.meta_path.append(Finder)\n"
    )
    result = private.judge(
        boundary(private), untested(private), command=[f"{venv}/bin/python", "-m", "pytest"]
    )
    assert result.verdicts == {"boundary": KILLED, "untested": KILLED}


def test_an_absolute_link_and_a_path_above_the_repository_resolve(private):
    shell(private).edit(
        "test.sh", ". ./adult.sh", ". ignored/linked/adult.sh; . ../outside/empty.sh"
    ).write("ignored/x", "")
    (private.path / "ignored/linked").symlink_to(private.path)
    (private.outside / "empty.sh").touch()
    assert both(private).round().verdicts == BOTH


def test_tests_that_name_the_checkout_are_told_what_to_do_in_a_copy(project):
    both(shell(project).edit("test.sh", ". ./adult.sh", f". {project.path}/adult.sh"))
    result = project.round("--isolation", "copy")
    assert result.verdicts == dict.fromkeys(BOTH, "inconclusive unreached")
    assert result.status == 2 and result.says("--isolation overlay or in-place")


def test_a_slow_first_build_is_no_timeout(private):
    shell(private).prepend(
        "test.sh",
        '[ -e "$OUTSIDE/built$MUTATE_WORKER" ] || { sleep $((MUTATE_WORKER * 8)); touch "$OUTSIDE/built$MUTATE_WORKER"; }',
    )
    assert both(private).round("--jobs", "2").verdicts == BOTH


@pytest.mark.parametrize("number", [signal.SIGTSTP, signal.SIGSTOP])
def test_a_suspended_round_does_not_time_out(project, number):
    pausing(project).flags += ["--timeout", "2"]
    process, (test, _) = paused(project)
    process.send_signal(number)
    time.sleep(3)
    stopped = Path(f"/proc/{test}/stat").read_text().rpartition(") ")[2][0] in "TD"
    process.send_signal(signal.SIGCONT)
    time.sleep(0.2)
    go(project)
    assert project.finish(process).verdicts == {"boundary": KILLED}
    assert stopped or number == signal.SIGSTOP


def in_namespace(project, script):
    need(has_namespaces(), "leave to make user namespaces")
    project.prefix = ["unshare", "-Urm", "sh", "-c", f'{script} && exec "$@"', "sh"]


@pytest.mark.parametrize("full", ["$TMPDIR", ".mutate"])
def test_a_full_disk_exits_2_and_loses_nothing(anywhere, full):
    before = both(shell(anywhere).append("adult.sh", "#" * 20000)).snapshot()
    in_namespace(anywhere, f"mkdir -p {full} && mount -t tmpfs -o size=16k none {full}")
    result = anywhere.round()
    assert result.status == 2 and result.says("No space left")
    assert anywhere.snapshot() == before


def test_where_namespaces_are_forbidden_auto_copies_and_says_so(project):
    in_namespace(both(shell(project)), "echo 0 >/proc/sys/user/max_user_namespaces")
    result = project.round()
    assert (result.verdicts, result.record["isolation"]) == (BOTH, "copy")
    assert result.says("forbids user namespaces")
    assert project.round("--isolation", "overlay").is_void("--isolation copy")


def test_a_repository_that_holds_a_mount_gives_the_same_verdicts(project):
    both(shell(project).prepend("test.sh", "test -e ignored/volume || exit"))
    in_namespace(project, "mkdir ignored && mount -t tmpfs none ignored && touch ignored/volume")
    assert project.round().verdicts == BOTH


@pytest.fixture
def unprivileged(monkeypatch):
    """A project, and a mutate, that belong to a user who is not root."""
    with tempfile.TemporaryDirectory() as folder:
        project = Project(Path(folder))
        project.user = os.getuid() or 65534
        monkeypatch.setattr(harness, "MUTATE", shutil.copy(harness.MUTATE, folder))
        project.env["HOME"] = folder
        if not os.getuid():
            project.prefix = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
        yield project


@pytest.mark.parametrize("mode", ["auto", "copy", "in-place"])
def test_a_user_who_is_not_root_gets_the_same_verdicts_under_their_own_uid(unprivileged, mode):
    project = shell(unprivileged).write("data/x", "")
    project.prepend(
        "test.sh",
        f'test "$(id -u)" = {project.user} && test -r data/x || exit; touch "$TMPDIR/s"; chmod 0 "$TMPDIR/s"; test -r "$TMPDIR/s" && exit',
    )
    if mode != "in-place":
        project.append("test.sh", "chmod 0 data/x data")
    both(project).sh(
        "chown",
        "-R",
        f"{project.user}:{project.user if not os.getuid() else os.getgid()}",
        str(project.base),
    )
    result = project.round("--isolation", mode)
    assert result.verdicts == BOTH
    assert result.record["isolation"] == (
        mode if mode != "auto" else "overlay" if has_namespaces() else "copy"
    )
    assert not list(project.tmp.iterdir())


def test_another_owners_repository_is_named_as_the_cause(project):
    if os.getuid():
        pytest.skip("only root can give a repository away")
    both(shell(project)).sh("chown", "-R", "65534", ".")
    assert project.round().is_refused("another owner", "safe.directory")


@pytest.mark.parametrize(
    ("setting", "words"), [("refStorage reftable", "reftable"), ("objectFormat sha256", "SHA-256")]
)
def test_a_repository_that_libgit2_cannot_open_is_named_as_the_cause(project, setting, words):
    both(shell(project)).git("config", "core.repositoryFormatVersion", "1")
    project.git("config", *f"extensions.{setting}".split())
    assert project.round().is_refused(words, "--allow-dirty")
    assert project.round("--allow-dirty").verdicts == BOTH


def linked_worktree(project):
    project.git("worktree", "add", "-q", "../linked")
    project.path = project.base / "linked"


def submodule(project):
    project.sh("git", "clone", "-q", ".", "../library")
    project.git(
        "-c",
        "protocol.file.allow=always",
        "submodule",
        "add",
        "-q",
        str(project.base / "library"),
        "library",
    )
    project.source = "library/adult.sh"
    both(
        project.edit(
            "test.sh",
            ". ./adult.sh",
            ". library/adult.sh; test -e library/left && exit; touch library/left",
        )
    )


def sparse_index(project):
    project.write("far/away", "x").commit().git("sparse-checkout", "set", "--sparse-index", "near")


def checked_out_again(project):
    project.sh("rm", "adult.sh")
    project.git("checkout", "adult.sh")


def autocrlf(project):
    project.edit("test.sh", ". ./adult.sh", "eval \"$(tr -d '\\r' <adult.sh)\"").commit().git(
        "config", "core.autocrlf", "true"
    )
    checked_out_again(project)


def filtered(project):
    """As LFS does it."""
    project.git("config", "filter.big.clean", "rev")
    project.git("config", "filter.big.smudge", "rev")
    project.write(".gitattributes", "*.bin filter=big\nadult.sh filter=big\n").write(
        "a.bin", "abc\n"
    ).git("add", "--renormalize", ".")
    project.commit().sh("touch", "-d", "+1 hour", "a.bin")


def unchecked_index(project):
    """As feature.manyFiles leaves it: version 4, with no checksum."""
    project.git("update-index", "--index-version", "4")
    index = project.path / ".git/index"
    index.write_bytes(index.read_bytes()[:-20] + bytes(20))


def split_index(project):
    project.git("update-index", "--split-index")


@pytest.mark.parametrize(
    "shape",
    [linked_worktree, submodule, sparse_index, autocrlf, filtered, unchecked_index, split_index],
)
def test_repositories_of_other_shapes_work(private, shape):
    both(
        shell(private).append(
            "test.sh", "git -c core.autocrlf=false commit -q --allow-empty -m test >&2"
        )
    )
    shape(private)
    head = private.git("rev-parse", "HEAD")
    result = private.round()
    assert (result.verdicts, result.record["edited"]) == (BOTH, []), result.text
    assert private.git("rev-parse", "HEAD") == head


def test_the_stress_script_finds_nothing():
    need(has_namespaces(), "leave to make user namespaces")
    script = str(harness.ROOT / "tools/stress")
    assert (
        subprocess.run(
            [script, "--kills", "10", "--mutate", harness.MUTATE], check=False
        ).returncode
        == 0
    )
