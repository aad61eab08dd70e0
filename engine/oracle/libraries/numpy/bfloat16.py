"""Programs on the bfloat16 of ml_dtypes."""

from dice import Dice
from program import Program

from .indices import any_index
from .tensors import DTYPES, FLOATS, INTEGERS, counting, nested, random_shape
from .values import EDGE_FLOATS, plain_value, small_number
from .writes import selected_shape

NUMBERS = (*EDGE_FLOATS, "1.0", "3.0", "-7.0", "257.0", "259.0", "1.015625", "1 / 3", "1e-40")


def program(d: Dice, p: Program) -> None:
    p.add("from ml_dtypes import bfloat16")
    shape = random_shape(d, max_size=6)
    action = d.weighted({"read": 2, "write": 3, "augmented": 2, "arithmetic": 4, "unary": 1, "cast": 2})
    dtype = d.choice(DTYPES)
    if action == "cast" and dtype in INTEGERS or 0 in shape or d.chance(0.3):
        p.add(f"x = {counting(shape, 'float64')}.astype(bfloat16)")
    else:
        p.add(f"x = np.array({nested(shape, lambda: d.choice(NUMBERS))}, dtype=bfloat16)")
    index, operator = any_index(d, shape), d.pick("+", "-", "*", "/")
    real = d.pick("bool", *INTEGERS, *FLOATS)
    operand = d.pick(
        "x", "bfloat16(0.3)", "3", "0.1", "True", f"np.{real}(3)", f"np.ones(x.shape, np.{real})"
    )
    match action:
        case "read":
            p.add(f"x = x[{index}]")
        case "write":
            value = d.pick(
                d.choice(NUMBERS), small_number(d, "int64"), plain_value(d, selected_shape(p, index), real)
            )
            p.add(f"x[{index}] = {value}")
        case "augmented":
            p.add(f"x[{index}] {operator}= {operand}")
        case "arithmetic":
            left, right = d.sample(["x", operand], 2)
            p.add(f"x = {left} {d.pick(operator, operator, '<', '==')} {right}")
        case "unary":
            p.add(f"x = {d.pick('-x', 'abs(x)', 'np.sqrt(x)', 'np.floor(x)', 'np.isnan(x)', '~x')}")
        case _:
            p.add(f"x = x.astype(np.{dtype})")
    p.print(d.pick("x", "repr(x)", "x.tolist()"), "x.dtype")
