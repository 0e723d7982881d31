"""A game against the program."""

from collections.abc import Sequence
from typing import Literal

from . import _native
from ._calls import split
from ._options import Heaps, Options
from ._typed import Position
from ._words import integers


class Match:
    """A game against the program, which plays perfectly. The heaps keep their order.

    ``Game.play`` starts one.
    """

    def __init__(
        self,
        flags: Sequence[str],
        heaps: Heaps,
        second: bool,
        options: Options,
        proof: _native.Proof,
    ) -> None:
        self._options = options
        self._proof = proof
        start = integers(heaps)
        if not all(0 <= heap < 2**64 for heap in start):
            raise ValueError(f"a heap is from 0 to 2^64 - 1, and these are {start}")
        common, display = split(options, proof)
        with display:
            self._game = _native.Match([*flags, *common], start, display)
        if second:
            self._reply()

    @property
    def heaps(self) -> Position:
        """The heaps as they stand."""
        return tuple(self._game.heaps())

    @property
    def is_over(self) -> bool:
        """Whether there is no move."""
        return self._game.is_over()

    def move(self, move: Heaps) -> Position:
        """Make a move, and give the heaps after the program's reply.

        A move is the heaps that it leaves, or text such as "take 2 from 7, 1 from 4". An illegal
        one raises ``ValueError`` with the rule that it breaks.
        """
        self._game.play(move if isinstance(move, str) else " ".join(map(str, integers(move))))
        try:
            self._reply()
        except BaseException:
            self._game.undo()
            raise
        return self.heaps

    def hint(self) -> tuple[Literal["win", "loss"], Position | None]:
        """The outcome for the player to move, and the heaps that a best move leaves."""
        with split(self._options, self._proof)[1] as display:
            is_win, after = self._game.hint(display)
        return "win" if is_win else "loss", None if after is None else tuple(after)

    def undo(self) -> bool:
        """Take back your last move and its reply, and say whether there was one."""
        return self._game.undo()

    def __repr__(self) -> str:
        return f"Match(heaps={self.heaps}, is_over={self.is_over})"

    def _reply(self) -> None:
        with split(self._options, self._proof)[1] as display:
            self._game.reply(display)
