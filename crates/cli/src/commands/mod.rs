//! One module for each command, with its options and its text.

pub mod audit;
pub mod census;
pub mod check;
pub mod deal;
mod grammar;
pub mod play;
pub mod rate;
pub mod solve;
pub mod targets;
pub mod trace;

use clap::CommandFactory;
pub use grammar::parse;
use grammar::{Cli, Command};

use crate::exit::{Exit, Failure};
use crate::output;

pub fn run(command: Command) -> Result<Exit, Failure> {
    match command {
        Command::Solve(solve) => solve.run(),
        Command::Targets(targets) => targets.run(),
        Command::Census(census) => census.run(),
        Command::Check(check) => check.run(),
        Command::Rate(rate) => rate.run(),
        Command::Deal(deal) => deal.run(),
        Command::Play(play) => play.run(),
        Command::Audit(audit) => audit.run(),
        Command::Trace(trace) => trace.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "sumsmith", &mut script);
            output::print(&String::from_utf8_lossy(&script)).map(|()| Exit::Success)
        }
    }
}
