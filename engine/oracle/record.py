"""Writes random programs, runs them on a real library and records what they print and raise."""

import argparse
import contextlib
import importlib
import warnings
from collections.abc import Iterator
from pathlib import Path

from dice import Dice
from program import Ended, Family, Library, Program, Unsuitable

HERE = Path(__file__).parent
DIALECTS = sorted(path.parent.name for path in HERE.glob("libraries/*/__init__.py"))
ATTEMPTS = 100


def write_program(library: Library, family: Family, dice: Dice) -> Program:
    for _ in range(ATTEMPTS):
        program = Program()
        with contextlib.suppress(Unsuitable), warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            with contextlib.suppress(Ended):
                program.add(library.preamble)
                family.write(dice, program)
            library.vet(program, [str(warning.message) for warning in caught])
            return program
    raise RuntimeError(f"{family.name} gave no suitable program in {ATTEMPTS} attempts")


def recordings(
    dialect: str, library: Library, families: list[Family], count: int, seed: int
) -> Iterator[str]:
    total = sum(family.share for family in families)
    for family in families:
        for number in range(round(count * family.share / total)):
            # Each program has its own dice, so a change to one family leaves the others' recordings alone.
            program = write_program(library, family, Dice(f"{seed}/{family.name}/{number}"))
            yield program.recording(dialect, family.name, number)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dialect", nargs="?", choices=DIALECTS, default="numpy")
    parser.add_argument("--count", type=int, help="about how many programs (default: the families' shares)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", metavar="PREFIX", help="only families whose names start so")
    parser.add_argument("--out", type=Path, help="default: the recording that the tests replay")
    options = parser.parse_args()

    library: Library = importlib.import_module(f"libraries.{options.dialect}").LIBRARY
    families = [family for family in library.families if family.name.startswith(options.only)]
    if not families:
        parser.error(f"no family starts with {options.only!r}")
    if options.only and not options.out:
        parser.error("--only needs --out, or it would drop the other families from the tests' recording")
    count = sum(family.share for family in families) if options.count is None else options.count
    lines = list(recordings(options.dialect, library, families, count, options.seed))
    out = options.out or HERE / "recordings" / f"{options.dialect}.jsonl"
    out.write_text("".join(lines))
    print(f"{len(lines)} programs, {out.stat().st_size:,} bytes: {out}")


if __name__ == "__main__":
    main()
