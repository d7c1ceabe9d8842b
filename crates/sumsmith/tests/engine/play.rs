//! Positions, matches, hints and traces.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use sumsmith::{
    Action, Ending, Episode, Game, Heuristic, Hint, Judge, Label, Line, Match, Number, Op, Position, Puzzle,
    Refusal, Score, Solver, Trace, TraceOptions, Turn, Variant, Verdict,
};

use crate::generate::config;

const START: Duration = Duration::ZERO;

fn puzzle(variant: &str, numbers: &[i64], target: i64) -> Puzzle {
    Puzzle::new(numbers, target, variant.parse::<Variant>().unwrap().rules).unwrap()
}

fn after(puzzle: Puzzle, working: &str) -> Position {
    Position::new(puzzle).play_text(working).unwrap().0
}

fn left(position: &Position) -> String {
    position.tiles().iter().map(|tile| tile.value().to_string()).collect::<Vec<_>>().join(" ")
}

fn countdown(numbers: &[i64], target: i64, lines: &[&str]) -> Match {
    let mut contest = Match::new(Game::Countdown);
    contest.start(puzzle("countdown", numbers, target), START);
    lines.iter().for_each(|&line| contest.take(Turn::Enter(line.into()), START).unwrap());
    contest
}

/// Whether some moves lead to the target, by trying them all. The rules must allow no endless run of moves.
fn is_winnable(position: &Position) -> bool {
    position.is_solved()
        || position.moves().into_iter().any(|(action, _)| is_winnable(&position.play(action).unwrap().0))
}

fn small_puzzles() -> impl Strategy<Value = Puzzle> {
    let variants = [
        "countdown",
        "24",
        "krypto",
        "24 ops=-/",
        "24 use=any",
        "countdown use=2..3",
        "24 use=3",
        "countdown must=3",
        "countdown must=3 use=2..3",
        "24 order=given",
        "countdown order=given",
        "countdown ceiling=12",
        "24 with=join",
        "countdown with=join order=given",
        "24 with=power ceiling=100",
    ];
    (select(variants.to_vec()), prop::collection::vec(1..=6i64, 3), 1..=30i64, any::<Index>()).prop_map(
        |(variant, mut numbers, target, place)| {
            numbers.insert(place.index(4), 3);
            puzzle(variant, &numbers, target)
        },
    )
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_hint_is_right_from_any_position(puzzle in small_puzzles(), picks in prop::collection::vec(any::<Index>(), 0..3)) {
        let mut position = Position::new(puzzle);
        for pick in picks {
            let moves = position.moves();
            if !moves.is_empty() {
                position = position.play(pick.get(&moves).0).unwrap().0;
            }
        }
        let mut solver = Solver::default();
        let way = solver.way_on(&position).unwrap();
        prop_assert_eq!(solver.can_finish(&position), Ok(is_winnable(&position)), "{:?}", position);
        prop_assert_eq!(way.is_some(), is_winnable(&position));
        if let Some(way) = way.filter(|way| !way.is_empty()) {
            let text = way.iter().map(Line::to_string).collect::<Vec<_>>().join("\n");
            prop_assert!(position.play_text(&text).unwrap().0.is_solved(), "{} from {:?}", text, position);
        }
    }

    #[test]
    fn a_trace_is_legal_and_its_solution_is_correct(
        puzzle in small_puzzles(),
        strategy in select(sumsmith::Strategy::ALL),
        heuristic in select(Heuristic::ALL),
        seed in 0..100u64,
    ) {
        let mut options = TraceOptions::default();
        (options.strategy, options.heuristic, options.seed, options.max_events) = (strategy, heuristic, seed, 60);
        let trace = Trace::new(puzzle.clone(), options);
        let mut seen = vec![puzzle.numbers()];
        for event in trace.events() {
            prop_assert!(seen.contains(&event.from) && event.left.contains(&event.line.result()));
            prop_assert!(event.is_jump || seen.last() == Some(&event.from));
            if let Line::Step(step) = event.line {
                prop_assert_eq!(puzzle.rules().perform(step.action.clone()), Ok(step.clone()));
            }
            seen.push(event.left);
        }
        prop_assert!(trace.events().len() <= 60);
        if let Some(solution) = trace.solution() {
            prop_assert_eq!(Judge::default().check(&puzzle, &solution.to_string()).verdict, Verdict::Correct);
        }
    }
}

#[test]
fn a_hint_goes_on_from_a_fraction_among_many_numbers() {
    let position = after(puzzle("24", &[2, 3, 4, 5, 7, 9, 11, 13], 24), "2/7");
    let way = Solver::default().way_on(&position).unwrap().unwrap();
    assert_eq!((way.len(), way[5].result()), (6, Number::from(24)));
}

#[test]
fn tiles_keep_their_slots_and_know_their_origin() {
    let start = Position::new(puzzle("countdown", &[75, 4, 8, 3], 565));
    let (position, line) = start.play(Action::Binary(0, Op::Sub, 1)).unwrap();
    let tile = position.newest().unwrap();
    assert_eq!(
        (line.to_string(), tile.slot(), tile.expression().to_string()),
        ("75 - 4 = 71".into(), 1, "75 - 4".into())
    );
    assert_eq!(position.play(Action::Binary(0, Op::Add, 2)), Err(Refusal::NoTile));
    assert_eq!(
        start.play(Action::Binary(1, Op::Sub, 0)).unwrap_err().to_string(),
        "4 − 75 is below 0, and negative numbers are not allowed."
    );
    assert!(position.play_text("71x8-3").unwrap().0.is_solved());
}

#[test]
fn digits_are_written_together_one_tap_at_a_time() {
    let taps = [Action::Point(1), Action::Join(0, 1), Action::Repeat(1)];
    let start = Position::new(puzzle("fours", &[4, 4, 4, 4], 1));
    let end = taps.into_iter().fold(start, |position, action| position.play(action).unwrap().0);
    assert_eq!((end.tiles()[0].operand().to_string(), left(&end)), ("4.(4)".into(), "40/9 4 4".into()));
    let made = after(puzzle("fours", &[4, 4, 4, 4], 1), "4 + 4");
    assert_eq!(made.play(Action::Join(1, 2)), Err(Refusal::NoNumeral));
}

#[test]
fn a_round_scores_the_best_value_made_or_picked() {
    let lines = ["50-2=48, 48*4=192, 192*5=960", "6+1=7"];
    for (turn, points) in [
        (Turn::Declare(None), 7),
        (Turn::Enter("960".into()), 7),
        (Turn::Enter("7".into()), 0),
        (Turn::GiveUp, 0),
    ] {
        let mut contest = countdown(&[50, 2, 4, 5, 6, 1], 963, &lines);
        contest.take(turn, START).unwrap();
        assert_eq!(contest.score(), Score { rounds: 1, points, possible: 10 });
        assert_eq!(contest.take(Turn::Undo, START), Err(Refusal::RoundOver));
    }
}

#[test]
fn the_clock_declares_the_best_value_and_refuses_a_late_turn() {
    let mut contest = countdown(&[75, 4, 8, 9, 1, 3], 565, &["(75 - 4) * 8", "9 + 1"]);
    let seconds = Duration::from_secs;
    contest.set_clock(Some(Match::CLOCK), seconds(100));
    assert_eq!(contest.time_left(seconds(110)), Some(seconds(20)));
    assert_eq!(contest.take(Turn::Enter("568 - 3".into()), seconds(131)), Err(Refusal::RoundOver));
    assert_eq!((contest.round().unwrap().ending(), contest.score().points), (Some(Ending::TimeUp), 7));
}

#[test]
fn stored_turns_restore_a_round() {
    let mut contest = countdown(&[75, 4, 8, 9, 1, 3], 565, &["75 - 4 = 71"]);
    for turn in [Turn::Play(Action::Binary(1, Op::Mul, 2)), Turn::Undo, Turn::Enter("9 + 1".into())] {
        contest.take(turn, START).unwrap();
    }
    let (round, mut restored) = (contest.round().unwrap(), countdown(&[75, 4, 8, 9, 1, 3], 565, &[]));
    round.turns().iter().for_each(|turn| restored.take(turn.to_string().parse().unwrap(), START).unwrap());
    let restored = restored.round().unwrap();
    assert_eq!((restored.position(), restored.working()), (round.position(), round.working()));
    assert_eq!(restored.best().unwrap().value, Number::from(568));
}

#[test]
fn a_hint_says_how_far_back_the_way_was_lost() {
    let (mut contest, mut solver) = (Match::new(Game::TwentyFour), Solver::default());
    contest.start(puzzle("24", &[8, 3, 8, 3], 24), START);
    for line in ["8 + 8", "3 * 3"] {
        contest.take(Turn::Enter(line.into()), START).unwrap();
    }
    assert_eq!(contest.hint(&mut solver, START), Ok(Hint::Undo(2)));
    assert_eq!(contest.take(Turn::Declare(None), START), Err(Refusal::NothingToDeclare));
    contest.take(Turn::Enter("8 / (3 - 8 / 3)".into()), START).unwrap();
    assert_eq!(contest.round().unwrap().ending(), Some(Ending::Solved));
}

#[test]
fn labels_end_at_the_first_illegal_step() {
    let start = Position::new(puzzle("24", &[4, 5, 6, 10], 24));
    let label = |working| {
        let labels = Solver::default().label(&start, working);
        let (names, left) =
            (labels.labels.iter().map(|label| label.name()), labels.left.iter().map(Number::to_string));
        format!("{} | {}", names.collect::<Vec<_>>().join(" "), left.collect::<Vec<_>>().join(" "))
    };
    assert_eq!(label("10 - 4 = 6\n5 + 6 = 12\n12 + 6 = 18"), "good illegal | 6 5 6");
    assert_eq!(label("4 + 5 = 9, 9 + 6 = 15, 15 + 10 = 25"), "dead_end dead_end dead_end | 25");
    assert_eq!(label("10 - 4 = 6, 6 * 5 = 30, 30 - 6 = 24"), "good good good | 24");
    assert_eq!(label("7 + 4 = 11"), "illegal | 4 5 6 10");
}

#[test]
fn an_episode_ends_when_it_is_stuck_or_out_of_turns() {
    let (hand, mut solver) = (puzzle("24", &[4, 5, 6, 10], 24), Solver::default());
    let stuck = Episode::new(hand.clone(), None).step(&mut solver, "4 + 5 + 6 + 10");
    assert_eq!((stuck.label, stuck.is_won, stuck.is_terminated), (Label::DeadEnd, false, true));
    let mut episode = Episode::new(hand, Some(2));
    let slips = ["24", "99 + 99"].map(|action| episode.step(&mut solver, action));
    assert_eq!(
        slips.map(|slip| (slip.label, slip.is_truncated)),
        [(Label::Illegal, false), (Label::Illegal, true)]
    );
    assert!(!episode.step(&mut solver, "(10 - 4) * 5 - 6").is_won);
}

#[test]
fn a_trace_that_gave_up_can_be_finished() {
    let mut options = TraceOptions::default();
    options.max_events = 4;
    let mut trace = Trace::new(puzzle("24", &[3, 3, 8, 8], 24), options);
    assert!(trace.solution().is_none());
    trace.finish(&mut Solver::default()).unwrap();
    let ending: Vec<_> =
        trace.events().skip(4).map(|event| (event.is_jump, event.line.result().to_string())).collect();
    assert_eq!(ending, [(true, "8/3".into()), (false, "1/3".into()), (false, "24".into())]);
    assert_eq!(trace.solution().unwrap().to_string(), "8 / (3 - 8 / 3)");
}

#[test]
fn a_typed_step_that_fits_two_places_may_mean_either() {
    let (hand, mut solver) = (puzzle("24 order=given", &[2, 1, 2, 1], 3), Solver::default());
    let position = after(hand, "2 + 1");
    assert!(
        ["2 - 1 = 1, 3 * 1", "2 - 1 = 1, 1 * 3"].iter().all(|rest| position
            .play_text(rest)
            .unwrap()
            .0
            .is_solved())
    );
    let ticket = Position::new(puzzle("ticket", &[8, 4, 1, 4, 1, 8], 100));
    let steps = solver.solve(ticket.puzzle()).expression().unwrap().steps();
    let end = steps.iter().fold(ticket, |position, step| {
        assert_eq!(solver.can_finish(&position), Ok(true));
        position.play_text(&step.to_string()).unwrap().0
    });
    assert!(end.is_solved());
}
