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

    branch.edit("mutate.yaml", "    replace: 'return age > 18'\n", "")
    rebase(branch.edit("mutate.yaml", "'return age >= 18'", '"(age):\\n    return"'))
    assert gate(branch.edit("adult.py", "age >= 18", "18 <= age")).status == 0


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("{file: adult.py, find: '>= 18'}", "needs `reason`"),
        ("{file: adult.py, find: '18', replace: '18', reason: R}", "same as `find`"),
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


def test_an_exemption_with_a_replacement_covers_only_that_edit(branch):
    rebase(branch.write("adult.py", ADULT)).append("adult.py", "def room(n):\n    return n + 1")
    exemption = "exempt: [{file: adult.py, find: 'n + 1', replace: 'n+2', reason: Harmless.}]"
    result = gate(branch.append("mutate.yaml", exemption))
    assert result.status == 1 and result.says("exemption at mutate.yaml:3:10 covers 1 mutant.")
    assert [entry["replace"] for entry in result.real if entry["verdict"] == "equivalent"] == ["2"]
    result = gate(branch.edit("mutate.yaml", "replace: 'n+2', ", ""))
    assert result.status == 0 and result.says(f"covers {len(result.real)} mutants.")


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["lf", "crlf"])
def test_each_exemption_that_is_offered_covers_its_own_mutant_and_no_other(branch, newline):
    twice = "def {}(n):\n    log('é, \"x\": #')\n    if not n:\n        n += 1\n    return [n, n]\n"
    code = twice.format("f") + twice.format("g") + f"T = {[0] * 60}\n"
    branch.write(
        "mutate.yaml",
        "runner: tap\ncommand: [sh, -c, 'echo 1..1; echo ok']\ntests: [test_adult.py]\n",
    )
    found = survivors(gate(branch.write("adult.py", code.replace("\n", newline).encode())))
    offers = "".join(entry["exemption"] for entry in found).replace("TODO", "Known")
    config = f"{branch.read('mutate.yaml')}exempt:\n{offers}".replace("\n", newline)
    result = gate(branch.write("mutate.yaml", config.encode()))
    assert result.status == 0 and len(found) > 70, result.text
    assert [each["mutants"] for each in result.record["gate"]["exemptions"]] == [
        [entry["id"]] for entry in found
    ]
