"""Writes the C table that src/base/assets.h declares. Usage: embed.py OUTPUT ROOT FILE..."""

import os
import sys
from pathlib import Path


def literal(data: bytes) -> str:
    return "(const char[]){" + "".join(f"'\\x{byte:02x}'," for byte in data) + "0}"


def main(output: str, root: str, *files: str) -> None:
    rows = [
        f'    {{"{os.path.relpath(file, root)}", {literal(Path(file).read_bytes())}}},\n'
        for file in files
    ]
    Path(output).write_text(
        '#include "base/assets.h"\n\nconst Asset assets[] = {\n' + "".join(rows) + "    {0},\n};\n"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
