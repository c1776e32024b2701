"""What is particular to meson."""

import pytest
from harness import boundary, untested
from runners import KILLED, c


def test_meson_leaves_the_users_build_alone_and_holds_the_tests_sources_to_head(anywhere):
    c(None, "adult")(anywhere).spec(boundary(anywhere))
    anywhere.sh("meson", "setup", "ignored")
    result = anywhere.round()
    assert result.entries["boundary"]["killedBy"]["name"] == "eighteen_is_an_adult"
    assert "test_cmocka.c" in [file["path"] for file in result.record["files"]]
    anywhere.sh("meson", "test", "-C", "ignored")

    anywhere.append("test_cmocka.c", "/* edited */")
    assert anywhere.round().is_void("test_cmocka.c differs from its content in HEAD")


@pytest.mark.parametrize(("default", "args"), [("true", None), ("false", ["--setup=strict"])])
def test_a_meson_test_setup_applies(project, default, args):
    c(None, "adult")(project).write(
        "strict.sh", '! grep -q "age - 1" "${0%/*}/adult.c" && exec "$@"\n'
    )
    project.append(
        "meson.build",
        f"add_test_setup('strict', is_default: {default},"
        " exe_wrapper: ['sh', meson.current_source_dir() / 'strict.sh'])",
    )
    result = project.judge(boundary(project), untested(project), args=args)
    assert result.verdicts == {"boundary": KILLED, "untested": "inconclusive outside"}
    assert result.says("ran cold")


def test_a_sanitized_meson_build_is_run_by_meson(project):
    result = c(None, "adult")(project).judge(boundary(project), args=["-Db_sanitize=undefined"])
    assert (result.verdicts, result.real[0]["method"]) == ({"boundary": KILLED}, "cold")


def test_mesons_own_time_limit_fails_a_test_in_a_kept_build(project):
    c(None, "plain")(project).write(
        "plain.c", "int next_year(int age);\nint main(void) { return !next_year(1); }\n"
    )
    project.append(
        "meson.build", "test('plain', executable('plain', 'plain.c', 'adult.c'), timeout: 1)"
    )
    slow = project.mutant("slow", "age + 1", "({ int usleep(); usleep(1200000); age + 1; })")
    (entry,) = project.judge(slow).real
    assert (entry["verdict"], entry["method"]) == ("killed", "kept-build")


def test_a_meson_test_that_runs_anothers_program_gets_this_mutants(project):
    c(None, "user")(project).write(
        "tool.c",
        "int next_year(int age);\nint main(int argc, char **argv) { return argv[1] && next_year(1) != 2; }\n",
    )
    project.write(
        "user.c", '#include <stdlib.h>\nint main(void) { return !!system("./tool check"); }\n'
    )
    project.append(
        "meson.build",
        "test('user', executable('user', 'user.c'))\ntest('tool', executable('tool', 'tool.c', 'adult.c'))",
    )
    result = project.judge(untested(project), boundary(project), tests=["user", "tool"], jobs=1)
    assert result.verdicts == {"untested": KILLED, "boundary": "survived"}


def test_meson_names_its_tests_when_one_is_unknown(project):
    assert (
        c(None, "adlut")(project).judge(boundary(project)).is_void("no test named `adlut`", "adult")
    )
