"""Programs that reduce or search an array, on numbers whose sums do not depend on the order of adding."""

from dice import Dice
from program import Program

from .tensors import (
    COMPLEXES,
    DTYPES,
    FLOATS,
    INTEGERS,
    commas,
    literal,
    random_axes,
    random_axis,
    random_shape,
    scattered,
    show,
)
from .values import edge_number


def program(d: Dice, p: Program) -> None:
    shape, dtype = random_shape(d, max_size=12), d.choice(DTYPES)
    name = d.pick(
        "sum", "sum", "prod", "min", "max", "any", "all", "argmin", "argmax", "count_nonzero", "nonzero"
    )

    def entry() -> object:
        if dtype in COMPLEXES:
            return d.pick("1", "2", "1+1j", "2+1j") if name != "prod" else d.pick("1", "2")
        if dtype in FLOATS:
            return "np.nan" if d.chance(0.04) else d.pick(0.0, 0.5, 1.0, 2.0, -1.0, -2.0)
        return edge_number(d, dtype) if dtype in INTEGERS else d.randint(0, 1)

    if d.chance(0.3):
        p.add(f"x = {scattered(d, shape, lambda stored: literal(stored, entry, dtype))}")
    else:
        p.add(f"x = {literal(shape, entry, dtype)}")
    keywords = []
    if name != "nonzero":
        axes = random_axis(d, len(shape)) if "arg" in name or d.chance(0.7) else random_axes(d, len(shape))
        keywords = [f"axis={axes}"] * d.chance(0.7) + ["keepdims=True"] * d.chance(0.25)
    if name != "count_nonzero" and d.chance(0.5):
        p.add(f"y = x.{name}({commas(keywords)})")
    else:
        p.add(f"y = np.{name}({commas(['x', *keywords])})")
    show(p, "y")
