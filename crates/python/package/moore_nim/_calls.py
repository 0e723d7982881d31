"""Running a job."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from ._keywords import Given, texts, written
from ._options import Options, Progress
from ._result import Result

if TYPE_CHECKING:
    from ._native import Theorem

R = TypeVar("R", bound=Result)

#: A job's rows as JSON, whether its claims hold, its documents or picture in each format, and its
#: theorems.
Output: TypeAlias = "tuple[str, bool | None, dict[str, bytes], list[Theorem]]"

#: These change how a result is reached or where it goes, but never the result.
_NOT_CITED = {"threads", "memory_limit", "checkpoint", "verbose", "output"}


def given(keywords: Mapping[str, Any], options: Options) -> dict[str, Given]:
    """The texts of a call's own keywords, and of those that every call takes."""
    if not options:
        return texts(keywords)
    for name in options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    return texts({**keywords, **options, "progress": None})


def run(
    kind: type[R],
    job: Callable[[dict[str, Given], Progress], Output],
    name: str,
    keywords: Mapping[str, Any],
    options: Options,
) -> R:
    """Run a job, whose documents and files cite it as a call of ``name``."""
    every = given(keywords, options)
    cited = {keyword: text for keyword, text in every.items() if keyword not in _NOT_CITED}
    return kind(*job(every | {"citation": written(name, cited)}, options.get("progress")))
