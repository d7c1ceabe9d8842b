import pickle
from functools import partial

import numpy as np
import pytest
from sumsmith.rewards import Reward, compute_score, format_reward, trl_reward, verl_reward

RIGHT = "so <answer>44 + 19 + 35</answer>"
WRONG = "<answer>44 + 19 - 35</answer>"
TRUTH = {"numbers": [44, 19, 35], "target": 98}


def scores(completions, reward=trl_reward, **columns):
    """Calls a reward as TRL does."""
    count = len(completions)
    columns = columns or {"nums": [[44, 19, 35]] * count, "target": [98] * count}
    trainers_own = {"trainer_state": object(), "log_extra": print, "log_metric": print}
    return reward(
        prompts=[""] * count, completions=completions, completion_ids=[[0]] * count, **columns, **trainers_own
    )


def test_completions_in_any_shape():
    chat = [{"role": "user", "content": "Go"}, {"role": "assistant", "content": RIGHT}]
    parts = [{"role": "assistant", "content": [{"type": "text", "text": RIGHT}]}]
    assert scores([RIGHT, "\ud800" + RIGHT, chat, parts] * 300) == [1.0] * 1200


@pytest.mark.parametrize(
    "completion",
    [
        None,
        7,
        [],
        [{}],
        [7],
        [RIGHT, WRONG],
        [{"role": "user", "content": RIGHT}],
        [{"role": "assistant", "content": None}],
        RIGHT.encode(),
        "\0",
        "(" * 10**6,
        "9**9**9",
        "<answer>" * 10**6,
    ],
    ids=lambda value: repr(value)[:12],
)
def test_no_completion_raises(completion):
    assert scores([completion]) == scores([completion], format_reward) == [0.0]
    assert compute_score("", completion, TRUTH) == verl_reward("", completion, TRUTH)["score"] == 0.0


@pytest.mark.parametrize(
    "columns",
    [
        {"input": ["44,19,35"], "output": ["98"]},
        {"numbers": np.array([[44, 19, 35]]), "target": np.array([98.0])},
        {"nums": [[44, 19, 35]], "target": [98], "input": ["A prompt"], "correct": [False], "rules": [None]},
        {"reward_model": [{"ground_truth": TRUTH}]},
    ],
)
def test_columns_in_any_shape(columns):
    assert scores([RIGHT], **columns) == [1]


def test_rows_of_other_tasks_get_none():
    columns = {"nums": [[44, 19, 35], None, [], float("nan")], "target": [98, "Paris", None, 5]}
    assert (
        scores([RIGHT] * 4, **columns)
        == scores([RIGHT] * 4, format_reward, **columns)
        == [1, None, None, None]
    )
    assert format_reward(completions=[WRONG, "Answer: 1 + 2", RIGHT + " So there."]) == [1, 0, 0]


@pytest.mark.parametrize(
    "call",
    [
        lambda: scores([RIGHT], nmus=[[44, 19, 35]], target=[98]),
        lambda: scores([RIGHT], nums=[[44, 19, 35]] * 2, target=[98]),
        lambda: scores([RIGHT], nums=[[44, 19, 35]], target=[None]),
        lambda: scores([RIGHT], partial(trl_reward, extrct="strict")),
        lambda: compute_score("", RIGHT, "98"),
        lambda: compute_score("", RIGHT, TRUTH | {"rules": "chess"}),
        lambda: compute_score("", RIGHT, TRUTH, format_scroe=0.2),
        lambda: verl_reward("", RIGHT, TRUTH, extract="stirct"),
        lambda: Reward(gmae="24"),
        lambda: Reward(near=10),
    ],
)
def test_bad_rows_and_options_are_refused(call):
    with pytest.raises(ValueError):
        call()


def test_other_rules_and_scores():
    reward = pickle.loads(pickle.dumps(Reward(game="countdown", off_target=0.5, unreadable=-1).trl_reward))
    assert scores([RIGHT, "44 + 19", "1 + 1", "44", "?"], reward) == [1, 0.5, 0, -1, -1]
    assert scores([RIGHT, "44 + 19 + 35"], partial(trl_reward, extract="strict")) == [1, 0]
    assert compute_score("", "44 - 19", TRUTH, use="any", off_target=0.3, reward_router_address=None) == 0.3
    assert [compute_score("", text, TRUTH, format_score=0.2, score=2) for text in (RIGHT, WRONG)] == [2, 0.2]


def test_a_rows_rules_win_over_the_game():
    columns = {"nums": [[2, 3, 9]] * 2, "target": [6] * 2, "rules": ["countdown", None]}
    assert scores(["2 * 3"] * 2, **columns) == scores(["2 * 3"] * 2, Reward(game="24"), **columns) == [1, 0]
    assert scores(["2 ^ 3"] * 2, format_reward, **columns) == [0, 0]
    assert format_reward(
        completions=["<answer>2 ^ 3</answer>"], nums=[[2, 3]], target=[8], rules=["fours"]
    ) == [1]


def test_different_rewards_have_different_names():
    options = [{}, {"near": 0.5}, {"near": 0.25}, {"ops": "+*"}, {"ops": "+/"}, {"extras": ["join", "root"]}]
    rewards = [Reward(**given) for given in options]
    assert len({reward.trl_reward.__name__ for reward in rewards} | {trl_reward.__name__}) == 7
    assert pickle.loads(pickle.dumps(rewards)) == rewards
    assert pickle.loads(pickle.dumps(Reward(name="mine"))).__name__ == "mine"


def test_credit_falls_with_distance():
    near = [compute_score("", RIGHT, TRUTH | {"target": target}, near=0.5) for target in (98, 99, 101, 10**6)]
    assert near == pytest.approx([1, 0.3, 0.2, 0.1], abs=1e-6) and near[-1] > 0.1
    assert compute_score("", "44 + 44 + 9", TRUTH, near=0.5) == 0.1


def test_a_claim_of_no_solution_must_be_true():
    claim, impossible = "<answer>no solution</answer>", {"numbers": [1, 1, 1], "target": 98}
    assert verl_reward("", claim, impossible) == {"score": 1, "acc": 1, "format": 1}
    assert verl_reward("", claim, TRUTH) == {"score": 0, "acc": 0, "format": 1}
    unproved = {"numbers": [100_000_007 * k + k**3 for k in range(1, 15)], "target": 10**18 - 11}
    assert compute_score("", claim, unproved, timeout=0.01) == 0


@pytest.mark.parametrize(
    "prompt",
    [
        "User: Reply as in <answer> (1 + 2) / 3 </answer>.\nAssistant: Let me see.\n<think>",
        "<|im_start|>user\nReply as in <answer> 1 + 2 </answer>.<|im_end|>\n<|im_start|>assistant\n<think>",
    ],
)
def test_tinyzero_passes_the_prompt_too(prompt):
    truth = {"numbers": np.array([44, 19, 35]), "target": np.int64(98)}
    replies = (f"Hm.</think>{RIGHT}<|endoftext|>", f"Hm.</think>{WRONG}", "I give up.")
    assert [compute_score(solution_str=prompt + reply, ground_truth=truth) for reply in replies] == [
        1,
        0.1,
        0,
    ]
    assert compute_score(prompt + replies[0], truth) == 1


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ("<answer>\n44 + 19 + 35\n</answer>\n", 1),
        ("<answer>44 + 19 + 35", 1),
        (r"\boxed{44 + 19 + 35}", 1),
        ("<answer>44 + 19 + 35 = 98</answer>", 1),
        ("<answer>44 // 19 + 35</answer>", 0),
        ("<answer>I cannot say</answer>", 0),
        ("<answer>98</answer>", 0),
        ("1", 0),
        (f"<think>{RIGHT}</think>", 0),
    ],
)
def test_where_scores_differ_from_tinyzeros(reply, score):
    assert compute_score("countdown", reply, TRUTH) == score
