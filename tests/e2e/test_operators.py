"""Each built-in rule, on a line of its own."""

import shutil
import subprocess

import pytest
import yaml
from harness import CONDA, ROOT, need

# Rule: the line, and a mutant that it must have.
OPERATORS = {
    "javascript": {
        "boundary": ("f(a >= b);", "f(a > b);"),
        "equality": ("f(a === b);", "f(a !== b);"),
        "arithmetic": ("f(a+-b);", "f(a- -b);"),
        "assignment": ("a += b;", "a -= b;"),
        "logic": ("f(a ?? b, a ?? b ?? c);", "f(a && b, a ?? b ?? c);"),
        "negation": ("f(!a);", "f(a);"),
        "condition": ("if (a) f();", "if (false) f();"),
        "condition.loop": ("while (a) f();", "while (false) f();"),
        "condition.and": ("f(a && b < c);", "f(a && true);"),
        "condition.or": ("f(a || b < c);", "f(a || false);"),
        "literal.boolean": ("f(true);", "f(false);"),
        "literal.number": ("f(2.5, 0x10);", "f(3.5, 0x10);"),
        "literal.string": ("f('text');", 'f("");'),
        "literal.empty": ("f('');", 'f("mutated");'),
        "literal.array": ("f([a]);", "f([]);"),
        "literal.empty-array": ("f(b, []);", 'f(b, ["mutated"]);'),
        "literal.object": ("f({ a });", "f({});"),
        "literal.regex": ("f(/^a/i);", "f(/(?:)/i);"),
        "optional": ("f(a?.b);", "f(a.b);"),
        "method": ("a.startsWith(b);", "a.endsWith(b);"),
        "call": ("f(a.filter(b));", "f(a );"),
        "return": ("f(() => a);", "f(() => undefined);"),
        "statement": ("if (b) throw a;", "if (b) ;"),
        "statement.case": ("switch (a) { case b: f(); }", "switch (a) { case NaN: f(); }"),
        "body": ("function g() { return b; }", "function g() {}"),
    },
    "python": {
        "boundary": ("f(a >= b)", "f(a > b)"),
        "boundary.second": ("f(a < b < c)", "f(a < b <= c)"),
        "equality": ("f(a is not b)", "f(a is b)"),
        "arithmetic": ("f(a // b)", "f(a * b)"),
        "assignment": ("a += b", "a -= b"),
        "logic": ("f(a and b)", "f(a or b)"),
        "negation": ("f(not a)", "f(a)"),
        "condition": ("f(a if b else c)", "f(a if False else c)"),
        "condition.loop": ("while a: f()", "while False: f()"),
        "condition.for": ("for a in b: f()", "for a in (): f()"),
        "literal.boolean": ("f(True)", "f(False)"),
        "literal.number": ("f(2)", "f(3)"),
        "literal.string": ("f('text', b'a' b'b')", "f(\"\", b'a' b'b')"),
        "literal.empty": ("f('')", 'f("mutated")'),
        "jump": ("for a in c: break", "for a in c: continue"),
        "method": ("f(min(a))", "f(max(a))"),
        "return": ("def g(): return(a)", "def g(): return None"),
        "statement": ("a.b = c", "pass"),
        "statement.decorator": (
            "@a\nclass C: pass",
            "@(lambda undecorated: undecorated)\nclass C: pass",
        ),
        "body": ("def h():\n    f()\n    g()", "def h():\n    pass"),
    },
    "rust": {
        "boundary": ("const A: T = a >= b;", "const A: T = a > b;"),
        "equality": ("const A: T = a == b;", "const A: T = a != b;"),
        "arithmetic": ("const A: T = a % b;", "const A: T = a / b;"),
        "assignment": ("fn f() { a += b }", "fn f() { a -= b }"),
        "logic": ("const A: T = a && b;", "const A: T = a || b;"),
        "negation": ("const A: T = !a;", "const A: T = a;"),
        "condition": ("fn f() { if a { b } }", "fn f() { if true { b } }"),
        "condition.loop": ("fn f() { while a {} }", "fn f() { while false {} }"),
        "literal.boolean": ("const A: T = true;", "const A: T = false;"),
        "literal.number": ("const A: T = 2_u8;", "const A: T = 3_u8;"),
        "literal.string": ('const A: T = "text";', 'const A: T = "";'),
        "method": ("const A: T = a.is_ok();", "const A: T = a.is_err();"),
        "return": ("fn f() -> T { return Some(a); }", "fn f() -> T { return None; }"),
        "statement": ("fn f() { a(); b }", "fn f() {  b }"),
        "statement.arm": (
            "fn f() { match a { _ => b.clear() } }",
            "fn f() { match a { _ => () } }",
        ),
        "body": ("fn f() { a }", "fn f() {}"),
        "body.bool": ("fn f() -> bool { a }", "fn f() -> bool { true }"),
        "body.integer": ("fn f() -> usize { a }", "fn f() -> usize { 1 }"),
        "body.float": ("fn f() -> f64 { a }", "fn f() -> f64 { 0.0 }"),
        "body.text": ("fn f() -> String { a }", 'fn f() -> String { "".into() }'),
        "body.option": ("fn f() -> Option<T> { a }", "fn f() -> Option<T> { None }"),
        "body.collection": ("fn f() -> Vec<T> { a }", "fn f() -> Vec<T> { Default::default() }"),
        "body.ordering": (
            "fn f() -> Ordering { a }",
            "fn f() -> Ordering { core::cmp::Ordering::Equal }",
        ),
        "body.result-bool": (
            "fn f() -> Result<bool, E> { a }",
            "fn f() -> Result<bool, E> { Ok(false) }",
        ),
        "body.result": (
            "fn f() -> io::Result<()> { a }",
            "fn f() -> io::Result<()> { Ok(Default::default()) }",
        ),
        "body.iterator": (
            "fn f() -> impl Iterator<Item = T> { a }",
            "fn f() -> impl Iterator<Item = T> { core::iter::empty() }",
        ),
    },
    "c": {
        "boundary": ("int f1(int a) { return a >= 2; }", "int f1(int a) { return a > 2; }"),
        "equality": ("int f2(int a) { return a == 2; }", "int f2(int a) { return a != 2; }"),
        "arithmetic": ("int f3(int *a) { return 2**a; }", "int f3(int *a) { return 2/ *a; }"),
        "assignment": ("void f4(int a) { a++; }", "void f4(int a) { a--; }"),
        "logic": ("int f5(int a) { return a && a; }", "int f5(int a) { return a || a; }"),
        "negation": ("int f6(int a) { return!a; }", "int f6(int a) { return a; }"),
        "condition": ("void f7(int a) { if (a) f4(a); }", "void f7(int a) { if (0) f4(a); }"),
        "condition.loop": ("void f8(int a) { for (; a;) {} }", "void f8(int a) { for (; 0;) {} }"),
        "literal.boolean": ("int v1 = true;", "int v1 = false;"),
        "literal.number": ("int v2[4] = {2u};", "int v2[4] = {3u};"),
        "literal.macro": ("#define LIMIT 18", "#define LIMIT 19"),
        "literal.string": ('char *v3 = "text";', 'char *v3 = "";'),
        "return": ("int f9(int a) { f4(a); return a; }", "int f9(int a) { f4(a); return 0; }"),
        "statement": ("void f10(int a) { a = 2; }", "void f10(int a) { ; }"),
        "body": ("void f11(int a) { f4(a); }", "void f11(int a) {}"),
        "body.scalar": ("long f12(int a) { return a; }", "long f12(int a) { return 1; }"),
        "body.pointer": ("int *f13(int *a) { return a; }", "int *f13(int *a) { return 0; }"),
    },
    "go": {
        "boundary": ("var _ = a >= b", "var _ = a > b"),
        "equality": ("var _ = a == b", "var _ = a != b"),
        "arithmetic": ("var _ = a % b", "var _ = a / b"),
        "assignment": ("func f() { a++ }", "func f() { a-- }"),
        "logic": ("var _ = a && b", "var _ = a || b"),
        "negation": ("var _ = !a", "var _ = a"),
        "condition": ("func f() { if a {} }", "func f() { if false && (a) {} }"),
        "condition.loop": ("func f() { for ; a; {} }", "func f() { for ; false && (a); {} }"),
        "literal.boolean": ("var _ = true", "var _ = false"),
        "literal.number": ("var _ = 2", "var _ = 3"),
        "literal.string": ('var _ = "text"', 'var _ = ""'),
        "jump": ("func f() { for { continue } }", "func f() { for { break } }"),
        "return": (
            "func f() T { return err }",
            "func f() T { return func() error { _ = err; return nil }() }",
        ),
        "statement": ("func f() { a(); b }", "func f() { if false { a() }; b }"),
        "body": ("func f() { b() }", "func f() { return; b() }"),
        "body.bool": ("func f() bool { b() }", "func f() bool { return true; b() }"),
        "body.number": ("func f() int { b() }", "func f() int { return 1; b() }"),
        "body.text": ("func f() string { b() }", 'func f() string { return ""; b() }'),
        "body.nil": ("func f() *T { b() }", "func f() *T { return nil; b() }"),
        "body.value-and-error": (
            "func f() (T, error) { b() }",
            "func f() (T, error) { return *new(T), nil; b() }",
        ),
    },
}
# The file's name, what it starts with, and a parser other than ast-grep's.
FILES = {
    "javascript": ("a.js", "", ["node", "--check"]),
    "python": ("a.py", "", ["/usr/bin/python3", "-m", "py_compile"]),
    "rust": ("a.rs", "", ["env", "RUSTC_BOOTSTRAP=1", "rustc", "-Zparse-crate-root-only"]),
    "c": ("a.c", "#include <stdbool.h>\n", ["cc", "-fsyntax-only", "-w"]),
    "go": ("a.go", "package a\n", [str(CONDA / "gofmt"), "-e"]),
}


def mutated(project, name, text):
    """Each text that a suggested mutant makes of this one."""
    need(shutil.which("ast-grep"), "ast-grep")
    result = project.write(name, text.encode()).run("suggest", name)
    assert result.status == 0, result.text
    entries = yaml.safe_load(result.out) or []
    assert all(text.count(entry["find"]) == 1 for entry in entries)
    return [text.replace(entry["find"], entry["replace"]) for entry in entries]


@pytest.mark.parametrize("language", OPERATORS)
def test_each_operator_makes_its_mutant_once_and_all_of_them_parse(project, language):
    table = OPERATORS[language]
    files = (ROOT / "src/language" / language / "rules").iterdir()
    assert set(table) == {
        rule["id"]
        for file in files
        for rule in yaml.safe_load_all(file.read_text())
        if "message" in rule
    }
    name, head, parser = FILES[language]
    text = head + "".join(f"{line}\n" for line, _ in table.values())

    mutants = mutated(project, name, text)

    squeezed = ["".join(each.split()) for each in mutants]
    assert len(set(squeezed)) == len(mutants)
    for rule, (line, wanted) in table.items():
        assert "".join(f"\n{text}".replace(f"\n{line}\n", f"\n{wanted}\n").split()) in squeezed, (
            rule
        )
    for each in mutants:
        done = subprocess.run(
            [*parser, name],
            cwd=project.write(name, each.encode()).path,
            capture_output=True,
            check=False,
        )
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.ts",
            "type A = 'a' | 1;\ninterface B { c: true }\ndeclare const d: 2;\nimport e from 'e';\nlet f: Array<'g'>;\n",
        ),
        ("a.tsx", "export type P = { size: 1 | 2 };\n"),
        ("b.js", "import a from 'a';\nexport { a as null };\n"),
        ("a.js", "'use strict';\nif (import.meta.vitest) { f(1 + 2); }\n"),
        (
            "a.py",
            "'''Words.'''\n__all__ = ['a']\nT = TypeVar('T')\nif TYPE_CHECKING:\n    f(1)\nassert a > 1\nx: int | None\n",
        ),
        (
            "a.rs",
            "#[cfg(test)]\n#[allow(unused)]\nmod tests { fn a() -> u8 { 1 } }\n#[cfg(not(test))]\nfn b() -> u8 { 1 }\n",
        ),
        ("a.c", "#if A > 1\n#endif\n#if 0\nint a = 1;\n#endif\n"),
        ("a.go", "// Code generated by hand. DO NOT EDIT.\npackage a\nvar a = 1\n"),
    ],
)
def test_what_no_test_could_kill_has_no_mutant(project, name, text):
    assert mutated(project, name, text) == []


def test_an_annotation_has_no_mutant_but_a_default_and_a_cast_keep_theirs(project):
    mutants = mutated(
        project, "a.py", "def f(x: int | None, n: int = 10 - 4):\n    return cast(int | None, x)\n"
    )
    assert all("(x: int | None, n: int =" in each for each in mutants)
    assert any("10 + 4" in each for each in mutants) and any(
        "cast(int & None" in each for each in mutants
    )


def test_a_function_that_only_runs_a_command_loses_its_whole_body_mutant(project):
    functions = {
        "direct": 'Command::new("a").status().is_ok()',
        "through": "direct()",
        "further": "through()",
        "branching": "if a { direct() } else { b }",
        "plain": "b",
    }
    mutants = mutated(
        project,
        "a.rs",
        "".join(f"fn {name}() -> bool {{ {body} }}\n" for name, body in functions.items()),
    )
    assert [
        name
        for name in functions
        if any(f"fn {name}() -> bool {{ true }}" in each for each in mutants)
    ] == ["branching", "plain"]
    assert any("is_err" in each for each in mutants)


def test_a_comment_cannot_switch_the_rules_off(project):
    assert mutated(project, "a.py", "# ast-grep-ignore\nA = True\n") == [
        "# ast-grep-ignore\nA = False\n"
    ]


def test_a_call_of_type_is_no_type_and_a_yield_has_a_result(project):
    mutants = mutated(project, "a.py", "def f(a):\n    type(a).n = a.n + a\n    yield a\n")
    assert any("a.n - a" in each for each in mutants) and any(
        "yield None" in each for each in mutants
    )


@pytest.mark.parametrize(
    ("name", "form", "edits"),
    [
        (
            "a.rs",
            "macro_rules! m {{ ($($a:expr),* ; $n:expr => $b:ty) => {{ {} }} }}\n",
            {
                "$n>=$a": ["$n>$a"],
                "f(|| !a && b)": ["f(|| a && b)", "f(|| !a || b)"],
                "Vec::<u8>::new(*a, &b, c.0, 'x', \"1 + 2\") /* 3 */": [],
                "$(g($a, 7);)* true": ["$(g($a, 8);)* true", "$(g($a, 7);)* false"],
            },
        ),
        ("a.rs", "m! {{ {} }}\n", {"a - b": ["a + b"], "debug_assert!(a)": []}),
        (
            "a.c",
            "#define M(a, b) {}\n",
            {"((a) < \\\n (b))": ["((a) <= \\\n (b))"], "(char *)a->b": []},
        ),
    ],
)
def test_the_tokens_of_a_macro_are_mutated_one_by_one(project, name, form, edits):
    for body, wanted in edits.items():
        assert mutated(project, name, form.format(body)) == [form.format(each) for each in wanted]


@pytest.mark.parametrize(
    ("name", "form"), [("a.py", "A = {}\n"), ("a.js", "f({});\n"), ("a.c", "int a[] = {{{}}};\n")]
)
def test_a_long_line_has_the_mutants_that_short_ones_have(project, name, form):
    items = [f'g({n}, "a, b" + x)' for n in range(100, 180)]
    joiner = ", \\\n" if name == "a.py" else ", \n"
    short = [
        each.replace(joiner, ", ")
        for each in mutated(project, name, form.format(joiner.join(items)))
    ]
    assert len(short) > 80 and mutated(project, name, form.format(", ".join(items))) == short
