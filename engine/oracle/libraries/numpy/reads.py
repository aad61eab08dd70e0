"""Programs that read through an index."""

from dice import Dice
from program import Program

from .indices import advanced_index, any_index, basic_index, huge_index, mistaken_index
from .tensors import (
    any_layout,
    counting,
    random_dtype,
    random_shape,
    show,
    show_layout,
    show_whether_flattening_copies,
    solid_shape,
)


def read(d: Dice, p: Program, source: str, index: str) -> None:
    p.add(f"x = {source}")
    p.add(f"y = x[{index}]")
    show(p, "y")
    if d.chance(0.4):
        p.print("np.shares_memory(x, y)")


def basic(d: Dice, p: Program) -> None:
    shape = random_shape(d)
    read(d, p, any_layout(d, shape, random_dtype(d)), basic_index(d, shape))
    show_layout(p, "y")


def advanced(d: Dice, p: Program) -> None:
    shape = random_shape(d, max_size=36)
    read(d, p, counting(shape, random_dtype(d)), advanced_index(d, shape))


def index_types(d: Dice, p: Program) -> None:
    if d.chance(0.15):
        # An axis longer than the index's dtype can count.
        dtype = d.pick("int8", "uint8", "int16")
        entries = [127, 255, 0] if dtype == "uint8" else [127, -128, -1]
        index = d.pick(f"np.array({entries}, np.{dtype})", f"np.{dtype}({entries[1]})")
        read(d, p, counting(d.pick((300,), (300, 2), (40000, 3)), random_dtype(d)), index)
    else:
        shape = random_shape(d, min_rank=1)
        read(d, p, counting(shape), any_index(d, shape, typed=0.9))


def strided(d: Dice, p: Program) -> None:
    shape = random_shape(d, min_rank=1)
    read(d, p, any_layout(d, shape, random_dtype(d)), advanced_index(d, shape, strided=0.7))


def layout(d: Dice, p: Program) -> None:
    shape = solid_shape(d)
    p.add(f"x = {any_layout(d, shape, random_dtype(d))}")
    p.add(f"y = x[{advanced_index(d, shape, strided=0.2)}]")
    show_layout(p, "y")
    p.print("y.flags.owndata", "y.base is None or y.base.shape")
    show_whether_flattening_copies(d, p, "y")


def mistakes(d: Dice, p: Program) -> None:
    shape = random_shape(d)
    read(d, p, counting(shape), mistaken_index(d, shape))


def huge(d: Dice, p: Program) -> None:
    shape = random_shape(d, min_rank=1, max_size=12)
    read(d, p, counting(shape), huge_index(d, shape))
