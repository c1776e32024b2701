import functools
import shutil
import subprocess

import pytest

pytest.register_assert_rewrite("harness")

from branches import TESTS  # noqa: E402
from harness import PYTEST, Project, need  # noqa: E402


@functools.cache
def has_namespaces():
    return (
        subprocess.run(["unshare", "-Urm", "true"], capture_output=True, check=False).returncode
        == 0
    )


def isolated(base, mode):
    need(mode != "overlay" or has_namespaces(), "leave to make user namespaces")
    project = Project(base, ["--isolation", mode])
    project.mode = mode
    return project


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(params=["overlay", "copy", "in-place"])
def anywhere(tmp_path, request):
    """A project in each kind of workspace."""
    return isolated(tmp_path, request.param)


@pytest.fixture(params=["overlay", "copy"])
def private(tmp_path, request):
    return isolated(tmp_path, request.param)


@pytest.fixture
def in_place(tmp_path):
    return isolated(tmp_path, "in-place")


@pytest.fixture
def branch(project):
    """A Python project, on a branch that has changed nothing yet."""
    need(shutil.which("ast-grep"), "ast-grep")
    project.write("mutate.yaml", f"command: {PYTEST}\n").write("adult.py", "").write(
        "test_adult.py", TESTS
    ).commit()
    project.git("checkout", "-q", "-b", "work")
    return project
