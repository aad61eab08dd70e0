"""Programs that make arrays, scalars and dtypes."""

import numpy as np

from dice import Dice
from program import Program

from .tensors import (
    DTYPES,
    Shape,
    any_layout,
    commas,
    nested,
    order_keyword,
    random_dtype,
    random_shape,
    show,
    show_layout,
)
from .values import foreign_value, numpy_scalar, python_scalar, small_number

CODES = {name: np.dtype(name).str[1:] for name in DTYPES}
BUILTINS = {"bool": "bool", "int64": "int", "float64": "float", "complex128": "complex"}


def spelled(d: Dice, dtype: str) -> str:
    usual = BUILTINS.get(dtype, f"np.{dtype}")
    return d.pick(usual, usual, f"np.{dtype}", f"'{dtype}'", f"'{CODES[dtype]}'", f"np.dtype('{dtype}')")


def shape_argument(d: Dice, shape: Shape) -> str:
    if d.chance(0.08):
        return d.pick("-1", "(2, -3)", "2.0", "(2, 1.5)", "(True, 2)", "'a'", "(2**40, 2**40)", "2**64")
    if len(shape) == 1 and d.chance(0.6):
        return d.pick(f"{shape[0]}", f"np.int8({shape[0]})")
    return d.pick(f"{shape}", f"{shape}", f"{list(shape)}", f"np.array({shape}, int)")


def from_data(d: Dice, shape: Shape, dtype: str) -> str:
    if d.chance(0.5):
        return f"np.{d.pick('array', 'asarray')}({foreign_value(d, shape, dtype)}, dtype={spelled(d, dtype)})"
    entries = [d.pick(python_scalar(d), numpy_scalar(d, "float64"), "1") for _ in range(d.randint(1, 3))]
    data = nested(shape, lambda: d.choice(entries))
    if d.chance(0.15):
        data = d.pick(
            f"[{data}, [{data}]]", f"({data}, {data})", f"[np.array({data}), {data}]", "[range(2), (1, 2.5)]"
        )
    return f"np.array({data}{d.maybe(', ndmin=2', 0.1)}{d.maybe(', ' + order_keyword(d), 0.15)})"


def filled(d: Dice, shape: Shape, dtype: str) -> str:
    keywords = d.maybe(f", dtype={spelled(d, dtype)}", 0.6) + d.maybe(f", {order_keyword(d, 'CFFFK')}", 0.25)
    size = shape_argument(d, shape)
    value = d.pick(small_number(d, random_dtype(d)), f"np.int8({d.randint(-9, 9)})", "300", "-1", "[1, 2]")
    if d.chance(0.6):
        return d.pick(
            f"np.zeros({size}{keywords})", f"np.ones({size}{keywords})", f"np.full({size}, {value}{keywords})"
        )
    like = any_layout(d, shape, random_dtype(d))
    keywords += d.maybe(f", shape={random_shape(d, max_size=8)}", 0.15)
    return d.pick(
        f"np.{d.pick('zeros', 'ones')}_like({like}{keywords})", f"np.full_like({like}, {value}{keywords})"
    )


def arange(d: Dice, _shape: Shape, dtype: str) -> str:
    start, stop = d.randint(-3, 4), d.randint(-3, 9)
    if d.chance(0.6):
        bounds = d.pick([stop], [start, stop], [start, stop, d.pick(1, 2, 3, -1, -2, 0)])
        return f"np.arange({commas(bounds)}{d.maybe(f', dtype={spelled(d, dtype)}')})"
    return d.pick(
        f"np.arange({start / 4}, {stop / 4}, {d.pick(0.25, 0.5, -0.75, 1)})",
        f"np.arange({stop / 2}, dtype=np.{d.pick('float16', 'float32', 'int32')})",
        f"np.arange(np.{d.pick('int8', 'uint8', 'uint64', 'float32')}({abs(stop)}))",
        f"np.arange(0, {stop / 10}, 0.1)",
        f"np.arange(2**{d.pick(31, 53, 62)}, 2**62 + 3, 2**61)",
    )


def eye(d: Dice, _shape: Shape, dtype: str) -> str:
    keywords = [f"M={d.randint(0, 4)}", f"k={d.randint(-3, 3)}", f"dtype={spelled(d, dtype)}", "order='F'"]
    return f"np.eye({commas([d.randint(0, 3), *d.sample(keywords, d.randint(0, 3))])})"


def grid(d: Dice, shape: Shape, dtype: str) -> str:
    typed = d.maybe(f", dtype={spelled(d, d.pick('int32', 'int64', 'float32'))}", 0.3)
    ends = commas(d.pick(0, 1, -3, 0.1, 2.5, "np.int8(7)") for _ in range(2))
    vectors = [any_layout(d, random_shape(d, max_size=3), dtype) for _ in range(d.randint(1, 3))]
    options = d.maybe(", indexing='ij'") + d.maybe(", sparse=True", 0.3)
    return d.pick(
        f"np.linspace({ends}, {d.randint(-1, 7)}{d.maybe(', endpoint=False', 0.3)}{typed})",
        f"np.identity({d.randint(0, 3)}{typed})",
        f"np.indices({shape}{typed})",
        f"np.indices({shape}{typed}, sparse=True)[-1]",
        f"np.meshgrid({commas(vectors)}{options})[{d.randrange(len(vectors))}]",
    )


def scalar(d: Dice, _shape: Shape, dtype: str) -> str:
    return f"np.{dtype}({d.pick(python_scalar(d), python_scalar(d), numpy_scalar(d, dtype), '')})"


def program(d: Dice, p: Program) -> None:
    shape, dtype = random_shape(d, max_size=8), d.choice(DTYPES)
    if d.chance(0.04):
        p.add(f"t = np.dtype({spelled(d, dtype)})")
        p.print(
            "t", "repr(t)", "t.name", "t.kind", "t.itemsize", f"t == {spelled(d, d.pick(dtype, 'int64'))}"
        )
    elif d.chance(0.04):
        p.add(f"y = np.empty({shape_argument(d, shape)}, {spelled(d, dtype)}, {order_keyword(d, 'CF')})")
        p.add(f"y = {d.pick('y', 'np.empty_like(y)', 'np.empty_like(y.T, bool)')}")
        show_layout(p, "y")
    else:
        make = d.weighted({from_data: 7, filled: 5, arange: 3, eye: 1, grid: 4, scalar: 3})
        p.add(f"y = {make(d, shape, dtype)}")
        show(p, "y")
        if "order" in p.lines[-2] or "_like" in p.lines[-2]:
            show_layout(p, "y")
