"""A program that runs while it is written, so that each line can suit what the earlier ones made."""

import contextlib
import io
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from dice import Dice

TOO_GENERAL = (object, BaseException, Exception, LookupError, ArithmeticError)


class Ended(Exception):
    """The last line raised, so the program is complete."""


class Unsuitable(Exception):
    """The program's output is not defined by the library, or lies outside Stridewise's scope."""


class Program:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.stdout = io.StringIO()
        # The name of the exception that ended the program, then those of its bases.
        self.raises: list[str] = []
        self.variables: dict[str, Any] = {"__name__": "__main__"}

    def run(self, code: str) -> None:
        self.lines.append(code)
        try:
            with contextlib.redirect_stdout(self.stdout):
                exec(code, self.variables)
        except Exception as error:
            names = (base.__name__ for base in type(error).__mro__ if base not in TOO_GENERAL)
            self.raises = list(dict.fromkeys(names))
            raise Ended from error

    def add(self, statement: str) -> None:
        """Runs a generated statement, in which a bad name or bad syntax is the generator's mistake."""
        try:
            self.run(statement)
        except Ended as ended:
            if isinstance(ended.__cause__, NameError | SyntaxError):
                raise ended.__cause__ from None
            raise

    def recording(self, dialect: str, family: str, number: int) -> str:
        fields = {
            "id": f"{dialect}-{family}-{number}",
            "family": family,
            "dialect": dialect,
            "code": "\n".join(self.lines),
            "stdout": self.stdout.getvalue(),
            "raises": self.raises,
        }
        return json.dumps(fields, separators=(",", ":")) + "\n"

    def attempt(self, statement: str) -> None:
        """Adds a statement after which the program goes on even if it raises."""
        self.add(f"try:\n    {statement}\nexcept Exception as e:\n    print(type(e).__name__)")

    def print(self, *expressions: str) -> None:
        self.add(f"print({', '.join(expressions)})")

    def peek(self, expression: str) -> Any:
        """The value of an expression that changes nothing, or None if it raises."""
        code = compile(expression, "<peek>", "eval")
        try:
            return eval(code, self.variables)
        except Exception:
            return None


@dataclass(frozen=True)
class Family:
    name: str
    # How many programs it gets, relative to the library's other families.
    share: int
    write: Callable[[Dice, Program], None]


@dataclass(frozen=True)
class Library:
    preamble: str
    families: list[Family]
    # Raises Unsuitable, given the finished program and the texts of the warnings that it caused.
    vet: Callable[[Program, list[str]], None]
