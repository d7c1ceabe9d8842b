import pickle
from fractions import Fraction

import pytest
import sumsmith


def test_labels():
    judged = sumsmith.check(["8 / 3 = 8/3", "8 + 3 = 11", "11 + 11 = 22"], [8, 3, 8, 3], game=24, steps=True)
    assert (judged.labels, sorted(judged.left)) == (["good", "dead_end", "illegal"], [Fraction(8, 3), 11])
    (found,) = sumsmith.check_many(
        [("Hm.\nAnswer: 8 / 3 = 8/3", [8, 3, 8, 3])], game=24, steps=True, extract=True
    )
    assert found.labels == ["good"]


@pytest.mark.parametrize("game", ["countdown", "24", "krypto", "ticket", "fours"])
def test_hints_lead_to_the_target_and_every_move_can_be_played(game):
    for puzzle in sumsmith.deal(5, game=game, seed=1):
        position = sumsmith.Position(puzzle.numbers, puzzle.target, game=game)
        while not position.solved:
            assert all(position.play(move) != position for move in position.moves())
            position = position.play(position.hint())
            assert position.label == "good" and pickle.loads(pickle.dumps(position)) == position
        assert position.hint() is None


def test_a_hint_is_one_of_the_moves():
    for puzzle in sumsmith.deal(30, seed=1, needs=(2, None)):
        position = sumsmith.Position(puzzle.numbers, puzzle.target)
        assert position.hint() in position.moves()


def test_an_illegal_step_and_a_dead_end():
    position = sumsmith.Position([8, 3, 8, 3], game="24")
    with pytest.raises(ValueError, match="9"):
        position.play("9 + 3")
    stuck = position.play("8 + 3")
    assert (stuck.solvable, stuck.hint(), position.left) == (False, None, [8, 3, 8, 3])
    assert len({stuck, position.play("8 + 3"), position}) == 2


def test_an_environment_deals_as_deal_does_and_never_runs_out():
    options = {"game": "24", "seed": 1, "split": "test", "level": "hard"}
    env = sumsmith.Env(**options)
    numbers = [env.reset()[1]["numbers"] for _ in range(500)]
    assert numbers[:10] == [puzzle.numbers for puzzle in sumsmith.deal(10, **options)]
    assert env.reset(seed=1)[1]["numbers"] == numbers[0]
    few = sumsmith.Env(2, **options)
    assert [few.reset()[1]["numbers"] for _ in range(4)] == numbers[:2] * 2


def test_an_environment_with_nothing_to_deal():
    with pytest.raises(ValueError):
        sumsmith.Env(game="24", pool="1x4").reset()
    with pytest.raises(RuntimeError, match="reset"):
        sumsmith.Env().step("1 + 1")


def test_how_episodes_end():
    env = sumsmith.Env(game="24", max_turns=2, rewards={"illegal": -1, "good": 0.5}, extract=True)
    puzzle = {"numbers": [4, 5, 6, 10]}
    assert "4 5 6 10" in env.reset(options=puzzle)[0]
    assert env.step("Answer: 10 - 4")[1:4] == (0.5, False, False)
    _, reward, terminated, truncated, info = env.step("10 - 4")
    assert (reward, terminated, truncated, sorted(info["left"])) == (-1, False, True, [5, 6, 6])
    env.reset(options=puzzle)
    assert env.step("4 + 5 + 6 + 10")[1:4] == (0, True, False)
    env.reset(options=puzzle)
    env.step("4 + 5")
    assert env.step([{"role": "assistant", "content": "<answer>(10 - 4) * 5 - 6</answer>"}])[1:4] == (
        1,
        True,
        False,
    )
    assert pickle.loads(pickle.dumps(env.position)).solved


def test_traces():
    trace = sumsmith.trace([4, 5, 6, 10], game="24", strategy="breadth", seed=1, finish=True)
    assert (
        trace == sumsmith.trace_many([[4, 5, 6, 10]], game="24", strategy="breadth", seed=1, finish=True)[0]
    )
    assert trace.solved and (trace.events[0]["from"], trace.events[-1]["left"]) == ([4, 5, 6, 10], [24])
    assert all(event["step"] in trace.text for event in trace.events)
    assert len(sumsmith.trace([1, 1, 1, 1], game="24", max_events=3).events) == 3
    assert sumsmith.trace([4, 6], game="24", lang="fr").text != sumsmith.trace([4, 6], game="24").text
