"""Times the package on one thread, beside `eval` and, if it is installed, reasoning-gym.

It needs `sumsmith[data]`, and Linux or macOS. Times are CPU time.
"""

import argparse
import importlib.util
import re
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import sumsmith
from sumsmith.rewards import compute_score, trl_reward, verl_reward


def report(name: str, count: int, work: Callable[[], bool], repeats: int = 5) -> None:
    """`work` says whether its results were right."""
    best = float("inf")
    for _ in range(repeats):
        start = time.process_time()
        assert work(), name
        best = min(best, time.process_time() - start)
    print(f"{name:38} {best / count * 1e6:9.2f} µs {count / best:12,.0f} a second", flush=True)


def by_eval(completion: str, numbers: list[Any], target: Any) -> bool:
    """The usual home-made checker."""
    expression = re.findall(r"<answer>(.*?)</answer>", completion)[-1]
    if sorted(map(int, re.findall(r"\d+", expression))) != sorted(numbers):
        return False
    return bool(re.fullmatch(r"[\d+\-*/() ]+", expression) and abs(eval(expression) - target) < 1e-5)


def solving() -> None:
    tv = [(p.numbers, p.target) for p in sumsmith.deal(20_000, seed=1, solvable="any")]
    report("solve, TV game", len(tv), lambda: all(sumsmith.solve(n, t) is not None for n, t in tv))
    report("solve_many, TV game", len(tv), lambda: len(sumsmith.solve_many(tv, threads=1)) == len(tv))
    report("solve, one number", len(tv), lambda: all(sumsmith.solve([7], 7) is not None for _ in tv))


def checking() -> None:
    dealt = sumsmith.deal(400, game="tinyzero", size=4, seed=1)
    rows = [(f"<answer>{p.expression}</answer>", p.numbers, p.target) for p in dealt]
    truths = [(answer, {"numbers": numbers, "target": target}) for answer, numbers, target in rows]
    texts, nums, targets = map(list, zip(*rows, strict=True))
    report("regular expression and eval", len(rows), lambda: all(by_eval(*row) for row in rows))
    report(
        "check",
        len(rows),
        lambda: all(sumsmith.check(a, n, t, game="tinyzero", extract=True).points for a, n, t in rows),
    )
    report("compute_score", len(rows), lambda: all(compute_score("", *truth) == 1 for truth in truths))
    report("verl_reward", len(rows), lambda: all(verl_reward("", *truth)["acc"] for truth in truths))
    report("trl_reward", len(rows), lambda: all(trl_reward(completions=texts, nums=nums, target=targets)))


def wander(puzzle: sumsmith.Answer) -> list[str]:
    """Legal steps at random. Nearly all are dead ends, which cost the most to prove."""
    trace = sumsmith.trace(puzzle.numbers, puzzle.target, game=puzzle.rules, heuristic="random", width=1)
    return [event["step"] for event in trace.events]


def stepping() -> None:
    dealt = sumsmith.deal(10_000, game="tinyzero", size=4, seed=1)
    workings = [puzzle.steps if place % 2 else wander(puzzle) for place, puzzle in enumerate(dealt)]
    rows = [("\n".join(steps), p.numbers, p.target) for steps, p in zip(workings, dealt, strict=True)]
    count = sum(map(len, workings))

    def label_each() -> bool:
        judged = (sumsmith.check(a, n, t, game="tinyzero", steps=True) for a, n, t in rows)
        return sum(len(one.labels or ()) for one in judged) == count

    def label_all() -> bool:
        judged = sumsmith.check_many(rows, game="tinyzero", steps=True, threads=1)
        return sum(len(one.labels or ()) for one in judged) == count

    def play() -> bool:
        env, wins = sumsmith.Env(game="tinyzero", threads=1), 0.0
        for steps, (_, numbers, target) in zip(workings, rows, strict=True):
            env.reset(options={"numbers": numbers, "target": target})
            for step in steps:
                wins += env.step(step)[1]
        return wins >= len(rows) / 2

    hands = [p.steps for p in sumsmith.deal(1_000, game="24", seed=1)]

    def deal_and_play() -> bool:
        env, wins = sumsmith.Env(game="24", seed=1, threads=1), 0.0
        for steps in hands:
            env.reset()
            for step in steps:
                wins += env.step(step)[1]
        return wins == len(hands)

    report("steps labelled by check", count, label_each)
    report("steps labelled by check_many", count, label_all)
    report("Env steps, with resets", count, play)
    report("Env steps, 24 game, with dealing", 3 * len(hands), deal_and_play)


def tracing() -> None:
    rows = [(p.numbers, p.target) for p in sumsmith.deal(2_000, game="tinyzero", size=4, seed=1)]
    count = sum(len(sumsmith.trace(*row, game="tinyzero").events) for row in rows)
    report(
        "trace events, as text",
        count,
        lambda: all(sumsmith.trace(*row, game="tinyzero").text for row in rows),
    )
    report(
        "trace events, as dicts",
        count,
        lambda: all(sumsmith.trace(*row, game="tinyzero").events for row in rows),
    )


def auditing(count: int) -> None:
    # Another process writes the file, so that the peak of memory here is the audit's.
    write = "from sumsmith import export, iter_deal; import sys; export.to_parquet(iter_deal({}, {}), sys.argv[1])"
    with TemporaryDirectory() as folder:
        path = Path(folder, "puzzles.parquet")
        subprocess.run(
            [sys.executable, "-c", write.format(count, "game='tinyzero', seed=1"), path], check=True
        )
        report(
            f"audit of {count:,} rows",
            count,
            lambda: sumsmith.audit(path, threads=1)[0].rows == count,
            repeats=1,
        )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"{'peak memory':38} {peak / 1e6:9.0f} MB")


def dealing() -> None:
    options: dict[str, Any] = {
        "game": "tinyzero",
        "size": 4,
        "pool": "1..100x4",
        "range": "100..999",
        "threads": 1,
    }
    report("deal, as reasoning-gym does", 20_000, lambda: len(sumsmith.deal(20_000, **options)) == 20_000)
    if importlib.util.find_spec("reasoning_gym") is None:
        return
    import reasoning_gym

    gym = reasoning_gym.create_dataset("countdown", size=100, seed=1, min_numbers=4, max_numbers=4)
    entries = list(gym)
    report("reasoning-gym's generator", len(entries), lambda: len(list(gym)) == len(entries))
    report(
        "reasoning-gym's scorer",
        len(entries),
        lambda: all(gym.score_answer(entry["answer"], entry) > 0 for entry in entries),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--audit-rows", type=int, default=1_000_000)
    auditing(parser.parse_args().audit_rows)
    for part in (solving, checking, stepping, tracing, dealing):
        part()


if __name__ == "__main__":
    main()
