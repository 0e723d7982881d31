"""Running a command."""

from collections.abc import Sequence
from typing import TypeVar

from . import _native
from ._display import Display
from ._options import Options
from ._result import Result
from ._words import flags, operand

R = TypeVar("R", bound=Result)


def split(options: Options, proof: _native.Proof | None = None) -> tuple[list[str], Display]:
    """The keywords of every call as flags, and the display that ``progress`` asks for."""
    for name in options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    words = flags(**{name: value for name, value in options.items() if name != "progress"})
    return words, Display(options.get("progress"), proof)


def run(
    kind: type[R],
    words: Sequence[str],
    options: Options,
    last: str | None = None,
    proof: _native.Proof | None = None,
) -> R:
    """Run the command that has these words, these options, and perhaps one operand."""
    common, display = split(options, proof)
    with display:
        output = _native.run([*words, *common, *([] if last is None else operand(last))], display)
    shown = {"text": output.text, "latex": output.latex, "html": output.html}
    if picture := output.picture:
        return kind(output.rows, output.holds, {"png": picture[0], "svg": picture[1]})
    return kind(output.rows, output.holds, shown)
