import builtins
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from os import PathLike
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict, overload

from typing_extensions import Unpack

VERSION: str
RULE_OPTIONS: list[str]

_Exact: TypeAlias = int | Fraction
_Number: TypeAlias = SupportsIndex | Fraction | float | str
_Numbers: TypeAlias = Iterable[_Number] | str
_Span: TypeAlias = str | int | tuple[int, int | None] | builtins.range
_Words: TypeAlias = str | Iterable[str]
_Rows: TypeAlias = str | PathLike[str] | Iterable[Any]
_Text: TypeAlias = str | Sequence[str] | Sequence[Mapping[str, Any]]
_Level: TypeAlias = Literal["easy", "medium", "hard"]
_Label: TypeAlias = Literal["good", "dead_end", "illegal", "unknown"]
_Verdict: TypeAlias = Literal["unreadable", "wrong_numbers", "illegal_step", "off_target", "correct"]
_Extract: TypeAlias = bool | Literal["strict"]
_Prefer: TypeAlias = Literal["fewest", "easiest"]

class _Options(TypedDict, total=False):
    game: str | int | None
    use: _Span | None
    arithmetic: str | None
    ops: _Words | None
    extras: _Words | None
    with_: _Words | None
    order: str | None
    must: _Number | _Numbers | None
    ceiling: int | str | None
    lang: str | None
    timeout: float | None
    memory: int | None
    threads: int | None

class _ColumnOptions(_Options, total=False):
    columns: Mapping[str, str] | _Words | None

class _RowOptions(_ColumnOptions, total=False):
    target: _Number | None

class _ManyOptions(_RowOptions, total=False):
    keep: _Words | None
    bad_rows: Literal["raise", "keep"]

class _DeckOptions(_Options, total=False):
    pool: _Numbers | None
    size: _Span | None
    range: _Span | None

class _DealOptions(_DeckOptions, _ColumnOptions, total=False):
    seed: int | None
    level: _Level | None
    rate: bool
    solvable: Literal["yes", "no", "any"] | bool
    large: int | None
    needs: _Span | None
    prefer: _Prefer
    split: Literal["train", "test"] | None
    split_by: Literal["puzzle", "numbers", "target"]
    test_share: float
    shard: str | tuple[int, int] | None
    exclude: _Rows | None

class _TraceOptions(_Options, total=False):
    strategy: Literal["depth", "breadth"]
    heuristic: Literal["sum", "factor", "random"]
    width: int
    max_events: int
    seed: int
    finish: bool

class _TraceManyOptions(_TraceOptions, _ManyOptions): ...

_Event = TypedDict("_Event", {"from": list[_Exact], "step": str, "left": list[_Exact]})

class _Result:
    def to_dict(self) -> dict[str, Any]: ...
    def keys(self) -> list[str]: ...
    def __getitem__(self, name: str, /) -> Any: ...

class _PuzzleResult(_Result):
    numbers: list[_Exact]
    target: _Exact
    rules: str
    id: str | float | None
    error: str | None

class Answer(_PuzzleResult):
    status: Literal["exact", "closest", "none", "unknown", "error"]
    value: _Exact | None
    distance: _Exact | None
    used: int | None
    proved: bool
    expression: str | None
    steps: list[str]
    count: int | None
    solutions: list[str] | None
    difficulty: float | None
    level: _Level | None

class Judgement(_PuzzleResult):
    verdict: _Verdict
    value: _Exact | None
    distance: _Exact | None
    points: int
    reason: str
    extracted: str | None
    labels: list[_Label] | None
    left: list[_Exact] | None

class Trace(_PuzzleResult):
    solved: bool
    expression: str | None
    text: str
    events: list[_Event]

class Census(_Result):
    sets: int
    puzzles: int
    solvable: int
    perfect_sets: int
    by_target: dict[int, int]

class Audit(_Result):
    file: str
    rows: int
    bad_rows: int
    first_bad_row: str | None
    duplicates: int
    unsolvable: int
    unknown: int
    by_size: dict[int, int]
    by_level: dict[_Level, int]
    overlap: int
    same_numbers: int

class Summary(_Result):
    group: str | None
    answers: int
    puzzles: int
    correct: int
    accuracy: float | None
    by_verdict: dict[_Verdict, int]
    pass_at: dict[int, float]

class Position:
    numbers: list[_Exact]
    target: _Exact
    rules: str
    left: list[_Exact]
    solved: bool
    solvable: bool
    label: _Label
    def __init__(
        self, numbers: _Numbers, target: _Number | None = None, **options: Unpack[_Options]
    ) -> None: ...
    def moves(self) -> list[str]: ...
    def play(self, step: _Text) -> Position: ...
    def hint(self) -> str | None: ...

class Env:
    position: Position
    def __init__(
        self,
        count: int | None = None,
        *,
        max_turns: int | None = None,
        extract: _Extract = False,
        rewards: dict[str, float] | None = None,
        **options: Unpack[_DealOptions],
    ) -> None: ...
    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, dict[str, Any]]: ...
    def step(self, action: _Text) -> tuple[str, float, bool, bool, dict[str, Any]]: ...
    def render(self) -> str: ...
    def close(self) -> None: ...

class iter_deal:
    seed: int
    def __init__(self, count: int = 1, **options: Unpack[_DealOptions]) -> None: ...
    def __iter__(self) -> iter_deal: ...
    def __next__(self) -> Answer: ...

class Scorer:
    def __init__(self, **options: Any) -> None: ...
    def score(self, completion: object, truth: object) -> float: ...
    def report(self, completion: object, truth: object) -> dict[str, float]: ...
    def score_many(self, completions: Sequence[object], columns: dict[str, Any]) -> list[float | None]: ...
    def format_many(self, completions: Sequence[object], columns: dict[str, Any]) -> list[float | None]: ...

def solve(
    numbers: _Numbers,
    target: _Number | None = None,
    *,
    all: bool = False,
    limit: int | None = None,
    prefer: _Prefer = "fewest",
    **options: Unpack[_Options],
) -> Answer: ...
def solve_many(
    puzzles: _Rows,
    *,
    all: bool = False,
    limit: int | None = None,
    prefer: _Prefer = "fewest",
    **options: Unpack[_ManyOptions],
) -> list[Answer]: ...
def solutions(
    numbers: _Numbers, target: _Number | None = None, *, limit: int | None = None, **options: Unpack[_Options]
) -> list[str]: ...
def targets(
    numbers: _Numbers | None = None, range: _Span | None = None, **options: Unpack[_Options]
) -> list[Answer]: ...
def census(**options: Unpack[_DeckOptions]) -> Census: ...
def check(
    answer: _Text,
    numbers: _Numbers,
    target: _Number | None = None,
    *,
    extract: _Extract = False,
    steps: bool = False,
    **options: Unpack[_Options],
) -> Judgement: ...
def check_many(
    rows: _Rows, *, extract: _Extract = False, steps: bool = False, **options: Unpack[_ManyOptions]
) -> list[Judgement]: ...
def rate(
    numbers: _Numbers,
    target: _Number | None = None,
    *,
    prefer: _Prefer = "fewest",
    **options: Unpack[_Options],
) -> Answer: ...
def rate_many(
    puzzles: _Rows, *, prefer: _Prefer = "fewest", **options: Unpack[_ManyOptions]
) -> list[Answer]: ...
def trace(numbers: _Numbers, target: _Number | None = None, **options: Unpack[_TraceOptions]) -> Trace: ...
def trace_many(puzzles: _Rows, **options: Unpack[_TraceManyOptions]) -> list[Trace]: ...
def deal(count: int = 1, **options: Unpack[_DealOptions]) -> list[Answer]: ...
def audit(*data_sets: _Rows, **options: Unpack[_RowOptions]) -> list[Audit]: ...
@overload
def summary(
    rows: _Rows, *, by: None = None, extract: _Extract = False, **options: Unpack[_RowOptions]
) -> Summary: ...
@overload
def summary(
    rows: _Rows, *, by: str, extract: _Extract = False, **options: Unpack[_RowOptions]
) -> list[Summary]: ...
def prompt_parts(rules: str, lang: str) -> tuple[str, str]: ...
def run_command(args: list[str]) -> int: ...
