//! Through a real pseudo-terminal.

use std::process::Command;

use rexpect::session::{PtySession, spawn_command};

fn start(args: &str) -> PtySession {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sumsmith"));
    command.args(args.split(' ')).env("TERM", "xterm").env_remove("NO_COLOR");
    spawn_command(command, Some(60_000)).unwrap()
}

/// Waits for the prompt, types the keys and Enter, and waits for the reply.
fn say(session: &mut PtySession, keys: &str, reply: &str) {
    session.exp_string("> ").unwrap();
    session.send_line(keys).unwrap();
    session.exp_string(reply).unwrap();
}

#[test]
fn a_round_with_a_slip_an_edit_a_hint_and_steps() {
    let mut session = start("play --game 24 --pool 3x2,8x2");
    say(&mut session, "8 * 8 * 8", "You can use 8 only 2 times.");
    say(&mut session, "hint", "Try 8 / 3 = 8/3");
    say(&mut session, "3 + 3 = 6", "You now have");
    say(&mut session, "hint", "Undo 1 move.");
    say(&mut session, "undo", "You now have");
    // Ctrl-A goes back to the start of the line.
    say(&mut session, "/ 3 = 8/3\x018 ", "You now have");
    say(&mut session, "3 - 8/3 = 1/3, 8 / (1/3) = 24", "Correct");
    session.exp_string("Final score: 1 of 1").unwrap();
}

#[test]
fn giving_up_shows_a_way_and_ctrl_d_ends_the_game() {
    let mut session = start("play --seed 1");
    say(&mut session, "give up", "One way: ");
    session.exp_string("> ").unwrap();
    session.send_control('d').unwrap();
    session.exp_string("Final score: 0 of 10").unwrap();
}

#[test]
fn a_late_answer_scores_nothing() {
    let mut session = start("play --game 24 --pool 6x4 --clock 0.000001");
    say(&mut session, "6+6+6+6", "Time is up");
    session.exp_string("Final score: 0 of 1").unwrap();
}

#[test]
fn a_long_search_shows_progress_and_ctrl_c_gives_the_best_so_far() {
    let mut session = start(crate::commands::HOPELESS);
    session.exp_string("%").unwrap();
    session.send_control('c').unwrap();
    session.exp_string("The best so far is").unwrap();
}
