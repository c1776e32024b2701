"""What real code does that a reused process, or a choice of tests, could get wrong.

In each text, `§` stands for a number that makes its names unique, and `«a|b|c»` for the code `a`
with the mutants `b` and `c`. Tests know the module as `m`, and `FILE` is its file.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Habit:
    source: str
    # The bodies of its tests, in their order.
    tests: list[str]
    # Code for the top of the test file, and for conftest.py or the set-up file.
    top: str = ""
    set_up: str = ""
