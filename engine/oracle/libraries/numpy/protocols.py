"""Programs that use arrays and scalars as Python objects."""

from dice import Dice
from program import Program

from .indices import Indexer, basic_index
from .tensors import any_layout, commas, random_dtype, random_shape
from .values import numpy_scalar, python_scalar, small_number

QUESTIONS = (
    *(
        "len(x)",
        "bool(x)",
        "int(x)",
        "float(x)",
        "not x",
        "list(x)",
        "x.item()",
        "x.tolist()",
        "[7, 8, 9][x]",
    ),
    *("x.ndim, x.size, x.itemsize, x.nbytes", "np.shape(x), np.ndim(x), np.size(x)", "type(x).__name__"),
    *("x.real, x.imag", "x.T", "x[()]", "x[...]", "x[None]", "x[0]", "x[True]", "range(x)", "x.dtype"),
    *("isinstance(x, np.ndarray), isinstance(x, int), isinstance(x, float)", "x.no_such_name", "f'{x}'"),
    *(
        "type(x.dtype)",
        "1.5j * x",
        "f'{x.real:.1f}'",
        "x.astype(bool)",
        "x.reshape(1, -1)",
        "x.copy()",
        "np.size(x, 0)",
        "np.array_equal(x, x.tolist())",
    ),
)


def program(d: Dice, p: Program) -> None:
    shape = random_shape(d, max_size=d.pick(1, 6, 6))
    p.add(f"x = {numpy_scalar(d, 'float64') if d.chance(0.3) else any_layout(d, shape, random_dtype(d))}")
    position = Indexer(d).position
    match d.weighted({"question": 10, "argument": 5, "statement": 4, "sharing": 2}):
        case "question":
            expression = d.choice(QUESTIONS)
        case "argument":
            expression = d.pick(
                *(f"x.item({d.randint(-4, 4)})", f"x.item({commas(position(length) for length in shape)})"),
                *(
                    f"{d.pick(0, 1, 0.25, 9, [0, 1])} in x",
                    f"np.array_equal(x, {d.pick('x.T', '0', 'x + 0.0')})",
                ),
                f"np.broadcast_shapes(x.shape, {random_shape(d)}, {d.pick(1, 2, ())})",
                f"np.ix_({d.pick('[0, 1]', '[True, False, True]', '[]', '[[0]]', 'range(2)')}, [2])",
                f"np.s_[{basic_index(d, shape, typed=0)}]",
            )
        case "statement":
            p.add(
                d.pick(
                    *(f"x.fill({python_scalar(d)})", "for row in x:\n    row *= 2", "a, b = x\nprint(a, b)"),
                    *(
                        f"y = x\ny += {small_number(d, random_dtype(d))}",
                        "x[()] = 1",
                        "x.real = 7",
                        "x.imag = 7",
                    ),
                )
            )
            expression = "x"
        case _:
            views = commas(f"x[{basic_index(d, shape, typed=0)}]" for _ in range(2))
            p.add(f"a, b = {views}")
            expression = "np.shares_memory(a, b), np.may_share_memory(a, b)"
    p.add(f"y = {expression}")
    p.print("repr(y)")
