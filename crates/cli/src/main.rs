use std::process::ExitCode;

fn main() -> ExitCode {
    sumsmith_cli::run(std::env::args_os()).into()
}
