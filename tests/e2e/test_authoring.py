"""init, suggest and import, and the files that describe the command line and the formats."""

import difflib
import json
import re
import shutil
import signal

import jsonschema
import pytest
import yaml
from harness import ROOT, is_alive, need, python, vitest, wait_for

PROJECTS = {
    "python": python,
    "vitest": lambda project: vitest(project).write(
        "adult.test.mjs", project.read("vitest.test.mjs")
    ),
    "rust": lambda project: project.use("rust", "src/lib.rs"),
    "go": lambda project: project.use("go", "adult.go").use_conda(),
    "c": lambda project: project.use("c", "adult.c"),
}


@pytest.mark.parametrize("name", PROJECTS)
def test_init_prints_a_spec_that_runs_as_it_is(project, name):
    need(shutil.which("ast-grep"), "ast-grep")
    printed = PROJECTS[name](project).commit().run("init", project.source)
    assert (printed.status, printed.err) == (0, "")
    jsonschema.validate(
        yaml.safe_load(printed.out), json.loads((ROOT / "schemas/spec.json").read_text())
    )
    result = project.write("spec.yaml", printed.out.encode()).commit().round()
    assert result.status == 1, result.text
    assert result.real[0]["verdict"] == "killed"


def test_suggest_keeps_to_its_lines_and_its_entries_fit_a_crlf_file(project):
    need(shutil.which("ast-grep"), "ast-grep")
    python(project).write(
        "adult.py",
        project.read("adult.py")
        .replace("return age >= 18", "limit = 18\n    return age >= limit")
        .replace("\n", "\r\n")
        .encode(),
    )
    entries = project.run("suggest", "adult.py:8-9").out
    assert set(re.findall(r"# Line (\d+)", entries)) == {"8", "9"} and "|2-" in entries
    assert set(project.judge(*yaml.safe_load(entries)).verdicts.values()) == {"killed test"}


def imported(project, listing):
    printed = (
        project.write("ignored/list.json", listing.encode())
        .commit()
        .run("import", "ignored/list.json")
    )
    assert printed.status == 0, printed.text
    return project.write("spec.yaml", printed.out.encode()).commit().round()


def span(line, start, end):
    return {"start": {"line": line, "column": start}, "end": {"line": line, "column": end}}


def test_import_reads_a_stryker_report(project):
    vitest(project).edit("adult.mjs", "return age >= 18", "/* \U0001f382 */ return age >= 18")
    mutants = [
        {
            "id": "7",
            "mutatorName": "EqualityOperator",
            "replacement": "age > 18",
            "location": span(7, 19, 28),
            "status": "Survived",
        }
    ]
    report = {
        "files": {"adult.mjs": {"source": project.read("adult.mjs"), "mutants": mutants}},
        "testFiles": {"vitest.test.mjs": {"tests": [{}]}},
    }
    result = imported(project, json.dumps(report))
    assert (result.verdicts, result.entries["7"]["find"]) == ({"7": "killed test"}, "age >= 18")
    assert (
        project.append("adult.mjs", "// more")
        .run("import", "ignored/list.json")
        .is_refused("has changed since")
    )


def test_import_reads_the_list_of_cargo_mutants(project):
    listing = [
        {
            "package": "adult",
            "file": "src/lib.rs",
            "function": None,
            "span": span(9, 16, 18),
            "replacement": "<",
            "genre": "BinaryOperator",
        }
    ]
    assert imported(project.use("rust", "src/lib.rs"), json.dumps(listing)).verdicts == {
        "lib.rs-9": "killed test"
    }


def test_import_reads_the_dump_of_cosmic_ray(project):
    before = python(project).read("adult.py")
    diff = difflib.unified_diff(
        before.split("\n"),
        before.replace(">= 18", "> 18").split("\n"),
        "aadult.py",
        "badult.py",
        lineterm="",
    )
    item = {
        "job_id": "1",
        "mutations": [
            {
                "module_path": "adult.py",
                "operator_name": "core/ReplaceComparisonOperator_GtE_Gt",
                "occurrence": 0,
            }
        ],
    }
    result = {"worker_outcome": "normal", "diff": "\n".join(["--- mutation diff ---", *diff])}
    assert (
        list(imported(project, f"{json.dumps([item, result])}\n" * 2).verdicts.values())
        == ["killed test"] * 2
    )
    assert (
        project.write("ignored/list.json", json.dumps([item, None]))
        .run("import", "ignored/list.json")
        .is_refused("cosmic-ray exec")
    )


def test_the_manual_and_the_completions_name_every_command_and_flag(project):
    usage = project.run("--help").out
    flags = re.findall(
        r'^    \{"([a-z-]+)", TAKES', (ROOT / "src/cli/options.c").read_text(), re.MULTILINE
    )
    commands = re.findall(
        r'^    \{"([a-z]+)", command_', (ROOT / "src/cli/main.c").read_text(), re.MULTILINE
    )
    assert len(flags) > 15 and len(commands) == 9
    texts = {path.name: path.read_text().replace("\\-", "-") for path in (ROOT / "data").iterdir()}
    for name, text in {**texts, "--help": usage}.items():
        assert [
            word for word in flags + commands if not re.search(rf"(?<![a-z]){word}\b", text)
        ] == [], name


@pytest.mark.parametrize(
    ("schema", "path", "spec"),
    [
        ("spec", (), "nonsense: 1"),
        ("spec", ("properties", "mutants", "items"), "mutants: [{nonsense: 1}]"),
        ("config", (), "nonsense: 1"),
        ("config", ("properties", "exempt", "items"), "exempt: [{nonsense: 1}]"),
    ],
)
def test_the_schemas_have_the_keys_that_the_parser_takes(project, schema, path, spec):
    described = json.loads((ROOT / f"schemas/{schema}.json").read_text())
    for step in path:
        described = described[step]
    said = (
        project.write("mutate.yaml", spec)
        .commit()
        .run(*(["gate"] if schema == "config" else ["--check", "mutate.yaml"]))
        .err
    )
    assert set(re.search(r"takes (.*)", said)[1].split(", ")) == set(described["properties"]) - {
        "$schema"
    }
    assert set(re.findall(r"needs `(\w+)`", said)) >= set(described.get("required", []))


def test_the_record_schema_has_the_keys_that_mutate_writes():
    written = set(
        re.findall(r'MEMBER\(\w+, \w+, "(\w+)"', (ROOT / "src/record/format.c").read_text())
    )
    described = set()
    json.loads(
        (ROOT / "schemas/record.json").read_text(),
        object_hook=lambda each: described.update(each.get("properties", ())) or each,
    )
    assert written == described


def test_init_passes_on_the_run_keys_of_the_config(project):
    python(project).write("mutate.yaml", "command: [my-pytest, '-x']\nenv: {A: 'b=c'}\n")
    spec = yaml.safe_load(project.run("init", "adult.py").out)
    assert (spec["command"], spec["env"]) == (["my-pytest", "-x"], {"A": "b=c"})


def test_init_lists_the_tests_that_require_their_whole_package(project):
    project.use("javascript", "index.js").use_packages("node")
    project.write("package.json", '{"scripts": {"test": "mocha"}}')
    project.write("index.js", "// Ages.\nexports.isAdult = (age) => age >= 18;\n")
    for name, module in {"one": "../index.js", "two": ".."}.items():
        project.write(f"test/{name}.js", f"require('{module}');\nit('{name}', () => {{}});\n")
    assert project.run("init", "index.js").says("test/one.js", "test/two.js")


def test_a_signal_while_init_configures_a_build_leaves_nothing(project):
    project.use("c", "adult.c").append(
        "meson.build", """run_command('sh', '-c', 'echo $$ >"$OUTSIDE/pid"; exec sleep 400')"""
    )
    process = project.commit().start("init", "adult.c")
    pid = project.outside / "pid"
    wait_for(lambda: pid.exists() and pid.read_text())
    process.terminate()
    assert project.finish(process).status == -signal.SIGTERM
    assert not is_alive(pid.read_text().strip()) and not list(project.tmp.iterdir())
