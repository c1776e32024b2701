"""Commands that write JUnit or TAP."""

import pytest
from harness import boundary, shell
from runners import CRASH


@pytest.mark.parametrize(
    ("report", "words"),
    [
        ("<testsuite><testcase name='a'/>", "line 1"),
        (
            "<!DOCTYPE a [<!ENTITY e 'x'>]><testsuite><testcase name='&e;'/></testsuite>",
            "expands no entities",
        ),
        ("<html/>", "does not start with"),
    ],
)
def test_a_report_that_cannot_be_read_gives_no_verdict(project, report, words):
    shell(project).write("bad.xml", report)
    script = """grep -q -- '-gt 18' adult.sh && cat bad.xml || echo '<testsuite><testcase name="a"/></testsuite>'"""
    result = project.judge(boundary(project), runner="junit", command=["sh", "-c", script])
    assert result.verdicts == {"boundary": CRASH}
    assert result.says(words)


def test_a_report_past_its_limit_is_not_read(project):
    script = """grep -q -- '-gt 18' adult.sh && truncate -s 200M "$0" || sh test.sh >"$0" """
    result = shell(project).judge(boundary(project), command=["sh", "-c", script, "{report}"])
    assert result.verdicts == {"boundary": CRASH}
    assert result.says("larger than the limit of 128 MB")


def test_a_missing_program_is_named(project):
    result = shell(project).judge(boundary(project), command=["no-such-program"])
    assert result.is_void("cannot run no-such-program")
