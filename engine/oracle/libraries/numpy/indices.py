"""Source text for what stands between the brackets."""

import math
from dataclasses import dataclass

from dice import Dice

from .tensors import INTEGERS, UNSIGNED, Shape, broadcastable, commas, literal, nested, scattered

BASIC = {"integer": 5, "slice": 8, "new axis": 2, "ellipsis": 2}
ADVANCED = {"integer": 3, "slice": 6, "new axis": 2, "ellipsis": 2, "array": 9, "mask": 4, "bool": 1}
MASKS = {"slice": 1, "mask": 8}

HUGE = (
    "2**31 - 1",
    "2**31",
    "2**32",
    "2**32 + 1",
    "2**53 + 1",
    "2**63 - 1",
    "2**63",
    "2**64 - 1",
    "2**64",
    "10**30",
)

# Terms that are wrong for all or nearly all shapes.
MISTAKES = (
    *("9", "-9", "np.int8(9)", "np.array(9)", "[0, 9]", "[-9]", "np.array([[9]], np.uint8)", "range(9)"),
    *("1.0", "np.float32(0)", "1j", "'a'", "{}", "np.array(0.0)", "np.array([0.0])", "np.array([])", "[0.0]"),
    *("[0, None]", "[...]", "[slice(None)]", "['0']", "[[0], [0, 0]]", "[0, [0]]"),
    *("::0", "1.0:", ":'a'", "::1.5", ":[1]", "np.array([1]):", ":np.float64(1)", "np.True_:"),
    *("..., ...", "0, 0, 0, 0, 0", ":, :, :, :", "[0, 0], [0, 0, 0]", "False, [0, 0]", "[], [9]"),
    *("[True] * 6", "[True]", "np.ones((2, 6), bool)", "np.zeros(0, bool)", "np.zeros(6, bool)"),
)


@dataclass
class Indexer:
    """Writes one index, whose arrays and masks mostly broadcast with each other."""

    d: Dice
    # The chance that an integer is a NumPy scalar, or an array has a narrow or unsigned dtype.
    typed: float = 0.1
    # The chance that an index array or mask is not contiguous.
    strided: float = 0.0

    def __post_init__(self) -> None:
        rank = self.d.weighted({1: 7, 2: 4, 3: 1})
        self.common: Shape = tuple(self.d.weighted({0: 1, 1: 4, 2: 14, 3: 6}) for _ in range(rank))

    def terms(self, shape: Shape, kinds: dict[str, int]) -> list[str]:
        d = self.d
        terms: list[str] = []
        rest = shape
        while rest and not (terms and "..." not in terms and d.chance(0.15)):
            kind = d.weighted(kinds)
            if kind == "ellipsis" and "..." in terms:
                continue
            term, used = self.term(kind, rest)
            terms.append(term)
            rest = rest[used:]
        if d.chance(0.12 if terms else 0.7):
            terms.append(
                d.pick("None", "...", self.bool_scalar()) if "bool" in kinds else d.pick("None", "...")
            )
        return terms

    def term(self, kind: str, rest: Shape) -> tuple[str, int]:
        """A term for the first of the remaining axes, and how many axes it uses."""
        d = self.d
        match kind:
            case "integer":
                return self.integer(self.position(rest[0])), 1
            case "slice":
                return self.slice(rest[0]), 1
            case "array":
                return self.array(rest[0]), 1
            case "mask":
                rank = d.pick(1, d.randint(1, len(rest)), len(rest))
                return self.mask(rest[:rank]), rank
            case "bool":
                return self.bool_scalar(), 0
            case "ellipsis":
                return "...", d.randint(0, len(rest) - 1)
            case _:
                return d.pick("None", "None", "np.newaxis"), 0

    def position(self, length: int, signed: bool = True) -> int:
        return self.d.randrange(-length if signed else 0, length) if length else 0

    def integer(self, value: int) -> str:
        if not self.d.chance(self.typed):
            return str(value)
        dtype = self.d.choice([name for name in INTEGERS if value >= 0 or name not in UNSIGNED])
        return self.d.pick(f"np.{dtype}({value})", f"np.{dtype}({value})", f"np.array({value}, np.{dtype})")

    def bool_scalar(self) -> str:
        return self.d.pick("{}", "{}", "np.{}_", "np.array({})").format(self.d.chance(0.8))

    def slice(self, length: int) -> str:
        d = self.d
        if d.chance(0.3):
            return ":"
        start, stop = (d.maybe(self.integer(d.randint(-length - 2, length + 2)), 0.4) for _ in range(2))
        step = d.maybe(self.integer(d.pick(1, 2, 2, 3, -1, -1, -2, -3)))
        if d.chance(0.08):
            return f"slice({start or None}, {stop or None}, {step or None})"
        return f"{start}:{stop}:{step}" if step else f"{start}:{stop}"

    def array(self, length: int) -> str:
        d = self.d
        shape = broadcastable(d, self.common)
        dtype = d.choice(INTEGERS) if d.chance(self.typed) else None

        def entry() -> int:
            return self.position(length, signed=dtype not in UNSIGNED)

        if d.chance(self.strided):
            if d.chance(0.15):
                return f"np.broadcast_to({literal(broadcastable(d, shape), entry, dtype)}, {shape})"
            return scattered(d, shape, lambda stored: literal(stored, entry, dtype))
        match d.weighted(
            {"array": 20 if dtype else 6, "list": 8, "tuple": 1, "range": 1, "0-d": 1, "rows": 1}
        ):
            case "list":
                return nested(shape, lambda: d.pick(True, 0) if d.chance(0.03) else self.integer(entry()))
            case "tuple":
                return f"({commas(nested(shape[1:], entry) for _ in range(shape[0] or 1))},)"
            case "range":
                return d.pick(f"range({shape[-1]})", f"range(-1, {-1 - shape[-1]}, -1)")
            case "0-d":
                return literal((), entry, dtype)
            case "rows":
                return nested(shape[:1], lambda: literal(shape[1:], entry, dtype))
            case _:
                return literal(shape, entry, dtype)

    def mask(self, shape: Shape) -> str:
        d = self.d
        size = math.prod(shape)
        if d.chance(self.strided):
            return scattered(d, shape, lambda stored: literal(stored, lambda: d.randint(0, 1), "bool"))
        count = min(size, self.common[-1]) if d.chance(0.7) else d.randint(0, size)
        entries = iter([position < count for position in d.permutation(size)])
        if size <= 6 and d.chance(0.4):
            return nested(shape, lambda: next(entries))
        return literal(shape, lambda: int(next(entries)), "bool")


def subscript(d: Dice, terms: list[str]) -> str:
    """Now and then spells the same index as an explicit tuple."""
    text = commas(terms) or "()"
    if d.chance(0.04):
        return f"np.s_[{text}]"
    if terms and ":" not in text and d.chance(0.08):
        return d.pick(f"({text},)", f"*[{text}]", f"tuple([{text}])")
    if len(terms) == 1 and text.startswith("(") and d.chance(0.8):
        return f"{text},"
    return text


def basic_index(d: Dice, shape: Shape, typed: float = 0.1) -> str:
    if shape and d.chance(0.12):
        return commas(Indexer(d, typed).terms(shape, {"integer": 1}))
    return subscript(d, Indexer(d, typed).terms(shape, BASIC))


def advanced_index(d: Dice, shape: Shape, typed: float = 0.1, strided: float = 0.0) -> str:
    indexer = Indexer(d, typed, strided)
    if shape and d.chance(0.04):
        lists = ([indexer.position(length) for _ in range(d.randint(1, 2))] for length in shape)
        return f"np.ix_({commas(lists)})"
    if shape and d.chance(0.04):
        return f"np.{d.pick('nonzero', 'where')}({indexer.mask(shape[: d.randint(1, len(shape))])})"
    kinds = MASKS if d.chance(0.12) else ADVANCED
    while True:
        text = subscript(d, indexer.terms(shape, kinds))
        if not shape or any(
            mark in text.removeprefix("np.s_[") for mark in ("[", "range", "zeros", "True", "False")
        ):
            return text


def any_index(d: Dice, shape: Shape, typed: float = 0.1, strided: float = 0.0) -> str:
    return basic_index(d, shape, typed) if d.chance(0.4) else advanced_index(d, shape, typed, strided)


def spoiled(d: Dice, shape: Shape, replacements: list[str]) -> str:
    """An index with the given terms in place of some of its own."""
    terms = Indexer(d).terms(shape, d.pick(BASIC, ADVANCED))
    terms += [":"] * (len(replacements) - len(terms))
    for position, term in zip(d.permutation(len(terms)), replacements, strict=False):
        terms[position] = term
    return commas(terms)


def mistaken_index(d: Dice, shape: Shape) -> str:
    return spoiled(d, shape, d.sample(MISTAKES, d.weighted({1: 5, 2: 4, 3: 1})))


def huge_index(d: Dice, shape: Shape) -> str:
    def huge() -> str:
        return d.maybe("-", 0.4) + d.choice(HUGE)

    wide = d.pick("2**63", "2**64 - 1", "2**64 - 2", "2**32", "2**32 + 1")
    narrow = d.pick(
        "np.uint8(255)", "np.uint32(2**32 - 1)", "np.int64(-2**63)", "np.int64(2**32)", "np.int8(-128)"
    )
    term = d.pick(
        *(huge(), f"[{huge()}]", f"[0, {huge()}]", f"[-1, {huge()}]", narrow, f"[{narrow}]"),
        *(f"np.uint64({wide})", f"np.array({wide}, np.uint64)", f"np.array([0, {wide}], np.uint64)"),
        *(f"{huge()}:", f":{huge()}", f"::{huge()}", f"{huge()}:{huge()}:{d.pick(1, -1, 2, huge())}"),
        *(f"1::{huge()}", f":np.uint64({wide})", f"{narrow}::-1", f"::{narrow}"),
    )
    return spoiled(d, shape, [term])
