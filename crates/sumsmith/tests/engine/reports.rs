//! Audits and summaries.

use sumsmith::{Auditor, Game, Limits, Puzzle, Summaries, Summary, Verdict};

fn puzzle(game: Game, numbers: &[i64], target: i64) -> Puzzle {
    Puzzle::new(numbers, target, game.rules()).unwrap()
}

#[test]
fn an_audit_tells_repeats_within_a_file_from_overlap_between_files() {
    let (game, mut auditor) = (Game::TinyZero, Auditor::new(Limits::default()));
    let mut audit = |rows: &[(&[i64], i64)]| {
        rows.iter().zip(1..).for_each(|(&(numbers, target), line)| {
            auditor.add(line, puzzle(game, numbers, target), game).unwrap()
        });
        let audit = auditor.finish_file("rows").unwrap();
        assert_eq!(audit.by_level.values().sum::<u64>() + audit.unsolvable.count, audit.rows);
        [audit.duplicates, audit.unsolvable, audit.overlap, audit.same_numbers]
            .map(|flagged| flagged.examples.iter().map(|example| example.line).collect::<Vec<_>>())
    };
    assert_eq!(
        audit(&[(&[1, 2, 3], 6), (&[3, 2, 1], 6), (&[1, 1, 1], 50)]),
        [vec![2], vec![3], vec![], vec![]]
    );
    assert_eq!(
        audit(&[(&[2, 1, 3], 6), (&[1, 2, 3], 7), (&[1, 3, 2], 6)]),
        [vec![3], vec![], vec![1, 3], vec![1, 2, 3]]
    );
}

#[test]
fn pass_at_k_is_the_chance_over_every_choice_of_k_samples() {
    let mut summary = Summary::default();
    for (target, samples, correct) in [(5, 5, 2), (6, 7, 0), (1, 4, 4)] {
        for sample in 0..samples {
            let verdict = if sample < correct { Verdict::Correct } else { Verdict::OffTarget };
            summary.add(
                &puzzle(Game::TinyZero, if sample % 2 == 0 { &[2, 3] } else { &[3, 2] }, target),
                verdict,
            );
        }
    }
    // Of the 10 pairs from five samples, 3 miss both correct ones, and none of the 5 fours does.
    let expected = [(1, (0.4 + 1.0) / 3.0), (2, (0.7 + 1.0) / 3.0), (4, 2.0 / 3.0)];
    let found = summary.pass_at();
    assert_eq!((found.len(), summary.puzzles(), summary.accuracy()), (3, 3, Some(6.0 / 16.0)));
    assert!(
        found.iter().zip(expected).all(|(found, (k, pass))| found.0 == k && (found.1 - pass).abs() < 1e-12),
        "{found:?}"
    );
}

#[test]
fn groups_come_in_the_order_that_people_expect() {
    let mut summaries = Summaries::default();
    for group in ["b", "hard", "10", "easy", "9", "a", "medium"] {
        summaries.add(group, &puzzle(Game::TinyZero, &[2, 3], 6), Verdict::Correct);
    }
    let names: Vec<_> = summaries.into_groups().into_iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["9", "10", "easy", "medium", "hard", "a", "b"]);
}
