"""Dealt puzzles as a Hugging Face `Dataset`, an Arrow table or a Parquet file. It needs `sumsmith[data]`.

The `nums` layout has `nums`, `target`, `solution`, `difficulty` and `level`. The `verl` layout has
`data_source`, `prompt`, `ability`, `reward_model` and `extra_info`.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ._native import Answer

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError as error:
    raise ImportError("sumsmith.export needs the data extra: pip install 'sumsmith[data]'") from error

if TYPE_CHECKING:
    from datasets import Dataset

__all__ = ["PROMPT", "to_arrow", "to_dataset", "to_parquet"]

Layout = Literal["nums", "verl"]

PROMPT = (
    "Combine the numbers {numbers} to make {target}. Use each number exactly once, with + - * / and brackets. "
    "Work it out, then give just the expression between <answer> and </answer>."
)
"""The wording for the `tinyzero` rules. Give your own `prompt` for other rules."""

_BATCH_ROWS = 50_000
_NUMBERS = pa.list_(pa.int64())
_DETAILS = [("solution", pa.string()), ("difficulty", pa.float64()), ("level", pa.string())]
_SCHEMAS = {
    "nums": pa.schema([("nums", _NUMBERS), ("target", pa.int64()), *_DETAILS]),
    "verl": pa.schema(
        [
            ("data_source", pa.string()),
            ("prompt", pa.list_(pa.struct([("role", pa.string()), ("content", pa.string())]))),
            ("ability", pa.string()),
            (
                "reward_model",
                pa.struct(
                    [
                        ("style", pa.string()),
                        ("ground_truth", pa.struct([("numbers", _NUMBERS), ("target", pa.int64())])),
                    ]
                ),
            ),
            ("extra_info", pa.struct([("index", pa.int64()), *_DETAILS])),
        ]
    ),
}


def _schema(layout: Layout) -> pa.Schema:
    if layout not in _SCHEMAS:
        raise ValueError(f"{layout!r} is not a layout; choose from {', '.join(_SCHEMAS)}")
    return _SCHEMAS[layout]


def _row(index: int, puzzle: Answer, layout: Layout, prompt: str) -> dict[str, Any]:
    numbers, target = puzzle.numbers, puzzle.target
    solution = puzzle.expression if puzzle.status == "exact" else None
    details = {"solution": solution, "difficulty": puzzle.difficulty, "level": puzzle.level}
    if layout == "nums":
        return {"nums": numbers, "target": target, **details}
    return {
        "data_source": "countdown",
        "prompt": [{"role": "user", "content": prompt.format(numbers=numbers, target=target)}],
        "ability": "math",
        "reward_model": {"style": "rule", "ground_truth": {"numbers": numbers, "target": target}},
        "extra_info": {"index": index, **details},
    }


def _batches(puzzles: Iterable[Answer], layout: Layout, prompt: str) -> Iterator[pa.RecordBatch]:
    rows = (_row(index, puzzle, layout, prompt) for index, puzzle in enumerate(puzzles))
    while batch := list(islice(rows, _BATCH_ROWS)):
        yield pa.RecordBatch.from_pylist(batch, _schema(layout))


def to_arrow(puzzles: Iterable[Answer], *, layout: Layout = "nums", prompt: str = PROMPT) -> pa.Table:
    """The puzzles as an Arrow table."""
    return pa.Table.from_batches(_batches(puzzles, layout, prompt), _schema(layout))


def to_dataset(puzzles: Iterable[Answer], *, layout: Layout = "nums", prompt: str = PROMPT) -> "Dataset":
    """The puzzles as a Hugging Face `Dataset`."""
    from datasets import Dataset  # It is slow to import, and Parquet does not need it.

    return Dataset(to_arrow(puzzles, layout=layout, prompt=prompt))


def to_parquet(
    puzzles: Iterable[Answer], path: str | PathLike[str], *, layout: Layout = "nums", prompt: str = PROMPT
) -> None:
    """Writes the puzzles in flat memory. The file appears only once it is whole."""
    partial = Path(path).with_name(f".{Path(path).name}.partial")
    try:
        with pq.ParquetWriter(partial, _schema(layout)) as writer:
            for batch in _batches(puzzles, layout, prompt):
                writer.write_batch(batch)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
