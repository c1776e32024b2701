"""What is particular to pytest."""

from harness import PYTEST_9, boundary, python, untested
from runners import KILLED


def test_pytest_runs_in_the_projects_own_environment(anywhere):
    python(anywhere, None).append(".gitignore", ".venv")
    anywhere.sh(
        "/usr/bin/python3", "-m", "venv", "--without-pip", "--system-site-packages", ".venv"
    )
    anywhere.append(
        "test_adult.py",
        "def test_place():\n    import sys\n    assert sys.prefix.endswith('.venv')",
    )
    assert anywhere.judge(boundary(anywhere)).verdicts == {"boundary": KILLED}


def test_pytest_under_xdist_runs_cold_and_says_so(project):
    python(project.use_conda(), PYTEST_9)
    result = project.judge(boundary(project), untested(project), args=["-n", "2"])
    assert result.verdicts == {"boundary": KILLED, "untested": "survived"}
    assert result.says("ran cold", "xdist")
