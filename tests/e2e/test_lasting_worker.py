"""A vitest worker that outlives its runs never changes a verdict."""

import pytest
from harness import agree, boundary, untested, vitest

KILLED = "killed test"


def test_a_constant_and_a_default_are_seen_by_a_lasting_vitest_worker(project):
    vitest(project).append("adult.mjs", "export const pick = (n = 3) => n;").append(
        "vitest.test.mjs",
        'import {pick} from "./adult.mjs"; it("pick", () => { if (pick() !== 3) throw new Error("no"); });',
    )
    result = agree(
        project,
        project.mutant("constant", '"second"', '"2nd"'),
        project.mutant("default", "n = 3", "n = 4"),
    )
    assert [(entry["verdict"], entry["method"]) for entry in result.real] == [
        ("killed", "warm")
    ] * 2


def test_a_subprocess_of_vitest_runs_the_mutant(project):
    vitest(project).write(
        "vitest.test.mjs",
        """
        import {execFileSync} from "node:child_process"; import {test} from "vitest";
        const code = 'import("./adult.mjs").then((m) => process.exit(+!m.isAdult(18)))';
        test("child", () => { execFileSync(process.execPath, ["-e", code], {env: {}}); });
        """,
    )
    assert agree(project, boundary(project), untested(project)).verdicts == {
        "boundary": KILLED,
        "untested": "survived",
    }


@pytest.mark.parametrize(
    "place", ["globalThis", "process.env", "process", "Array.prototype", "fs", "installed"]
)
def test_state_that_one_file_leaves_neither_hides_a_mutant_nor_kills_one(project, place):
    vitest(project).write("lib/node_modules/store/index.js", "module.exports = {};")
    project.write("lib/store.js", 'export {default} from "store";')
    header = 'import fs from "node:fs"; import {test, expect} from "vitest"; import {isAdult, nextYear} from "./adult.mjs";'
    header += 'import installed from "./lib/store.js";' if place == "installed" else ""
    project.write(
        "a.test.js",
        header
        + f'test("a", () => {{ {place}.seen = "true"; if (nextYear(1) !== 2) {place}.broken = "yes"; }});',
    )
    project.write(
        "b.test.js",
        header
        + f'test("b", () => {{ expect({place}.seen ?? String(isAdult(18))).toBe("true"); expect({place}.broken).toBeUndefined(); }});',
    )
    result = project.judge(boundary(project), untested(project), tests=["a.test.js", "b.test.js"])
    assert result.verdicts == {"boundary": KILLED, "untested": "survived"}


@pytest.mark.thorough
def test_a_name_filter_that_matches_nothing_is_noticed(project):
    vitest(project).write(
        "vitest.test.mjs",
        r"""
        import {describe, expect, test} from "vitest"; import {isAdult} from "./adult.mjs";
        describe("a.b (c) [d] > e", () => describe("", () => test("$x+\\ \0|", () => expect(isAdult(18)).toBe(true))));
        """,
    )
    result = agree(project, boundary(project))
    assert result.verdicts == {"boundary": KILLED}
    assert "mutant, executing tests, shortcut: missing" in result.entries["boundary"]["runs"]


def test_a_worker_that_serves_an_earlier_module_gives_no_verdict(project):
    vitest(project).write(
        "vitest.config.js",
        """
        import fs from "node:fs";
        const kept = new Map();
        const load = (id) => id.endsWith("adult.mjs") ? kept.get(id) ?? kept.set(id, fs.readFileSync(id, "utf8")).get(id) : null;
        export default {plugins: [{name: "remember", enforce: "pre", load}]};
        """,
    )
    result = agree(project, boundary(project), untested(project), cold_since="may remember")
    assert result.verdicts == {"boundary": KILLED, "untested": "survived"}


def test_a_module_that_node_itself_keeps_is_never_served_stale(project):
    vitest(project).write(
        "adult.cjs",
        "// Legal age.\nexports.isAdult = (age) => age >= 18;\nexports.next = (age) => age + 1;\n",
    )
    project.write(
        "vitest.test.mjs",
        'import {test, expect} from "vitest"; test("a", () => expect(require("./adult.cjs").isAdult(18)).toBe(true));',
    )
    project.source = "adult.cjs"
    assert agree(project, boundary(project), untested(project)).verdicts == {
        "boundary": KILLED,
        "untested": "survived",
    }


@pytest.mark.parametrize(
    ("trace", "hides", "lasts"),
    [
        ("Object.freeze(Math)", "Object.isFrozen(Math)", False),
        ("Object.setPrototypeOf(Math, {seen: true})", "Math.seen", False),
        (
            "const old = Date; delete globalThis.Date; globalThis.Date = old",
            'Object.keys(globalThis).includes("Date")',
            True,
        ),
    ],
    ids=["frozen", "prototype", "put back"],
)
def test_a_worker_lasts_only_if_its_objects_can_be_as_they_were(project, trace, hides, lasts):
    header = 'import {test, expect} from "vitest"; import {isAdult} from "./adult.mjs";'
    vitest(project).write("a.test.js", header + f'test("a", () => {{ {trace} }});')
    project.write(
        "count.cjs",
        'require("fs").appendFileSync(`${process.env.OUTSIDE}/starts`, `${process.argv[1]}\\n`);',
    )
    project.env["NODE_OPTIONS"] = "--require ./count.cjs"
    project.write(
        "b.test.js", header + f'test("b", () => expect(!!({hides}) || isAdult(18)).toBe(true));'
    )
    result = project.judge(boundary(project), tests=["a.test.js", "b.test.js"], jobs=1)
    assert (result.verdicts, result.real[0]["method"]) == ({"boundary": KILLED}, "warm")
    assert (
        (project.outside / "starts").read_text().count("inside/vitest/worker.mjs") == 1
    ) == lasts


@pytest.mark.rotate("version")
@pytest.mark.parametrize("version", [4, 5])
def test_edits_to_imports_exports_and_classes_are_judged_warm(project, version):
    vitest(project, version).write(
        "parts.mjs",
        "export const LIMIT = 18, LESS = 17; export class Base {} export class Other {}",
    )
    project.write(
        "adult.mjs",
        """
        import {Base, LESS, LIMIT, Other} from "./parts.mjs";
        export const isAdult = (age) => age >= LIMIT;
        const nextYear = (age) => age + 1;
        class Second extends Base {}
        // Legal age.
        """,
    )
    project.write(
        "vitest.test.mjs",
        'import {test, expect} from "vitest"; import {isAdult} from "./adult.mjs"; test("a", () => expect([17, 18].map(isAdult)).toEqual([false, true]));',
    )
    edits = {
        "harmless": ("(age) => age + 1", "(age) => age + LESS", "survived"),
        "imported": (">= LIMIT", ">= LESS", KILLED),
        "unexported": ("export const isAdult", "const isAdult", KILLED),
        "superclass": ("extends Base", "extends Other", "survived"),
    }
    result = project.judge(*(project.mutant(id, *edit[:2]) for id, edit in edits.items()), jobs=1)
    assert result.verdicts == {id: edit[2] for id, edit in edits.items()}
    assert {entry["method"] for entry in result.real} == {"warm"}


@pytest.mark.rotate("version")
@pytest.mark.parametrize("version", [4, 5])
@pytest.mark.parametrize(
    ("module", "setting", "check"),
    [
        ("stream", "setDefaultHighWaterMark(true, 9)", "getDefaultHighWaterMark(true)"),
        ("os", "level = 9", "level"),
    ],
    ids=["hidden", "open"],
)
def test_a_mutant_inherits_nothing_through_one_of_nodes_modules(
    project, version, module, setting, check
):
    header = f'import own from "node:{module}";'
    vitest(project, version).append("adult.mjs", f"{header} own.{setting};")
    project.write(
        "vitest.test.mjs",
        f'{header} import {{test, expect}} from "vitest"; import "./adult.mjs"; test("a", () => expect(own.{check}).toBe(9));',
    )
    assert project.judge(project.mutant("unset", f"own.{setting}", "")).verdicts == {
        "unset": KILLED
    }


def test_output_that_comes_after_a_files_end_holds_nothing_up(project):
    vitest(project).append(
        "vitest.test.mjs",
        'import {afterAll} from "vitest"; afterAll(() => { queueMicrotask(() => console.log("late")); setImmediate(() => console.log("later")); });',
    )
    result = project.judge(boundary(project), untested(project), jobs=1)
    assert result.verdicts == {"boundary": KILLED, "untested": "survived"}
    assert {entry["method"] for entry in result.real} == {"warm"}


def test_a_commonjs_package_is_new_for_each_run_of_a_lasting_worker(project):
    vitest(project)
    (project.path / "deep/node_modules/tally").mkdir(parents=True)
    project.write("deep/node_modules/tally/index.js", "exports.next = require('./count.js');")
    project.write("deep/node_modules/tally/count.js", "let n = 0; module.exports = () => ++n;")
    project.write(
        "deep/tally.test.mjs",
        """
        import {expect, test} from "vitest"; import tally, {next} from "tally"; import {isAdult} from "../adult.mjs";
        test("counts", () => expect([next(), tally.next(), isAdult(18)]).toEqual([1, 2, true]));
        """,
    )
    result = project.judge(
        boundary(project), untested(project), tests=["deep/tally.test.mjs"], jobs=1
    )
    assert result.verdicts == {"boundary": KILLED, "untested": "survived"}
    assert {entry["method"] for entry in result.real} == {"warm"}
    logs = "".join(log.read_text() for log in project.path.glob(".mutate/rounds/*/logs/*"))
    assert "new worker" not in logs and "is replaced" not in logs
