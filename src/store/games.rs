//! A game as a row: its start and its moves as text, replayed on reading.

use sqlx::AnyConnection;
use sqlx::any::AnyRow;

use super::keys::Keyed;
use super::row::{Fields, columns, upsert};
use super::{Result, Store, StoreError};
use crate::rules::{Color, Game, Position};
use crate::table::{Contest, Ending, GameId, Person, Seat, ServerId, Shown, Snowflake, Table, Time, UserId};

const SEAT_COLUMNS: [[&str; 4]; 2] = [
    ["white_seat", "white_player", "white_name", "white_input"],
    ["black_seat", "black_player", "black_name", "black_input"],
];

impl Store {
    /// A game, only if it was played in this server.
    pub async fn game(&self, server: Option<ServerId>, id: GameId) -> Result<Option<Contest>> {
        let query = sqlx::query("SELECT * FROM games WHERE id = $1 AND COALESCE(server, 0) = $2");
        let row = query.bind(id.0).bind(server.unwrap_or_default().0).fetch_optional(&self.reader).await?;
        row.as_ref().map(read).transpose()
    }
}

pub(super) async fn save(connection: &mut AnyConnection, table: &Table, contest: &Contest) -> Result<()> {
    let mut row = columns![
        "id" => contest.id.0,
        "server" => table.server.map(|server| server.0),
        "channel" => table.channel.0,
        "variant" => "russian",
        "start" => contest.game.start().to_string(),
        "moves" => moves_text(&contest.game),
        "language" => contest.language.stored(),
        "theme" => contest.theme.stored(),
        "lowest_level" => contest.lowest_level.map(Keyed::stored),
        "counts" => contest.counts,
        "teaches" => contest.teaches,
        "started_at" => contest.started_at.0,
        "turn_began" => contest.turn_began.0,
        "ended_at" => contest.ending.map(|ending| ending.at.0),
        "cause" => contest.ending.map(|ending| ending.cause.stored()),
        "result" => contest.result(),
        "changes" => contest.changes,
        "shown_changes" => contest.shown.changes,
        "shown_plies" => contest.shown.plies as i64,
        "shown_message" => contest.shown.message.0,
    ];
    for (index, [kind, player, name, input]) in SEAT_COLUMNS.into_iter().enumerate() {
        let seat = &contest.seats[index];
        row.extend(columns![
            kind => match seat {
                Seat::Person(_) => "person",
                Seat::Bot(level) => level.stored(),
            },
            player => seat.person().map(|person| person.id.0),
            name => seat.person().map(|person| person.name.as_str()),
            input => contest.inputs[index].0,
        ]);
    }
    upsert(connection, "games", "id", "TRUE", row).await.map(drop)
}

pub(super) fn read(row: &AnyRow) -> Result<Contest> {
    let winner = match row.text("result")?.as_str() {
        "1-0" => Some(Color::White),
        "0-1" => Some(Color::Black),
        _ => None,
    };
    let ending = row.maybe_keyed("cause")?.zip(row.maybe_int("ended_at")?);
    Ok(Contest {
        id: GameId(row.int("id")?),
        seats: seats(row)?,
        game: replay(Game::new(position(&row.text("start")?)?), &row.text("moves")?)?,
        language: row.keyed("language")?,
        theme: row.keyed("theme")?,
        lowest_level: row.maybe_keyed("lowest_level")?,
        counts: row.flag("counts")?,
        teaches: row.flag("teaches")?,
        started_at: Time(row.int("started_at")?),
        turn_began: Time(row.int("turn_began")?),
        ending: ending.map(|(cause, at)| Ending { winner, cause, at: Time(at) }),
        inputs: [Snowflake(row.int("white_input")?), Snowflake(row.int("black_input")?)],
        changes: row.int("changes")?,
        shown: Shown {
            changes: row.int("shown_changes")?,
            plies: row.int("shown_plies")? as usize,
            message: Snowflake(row.int("shown_message")?),
        },
    })
}

pub(super) fn seats(row: &AnyRow) -> Result<[Seat; 2]> {
    let [white, black] = SEAT_COLUMNS.map(|[kind, player, name, _]| -> Result<Seat> {
        let person = || Ok::<_, StoreError>(Person { id: UserId(row.int(player)?), name: row.text(name)? });
        Ok(match row.text(kind)?.as_str() {
            "person" => Seat::Person(person()?),
            level => Seat::Bot(Keyed::from_stored(level)?),
        })
    });
    Ok([white?, black?])
}

pub(super) fn position(fen: &str) -> Result<Position> {
    fen.parse().map_err(|error| StoreError::Damaged(format!("{fen}: {error}")))
}

pub(super) fn moves_text(game: &Game) -> String {
    let routes = game.positions().iter().zip(game.moves()).map(|(before, &mv)| before.route(mv).to_string());
    routes.collect::<Vec<_>>().join(" ")
}

pub(super) fn replay(mut game: Game, moves: &str) -> Result<Game> {
    for text in moves.split_whitespace() {
        let played = game.position().read_move(text).ok().and_then(|mv| game.play(mv).ok());
        played.ok_or_else(|| StoreError::Damaged(format!("{text} cannot be played in {}", game.position())))?;
    }
    Ok(game)
}
