"""What is refused before anything runs."""

import json

import pytest
import yaml
from harness import boundary, control, mutant, python, shell

HEAD = "runner: tap\ncommand: [sh, test.sh]\ntests: [test.sh]\nmutants:\n"
CONTROL = (
    "  - {id: c, control: true, file: adult.sh, find: Legal, replace: Lawful, why: No change.}\n"
)
REAL = (
    "  - id: m\n    file: adult.sh\n    find: '-ge 18'\n    replace: '-gt 18'\n    why: A fault.\n"
)


def check(project, text):
    return (
        shell(project)
        .write("spec.yaml", text if isinstance(text, bytes) else text.encode())
        .run("--check", "spec.yaml")
    )


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (REAL, "spec.yaml:5:3: there is no control"),
        (CONTROL, "no mutant but the control"),
        (
            REAL + CONTROL.replace("control", "contol"),
            "spec.yaml:10:13: unknown key `contol`; did you mean `control`?",
        ),
    ],
)
def test_a_spec_needs_a_control_and_a_mutant(project, body, words):
    shell(project).write("test.sh", 'touch "$OUTSIDE/ran"').write(
        "spec.yaml", (HEAD + body).encode()
    ).commit()
    assert project.round().is_refused(words, "nothing ran")
    assert not (project.outside / "ran").exists()


def test_every_bad_anchor_is_listed_with_its_lines(project):
    shell(project).append("adult.sh", "# aaa")
    edits = {
        "none": ("-ge 21", "x"),
        "twice": ("export", "x"),
        "overlaps": ("aa", "b"),
        "same": ("-ge 18", "-ge 18"),
    }
    result = project.judge(*(project.mutant(id, *edit) for id, edit in edits.items()))
    assert result.is_refused(
        "does not occur in adult.sh",
        "nearest text is on line 7",
        "occurs 2 times in adult.sh, on lines 3, 4",
    )
    assert result.says("on lines 14, 14", "`replace` is the same as `find`", "4 problems")


def test_check_says_that_nothing_ran_and_writes_nothing(project):
    result = check(project, HEAD + REAL + CONTROL)
    assert (result.status, result.says("Nothing ran")) == (0, True)
    assert not (project.path / ".mutate").exists()


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("adult.sh", "./adult.sh").replace("A fault.", "خطأ").encode(),
        lambda text: (
            b"\t"
            + json.dumps(yaml.safe_load(text) | {"about": "\U0001f382\x7f"}, indent="\t").encode()
        ),
    ],
    ids=["crlf", "bom", "utf-16", "paths and scripts", "json"],
)
def test_a_spec_as_people_save_it_runs_like_a_clean_one(project, save):
    shell(project).write("spec.yaml", save(HEAD + REAL + CONTROL)).commit()
    assert project.round().verdicts == {"m": "killed test"}


@pytest.mark.parametrize(
    "hide", ["untracked", "ignored", "edited", "--assume-unchanged", "--skip-worktree"]
)
def test_a_round_file_must_be_as_it_is_in_head(project, hide):
    shell(project).spec(boundary(project))
    if hide in ("untracked", "ignored"):
        project.git("rm", "-q", "--cached", "adult.sh")
        project.git("commit", "-qm", "without")
        project.append(".gitignore", "adult.sh" if hide == "ignored" else "")
    elif hide != "edited":
        project.git("update-index", hide, "adult.sh")
    project.append("adult.sh", "# my work")

    assert project.round("--isolation", "in-place").is_refused("adult.sh", "HEAD", "--allow-dirty")
    result = project.round("--allow-dirty", "--isolation", "in-place")

    assert (result.status, result.record["dirty"]) == (0, True)
    assert "# my work" in project.read("adult.sh")


def test_links_and_strange_paths_are_refused_by_name(project):
    shell(project).write("-x.sh", "a")
    (project.path / "link.sh").symlink_to("adult.sh")
    (project.path / "behind").symlink_to(".")
    paths = ["link.sh", "behind/adult.sh", "../project/adult.sh", "-x.sh", "/etc/hostname"]
    result = project.judge(*(mutant(f"m{n}", path, "-ge 18", "b") for n, path in enumerate(paths)))
    assert result.is_refused(*paths, "5 problems")


def test_no_repository_needs_allow_dirty(project):
    shell(project).spec(boundary(project)).sh("rm", "-rf", ".git")
    assert project.round().is_refused("no git repository", "--allow-dirty")
    assert project.run("project/spec.yaml", "--allow-dirty", cwd="..").verdicts == {
        "boundary": "killed test"
    }


def test_an_unknown_runner_and_a_missing_one_name_the_choices(project):
    assert (
        shell(project)
        .judge(boundary(project), runner="karma")
        .is_refused("unknown runner `karma`", "vitest")
    )
    assert project.judge(boundary(project), runner=None).is_refused("no manifest", "set `runner`")


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["--nope"],
        ["--jobs", "0", "spec.yaml"],
        ["--shard", "3/2", "spec.yaml"],
        ["absent.yaml"],
        ["spec.yaml", "--only", "nobody"],
        ["report"],
    ],
)
def test_a_usage_error_exits_2(project, arguments):
    assert shell(project).spec(boundary(project)).run(*arguments).is_refused("mutate: ")


def test_diff_prints_a_patch_that_git_applies(project):
    project.write("a b/é.txt", b"one\r\ntwo\r\nthree").write("c.txt", "Legal age.\n")
    shell(project).spec(mutant("m", "a b/é.txt", "two\nthree", "2\n3\n4"), control("c.txt"))
    (project.outside / "patch").write_text(project.run("diff", "spec.yaml", "m").out, newline="")
    project.git("apply", str(project.outside / "patch"))
    assert (project.path / "a b/é.txt").read_bytes() == b"one\r\n2\r\n3\r\n4"


def test_a_runner_that_was_guessed_is_named_when_the_tests_are_not_its_kind(project):
    result = python(project).judge(boundary(project), tests=["unit"])
    assert result.is_refused("set `runner` if it is not pytest", "cannot find unit")
