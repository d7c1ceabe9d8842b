"""Reward functions for TRL and verl. No completion can make them raise or hang.

Both find the answer in the completion, and judge it under the `tinyzero` rules. `Reward` has other rules and scores.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from ._native import Scorer

__all__ = ["Reward", "compute_score", "trl_reward"]


@dataclass(frozen=True, kw_only=True)
class Reward:
    """Rules and scores. Give TRL an instance's `trl_reward`, and verl its `compute_score`.

    >>> Reward(game="24", readable=0.25).compute_score("", "Answer: 4 + 6", {"numbers": [4, 6]})
    0.25
    """

    game: str = "tinyzero"
    use: str | None = None
    arithmetic: str | None = None
    ops: str | None = None
    correct: float = 1.0
    readable: float = 0.0
    """For arithmetic that is not correct."""
    off_target: float | None = None
    """For legal arithmetic that makes another value; `readable` unless given."""
    unreadable: float = 0.0

    def __post_init__(self) -> None:
        _scorer(self)  # A bad option fails here, and not in the middle of training.

    def trl_reward(
        self,
        *,
        completions: Sequence[object],
        nums: Sequence[Any] | None = None,
        target: Sequence[Any] | None = None,
        **other_columns: Any,
    ) -> list[float]:
        """A score for each completion, which is a string or a list of chat messages."""
        numbers = other_columns.get("numbers") if nums is None else nums
        if numbers is None:
            raise ValueError("the data set needs a column nums")
        targets = [None] * len(completions) if target is None else list(target)
        return _scorer(self).score_many(list(completions), list(numbers), targets)

    def compute_score(
        self,
        data_source: object,
        solution_str: object,
        ground_truth: Mapping[str, Any],
        extra_info: object = None,
        **_: object,
    ) -> float:
        """The score of one completion. `ground_truth` is `{"numbers": [...], "target": ...}`."""
        return _score(_scorer(self), solution_str, ground_truth)


@cache
def _scorer(reward: Reward) -> Scorer:
    off_target = reward.readable if reward.off_target is None else reward.off_target
    scores = [reward.unreadable, reward.readable, reward.readable, off_target, reward.correct]
    return Scorer(scores, game=reward.game, use=reward.use, arithmetic=reward.arithmetic, ops=reward.ops)


def _score(scorer: Scorer, completion: object, truth: Mapping[str, Any]) -> float:
    try:
        numbers, target = truth["numbers"], truth.get("target")
    except (KeyError, TypeError):
        raise ValueError('ground_truth must be {"numbers": [...], "target": ...}') from None
    return scorer.score(completion, numbers, target)


trl_reward = Reward().trl_reward

_VERL = _scorer(Reward(readable=0.1))


def compute_score(
    data_source: object,
    solution_str: object,
    ground_truth: Mapping[str, Any],
    extra_info: object = None,
    **options: Any,
) -> float:
    """1.0 for a correct answer, 0.1 for other arithmetic, and 0.0 for anything else.

    The fields of `Reward` can be given as keywords, as verl's `reward_kwargs` does. Other keywords are ignored.
    """
    if not options:
        return _score(_VERL, solution_str, ground_truth)
    chosen = {name: value for name, value in options.items() if name in Reward.__dataclass_fields__}
    return Reward(**{"readable": 0.1, **chosen}).compute_score(data_source, solution_str, ground_truth)
