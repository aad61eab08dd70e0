"""Source text for values to assign and for operands."""

import numpy as np

from dice import Dice

from .tensors import (
    COMPLEXES,
    DTYPES,
    FLOATS,
    INTEGERS,
    UNSIGNED,
    Shape,
    any_layout,
    broadcastable,
    commas,
    counting,
    literal,
    nested,
)

EDGE_INTEGERS = (
    *(
        "-1",
        "127",
        "128",
        "-129",
        "255",
        "256",
        "2049",
        "65536",
        "70000",
        "2**24 + 1",
        "2**31",
        "-2**31",
        "2**32",
    ),
    *("2**53 + 1", "2**63 - 1", "2**63", "-2**63", "-2**63 - 1", "2**64 - 1", "2**64", "10**30", "10**400"),
)
EDGE_FLOATS = (
    "0.1",
    "-0.0",
    "-0.9",
    "-1.5",
    "300.7",
    "1e-8",
    "65520.0",
    "1e19",
    "1e40",
    "np.nan",
    "np.inf",
    "-np.inf",
)
NOT_NUMBERS = ("None", "'a'", "''", "'7'", "'2.5'", "{}", "...")


def small_number(d: Dice, dtype: str) -> str:
    """A number of the dtype's kind that every dtype can take, with a defined result."""
    if dtype == "bool":
        return d.pick("True", "False")
    if dtype in INTEGERS:
        return str(d.randint(40, 99))
    real = d.randint(0, 80) / 4
    return f"{real}{d.pick('+', '-')}{d.randint(0, 4)}j" if dtype in COMPLEXES else str(real)


def edge_number(d: Dice, dtype: str) -> str:
    """A number that the dtype holds, often at the end of its range."""
    if dtype in INTEGERS:
        info = np.iinfo(dtype)
        common = [0, 1, 2, 3, 7, 100, info.max, info.max - 1, info.max // 2 + 1]
        return str(d.choice(common if dtype in UNSIGNED else [*common, -1, -2, -7, info.min]))
    if dtype in FLOATS and d.chance(0.6):
        return d.pick(*EDGE_FLOATS, "0.0", "1.0", "-3.0", "2.0", "1 / 3")
    return small_number(d, dtype)


def castable_number(d: Dice, dtype: str, target: str) -> str:
    """A number of `dtype` whose cast to `target` is defined: no float lies outside an integer's range."""
    if dtype in FLOATS and target in INTEGERS:
        return ("" if target in UNSIGNED else d.maybe("-", 0.3)) + small_number(d, dtype)
    return edge_number(d, dtype)


def python_scalar(d: Dice) -> str:
    plain = small_number(d, d.pick("bool", "int64", "float64", "complex128"))
    return d.pick(plain, plain, d.choice(EDGE_INTEGERS), d.choice(EDGE_FLOATS))


def numpy_scalar(d: Dice, target: str) -> str:
    dtype = d.choice(DTYPES)
    return f"np.{dtype}({castable_number(d, dtype, target)})"


def value_shape(d: Dice, selected: Shape) -> Shape:
    """Broadcasts to the selection, but for the extra leading 1s that it sometimes has."""
    return (1,) * d.weighted({0: 14, 1: 2, 2: 1}) + broadcastable(d, selected)


def misfit_shape(d: Dice, selected: Shape) -> Shape:
    if not selected or d.chance(0.3):
        return (d.pick(0, 2), *selected)
    axis = d.randrange(len(selected))
    return (*selected[:axis], selected[axis] + 1, *selected[axis + 1 :])


def plain_value(d: Dice, selected: Shape, dtype: str) -> str:
    """A value of the target's own kind."""
    shape = value_shape(d, selected)
    match d.weighted({"scalar": 3, "list": 2, "array": 5, "view": 2}):
        case "scalar":
            return small_number(d, dtype)
        case "list" if np.prod(shape) <= 12:
            return nested(shape, lambda: small_number(d, dtype))
        case "view":
            return any_layout(d, shape, dtype, 100)
        case _:
            return counting(shape, dtype, 100)


def foreign_value(d: Dice, selected: Shape, target: str) -> str:
    """A value of any form and type, which the target may refuse."""
    shape = value_shape(d, selected)
    dtype = d.choice(DTYPES)

    def entry() -> str:
        if d.chance(0.75):
            return small_number(d, d.pick("int64", "int64", "float64", "bool"))
        return d.pick(python_scalar(d), python_scalar(d), numpy_scalar(d, target), d.choice(NOT_NUMBERS))

    def array(shape: Shape) -> str:
        return literal(shape, lambda: castable_number(d, dtype, target), dtype)

    forms = {
        "python": 6,
        "numpy": 5,
        "0-d": 1,
        "array": 5,
        "list": 5,
        "tuple": 1,
        "rows": 1,
        "range": 1,
        "other": 1,
    }
    match d.weighted(forms):
        case "python":
            return python_scalar(d)
        case "numpy":
            return numpy_scalar(d, target)
        case "0-d":
            return array(())
        case "array":
            return array(shape)
        case "list":
            return nested(shape, entry)
        case "tuple":
            return f"({commas(nested(shape[1:], entry) for _ in range(max((*shape[:1], 1))))},)"
        case "rows":
            return nested(shape[:1], lambda: array(shape[1:]))
        case "range":
            start = d.pick(0, -1, 126, 254)
            return f"range({start}, {start + (shape[-1] if shape else 1)})"
        case _:
            return d.choice(NOT_NUMBERS)


def bad_value(d: Dice, selected: Shape, dtype: str) -> str:
    """A value that the target very likely refuses, perhaps only part of the way through."""
    match d.pick("array", "list", "ragged", "entry", "entry"):
        case "array":
            return counting(misfit_shape(d, selected), dtype, 100)
        case "list":
            return nested(misfit_shape(d, selected[-2:]), lambda: d.randint(40, 99))
        case "ragged":
            return d.pick(
                "[[1, 2], [3]]", "[1, [2]]", "[[], [1]]", "[np.arange(2), np.arange(3)]", "[[1], 2]"
            )
        case _:
            wrong = d.pick("None", "'a'", "1j", "2**64", "np.nan", "300", "-1", "{}")
            return nested(selected, lambda: wrong if d.chance(0.35) else d.randint(40, 99))
