//! The `hanoi` command.

fn main() -> std::process::ExitCode {
    hanoi_check::cli_main(std::env::args_os()).into()
}
