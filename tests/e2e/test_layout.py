"""The code is laid out as docs/architecture.md says, and the manual's links lead somewhere."""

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
