"""The code is laid out as docs/architecture.md says, and the manual's links lead somewhere."""

import graphlib
import json
import re

from harness import ROOT

ROWS = re.findall(
    r"^\| `(\w+)` \| [^|]+ \|(.*)\|$",
    (ROOT / "docs/architecture.md").read_text().split("## ")[0],
    re.MULTILINE,
)
HEADERS = {
    "cJSON": "cjson/",
    "libcrypto": "openssl/",
    "libyaml": "yaml.h",
    "libgit2": "git2.h",
    "expat": "expat.h",
}


def test_a_part_includes_only_the_parts_above_it_and_its_own_libraries():
    parts = [name for name, _ in ROWS]
    assert sorted(parts) == sorted(path.name for path in (ROOT / "src").iterdir() if path.is_dir())
    for index, (part, libraries) in enumerate(ROWS):
        for path in (ROOT / "src" / part).rglob("*.[ch]"):
            text = path.read_text()
            assert set(re.findall(r'#include "(\w+)/', text)) <= set(parts[: index + 1]), path
            assert all(
                library in libraries
                for library, header in HEADERS.items()
                if f"#include <{header}" in text
            ), path


def test_each_link_in_the_manual_has_its_page_and_heading():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists(), (page, file)
            if heading:
                titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                assert heading in [title.lower().replace(" ", "-") for title in titles], (
                    page,
                    heading,
                )


def test_the_files_of_a_round_include_each_other_in_no_circle():
    uses = {}
    for path in (ROOT / "src/round").glob("*.[ch]"):
        included = set(re.findall(r'#include "round/(\w+)', path.read_text()))
        uses.setdefault(path.stem, set()).update(included - {path.stem})
    order = list(graphlib.TopologicalSorter(uses).static_order())
    assert order.index("run") < order.index("judge") < order.index("opening") < order.index("round")


def test_a_function_that_can_give_way_says_so_in_its_name():
    functions = [
        found
        for path in (ROOT / "src").rglob("*.c")
        for found in re.findall(r"(?ms)(\w+)\([^;{]*\)\n\{\n(.*?)^\}", path.read_text())
    ]
    waiting = [name for name, body in functions if re.search(r"await\w*\(", body)]
    assert waiting and [name for name in waiting if "await" not in name] == []


def test_the_schemas_list_the_runners_that_are_built():
    listed = re.findall(r"'(\w+)',\n", (ROOT / "src/runner/meson.build").read_text().split("]")[0])
    for name in ("spec", "config"):
        schema = json.loads((ROOT / f"schemas/{name}.json").read_text())
        assert schema["properties"]["runner"]["enum"] == listed
