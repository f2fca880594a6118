fn main() -> std::process::ExitCode {
    shashki::command_line()
}
