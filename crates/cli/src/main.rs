use std::process::ExitCode;

// Loading the unwinder as a shared library would be a tenth of a short run.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the block is empty, and only names a library")]
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
unsafe extern "C" {}

fn main() -> ExitCode {
    sumsmith_cli::run(std::env::args_os()).into()
}
