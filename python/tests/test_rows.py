import json
import subprocess
import sys
from collections import UserDict

import datasets
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import sumsmith
from sumsmith.export import to_parquet

SAMPLES = [
    {"model": "a", "nums": [2, 3], "target": 6, "completions": ["Answer: 2*3", "Answer: 2+3"]},
    {"model": "a", "nums": [2, 3, 1], "target": 5, "completions": ["Answer: 2+3*1", "Answer: 3+2*1"]},
    {"model": "b", "nums": [2, 3], "target": 6, "completions": ["no", "Answer: 3-2"]},
]


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_rows_in_any_shape(tmp_path):
    frame = pd.DataFrame({"nums": [[4, 6], [3, 8]], "target": [10, 24]}, index=[7, 5])
    frame.to_parquet(tmp_path / "rows.parquet")
    for rows in (
        frame,
        frame.to_dict("records"),
        frame.to_dict("list"),
        (row for _, row in frame.iterrows()),
        zip(frame.nums, frame.target, strict=True),
        pa.Table.from_pandas(frame),
        datasets.Dataset.from_pandas(frame),
        tmp_path / "rows.parquet",
        str(tmp_path / "rows.parquet"),
        [([4, 6], 10), np.array([3, 8])],
        ["4 6 -> 10", iter([3, 8])],
        [{"input": "4,6", "output": "10"}, UserDict(n1=3, n2=8)],
        [
            {"reward_model": {"ground_truth": {"numbers": [4, 6], "target": 10}}},
            {"Cards": "3 8", "goal": pd.NA},
        ],
    ):
        assert [answer.value for answer in sumsmith.solve_many(rows, game="24")] == [10, 24]


def test_a_bad_row_says_where_it_is(tmp_path):
    with pytest.raises(ValueError, match="puzzle 1: there is no target"):
        sumsmith.solve_many([([1], 1), [1, 2]])
    path = write_lines(
        tmp_path / "rows", [{"id": 7, "nums": [0], "target": 1}, {"id": "b", "nums": [1], "target": 1}]
    )
    with pytest.raises(ValueError, match="rows, line 1: 0 is not allowed"):
        sumsmith.rate_many(path)
    bad, good = sumsmith.rate_many(path, bad_rows="keep")
    assert (bad.id, bad.status, good.id, good.status) == (7, "error", "b", "exact") and "line 1" in bad.error


def test_whose_rules_win():
    row, result = {"nums": [2, 3], "target": 3, "rules": "24"}, sumsmith.solve([2, 3], 3, game="24")
    assert [answer.rules for answer in sumsmith.solve_many([row, result])] == ["24", "24"]
    assert [answer.rules for answer in sumsmith.solve_many([row, result], game="krypto")] == ["24", "krypto"]
    assert [answer.rules for answer in sumsmith.solve_many([row, result], use="any")] == ["24 use=any"] * 2


def test_columns_of_other_names():
    row = {"hand": [4, 6], "reply": "4 * 6"}
    for options in (
        {"columns": {"numbers": "hand", "answer": "reply"}},
        {"column": ["numbers=hand", "answer=reply"]},
    ):
        assert sumsmith.check_many([row], game="24", **options)[0].verdict == "correct"


def test_each_completion_is_judged():
    judged = sumsmith.check_many(SAMPLES, extract=True, keep=["model"])
    assert [(one["model"], one.points) for one in judged[:2]] == [("a", 10), ("a", 7)]
    assert [one.extracted for one in judged[:2]] == ["2*3", "2+3"] and len(judged) == 6
    assert sumsmith.check_many([("4 * 6", [4, 6])], game=24) == [sumsmith.check("4 * 6", [4, 6], game=24)]


def test_summaries(tmp_path):
    for rows in (SAMPLES, write_lines(tmp_path / "samples", SAMPLES)):
        a, b = sumsmith.summary(rows, extract=True, by="model")
        assert (a.group, a.answers, a.puzzles, a.accuracy, a.pass_at) == ("a", 4, 2, 0.75, {1: 0.75, 2: 1})
        assert (b.correct, b.by_verdict["unreadable"]) == (0, 1)
        assert sumsmith.summary(rows, extract=True).correct == 3
        with pytest.raises(ValueError, match="modle"):
            sumsmith.summary(rows, extract=True, by="modle")
    assert sumsmith.summary([]).accuracy is None


def test_summaries_by_what_no_column_has(tmp_path):
    (tmp_path / "answers.csv").write_text("nums,target,answer\n2 3,6,2*3\n1 2 3,6,1+2\n")
    for rows in (tmp_path / "answers.csv", pd.read_csv(tmp_path / "answers.csv")):
        assert [(one.group, one.correct) for one in sumsmith.summary(rows, by="size")] == [("2", 1), ("3", 0)]
        levels = {rated.level for rated in sumsmith.rate_many(rows)}
        assert {one.group for one in sumsmith.summary(rows, by="level")} == levels


def test_an_audit_is_the_commands(tmp_path):
    train = [([1, 2, 3], 6), ([3, 2, 1], 6), ([1, 1, 1], 50), ([], 1)]
    test = [([2, 1, 3], 6), ([1, 2, 3], 7), ([9, 9, 9], 27)]
    paths = [
        write_lines(tmp_path / name, [{"nums": numbers, "target": target} for numbers, target in rows])
        for name, rows in (("train", train), ("test", test))
    ]
    for data_sets in ((train, test), [[train, test]], paths, [paths], [list(map(str, paths))]):
        first, second = sumsmith.audit(*data_sets, game="tinyzero")
        assert (first.rows, first.bad_rows, first.duplicates, first.unsolvable) == (4, 1, 1, 1)
        assert (second.overlap, second.same_numbers, second.by_size) == (1, 2, {3: 3})
    command = [sys.executable, "-m", "sumsmith", "audit", *paths, "--game", "tinyzero", "--format", "json"]
    printed = subprocess.run(command, capture_output=True, check=False).stdout.splitlines()[1]
    assert json.loads(printed) == json.loads(json.dumps(dict(second)))


def test_exclusions_from_puzzles_or_files(tmp_path):
    first = sumsmith.deal(1000, game="24", seed=1)
    text, parquet = tmp_path / "seen.txt", tmp_path / "seen.parquet"
    text.write_text("\n".join(str(puzzle.numbers) for puzzle in first))
    to_parquet(first, parquet, layout="verl")
    for exclude in (first, text, str(text), parquet, [text, parquet], pd.read_parquet(parquet)):
        rest = sumsmith.deal(362, game="24", exclude=exclude)
        assert len({tuple(sorted(puzzle.numbers)) for puzzle in first + rest}) == 1362


def test_exclusions_that_would_leave_nothing_out(tmp_path):
    (tmp_path / "empty").touch()
    indexed = [[place, 3, 3, 8, 8] for place in range(3)]
    for exclude in (tmp_path / "empty", tmp_path / "missing", indexed, ["not a puzzle"]):
        with pytest.raises(ValueError):
            sumsmith.deal(game="24", exclude=exclude)
    assert sumsmith.deal(seed=1, exclude=[]) == sumsmith.deal(seed=1)
