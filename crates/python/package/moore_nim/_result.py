"""A job's rows as objects."""

import html
import json
import operator
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any, overload

if TYPE_CHECKING:
    import pandas

    from ._native import Theorem

#: A longer result shows half as many rows from each end.
_ROWS_SHOWN = 20
_CHARACTERS_SHOWN = 200

# An exact count may pass the digits that int() will read, which can be as few as this. Decimal has
# no such limit, and is slower.
_SAFE_DIGITS = 640


class Row(dict[str, Any]):
    """One line of a command's JSON. Its keys are also attributes, and its lists are tuples."""

    def __getattr__(self, key: str) -> Any:
        if key not in self:
            raise AttributeError(f"no {key!r} here; there are {', '.join(self)}")
        return self[key]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


class Result(Sequence[Row]):
    """What a job gave: a sequence of rows.

    A key that only one row has is an attribute of the whole. So a single count has ``.losses``,
    and a count over a range has ``[0].losses`` and ``.column("losses")``.
    """

    def __init__(
        self,
        lines: str,
        holds: bool | None,
        shown: Mapping[str, bytes],
        theorems: "Sequence[Theorem]",
    ) -> None:
        self._rows: Sequence[Row] = [decoded(line) for line in lines.split("\n") if line]
        if len(self._rows) == 1:
            # Going through __getattr__ would add a tenth to a small solve.
            self.__dict__.update(self._rows[0])
        self._holds = holds
        self._shown = shown
        self._theorems = theorems

    @property
    def holds(self) -> bool | None:
        """Whether every claim that was tested holds, or None if that is undecided."""
        return self._holds

    @property
    def latex(self) -> str | None:
        """A theorem, a verdict or a report as LaTeX."""
        return self._document("latex")

    def column(self, key: str) -> list[Any]:
        """The values of one key, from each row that has it."""
        values = [row[key] for row in self._rows if key in row]
        if self._rows and not values:
            raise KeyError(key)
        return values

    def to_pandas(self) -> "pandas.DataFrame":
        """The rows as a data frame. Integers stay exact, also beside missing values."""
        import pandas

        columns = {key: [row.get(key) for row in self._rows] for key in self._keys()}
        return pandas.DataFrame({key: series(values) for key, values in columns.items()})

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_"):
            raise AttributeError(key)
        count = self._rows_with(key)
        if count > 1:
            raise AttributeError(f"{count} rows have {key!r}; pick one, or use .column({key!r})")
        if not count:
            raise AttributeError(
                f"no {key!r} here; there are {', '.join(self._keys()) or 'no rows'}"
            )
        return self.column(key)[0]

    def __dir__(self) -> list[str]:
        return list({*super().__dir__(), *self._keys()})

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | Sequence[Row]:
        return self._rows[index]

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __bool__(self) -> bool:
        # Otherwise `if game.prove(rule)` would pass for a rule that was refuted.
        raise TypeError("a result is neither true nor false; use .holds, .outcome or len()")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __str__(self) -> str:
        return (self._document("text") or repr(self)).rstrip()

    def __repr__(self) -> str:
        name = type(self).__name__
        if len(self) == 1:
            return f"{name}({_fields(self[0])})"
        lines = (f"  {'...' if row is None else _fields(row)}\n" for row in self._ends())
        return f"{name}({len(self)} rows\n{''.join(lines)})" if self._rows else f"{name}(0 rows)"

    def _repr_html_(self) -> str | None:
        if page := self._document("html"):
            return page
        rows = self._ends()
        keys = [key for key in self._keys() if any(row and _is_said(row, key) for row in rows)]
        lines = ["".join(f"<th>{html.escape(key)}</th>" for key in keys)]
        for row in rows:
            lines.append("".join(_element("..." if row is None else row.get(key)) for key in keys))
        head, *body = (f"<tr>{line}</tr>" for line in lines)
        count = f"<p>{len(self):,} rows</p>" if len(self) > _ROWS_SHOWN or not keys else ""
        return f"<table><thead>{head}</thead><tbody>{''.join(body)}</tbody></table>{count}"

    def _document(self, form: str) -> str | None:
        return self._shown.get(form, b"").decode() or None

    def _keys(self) -> list[str]:
        return list({key: None for row in self._rows for key in row})

    def _rows_with(self, key: str) -> int:
        return sum(key in row for row in self._rows)

    def _ends(self) -> Sequence[Row | None]:
        """The rows to show, with None where some are left out."""
        half = _ROWS_SHOWN // 2
        return self._rows if len(self) <= _ROWS_SHOWN else [*self[:half], None, *self[-half:]]


def decoded(line: str) -> Any:
    """A line of JSON, with rows for its objects and tuples for its lists."""
    decoder = _SHORT_DECODER if len(line) < _SAFE_DIGITS else _LONG_DECODER
    value = decoder.raw_decode(line)[0]
    return _tuples(value) if type(value) is list else value


def series(values: list[Any]) -> "pandas.Series[Any]":
    """A column. Left to itself, pandas makes floats of the integers in one that has a gap."""
    import pandas

    column: pandas.Series[Any] = pandas.Series(values, dtype=_column_type(values))
    return column


def _row(fields: dict[str, Any]) -> Row:
    row = Row(fields)
    for key, value in fields.items():
        if type(value) is list:
            row[key] = _tuples(value)
    return row


_SHORT_DECODER = json.JSONDecoder(object_hook=_row)
_LONG_DECODER = json.JSONDecoder(
    object_hook=_row,
    parse_int=lambda text: int(text if len(text) < _SAFE_DIGITS else Decimal(text)),
)


def _tuples(items: list[Any]) -> tuple[Any, ...]:
    for at, item in enumerate(items):
        if type(item) is list:
            items[at] = _tuples(item)
    return tuple(items)


def _column_type(values: list[Any]) -> str:
    given = [value for value in values if value is not None]
    if given and all(type(value) is int and abs(value) < 2**63 for value in given):
        return "Int64"
    return "boolean" if given and all(type(value) is bool for value in given) else "object"


def _is_said(row: Row, key: str) -> bool:
    """Whether a key is worth showing."""
    return row.get(key) is not None and (key != "misere" or row[key])


def _written(value: Any) -> str:
    if isinstance(value, tuple):
        items = [_written(item) for item in value[:_CHARACTERS_SHOWN]]
        return f"({', '.join(items)}{',' if len(items) == 1 else ''})"
    return str(Decimal(value)) if type(value) is int else repr(value)


def _cell(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    text = _written(value)
    is_long = isinstance(value, tuple) and len(text) > _CHARACTERS_SHOWN
    return f"{text[:_CHARACTERS_SHOWN]} ...)" if is_long else text


def _element(value: Any) -> str:
    """A cell of HTML, whose lines do not break within a position."""
    text = html.escape(_cell(value))
    if isinstance(value, tuple):
        text = text.replace(", ", ",&nbsp;").replace("),&nbsp;", "), ")
    return f"<td>{text}</td>"


def _fields(row: Row) -> str:
    said = ((key, value) for key, value in row.items() if _is_said(row, key))
    return ", ".join(
        f"{key}={(repr if type(value) is str else _cell)(value)}" for key, value in said
    )
