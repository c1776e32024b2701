from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path

from .costs import COSTS
from .pulls import PULLS, measure_pull
from .rounds import measure
from .workloads import WORKLOADS


def main() -> int:
    names = [*WORKLOADS, *PULLS, *COSTS]
    parser = argparse.ArgumentParser(
        prog="tools/bench", description="Exits 1 if a verdict differs from a plain run's."
    )
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(names)}")
    parser.add_argument(
        "--sample",
        type=int,
        default=sys.maxsize,
        metavar="N",
        help="run the plain loop on N mutants, and scale its time",
    )
    parser.add_argument(
        "--times",
        type=int,
        default=1,
        metavar="N",
        help="give a pull request N times as many other tests",
    )
    parser.add_argument("--cold", action="store_true", help="also compare with --cold")
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="set the projects up there, and leave them"
    )
    options = parser.parse_args()
    if set(options.names) - set(names):
        parser.error(f"choose from {', '.join(names)}")
    agrees = True
    for name in options.names or names:
        with tempfile.TemporaryDirectory(prefix="bench-") as temporary:
            folder = (options.keep or Path(temporary)).resolve() / name
            folder.mkdir(parents=True)
            if name in COSTS:
                COSTS[name](folder)
            elif name in PULLS:
                agrees &= measure_pull(name, folder, options)
            else:
                agrees &= measure(name, folder, WORKLOADS[name](folder), options)
    return int(not agrees)


sys.exit(main())
