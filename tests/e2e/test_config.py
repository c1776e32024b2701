"""Exemptions, rules and exclusions in mutate.yaml."""

import pytest
from branches import ADULT, EIGHTEEN, gate, rebase, survivors


def test_an_exemption_can_be_pasted_follows_its_line_and_goes_stale(branch):
    (survivor,) = survivors(gate(branch.write("adult.py", ADULT)))
    branch.write(
        "mutate.yaml", (branch.read("mutate.yaml") + "exempt:\n" + survivor["exemption"]).encode()
    )
    assert gate(branch).is_refused("this is no reason yet")
    branch.edit("mutate.yaml", "TODO: say why no test can kill it", "Nobody is eighteen.")
    result = gate(branch.prepend("adult.py", "# Moved."))
    assert result.status == 0 and result.says("3 mutants tested and caught; 1 exempted")
    result = gate(branch.append("test_adult.py", EIGHTEEN))
    assert result.status == 2 and result.says("mutate.yaml:3:5: this exemption is stale")

    rebase(branch.edit("mutate.yaml", "'return age >= 18'", '"(age):\\n    return"'))
    assert gate(branch.edit("adult.py", "age >= 18", "18 <= age")).status == 0


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("{file: adult.py, find: '>= 18'}", "needs `reason`"),
        ("{file: adult.py, find: age, reason: R}", "occurs 2 times"),
    ],
)
def test_a_bad_exemption_is_refused(branch, entry, words):
    assert gate(
        branch.write("adult.py", ADULT).append("mutate.yaml", f"exempt: [{entry}]")
    ).is_refused("mutate.yaml:3:", words)


def test_a_users_rule_adds_mutants_and_exclude_is_named(branch):
    branch.write(
        "rules/swap.yml",
        "id: my-swap\nlanguage: Python\nseverity: error\nrule: {pattern: 'age >= $N'}\nfix: 'age >= $N - 1'\n",
    )
    result = gate(
        branch.write("adult.py", ADULT)
        .write("made/x.py", "A = 1\n")
        .append("mutate.yaml", "rules: [rules]\nexclude: ['made/**']")
    )
    assert [entry["replace"] for entry in result.real if entry["operator"] == "my-swap"] == [
        "age >= 18 - 1"
    ]
    assert result.says("`exclude` kept out made/x.py")
