"""Runs the programs of language.txt, and random expressions, on CPython and records what they do."""

import argparse
import contextlib
import warnings
from collections.abc import Iterator
from pathlib import Path

from dice import Dice
from program import Ended, Program

HERE = Path(__file__).parent
INTEGERS = ["0", "1", "-1", "7", "-12345", "255", "2**31", "2**53 - 1", "-2**53", "10**25", "True"]
FLOATS = ["0.0", "-0.0", "0.5", "2.5", "-1234.5678", "1e-7", "1e16", "0.1", "999.9996", "1e23", "1e999"]
OPERATORS = ["+", "-", "*", "/", "//", "%", "&", "|", "^", "<", "==", ">="]
SPEC_PARTS = [["<", "*^", "=", "0>"], ["+", " "], ["z"], ["#"], ["0"], ["1", "9", "14"], [",", "_"]]
PRECISIONS = ["", "", ".0", ".1", ".3", ".20"]
RANDOM_LINES = 25


def written_programs() -> Iterator[tuple[str, str]]:
    for section in (HERE / "language.txt").read_text().split("=== ")[1:]:
        name, _, code = section.partition("\n")
        if name == "each line fails":
            yield from (("errors", line.replace("⏎", "\n")) for line in code.splitlines())
        else:
            yield "programs", code


def arithmetic(dice: Dice) -> str:
    left, right = (dice.choice(INTEGERS + FLOATS) for _ in range(2))
    return f"({left}) {dice.choice(OPERATORS)} ({right})"


def formatting(dice: Dice) -> str:
    value = dice.choice([*INTEGERS, *FLOATS, "'text'"])
    if dice.chance(0.25):
        flags = "".join(flag for flag in "-+ #0" if dice.chance(0.2))
        field = flags + dice.choice(["", "9"]) + dice.choice(PRECISIONS) + dice.choice("dsrxoefgG")
        return f"'%{field}' % ({value})"
    options = "".join(dice.choice(part) for part in SPEC_PARTS if dice.chance(0.25))
    return f"format({value}, '{options}{dice.choice(PRECISIONS)}{dice.choice(['', '', *'dxbefgG%s'])}')"


def recordings(count: int, seed: int) -> Iterator[str]:
    for number, (family, code) in enumerate(written_programs()):
        program = Program()
        with contextlib.suppress(Ended):
            program.run(code)
        yield program.recording("numpy", f"language-{family}", number)
    for write in (arithmetic, formatting):
        for number in range(count):
            dice, program = Dice(f"{seed}/{write.__name__}/{number}"), Program()
            for _ in range(RANDOM_LINES):
                program.attempt(f"print(repr({write(dice)}))")
            yield program.recording("numpy", f"language-{write.__name__}", number)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=16, help="random programs per family")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=HERE / "recordings" / "language.jsonl")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    options.out.write_text("".join(recordings(options.count, options.seed)))


if __name__ == "__main__":
    main()
