"""What an earlier release stored opens whole, and means the same."""

import json
import shutil

import pytest
from harness import ROOT

RELEASED = ROOT / "fixtures/released-0.1.0"
DATE = "2027-01-01T00:00:00Z"


@pytest.fixture
def released(project):
    """The two commits that the records were made at, with the same ids."""
    project.env |= {"GIT_AUTHOR_DATE": DATE, "GIT_COMMITTER_DATE": DATE}
    shutil.copytree(RELEASED / "project", project.path, dirs_exist_ok=True)
    project.git("config", "core.fileMode", "false")
    whole = project.read("room.py")
    project.write("room.py", "").commit().git("checkout", "-q", "-b", "work")
    return project.write("room.py", whole.encode()).commit()


def stored(name):
    return json.loads((RELEASED / name).read_text())


def verdicts(record):
    return {entry["id"]: entry["verdict"] for entry in record["mutants"]}


@pytest.mark.parametrize(
    ("name", "command"), [("round", ["spec.yaml"]), ("gate", ["gate", "--base", "main"])]
)
def test_a_spec_and_a_config_give_the_verdicts_that_they_gave(released, name, command):
    record, old = released.run(*command).record, stored(f"{name}.json")
    assert (record["status"], verdicts(record)) == (old["status"], verdicts(old))


@pytest.mark.parametrize("name", ["round.json", "gate.json", "gate-shard-2.json"])
def test_a_record_replays(released, name):
    result = released.run("replay", str(RELEASED / name))
    assert result.status == 0 and result.says("made with mutate 0.1.0", "SAME")


def test_records_report_and_merge_with_nothing_lost(released):
    for name in ("text", "markdown", "html", "junit", "sarif", "elements"):
        assert (
            "room.py" in released.run("report", str(RELEASED / "gate.json"), "--format", name).out
        )
    released.run(
        "merge", *(str(RELEASED / f"gate-shard-{n}.json") for n in "12"), "--record", "../all.json"
    )
    merged = json.loads((released.base / "all.json").read_text())
    assert list(verdicts(merged).items()) == list(verdicts(stored("gate.json")).items())
    assert set(stored("gate.json")) <= set(merged)


def test_a_gate_with_other_operators_is_compared_where_both_have_the_mutant(released):
    record = stored("gate.json")
    first, second = [entry for entry in record["mutants"] if entry["verdict"] == "killed"][:2]
    name, first["id"] = first["id"], "retired-123456"
    (released.base / "old.json").write_text(json.dumps(record))
    result = released.run("replay", "../old.json")
    assert result.status == 0 and result.says(
        f"{name} is not in the record", "retired-123456 is in the record"
    )
    second["verdict"] = "survived"
    (released.base / "old.json").write_text(json.dumps(record))
    assert released.run("replay", "../old.json").status == 1


def test_a_journal_is_recovered(released):
    clean = released.read("room.py")
    released.edit("room.py", ">= 18", "> 18").write(
        ".mutate/journal.json", (RELEASED / "journal.json").read_bytes()
    )
    assert released.run("recover").status == 0
    assert released.read("room.py") == clean
