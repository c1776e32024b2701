import functools
import shutil
import subprocess

import pytest

pytest.register_assert_rewrite("harness")

from branches import TESTS  # noqa: E402
from harness import ALL, PYTEST, Project, need  # noqa: E402


def pytest_configure(config):
    config.addinivalue_line(
        "markers",
        "rotate(*names): unless MUTATE_TEST_ALL is set, run one value of each of these parameters",
    )
    config.addinivalue_line("markers", "thorough: run only if MUTATE_TEST_ALL is set")


def pytest_collection_modifyitems(items):
    if ALL:
        return
    families = {}
    for item in items:
        if item.get_closest_marker("thorough"):
            continue
        rotated = {name for mark in item.iter_markers("rotate") for name in mark.args}
        values = item.callspec.params if hasattr(item, "callspec") else {}
        fixed = [repr(value) for name, value in values.items() if name not in rotated]
        families.setdefault((item.path, item.originalname, *fixed), []).append(item)
    # Each family takes the next value, so that every value is still tried.
    items[:] = [family[turn % len(family)] for turn, family in enumerate(families.values())]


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
