import doctest
import itertools
import json
import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sumsmith
import sumsmith.rewards

HOPELESS = ([100_000_007 * k + k**3 for k in range(1, 15)], 10**18 - 11)


@pytest.mark.parametrize("module", [sumsmith, sumsmith.rewards])
def test_docstring_examples(module):
    assert doctest.testmod(module) == (0, 2 if module is sumsmith else 1)


@pytest.mark.parametrize(
    "numbers",
    [
        [1, 11, 2],
        (1, 11, 2),
        np.array([1, 11, 2], "uint8"),
        np.array([1.0, 11, 2]),
        pd.Series([1, 11, 2]),
        ["A", "j", 2],
        "1, J, 2",
    ],
)
def test_numbers_in_any_shape(numbers):
    assert sumsmith.solve(numbers, np.int64(24)).expression == sumsmith.solve([1, 11, 2], 24).expression


@pytest.mark.parametrize(
    "numbers", [[], [1.5], [True], [0], [None], [10**30], [float("nan")], 7, b"12", itertools.count(1)]
)
def test_bad_numbers(numbers):
    with pytest.raises(ValueError):
        sumsmith.solve(numbers, 5)


@pytest.mark.parametrize(
    "options",
    [
        {"game": "chess"},
        {"ops": "^"},
        {"threads": 0},
        {"timeout": -1},
        {"seed": -1},
        {"shard": "2/2"},
        {"size": 40},
        {"count": 1363, "game": 24},
    ],
)
def test_bad_options(options):
    with pytest.raises(ValueError):
        sumsmith.deal(**options)


def test_values_are_exact():
    assert sumsmith.solve([3, 4, 10, 11], game=24).distance == Fraction(1, 3)
    product = sumsmith.solve([10**18] * 3, 1, use="all", ops="*").value
    assert type(product) is int and product == 10**54


def test_rows_in_any_shape():
    frame = pd.DataFrame({"nums": [[4, 6], [3, 8]], "target": [10, 24]})
    for rows in (
        frame,
        frame.to_dict("records"),
        zip(frame.nums, frame.target, strict=True),
        [([4, 6], 10), np.array([3, 8])],
    ):
        assert [answer.value for answer in sumsmith.solve_many(rows, game="24")] == [10, 24]
    with pytest.raises(ValueError, match="puzzle 1: there is no target"):
        sumsmith.solve_many([([1], 1), [1, 2]])


def test_results_pickle_and_turn_into_dicts():
    for result in (
        sumsmith.rate([1, 3, 4, 6], game="24"),
        sumsmith.check("1/3", [1, 3], game="24"),
        sumsmith.census(game="24"),
    ):
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, dict(copy), repr(copy)) == (result, result.to_dict(), repr(result))
    assert (
        repr(sumsmith.solve([7], 7))
        == "Answer(numbers=[7], target=7, status='exact', value=7, expression='7')"
    )


def test_listings_maps_and_counts():
    assert (
        len(sumsmith.solutions([2, 4, 8, 10], game="24")),
        sumsmith.solve([2, 4, 8, 10], game="24", all=True, limit=1).count,
    ) == (11, 11)
    for span in ("2..4", (2, 4), range(2, 5)):
        assert [answer.status for answer in sumsmith.targets([1, 2], span)] == ["exact", "exact", "closest"]
    assert sumsmith.census(game="24").by_target == {24: 1362}


def test_limits():
    assert sumsmith.solve(*HOPELESS, timeout=0.01).status == "unknown"
    with pytest.raises(sumsmith.LimitError):
        sumsmith.solutions(range(1, 11), 100, memory=8)


def test_the_command_deals_the_same_puzzles():
    command = [
        sys.executable,
        "-m",
        "sumsmith",
        *["deal", "-n", "50", "--seed", "3", "--shard", "1/4", "--rate", "--format", "json"],
    ]
    rows = map(json.loads, subprocess.check_output(command).splitlines())
    dealt = sumsmith.deal(50, seed=3, shard=(1, 4), rate=True)
    assert [(row["numbers"], row["difficulty"]) for row in rows] == [
        (puzzle.numbers, puzzle.difficulty) for puzzle in dealt
    ]


def test_exclusions_from_puzzles_or_a_file(tmp_path):
    first = sumsmith.deal(1000, game="24", seed=1)
    file = tmp_path / "seen.txt"
    file.write_text("\n".join(str(puzzle.numbers) for puzzle in first))
    for exclude in (first, file, str(file)):
        assert (
            len(
                {
                    tuple(sorted(puzzle.numbers))
                    for puzzle in first + sumsmith.deal(362, game="24", exclude=exclude)
                }
            )
            == 1362
        )


def test_batches_work_in_forked_workers():
    puzzles = [([3, 6, 25, 50, 75, 100], target) for target in range(100, 999)]
    expected = sumsmith.solve_many(puzzles)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(sumsmith.solve_many, [puzzles] * 2) == [expected] * 2


@pytest.mark.parametrize(
    "call",
    [
        lambda: sumsmith.solve(*HOPELESS),
        lambda: sumsmith.solve_many([HOPELESS] * 3),
        lambda: sumsmith.census(size=9),
        lambda: sumsmith.deal(10**7),
    ],
)
def test_long_calls_release_the_gil_and_stop_on_ctrl_c(call):
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()
