"""A game, and what can be asked of it."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, Unpack

from . import _native
from ._calls import Output, R, given, run
from ._keywords import Given, integers
from ._listing import Listing
from ._match import Match
from ._options import (
    BoardFormula,
    Engine,
    File,
    Formula,
    Heaps,
    Numbers,
    Options,
    Position,
    Progress,
    Value,
)
from ._rules import Rules
from ._typed import Answer, Count, Picture, Score, Separation, Verdict

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray


class Game(Rules):
    """The rules of a game, on any number of heaps.

    A move touches 1 to ``k`` heaps, or a number of them that is listed in ``touch``. It takes 1 to
    ``m`` counters from each, or an amount listed in ``take``; with neither, any amount. In
    ``misere`` play the player with no move wins. A count may be such as "n-2", and ``touch`` may
    hold "all". Lists for ``k`` and ``m`` give a row each in ``count``, ``check`` and ``separate``.

    Labelled heaps take ``moves``, which are patterns such as "1..,0 1,1", or ``circle``.

    A saved ``table`` or a ``certificate`` gives both the game and its values. A certificate is
    proved when it is first needed, and not read again.

    A game is a value. Its rules are attributes, and games with the same attributes are equal.
    """

    def options(self, heaps: Heaps, **options: Unpack[Options]) -> builtins.list[Position]:
        """Give every position that one move can leave, each once, smallest first."""
        position = heaps if isinstance(heaps, str) else integers(heaps)
        return _native.options(self._game, position, given({}, options), options.get("progress"))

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
        Long work is kept, and serves later positions that it covers.
        """
        position = heaps if isinstance(heaps, str) else integers(heaps)
        keywords = given({"value": value, "line": line, "plus": plus, "engine": engine}, options)
        return Answer(*_native.solve(self._game, position, keywords, options.get("progress")))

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

        keywords = given(dict(value=value, engine=engine, plus=plus), options)

        def solve(rows: NDArray[Any], heaps: int) -> bytearray:
            return _native.solve_many(self._game, rows, heaps, keywords, options.get("progress"))

        return _arrays.solved(positions, solve)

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
        keywords = dict(file=file, value=value, line=line, plus=plus, engine=engine)
        return self._run(Answer, _native.solve_from, keywords, options)

    def play(self, heaps: Heaps, *, second: bool = False, **options: Unpack[Options]) -> Match:
        """Start a game against the program. With ``second``, the program moves first."""
        return Match(self._game, heaps, second, options)

    def count(
        self,
        *,
        n: Numbers | None = None,
        max: Numbers | None = None,
        where: BoardFormula | None = None,
        by: BoardFormula | None = None,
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
        keywords = dict(
            n=n,
            max=max,
            where=where,
            by=by,
            tuples=tuples,
            value=value,
            engine=engine,
            checkpoint=checkpoint,
        )
        return self._run(Count, _native.count, keywords, options)

    def table(
        self,
        *,
        n: Numbers | None = None,
        max: Numbers | None = None,
        where: BoardFormula | None = None,
        only: Literal["loss", "win"] | None = None,
        column: BoardFormula | Sequence[BoardFormula] = (),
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

        listing = dict(n=n, max=max, where=where, only=only, value=value, engine=engine)
        keywords = given({**listing, "column": column, "dtype": _arrays.name_of(dtype)}, options)
        return _arrays.loaded(_native.table(self._game, keywords, options.get("progress")))

    def list(
        self,
        *,
        n: Numbers | None = None,
        max: Numbers | None = None,
        where: BoardFormula | None = None,
        only: Literal["loss", "win"] | None = None,
        column: BoardFormula | Sequence[BoardFormula] = (),
        value: Value | Sequence[Value] | None = None,
        engine: Engine | None = None,
        **options: Unpack[Options],
    ) -> Listing:
        """Give the positions of ``table`` as rows with names, which ``to_pandas`` makes a frame."""
        listing = dict(n=n, max=max, where=where, only=only, value=value, engine=engine)
        keywords = given({**listing, "column": column}, options)
        return Listing(*_native.list(self._game, keywords, options.get("progress")))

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
        keywords = dict(
            output=output, n=n, max=max, value=value, engine=engine, checkpoint=checkpoint
        )
        return self._run(Count, _native.save, keywords, options)

    def check(
        self,
        rule: BoardFormula,
        *,
        n: Numbers | None = None,
        max: Numbers | None = None,
        where: BoardFormula | None = None,
        examples: SupportsIndex | None = None,
        value: Value | None = None,
        engine: Engine | None = None,
        **options: Unpack[Options],
    ) -> Score:
        """Score a rule on a board, and find where it is wrong.

        The rule is an expression in ``x`` (the heaps, ascending), ``g`` (the gaps), ``n``, ``k``
        and ``m``. True means a loss; with ``value`` it gives the number. Here and wherever a
        board takes a formula, a function of the tuple ``x`` serves too.
        """
        keywords = dict(
            rule=rule, n=n, max=max, where=where, examples=examples, value=value, engine=engine
        )
        return self._run(Score, _native.check, keywords, options)

    def separate(
        self,
        statistic: BoardFormula,
        *,
        n: Numbers | None = None,
        max: Numbers | None = None,
        where: BoardFormula | None = None,
        classes: bool = False,
        value: Value | None = None,
        engine: Engine | None = None,
        **options: Unpack[Options],
    ) -> Separation:
        """Ask whether any rule that reads only this statistic can be right on a board.

        ``classes`` adds a row for each of the statistic's values.
        """
        keywords = dict(
            statistic=statistic,
            n=n,
            max=max,
            where=where,
            classes=classes,
            value=value,
            engine=engine,
        )
        return self._run(Separation, _native.separate, keywords, options)

    def prove(
        self,
        rule: Formula | None = None,
        *,
        n: Numbers | None = None,
        lemma: Formula | None = None,
        where: Formula | None = None,
        value: Value | None = None,
        output: File | None = None,
        smt: File | None = None,
        lean: File | None = None,
        bare: bool = False,
        **options: Unpack[Options],
    ) -> Verdict:
        """Prove or refute a rule for every heap size; with ``n="5.."``, for every number of heaps.

        ``output`` saves a certificate, ``smt`` the claim for z3, and ``lean`` a Lean project.
        In place of a rule, ``lemma`` is claimed true at every position, and may call ``loss`` and
        ``grundy``. With ``bare``, the ``latex`` of the result has no title.
        """
        _refuse_functions(rule=rule, lemma=lemma, where=where)
        keywords = dict(
            rule=rule, n=n, lemma=lemma, where=where, value=value, output=output, smt=smt, lean=lean
        )
        return self._run(Verdict, _native.prove, {**keywords, "bare": bare}, options)

    def discover(
        self,
        *,
        n: Numbers | None = None,
        where: Formula | None = None,
        value: Value | None = None,
        max_positions: SupportsIndex | None = None,
        output: File | None = None,
        lean: File | None = None,
        bare: bool = False,
        **options: Unpack[Options],
    ) -> Verdict:
        """Find a theorem and prove it; the result can be called. See ``prove`` for the keywords."""
        _refuse_functions(where=where)
        keywords = dict(
            n=n, where=where, value=value, max_positions=max_positions, output=output, lean=lean
        )
        return self._run(Verdict, _native.discover, {**keywords, "bare": bare}, options)

    def plot(
        self,
        *,
        n: SupportsIndex | None = None,
        axes: tuple[str, str] | str | None = None,
        size: tuple[SupportsIndex, SupportsIndex] | str | None = None,
        origin: tuple[SupportsIndex, SupportsIndex] | str | None = None,
        fix: dict[str, SupportsIndex | range] | str | None = None,
        rule: BoardFormula | None = None,
        bare: bool = False,
        value: Value | None = None,
        engine: Engine | None = None,
        output: File | None = None,
        **options: Unpack[Options],
    ) -> Picture:
        """Draw a slice of the game, across two gaps ("g0", "g1", ...) or heaps ("x0", "x1", ...).

        An axis may be a sum or a difference, as "g0-g2" is. ``fix`` sets the others, with a panel
        for each value of a range. ``rule`` marks where a formula is wrong, and ``output`` also
        writes a .png, .svg or .pdf file.
        """
        cells = dict(n=n, axes=axes, size=size, origin=origin, fix=fix or None)
        shown = dict(rule=rule, bare=bare, value=value, engine=engine, output=output)
        return self._run(Picture, _native.plot, {**cells, **shown}, options)

    def _run(
        self,
        kind: type[R],
        job: Callable[[_native.Game, dict[str, Given], Progress], Output],
        keywords: Mapping[str, Any],
        options: Options,
    ) -> R:
        name = f"{self._citation}.{job.__name__}"
        return run(kind, partial(job, self._game), name, keywords, options)


def _refuse_functions(**formulas: object) -> None:
    for name, formula in formulas.items():
        if callable(formula):
            raise ValueError(
                f"a proof reads the text of `{name}`, so it cannot be a function; "
                "`check` takes one, on a board"
            )
