"""Programs that reshape, transpose, split and join."""

import math

import numpy as np

from dice import Dice
from program import Program

from .indices import any_index, basic_index
from .tensors import (
    Shape,
    any_layout,
    commas,
    counting,
    order_keyword,
    random_axes,
    random_axis,
    random_dtype,
    random_shape,
    show,
    show_layout,
)


def regrouped(d: Dice, shape: Shape) -> Shape:
    """Another shape of the same size, which may hold a -1. Now and then it is wrong."""
    rest = math.prod(shape)
    lengths = []
    for _ in range(d.randint(0, 3)):
        lengths.append(d.choice([length for length in range(1, 9) if rest % length == 0]))
        rest //= lengths[-1]
    lengths.insert(d.randint(0, len(lengths)), d.pick(rest, -1))
    if d.chance(0.05):
        lengths[d.randrange(len(lengths))] = d.pick(-1, 0, 5)
    return tuple(lengths)


def reshape(d: Dice, shape: Shape) -> str:
    new = regrouped(d, shape)
    order = d.maybe(f", {order_keyword(d, 'CFFA')}", 0.3)
    copy = d.maybe(f", copy={d.pick(True, False, None)}", 0.1)
    return d.pick(
        *(f"y.reshape({commas(new)}{order}{copy})", f"y.reshape({d.pick(new, list(new))}{order})"),
        *(f"np.reshape(y, {new}{order}{copy})", f"y.ravel({d.maybe(order_keyword(d))})"),
        *(f"np.ravel(y{order})", f"y.flatten({d.maybe(order_keyword(d))})"),
    )


def reorder(d: Dice, shape: Shape) -> str:
    rank = len(shape)
    a, b = random_axis(d, rank), random_axis(d, rank)
    axes = random_axes(d, rank)
    order = axes if d.chance(0.1) else tuple(axis - d.pick(0, 0, rank) for axis in d.permutation(rank))
    return d.pick(
        *("y.T", "y.mT", "y.transpose()", "np.transpose(y)", "np.matrix_transpose(y)"),
        *(f"y.transpose({commas(order)})", f"np.transpose(y, {order})", f"np.permute_dims(y, {order})"),
        *(f"y.swapaxes({a}, {b})", f"np.swapaxes(y, {a}, {b})", f"np.moveaxis(y, {a}, {b})"),
        *(
            f"np.moveaxis(y, {axes}, {order[: len(axes)]})",
            f"np.rollaxis(y, {a}, {d.randint(-rank, rank + 1)})",
        ),
        *("np.flip(y)", f"np.flip(y, {d.pick(a, axes)})", "np.fliplr(y)", "np.flipud(y)"),
        *(f"np.rot90(y, {d.randint(-2, 5)})", f"np.rot90(y, {d.randint(0, 3)}, axes={order[:2]})"),
    )


def change_rank(d: Dice, shape: Shape) -> str:
    rank = len(shape)
    ones = tuple(axis for axis, length in enumerate(shape) if length == 1 or d.chance(0.05))
    grown = (2,) * d.randint(0, 1) + tuple(d.pick(1, 2) if length == 1 else length for length in shape)
    return d.pick(
        *("y.squeeze()", f"np.squeeze(y, {ones})", f"y.squeeze(axis={d.choice(ones or (None, 0))})"),
        *(
            f"np.expand_dims(y, {random_axis(d, rank + 1)})",
            f"np.expand_dims(y, {random_axes(d, rank + 1)[:2]})",
        ),
        *(f"np.atleast_{d.randint(1, 3)}d(y)", f"np.broadcast_to(y, {grown[d.chance(0.1) :]})"),
    )


def convert(d: Dice, shape: Shape) -> str:
    order = order_keyword(d)
    return d.pick(
        *("y.view()", "y.real", "y.imag", "y.copy()", f"y.copy({order})", "np.copy(y)", "np.asarray(y)"),
        *(
            "np.ascontiguousarray(y)",
            "np.asfortranarray(y)",
            f"np.asarray(y, {order})",
            f"np.array(y, {order})",
        ),
        *(f"y.astype(y.dtype, {order}, copy=False)", f"np.array(y, {order}, copy={d.pick(False, None)})"),
        f"np.array(y, ndmin={len(shape) + d.randint(0, 1)}, copy=None)",
    )


def index(d: Dice, shape: Shape) -> str:
    return f"y[{d.pick(basic_index, basic_index, any_index)(d, shape)}]"


def move(d: Dice, p: Program, steps: int) -> None:
    """Rebinds `y`. A step that raises ends the program, so most of those are drawn again."""
    for _ in range(steps):
        while True:
            step = d.weighted({reshape: 6, reorder: 6, change_rank: 3, convert: 2, index: 4})
            expression = step(d, p.variables["y"].shape)
            if p.peek(expression) is not None or d.chance(0.3):
                break
        p.add(f"y = {expression}")
        if not isinstance(p.variables["y"], np.ndarray):
            return


def chain(d: Dice, p: Program) -> None:
    p.add(f"y = x = {counting(random_shape(d), random_dtype(d))}")
    move(d, p, d.randint(1, 4))
    show_layout(p, "y")
    p.print("y.tolist()", "np.shares_memory(x, y)", "y.flags.writeable")
    if d.chance(0.2):
        p.add("y[...] = 99")
        p.print("x.tolist()")


def identity(d: Dice, p: Program) -> None:
    """Which operations return their argument, a view of it, or an array that owns its data."""
    shape = random_shape(d, min_rank=1)
    p.add(f"y = x = np.ones({shape}, np.{d.pick('int32', 'complex64')}, order='{d.choice('CCF')}')")
    step = d.pick(reshape, reorder, change_rank, convert, convert)
    p.add(f"y = {step(d, shape)}")
    p.print("y is x", "y.base is x", "y.base is None", "y.flags.owndata", "np.may_share_memory(x, y)")


def split(d: Dice, p: Program, shape: Shape) -> None:
    axis = random_axis(d, len(shape))
    sections = d.pick(d.randint(1, 3), d.randint(0, 4), [d.randint(-2, 5) for _ in range(d.randint(0, 3))])
    call = d.pick(
        *(
            f"split(x, {sections}, {axis})",
            f"array_split(x, {sections}, axis={axis})",
            f"array_split(x, {sections})",
        ),
        *(f"{d.choice('hvd')}split(x, {sections})", f"unstack(x, axis={axis})", "unstack(x)"),
    )
    p.add(f"parts = np.{call}")
    p.print("type(parts).__name__")
    p.add("for y in parts:\n    print(y.shape, y.tolist(), np.shares_memory(x, y))")


def join(d: Dice, p: Program, shape: Shape) -> None:
    function = d.pick("concatenate", "stack")
    axis = random_axis(d, len(shape) + (function == "stack"))
    other = list(shape)
    if -len(shape) <= axis < len(shape) and (function == "concatenate" or d.chance(0.1)):
        other[axis] = d.randint(0, 2)
    p.add(f"z = {any_layout(d, tuple(other), random_dtype(d), 50)}")
    parts = d.pick("[x, z]", "[x, z]", "(z, x, z)", "[x, x]", "[x]", "[x, z.tolist()]", "x")
    p.add(f"y = np.{function}({parts}, axis={None if function == 'concatenate' and d.chance(0.1) else axis})")
    show(p, "y")
    show_layout(p, "y")


def stack_along(d: Dice, p: Program, shape: Shape) -> None:
    other = d.pick(shape, shape, random_shape(d, max_size=6))
    p.add(f"z = {any_layout(d, other, random_dtype(d), 50)}")
    function = d.pick("hstack", "vstack", "dstack", "column_stack", "broadcast_arrays")
    if function == "broadcast_arrays":
        p.add("y, w = np.broadcast_arrays(x, z)")
        p.print("y is x", "w is z", "np.shares_memory(x, y)")
    else:
        p.add(f"y = np.{function}({d.pick('[x, z]', '(z, x, z)', '[x]', '[x, 1]', 'x')})")
    show(p, "y")
    show_layout(p, "y")


def pieces(d: Dice, p: Program) -> None:
    shape = random_shape(d, max_size=12)
    p.add(f"x = {any_layout(d, shape, random_dtype(d))}")
    d.pick(split, join, stack_along)(d, p, shape)
