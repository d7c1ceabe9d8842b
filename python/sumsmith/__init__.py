"""Solve, check, rate and deal arithmetic target puzzles such as Countdown and the 24 game.

>>> import sumsmith
>>> sumsmith.solve([8, 3, 8, 3], game="24").expression
'8 / (3 - 8 / 3)'

Every function takes the command's options as keywords: `game`, `use`, `arithmetic` and `ops` for the
rules, and `timeout` (seconds), `memory` (MiB) and `threads` for the limits. Bad input raises `ValueError`.
"""

from ._native import VERSION as __version__
from ._native import (
    Answer,
    Census,
    Judgement,
    LimitError,
    census,
    check,
    deal,
    iter_deal,
    rate,
    solutions,
    solve,
    solve_many,
    targets,
)

__all__ = [
    "Answer",
    "Census",
    "Judgement",
    "LimitError",
    "__version__",
    "census",
    "check",
    "deal",
    "iter_deal",
    "rate",
    "solutions",
    "solve",
    "solve_many",
    "targets",
]
