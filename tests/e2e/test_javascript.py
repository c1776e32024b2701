"""What is particular to JavaScript's runners."""

import pytest
from harness import boundary, untested
from runners import CASES, KILLED


def test_a_package_that_pnpm_links_is_seen(private):
    private.use_packages("node")
    (private.path / "node_modules").rename(private.outside / "tools")
    private.write("package.json", '{"private": true}').write(
        "pnpm-workspace.yaml", "packages: [packages/*]\n"
    )
    private.write(
        "packages/adult/package.json", '{"name": "adult", "version": "1.0.0", "main": "index.js"}'
    )
    private.write(
        "packages/adult/index.js", "// Legal age.\nexports.isAdult = (age) => age >= 18;\n"
    )
    private.write(
        "packages/app/package.json",
        '{"name": "app", "scripts": {"test": "node --test"}, "dependencies": {"adult": "workspace:*"}}',
    )
    private.write(
        "packages/app/a.test.js",
        'require("node:test")("18", () => require("assert").ok(require("adult").isAdult(18)));',
    )
    private.sh(
        str(private.outside / "tools/.bin/pnpm"),
        "install",
        "--offline",
        "--store-dir",
        str(private.outside / "store"),
    )
    private.source = "packages/adult/index.js"

    result = private.judge(boundary(private), tests=["packages/app/a.test.js"])

    assert result.verdicts == {"boundary": KILLED}
    assert (result.record["suites"][0]["runner"], result.record["suites"][0]["root"]) == (
        "node",
        "packages/app",
    )


@pytest.mark.rotate("runner")
@pytest.mark.parametrize("runner", ["vitest4", "jest"])
@pytest.mark.parametrize(
    ("setting", "check"),
    [
        ("events.defaultMaxListeners = 50", "events.defaultMaxListeners === 50"),
        ("util.inspect.defaultOptions.depth = 9", "util.inspect.defaultOptions.depth === 9"),
        ("process.umask(0o75)", "process.umask() === 0o75"),
        ("process.stdout.columns = 99", "process.stdout.columns === 99"),
    ],
    ids=["accessor", "nested", "umask", "stdout"],
)
def test_a_mutant_inherits_no_setting_from_clean_code(project, runner, setting, check):
    CASES[runner].prepare(project)
    imports = 'import events from "node:events"; import util from "node:util";'
    project.append("adult.mjs", f"{imports}\nexport function setUp() {{ {setting}; }}")
    project.append(
        project.defaults["tests"][0],
        f'{imports} import {{setUp}} from "./adult.mjs";'
        f'it("set", () => {{ setUp(); if (!({check})) throw new Error("unset"); }});',
    )
    assert project.judge(project.mutant("unset", setting, "")).verdicts == {"unset": KILLED}


def test_a_lasting_jest_sees_each_mutant_under_node_22(project):
    CASES["jest"].prepare(project.use_conda())
    result = project.judge(boundary(project), untested(project), jobs=1)
    assert result.verdicts == {"boundary": KILLED, "untested": "survived"}
    assert {entry["method"] for entry in result.real} == {"warm"}


def test_mocha_gives_no_test_the_result_of_the_next(project):
    CASES["mocha"].prepare(project)
    project.write(
        "mocha.test.mjs",
        """
        import { isAdult } from "./adult.mjs";
        const check = () => { if (!isAdult(18)) throw new Error("no"); };
        describe("A", () => { beforeEach(check); it("one", () => {}); });
        describe("B", () => { it("two", check); });
        """,
    )
    assert project.judge(boundary(project)).entries["boundary"]["killedBy"]["name"] == "B two"
