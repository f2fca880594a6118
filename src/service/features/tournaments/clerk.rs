//! Writes a tournament's public messages as letters, in the tournament's language.

use crate::model::UserId;
use crate::service::runtime::{Claim, Runtime, Scheduler, ServiceResult, Size, Voice, WallClock, letter};
use crate::store::{LetterSubject, OutboxRow, Store};
use crate::tournament::{Act, Entrant, Tournament, TournamentEvent};
use crate::view::Reply;
use crate::view::tournament::{self as view, Opens};

/// Up to this many players, anything that a tournament computes is over in an instant.
const SMALL_FIELD: usize = 48;

#[derive(Clone)]
pub(super) struct Clerk {
    store: Store,
    clock: WallClock,
    voice: Voice,
    scheduler: Scheduler,
}

impl Clerk {
    pub fn new(runtime: &Runtime) -> Self {
        Self {
            store: runtime.store.clone(),
            clock: runtime.clock.clone(),
            voice: runtime.voice.clone(),
            scheduler: runtime.scheduler.clone(),
        }
    }

    /// Runs a job off the async threads, as work of the tournament's server.
    pub async fn compute<T: Send + 'static>(
        &self,
        tournament: Tournament,
        job: impl FnOnce(&Tournament) -> T + Send + 'static,
    ) -> ServiceResult<T> {
        let is_small = tournament.entrants.len() <= SMALL_FIELD || !tournament.has_begun();
        let (claim, size) =
            (Claim::new(tournament.place, UserId::default()), if is_small { Size::Instant } else { Size::Tenth });
        self.scheduler.run(claim, size, move || job(&tournament)).await
    }

    /// The letters for what has happened. Their keys are made of the version, so each is saved only with its own commit.
    pub async fn letters(
        &self,
        tournament: &Tournament,
        events: &[TournamentEvent],
    ) -> ServiceResult<Vec<(OutboxRow, Option<LetterSubject>)>> {
        let (mut letters, words) = (Vec::new(), self.voice.words(tournament.conditions.language));
        let key = |index: usize| format!("{:x}t{:x}.{index:x}", tournament.id.0, tournament.version % 0x10_0000);
        for event in events {
            let subjects = match *event {
                TournamentEvent::RoundBegan(round) => vec![LetterSubject::Bulletin(round)],
                TournamentEvent::Finished => vec![LetterSubject::FinalTable],
                TournamentEvent::Reminder { start } => {
                    let parts = view::reminder(words, tournament, start).len();
                    (0..parts).map(|part| LetterSubject::Reminder { start, part }).collect()
                }
                _ => Vec::new(),
            };
            for subject in subjects {
                let letter = self.letter_on(tournament, subject, key(letters.len())).await?;
                letters.extend(letter.map(|letter| (letter, Some(subject))));
            }
            if let Some(notice) = view::notice(words, tournament, event) {
                let (place, about) = (tournament.place, named_in(tournament, event));
                letters.push((letter(key(letters.len()), place, about, notice, self.clock.now()).await, None));
            }
        }
        Ok(letters)
    }

    /// The unsent letters that name many players, as they would be written now.
    pub async fn rewritten(&self, tournament: &Tournament) -> ServiceResult<Vec<OutboxRow>> {
        let mut letters = Vec::new();
        for (key, subject) in self.store.unsent_subjects(tournament).await? {
            letters.extend(self.letter_on(tournament, subject, key).await?);
        }
        Ok(letters)
    }

    async fn letter_on(
        &self,
        tournament: &Tournament,
        subject: LetterSubject,
        key: String,
    ) -> ServiceResult<Option<OutboxRow>> {
        let Some(reply) = self.message_on(tournament, subject).await? else { return Ok(None) };
        let about = tournament.entrants.iter().filter_map(Entrant::user).collect();
        Ok(Some(letter(key, tournament.place, about, reply, self.clock.now()).await))
    }

    /// None for a part of a reminder that has nobody left to ping.
    async fn message_on(&self, tournament: &Tournament, subject: LetterSubject) -> ServiceResult<Option<Reply>> {
        let words = self.voice.words(tournament.conditions.language);
        Ok(match subject {
            LetterSubject::Bulletin(round) => Some(self.bulletin(tournament, round)),
            LetterSubject::Reminder { start, part } => view::reminder(words, tournament, start).into_iter().nth(part),
            LetterSubject::FinalTable => {
                let games = self.store.games_named(&tournament.games()).await?;
                let write = move |tournament: &Tournament| {
                    let mut reply = view::final_table(words, tournament);
                    reply.files.extend(view::files(tournament, &games).into_iter().filter(|_| tournament.has_begun()));
                    reply
                };
                Some(self.compute(tournament.clone(), write).await?)
            }
        })
    }

    /// A round's message, or for round 0 the announcement.
    pub fn bulletin(&self, tournament: &Tournament, round: usize) -> Reply {
        let words = self.voice.words(tournament.conditions.language);
        match round {
            0 => view::announcement(words, tournament),
            round => view::round(words, tournament, round, 0, Opens::Privately),
        }
    }
}

/// The users whom an event's notice names. It is not sent once one of them has been forgotten.
fn named_in(tournament: &Tournament, event: &TournamentEvent) -> Vec<UserId> {
    let user = |entry| tournament.entrant(entry).user();
    match event {
        TournamentEvent::Organised { by, act: Act::Remove(player) } => vec![by.id, *player],
        TournamentEvent::Organised { by, .. } => vec![by.id],
        TournamentEvent::Ruled { by, pairing } => {
            tournament.pairings[*pairing].players().filter_map(user).chain([by.id]).collect()
        }
        TournamentEvent::Dropped(entry) => Vec::from_iter(user(*entry)),
        TournamentEvent::NoThreads | TournamentEvent::NoBoards(_) => Vec::from_iter(tournament.organiser),
        TournamentEvent::Reminder { .. }
        | TournamentEvent::RoundBegan(_)
        | TournamentEvent::IntervalBegan { .. }
        | TournamentEvent::TimeUp
        | TournamentEvent::Prolonged { .. }
        | TournamentEvent::Finished => Vec::new(),
    }
}
