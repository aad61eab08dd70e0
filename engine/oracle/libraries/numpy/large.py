"""Programs on tensors that span many GPU workgroups. They print checksums that depend on position."""

import math

from dice import Dice
from program import Program

from .tensors import DTYPES, Shape, commas, scattered

SHAPES = ((300007,), (523, 577), (3, 100003), (65537, 3), (61, 67, 71), (7, 11, 53, 59))


def hashed(d: Dice, shape: Shape, modulus: int) -> str:
    """Numbers below `modulus` with no short period."""
    size = math.prod(shape)
    return (
        f"(np.arange({size}) * {d.pick(7919, 104729, 611953)} % 1000003 % {modulus}).reshape({commas(shape)})"
    )


def large_index(d: Dice, p: Program, shape: Shape) -> str:
    axis = d.randrange(len(shape))
    lead = ":, " * axis
    match d.pick("slices", "axis", "points", "mask", "axis mask"):
        case "slices":
            return commas(d.pick("::-1", "1:", "1::2", ":-1", "::-3") for _ in shape)
        case "axis":
            dtype = d.pick("int32", "int64")
            p.add(
                f"i = {hashed(d, (shape[axis] + 1,), shape[axis])}.astype(np.{dtype}) - {d.pick(0, shape[axis])}"
            )
            return f"{lead}i"
        case "points":
            count = d.pick(70001, 200003)
            return commas(hashed(d, (count,), length) for length in shape)
        case "mask":
            p.add(f"m = {hashed(d, shape, 100)} < {d.pick(1, 50, 99)}")
            return "m"
        case _:
            p.add(f"m = {hashed(d, (shape[axis],), 3)} != 1")
            return f"{lead}m"


def program(d: Dice, p: Program) -> None:
    shape, dtype = d.choice(SHAPES), d.choice(DTYPES)
    modulus = 2 if dtype == "bool" else 101

    def dense(stored: Shape) -> str:
        return f"{hashed(d, stored, modulus)}.astype(np.{dtype})"

    p.add(f"x = {scattered(d, shape, dense) if d.chance(0.4) else dense(shape)}")
    index = large_index(d, p, shape)
    value = dense(p.peek(f"x[{index}]").shape)
    p.add(
        d.pick(
            *(f"x = x[{index}]", f"x = x[{index}]", f"x[{index}] = {value}", f"x[{index}] = {value}"),
            *(f"x[{index}] = 1", f"x[{index}] += {value}", f"np.add.at(x, np.s_[{index}], np.{dtype}(1))"),
        )
    )
    p.print("x.shape", "(x.real.ravel().astype(np.int64) * (np.arange(x.size) % 1009 + 1)).sum()")
