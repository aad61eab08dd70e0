"""Programs that write through an index."""

import numpy as np

from dice import Dice
from program import Program, Unsuitable

from .arithmetic import IN_PLACE, exact_operand
from .indices import Indexer, advanced_index, any_index, basic_index, huge_index, mistaken_index
from .tensors import (
    DTYPES,
    UNSIGNED,
    Shape,
    broadcastable,
    counting,
    literal,
    random_dtype,
    random_shape,
    scattered,
)
from .values import bad_value, foreign_value, misfit_shape, plain_value

MAX_SELECTED = 48


def selected_shape(p: Program, index: str) -> Shape:
    """The shape of `x[index]`, or one to go on with if the index is wrong."""
    selection = p.peek(f"x[{index}]")
    if selection is None:
        return (2,)
    if selection.size > MAX_SELECTED:
        raise Unsuitable
    # NumPy visits transposed index arrays in memory order, and does not promise which duplicate wins.
    if any(mark in index for mark in ("transpose", "fortran", "'F'")):
        targets = p.peek(f"np.arange(x.size).reshape(x.shape)[{index}]")
        if np.unique(targets).size < targets.size:
            raise Unsuitable
    return tuple(selection.shape)


def target(d: Dice, p: Program, dtype: str, min_rank: int = 0, max_size: int = 24) -> Shape:
    shape = random_shape(d, min_rank, max_size)
    p.add(f"x = {counting(shape, dtype)}")
    return shape


def assignment(d: Dice, p: Program, index: str, dtype: str) -> str:
    return f"x[{index}] = {plain_value(d, selected_shape(p, index), dtype)}"


def augmentation(d: Dice, p: Program, index: str, dtype: str) -> str:
    operator = d.choice(IN_PLACE)
    selected = selected_shape(p, index)
    shape = (
        d.pick((1, *selected), misfit_shape(d, selected)) if d.chance(0.06) else broadcastable(d, selected)
    )
    operand = exact_operand(d, shape, operator, dtype)
    # A single element's result is cast back whatever its kind, and to an unsigned dtype without a check.
    if dtype in UNSIGNED and isinstance(p.peek(f"x[{index}]"), np.generic):
        result = p.peek(f"x[{index}] {operator} ({operand})")
        inexact = isinstance(result, np.ndarray | np.generic) and result.dtype.kind in "fc"
        if inexact and not np.all((result.real >= 0) & (result.real <= np.iinfo(dtype).max)):
            raise Unsuitable
    return f"x[{index}] {operator}= {operand}"


def basic(d: Dice, p: Program) -> None:
    dtype = random_dtype(d)
    p.add(assignment(d, p, basic_index(d, target(d, p, dtype), typed=0.2), dtype))
    p.print("x.tolist()")


def advanced(d: Dice, p: Program) -> None:
    dtype = random_dtype(d)
    p.add(assignment(d, p, advanced_index(d, target(d, p, dtype), typed=0.3), dtype))
    p.print("x.tolist()")


def strided(d: Dice, p: Program) -> None:
    """Also prints the elements between the target's, which must stay as they were."""
    dtype, shape = random_dtype(d), random_shape(d, max_size=16)

    def whole(stored: Shape) -> str:
        p.add(f"whole = {counting(stored, dtype)}")
        return "whole"

    p.add(f"x = {scattered(d, shape, whole)}")
    write = d.pick(assignment, assignment, augmentation)
    p.add(write(d, p, any_index(d, shape, strided=0.5), dtype))
    p.print("whole.tolist()" if p.peek("np.may_share_memory(x, whole)") else "x.tolist()")


def casts(d: Dice, p: Program) -> None:
    dtype = d.choice(DTYPES)
    index = any_index(d, target(d, p, dtype, max_size=6))
    p.add(f"x[{index}] = {foreign_value(d, selected_shape(p, index), dtype)}")
    p.print("x.tolist()")


def failed(d: Dice, p: Program) -> None:
    dtype = random_dtype(d)
    shape = target(d, p, dtype, max_size=12)
    index = d.pick(any_index, any_index, any_index, mistaken_index, mistaken_index, huge_index)(d, shape)
    if p.peek(f"x[{index}]") is not None or d.chance(0.4):
        p.attempt(f"x[{index}] = {bad_value(d, selected_shape(p, index), dtype)}")
    else:
        p.attempt(d.pick(assignment, assignment, augmentation)(d, p, index, dtype))
    p.print("x.tolist()")


def read_only(d: Dice, p: Program) -> None:
    dtype, shape = random_dtype(d), random_shape(d, max_size=8)
    if d.chance(0.3):
        p.add(f"x = np.broadcast_to({counting(broadcastable(d, shape), dtype)}, {shape})")
    else:
        p.add(f"x = {counting(shape, dtype)}{d.maybe('.copy()')}")
        earlier_view = d.chance(0.15)
        if earlier_view:
            p.add("early = x[...]")
        p.add(d.pick("x.flags.writeable = False", "x.setflags(write=False)", "x.flags['WRITEABLE'] = False"))
        if earlier_view:
            p.add("early[...] = 1")
        if d.chance(0.5):
            p.add(
                f"x = x{d.pick('[...]', '.T', '[None]', '.copy()', '.ravel()', '[True]', '.view()', '.real')}"
            )
        if d.chance(0.3):
            p.attempt(d.pick("x.flags.writeable = True", "x.setflags(write=True)"))
    index = d.pick(any_index, any_index, any_index, mistaken_index)(d, p.variables["x"].shape)
    write = d.pick(assignment, assignment, augmentation)(d, p, index, dtype)
    p.attempt(write if d.chance(0.85) else d.pick("x.fill(1)", "x *= x", "x[...] = 'a'", "del x[0]"))
    p.print("x.flags.writeable", "x.tolist()")


def overlap(d: Dice, p: Program) -> None:
    """The value, or the index itself, is a view of the target."""
    side = d.randint(3, 4)
    shape = d.pick((d.randint(4, 9),), (d.randint(4, 9),), (side, side), (2, 2, 2))
    operator = d.pick("=", "=", "=", "+=", "-=", "*=", "^=")
    if d.chance(0.2):
        p.add(f"x = {literal(shape, lambda: Indexer(d).position(shape[0]))}")
        index = (
            d.pick("x", "x[::-1]", "x[1:]") if len(shape) == 1 else d.pick("x[0]", "x[:, 0]", "x[0], x[1]")
        )
    else:
        p.add(f"x = {counting(shape, d.pick('int64', 'int64', 'uint8', 'int16', 'int32'), 1)}")
        index = any_index(d, shape, typed=0)
    selected = selected_shape(p, index)
    if 0 in selected:
        raise Unsuitable
    for _ in range(200):
        view = f"{d.pick('x', 'x', 'x.T', 'x.ravel()')}[{basic_index(d, shape, typed=0)}]"
        if getattr(p.peek(view), "shape", None) in (selected, selected[1:] or selected):
            p.add(f"x[{index}] {operator} {view}")
            p.print("x.tolist()")
            return
    raise Unsuitable


def uncopied_overlap(d: Dice, p: Program) -> None:
    """Through a lone mask, or between vectors of unequal steps, NumPy reads what it has just overwritten."""
    p.add(f"flat = {counting((24,), d.pick('int64', 'uint8', 'int16', 'float32', 'complex128'), 1)}")
    length = d.randint(2, 7)

    def vector() -> str:
        step = d.pick(1, 1, 2, 3, -1, -2, -3)
        return f"flat[{d.randint(0, 5) + (18 if step < 0 else 0)}::{step}][:{length}]"

    if d.chance(0.5):
        p.add(f"{vector()}[...] = {vector()}")
    else:
        chosen = d.sample(range(12), length)
        shape = d.pick((12,), (3, 4), (2, 3, 2))
        p.add(f"mask = np.array({[i in chosen for i in range(12)]}).reshape({shape})")
        x = d.pick("flat[:12]", "flat[3:15]", "flat[::2]", "flat[::-2]", "flat.reshape(4, 6)[:3, :4]")
        p.add(f"{x}.reshape({shape})[mask] = {vector()}")
    p.print("flat.tolist()")


def augmented(d: Dice, p: Program) -> None:
    dtype = random_dtype(d)
    shape = target(d, p, dtype, max_size=12)
    statement = augmentation(d, p, any_index(d, shape, typed=0.2), dtype)
    d.pick(p.add, p.add, p.attempt)(statement)
    p.print("x.tolist()")


def add_at(d: Dice, p: Program) -> None:
    dtype = random_dtype(d)
    shape = target(d, p, dtype, min_rank=1, max_size=12)
    index = d.pick(advanced_index, advanced_index, any_index)(d, shape)
    selected = selected_shape(p, index)
    # For a 1-D target, NumPy reads past the end of a 1-D value that it should broadcast over a 2-D index.
    values = counting(selected if len(shape) == 1 else broadcastable(d, selected), dtype, 10)
    value = d.pick("1", "0.7", values, values)
    p.add(f"np.add.at(x, np.s_[{index}], {value})")
    p.print("x.tolist()")
