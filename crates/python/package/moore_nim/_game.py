"""A game, and what can be asked of it."""

from __future__ import annotations

import builtins
import os
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, Unpack

from . import _native
from ._calls import run, split
from ._display import Display
from ._match import Match
from ._options import Caps, Engine, File, Formula, Heaps, Numbers, Options, Value
from ._result import Result
from ._typed import Answer, Count, Picture, Score, Separation, Verdict
from ._words import flags, formula, integers

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray


class Game:
    """The rules of a game, on any number of heaps.

    A move touches 1 to ``k`` heaps, or a number of them that is listed in ``touch``. It takes 1 to
    ``m`` counters from each, or an amount listed in ``take``; with neither, any amount. In
    ``misere`` play the player with no move wins. A count may be such as "n-2", and ``touch`` may
    hold "all". Lists for ``k`` and ``m`` give a row each in ``count``, ``check`` and ``separate``.

    A saved ``table`` or a ``certificate`` gives both the game and its values. A certificate is
    proved when it is first needed, and not read again.
    """

    def __init__(
        self,
        *,
        k: Numbers | None = None,
        m: Caps | None = None,
        touch: Numbers | None = None,
        take: Numbers | None = None,
        misere: bool = False,
        table: File | None = None,
        certificate: File | None = None,
    ) -> None:
        rules = {"k": k, "m": m, "touch": touch, "take": take, "misere": misere or None}
        files = {"table": table, "certificate": certificate}
        self._given: dict[str, Any] = {
            name: value for name, value in (rules | files).items() if value is not None
        }
        self._flags = tuple(flags(**self._given))
        self._reads_file = table is not None or certificate is not None
        self._proof = _native.Proof()
        if not self._reads_file:
            _native.check_game(self._flags)

    def __reduce__(self) -> tuple[Callable[[], Game], tuple[()]]:
        # A proof stays in its process, so a copy is made from the keywords.
        return partial(type(self), **self._given), ()

    def __repr__(self) -> str:
        return f"Game({', '.join(f'{name}={value!r}' for name, value in self._given.items())})"

    def solve(
        self,
        heaps: Heaps,
        *,
        value: Value | None = None,
        line: bool = False,
        plus: SupportsIndex | None = None,
        engine: Engine | None = None,
        **options: Unpack[Options],
    ) -> Answer:
        """Say who wins a position, and how.

        ``line`` adds a game of best play, and ``plus`` a Nim heap of that size beside the position.
        """
        asked = self._flags
        if value is not None or line or plus is not None or engine is not None:
            asked = (*asked, *flags(value=value, line=line, plus=plus, engine=engine))
        if not isinstance(heaps, str):
            sizes = integers(heaps)
            if sizes and not options and not self._reads_file:
                if row := _quick_solver(asked, len(sizes)).solve(sizes):
                    return Answer(row, True, {})
            heaps = " ".join(map(str, sizes))
        return run(Answer, ["solve", *asked], options, heaps, self._proof)

    def solve_many(
        self,
        positions: Any,
        *,
        value: Value | None = None,
        engine: Engine | None = None,
        plus: SupportsIndex | None = None,
        **options: Unpack[Options],
    ) -> NDArray[Any]:
        """Give the value of each row of an array, or of each position of a list.

        An outcome is 0 for a loss and 1 for a win. The positions share their searches.
        """
        from . import _arrays

        common, display = split(options, self._proof)
        words = [*self._flags, *flags(value=value, engine=engine, plus=plus), *common]
        with display:
            return _arrays.solved(words, positions, display)

    def solve_from(
        self,
        file: File,
        *,
        value: Value | None = None,
        line: bool = False,
        plus: SupportsIndex | None = None,
        engine: Engine | None = None,
        **options: Unpack[Options],
    ) -> Answer:
        """Give a row as ``solve`` does for each position of a text or CSV file."""
        words = self._words("solve", value=value, line=line, plus=plus, engine=engine)
        return run(Answer, [*words, *flags(**{"from": file})], options, proof=self._proof)

    def play(self, heaps: Heaps, *, second: bool = False, **options: Unpack[Options]) -> Match:
        """Start a game against the program. With ``second``, the program moves first."""
        return Match(self._flags, heaps, second, options, self._proof)

    def count(
        self,
        *,
        n: Numbers | None = None,
        max: Numbers | None = None,
        where: Formula | None = None,
        by: Formula | None = None,
        tuples: bool = False,
        value: Value | None = None,
        engine: Engine | None = None,
        checkpoint: File | None = None,
        **options: Unpack[Options],
    ) -> Count:
        """Count the losses among the positions of ``n`` heaps of at most ``max``.

        ``by`` gives a row for each value of a formula, and ``tuples`` also counts every arrangement
        of the heaps. With a ``checkpoint`` folder, the same call goes on after an interruption.
        """
        words = self._words("count", n=n, max=max, where=where, by=by, tuples=tuples)
        words += flags(value=value, engine=engine, checkpoint=checkpoint)
        return run(Count, words, options)

    def table(
        self,
        *,
        n: Numbers | None = None,
        max: Numbers | None = None,
        where: Formula | None = None,
        only: Literal["loss", "win"] | None = None,
        column: Formula | Sequence[Formula] = (),
        value: Value | Sequence[Value] | None = None,
        engine: Engine | None = None,
        dtype: DTypeLike = "int64",
        **options: Unpack[Options],
    ) -> NDArray[Any]:
        """Give a board as an array, with a row for each position in rank order.

        A row has the heaps, then the value (an outcome is 0 for a loss and 1 for a win), and then
        each formula of ``column``. A ``dtype`` of int8, int16 or int32 saves memory.
        """
        from . import _arrays

        common, display = split(options)
        words = self._words(
            "list", n=n, max=max, where=where, only=only, value=value, engine=engine
        )
        with display:
            return _arrays.listed([*words, *_columns(column), *common], dtype, display)

    def list(
        self,
        *,
        n: Numbers | None = None,
        max: Numbers | None = None,
        where: Formula | None = None,
        only: Literal["loss", "win"] | None = None,
        column: Formula | Sequence[Formula] = (),
        value: Value | Sequence[Value] | None = None,
        engine: Engine | None = None,
        **options: Unpack[Options],
    ) -> Result:
        """Give the positions of ``table`` as rows with names. Each takes far more memory."""
        words = self._words(
            "list", n=n, max=max, where=where, only=only, value=value, engine=engine
        )
        return run(Result, [*words, *_columns(column)], options)

    def save(
        self,
        output: File,
        *,
        n: Numbers | None = None,
        max: Numbers | None = None,
        value: Value | None = None,
        engine: Engine | None = None,
        checkpoint: File | None = None,
        **options: Unpack[Options],
    ) -> Count:
        """Solve a board and save it, for ``Game(table=output)`` to read."""
        words = self._words("save", n=n, max=max, value=value, engine=engine)
        return run(Count, [*words, *flags(output=output, checkpoint=checkpoint)], options)

    def check(
        self,
        rule: Formula,
        *,
        n: Numbers | None = None,
        max: Numbers | None = None,
        where: Formula | None = None,
        examples: SupportsIndex | None = None,
        value: Value | None = None,
        engine: Engine | None = None,
        **options: Unpack[Options],
    ) -> Score:
        """Score a rule on a board, and find where it is wrong.

        The rule is an expression in ``x`` (the heaps, ascending), ``g`` (the gaps), ``n``, ``k``
        and ``m``. True means a loss; with ``value`` it gives the number.
        """
        words = self._words("check", n=n, max=max, where=where, examples=examples)
        return run(Score, [*words, *flags(value=value, engine=engine)], options, formula(rule))

    def separate(
        self,
        statistic: Formula,
        *,
        n: Numbers | None = None,
        max: Numbers | None = None,
        where: Formula | None = None,
        classes: bool = False,
        value: Value | None = None,
        engine: Engine | None = None,
        **options: Unpack[Options],
    ) -> Separation:
        """Ask whether any rule that reads only this statistic can be right on a board.

        ``classes`` adds a row for each of the statistic's values.
        """
        words = self._words("separate", n=n, max=max, where=where, classes=classes)
        words += flags(value=value, engine=engine)
        return run(Separation, words, options, formula(statistic))

    def prove(
        self,
        rule: Formula,
        *,
        n: Numbers,
        where: Formula | None = None,
        value: Value | None = None,
        output: File | None = None,
        smt: File | None = None,
        lean: File | None = None,
        **options: Unpack[Options],
    ) -> Verdict:
        """Prove or refute a rule for every heap size; with ``n="5.."``, for every number of heaps.

        ``output`` saves a certificate, ``smt`` the claim for z3, and ``lean`` a Lean project.
        """
        words = self._words("prove", n=n, where=where, value=value)
        words += flags(output=output, smt=smt, lean=lean)
        return run(Verdict, words, options, formula(rule))

    def discover(
        self,
        *,
        n: Numbers,
        where: Formula | None = None,
        value: Value | None = None,
        max_positions: SupportsIndex | None = None,
        output: File | None = None,
        lean: File | None = None,
        **options: Unpack[Options],
    ) -> Verdict:
        """Find a rule, or else a diagram, and prove it. The keywords are those of ``prove``."""
        words = self._words("discover", n=n, where=where, value=value, max_positions=max_positions)
        return run(Verdict, [*words, *flags(output=output, lean=lean)], options)

    def plot(
        self,
        *,
        n: SupportsIndex | None = None,
        axes: tuple[str, str] | str | None = None,
        size: tuple[SupportsIndex, SupportsIndex] | str | None = None,
        origin: tuple[SupportsIndex, SupportsIndex] | str | None = None,
        fix: dict[str, SupportsIndex] | str | None = None,
        rule: Formula | None = None,
        bare: bool = False,
        value: Value | None = None,
        engine: Engine | None = None,
        output: File | None = None,
        **options: Unpack[Options],
    ) -> Picture:
        """Draw a slice of the game, across two gaps ("g0", "g1", ...) or heaps ("x0", "x1", ...).

        ``fix`` sets the others, ``rule`` marks where a formula is wrong, and ``output`` also writes
        a .png or .svg file.
        """
        words = self._words("plot", n=n, axes=axes, size=size, origin=origin, fix=fix or None)
        words += flags(rule=rule, bare=bare, value=value, engine=engine, output=output)
        return run(Picture, words, options)

    def _words(self, command: str, **keywords: object) -> builtins.list[str]:
        return [command, *self._flags, *flags(**keywords)]


def _columns(column: Formula | Sequence[Formula]) -> list[str]:
    formulas = [column] if isinstance(column, str | os.PathLike) else column
    return [word for each in formulas for word in flags(column=each)]


@lru_cache(maxsize=1024)
def _quick_solver(asked: tuple[str, ...], heaps: int) -> _native.QuickSolver:
    return _native.QuickSolver(asked, heaps, Display(False))
