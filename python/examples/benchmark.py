"""Times the package on one thread, beside `eval` and reasoning-gym. It needs `pip install reasoning-gym`."""

import re
import time
from collections.abc import Callable

import reasoning_gym
import sumsmith
from sumsmith.rewards import compute_score, trl_reward


def report(name: str, count: int, work: Callable[[], bool]) -> None:
    """`work` says whether its results were right."""
    best = float("inf")
    for _ in range(5):
        start = time.perf_counter()
        assert work()
        best = min(best, time.perf_counter() - start)
    print(f"{name:34} {best / count * 1e6:9.2f} µs {count / best:12,.0f} a second")


def by_eval(completion: str, numbers: list[int], target: int) -> bool:
    """The usual home-made checker."""
    expression = re.findall(r"<answer>(.*?)</answer>", completion)[-1]
    if sorted(map(int, re.findall(r"\d+", expression))) != sorted(numbers):
        return False
    return bool(re.fullmatch(r"[\d+\-*/() ]+", expression) and abs(eval(expression) - target) < 1e-5)


def main() -> None:
    tv = [(p.numbers, p.target) for p in sumsmith.deal(20_000, seed=1, solvable="any")]
    report("solve, TV game", len(tv), lambda: all(sumsmith.solve(n, t) is not None for n, t in tv))
    report("solve_many, TV game", len(tv), lambda: len(sumsmith.solve_many(tv, threads=1)) == len(tv))
    report("solve, one number", len(tv), lambda: all(sumsmith.solve([7], 7) is not None for _ in tv))

    rows = [
        (f"<answer>{p.expression}</answer>", p.numbers, p.target)
        for p in sumsmith.deal(400, game="tinyzero", size=4, seed=1)
    ]
    texts, nums, targets = map(list, zip(*rows, strict=True))
    report("regular expression and eval", len(rows), lambda: all(by_eval(*row) for row in rows))
    report(
        "check",
        len(rows),
        lambda: all(sumsmith.check(a, n, t, game="tinyzero", extract=True).points for a, n, t in rows),
    )
    report(
        "compute_score",
        len(rows),
        lambda: all(compute_score("", a, {"numbers": n, "target": t}) == 1 for a, n, t in rows),
    )
    report("trl_reward", len(rows), lambda: all(trl_reward(completions=texts, nums=nums, target=targets)))

    gym = reasoning_gym.create_dataset("countdown", size=100, seed=1, min_numbers=4, max_numbers=4)
    entries = list(gym)
    report(
        "reasoning-gym's scorer",
        len(entries),
        lambda: all(gym.score_answer(entry["answer"], entry) > 0 for entry in entries),
    )
    report("reasoning-gym's generator", len(entries), lambda: len(list(gym)) == len(entries))
    report(
        "deal, as reasoning-gym does",
        20_000,
        lambda: (
            len(sumsmith.deal(20_000, game="tinyzero", size=4, pool="1..100x4", range="100..999", threads=1))
            == 20_000
        ),
    )


if __name__ == "__main__":
    main()
