"""Source text for shapes and arrays, and the lines that print an array."""

import math
from collections.abc import Callable, Iterable

import numpy as np

from dice import Dice
from program import Program

type Shape = tuple[int, ...]

SIGNED = ("int8", "int16", "int32", "int64")
UNSIGNED = ("uint8", "uint16", "uint32", "uint64")
INTEGERS = SIGNED + UNSIGNED
FLOATS = ("float16", "float32", "float64")
COMPLEXES = ("complex64", "complex128")
DTYPES = ("bool", *INTEGERS, *FLOATS, *COMPLEXES)


def commas(parts: Iterable[object]) -> str:
    return ", ".join(map(str, parts))


def random_shape(d: Dice, min_rank: int = 0, max_size: int = 24) -> Shape:
    while True:
        rank = d.weighted({0: 1, 1: 5, 2: 7, 3: 6, 4: 3, 5: 1})
        shape = tuple(d.weighted({0: 1, 1: 5, 2: 14, 3: 12, 4: 6, 5: 3, 7: 1}) for _ in range(rank))
        if rank >= min_rank and math.prod(length or 1 for length in shape) <= max_size:
            return shape


def solid_shape(d: Dice) -> Shape:
    """Has no axis shorter than 2, so that every stride matters."""
    return tuple(d.randint(2, 4) for _ in range(d.randint(2, 4)))


def broadcastable(d: Dice, shape: Shape) -> Shape:
    if d.chance(0.5):
        return shape
    return tuple(1 if d.chance(0.3) else length for length in shape[d.randint(0, len(shape) // 2) :])


def random_dtype(d: Dice) -> str:
    return "int64" if d.chance(0.4) else d.choice(DTYPES)


def random_axis(d: Dice, rank: int) -> int:
    """Now and then one that does not exist."""
    return d.pick(rank, -rank - 1) if rank == 0 or d.chance(0.04) else d.randrange(-rank, rank)


def random_axes(d: Dice, rank: int) -> tuple[int, ...]:
    if d.chance(0.1):
        return random_axis(d, rank), random_axis(d, rank)
    return tuple(axis - d.pick(0, rank) for axis in d.permutation(rank)[: d.randint(0, rank)])


def order_keyword(d: Dice, orders: str = "CFAK") -> str:
    return f"order='{d.choice(orders)}'"


def nested(shape: Shape, entry: Callable[[], object]) -> str:
    """A list literal, or the entry itself for an empty shape."""
    if not shape:
        return str(entry())
    return f"[{commas(nested(shape[1:], entry) for _ in range(shape[0]))}]"


def literal(shape: Shape, entry: Callable[[], object], dtype: str | None = None) -> str:
    if 0 in shape:
        return f"np.zeros({shape}, np.{dtype or 'int64'})"
    return f"np.array({nested(shape, entry)}{f', np.{dtype}' if dtype else ''})"


def counting(shape: Shape, dtype: str = "int64", start: int = 0) -> str:
    """An array whose elements tell their position. Floats count in quarters, which every dtype holds exactly."""
    size = math.prod(shape)
    flat = f"np.arange({start}, {start + size})" if start else f"np.arange({size})"
    if dtype == "bool":
        flat = f"({flat} % 3 == 0)"
    elif dtype in FLOATS:
        flat = f"({flat} / 4)"
    elif dtype in COMPLEXES:
        flat = f"({flat} * (1 - 0.5j))"
    if dtype not in ("bool", "int64", "float64", "complex128"):
        flat += f".astype(np.{dtype})"
    return flat if len(shape) == 1 else f"{flat}.reshape({commas(shape) or '()'})"


def scattered(d: Dice, shape: Shape, dense: Callable[[Shape], str]) -> str:
    """An array of `shape` that is a transposed, stepped or reversed view of one that `dense` makes."""
    if not shape:
        return f"{dense((2,))}[1, ...]"
    if len(shape) > 1 and d.chance(0.2):
        return d.pick("np.asfortranarray({})", "{}.copy(order='F')").format(dense(shape))
    axes = d.permutation(len(shape))
    stored = [shape[axes.index(axis)] for axis in range(len(shape))]
    steps = [d.pick(1, 1, -1) for _ in shape]
    steps[d.randrange(len(shape))] *= d.pick(1, -1, 2, 2)
    text = dense(tuple(length * abs(step) for length, step in zip(stored, steps, strict=True)))
    if set(steps) != {1}:
        text += f"[{commas(':' if step == 1 else f'::{step}' for step in steps)}]"
    return text if axes == tuple(sorted(axes)) else f"{text}.transpose({commas(axes)})"


def any_layout(d: Dice, shape: Shape, dtype: str = "int64", start: int = 0) -> str:
    if d.chance(0.35):
        return counting(shape, dtype, start)
    if d.chance(0.12):
        return f"np.broadcast_to({counting(broadcastable(d, shape), dtype, start)}, {shape})"
    return scattered(d, shape, lambda stored: counting(stored, dtype, start))


def show(p: Program, name: str) -> None:
    value = p.variables[name]
    if isinstance(value, np.ndarray):
        p.print(f"{name}.shape", f"{name}.dtype", f"{name}.tolist()")
    else:
        p.print(f"repr({name})")


def show_layout(p: Program, name: str) -> None:
    """Leaves out the strides that NumPy calls arbitrary: those of empty arrays and of axes of length 1."""
    value = p.variables[name]
    if not isinstance(value, np.ndarray):
        show(p, name)
        return
    strides = [
        f"{name}.strides[{axis}]" for axis, length in enumerate(value.shape) if length > 1 and value.size
    ]
    if len(strides) == value.ndim:
        strides = [f"{name}.strides"]
    p.print(f"{name}.shape", *strides, f"{name}.flags.c_contiguous", f"{name}.flags.f_contiguous")


def show_whether_flattening_copies(d: Dice, p: Program, name: str) -> None:
    flatten = d.pick("reshape(-1)", "ravel()", "T.reshape(-1)", f"ravel({order_keyword(d)})")
    p.print(f"np.shares_memory({name}, {name}.{flatten})")
