"""Replay, resume, shards and reports."""

import json
import shutil
import subprocess
import xml.etree.ElementTree as ET
from pathlib import Path

import jsonschema
import pytest
from harness import DEPS, MUTATE, ROOT, boundary, need, shell, untested, wait_for

FORMATS = ["text", "markdown", "html", "junit", "sarif", "elements"]
HOSTILE = (
    "</script><img src=x onerror=alert(1)> ]]> ``` [a](b) | \x1b[2J\n::error::forged %0A @team"
)


def several(project, count=7):
    return shell(project).spec(
        *(boundary(project, f"k{n}") if n % 3 else untested(project, f"s{n}") for n in range(count))
    )


def saved(project, record, name="edited.json"):
    (project.base / name).write_text(json.dumps(record))
    return f"../{name}"


def test_a_round_replays_in_another_clone_after_head_has_moved(project):
    several(project).round("--record", "../record.json")
    project.write("adult.sh", "gone").sh("rm", "spec.yaml")
    project.commit().git("clone", "-q", ".", "../clone")
    project.path = project.base / "clone"
    before = project.write("test.sh", "my work").snapshot()
    result = project.run("replay", "../record.json")
    assert result.status == 0 and result.says("SAME: the replay earned 7")
    assert project.snapshot() == before


def test_an_edited_record_is_caught_and_its_edits_are_never_planted(project):
    record = several(project).round().record
    forged = json.loads(json.dumps(record))
    forged["mutants"][0].update(verdict="killed", by="test")
    forged["mutants"][1].update(replace='-ge 18 ]; touch "$OUTSIDE/ran"; [ 1')
    del forged["mutants"][2]
    forged["suites"][0]["version"] = "0.1"
    result = project.run("replay", saved(project, forged))
    assert result.status == 1
    assert result.says(
        "s0 was recorded as killed, and is survived now",
        "k1 was recorded with another edit",
        "k2 is not in the record",
        "made with tap 0.1",
    )
    assert not (project.outside / "ran").exists()


def test_what_cannot_be_replayed_is_named(project):
    record = several(project, 2).round().record
    for change, words in [
        ({"commit": "a" * 40}, "a" * 40),
        ({"dirty": True}, "dirty"),
        ({"files": [{"path": "adult.sh", "sha256": "0"}]}, "adult.sh"),
        ({"spec": "../outside/spec.yaml"}, "has no"),
    ]:
        assert project.run("replay", saved(project, record | change)).is_refused(words)


def test_replaying_one_kill_shows_its_failure(project):
    several(project).round("--record", "../record.json")
    result = project.run("replay", "../record.json", "--only", "k1")
    assert result.status == 0 and result.says("The run that confirmed k1", "FAILED eighteen")


@pytest.mark.parametrize("same_tree", [True, False])
def test_a_killed_round_resumes_only_on_the_same_tree(project, same_tree):
    script = 'grep -o "mark[0-9]" adult.sh >>"$OUTSIDE/runs"; grep -q mark2 adult.sh && [ ! -e "$OUTSIDE/go" ] && sleep 60'
    shell(project).prepend("test.sh", script).write("notes.txt", "a")
    project.spec(
        *(project.mutant(f"m{n}", "-ge 18 ]", f"-gt 18 ] # mark{n}") for n in range(4)), jobs=1
    )
    runs = project.outside / "runs"
    process = project.start("spec.yaml")
    wait_for(lambda: runs.exists() and "mark2" in runs.read_text())
    process.kill()
    project.finish(process)
    # A second round, which is killed before its baseline ends, has noted nothing.
    (first,) = project.records()
    shutil.copytree(first.parent, f"{first.parent}z", ignore=shutil.ignore_patterns("progress*"))
    runs.write_text("")
    (project.outside / "go").touch()

    result = project.write("notes.txt", "a" if same_tree else "b").round("--resume")

    assert (result.status, len(result.verdicts)) == (0, 4)
    assert set(runs.read_text().split()) == {f"mark{n}" for n in range(2 if same_tree else 0, 4)}
    assert result.says("Resumed: 2 verdicts" if same_tree else "Nothing was resumed")


def shards(project, count):
    for number in range(1, count + 1):
        project.round("--shard", f"{number}/{count}", "--record", f"../{number}.json")
    return [f"../{number}.json" for number in range(1, count + 1)]


def test_four_shards_merge_to_the_whole_round(project):
    whole = several(project).round()
    assert (
        project.run("merge", *reversed(shards(project, 4)), "--record", "../merged.json").status
        == whole.status
        == 1
    )
    merged = json.loads((project.base / "merged.json").read_text())
    assert [(each["id"], each["verdict"]) for each in merged["mutants"]] == [
        (each["id"], each["verdict"]) for each in whole.record["mutants"]
    ]
    assert project.run("replay", "../merged.json").status == 0


def test_a_merge_refuses_a_missing_repeated_void_or_foreign_shard(project):
    one, two = shards(several(project), 2)
    assert project.run("merge", one).is_refused("shard 2/2 is missing")
    assert project.run("merge", one, two, one).is_refused("given twice")
    project.append("adult.sh", "# more").commit().round(
        "--shard", "2/2", "--record", "../foreign.json"
    )
    assert project.run("merge", one, "../foreign.json").is_refused("of another round")
    (project.outside / "down").touch()
    project.round("--shard", "2/2", "--record", "../void.json")
    assert project.run("merge", one, "../void.json").is_refused("is void; run that shard again")


def test_only_the_latest_rounds_are_kept(project):
    shell(project).spec(boundary(project))
    for n in range(25):
        project.write(f".mutate/rounds/2001010{n:02}/record.json", "{}")
    assert project.round().status == 0
    assert len(project.records()) == 20


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda record: json.dumps(record)[:-40], "cut off"),
        (lambda record: json.dumps(record | {"format": 2}), "upgrade mutate"),
        (lambda record: json.dumps(record | {"mutants": [1]}), "$.mutants[0] is not an object"),
        (lambda record: json.dumps(record | {"status": "ok"}), "its verdicts make it `survivors`"),
        (
            lambda record: json.dumps(record | {"mutants": record["mutants"][1:]}),
            "does not hold its 2 mutants",
        ),
    ],
)
def test_a_damaged_record_gets_exit_2_and_the_cause(project, damage, words):
    (project.base / "bad.json").write_text(damage(several(project, 2).round().record))
    for command in ("report", "merge"):
        assert project.run(command, "../bad.json").is_refused(words)


def hostile(project):
    one_line = HOSTILE.replace("\n", " ")
    shell(project).append("adult.sh", f"# {one_line}").edit(
        "test.sh", "check eighteen", f"check '{one_line}'"
    )
    mutants = [
        untested(project, why=HOSTILE),
        project.mutant("comment", "onerror", "onload"),
        boundary(project),
    ]
    return project.spec(*mutants, about=HOSTILE)


def report(project, name):
    result = project.run("report", "../record.json", "--format", name)
    assert result.status == 0, result.text
    return result.out


def test_every_format_is_valid_and_keeps_text_as_text(project):
    record = hostile(project).round("--record", "../record.json").record
    jsonschema.validate(record, json.loads((ROOT / "schemas/record.json").read_text()))
    texts = {name: report(project, name) for name in FORMATS}
    assert not any("\x1b" in text for text in texts.values())
    assert "<img" not in texts["html"] and texts["html"].count("</script>") == 2
    assert (
        "<img" not in texts["markdown"].split("````diff")[0] and "\n````diff\n" in texts["markdown"]
    )

    cases = {
        case.get("name"): [child.tag for child in case]
        for case in ET.fromstring(texts["junit"]).iter("testcase")
    }
    assert cases == {
        "the round stands": [],
        "untested": ["failure"],
        "comment": ["failure"],
        "boundary": [],
        "control": [],
    }
    (run,) = json.loads(texts["sarif"])["runs"]
    assert [
        each["locations"][0]["physicalLocation"]["region"]["startLine"] for each in run["results"]
    ] == [11, 14]

    schema = (
        DEPS
        / "node/node_modules/mutation-testing-report-schema/dist/src/mutation-testing-report-schema.json"
    )
    need(schema.exists(), "the schema of mutation-testing-elements")
    elements = json.loads(texts["elements"])
    jsonschema.validate(elements, json.loads(schema.read_text()))
    assert [each["status"] for each in elements["files"]["adult.sh"]["mutants"]] == [
        "Survived",
        "Survived",
        "Killed",
    ]


@pytest.mark.parametrize("name", FORMATS)
def test_a_void_or_incomplete_round_looks_so_in_every_format(project, name):
    (project.outside / "down").touch()
    record = several(project, 2).round("--record", "../record.json").record
    assert "the round is void" in report(project, name)
    del record["problem"]
    saved(project, record | {"status": "incomplete"}, "record.json")
    assert "INCOMPLETE" in report(project, name)


def test_under_github_actions_survivors_are_annotated_and_nothing_else_is_a_command(project):
    summary = project.outside / "summary"
    hostile(project).env.update(GITHUB_ACTIONS="true", GITHUB_STEP_SUMMARY=str(summary))
    lines = project.round().out.splitlines()
    token = lines[0].removeprefix("::stop-commands::")
    commands = lines[lines.index(f"::{token}::") + 1 :]
    assert [line.split(",")[:2] for line in commands] == [
        ["::error file=adult.sh", "line=11"],
        ["::error file=adult.sh", "line=14"],
    ]
    assert "%250A" in commands[0]
    assert summary.read_text().startswith("## mutate: spec.yaml")


def test_the_html_report_works_in_a_browser(project):
    hostile(project).round("--record", "../record.json")
    page = project.outside / "report.html"
    project.run("report", "../record.json", "--format", "html", "-o", str(page))
    need((DEPS / "node/node_modules/playwright-core").is_dir(), "playwright-core")
    env = project.env | {"NODE_PATH": str(DEPS / "node/node_modules"), "TMPDIR": "/tmp"}
    assert (
        subprocess.run(
            ["node", str(ROOT / "tests/e2e/browse.cjs"), str(page)], env=env, check=False
        ).returncode
        == 0
    )


def test_the_manuals_recipe_for_gnu_parallel_works(project):
    need(shutil.which("parallel"), "GNU parallel")
    whole = several(project).round()
    project.env["PATH"] = f"{Path(MUTATE).parent}:{project.env['PATH']}"
    recipe = ["sh", str(ROOT / "docs/examples/shards.sh"), "spec.yaml", ":"]
    done = subprocess.run(
        recipe, cwd=project.path, env=project.env, capture_output=True, text=True, check=False
    )
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, whole.out.splitlines()[-1])


@pytest.mark.parametrize("shape", ["linked .git", "core.worktree"])
def test_a_replay_never_reaches_the_real_repository(project, shape):
    several(project, 2).round("--record", "../record.json")
    project.append("adult.sh", "# later").commit().append("adult.sh", "# my work").write(
        "notes.txt", "mine"
    )
    if shape == "linked .git":
        (project.path / ".git").rename(project.base / "real.git")
        (project.path / ".git").symlink_to("../real.git")
    else:
        (project.base / "link").symlink_to(project.path)
        project.git("config", "core.worktree", str(project.base / "link"))
    before = project.snapshot()
    assert project.run("replay", "../record.json").status == 0
    assert (project.snapshot(), project.git("branch", "--show-current")) == (before, "main")


def test_a_replay_has_the_submodules_of_its_commit(project):
    several(project, 2).git("clone", "-q", ".", "../library")
    project.git(
        "-c",
        "protocol.file.allow=always",
        "submodule",
        "add",
        "-q",
        str(project.base / "library"),
        "library",
    )
    project.prepend("test.sh", "test -e library/adult.sh || exit").commit().round(
        "--record", "../record.json"
    )
    project.git("-C", "library", "rm", "-q", "adult.sh")
    project.git("-C", "library", "commit", "-qm", "later")
    assert project.commit().run("replay", "../record.json").status == 0
    assert not (project.path / "library/adult.sh").exists()
