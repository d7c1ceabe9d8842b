"""The shapes in which Python holds many rows."""

import os
from collections.abc import Iterator, Mapping, Sized
from typing import Any

from ._native import Answer, Trace

# Enough rows to spread the cost of a call, and few enough to keep memory flat.
_ROWS = 4096


def rows_of(table: Any) -> Any:
    """The rows of a table that does not iterate over them, as dicts. Anything else is given back as it is."""
    if hasattr(table, "itertuples"):
        starts = range(0, len(table), _ROWS)
        return (row for start in starts for row in table.iloc[start : start + _ROWS].to_dict("records"))
    if hasattr(table, "to_batches"):
        return (row for batch in table.to_batches(_ROWS) for row in batch.to_pylist())
    if isinstance(table, Mapping):
        if not all(_has_parts(column) and not hasattr(column, "with_format") for column in table.values()):
            raise ValueError(
                "expected a list of rows or a dict of columns; put a lone row in a list, or pick a split"
            )
        return (dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True))
    if hasattr(table, "with_format"):
        return _dataset_rows(table)
    return table


def data_sets_of(given: Any) -> list[Any]:
    """Each of a list of files or tables. Anything else is one data set."""
    if not isinstance(given, list | tuple) or not given:
        return [given]
    first = given[0]
    # Text in a list may also be a puzzle.
    is_file = isinstance(first, os.PathLike) or isinstance(first, str) and os.path.exists(first)
    is_table = any(hasattr(first, name) for name in ("itertuples", "to_batches", "with_format"))
    is_rows = isinstance(first, list) and bool(first) and all(map(_has_parts, first))
    return list(given) if is_file or is_table or is_rows else [given]


def _has_parts(value: object) -> bool:
    return isinstance(value, Sized | Answer | Trace) and not isinstance(value, str)


def _dataset_rows(dataset: Any) -> Iterator[dict[str, Any]]:
    for batch in dataset.with_format("arrow").iter(_ROWS):
        yield from batch.to_pylist()
