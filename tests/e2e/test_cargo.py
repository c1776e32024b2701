"""What is particular to cargo."""

import pytest
from harness import boundary, untested
from runners import KILLED, rust


@pytest.mark.parametrize("mode", ["overlay", "copy", "in-place"])
def test_a_build_cache_outside_is_private_and_keeps_no_mutant(project, mode):
    rust(None)(project)
    project.env["CARGO_TARGET_DIR"] = str(project.outside / "target")
    project.spec(boundary(project), boundary(project, "again"), untested(project))
    project.sh("cargo", "test", "--lib", "--no-run")
    before = {path: path.read_bytes() for path in project.outside.rglob("*") if path.is_file()}

    result = project.round("--isolation", mode)

    assert result.verdicts == {"boundary": KILLED, "again": KILLED, "untested": "survived"}
    assert {
        path: path.read_bytes() for path in project.outside.rglob("*") if path.is_file()
    } == before
    project.sh("cargo", "test", "--lib")


def test_the_runner_and_its_root_are_found_in_a_cargo_workspace(project):
    rust(None)(project)
    (project.path / "crates/adult").mkdir(parents=True)
    for name in ("Cargo.toml", "src", "tests"):
        (project.path / name).rename(project.path / "crates/adult" / name)
    project.write("Cargo.toml", '[workspace]\nmembers = ["crates/*"]\nresolver = "2"\n')
    project.source = "crates/adult/src/lib.rs"

    result = project.judge(
        boundary(project),
        project.mutant("twin", '"second"', '"2nd"'),
        tests=["lib", "crates/adult/tests/outside.rs"],
    )

    assert result.verdicts == {"boundary": KILLED, "twin": KILLED}
    assert result.record["suites"][0]["root"] == "crates/adult"


def test_a_kept_rust_build_runs_with_the_environment_that_cargo_gives(project):
    rust(None)(project)
    project.write(".cargo/config.toml", '[env]\nFULL = "1"\n').append(
        "src/lib.rs",
        """
        pub fn limit() -> u32 { 70 }
        #[test]
        fn full() { assert!(std::env::var("FULL").is_err() || limit() == 7 * 10); }
        """,
    )
    entry = project.judge(project.mutant("limit", "{ 70 }", "{ 71 }")).entries["limit"]
    assert (entry["verdict"], entry["method"]) == ("killed", "kept-build")
