"""Reward functions for TRL, verl and TinyZero. No completion can make them raise.

Each finds the answer in a completion, and judges it by the `rules` of its row. A row with none is `tinyzero`.
"""

import re
from collections.abc import Iterable, Mapping, Sequence, Sized
from typing import Any, Literal

from ._native import RULE_OPTIONS, Scorer

__all__ = ["Reward", "compute_score", "format_reward", "trl_reward", "verl_reward"]

# verl adds these to the call when it serves a reward model too.
_VERL_KEYWORDS = {"reward_router_address", "reward_model_tokenizer"}
# What TinyZero's own function calls these scores.
_TINYZERO_NAMES = {"format_score": "readable", "score": "correct"}
# Where TinyZero's two templates hand over to the model.
_TINYZERO_TURN = re.compile(r"Assistant:|<\|im_start\|>assistant")
_DEFAULTS = {"extract": True, "correct": 1.0, "readable": 0.0, "unreadable": 0.0}


class Reward:
    """A TRL reward function with your own scores. Its methods `verl_reward` and `compute_score` are for verl.

    >>> reward = Reward(game="24", near=0.5)
    >>> reward(completions=["Answer: 4 * 6", "Answer: 4 * 5", "24"], nums=[[4, 6], [4, 5], [3, 8]])
    [1.0, 0.1, 0.0]

    Args:
        name: What the trainer logs it as. By default it is made from the other options.
        extract: `"strict"` reads only one closed `<answer>` that ends the text.
        correct: For making the target, or for a true claim that it cannot be made.
        readable: For other arithmetic with an operation in it.
        off_target: For such arithmetic that is legal too; `readable` unless given.
        near: Lifts that score towards `near`, by `1 / (1 + distance)` of the way.
        unreadable: For anything else.
        options: `game` is for rows that have no `rules`. Rule options and limits are as for `solve`.
    """

    def __init__(
        self,
        *,
        name: str | None = None,
        extract: Literal[True, "strict"] = True,
        correct: float = 1.0,
        readable: float = 0.0,
        off_target: float | None = None,
        near: float | None = None,
        unreadable: float = 0.0,
        **options: Any,
    ) -> None:
        scores = {"correct": correct, "readable": readable, "off_target": off_target, "near": near}
        given = {"extract": extract, **scores, "unreadable": unreadable, **_in_our_words(options)}
        self._name = name
        self._options = {key: value for key, value in given.items() if value != _DEFAULTS.get(key)}
        # A bad option fails here, and not in the middle of training.
        self._scorer = Scorer(**given)

    @property
    def __name__(self) -> str:
        """TRL merges the metrics of rewards that have the same name."""
        words = [f"{key}_{_word(value)}" for key, value in sorted(self._options.items())]
        return self._name or "_".join(["sumsmith", *words])

    def __call__(self, *, completions: Sequence[object], **keywords: Any) -> list[float | None]:
        """A score for each completion, which is text or chat messages, or `None` if its row has no numbers."""
        completions = list(completions)
        columns, options = _part_keywords(len(completions), keywords)
        return self._with(options)._scorer.score_many(completions, columns)

    @property
    def trl_reward(self) -> "Reward":
        """The reward itself."""
        return self

    def compute_score(
        self,
        data_source: object = None,
        solution_str: object = None,
        ground_truth: Mapping[str, Any] | None = None,
        extra_info: object = None,
        **options: Any,
    ) -> float:
        """The score of one completion."""
        if ground_truth is None and isinstance(solution_str, Mapping):
            data_source, solution_str, ground_truth = None, data_source, solution_str
        if data_source is None and isinstance(solution_str, str):
            # Only TinyZero gives no source. Its text begins with the prompt, which has an example answer.
            solution_str = _TINYZERO_TURN.split(solution_str, maxsplit=1)[-1]
        return self._with(options)._scorer.score(solution_str, ground_truth)

    def verl_reward(
        self,
        data_source: object = None,
        solution_str: object = None,
        ground_truth: Mapping[str, Any] | None = None,
        extra_info: object = None,
        **options: Any,
    ) -> dict[str, float]:
        """The `score` of one completion, with 1 or 0 for `acc` (it is correct) and `format` (it is strict)."""
        return self._with(options)._scorer.report(solution_str, ground_truth)

    def _with(self, options: Mapping[str, Any]) -> "Reward":
        if not options or options.keys() <= _VERL_KEYWORDS:
            return self
        ours = {key: value for key, value in _in_our_words(options).items() if key not in _VERL_KEYWORDS}
        return Reward(**self._options | ours)

    def __getstate__(self) -> dict[str, Any]:
        return {"name": self._name, **self._options}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Reward.__init__(self, **state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reward) and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash((self._name, frozenset(self._options)))

    def __repr__(self) -> str:
        given = (f"{key}={value!r}" for key, value in self.__getstate__().items() if value is not None)
        return f"Reward({', '.join(given)})"


def _in_our_words(options: Mapping[str, Any]) -> dict[str, Any]:
    return {_TINYZERO_NAMES.get(key, key): value for key, value in options.items()}


def _word(value: object) -> str:
    """An option's value, in characters that every logger takes in the name of a metric."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return "_".join(sorted(map(_word, value)))
    return re.sub(r"[^\w.-]", lambda sign: f"x{ord(sign[0]):x}", str(value).replace(",", "_"))


def _part_keywords(rows: int, keywords: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The columns and the options among the keywords of a call from TRL.

    TRL passes every column of the data set, and objects of its own such as `trainer_state` and `log_metric`.
    A lone word or number is neither, so it is an option, and one that is misspelt is refused.
    """
    columns, options = {}, {}
    for key, value in keywords.items():
        if isinstance(value, str | int | float):
            options[key] = value
        elif isinstance(value, Sized) and len(value) == rows:
            columns[key] = value
        elif key in RULE_OPTIONS:
            options[key] = value
        elif isinstance(value, list | tuple):
            raise ValueError(f"there are {rows} completions, but {len(value)} values of {key}")
    return columns, options


_PLAIN = Reward()
_WITH_FORMAT_SCORE = Reward(readable=0.1)


def trl_reward(*, completions: Sequence[object], **columns: Any) -> list[float | None]:
    """For TRL: 1.0 for each correct answer, 0.0 for any other, and `None` for a row with no numbers."""
    return _PLAIN(completions=completions, **columns)


def format_reward(*, completions: Sequence[object], **columns: Any) -> list[float | None]:
    """For TRL: 1.0 for each completion in the strict format, right or wrong, and otherwise 0.0."""
    completions = list(completions)
    columns, options = _part_keywords(len(completions), columns)
    return _PLAIN._with(options)._scorer.format_many(completions, columns)


def compute_score(
    data_source: object = None,
    solution_str: object = None,
    ground_truth: Mapping[str, Any] | None = None,
    extra_info: object = None,
    **options: Any,
) -> float:
    """1.0 for a correct answer, 0.1 for other arithmetic with an operation in it, and 0.0 for anything else.

    It can be called as verl does or, with only `solution_str` and `ground_truth`, as TinyZero does.
    `ground_truth` has `numbers`, `target` and perhaps `rules`. The options are those of `Reward`.
    """
    if data_source is not None and ground_truth is not None and not options:
        return _WITH_FORMAT_SCORE._scorer.score(solution_str, ground_truth)  # The usual call, made at once.
    return _WITH_FORMAT_SCORE.compute_score(data_source, solution_str, ground_truth, **options)


def verl_reward(
    data_source: object = None,
    solution_str: object = None,
    ground_truth: Mapping[str, Any] | None = None,
    extra_info: object = None,
    **options: Any,
) -> dict[str, float]:
    """For verl, which would report a bare score as accuracy: `compute_score` as `score`, with `acc` and `format`."""
    return _WITH_FORMAT_SCORE.verl_reward(data_source, solution_str, ground_truth, **options)
