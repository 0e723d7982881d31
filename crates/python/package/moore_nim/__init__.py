"""Moore's Nim with a capped move: from n heaps, take 1 to m counters from each of at most k.

>>> import moore_nim as mn
>>> mn.Game(k=2, m=3).solve([1, 1, 2, 4]).outcome
'win'

Keywords are named after the flags of the ``moore-nim`` command, and a result's attributes after the
keys of its JSON. Bad input raises ``ValueError``, and work past a limit ``LimitError``.
"""

from ._game import Game
from ._listing import Listing
from ._match import Match
from ._native import VERSION, LimitError
from ._options import Options
from ._reports import atlas, census, verify
from ._result import Result, Row
from ._typed import Answer, Count, Picture, Score, Separation, Verdict

__version__ = VERSION

__all__ = [
    "Answer",
    "Count",
    "Game",
    "LimitError",
    "Listing",
    "Match",
    "Options",
    "Picture",
    "Result",
    "Row",
    "Score",
    "Separation",
    "Verdict",
    "atlas",
    "census",
    "verify",
]
