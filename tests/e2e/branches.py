"""Branches to gate."""

ADULT = "def is_adult(age):\n    return age >= 18\n"
TESTS = (
    "from adult import is_adult\ndef test_ages():\n    assert not is_adult(10) and is_adult(20)\n"
)
EIGHTEEN = "def test_eighteen():\n    assert is_adult(18)"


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
