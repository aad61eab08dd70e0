"""Programs that print arrays and scalars."""

import math

from dice import Dice
from program import Program

from .tensors import COMPLEXES, DTYPES, FLOATS, counting, literal, random_shape
from .values import edge_number

WRAPPING = ((18,), (23,), (30,), (2, 17), (1, 1, 2, 15))
SUMMARISED = ((1001,), (2, 600), (500, 3), (40, 40), (2, 1, 900))


def random_float(d: Dice, exponent: int) -> str:
    if d.chance(0.12):
        return d.pick("np.nan", "np.inf", "-np.inf", "0.0", "-0.0")
    if d.chance(0.15):
        # Nine binary places make a tie at the eighth decimal one.
        return f"{d.randrange(1, 2048, 2)} / 512"
    digits = round(d.uniform(-10, 10), d.pick(0, 1, 2, 4, 9))
    return f"{digits}e{exponent + d.pick(0, 0, 0, 1, 3)}".removesuffix("e0")


def program(d: Dice, p: Program) -> None:
    dtype = d.pick(*DTYPES, *FLOATS, *FLOATS, *COMPLEXES)
    exponent = d.pick(0, 0, 0, -2, -4, -5, 2, 5, 7, 15, -100)

    def entry() -> str:
        if dtype in COMPLEXES:
            return f"complex({random_float(d, exponent)}, {random_float(d, 0)})"
        return random_float(d, exponent) if dtype in FLOATS else edge_number(d, dtype)

    match d.weighted({"small": 6, "scalar": 2, "tiled": 2, "counting": 2}):
        case "small":
            p.add(f"x = {literal(random_shape(d, max_size=6), entry, dtype)}")
        case "scalar":
            p.add(f"x = np.{dtype}({entry()})")
        case "tiled":
            shape = d.choice(WRAPPING + SUMMARISED)
            p.add(f"x = {literal((3,), entry, dtype)}[np.arange({math.prod(shape)}) % 3].reshape({shape})")
        case _:
            p.add(f"x = {counting(d.choice(WRAPPING + SUMMARISED), dtype)}{d.maybe('[::-1]')}")
    p.print(d.pick("x", "repr(x)", "repr(x)", "[x]"))
