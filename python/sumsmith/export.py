"""Puzzles and traces as a Hugging Face `Dataset`, an Arrow table or a Parquet file. It needs `sumsmith[data]`.

In every layout a row has its `rules`, and a `prompt` worded from them.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Literal, get_args

from ._native import Answer, Trace, prompt_parts
from ._prompts import Wording, wording

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError as error:
    raise ImportError("sumsmith.export needs the data extra: pip install 'sumsmith[data]'") from error

if TYPE_CHECKING:
    from datasets import Dataset

__all__ = ["PROMPT", "to_arrow", "to_dataset", "to_parquet"]

Layout = Literal["nums", "sft", "verl"]
Puzzles = Iterable[Answer | Trace]

PROMPT: str = prompt_parts("tinyzero", "en")[0]
"""The prompt for the `tinyzero` rules, with gaps for `{numbers}` and `{target}`."""

# Rows are converted a few at a time, as those of traces are long.
_BATCH_ROWS = 10_000
_MESSAGES = pa.list_(pa.struct([("role", pa.string()), ("content", pa.string())]))
_DETAILS = [("solution", pa.string()), ("difficulty", pa.float64()), ("level", pa.string())]


def to_arrow(
    puzzles: Puzzles,
    *,
    layout: Layout | None = None,
    prompt: str | None = None,
    chat: bool = False,
    lang: str = "en",
) -> pa.Table:
    """The puzzles as an Arrow table.

    Args:
        puzzles: Results of `deal`, `solve`, `rate` or `trace`.
        layout: `"nums"`, `"verl"`, or `"sft"`, which adds a `completion` to `"nums"` and is the default for traces.
        prompt: Your own wording, with `{numbers}`, `{target}` and `{rules}`. Other braces stay as they are.
        chat: Whether prompts and completions are chat messages. For verl they always are.
        lang: The language of the usual prompt, and of `{rules}`.
    """
    tables = list(_tables(puzzles, layout, wording(prompt, lang), chat))
    return pa.concat_tables(table.cast(tables[-1].schema) for table in tables)


def to_dataset(
    puzzles: Puzzles,
    *,
    layout: Layout | None = None,
    prompt: str | None = None,
    chat: bool = False,
    lang: str = "en",
) -> "Dataset":
    """The puzzles as a Hugging Face `Dataset`. The options are those of `to_arrow`."""
    from datasets import Dataset  # It is slow to import, and Parquet does not need it.

    return Dataset(to_arrow(puzzles, layout=layout, prompt=prompt, chat=chat, lang=lang))


def to_parquet(
    puzzles: Puzzles,
    path: str | PathLike[str],
    *,
    layout: Layout | None = None,
    prompt: str | None = None,
    chat: bool = False,
    lang: str = "en",
) -> None:
    """Writes the puzzles in flat memory, as `to_arrow` lays them out. The file appears only once it is whole."""
    tables = _tables(puzzles, layout, wording(prompt, lang), chat)
    with TemporaryDirectory(prefix=".sumsmith-", dir=Path(path).parent) as folder:
        parts: list[Path] = []
        # The first fraction changes the schema, and what came before it is then written again.
        for schema, later in groupby(tables, key=lambda table: table.schema):
            parts.append(Path(folder, str(len(parts))))
            with pq.ParquetWriter(parts[-1], schema) as writer:
                for table in chain(*map(_read_back, parts[:-1]), later):
                    writer.write_table(table.cast(schema))
        parts[-1].replace(path)


def _read_back(path: Path) -> Iterator[pa.Table]:
    with pq.ParquetFile(path) as file:
        yield from map(file.read_row_group, range(file.num_row_groups))


def _tables(puzzles: Puzzles, layout: Layout | None, prompt: Wording, chat: bool) -> Iterator[pa.Table]:
    """At least one table. Arrow has no fractions, so from the first of those on, all numbers are text."""
    if layout not in (None, *get_args(Layout)):
        raise ValueError(f"{layout!r} is not a layout; choose from {', '.join(get_args(Layout))}")
    rest = iter(puzzles)
    batch = list(islice(rest, _BATCH_ROWS))
    layout = layout or ("sft" if batch and isinstance(batch[0], Trace) else "nums")
    done, has_fractions = 0, False
    while batch or not done:
        rows = [_row(puzzle, prompt, layout == "sft") for puzzle in batch]
        has_fractions |= any(
            type(number) is not int for row in rows for number in (row["target"], *row["nums"])
        )
        for row in rows if has_fractions else ():
            row.update(nums=list(map(str, row["nums"])), target=str(row["target"]))
        if layout == "verl":
            rows = [_for_verl(row, index) for index, row in enumerate(rows, done)]
        elif chat:
            rows = list(map(_as_chat, rows))
        yield pa.Table.from_pylist(rows, _schema(layout, pa.string() if has_fractions else pa.int64(), chat))
        done, batch = done + max(len(batch), 1), list(islice(rest, _BATCH_ROWS))


def _schema(layout: Layout, number: pa.DataType, chat: bool) -> pa.Schema:
    if layout == "verl":
        truth = pa.struct([("numbers", pa.list_(number)), ("target", number), ("rules", pa.string())])
        return pa.schema(
            [
                ("data_source", pa.string()),
                ("prompt", _MESSAGES),
                ("ability", pa.string()),
                ("reward_model", pa.struct([("style", pa.string()), ("ground_truth", truth)])),
                ("extra_info", pa.struct([("index", pa.int64()), *_DETAILS])),
            ]
        )
    text = _MESSAGES if chat else pa.string()
    texts = [("prompt", text), ("completion", text)] if layout == "sft" else [("prompt", text)]
    return pa.schema(
        [("nums", pa.list_(number)), ("target", number), *_DETAILS, ("rules", pa.string()), *texts]
    )


def _row(puzzle: Answer | Trace, prompt: Wording, has_completion: bool) -> dict[str, Any]:
    if not isinstance(puzzle, Answer | Trace):
        raise TypeError(f"expected a result of deal, solve, rate or trace, not a {type(puzzle).__name__}")
    numbers, target, rules = puzzle.numbers, puzzle.target, puzzle.rules
    if not rules:
        raise ValueError(
            puzzle.error or "this result was pickled without its rules; solve it again with game="
        )
    row: dict[str, Any] = {"nums": numbers, "target": target, "rules": rules}
    row["prompt"] = prompt(numbers, target, rules)
    if isinstance(puzzle, Trace):
        row["solution"] = puzzle.expression
    else:
        solution = puzzle.expression if puzzle.status == "exact" else None
        row.update(solution=solution, difficulty=puzzle.difficulty, level=puzzle.level)
    if has_completion:
        row["completion"] = _completion(puzzle, row["solution"])
    return row


def _completion(puzzle: Answer | Trace, solution: str | None) -> str:
    if isinstance(puzzle, Trace):
        # A search that gives up has proved nothing, so it claims nothing.
        thinking, answer = puzzle.text.rstrip(), solution
    elif puzzle.status == "unknown":
        raise ValueError(
            f"a limit left {puzzle.numbers} to {puzzle.target} unsolved, so it has no completion"
        )
    else:
        thinking, answer = "\n".join(puzzle.steps if solution else []), solution or "no solution"
    return f"<think>\n{thinking}\n</think>" + (f"\n<answer>{answer}</answer>" if answer else "")


def _as_chat(row: dict[str, Any]) -> dict[str, Any]:
    roles = {"prompt": "user", "completion": "assistant"}
    return row | {key: [{"role": role, "content": row[key]}] for key, role in roles.items() if key in row}


def _for_verl(row: dict[str, Any], index: int) -> dict[str, Any]:
    truth = {"numbers": row["nums"], "target": row["target"], "rules": row["rules"]}
    return {
        "data_source": "countdown",
        "prompt": [{"role": "user", "content": row["prompt"]}],
        "ability": "math",
        "reward_model": {"style": "rule", "ground_truth": truth},
        "extra_info": {"index": index} | {name: row.get(name) for name, _ in _DETAILS},
    }
