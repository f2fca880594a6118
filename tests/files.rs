//! `shashki position` and `shashki pdn`, as a script sees them.

use std::path::Path;
use std::process::Command;

/// The exit code, standard output and standard error.
fn run(arguments: &[&str]) -> (i32, String, String) {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    let done = Command::new(env!("CARGO_BIN_EXE_shashki")).args(arguments).current_dir(data).output().unwrap();
    (done.status.code().unwrap(), String::from_utf8(done.stdout).unwrap(), String::from_utf8(done.stderr).unwrap())
}

#[test]
fn position_prints_the_fen_the_result_and_the_moves() {
    let (code, out, _) = run(&["position", "W:We1:Bd2,d4,f2,f4,f6", "e1:c3:e5:g7"]);
    assert_eq!((code, out.as_str()), (0, "fen B:Wg7:Bf2,f4\nresult *\nmoves f2-e1 f2-g1 f4-e3 f4-g3\n"));
}

#[test]
fn a_drawn_game_lists_no_moves_and_takes_none() {
    let fen = "W:WKc1:BKh8:H29";
    assert_eq!(run(&["position", fen, "c1-d2"]).1, "fen B:WKd2:BKh8:H30\nresult 1/2-1/2\nmoves\n");
    let (code, out, error) = run(&["position", fen, "c1-d2", "h8-g7"]);
    assert_eq!((code, out.as_str()), (1, ""));
    assert!(error.contains("h8-g7") && error.contains("already ended"), "{error}");
}

#[test]
fn a_missing_file_is_a_set_up_error() {
    let (code, _, error) = run(&["pdn", "absent.pdn"]);
    assert!(code == 2 && error.contains("absent.pdn"), "{error}");
}

#[cfg(feature = "app")]
#[test]
fn position_draws_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.png");
    assert_eq!(run(&["position", "start", "c3-d4", "--png", path.to_str().unwrap()]).0, 0);
    assert_eq!(image::image_dimensions(path).unwrap(), (640, 640));
}
