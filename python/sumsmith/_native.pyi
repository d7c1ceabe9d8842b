import builtins
from collections.abc import Iterable, Sequence
from fractions import Fraction
from os import PathLike
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict

from typing_extensions import Unpack

VERSION: str

_Number: TypeAlias = SupportsIndex | float | str
_Numbers: TypeAlias = Iterable[_Number] | str
_Span: TypeAlias = str | int | tuple[int, int] | builtins.range
_Level: TypeAlias = Literal["easy", "medium", "hard"]

class _Options(TypedDict, total=False):
    game: str | int | None
    use: str | None
    arithmetic: str | None
    ops: str | None
    timeout: float | None
    memory: int | None
    threads: int | None

class _DeckOptions(_Options, total=False):
    pool: _Numbers | None
    size: _Span | None
    range: _Span | None

class _DealOptions(_DeckOptions, total=False):
    seed: int | None
    level: _Level | None
    rate: bool
    solvable: Literal["yes", "no", "any"] | bool
    large: int | None
    split: Literal["train", "test"] | None
    test_share: float
    shard: str | tuple[int, int] | None
    exclude: str | PathLike[str] | Iterable[Any] | None

class LimitError(RuntimeError): ...

class _Result:
    def to_dict(self) -> dict[str, Any]: ...
    def keys(self) -> list[str]: ...
    def __getitem__(self, name: str, /) -> Any: ...

class Answer(_Result):
    numbers: list[int]
    target: int
    status: Literal["exact", "closest", "none", "unknown"]
    value: int | Fraction | None
    distance: int | Fraction | None
    used: int | None
    proved: bool
    expression: str | None
    steps: list[str]
    count: int | None
    solutions: list[str] | None
    difficulty: float | None
    level: _Level | None

class Judgement(_Result):
    numbers: list[int]
    target: int
    verdict: Literal["unreadable", "wrong_numbers", "illegal_step", "off_target", "correct"]
    value: int | Fraction | None
    distance: int | Fraction | None
    points: int
    reason: str

class Census(_Result):
    sets: int
    puzzles: int
    solvable: int
    perfect_sets: int
    by_target: dict[int, int]

class iter_deal:
    def __init__(self, count: int = 1, **options: Unpack[_DealOptions]) -> None: ...
    def __iter__(self) -> iter_deal: ...
    def __next__(self) -> Answer: ...

class Scorer:
    def __init__(self, scores: Sequence[float], **options: Unpack[_Options]) -> None: ...
    def score(self, completion: object, numbers: _Numbers, target: _Number | None) -> float: ...
    def score_many(
        self, completions: Sequence[object], numbers: Sequence[_Numbers], targets: Sequence[_Number | None]
    ) -> list[float]: ...

def solve(
    numbers: _Numbers,
    target: _Number | None = None,
    *,
    all: bool = False,
    limit: int | None = None,
    **options: Unpack[_Options],
) -> Answer: ...
def solve_many(
    puzzles: Iterable[Any],
    *,
    target: _Number | None = None,
    all: bool = False,
    limit: int | None = None,
    **options: Unpack[_Options],
) -> list[Answer]: ...
def solutions(
    numbers: _Numbers, target: _Number | None = None, *, limit: int | None = None, **options: Unpack[_Options]
) -> list[str]: ...
def targets(numbers: _Numbers, range: _Span | None = None, **options: Unpack[_Options]) -> list[Answer]: ...
def census(**options: Unpack[_DeckOptions]) -> Census: ...
def check(
    answer: str | Sequence[str],
    numbers: _Numbers,
    target: _Number | None = None,
    *,
    extract: bool = False,
    **options: Unpack[_Options],
) -> Judgement: ...
def rate(numbers: _Numbers, target: _Number | None = None, **options: Unpack[_Options]) -> Answer: ...
def deal(count: int = 1, **options: Unpack[_DealOptions]) -> list[Answer]: ...
def run_command(args: list[str]) -> int: ...
