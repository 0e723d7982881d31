"""Says what CPython makes of formulas, with k = 2 and m = 3.

A line of input is `TEXT;LINE;POSITIONS`: the formula and its one-line form, both in hexadecimal,
and positions such as `0,1,1 2,3,3`. The one-line form is empty if the formula is to be refused.
A line of output is `refused`, or `accepted` and then `;VALUE` for each position.
"""

import ast
import functools
import operator
import sys
import warnings
from collections.abc import Iterable
from types import CodeType


def xor(numbers: Iterable[int]) -> int:
    return functools.reduce(operator.xor, numbers, 0)


def columns(items: Iterable[int], modulus: int) -> bool:
    numbers = list(items)
    if modulus < 1 or any(number < 0 for number in numbers):
        raise ValueError
    bits = range(max(numbers, default=0).bit_length())
    return all(sum(number >> bit & 1 for number in numbers) % modulus == 0 for bit in bits)


def without_ranges(value: object) -> object:
    """A formula prints a range as a list."""
    if isinstance(value, tuple):
        return tuple(map(without_ranges, value))
    if isinstance(value, (list, range)):
        return list(map(without_ranges, value))
    return value


def evaluate(code: CodeType, position: str) -> str:
    heaps = [int(heap) for heap in position.split(",")]
    gaps = [heap - below for heap, below in zip(heaps, [0, *heaps], strict=False)]
    names = {"x": heaps, "g": gaps, "n": len(heaps), "k": 2, "m": 3, "xor": xor, "columns": columns}
    try:
        return repr(without_ranges(eval(code, names)))
    except (ArithmeticError, IndexError, NameError, TypeError, ValueError):
        return "error"


def answer(text: str, line: str, positions: list[str]) -> str:
    # Line breaks are free in a formula, as they are within brackets.
    bracketed = f"({text}\n)"
    try:
        code = compile(line or bracketed, "<formula>", "eval")
        if line and ast.dump(ast.parse(bracketed)) != ast.dump(ast.parse(line)):
            return "the one-line form is another formula"
    except (SyntaxError, ValueError):
        return "refused"
    return ";".join(["accepted", *(evaluate(code, position) for position in positions)])


def main() -> None:
    warnings.simplefilter("ignore")
    for question in sys.stdin:
        text, line, positions = question.split(";")
        print(answer(bytes.fromhex(text).decode(), bytes.fromhex(line).decode(), positions.split()))


if __name__ == "__main__":
    main()
