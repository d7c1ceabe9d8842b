"""Solve, check, rate and deal arithmetic target puzzles such as Countdown and the 24 game.

>>> import sumsmith
>>> sumsmith.solve([8, 3, 8, 3], game="24").expression
'8 / (3 - 8 / 3)'

Every function takes the command's options as keywords: `game`, the rules (`use`, `arithmetic`, `ops`, `extras`,
`order`, `must`, `ceiling`), the limits (`timeout` in seconds, `memory` in MiB, `threads`) and `lang`.
Bad input raises `ValueError`.
"""

from ._errors import LimitError, OptionError
from ._native import VERSION as __version__
from ._native import (
    Answer,
    Audit,
    Census,
    Env,
    Judgement,
    Position,
    Summary,
    Trace,
    audit,
    census,
    check,
    check_many,
    deal,
    iter_deal,
    rate,
    rate_many,
    solutions,
    solve,
    solve_many,
    summary,
    targets,
    trace,
    trace_many,
)

__all__ = [
    "Answer",
    "Audit",
    "Census",
    "Env",
    "Judgement",
    "LimitError",
    "OptionError",
    "Position",
    "Summary",
    "Trace",
    "__version__",
    "audit",
    "census",
    "check",
    "check_many",
    "deal",
    "iter_deal",
    "rate",
    "rate_many",
    "solutions",
    "solve",
    "solve_many",
    "summary",
    "targets",
    "trace",
    "trace_many",
]
