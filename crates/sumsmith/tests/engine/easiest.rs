//! The solution that a person finds, the order of listing, and the nearest misses.

use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use sumsmith::{Expression, Game, Judge, Number, Op, Prefer, Puzzle, Solver, Verdict};

use crate::generate::{config, hands, puzzles, rules, small};

fn puzzle(game: Game, numbers: &[i64], target: i64) -> Puzzle {
    Puzzle::new(numbers, target, game.rules()).unwrap()
}

fn easiest(game: Game, numbers: &[i64], target: i64) -> String {
    let answer = Solver::default().solve_preferring(&puzzle(game, numbers, target), Prefer::Easiest);
    answer.expression().unwrap().to_string()
}

#[test]
fn the_easiest_is_what_a_person_would_write() {
    assert_eq!(easiest(Game::Countdown, &[3, 6, 25, 50, 75, 100], 952), "6 * 75 / 50 * (100 + 3) + 25");
    assert_eq!(easiest(Game::Countdown, &[100, 4, 25], 100), "100");
    assert_eq!(easiest(Game::Countdown, &[2, 3, 6, 1], 6), "6");
    assert_eq!(easiest(Game::TwentyFour, &[2, 4, 8, 10], 24), "10 + 8 + 4 + 2");
}

#[test]
fn a_reader_also_gets_the_shortest_where_it_is_shorter() {
    let shown = Solver::default().show(&puzzle(Game::Countdown, &[2, 3, 4, 7, 8, 100], 737));
    assert_eq!(shown.answer.expression().unwrap().to_string(), "7 * 100 + 4 * 8 + 3 + 2");
    assert_eq!(shown.shorter.as_ref().map(Expression::used), Some(5));
    assert!(Solver::default().show(&puzzle(Game::TwentyFour, &[8, 3, 8, 3], 24)).shorter.is_none());
}

#[test]
fn only_sixteen_hands_have_a_fraction_in_their_easiest_solution() {
    let mut solver = Solver::default();
    let answers = hands().map(|hand| solver.solve_preferring(&hand, Prefer::Easiest));
    let workings =
        answers.filter(|answer| answer.is_exact()).map(|answer| answer.expression().unwrap().steps());
    assert_eq!(workings.filter(|steps| steps.iter().any(|step| !step.result.is_whole())).count(), 16);
}

#[test]
fn with_many_numbers_the_easiest_still_makes_the_target() {
    for game in [Game::Countdown, Game::TwentyFour] {
        let many = puzzle(game, &Vec::from_iter(1..=20), 517);
        let answer = Solver::default().solve_preferring(&many, Prefer::Easiest);
        let verdict = Judge::default().check(&many, &answer.expression().unwrap().to_string()).verdict;
        assert_eq!(verdict, Verdict::Correct);
    }
}

#[test]
fn two_solutions_of_one_form_keep_two_writings() {
    let mut solver = Solver::default();
    for target in 0..=6 {
        for numbers in [[1, 1, 2, 2, 3], [0, 1, 2, 2, 4], [1, 2, 3, 3, 6]] {
            let (_, solutions) =
                solver.list(&puzzle(Game::TwentyFour, &numbers, target), Prefer::Fewest, None);
            assert_eq!(Some(HashSet::<_>::from_iter(solutions.list()).len()), solutions.count());
        }
    }
}

/// Every value that the numbers make, by trying each step.
fn values(puzzle: &Puzzle, tiles: &[Number], all: &mut BTreeSet<Number>) {
    if puzzle.rules().usage == sumsmith::Use::Any || tiles.len() == 1 {
        all.extend(tiles.iter().cloned());
    }
    for (a, b) in (0..tiles.len()).flat_map(|a| (0..tiles.len()).map(move |b| (a, b))).filter(|(a, b)| a != b)
    {
        for result in Op::ALL.iter().filter_map(|&op| puzzle.rules().step(&tiles[a], op, &tiles[b]).ok()) {
            let rest =
                (0..tiles.len()).filter(|place| ![a, b].contains(place)).map(|place| tiles[place].clone());
            values(puzzle, &Vec::from_iter(rest.chain([result])), all);
        }
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn the_easiest_is_listed_first_and_every_writing_is_legal(puzzle in puzzles(rules(), small(), 1..=5)) {
        let mut solver = Solver::default();
        let (answer, solutions) = solver.list(&puzzle, Prefer::Easiest, None);
        if answer.is_exact() {
            let alone = solver.solve_preferring(&puzzle, Prefer::Easiest);
            prop_assert_eq!([answer.expression(), alone.expression()], [solutions.list().first(); 2]);
        }
        for solution in solutions.list() {
            prop_assert_eq!(Judge::default().check(&puzzle, &solution.to_string()).verdict, Verdict::Correct);
        }
        let (_, few) = solver.list(&puzzle, Prefer::Fewest, Some(2));
        prop_assert_eq!((few.list(), few.count()), (&solutions.list()[..few.list().len()], solutions.count()));
    }

    #[test]
    fn the_misses_are_the_nearest_values_on_both_sides(puzzle in puzzles(rules(), small(), 1..=4)) {
        let (mut solver, mut all, target) = (Solver::default(), BTreeSet::new(), puzzle.target());
        values(&puzzle, puzzle.numbers(), &mut all);
        let sides = all.range(..target).next_back().into_iter().chain(all.range(target..).next());
        let answer = solver.solve(&puzzle);
        let misses = solver.misses(&answer, None).unwrap();
        prop_assert_eq!(
            Vec::from_iter(misses.iter().map(|miss| &miss.value)),
            Vec::from_iter(sides.filter(|_| !answer.is_exact()))
        );
        for miss in misses {
            prop_assert_eq!(miss.solutions.list().first().map(Expression::value), Some(miss.value));
        }
    }
}
