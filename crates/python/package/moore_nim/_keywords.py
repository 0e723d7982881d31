"""Python's arguments as the text that the library's settings parse. A function stays one."""

import operator
import os
import re
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any, TypeAlias

from ._options import BoardFormula, Heaps, Position

#: A keyword as the native module takes it.
Given: TypeAlias = "str | Callable[[Position], Any] | list[Given]"

_FORMULAS = {"where", "by", "rule", "statistic", "lemma"}
_FILES = {"file", "output", "smt", "lean", "table", "certificate"}
_NUMBER = re.compile("0|[1-9][0-9]*")
_SWITCHES = {"misere", "line", "tuples", "classes", "bare", "report", "verbose"}


def texts(keywords: Mapping[str, Any]) -> dict[str, Given]:
    """The text of each keyword. One that is None, or a switch that is off, is left out."""
    given: dict[str, Given] = {}
    for name, value in keywords.items():
        if value is None:
            continue
        if name in _FORMULAS:
            given[name] = formula(value)
        elif name == "column":
            is_one = isinstance(value, str | os.PathLike) or callable(value)
            given[name] = [formula(each) for each in ([value] if is_one else value)]
        elif name not in _SWITCHES:
            given[name] = _text(name, value)
        elif value not in (True, False):
            raise ValueError(f"{name} is True or False, not {value!r}")
        elif value:
            given[name] = "True"
    return given


def written(function: str, given: Mapping[str, Given]) -> str:
    """A call with these texts, as Python reads it back."""
    arguments = []
    for name, text in given.items():
        if not isinstance(text, str):
            argument = ascii(getattr(text, "__name__", "<function>"))[1:-1]
        elif name in _SWITCHES or (name not in _FORMULAS | _FILES and _NUMBER.fullmatch(text)):
            argument = text
        else:
            argument = ascii(text)
        arguments.append(f"{name}={argument}")
    return f"{function}({', '.join(arguments)})"


def formula(value: BoardFormula) -> Given:
    """A formula's text, or "@" and its path, or a function."""
    if isinstance(value, os.PathLike):
        return _at(value)
    if not isinstance(value, str) and not callable(value):
        raise ValueError(
            f'a formula is text, such as "g[0] % 3 == 0", a path or a function; not {value!r}'
        )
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


def _at(path: os.PathLike[str]) -> str:
    return f"@{os.fspath(path)}"


def _text(name: str, value: Any) -> str:
    if name == "moves" and isinstance(value, os.PathLike):
        return _at(value)
    if name == "moves" and isinstance(value, list | tuple):
        return " ".join(_text("a pattern", pattern) for pattern in value)
    if isinstance(value, str | os.PathLike):
        return str(os.fspath(value))
    if name == "time_limit" and isinstance(value, Real):
        return str(float(value))
    if isinstance(value, range) and value.step == 1 and value:
        return f"{value.start}..{value.stop - 1}"
    if name == "fix" and isinstance(value, dict):
        return ",".join(f"{axis}={_fixed(axis, size)}" for axis, size in value.items())
    if isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0:
        items = ("none" if item is None else _text(name, item) for item in value)
        return ("x" if name == "size" else ",").join(items)
    return str(integer(name, value))


def _fixed(axis: str, value: Any) -> str:
    if not isinstance(value, range):
        return str(integer(axis, value))
    if value.step != 1 or not value:
        raise ValueError(f"a range for {axis} has a step of 1 and is not empty, unlike {value!r}")
    return _text(axis, value)
