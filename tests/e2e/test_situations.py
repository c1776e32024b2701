"""The same situations under every real runner."""

import pytest
from harness import boundary, thorough, untested
from runners import CASES, EDITS, KILLED, USUAL

# Without `--all`: one of each family of runners, and cold rounds of the two quickest.
RELATIVES = ("vitest3", "vitest5", "jest29", "pytest9", "nextest", "gtest", "junit")
ROUNDS = [
    thorough(name, cold)
    if name in RELATIVES or (cold and name not in ("tap", "node"))
    else (name, cold)
    for name in CASES
    for cold in (False, True)
]


@pytest.mark.parametrize(("name", "cold"), ROUNDS)
def test_each_situation_gets_its_verdict(project, name, cold):
    case = CASES[name]
    if cold and case.shortcut == "cold":
        project.flags += ["--isolation", "copy"]
    case.prepare(project)
    edits = EDITS[case.language] | {"twin": ('"second"', '"2nd"'), "retry": ('"steady"', '"shaky"')}
    expected = {
        id: verdict for id, verdict in (USUAL | case.expected).items() if id in edits and verdict
    }
    # These three have the same size and come within a second, which defeats caches that go by time.
    first = [boundary(project), untested(project), boundary(project, "again")]
    project.spec(*first, *(project.mutant(id, *edits[id]) for id in expected))
    before = project.snapshot()

    result = project.round(*(["--cold"] if cold else []))

    assert result.verdicts == {
        "boundary": KILLED,
        "untested": "survived",
        "again": KILLED,
        **expected,
    }, result.text
    assert result.entries["boundary"]["method"] == ("cold" if cold else case.shortcut), result.text
    assert result.entries["untested"]["method"] == ("cold" if cold else case.shortcut)
    assert result.status == 2
    assert project.snapshot() == before
    message = result.entries["broken"]["detail"].lower()
    assert any(word in message for word in ("error", "mismatched", "unexpected", "expected"))
    if name not in ("junit", "tap", "gtest"):
        assert result.record["suites"][0]["version"][0] in "0123456789"
