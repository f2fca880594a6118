//! Opening puzzles and lessons on the rules, and acting on them. A study has one owner, so the store's check of its last
//! input is all the order that it needs, and the channel's game never waits for it.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::listening::seated_note;
use crate::coach::{Motif, Puzzle};
use crate::model::{Input, Place, Stale, Stamp, fresh_seed};
use crate::rules::Variant;
use crate::service::runtime::{Answer, Channels, Placement, Runtime, ServiceResult, Voice, drawn};
use crate::store::{Store, StoreError};
use crate::study::{Action, Progress, PuzzleSource, Study, StudyRefusal, course};
use crate::view::{self, Explain, Medium, Reply, Words, say};

/// A puzzle is drawn from this many that are nearest to the player's rating and new to them.
const CHOICE: usize = 20;

/// The variant has no collection of puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NoPuzzles(Variant);

impl Explain for NoPuzzles {
    fn explain(&self, words: Words) -> Reply {
        let id = if words.medium == Medium::Terminal { "puzzle-none.terminal" } else { "puzzle-none" };
        say!(words.in_variant(self.0), id).into()
    }
}

pub(super) fn puzzles_of(variant: Variant) -> Result<&'static [Puzzle], NoPuzzles> {
    Some(Puzzle::of(variant)).filter(|puzzles| !puzzles.is_empty()).ok_or(NoPuzzles(variant))
}

/// A change to a study, and what is said of it.
struct StudyChange<'a> {
    before: Option<&'a Study>,
    next: &'a Study,
    progress: Progress,
    note: Option<String>,
}

#[derive(Clone)]
pub(crate) struct Studies {
    store: Store,
    voice: Voice,
    channels: Channels,
}

impl Studies {
    pub fn new(runtime: &Runtime) -> Self {
        Self { store: runtime.store.clone(), voice: runtime.voice.clone(), channels: runtime.channels.clone() }
    }

    /// Saves a change, and shows it to the channel unless it is `private`.
    async fn take(
        &self,
        place: Place,
        input: &Input,
        change: StudyChange<'_>,
        placement: Placement,
        private: bool,
    ) -> ServiceResult {
        let StudyChange { before, next, progress, note } = change;
        let reply = |rating| {
            let mut reply = view::study(self.voice.words(next.language), next, progress, rating);
            reply.text.extend(note.iter().map(|note| format!("\n{note}")));
            reply
        };
        // The letter is made inside the transaction, which must not wait for a picture to be drawn.
        let files = if private { Vec::new() } else { drawn(reply(None).files).await };
        let public = |rating| Reply { files: files.clone(), ..reply(rating) };
        let letter = |rating| {
            let letter = (!private).then(|| self.channels.answer_letter(place, input, public(rating), placement));
            async move { Some(letter?.await) }
        };
        match self.store.save_study(place, before, next, letter).await {
            Err(StoreError::Conflict) => Ok(Answer::Silence),
            Err(error) => Err(error.into()),
            Ok(rating) if private => Ok(placement.private(reply(rating))),
            Ok(rating) => Ok(self.channels.answer(place, input, public(rating), placement).await),
        }
    }

    pub(super) async fn act(
        &self,
        place: Place,
        input: &Input,
        study: &Study,
        action: Action,
        placement: Placement,
    ) -> ServiceResult {
        let (next, progress) = study.apply(input, &action)?;
        // `/hint` is private, and a move that was typed in chat is answered there.
        let private = match placement {
            Placement::InChat => false,
            Placement::Below => study.is_private() || progress == Progress::Hinted,
            Placement::InPlace => study.is_private(),
        };
        self.take(
            place,
            input,
            StudyChange { before: Some(study), next: &next, progress, note: None },
            placement,
            private,
        )
        .await
    }

    pub async fn press(&self, place: Place, input: &Input, stamp: Stamp, action: Action) -> ServiceResult {
        let study = self.store.study(place.channel, stamp.game).await?.ok_or(Stale)?;
        self.tap(place, input, &study, stamp, action).await
    }

    /// A control of an earlier position brings its message up to date, so a lost answer leaves no dead buttons.
    pub async fn tap(&self, place: Place, input: &Input, study: &Study, stamp: Stamp, action: Action) -> ServiceResult {
        if study.admits(input, Some(stamp)) == Err(StudyRefusal::Stale) {
            return Ok(Answer::Update(view::study(self.voice.words(study.language), study, Progress::Shown, None)));
        }
        self.act(place, input, study, action, Placement::InPlace).await
    }

    pub async fn open(&self, place: Place, input: &Input, study: Study) -> ServiceResult {
        let note = seated_note(&self.store, place, input, self.voice.words(study.language)).await?;
        let change = StudyChange { before: None, next: &study, progress: Progress::Shown, note };
        self.take(place, input, change, Placement::Below, study.is_private()).await
    }

    /// The first lesson of the command's variant.
    pub async fn course(&self, place: Place, input: &Input) -> ServiceResult {
        self.lesson(place, input, course(input.variant())[0]).await
    }

    pub async fn lesson(&self, place: Place, input: &Input, number: usize) -> ServiceResult {
        self.open(place, input, Study::lesson(input, number).ok_or(Stale)?).await
    }

    /// A puzzle near `rating`, which is the player's own unless given.
    pub async fn puzzle(&self, place: Place, input: &Input, rating: Option<i64>) -> ServiceResult {
        self.themed_puzzle(place, input, None, rating).await
    }

    /// The same, of one theme if one is given.
    pub async fn themed_puzzle(
        &self,
        place: Place,
        input: &Input,
        theme: Option<Motif>,
        rating: Option<i64>,
    ) -> ServiceResult {
        input.settings.check_allowed(place)?;
        let learner = self.store.learner(input.who.id, input.variant()).await?;
        puzzles_of(input.variant())?;
        let puzzles = Puzzle::nearest(input.variant(), theme, rating.unwrap_or(learner.puzzle_rating()));
        let Some(&nearest) = puzzles.first() else { return Ok(self.voice.tell(input, "puzzle-no-theme")) };
        let fresh: Vec<_> = puzzles.iter().filter(|puzzle| !learner.has_seen(puzzle)).take(CHOICE).collect();
        let puzzle = fresh.choose(&mut StdRng::seed_from_u64(fresh_seed())).map_or(nearest, |puzzle| **puzzle);
        self.open(place, input, Study::puzzle(input, puzzle, theme.map_or(PuzzleSource::Rated, PuzzleSource::Themed)))
            .await
    }

    pub async fn missed_puzzle(&self, place: Place, input: &Input) -> ServiceResult {
        input.settings.check_allowed(place)?;
        let missed = self.store.missed(input.who.id, input.variant()).await?;
        let Some(puzzle) = missed.choose(&mut StdRng::seed_from_u64(fresh_seed())) else {
            return Ok(self.voice.tell(input, "puzzle-none-missed"));
        };
        self.open(place, input, Study::puzzle(input, puzzle, PuzzleSource::Missed)).await
    }
}
