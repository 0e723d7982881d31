"""A game as a value: its rules, and when two games are equal."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple, Self

from . import _native
from ._keywords import texts, written
from ._options import Caps, File, Numbers

#: A count as a game gives it back: a number, text such as "n-2", or several of those.
Count = int | str | tuple[int | str, ...]


class _Attributes(NamedTuple):
    k: Count | None
    m: int | tuple[int | None, ...] | None
    touch: tuple[int | str, ...] | None
    take: tuple[int | str, ...] | None
    moves: tuple[str, ...] | None
    circle: Count | None
    misere: bool


class Rules:
    """The part of a ``Game`` that is a value."""

    def __init__(
        self,
        *,
        k: Numbers | None = None,
        m: Caps | None = None,
        touch: Numbers | None = None,
        take: Numbers | None = None,
        moves: str | Sequence[str] | File | None = None,
        circle: Numbers | None = None,
        misere: bool = False,
        table: File | None = None,
        certificate: File | None = None,
    ) -> None:
        rules: dict[str, Any]
        rules = {"k": k, "m": m, "touch": touch, "take": take, "misere": misere or None}
        rules |= {"moves": moves, "circle": circle}
        files = {"table": table, "certificate": certificate}
        self._given: dict[str, Any] = {
            name: _copied(value) for name, value in (rules | files).items() if value is not None
        }
        keywords = texts(self._given)
        self._game = _native.Game(keywords)
        self._citation = written("Game", keywords)

    @property
    def k(self) -> Count | None:
        """The most heaps that a move touches."""
        return self._attributes.k

    @property
    def m(self) -> int | tuple[int | None, ...] | None:
        """The most that a move takes from a heap."""
        return self._attributes.m

    @property
    def touch(self) -> tuple[int | str, ...] | None:
        """The numbers of heaps that a move may touch."""
        return self._attributes.touch

    @property
    def take(self) -> tuple[int | str, ...] | None:
        """The amounts that a move may take from a heap; past 100,000 of them, their ranges."""
        return self._attributes.take

    @property
    def moves(self) -> tuple[str, ...] | None:
        """The patterns of the moves on labelled heaps."""
        return self._attributes.moves

    @property
    def circle(self) -> Count | None:
        """How many neighbouring heaps on a circle a move may lower."""
        return self._attributes.circle

    @property
    def misere(self) -> bool:
        """Whether the player with no move wins."""
        return self._attributes.misere

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rules):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Callable[[], Self], tuple[()]]:
        # A proof stays in its process, so a copy is made from the keywords.
        return partial(type(self), **self._given), ()

    def __repr__(self) -> str:
        return f"Game({', '.join(f'{name}={value!r}' for name, value in self._given.items())})"

    def _identity(self) -> object:
        """A game with a file goes by its keywords, so that comparing reads and proves nothing."""
        has_file = "table" in self._given or "certificate" in self._given
        return self._citation if has_file else self._attributes

    @cached_property
    def _attributes(self) -> _Attributes:
        rules = _native.rules(self._game, {}, None)
        return _Attributes(
            k=_one_or_more(rules["k"]),
            m=_one_or_more(rules["m"]),
            touch=tuple(rules["touch"]) or None,
            take=tuple(rules["take"]) or None,
            moves=tuple(sorted(rules["moves"])) or None,
            circle=_one_or_more(rules["circle"]),
            misere=rules["misere"],
        )


def _one_or_more(entries: list[Any]) -> Any:
    return entries[0] if len(entries) == 1 else tuple(entries) or None


def _copied(value: Any) -> Any:
    """A list may change later, and an iterator is read only once."""
    return list(value) if isinstance(value, list | Iterator) else value
