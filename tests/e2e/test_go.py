"""What is particular to go test."""

from harness import boundary
from runners import CASES, KILLED


def test_args_reach_a_go_test(project):
    CASES["go"].prepare(project)
    project.append("adult.go", "func Limit() int { return 70 }").append(
        "adult_test.go",
        "func TestLong(t *testing.T) { if !testing.Short() && Limit() != 70 { t.Fail() } }",
    )
    result = project.judge(boundary(project), project.mutant("limit", "70", "71"), args=["-short"])
    assert result.verdicts == {"boundary": KILLED, "limit": "survived"}
