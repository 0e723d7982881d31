"""The positions of a board, which stay in arrays until a row is wanted."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

from ._result import Result, Row, decoded, series

if TYPE_CHECKING:
    import pandas

    from ._calls import Output

_OUTCOMES = ("loss", "win")
#: Rows are made so many at a time.
_BATCH = 4096


class Listing(Result):
    """The positions of a board, each with its ``heaps``, its ``outcome`` and any columns."""

    _rows: _Rows

    def __init__(
        self,
        output: Output,
        heaps: list[bytearray],
        wins: bytearray,
        columns: list[tuple[str, str, bytearray]],
    ) -> None:
        super().__init__("", *output[1:])
        self._rows = _Rows(decoded(output[0]), heaps, wins, columns)

    def column(self, key: str) -> list[Any]:
        """The values of one key."""
        return self._rows.column(key, slice(None))

    def to_pandas(self) -> pandas.DataFrame:
        """The rows as a data frame, in which the heaps are the columns x0, x1, and so on."""
        return self._rows.to_pandas()

    def _keys(self) -> list[str]:
        return self._rows.keys if self._rows else []

    def _rows_with(self, key: str) -> int:
        return len(self) if key in self._keys() else 0


class _Rows(Sequence[Row]):
    def __init__(
        self,
        board: Row,
        heaps: list[bytearray],
        wins: bytearray,
        columns: list[tuple[str, str, bytearray]],
    ) -> None:
        self._board = board
        self._heaps = heaps
        self._wins = wins
        #: The type and the bytes of each column, or else its values.
        self._columns: dict[str, tuple[str, bytearray] | list[Any]] = {}
        for key, kind, cells in columns:
            if kind == "json":
                self._columns[key] = [decoded(line) for line in cells.decode().splitlines()]
            else:
                self._columns[key] = kind, cells
        self.keys = ["heaps", "outcome", *self._columns, *board]

    def column(self, key: str, part: slice) -> list[Any]:
        if key == "heaps":
            return list(zip(*(_read("int64", sizes, part) for sizes in self._heaps), strict=True))
        if key == "outcome":
            return [_OUTCOMES[is_win] for is_win in self._wins[part]]
        if key in self._board:
            return [self._board[key]] * len(range(len(self))[part])
        column = self._columns[key]
        return column[part] if isinstance(column, list) else _read(*column, part)

    def to_pandas(self) -> pandas.DataFrame:
        import numpy
        import pandas

        frame: dict[str, Any] = {
            f"x{at}": numpy.frombuffer(sizes, numpy.int64) for at, sizes in enumerate(self._heaps)
        }
        wins = numpy.frombuffer(self._wins, numpy.int8)
        frame["outcome"] = pandas.Categorical.from_codes(wins, pandas.Index(_OUTCOMES))
        for key, column in self._columns.items():
            if isinstance(column, list):
                frame[key] = series(column)
            else:
                frame[key] = numpy.frombuffer(column[1], column[0])
        for key, value in self._board.items():
            frame[key] = series([value]).array.repeat(len(self))
        # The frame has its own copy, so that a change to it leaves the rows as they are.
        return pandas.DataFrame(frame, copy=True)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        if not isinstance(index, slice):
            at = range(len(self))[index]
            return self[at : at + 1][0]
        columns = (self.column(key, index) for key in self.keys)
        return [Row(zip(self.keys, cells, strict=True)) for cells in zip(*columns, strict=True)]

    def __iter__(self) -> Iterator[Row]:
        for start in range(0, len(self), _BATCH):
            yield from self[start : start + _BATCH]

    def __len__(self) -> int:
        return len(self._wins)


def _read(kind: str, cells: bytearray, part: slice) -> list[Any]:
    view = memoryview(cells)
    return (view.cast("?") if kind == "bool" else view.cast("q"))[part].tolist()
