"""The kinds of result, with the types of their main keys."""

from typing import TYPE_CHECKING, Any, Literal

from ._keywords import integers
from ._options import Heaps, Position
from ._result import Result, Row

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Answer(Result):
    """Who wins a position, and how."""

    heaps: Position
    outcome: Literal["win", "loss"]
    #: The Grundy value or the remoteness, if one was asked for.
    value: int
    #: The distinct losing options, smallest first.
    moves: tuple[Position, ...]
    #: For each move, the amount taken from each heap in the order given.
    takes: tuple[tuple[int, ...], ...]
    moves_complete: bool
    method: str
    reason: str


class Count(Result):
    """How many positions of a board are losses."""

    positions: int
    losses: int


class Score(Result):
    """How a rule does on a board."""

    positions: int
    agree: int
    false_losses: int
    false_wins: int
    #: The score of the best constant answer.
    baseline: int
    counterexample: Position | None
    winning_move: Position | None


class Separation(Result):
    """How a statistic divides a board."""

    positions: int
    classes: int
    split: int
    singletons: int
    #: Two positions of one class whose values differ.
    witness: tuple[Position, Position] | None


class Verdict(Result):
    """What became of a claim. ``print`` gives the theorem and an outline of its proof."""

    verdict: Literal["proved", "refuted", "undecided"]
    method: str
    rule: str | None
    reason: str | None
    counterexample: Position | None
    #: The portrait: each ``rule`` is right wherever its ``where`` is true.
    cones: tuple[Row, ...]
    #: The gaps on which the value never depends.
    idle_gaps: tuple[int, ...]
    #: What an undecided search leaves: its ``boxes``, a solved ``region`` and a ``plot`` command.
    leads: Row

    def __call__(self, heaps: Heaps) -> int:
        """Say by the theorem whether a position is a loss; or, if it gives values, which."""
        position = integers(heaps)
        for theorem in self._theorems:
            if theorem.takes(len(position)):
                return theorem.value(position)
        if not self._theorems:
            raise ValueError("no rule was proved, so there is no theorem to call")
        raise ValueError(f"nothing was proved of {len(position)} heaps")


class Picture(Result):
    """A slice of a game."""

    positions: int

    @property
    def png(self) -> bytes:
        """The bytes of a PNG file."""
        return self._shown["png"]

    @property
    def svg(self) -> str:
        """The text of an SVG file."""
        return self._shown["svg"].decode()

    @property
    def pdf(self) -> bytes:
        """The bytes of a PDF file, with labels in mathematics."""
        return self._shown["pdf"]

    @property
    def values(self) -> "NDArray[Any]":
        """The true values, as ``values[up, across]`` from the origin.

        An outcome is 0 for a loss and 1 for a win, and a cell with no position is -1. Each range of
        ``fix`` adds an index in front.
        """
        from . import _arrays

        return _arrays.shaped(self._shown["values"], self._shown["shape"])

    def _repr_png_(self) -> bytes:
        return self.png

    def _repr_html_(self) -> None:
        return None
