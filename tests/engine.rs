//! The engine's subcommands, through the binary.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

const BINARY: &str = env!("CARGO_BIN_EXE_shashki");
const START: &str = "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww";

/// The binary without endgame tables, which an unoptimised build would take minutes to make.
fn shashki() -> Command {
    let mut command = Command::new(BINARY);
    command.env("SHASHKI_TABLE_MEMORY", "0");
    command
}

/// The exit code, standard output and standard error.
fn run(arguments: &[&str]) -> (i32, String, String) {
    let output = shashki().args(arguments).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

/// `shashki hub` at Easy.
struct Hub(Child, Lines<BufReader<ChildStdout>>);

impl Hub {
    fn start() -> Hub {
        let mut child = shashki().arg("hub").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut hub = Hub(child, lines);
        assert_eq!(hub.ask("set-param name=strength value=easy\ninit"), "ready");
        hub
    }

    /// The next line that is not `info`.
    fn ask(&mut self, lines: impl AsRef<[u8]>) -> String {
        self.0.stdin.as_mut().unwrap().write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
        self.1.by_ref().map(Result::unwrap).find(|line| !line.starts_with("info ")).unwrap()
    }
}

impl Drop for Hub {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        assert!(self.0.wait().unwrap().success());
    }
}

#[test]
fn a_step_of_the_adaptive_level_plays_in_hub_and_in_a_match() {
    let mut hub = Hub::start();
    assert!(hub.ask("set-param name=strength value=adaptive-2\ngo think").starts_with("done move="));
    assert!(hub.ask("set-param name=strength value=adaptive-11").contains("adaptive-1 to adaptive-10"));
    let (code, out, _) = run(&["match", "adaptive-1", "easy", "--games", "2"]);
    assert!(code == 0 && out.starts_with("Adaptive-1 against Easy\n"), "{out}");
}

#[test]
fn perft_and_best_print_their_answer_alone() {
    assert_eq!(run(&["perft", "5"]), (0, "7482\n".into(), "".into()));
    assert_eq!(run(&["best", "W:Wa1,h2:Bb2,d4,g3,h8", "--level", "Easy"]), (0, "a1:c3:e5\n".into(), "".into()));
}

#[test]
fn best_refuses_a_finished_game_and_an_unknown_level() {
    assert_eq!(run(&["best", "B:Wa1:B", "--level", "easy"]), (1, "".into(), "shashki: the game is over: 1-0\n".into()));
    let (code, _, reason) = run(&["best", "start", "--level", "wizard"]);
    assert!(code == 2 && reason.contains("easy, hard, expert, master"), "{reason}");
}

#[test]
fn hub_introduces_itself_and_plays_after_a_list_of_moves() {
    let mut hub = Hub::start();
    assert_eq!(
        hub.ask(format!("pos pos={START} moves=\"11-14 21-18\"\nlevel move-time=1\ngo think")),
        "done move=14x21x18"
    );
    assert!(hub.ask("hub").starts_with("id name=shashki version="));
    let steps: String = (1..=10).map(|step| format!(" adaptive-{step}")).collect();
    let strengths = format!("easy hard expert master{steps}");
    assert_eq!(hub.ask(""), format!("param name=strength value=easy type=enum values=\"{strengths}\""));
}

#[test]
fn hub_answers_a_malformed_line_with_an_error_and_goes_on() {
    let mut hub = Hub::start();
    let long = vec![b'x'; 3 << 20];
    let lines: [&[u8]; 8] = [
        b"fly",
        b"\xff\xfe",
        b"level depth=x",
        b"set-param name=strength",
        b"set-param name=variant value=czech",
        b"pos pos=\"W",
        b"pos pos=Wb",
        &long,
    ];
    for line in lines {
        assert!(hub.ask(line).starts_with("error message=\""));
        assert_eq!(hub.ask("ping"), "pong");
    }
    assert!(hub.ask(format!("pos pos={START} moves=\"1-5\"")).contains("1-5 is not legal"));
    assert_eq!(hub.ask("go think"), "error message=\"the last position was refused\"");
    assert_eq!(hub.ask(""), "done");
    assert!(hub.ask(format!("pos pos={START}\ngo think")).starts_with("done move="));
}

#[test]
fn hub_passes_over_arguments_that_it_does_not_know() {
    let lines = format!("set-param name=book value=true\npos pos={START} x\nlevel ply=2 depth=2\ngo think colour=w");
    assert!(Hub::start().ask(lines).starts_with("done move="));
    assert_eq!(run(&["hub", "hub"]), (0, "".into(), "".into()));
}

#[test]
fn hub_plays_each_variant_in_its_own_numbers() {
    let mut hub = Hub::start();
    let international = format!("W{:b<20}{:e<10}{:w<20}", "", "", "");
    for (variant, start, moves, reply) in [
        ("english", START, "11-15 22-18", "15x22x18"),
        ("normal", &international, "32-28 19-23", "28x19x23"),
        ("brazilian", START, "11-14 21-18", "14x21x18"),
    ] {
        let lines = format!("set-param name=variant value={variant}\npos pos={start} moves=\"{moves}\"\ngo think");
        assert_eq!(hub.ask(lines), format!("done move={reply}"));
    }
    assert!(hub.ask(format!("pos pos={international}")).contains("32 letters"));
}

#[test]
fn perft_best_and_match_take_a_variant() {
    assert_eq!(run(&["perft", "5", "--variant", "international"]).1, "27117\n");
    assert_eq!(run(&["best", "B:W18:B15", "--level", "master", "--variant", "checkers"]).1, "15x22\n");
    assert!(run(&["best", "W:W:Ba7", "--level", "easy", "--variant", "giveaway"]).2.contains("over: 1-0"));
    let (code, _, reason) = run(&["perft", "1", "--variant", "czech"]);
    assert!(code == 2 && reason.contains("russian, english, international"), "{reason}");

    let folder = tempfile::tempdir().unwrap();
    let [openings, pdn] = ["openings.txt", "games.pdn"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&openings, "B:W18:B14,15\r").unwrap();
    let hub = format!("'{BINARY}' hub");
    let flags = ["--games", "2", "--nodes", "300", "--openings", &openings, "--pdn", &pdn, "--variant", "pool"];
    let (code, out, err) = run(&[&["match", "hard", &hub][..], &flags].concat());
    assert!(code == 0 && out.contains("2 games: +1 =0 -1"), "{out}{err}");
    let written = std::fs::read_to_string(&pdn).unwrap();
    assert!(written.contains("[GameType \"23") && written.find("[Black \"Hard\"]") < written.find("[White \"Hard\"]"));
}

#[test]
fn endgame_tables_keep_within_the_memory_that_they_are_given() {
    let cache = tempfile::tempdir().unwrap();
    let analyze = |memory| {
        let arguments = ["analyze", "W:WKa1:BKb8", "--depth", "1", "--lines", "1"];
        shashki()
            .args(arguments)
            .env("SHASHKI_CACHE", cache.path())
            .env("SHASHKI_TABLE_MEMORY", memory)
            .output()
            .unwrap()
    };
    let files = || std::fs::read_dir(&cache).unwrap().map(|file| file.unwrap().file_name()).collect::<Vec<_>>();
    assert!(String::from_utf8_lossy(&analyze("0").stdout).contains("\tdepth 1\t") && files().is_empty());
    assert!(analyze("1").stdout.starts_with(b"draw\texact\t") && files() == ["endgames-3.bin"]);
    let refused = analyze("plenty");
    assert!(refused.status.code() == Some(2) && String::from_utf8_lossy(&refused.stderr).contains("number of MiB"));
}

#[cfg(feature = "dev")]
#[test]
fn a_generation_resumes_after_a_stop_and_is_followed_by_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let generation = |variant| {
        let flags = ["--samples", "60", "--nodes", "1", "--epochs", "1", "--games", "2", "--match-nodes", "1"];
        run(&[&["dev", "generation", folder.path().to_str().unwrap(), "--variant", variant][..], &flags].concat())
    };
    let first = generation("giveaway").1;
    let line = first.lines().last().unwrap();
    assert!(line.starts_with("Giveaway 0: ") && line.ends_with("dropped"), "{first}");
    // As if it had been stopped during its match: nothing is played or trained again.
    std::fs::remove_file(folder.path().join("log.txt")).unwrap();
    assert_eq!(generation("giveaway").1.trim_end(), line);
    assert!(generation("giveaway").1.contains("Giveaway 1: "));
    assert!(generation("pool").2.contains("its nets are for Giveaway"));
}

#[cfg(feature = "dev")]
#[test]
fn training_takes_only_samples_of_its_board_and_can_keep_to_the_pieces() {
    let folder = tempfile::tempdir().unwrap();
    let [samples, net] = ["0.samples", "0.net"].map(|name| folder.path().join(name).display().to_string());
    let play = |variant| run(&["dev", "selfplay", &samples, "--samples", "40", "--nodes", "1", "--variant", variant]);
    let train = |flags: &[&str]| run(&[&["dev", "train", &samples, "--out", &net, "--epochs", "1"], flags].concat());
    assert_eq!(play("russian").0, 0);
    let played = std::fs::read(&samples).unwrap();
    for (code, _, reason) in [play("international"), train(&["--variant", "international"])] {
        assert!(code == 2 && reason.contains("not samples of International"), "{reason}");
    }
    assert_eq!(std::fs::read(&samples).unwrap(), played);
    assert!(train(&["--lambda", "7"]).2.contains("from 0 to 1"));
    for (flags, bytes) in [(&["--pieces-only"][..], 82_696), (&[], 157_960)] {
        assert_eq!((train(flags).0, std::fs::read(&net).unwrap().len()), (0, bytes));
    }
}

#[test]
fn hub_holds_an_endless_search_and_a_ponder_until_told() {
    let mut hub = Hub::start();
    assert_eq!(hub.ask("set-param name=strength value=master\nlevel infinite\ngo analyze\nping"), "pong");
    assert!(hub.ask("stop").starts_with("done move="));
    assert_eq!(hub.ask("level move-time=0.01\ngo ponder\nping"), "pong");
    assert!(hub.ask("ponder-hit").starts_with("done move="));
}

#[test]
fn match_plays_both_colours_and_writes_games_that_can_be_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let [openings, pdn] = ["openings.txt", "games.pdn"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&openings, "# White wins whoever plays it\nW:Wc3,e3:Bd4\n").unwrap();
    let hub = format!("'{BINARY}' hub");
    let (code, out, err) =
        run(&["match", "hard", &hub, "--games", "2", "--nodes", "300", "--openings", &openings, "--pdn", &pdn]);
    assert!(code == 0 && out.contains("2 games: +1 =0 -1, +0 Elo"), "{out}{err}");
    assert_eq!(run(&["pdn", &pdn]).1.lines().count(), 2);
}

#[test]
fn match_takes_an_opening_as_moves_and_names_an_illegal_one() {
    let folder = tempfile::tempdir().unwrap();
    let [openings, pdn] = ["openings.txt", "games.pdn"].map(|name| folder.path().join(name).display().to_string());
    let play = |moves| {
        std::fs::write(&openings, moves).unwrap();
        run(&["match", "easy", "easy", "--games", "2", "--openings", &openings, "--pdn", &pdn])
    };
    assert_eq!(play("a3-b4 b6-a5").0, 0);
    assert!(std::fs::read_to_string(&pdn).unwrap().contains("g3,b4:Ba5,d6"));
    for (moves, cause) in [("a3-b4 a3-b4", "line 1: a3-b4: "), ("a3-a4 b6-a5", "line 1: a3-a4: ")] {
        let (code, _, reason) = play(moves);
        assert!(code == 1 && reason.contains(cause), "{reason}");
    }
}

#[test]
fn match_names_an_engine_that_does_not_start_or_does_not_speak_hub() {
    for engine in ["wizard-that-is-not-installed", &format!("'{BINARY}' perft 1")] {
        let (code, _, reason) = run(&["match", "easy", engine]);
        assert!(code == 2 && reason.contains("is neither a level nor a Hub engine"), "{reason}");
    }
}
