//! `/archive` and `/explore`. Their answers are private, since people use them to prepare against one another.

use std::time::Duration;

use super::lookup::{self, Suggestion, Topic};
use crate::archive::{GameNumber, Key, NameKind, Period, Search, Walk};
use crate::model::{GameResult, Input, Place, ServerId};
use crate::notation::{MoveError, Record};
use crate::rules::{Color, Position, Variant};
use crate::service::runtime::{Allowance, Answer, ChatMove, Claim, Runtime, Scheduler, ServiceResult, Size, Voice};
use crate::store::{GameDetail, Store};
use crate::study::StudyRefusal;
use crate::view::Reply;
use crate::view::archive::{self as view, ArchiveRefusal, GAMES_A_PAGE, Listing};

/// An export stays under what Discord lets us upload.
const EXPORT_BYTES: usize = 8 << 20;
/// How many games of an export are in memory at once.
const EXPORT_BATCH: usize = 50;

/// The options of `/archive`, as they were typed.
#[derive(Clone, Debug, Default)]
pub(crate) struct SearchOptions {
    pub player: Option<String>,
    pub opponent: Option<String>,
    pub side: Option<Color>,
    pub result: Option<GameResult>,
    pub event: Option<String>,
    pub date: Option<String>,
    pub opening: Option<String>,
    pub fen: Option<String>,
}

/// The options of `/explore`, as they were typed.
#[derive(Clone, Debug, Default)]
pub(crate) struct ExploreOptions {
    pub fen: Option<String>,
    pub moves: Option<String>,
    pub opening: Option<String>,
    pub player: Option<String>,
    pub side: Option<Color>,
}

pub(crate) struct Archive {
    store: Store,
    voice: Voice,
    scheduler: Scheduler,
    /// A look-up reads a row for every few thousand games, so each member gets only so many.
    lookups: Allowance,
    /// Discord asks for suggestions at every key that is pressed.
    keystrokes: Allowance,
}

impl Archive {
    pub fn new(runtime: &Runtime) -> Self {
        Self {
            store: runtime.store.clone(),
            voice: runtime.voice.clone(),
            scheduler: runtime.scheduler.clone(),
            lookups: Allowance::new(60, Duration::from_millis(500)),
            keystrokes: Allowance::new(60, Duration::from_millis(100)),
        }
    }

    /// With nothing to suggest, or on any failure, the member can still type the whole name.
    pub async fn suggest(&self, place: Place, input: &Input, topic: Topic, typed: &str) -> Vec<Suggestion> {
        let Some(server) = place.server.filter(|_| self.keystrokes.spend(input.who.id).is_ok()) else {
            return Vec::new();
        };
        lookup::suggestions(&self.store, server, self.voice.words_for(input), topic, typed).await.unwrap_or_default()
    }

    /// The server whose archive this member may look in now.
    async fn admit(&self, place: Place, input: &Input) -> ServiceResult<ServerId> {
        self.lookups.spend(input.who.id)?;
        self.check_fair_play(place, input).await?;
        Ok(place.require_server()?)
    }

    /// Other games' moves are advice too, so they are kept from whoever may not use the engine at all.
    async fn check_fair_play(&self, place: Place, input: &Input) -> ServiceResult<()> {
        let fair_play = self.scheduler.fair_play(Claim::new(place, input.who.id)).await?;
        Ok(fair_play.check_member().map_err(|_| ArchiveRefusal::OnTheClock)?)
    }

    async fn key(&self, server: ServerId, kind: NameKind, text: Option<String>) -> ServiceResult<Option<Key>> {
        match text {
            Some(text) => lookup::name(&self.store, server, kind, &text).await.map(Some),
            None => Ok(None),
        }
    }

    pub async fn find(&self, place: Place, input: &Input, options: SearchOptions) -> ServiceResult {
        let (server, words) = (self.admit(place, input).await?, self.voice.words_for(input));
        // Each may take a scan of the server's names.
        let (player, opponent, event) = tokio::join!(
            self.key(server, NameKind::Player, options.player),
            self.key(server, NameKind::Player, options.opponent),
            self.key(server, NameKind::Event, options.event),
        );
        let search = Search {
            player: player?,
            opponent: opponent?,
            side: options.side,
            result: options.result,
            event: event?,
            period: options.date.map(|text| Period::read(&text).ok_or(ArchiveRefusal::BadDate(text))).transpose()?,
            opening: options.opening.map(|text| lookup::opening(words, &text)).transpose()?,
            position: options.fen.map(|fen| input.read_position(&fen)).transpose()?.as_ref().map(Key::position),
            variant: input.asked_variant,
        };
        self.list(place, input, &search, 0).await.map(Answer::Private)
    }

    /// One page of the games that a search finds, counted from 0.
    pub async fn list(&self, place: Place, input: &Input, search: &Search, page: usize) -> ServiceResult<Reply> {
        let server = self.admit(place, input).await?;
        let found = self.store.search_archive(server, search).await?;
        let total = found.count();
        let page = page.min(total.saturating_sub(1) / GAMES_A_PAGE);
        let numbers: Vec<_> = found.latest(page * GAMES_A_PAGE).take(GAMES_A_PAGE).collect();
        let stored = self.store.archived_games(server, &numbers, GameDetail::Bare).await?;
        let replay = move || -> Vec<(GameNumber, Record)> {
            stored.iter().filter_map(|(number, game)| Some((*number, game.readable()?))).collect()
        };
        let games = &self.scheduler.run(Claim::new(place, input.who.id), Size::Instant, replay).await?;
        let names = &self.store.archive_names(server, &search.names()).await?;
        Ok(view::found(self.voice.words_for(input), Listing { search, names, total, page, games }))
    }

    /// The games that a search finds as one PDN, the latest first, as many as fit in a file.
    pub async fn export(&self, place: Place, input: &Input, search: &Search) -> ServiceResult {
        let (server, claim) = (place.require_server()?, Claim::new(place, input.who.id));
        self.check_fair_play(place, input).await?;
        let _admitted = self.scheduler.admit(claim)?;
        let _room = self.scheduler.room_for_file(claim).await;
        let found = self.store.search_archive(server, search).await?;
        let (mut pdn, mut count) = (String::new(), 0);
        'file: for skipped in (0..found.count()).step_by(EXPORT_BATCH) {
            let numbers: Vec<_> = found.latest(skipped).take(EXPORT_BATCH).collect();
            let stored = self.store.archived_games(server, &numbers, GameDetail::Whole).await?;
            let write = move || -> Vec<String> {
                stored.iter().filter_map(|(_, game)| Some(game.readable()?.to_pdn() + "\n")).collect()
            };
            for game in self.scheduler.run(claim, Size::Tenth, write).await? {
                if pdn.len() + game.len() > EXPORT_BYTES {
                    break 'file;
                }
                pdn += &game;
                count += 1;
            }
        }
        Ok(match count {
            0 => self.voice.tell(input, "archive-none-found"),
            _ => Answer::Private(view::exported(self.voice.words_for(input), count, found.count(), pdn)),
        })
    }

    pub async fn explore(&self, place: Place, input: &Input, options: ExploreOptions) -> ServiceResult {
        let server = self.admit(place, input).await?;
        let mut walk = match (&options.opening, &options.fen) {
            (Some(_), Some(_)) => return Err(ArchiveRefusal::TwoStarts.into()),
            (Some(_), None) if !input.accepts(Variant::Russian) => {
                return Err(ArchiveRefusal::OpeningOfAnotherVariant.into());
            }
            (Some(name), None) => {
                let line = lookup::opening(self.voice.words_for(input), name)?.lines[0].clone();
                Walk { line, ..Walk::new(Position::start()) }
            }
            (None, Some(fen)) => Walk::new(input.read_position(fen)?.with_quiet_plies(0)),
            (None, None) => Walk::new(input.variant().start()),
        };
        if let Some(text) = &options.moves {
            walk = play_line(walk, text)?;
        }
        walk.player = self.key(server, NameKind::Player, options.player).await?;
        walk.side = options.side;
        self.explorer(place, input, &walk).await.map(Answer::Private)
    }

    /// The explorer where a walk stands.
    pub async fn explorer(&self, place: Place, input: &Input, walk: &Walk) -> ServiceResult<Reply> {
        let server = self.admit(place, input).await?;
        let exploration = self.store.explore(server, walk).await?;
        let player = self.store.archive_names(server, walk.player.as_slice()).await?.pop();
        Ok(view::explorer(self.voice.words_for(input), walk, player.as_ref(), &exploration))
    }
}

/// The walk after a typed line of one move or several.
fn play_line(mut walk: Walk, text: &str) -> Result<Walk, StudyRefusal> {
    let variant = walk.line.variant();
    let ChatMove { typed, mut line, .. } = ChatMove::given(text);
    if let Some(one) = typed.filter(|one| line.len() < 2 || one.resolve(&walk.position()).is_ok()) {
        line = vec![one];
    }
    if line.is_empty() {
        return Err(StudyRefusal::BadLine { number: 1, error: MoveError::Unreadable, variant });
    }
    for (typed, number) in line.iter().zip(1..) {
        walk = walk.then(typed.resolve(&walk.position()).map_err(|error| StudyRefusal::BadLine {
            number,
            error,
            variant,
        })?);
    }
    Ok(walk)
}
