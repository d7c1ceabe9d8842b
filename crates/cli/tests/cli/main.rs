//! The command, run as users run it.

mod answers;
mod batches;
mod commands;
mod files;
mod research;
#[cfg(unix)]
mod terminal;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn rows(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of every row, parted by spaces.
    pub fn column(&self, name: &str) -> String {
        self.rows().iter().map(|row| row[name].to_string().replace('"', "")).collect::<Vec<_>>().join(" ")
    }
}

/// `args` are parted by spaces.
pub fn run(args: &str, input: impl AsRef<[u8]>) -> Run {
    let output =
        cargo_bin_cmd!("sumsmith").args(args.split(' ')).write_stdin(input.as_ref()).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

#[test]
fn the_examples_in_the_docs_are_true() {
    trycmd::TestCases::new().case("../../README.md").case("../../docs/*.md");
}
