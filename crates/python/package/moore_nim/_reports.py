"""The calls that are not about one given game."""

from typing import SupportsIndex, Unpack

from . import _native
from ._calls import run
from ._options import Caps, Engine, File, Numbers, Options, Value
from ._result import Result
from ._typed import Verdict


def census(
    *,
    n: Numbers | None = None,
    max: Numbers | None = None,
    k: Numbers | None = None,
    m: Numbers | None = None,
    **options: Unpack[Options],
) -> Result:
    """Report how the residue rule and its repairs do, by default on five heaps of at most nine."""
    return run(Result, _native.census, "census", dict(n=n, max=max, k=k, m=m), options)


def verify(
    file: File,
    *,
    smt: File | None = None,
    lean: File | None = None,
    engine: Engine | None = None,
    bare: bool = False,
    **options: Unpack[Options],
) -> Verdict:
    """Recheck a certificate or a saved table, and give ``valid``.

    ``smt`` and ``lean`` also write a certificate's claim for z3, or its theorem for Lean.
    """
    keywords = dict(file=file, smt=smt, lean=lean, engine=engine, bare=bare)
    return run(Verdict, _native.verify, "verify", keywords, options)


def atlas(
    output: File,
    *,
    n: Numbers | None = None,
    k: Numbers | None = None,
    m: Caps | None = None,
    touch: Numbers | None = None,
    take: Numbers | None = None,
    misere: bool = False,
    value: Value | None = None,
    max_positions: SupportsIndex | None = None,
    report: bool = False,
    **options: Unpack[Options],
) -> Result:
    """Look for the rules of many games, and keep what is found in the folder ``output``.

    ``m="none"`` is no cap. With ``report``, only recheck what is there.
    """
    games = dict(n=n, k=k, m=m, touch=touch, take=take, misere=misere)
    rest = dict(output=output, value=value, max_positions=max_positions, report=report)
    return run(Result, _native.atlas, "atlas", {**games, **rest}, options)
