//! Timetables, organisers' positions, and a member's tries.

use std::time::Duration;

use super::*;
use crate::engine::Line;
use crate::model::Stale;
use crate::notation::read_pdn;
use crate::rules::Game;

/// 25 December 2026, at midnight.
const NOW: Time = Time(1_798_156_800_000);
const COMBINATION: &str = "W:Wc1,b2,h6:Bf2,b4,h4 1. b2-c3 b4:d2 2. c1:g1";

fn games(text: &str) -> Vec<Game> {
    read_pdn(as_pdn(text).as_bytes()).map(|record| record.unwrap().game).collect()
}

fn hours(time: Time) -> f64 {
    (time - NOW).as_secs_f64() / 3600.0
}

#[test]
fn a_reminder_comes_a_day_before_or_halfway_or_when_asked() {
    let read = |due, reminder| {
        Timetable::read(due, reminder, NOW).map(|table| (table.remind_at.map(hours), hours(table.due_at).round()))
    };
    assert_eq!(read(None, None), Ok((Some(144.0), 168.0)));
    assert_eq!(read(Some("6 часов"), None), Ok((Some(3.0), 6.0)));
    assert_eq!(read(Some("3d"), Some("2h")), Ok((Some(70.0), 72.0)));
    for date in ["2026-12-26", "26.12.2026", "26.12"] {
        assert_eq!(read(Some(date), Some("0")), Ok((None, 48.0)));
    }
    assert_eq!(read(Some("1.01"), Some("0")), Ok((None, 192.0)));
    for bad in ["7", "1,5", "1.5", "19.30", "soon", "2026-02-30", "1m", "через 2 М."] {
        assert_eq!(read(Some(bad), None), Err(HomeworkRefusal::BadDue(bad.into())));
    }
    assert_eq!(
        [read(Some("60min"), Some("30m")), read(Some("0h 60m"), None)],
        [Ok((Some(0.5), 1.0)), Ok((Some(0.5), 1.0))]
    );
    for out_of_range in ["2026-12-01", "400d", "0d"] {
        assert_eq!(read(Some(out_of_range), None), Err(HomeworkRefusal::DueOutOfRange));
    }
    for bad in ["2d", "1"] {
        assert_eq!(read(Some("1d"), Some(bad)), Err(HomeworkRefusal::BadReminder(bad.into())));
    }
}

#[test]
fn a_position_from_a_game_is_typed_with_its_moves_up_to_the_solvers_first_choice() {
    let game = &games("W:Wa1,c3,g1:Bd4,f6,h8 c3:e5:g7 h8:f6 a1-b2 f6-e5 g1-f2")[0];
    assert_eq!(as_typed(game, 0), "W:Wa1,g1,c3:Bd4,f6,h8 c3:e5:g7 h8:f6 a1-b2");
    assert_eq!([2, 5].map(|ply| as_typed(game, ply)), ["W:Wa1,g1:Bf6 a1-b2", "B:Wb2,f2:Be5"]);
}

#[test]
fn typed_positions_begin_at_each_fen() {
    let read = games(&format!("{COMBINATION}; `B:Wf2, e3:Bh6`, W:Wa1:Bh8 a1-b2 h8-g7"));
    assert_eq!(read.iter().map(|game| game.moves().len()).collect::<Vec<_>>(), [3, 0, 2]);
    assert_eq!(read[1].start().to_string(), "B:Wf2,e3:Bh6");
    let asked = |game| Task::given(game, 1).unwrap().map(|task| task.asked);
    assert_eq!(read.iter().map(asked).collect::<Vec<_>>(), [Some(3), None, Some(1)]);
    assert_eq!(games("W:Wc1,b2,h6:Bf2,b4,h4 bc3 b:d2 c:g1"), games(COMBINATION));
    assert_eq!(Task::given(&games("W:Wa1:Bb2,c3")[0], 4), Err(HomeworkRefusal::NoMove { number: 4 }));
}

#[test]
fn the_engine_sets_only_a_move_that_has_no_equal() {
    let game = &games(COMBINATION)[0];
    let line = |score| Line { moves: game.moves().to_vec(), score, depth: 9, exact: false };
    assert_eq!(Task::found(game.start(), &[line(120), line(0)]), Some(Task { solution: game.clone(), asked: 1 }));
    assert_eq!(Task::found(game.start(), &[line(10), line(0)]), None);
    assert_eq!(Task::found(game.start(), &[line(400), line(200)]), None);
}

#[test]
fn each_wrong_move_begins_another_try_and_an_ended_attempt_takes_no_more() {
    let task = Task::given(&games(COMBINATION)[0], 1).unwrap().unwrap();
    let (moves, wrong) = (task.solution.moves(), task.position().read_move("h6-g7").unwrap());
    let (attempt, feedback) = Attempt::default().respond(&task, PupilResponse::Move(wrong), NOW).unwrap();
    assert_eq!((attempt.ply, feedback), (0, Some(Feedback::Wrong)));
    let (attempt, _) = attempt.respond(&task, PupilResponse::Move(moves[0]), NOW).unwrap();
    assert_eq!((attempt.ply, attempt.end), (2, None));
    let later = NOW + Duration::from_secs(9);
    let (attempt, _) = attempt.respond(&task, PupilResponse::Move(moves[2]), later).unwrap();
    assert_eq!((attempt.try_number(), attempt.end), (2, Some(End::Solved(later))));
    assert_eq!(attempt.respond(&task, PupilResponse::GiveUp, later), Err(Stale));
}
