//! Looking games up, and a game as a row: its start and its moves as text, replayed on reading.

use std::time::Duration;

use sqlx::AnyConnection;
use sqlx::any::AnyRow;

use super::keys::Keyed;
use super::row::{Columns, Fields, columns, place_in, upsert};
use super::{Result, Store, StoreError};
use crate::model::{
    ChannelId, GameId, Person, Place, RatingChange, RunningGame, Seat, ServerId, Snowflake, Stamp, Time, UserId,
};
use crate::rules::{Color, Game, Position, Variant};
use crate::table::{Contest, Ending, FirstMove, NewGame, Offer, Shown, Table, Terms, TimeControl};

/// A column's name for White and for Black.
macro_rules! sided {
    ($name:literal) => {
        [concat!("white_", $name), concat!("black_", $name)]
    };
}

fn both<T>(read: impl Fn(usize) -> Result<T>) -> Result<[T; 2]> {
    Ok([read(0)?, read(1)?])
}

impl Store {
    /// A game, only if it was played in this server.
    pub async fn game(&self, server: Option<ServerId>, id: GameId) -> Result<Option<Contest>> {
        let query = sqlx::query("SELECT * FROM games WHERE id = $1 AND COALESCE(server, 0) = $2");
        let row = query.bind(id.0).bind(server.unwrap_or_default().0).fetch_optional(&self.reader).await?;
        Ok(self.read_games(row.as_slice()).await?.pop())
    }

    /// A game, only if it may be shown in this place: anywhere in its server, or in the direct messages that held it.
    pub async fn game_shown_in(&self, place: Place, id: GameId) -> Result<Option<Contest>> {
        let query = sqlx::query("SELECT * FROM games WHERE id = $1 AND (server = $2 OR channel = $3)");
        let query = query.bind(id.0).bind(place.server.unwrap_or_default().0).bind(place.channel.0);
        Ok(self.read_games(query.fetch_optional(&self.reader).await?.as_slice()).await?.pop())
    }

    /// Up to `count` of a server's running games: the user's first, then the most recently active.
    pub async fn running(&self, server: ServerId, user: UserId, count: usize) -> Result<Vec<RunningGame>> {
        let query = sqlx::query(
            "SELECT * FROM games WHERE server = $1 AND ended_at IS NULL
             ORDER BY CASE WHEN white_player = $2 OR black_player = $2 THEN 0 ELSE 1 END, turn_began DESC LIMIT $3",
        );
        let rows = query.bind(server.0).bind(user.0).bind(count as i64).fetch_all(&self.reader).await?;
        let mut running = Vec::new();
        for row in &rows {
            let channel = ChannelId(row.int("channel")?);
            running.extend(self.read_game(row).await?.map(|contest| RunningGame { channel, seats: contest.seats }));
        }
        Ok(running)
    }

    pub async fn has_played(&self, user: UserId, variant: Variant) -> Result<bool> {
        let query = sqlx::query(
            "SELECT id FROM games WHERE white_player = $1 AND variant = $2
             UNION ALL SELECT id FROM games WHERE black_player = $1 AND variant = $2 LIMIT 1",
        );
        Ok(query.bind(user.0).bind(variant.stored()).fetch_optional(&self.reader).await?.is_some())
    }

    /// The running games between people in this server, and the user's everywhere, each with its server.
    pub async fn duels(&self, server: Option<ServerId>, user: UserId) -> Result<Vec<(Option<ServerId>, Stamp)>> {
        let query = sqlx::query_as::<_, (Option<i64>, i64, i64)>(
            "SELECT server, id, changes FROM games WHERE ended_at IS NULL AND lowest_level IS NULL AND server = $1
             UNION SELECT server, id, changes FROM games WHERE ended_at IS NULL AND lowest_level IS NULL AND white_player = $2
             UNION SELECT server, id, changes FROM games WHERE ended_at IS NULL AND lowest_level IS NULL AND black_player = $2",
        );
        let rows = query.bind(server.unwrap_or_default().0).bind(user.0).fetch_all(&self.reader).await?;
        Ok(rows
            .into_iter()
            .map(|(server, id, changes)| (server.map(ServerId), Stamp { game: GameId(id), changes }))
            .collect())
    }

    /// The user's running games against the bot that still enter the score.
    pub async fn scored_games(&self, user: UserId) -> Result<Vec<(Place, Contest)>> {
        let query = sqlx::query(
            "SELECT * FROM games WHERE ended_at IS NULL AND lowest_level IS NOT NULL AND counts = 1
             AND (white_player = $1 OR black_player = $1)",
        );
        let rows = query.bind(user.0).fetch_all(&self.reader).await?;
        let mut games = Vec::new();
        for row in &rows {
            let place = place_in(row, "channel")?;
            games.extend(self.read_game(row).await?.map(|contest| (place, contest)));
        }
        Ok(games)
    }
}

/// The columns that games and challenges share.
pub(super) fn terms_columns(terms: &Terms) -> Columns {
    columns![
        "variant" => terms.position.variant().stored(),
        "start" => terms.position.to_string(),
        "draw_rule" => terms.rule.stored(),
        "language" => terms.language.stored(),
        "theme" => terms.theme.stored(),
        "counts" => terms.counts,
        "teaches" => terms.teaches,
        "private" => terms.private,
        "clock" => terms.time.map(|control| control.to_string()),
        "first_move" => Some(terms.first_move.time),
        "early_end" => terms.first_move.early_end.stored(),
        "idle" => Some(terms.idle),
        "vote_window" => terms.vote_window,
        "white_series" => terms.series[0],
        "black_series" => terms.series[1],
        "fixture" => terms.fixture.as_ref().map(|fixture| serde_json::json!(fixture).to_string()),
    ]
}

pub(super) fn terms(row: &AnyRow) -> Result<Terms> {
    let control = |text: String| TimeControl::read_stored(&text).ok_or(StoreError::Damaged(text));
    Ok(Terms {
        position: start(row)?,
        rule: row.keyed("draw_rule")?,
        language: row.keyed("language")?,
        theme: row.keyed("theme")?,
        counts: row.flag("counts")?,
        teaches: row.flag("teaches")?,
        private: row.flag("private")?,
        time: row.maybe_text("clock")?.map(control).transpose()?,
        first_move: FirstMove { time: row.span("first_move")?.unwrap_or_default(), early_end: row.keyed("early_end")? },
        idle: row.span("idle")?.unwrap_or_default(),
        vote_window: row.span("vote_window")?,
        series: both(|side| row.int(sided!("series")[side]))?,
        fixture: row.maybe_text("fixture")?.map(|json| serde_json::from_str(&json)).transpose()?,
    })
}

pub(super) async fn save(connection: &mut AnyConnection, table: &Table, contest: &Contest) -> Result<()> {
    let mut row = terms_columns(&contest.terms());
    row.extend(columns![
        "id" => contest.id.0,
        "server" => table.server.map(|server| server.0),
        "channel" => table.channel.0,
        "moves" => moves_text(&contest.game),
        "lowest_level" => contest.lowest_level.map(Keyed::stored),
        "started_at" => contest.started_at.0,
        "turn_began" => contest.turn_began.0,
        "ended_at" => contest.ending.map(|ending| ending.at.0),
        "cause" => contest.ending.map(|ending| ending.cause.stored()),
        "result" => contest.result(),
        "changes" => contest.changes,
        "rewound" => contest.rewound,
        "shown_changes" => contest.shown.changes,
        "shown_plies" => contest.shown.plies as i64,
        "shown_message" => contest.shown.message.0,
        "calm" => contest.moves_without_advantage,
        "reminded" => contest.reminded,
        "clock_history" => spaced(contest.clock_history.iter().map(|left| left.as_millis().to_string())),
        "offers" => spaced(contest.offers.iter().map(offer_text)),
        "poll" => contest.vote_window.map(|_| serde_json::json!(contest.poll).to_string()),
    ]);
    for (side, seat) in contest.seats.iter().enumerate() {
        row.extend(columns![
            sided!("seat")[side] => match seat {
                Seat::Person(_) => "person",
                Seat::Crowd(_) => "crowd",
                Seat::Forgotten => "forgotten",
                Seat::Bot(level) => level.stored(),
            },
            sided!("player")[side] => seat.person().map(|person| person.id.0),
            sided!("name")[side] => seat.person().map(|person| person.name.as_str()),
            sided!("input")[side] => contest.inputs[side].0,
            sided!("left")[side] => contest.clock.map(|clock| clock.left[side]),
            sided!("summoned")[side] => contest.summoned[side],
            sided!("warned")[side] => contest.warned[side],
            sided!("rating")[side] => contest.ratings.map(|ratings| ratings[side].after),
            sided!("gain")[side] => contest.ratings.map(|ratings| ratings[side].gain),
        ]);
    }
    upsert(connection, "games", "id", "TRUE", row).await.map(drop)
}

pub(super) fn read(row: &AnyRow) -> Result<Contest> {
    let summoned = both(|side| row.flag(sided!("summoned")[side]))?;
    let new_game = NewGame { id: GameId(row.int("id")?), seats: seats(row)?, terms: terms(row)?, summoned };
    let mut new = Contest::new(new_game, Snowflake::default(), Time(row.int("started_at")?));
    if let Some(clock) = &mut new.clock {
        clock.left = both(|side| Ok(row.span(sided!("left")[side])?.unwrap_or(Duration::ZERO)))?;
    }
    let winner = winner(row)?;
    let ending = row.maybe_keyed("cause")?.zip(row.maybe_int("ended_at")?);
    let rating = |side: usize| {
        Ok(RatingChange { after: row.int(sided!("rating")[side])?, gain: row.int(sided!("gain")[side])? })
    };
    Ok(Contest {
        game: replay(new.game, &row.text("moves")?)?,
        lowest_level: row.maybe_keyed("lowest_level")?,
        turn_began: Time(row.int("turn_began")?),
        ending: ending.map(|(cause, at)| Ending { winner, cause, at: Time(at) }),
        inputs: both(|side| row.int(sided!("input")[side]).map(Snowflake))?,
        changes: row.int("changes")?,
        rewound: row.int("rewound")?,
        shown: Shown {
            changes: row.int("shown_changes")?,
            plies: row.int("shown_plies")? as usize,
            message: Snowflake(row.int("shown_message")?),
        },
        warned: both(|side| row.flag(sided!("warned")[side]))?,
        reminded: row.flag("reminded")?,
        clock_history: row.text("clock_history")?.split_whitespace().map(span).collect::<Result<_>>()?,
        offers: row.maybe_text("offers")?.unwrap_or_default().split_whitespace().map(offer).collect::<Result<_>>()?,
        moves_without_advantage: row.int("calm")?,
        poll: row.maybe_text("poll")?.map(|json| serde_json::from_str(&json)).transpose()?.unwrap_or_default(),
        ratings: row.maybe_int("white_rating")?.map(|_| both(rating)).transpose()?,
        ..new
    })
}

/// The side that won, unless the game was drawn or has no result.
pub(super) fn winner(row: &AnyRow) -> Result<Option<Color>> {
    Ok(match row.text("result")?.as_str() {
        "1-0" => Some(Color::White),
        "0-1" => Some(Color::Black),
        _ => None,
    })
}

fn seats(row: &AnyRow) -> Result<[Seat; 2]> {
    both(|side| {
        let person = || -> Result<Person> {
            Ok(Person { id: UserId(row.int(sided!("player")[side])?), name: row.text(sided!("name")[side])? })
        };
        Ok(match row.text(sided!("seat")[side])?.as_str() {
            "person" => Seat::Person(person()?),
            "crowd" => Seat::Crowd(person()?),
            "forgotten" => Seat::Forgotten,
            level => Seat::Bot(Keyed::from_stored(level)?),
        })
    })
}

fn span(millis: &str) -> Result<Duration> {
    millis.parse().map(Duration::from_millis).map_err(|_| StoreError::Damaged(format!("{millis} is no time")))
}

fn offer_text(offer: &Offer) -> String {
    format!("{},{},{},{}", offer.proposal.stored(), offer.by.stored(), offer.id, u8::from(offer.open))
}

fn offer(text: &str) -> Result<Offer> {
    let damaged = || StoreError::Damaged(format!("{text} is no offer"));
    let [proposal, by, id, open] = text.split(',').collect::<Vec<_>>()[..] else { return Err(damaged()) };
    Ok(Offer {
        id: Snowflake(id.parse().map_err(|_| damaged())?),
        proposal: Keyed::from_stored(proposal)?,
        by: Keyed::from_stored(by)?,
        open: open != "0",
    })
}

fn spaced(words: impl Iterator<Item = String>) -> String {
    words.collect::<Vec<_>>().join(" ")
}

/// The position that a game, a challenge or a study begins in.
pub(super) fn start(row: &AnyRow) -> Result<Position> {
    Position::read_stored(row.keyed("variant")?, &row.text("start")?)
        .map_err(|error| StoreError::Damaged(error.to_string()))
}

pub(super) fn moves_text(game: &Game) -> String {
    let routes = game.positions().iter().zip(game.moves()).map(|(before, &mv)| before.route(mv).to_string());
    routes.collect::<Vec<_>>().join(" ")
}

pub(super) fn replay(mut game: Game, moves: &str) -> Result<Game> {
    for text in moves.split_whitespace() {
        let played = game.position().read_stored_move(text).ok().and_then(|mv| game.play(mv).ok());
        played.ok_or_else(|| StoreError::Damaged(format!("{text} cannot be played in {}", game.position())))?;
    }
    Ok(game)
}
