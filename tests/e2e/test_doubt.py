"""One unclear run costs a few more runs, and not the round."""

from branches import branch_off, gate
from harness import boundary, shell, untested, wait_for

COUNT = 'echo >>"$OUTSIDE/{0}"; {0}=$(wc -l <"$OUTSIDE/{0}")'


def runs(project):
    return len((project.outside / "runs").read_text())


def test_a_closing_control_that_fails_once_costs_one_more_run(project):
    shell(project).prepend("test.sh", COUNT.format("runs"))
    project.edit("test.sh", "is_child 10", 'eval \'is_child 10 && [ "$runs" != "$UNLUCKY" ]\'')
    project.spec(*(boundary(project, f"k{n}") for n in range(5)), jobs=1).round()
    usual = runs(project)
    project.env["UNLUCKY"] = str(usual * 2)
    result = project.round()
    assert result.status == 0 and result.says(
        "By chance, a child failed while `control` was judged"
    )
    assert runs(project) == usual * 2 + 1


def test_kills_by_a_test_that_has_failed_by_chance_are_earned_again(project):
    # It fails in step with the first mutant's three runs, and then under the closing control.
    shell(project).prepend("test.sh", COUNT.format("runs"))
    project.edit("test.sh", "is_child 10", "eval 'case $runs in 3 | 5 | 6) false ;; esac'")
    assert project.judge(untested(project)).verdicts == {"untested": "survived"}


def erratic_gate(project, condition, period):
    """Under `ON = False`, and whenever the condition holds, a test fails once in each period."""
    script = f"""
        python3 -c 'import flag' || exit
        echo 1..1
        if grep -q False flag.py || {condition}; then
          {COUNT.format("runs")}; [ $((runs % {period})) = 1 ] && echo not ok 1 - a && exit 1
        fi
        echo ok 1 - a
        """
    project.write("mutate.yaml", "runner: tap\ncommand: [sh, test.sh]\ntests: [test.sh]\n")
    return gate(branch_off(project.write("test.sh", script)).write("flag.py", "ON = True\n"))


def test_a_mutant_that_makes_tests_fail_only_sometimes_is_listed_and_passes_a_gate(project):
    result = erratic_gate(project, "false", 2)
    assert result.status == 0 and result.says(
        "fails only sometimes with the mutant, and never without"
    )
    assert "one worker" not in result.text and "also fails" not in result.text


def test_tests_that_fail_sometimes_without_the_mutant_too_pass_no_gate(project):
    assert erratic_gate(project, '[ -e "$OUTSIDE/runs" ]', 3).status == 2


def test_an_edit_while_an_earlier_package_is_judged_voids_the_gate(branch):
    pause = 'import os, time\nopen(os.environ["OUTSIDE"] + "/waiting", "w")\nwhile not os.path.exists(os.environ["OUTSIDE"] + "/go"): time.sleep(0.01)\n'
    for name in "ab":
        branch.write(f"{name}/pytest.ini", "").write(f"{name}/helper.py", "")
        branch.write(f"{name}/test_it.py", f"import code_{name}\n{pause}def test_it(): pass\n")
    branch.commit().git("branch", "-f", "main")
    branch.write("a/code_a.py", "A = 1\n").write("b/code_b.py", "B = 1\n").commit()
    process = branch.start("gate", "--base", "main")
    wait_for((branch.outside / "waiting").exists)
    branch.write("b/helper.py", "EDITED = True\n")
    (branch.outside / "go").touch()
    assert branch.finish(process).is_void("b/helper.py changed in the checkout")
