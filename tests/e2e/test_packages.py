"""The gate in workspaces, and across languages."""

import shutil

import pytest
from branches import branch_off, gate, lines, rebase, survivors
from harness import ROOT, need, vitest


def test_a_workspace_member_has_the_same_mutants_as_the_package_alone(project):
    branch_off(vitest(project))
    test = 'import {test, expect} from "vitest"; import {isAdult} from "./adult"; test("a", () => expect([10, 20].map(isAdult)).toEqual([false, true]));'
    for folder in ("alone", "packages/member"):
        project.write(
            f"{folder}/package.json", '{"type": "module", "devDependencies": {"vitest": "*"}}'
        )
        project.write(
            f"{folder}/src/adult.ts", "export const isAdult = (age: number) => age >= 18;\n"
        ).write(f"{folder}/src/adult.test.ts", test)
    results = [
        gate(project, "alone"),
        gate(project, "./packages/member/"),
        gate(project, ".", cwd="packages/member"),
    ]
    assert results[0].verdicts == results[1].verdicts == results[2].verdicts
    assert all(lines(result) == [("src/adult.ts", 1)] and result.status == 1 for result in results)


def test_several_languages_are_one_summary(project):
    branch_off(project.use_conda())
    for language in ("go", "c"):
        shutil.copytree(ROOT / "fixtures" / language, project.path / language)
    rebase(project).edit("go/adult.go", "age >= 18", "18 <= age").edit(
        "c/adult.c", "age + 1", "1 + age"
    )
    result = gate(project)
    assert [suite["runner"] for suite in result.record["suites"]] == ["meson", "go"]
    assert {entry["file"] for entry in survivors(result)} == {"c/adult.c"}
    assert result.status == 1 and result.out.count("SURVIVORS") == 1


@pytest.fixture
def crate(project):
    need(shutil.which("cargo"), "cargo")
    shutil.copytree(ROOT / "fixtures/rust", project.path / "member")
    return branch_off(
        project.write("Cargo.toml", '[workspace]\nmembers = ["member"]\nresolver = "2"\n')
    )


def test_a_line_behind_a_feature_survives_until_the_feature_is_listed(crate):
    crate.edit("member/src/lib.rs", "age > 17", "17 < age")
    crate.append(
        "member/src/lib.rs",
        '#[cfg(all(test, feature = "voting"))]\n#[test]\nfn votes() { assert!(may_vote(18) && !may_vote(17)) }',
    )
    result = gate(crate, "member")
    assert result.status == 1 and result.says("not compiled", 'feature = "voting"')
    assert {entry["file"] for entry in result.real} == {"src/lib.rs"}
    assert gate(crate.write("member/mutate.yaml", "features: [voting]\n"), "member").status == 0


def test_an_integration_test_judges_only_once_it_is_listed(crate):
    rebase(crate.edit("member/src/lib.rs", '"second"', '"2nd"')).edit(
        "member/src/lib.rs", '"2nd"', '"second"'
    )
    assert gate(crate, "member").status == 1
    assert (
        gate(crate.write("member/mutate.yaml", "tests: [lib, tests/outside.rs]\n"), "member").status
        == 0
    )
