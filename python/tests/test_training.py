import os
import pickle
import subprocess
import sys
from pathlib import Path

import datasets
import pandas as pd
import pyarrow.parquet as pq
import pytest
import sumsmith
from sumsmith.export import to_arrow, to_dataset, to_parquet
from sumsmith.rewards import Reward, compute_score, trl_reward

RIGHT = "so <answer>44 + 19 + 35</answer>"
TRUTH = {"numbers": [44, 19, 35], "target": 98}


def scores(completions, reward=trl_reward):
    count = len(completions)
    return reward(
        prompts=[""] * count,
        completions=completions,
        completion_ids=[[0]] * count,
        nums=[[44, 19, 35]] * count,
        target=[98] * count,
        trainer_state=None,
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
        [{"role": "user", "content": RIGHT}],
        b"1",
        "\0",
        "(" * 10**6,
        "9**9**9",
        "<answer>" * 10**6,
    ],
    ids=lambda value: repr(value)[:12],
)
def test_no_completion_raises(completion):
    assert scores([completion]) == [0.0] and compute_score("", completion, TRUTH) == 0.0


def test_other_rules_and_scores():
    reward = pickle.loads(pickle.dumps(Reward(game="countdown", off_target=0.5, unreadable=-1).trl_reward))
    assert (reward.__name__, scores([RIGHT, "44 + 19", "1", "?"], reward)) == ("trl_reward", [1, 0.5, 0, -1])
    assert compute_score(data_source="", solution_str="1", ground_truth=TRUTH, extra_info={}) == 0.1
    assert compute_score("", "44 - 19", TRUTH, use="any", off_target=0.3, reward_router_address=None) == 0.3
    with pytest.raises(ValueError):
        compute_score("", RIGHT, "98")


def test_a_dataset_feeds_the_trl_reward():
    data = to_dataset(sumsmith.deal(20, game="tinyzero", rate=True))
    assert isinstance(data, datasets.Dataset) and set(data["level"]) <= {"easy", "medium", "hard"}
    assert trl_reward(completions=data["solution"], **data[:]) == [1.0] * 20


def test_a_parquet_file_feeds_verl(tmp_path):
    path = tmp_path / "train.parquet"
    to_parquet(sumsmith.iter_deal(20, game="tinyzero"), path, layout="verl")
    loaded = datasets.Dataset.from_parquet(str(path), cache_dir=str(tmp_path))
    assert loaded.column_names == ["data_source", "prompt", "ability", "reward_model", "extra_info"]
    for row in [*loaded, *pd.read_parquet(path).to_dict("records")]:
        truth = row["reward_model"]["ground_truth"]
        assert str(truth["target"]) in row["prompt"][0]["content"]
        assert compute_score(row["data_source"], row["extra_info"]["solution"], truth) == 1.0


def test_a_failed_deal_leaves_no_file(tmp_path):
    with pytest.raises(ValueError, match="1362"):
        to_parquet(sumsmith.iter_deal(2000, game="24"), tmp_path / "all.parquet")
    assert not list(tmp_path.iterdir())


def test_shards_dealt_on_ray_match_a_local_deal(tmp_path):
    example = Path(__file__).parents[1] / "examples" / "deal_on_ray.py"
    # With clusters turned off, Ray uses the loopback address.
    local = {"RAY_ADDRESS": "local", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}
    subprocess.run(
        [sys.executable, example, tmp_path, "--shards", "3", "--per-shard", "200"],
        env=os.environ | local,
        check=True,
    )
    rows = pq.read_table(tmp_path).to_pylist()
    assert len({(*sorted(row["nums"]), row["target"]) for row in rows}) == len(rows) == 600
    for shard in range(3):
        dealt = to_arrow(
            sumsmith.deal(200, game="tinyzero", seed=1, split="train", shard=(shard, 3), rate=True)
        )
        assert [row for row in rows if row["shard"] == shard] == [
            row | {"shard": shard} for row in dealt.to_pylist()
        ]


def test_the_examples_in_the_docs_run(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    exec("\n".join(block.split("```")[0] for block in page.split("```python\n")[1:]), {})  # noqa: S102
    assert pq.read_metadata("train.parquet").num_rows == 100_000
