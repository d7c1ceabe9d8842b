import pickle
from fractions import Fraction

import datasets
import pandas as pd
import pyarrow.parquet as pq
import pytest
import sumsmith
from sumsmith import export
from sumsmith.export import PROMPT, to_arrow, to_dataset, to_parquet
from sumsmith.rewards import Reward, format_reward, trl_reward, verl_reward

GAMES = ["countdown", "24", "krypto", "make10", "tinyzero", "fours", "year", "ticket", "24 with=power ops=+*"]
HALVES = sumsmith.solve([Fraction(1, 2), 3], Fraction(3, 2), game="24")


@pytest.mark.parametrize("game", [*GAMES, "fractions"])
def test_a_rows_own_solution_scores_one(game, tmp_path):
    puzzles = [HALVES] if game == "fractions" else sumsmith.deal(10, game=game, seed=1)
    puzzles, ones = pickle.loads(pickle.dumps(puzzles)), [1] * len(puzzles)
    columns = to_arrow(puzzles).to_pydict()
    assert trl_reward(completions=columns["solution"], **columns) == ones
    columns = to_arrow(puzzles, layout="sft", chat=True).to_pydict()
    for reward in (Reward(extract="strict"), format_reward):
        assert reward(completions=columns["completion"], **columns) == ones
    to_parquet(puzzles, tmp_path / "verl.parquet", layout="verl")
    for row in pd.read_parquet(tmp_path / "verl.parquet").to_dict("records"):
        assert verl_reward("", row["extra_info"]["solution"], row["reward_model"]["ground_truth"])["acc"] == 1
    assert [(one.numbers, one.rules) for one in sumsmith.solve_many(tmp_path / "verl.parquet")] == [
        (one.numbers, one.rules) for one in puzzles
    ]


def test_prompts_state_the_rules():
    def prompt(game, **options):
        return to_arrow(sumsmith.deal(game=game, seed=1), **options)["prompt"][0].as_py()

    assert "at most once" in prompt("countdown") and "sqrt" not in prompt("countdown")
    assert "sqrt(a)" in prompt("fours") and "in the order given" in prompt("ticket")
    assert "Règles" in prompt("24", lang="fr")
    assert "[1/2, 3] to make 3/2" in to_arrow([HALVES])["prompt"][0].as_py()
    (puzzle,) = sumsmith.deal(game="tinyzero", seed=1)
    assert prompt("tinyzero") == PROMPT.format(numbers=puzzle.numbers, target=puzzle.target)


@pytest.mark.parametrize(
    ("template", "prompt"),
    [
        (r"{numbers} {target} \boxed{}", r"[4, 6] 24 \boxed{}"),
        (r"{numbers} {target} \boxed{{}}", r"[4, 6] 24 \boxed{}"),
        (r"{numbers} \boxed{\frac{a}{b}} x^{n} {", r"[4, 6] \boxed{\frac{a}{b}} x^{n} {"),
        ('{numbers[0]} {target:03} {{"a": 1}}', '4 024 {"a": 1}'),
        ('{numbers} {"answer": "..."}', '[4, 6] {"answer": "..."}'),
    ],
)
def test_your_own_prompt(template, prompt):
    assert to_arrow([sumsmith.solve([4, 6], 24)], prompt=template)["prompt"].to_pylist() == [prompt]


@pytest.mark.parametrize("options", [{"prompt": "{nums} {target}"}, {"prompt": "Go"}, {"layout": "csv"}])
def test_bad_options(options):
    with pytest.raises(ValueError):
        to_arrow([HALVES], **options)


def test_traces_and_impossible_puzzles_as_completions():
    puzzles = sumsmith.deal(30, game="tinyzero", seed=1)
    traces = to_dataset(sumsmith.trace_many(puzzles, max_events=5))
    solved = [solution is not None for solution in traces["solution"]]
    assert trl_reward(completions=traces["completion"], **traces[:]) == solved and len(set(solved)) == 2
    impossible = to_dataset(sumsmith.deal(5, game="24", seed=1, solvable="no"), layout="sft")
    assert trl_reward(completions=impossible["completion"], **impossible[:]) == [1] * 5


def test_verl_can_load_its_layout(tmp_path):
    path = tmp_path / "train.parquet"
    to_parquet(sumsmith.iter_deal(3, game="tinyzero", rate=True), path, layout="verl")
    loaded = datasets.Dataset.from_parquet(str(path), cache_dir=str(tmp_path))
    assert loaded.column_names == ["data_source", "prompt", "ability", "reward_model", "extra_info"]
    assert [row["extra_info"]["index"] for row in loaded] == [0, 1, 2]


def test_a_late_fraction_turns_every_number_into_text(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "_BATCH_ROWS", 2)
    puzzles = [*[sumsmith.solve([4, 6], 24)] * 3, HALVES, sumsmith.solve([7], 7)]
    to_parquet(iter(puzzles), tmp_path / "mixed.parquet")
    assert pq.read_table(tmp_path / "mixed.parquet").to_pylist() == to_arrow(puzzles).to_pylist()
    assert to_arrow(puzzles)["target"].to_pylist() == ["24", "24", "24", "3/2", "7"]


def test_no_puzzles_and_a_failed_deal(tmp_path):
    with pytest.raises(ValueError, match="1,?362"):
        to_parquet(sumsmith.iter_deal(2000, game="24"), tmp_path / "all.parquet")
    assert not list(tmp_path.iterdir())
    to_parquet([], tmp_path / "none.parquet")
    assert pq.read_metadata(tmp_path / "none.parquet").num_rows == 0
