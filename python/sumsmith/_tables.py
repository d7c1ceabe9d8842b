"""Tables that do not iterate over their rows."""

from collections.abc import Iterator
from typing import Any

# Enough rows to spread the cost of a call, and few enough to keep memory flat.
_ROWS = 4096


def rows_of(table: Any) -> Any:
    """The rows of a pandas or Arrow table or of a `Dataset`, as dicts. Anything else is given back as it is."""
    if hasattr(table, "itertuples"):
        starts = range(0, len(table), _ROWS)
        return (row for start in starts for row in table.iloc[start : start + _ROWS].to_dict("records"))
    if hasattr(table, "to_batches"):
        return (row for batch in table.to_batches(_ROWS) for row in batch.to_pylist())
    if hasattr(table, "column_names") and hasattr(table, "iter"):
        return _dataset_rows(table)
    return table


def _dataset_rows(dataset: Any) -> Iterator[dict[str, Any]]:
    for batch in dataset.with_format("arrow").iter(_ROWS):
        yield from batch.to_pylist()
