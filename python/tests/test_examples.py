import os
import re
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import sumsmith
from sumsmith.export import to_arrow

ROOT = Path(__file__).parents[2]


def run_page(name, **given):
    """Runs the Python blocks of a page as one program, but for those that need a trainer."""
    page = (ROOT / "docs" / name).read_text(encoding="utf-8")
    blocks = re.findall(r"(?<!<!-- needs a trainer -->\n)```python\n(.*?)```", page, re.DOTALL)
    exec("\n".join(blocks), given)  # noqa: S102
    return page, given


def test_the_page_on_the_api(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run_page("python.md")[1]["terminated"]


def test_the_page_on_training(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page, names = run_page(
        "training.md", sample=lambda prompt: [[*prompt, {"role": "assistant", "content": "?"}]] * 4
    )
    assert names["overall"].answers == 32 and pq.read_metadata("train.parquet").num_rows == 20_000
    assert "prompt" in names["train"].column_names and "prompt" in names["test"].column_names
    quoted = " ".join(re.findall(r"^> (.*)", page, re.MULTILINE)).replace("\\", "")
    assert quoted == sumsmith.export.PROMPT.format(numbers=[44, 19, 35], target=98)


def run_on_ray(output, *options):
    # With clusters turned off, Ray uses the loopback address.
    local = {"RAY_ADDRESS": "local", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}
    command = [sys.executable, ROOT / "python/examples/deal_on_ray.py", output, "--per-shard", "50", *options]
    return subprocess.run(command, env=os.environ | local, check=False).returncode


def test_each_run_on_ray_replaces_the_last(tmp_path):
    assert run_on_ray(tmp_path, "--shards", "3", "--job", "label") == 0
    rows = pq.read_table(tmp_path).to_pylist()
    assert len({(*sorted(row["nums"]), row["target"]) for row in rows}) == len(rows) == 150
    assert all("good" in [move["label"] for move in row["first_steps"]] for row in rows)

    assert run_on_ray(tmp_path, "--shards", "2", "--job", "trace") == 0
    shards = (
        sumsmith.deal(50, game="tinyzero", seed=1, split="train", shard=(shard, 2)) for shard in range(2)
    )
    local = to_arrow(sumsmith.trace_many([puzzle for shard in shards for puzzle in shard], finish=True))
    assert pq.read_table(tmp_path).drop_columns("shard").to_pylist() == local.to_pylist()


def test_the_ray_example_leaves_other_files_alone(tmp_path):
    (tmp_path / "mine.parquet").touch()
    assert run_on_ray(tmp_path) == 1 and [path.name for path in tmp_path.iterdir()] == ["mine.parquet"]
