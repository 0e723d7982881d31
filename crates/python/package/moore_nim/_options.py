"""The types of arguments."""

import os
from collections.abc import Callable, Iterable
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict

Position: TypeAlias = tuple[int, ...]
#: A number, several, or text such as "1..4" or "n-2".
Numbers: TypeAlias = SupportsIndex | str | Iterable[SupportsIndex | str]
#: As Numbers, with None for no cap.
Caps: TypeAlias = SupportsIndex | str | Iterable[SupportsIndex | str | None]
#: A position's heaps in any order, or text such as "5^7 8".
Heaps: TypeAlias = Iterable[SupportsIndex] | str
File: TypeAlias = str | os.PathLike[str]
#: A formula's text, or the path of a file that holds it.
Formula: TypeAlias = str | os.PathLike[str]
#: A formula, or a function of a position, which it is given as a tuple.
BoardFormula: TypeAlias = Formula | Callable[[Position], Any]
Value: TypeAlias = Literal["outcome", "grundy", "remoteness"]
Engine: TypeAlias = Literal["sweep", "scalar", "memo", "diagram", "boxes"]
Progress: TypeAlias = bool | Callable[[int, int], object] | None


class Options(TypedDict, total=False):
    """The keywords that every call takes."""

    #: By default, one for each core.
    threads: SupportsIndex
    #: Bytes, or text such as "4GiB". By default, most of the free memory.
    memory_limit: SupportsIndex | str
    #: Seconds, or text such as "5m".
    time_limit: float | str
    #: Print how the work is planned.
    verbose: bool
    #: Whether to show progress, or a function to call with the work done and its total. By default
    #: it shows in a terminal and in a notebook.
    progress: Progress
