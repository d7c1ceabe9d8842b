import doctest
import itertools
import json
import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sumsmith
import sumsmith.rewards

HOPELESS = ([100_000_007 * k + k**3 for k in range(1, 15)], 10**18 - 11)


@pytest.mark.parametrize("module", [sumsmith, sumsmith.rewards])
def test_docstring_examples(module):
    assert doctest.testmod(module) == (0, 2)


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
    "numbers",
    [
        [],
        [1.5],
        [True],
        [0],
        [None],
        [10**30],
        [float("nan")],
        7,
        b"12",
        bytearray(b"12"),
        itertools.count(1),
    ],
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
        {"needs": (4, 2)},
        {"split_by": "colour"},
        {"extras": ["decimal"]},
        {"lang": "tlh"},
        {"sede": 1},
    ],
)
def test_bad_options(options):
    with pytest.raises(ValueError):
        sumsmith.deal(**options)


def test_errors_name_keywords():
    with pytest.raises(ValueError, match='arithmetic="whole" allows it'):
        sumsmith.solve([0, 5], 5)
    with pytest.raises(ValueError, match='extras="repeating" needs extras="decimal"'):
        sumsmith.solve([4], game=24, extras="repeating")
    with pytest.raises(TypeError, match="gmae") as raised:
        sumsmith.solve([4], 4, gmae=None)
    assert type(pickle.loads(pickle.dumps(raised.value))) is sumsmith.OptionError


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ({"use": (2, 3)}, "use=2..3"),
        ({"use": range(2, 4)}, "use=2..3"),
        ({"use": 2}, "use=2"),
        ({"ops": ["+", "*"]}, "ops=+*"),
        ({"must": (4, 2)}, "must=2,4"),
        ({"must": 4, "ceiling": np.int64(30)}, "must=4 ceiling=30"),
        ({"extras": {"power", "join"}}, "with=join,power"),
        ({"with_": "root", "order": "given"}, "with=root order=given"),
        ({"with": ["root"], "use": None}, "with=root"),
        ({"game": "compte use=all", "use": 3}, "use=3"),
    ],
)
def test_rules_in_any_shape(options, rules):
    assert sumsmith.solve([2, 3, 4], 24, **options).rules == f"countdown {rules}"


@pytest.mark.parametrize("half", [Fraction(1, 2), 0.5, np.float32(0.5), Decimal("0.5"), "1/2"])
def test_fractions_as_numbers_and_targets(half):
    assert sumsmith.solve([half, 48], game=24).numbers == [Fraction(1, 2), 48]
    assert sumsmith.check("1 / 2", [1, 2], half, game=24).verdict == "correct"


def test_numbers_that_fail_half_way_are_not_a_shorter_puzzle():
    with pytest.raises(ZeroDivisionError):
        sumsmith.solve((6 // k for k in (1, 2, 0)), 9)


def test_games_with_extras():
    assert [answer.status for answer in sumsmith.targets(range=(112, 113), game="fours")] == [
        "exact",
        "closest",
    ]
    assert sumsmith.solve("123456", game="ticket").numbers == [1, 2, 3, 4, 5, 6]
    assert sumsmith.rate([2, 0, 2, 7], 11, game="year").level is None


def test_the_easiest_is_the_first_listed():
    puzzle = ([3, 7, 9, 25, 50, 100], 813)
    easiest = sumsmith.solutions(*puzzle, limit=1)[0]
    assert sumsmith.solve(*puzzle, prefer="easiest").expression == easiest
    assert sumsmith.rate(*puzzle, prefer="easiest").expression == easiest


def test_deals_by_need_and_split():
    assert {puzzle.used for puzzle in sumsmith.deal(20, seed=1, needs=(5, None))} <= {5, 6}
    train, test = (
        sumsmith.deal(200, game="tinyzero", split=split, split_by="target") for split in ("train", "test")
    )
    assert not {puzzle.target for puzzle in train} & {puzzle.target for puzzle in test}
    unseeded = sumsmith.iter_deal(3)
    assert list(unseeded) == sumsmith.deal(3, seed=unseeded.seed)


def test_reasons_in_another_language():
    reasons = {sumsmith.check("2 + 3", [2, 3], 6, lang=lang).reason for lang in ("en", "fr", "zh")}
    assert len(reasons) == 3


def test_values_are_exact():
    assert sumsmith.solve([3, 4, 10, 11], game=24).distance == Fraction(1, 3)
    product = sumsmith.solve([10**18] * 3, 1, use="all", ops="*").value
    assert type(product) is int and product == 10**54


def test_results_pickle_and_turn_into_dicts():
    for result in (
        sumsmith.rate([1, 3, 4, 6], game="24"),
        sumsmith.check("1/3", [1, 3], game="24"),
        sumsmith.census(game="24"),
        sumsmith.trace([4, 6], game="24"),
        sumsmith.summary([("4 * 6", [4, 6], 24)]),
        *sumsmith.audit([([4, 6], 24)]),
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
        lambda: sumsmith.audit([HOPELESS]),
        lambda: sumsmith.Position(*HOPELESS).solvable,
        lambda: sumsmith.census(size=9),
        lambda: sumsmith.deal(10**7),
    ],
)
def test_long_calls_release_the_gil_and_stop_on_ctrl_c(call):
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()
