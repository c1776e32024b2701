"""A suite that refuses to start, under every real runner."""

import pytest
from harness import thorough, untested
from runners import CASES

# Where set-up is no step of the runner's own, its failure is that of a test.
SIGNS = {
    "cargo": "(flaky): tests/outside.rs > up also fails",
    "nextest": "(flaky): tests/outside.rs > up also fails",
    "meson": "(flaky): adult fails",
    "ctest": "(flaky): adult also fails",
    "gtest": "(flaky): test_gtest.cc",
    "junit": "(flaky): pytest.internal fails",
}


@pytest.mark.parametrize(
    "name",
    [
        name if name in ("mocha", "node", "pytest7", "meson", "tap") else thorough(name)
        for name in CASES
        if name not in ("vitest3", "vitest5", "jest29", "pytest9")
    ],
)
def test_a_suite_that_refuses_to_start_kills_nothing(project, name):
    case = CASES[name]
    case.prepare(project)
    if case.language == "rust":
        project.append(
            "tests/outside.rs",
            '#[test] fn up() { assert!(!std::path::Path::new(env!("DOWN")).exists()) }',
        )
    # The service goes down once the harmless mutant is planted, and stays down.
    trigger = f'grep -q " - 1" {project.source} && touch "$DOWN"; true'
    project.spec(untested(project), build=["sh", "-c", trigger])
    if name == "gtest":
        project.spec(
            untested(project),
            tests=["ignored/test_gtest"],
            args=None,
            build=[
                "sh",
                "-c",
                f"cmake -B ignored -DWITH_GTEST=ON && make -C ignored && {{ {trigger}; }}",
            ],
        )

    result = project.round("--retries", "1")

    assert result.is_void("the control `control` did not survive", SIGNS.get(name, "(refused)"))
