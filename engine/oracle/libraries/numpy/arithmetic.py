"""Programs of elementwise operations, on operands for which every platform gives the same bits."""

from dice import Dice
from program import Program

from .tensors import (
    COMPLEXES,
    DTYPES,
    FLOATS,
    INTEGERS,
    Shape,
    any_layout,
    broadcastable,
    literal,
    nested,
    order_keyword,
    random_dtype,
    random_shape,
    show,
    show_layout,
    show_whether_flattening_copies,
    solid_shape,
)
from .values import EDGE_FLOATS, EDGE_INTEGERS, castable_number, edge_number, misfit_shape, small_number

FUNCTIONS = {
    "+": ["add"],
    "-": ["subtract"],
    "*": ["multiply"],
    "/": ["divide", "true_divide"],
    "//": ["floor_divide"],
    "%": ["remainder", "mod"],
    "**": ["power"],
    "&": ["bitwise_and", "logical_and"],
    "|": ["bitwise_or", "logical_or"],
    "^": ["bitwise_xor", "logical_xor"],
    "<<": ["left_shift"],
    ">>": ["right_shift"],
    "==": ["equal"],
    "!=": ["not_equal"],
    "<": ["less", "minimum"],
    "<=": ["less_equal", "minimum"],
    ">": ["greater", "maximum"],
    ">=": ["greater_equal", "maximum"],
}
IN_PLACE = ("+", "-", "*", "/", "//", "%", "**", "&", "|", "^", "<<", ">>")
BITWISE = ("&", "|", "^", "<<", ">>")
UNARY = (
    *("-{}", "+{}", "~{}", "np.negative({})", "np.positive({})", "np.invert({})", "np.logical_not({})"),
    *("np.floor({})", "np.ceil({})", "np.isnan({})", "np.isinf({})", "np.isfinite({})"),
)
REAL_UNARY = ("abs({})", "np.abs({})", "np.absolute({})", "np.sqrt({})")


def in_some_form(d: Dice, shape: Shape, dtype: str, numbers: list[str]) -> str:
    """An array, list or scalar that holds some of `numbers`."""
    match d.weighted({"array": 5, "numpy": 2, "python": 3, "list": 1}):
        case "array":
            return literal(shape, lambda: d.choice(numbers), dtype)
        case "numpy":
            return f"np.{dtype}({numbers[0]})"
        case "python":
            return numbers[0] if numbers[0].isalnum() else f"({numbers[0]})"
        case _:
            return f"({numbers[0]})" if not shape else nested(shape, lambda: d.choice(numbers))


def operand_dtype(d: Dice, operator: str) -> str:
    return d.pick("bool", *INTEGERS) if operator in BITWISE and d.chance(0.9) else d.choice(DTYPES)


def exact_operand(d: Dice, shape: Shape, operator: str, left: str) -> str:
    """A right operand that keeps powers and complex products and quotients of small numbers exact."""
    dtype = left if d.chance(0.6) else operand_dtype(d, operator)
    if operator == "**" and left in INTEGERS and d.chance(0.1):
        return "-1"
    if dtype == "bool":
        numbers = ["True"] if operator == "/" else d.sample(["True", "False"], 2)
    else:
        choices = {"**": (0, 1, 2, 2), "/": (1, 2, 4, 8)}.get(operator, (0, 1, 2, 3, 3, 5, 7, 9, 70))
        suffix = ".0" if dtype in FLOATS else "+0j" if dtype in COMPLEXES else ""
        numbers = [f"{number}{suffix}" for number in d.sample(choices, 4)]
        if operator not in ("**", "/") and d.chance(0.15):
            return d.pick("-3", "300", "2**40", "2**63", "0.5", "1j")
    return in_some_form(d, shape, dtype, numbers)


def binary(d: Dice, p: Program, shape: Shape) -> str:
    operator = d.choice(list(FUNCTIONS))
    left, right = operand_dtype(d, operator), operand_dtype(d, operator)
    if d.chance(0.25):
        right = left
    other = misfit_shape(d, shape) if d.chance(0.03) else broadcastable(d, shape)
    function = d.choice(FUNCTIONS[operator]) if d.chance(0.35) else None
    # Which zero is the lesser, and which part of a complex carries a NaN, differ between platforms.
    tame = operator == "**" or function in ("minimum", "maximum") or bool({left, right} & set(COMPLEXES))
    number = small_number if tame else edge_number

    def operand(shape: Shape, dtype: str) -> str:
        return in_some_form(d, shape, dtype, [number(d, dtype) for _ in range(6)])

    operands = [literal(shape, lambda: number(d, left), left), operand(other, right)]
    if d.chance(0.25):
        operands[0] = f"np.{left}({number(d, left)})"
    if not tame and d.chance(0.2):
        operands[1] = f"({d.choice(EDGE_INTEGERS + EDGE_FLOATS)})"
    if tame and operator in ("**", "/"):
        operands[1] = exact_operand(d, other, operator, left)
    elif d.chance(0.35):
        operands.reverse()
    # A list times an integer scalar is repeated, perhaps billions of times.
    if operator == "*" and any(text.startswith("[") for text in operands):
        function = "multiply"
    p.add(f"a = {operands[0]}")
    p.add(f"b = {operands[1]}")
    return f"np.{function}(a, b)" if function else f"a {operator} b"


def unary(d: Dice, p: Program, shape: Shape) -> str:
    dtype = d.choice(DTYPES)
    scalar = f"np.{dtype}({edge_number(d, dtype)})"
    p.add(f"a = {scalar if d.chance(0.25) else literal(shape, lambda: edge_number(d, dtype), dtype)}")
    return d.choice(UNARY if dtype in COMPLEXES else UNARY + REAL_UNARY).format("a")


def cast(d: Dice, p: Program, shape: Shape) -> str:
    dtype, target = d.choice(DTYPES), d.choice(DTYPES)
    p.add(f"a = {literal(shape, lambda: castable_number(d, dtype, target), dtype)}")
    return d.pick(f"a.astype(np.{target})", f"a.astype('{target}')", f"np.{target}(a)")


def where(d: Dice, p: Program, shape: Shape) -> str:
    for name in "ab":
        dtype = d.choice(DTYPES)
        numbers = [small_number(d, dtype) for _ in range(6)]
        p.add(f"{name} = {in_some_form(d, broadcastable(d, shape), dtype, numbers)}")
    return f"np.where({literal(shape, lambda: d.randint(0, 1), d.pick('bool', 'bool', 'int8'))}, a, b)"


def program(d: Dice, p: Program) -> None:
    write = d.weighted({binary: 14, unary: 3, cast: 2, where: 1})
    p.add(f"y = {write(d, p, random_shape(d, max_size=6))}")
    show(p, "y")


def layout(d: Dice, p: Program) -> None:
    """Results follow their operands' order in memory."""
    shape, dtype = solid_shape(d), random_dtype(d)
    p.add(f"a = {any_layout(d, shape, dtype)}")
    if d.chance(0.5):
        p.add(f"b = {any_layout(d, broadcastable(d, shape), d.pick(dtype, random_dtype(d)))}")
        expression = d.pick(
            "a + b", "b * a", "a == b", "np.maximum(a, b)", "np.where(a, b, 0)", "np.where(b, a, a)"
        )
    else:
        order = d.maybe(order_keyword(d))
        keyword = order and f", {order}"
        expression = d.pick(
            *("a + 1", "a != 0", "abs(a)", "np.isnan(a)", f"a.copy({order})", f"np.copy(a{keyword})"),
            *(f"a.astype(np.float32{keyword})", f"np.array(a{keyword})", f"np.zeros_like(a{keyword})"),
        )
    p.add(f"y = {expression}")
    show_layout(p, "y")
    show_whether_flattening_copies(d, p, "y")
