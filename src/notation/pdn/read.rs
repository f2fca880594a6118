//! Reads games one at a time: tags, numbered moves and a result.

use std::io::{BufRead, BufReader, Read};

use super::write::move_number;
use super::{PdnCause, PdnError, Record};
use crate::notation::excerpt;
use crate::rules::{DrawRule, Game, Position};

const RESULTS: [&str; 4] = ["*", "1-0", "0-1", "1/2-1/2"];

/// Each game of a PDN file, or why it cannot be read.
pub(crate) fn read_pdn(source: impl Read) -> impl Iterator<Item = Result<Record, PdnError>> {
    let mut lines = BufReader::new(source).lines().fuse();
    let mut failed = false;
    let games = std::iter::from_fn(move || {
        let (mut tags, mut words) = (Vec::new(), Vec::new());
        while !failed {
            let line = match lines.next() {
                Some(Ok(line)) => line,
                Some(Err(error)) => {
                    failed = true;
                    return Some(Err(PdnCause::Io(error.to_string())));
                }
                None => break,
            };
            match tag(&line) {
                Some(tag) => tags.push(tag),
                None => words.extend(line.split_whitespace().map(str::to_owned)),
            }
            if words.pop_if(|word| RESULTS.contains(&word.as_str())).is_some() {
                return Some(record(tags, &words));
            }
        }
        (!tags.is_empty() || !words.is_empty()).then(|| record(tags, &words))
    });
    games.zip(1..).map(|(read, game)| read.map_err(|cause| PdnError { game, cause }))
}

fn tag(line: &str) -> Option<(String, String)> {
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
    Some((name.into(), value.replace("\\\"", "\"").replace("\\\\", "\\")))
}

fn record(tags: Vec<(String, String)>, words: &[String]) -> Result<Record, PdnCause> {
    let mut record = Record::new(tags, Game::new(Position::start()));
    if let Some(kind) = record.tag("GameType").filter(|kind| kind.split(',').next() != Some("25")) {
        return Err(PdnCause::GameType(excerpt(kind)));
    }
    let start: Position = record.tag("FEN").unwrap_or("start").parse().map_err(PdnCause::Fen)?;
    let game = &mut record.game;
    *game = Game::with_rule(start, DrawRule::None);
    for word in words.iter().filter(|word| !word.ends_with('.')) {
        let mv = game.position().read_move(word).map_err(|error| PdnCause::Move {
            number: move_number(start.turn(), game.moves().len()),
            text: excerpt(word),
            error,
        })?;
        game.play(mv).expect("a game with no draw rule takes any legal move");
    }
    Ok(record)
}
