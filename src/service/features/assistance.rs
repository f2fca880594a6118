//! What the engine's help costs: a game against the bot that it bears on leaves the score.

use crate::model::{Input, Place};
use crate::rules::{CanonicalPosition, Position};
use crate::service::runtime::{Channels, Runtime, ServiceResult};
use crate::store::Store;
use crate::table::{Command, Contest};
use crate::view::{Reply, Words, say};

/// Fewer plies than this are an opening, which any two games may share.
const SHARED_PLIES: usize = 10;

/// What the engine has helped with.
#[derive(Clone, Copy)]
pub(super) enum HelpedWith<'a> {
    /// A position that the user named.
    Position(Position),
    /// The position that this channel's game against the bot has come to.
    OwnGame(Position),
    /// A game played here and finished.
    History,
    /// An imported game, which could be a running one in disguise.
    Record(&'a [Position]),
}

impl HelpedWith<'_> {
    /// Whether it holds the game's present position or one that a move leads to, and not just by chance.
    fn touches(self, contest: &Contest) -> bool {
        let near = CanonicalPosition::near(&contest.game.position());
        let is_near = |asked: &Position| near.contains(&CanonicalPosition::of(asked));
        let is_past_opening = contest.game.moves().len() >= SHARED_PLIES;
        match self {
            Self::Position(position) => is_near(&position),
            Self::OwnGame(position) => is_past_opening && is_near(&position),
            Self::History => false,
            Self::Record(positions) => is_past_opening && positions.iter().any(is_near),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Assistance {
    store: Store,
    channels: Channels,
}

impl Assistance {
    pub fn new(runtime: &Runtime) -> Self {
        Self { store: runtime.store.clone(), channels: runtime.channels.clone() }
    }

    /// Takes the user's games that the help bears on out of the score. Returns whether there was one.
    pub(super) async fn record(&self, place: Place, input: &Input, subject: HelpedWith<'_>) -> ServiceResult<bool> {
        let is_one_position = matches!(subject, HelpedWith::Position(_) | HelpedWith::OwnGame(_));
        let mut games = self.store.scored_games(input.who.id).await?;
        games.retain(|(at, contest)| subject.touches(contest) || (is_one_position && at.channel == place.channel));
        for (at, contest) in &games {
            self.channels.command(*at, input.clone(), Command::Assist(contest.id)).await?;
        }
        Ok(!games.is_empty())
    }
}

/// Adds the line which tells a member that the help has taken their game out of the score.
pub(super) fn note_unscored(words: Words, unscored: bool, mut reply: Reply) -> Reply {
    reply.text.extend(unscored.then(|| format!("\n{}", say!(words, "help-unscored"))));
    reply
}
