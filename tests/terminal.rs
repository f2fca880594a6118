//! The subcommands that play in the terminal, through the built binary.
#![cfg(feature = "app")]

use std::process::{Command, Stdio};

#[test]
fn a_game_a_puzzle_and_a_lesson_each_show_their_board_as_text() {
    for (subcommand, variant) in [("play", "russian"), ("puzzle", "russian"), ("puzzle", "pool"), ("learn", "russian")]
    {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shashki"));
        command.args([subcommand, "--variant", variant]).env("SHASHKI_TABLE_MEMORY", "0").stdin(Stdio::null());
        let output = command.output().unwrap();
        let screen = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success(), "{subcommand}: {}", String::from_utf8_lossy(&output.stderr));
        assert!(screen.contains("(b)") && !screen.contains("PNG"), "{subcommand} {variant}: {screen}");
    }
}
