"""Programs for NumPy."""

import numpy as np

from program import Family, Library, Program, Unsuitable

from . import arithmetic, bfloat16, creation, large, movement, printing, protocols, reads, reductions, writes
from .tensors import DTYPES


def vet(program: Program, warnings: list[str]) -> None:
    # C leaves the cast of a NaN or a huge float to an integer undefined.
    if any("invalid value encountered in cast" in warning for warning in warnings):
        raise Unsuitable
    # Whether a 64-bit integer is C's long or its long long depends on the platform.
    if "longlong" in program.stdout.getvalue():
        raise Unsuitable
    for value in program.variables.values():
        if isinstance(value, np.ndarray | np.generic) and value.dtype.name not in (*DTYPES, "bfloat16"):
            raise Unsuitable


LIBRARY = Library(
    preamble="import numpy as np",
    vet=vet,
    families=[
        Family("get-basic", 70, reads.basic),
        Family("get-advanced", 130, reads.advanced),
        Family("get-index-types", 100, reads.index_types),
        Family("get-strided", 70, reads.strided),
        Family("get-layout", 100, reads.layout),
        Family("get-mistakes", 120, reads.mistakes),
        Family("get-huge", 80, reads.huge),
        Family("set-basic", 70, writes.basic),
        Family("set-advanced", 130, writes.advanced),
        Family("set-strided", 80, writes.strided),
        Family("set-casts", 160, writes.casts),
        Family("set-failed", 130, writes.failed),
        Family("set-read-only", 60, writes.read_only),
        Family("set-overlap", 90, writes.overlap),
        Family("set-uncopied-overlap", 40, writes.uncopied_overlap),
        Family("augmented", 170, writes.augmented),
        Family("add-at", 40, writes.add_at),
        Family("movement", 170, movement.chain),
        Family("movement-identity", 50, movement.identity),
        Family("movement-pieces", 70, movement.pieces),
        Family("creation", 140, creation.program),
        Family("arithmetic", 220, arithmetic.program),
        Family("arithmetic-layout", 50, arithmetic.layout),
        Family("reductions", 70, reductions.program),
        Family("protocols", 80, protocols.program),
        Family("printing", 60, printing.program),
        Family("bfloat16", 60, bfloat16.program),
        Family("large", 24, large.program),
    ],
)
