"""A game against the program."""

from typing import Literal

from . import _native
from ._calls import given
from ._keywords import integers
from ._options import Heaps, Options, Position


class Match:
    """A game against the program, which plays perfectly. The heaps keep their order.

    ``Game.play`` starts one.
    """

    def __init__(self, game: _native.Game, heaps: Heaps, second: bool, options: Options) -> None:
        self._progress = options.get("progress")
        start = heaps if isinstance(heaps, str) else integers(heaps)
        self._game = _native.Match(game, start, given({}, options), self._progress)
        if second:
            self._game.reply(self._progress)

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
            self._game.reply(self._progress)
        except BaseException:
            self._game.undo()
            raise
        return self.heaps

    def hint(self) -> tuple[Literal["win", "loss"], Position | None]:
        """The outcome for the player to move, and the heaps that a best move leaves."""
        is_win, after = self._game.hint(self._progress)
        return "win" if is_win else "loss", None if after is None else tuple(after)

    def undo(self) -> bool:
        """Take back your last move and its reply, and say whether there was one."""
        return self._game.undo()

    def __repr__(self) -> str:
        return f"Match(heaps={self.heaps}, is_over={self.is_over})"
