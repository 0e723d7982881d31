"""Python's arguments as the words of a command line."""

import operator
import os
from collections.abc import Iterable
from numbers import Real
from typing import Any

from ._options import Formula, Heaps

_SHORT = {"n": "-n", "k": "-k", "m": "-m", "output": "-o"}
_FORMULAS = {"where", "by", "rule", "column"}
_SWITCHES = {"misere", "line", "tuples", "classes", "bare", "report", "verbose"}


def flags(**keywords: Any) -> list[str]:
    """The flags of these names. One whose value is None is left out."""
    words = []
    for name, value in keywords.items():
        flag = _SHORT.get(name, "--" + name.replace("_", "-"))
        if value is None:
            continue
        if name in _SWITCHES:
            if value not in (True, False):
                raise ValueError(f"{name} is True or False, not {value!r}")
            words += [flag] if value else []
            continue
        text = formula(value) if name in _FORMULAS else _text(name, value)
        words += [f"{flag}={text}"] if text.startswith("-") else [flag, text]
    return words


def operand(word: str) -> list[str]:
    """The words that end a command with this formula or file."""
    return ["--", word] if word.startswith("-") else [word]


def formula(value: Formula) -> str:
    """A formula as the command takes it."""
    if isinstance(value, os.PathLike):
        return f"@{os.fspath(value)}"
    if not isinstance(value, str):
        raise ValueError(f'a formula is text, such as "g[0] % 3 == 0", or a path; not {value!r}')
    return value


def integer(name: str, value: Any) -> int:
    """An integer of any kind, as Python's."""
    try:
        return operator.index(value)
    except TypeError:
        raise ValueError(f"{name} must be a whole number, not {value!r}") from None


def integers(heaps: Heaps) -> list[int]:
    """The heaps of a position."""
    if isinstance(heaps, (str, bytes)) or not hasattr(heaps, "__iter__"):
        raise ValueError(f"a position is a list of heaps, not {heaps!r}")
    return [heap if type(heap) is int else integer("a heap", heap) for heap in heaps]


def _text(name: str, value: Any) -> str:
    if isinstance(value, str | os.PathLike):
        return str(os.fspath(value))
    if name == "time_limit" and isinstance(value, Real):
        return str(float(value))
    if isinstance(value, range) and value.step == 1 and value:
        return f"{value.start}..{value.stop - 1}"
    if name == "fix" and isinstance(value, dict):
        return ",".join(f"{axis}={integer(axis, size)}" for axis, size in value.items())
    if isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0:
        items = ("none" if item is None else _text(name, item) for item in value)
        return ("x" if name == "size" else ",").join(items)
    return str(integer(name, value))
