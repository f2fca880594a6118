//! Games from a file or pasted text, each of which opens on a study board.

use std::collections::BTreeMap;
use std::time::Duration;

use cpu_time::ThreadTime;

use super::records::{ImportGone, outline, reread, size_of_reading};
use super::{Boards, Records};
use crate::model::{GameId, Input, Place};
use crate::notation::{PdnError, Record, read_pdn};
use crate::rules::Variant;
use crate::service::runtime::{Answer, Claim, Placement, Runtime, Scheduler, ServiceResult, Size, Voice};
use crate::store::{ImportedText, Store, StoreError};
use crate::view::{self, Explain, GameRef, ImportListPage, ImportedGame, ImportedPly, MENU_LENGTH, Reply, Words, say};

/// Discord's own limit for most uploads, and about 15,000 games.
pub(crate) const IMPORT_BYTES: usize = 10 << 20;
const IMPORT_GAMES: usize = 50_000;
/// Far more processor time than 10 MB of real games need. Only contrived positions, crowded with captures, come near it.
const IMPORT_TIME: Duration = Duration::from_secs(12);
const ERRORS_SHOWN: usize = 3;
/// A game with more PDN than this is listed by its outline, so that a page of the list costs little.
const LONG_GAME_BYTES: usize = 8 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ImportRefusal {
    TooManyGames,
    TooSlow,
}

impl Explain for ImportRefusal {
    fn explain(&self, words: Words) -> Reply {
        match self {
            Self::TooManyGames => say!(words, "import-too-many", n = IMPORT_GAMES),
            Self::TooSlow => say!(words, "import-too-slow"),
        }
        .into()
    }
}

#[derive(Default)]
struct Parsed {
    games: Vec<ImportedText>,
    errors: Vec<PdnError>,
    unreadable: usize,
    /// How many games were taken for each variant on the strength of their square numbers alone.
    assumed: BTreeMap<Variant, usize>,
    /// For the first few games that have one, a move that stood in a remark, with the number of its game.
    unplayed: Vec<(usize, String)>,
}

fn text_of(record: &Record) -> ImportedText {
    let pdn = record.to_pdn();
    if pdn.len() <= LONG_GAME_BYTES {
        return ImportedText { pdn, whole: None };
    }
    ImportedText { pdn: outline(record).to_pdn(), whole: Some(pdn) }
}

/// A position alone counts as a game with no moves. `variant` is that of the games whose tags name none.
fn parse(bytes: &[u8], variant: Option<Variant>) -> Result<Parsed, ImportRefusal> {
    let (mut parsed, began) = (Parsed::default(), ThreadTime::now());
    for (index, read) in read_pdn(bytes).assuming(variant).enumerate() {
        if index == IMPORT_GAMES {
            return Err(ImportRefusal::TooManyGames);
        }
        if began.elapsed() > IMPORT_TIME {
            return Err(ImportRefusal::TooSlow);
        }
        match read {
            Ok(record) => {
                if record.assumed {
                    *parsed.assumed.entry(record.game.variant()).or_default() += 1;
                }
                parsed.games.push(text_of(&record));
                let unplayed = record.unplayed.filter(|_| parsed.unplayed.len() < ERRORS_SHOWN);
                parsed.unplayed.extend(unplayed.map(|text| (parsed.games.len(), text)));
            }
            Err(error) => {
                parsed.unreadable += 1;
                parsed.errors.extend((parsed.unreadable <= ERRORS_SHOWN).then_some(error));
            }
        }
    }
    Ok(parsed)
}

/// One page of an import of `total` games, from the stored text of its games.
fn show_page(words: Words, at: ImportListPage, games: &[String], total: usize) -> Result<Reply, StoreError> {
    let records = games.iter().map(|pdn| Ok(reread(pdn)?.without_notes())).collect::<Result<Vec<_>, StoreError>>()?;
    Ok(view::import_list(words, at.import, at.page, &records, total))
}

pub(crate) struct Imports {
    store: Store,
    voice: Voice,
    scheduler: Scheduler,
    records: Records,
    boards: Boards,
}

impl Imports {
    pub fn new(runtime: &Runtime, records: &Records, boards: &Boards) -> Self {
        Self {
            store: runtime.store.clone(),
            voice: runtime.voice.clone(),
            scheduler: runtime.scheduler.clone(),
            records: records.clone(),
            boards: boards.clone(),
        }
    }

    /// Reads a file or a pasted game. `bytes` is awaited only once the work is admitted, and is none if it fails.
    pub async fn import(
        &self,
        place: Place,
        input: &Input,
        bytes: impl Future<Output = Option<Vec<u8>>>,
    ) -> ServiceResult {
        let claim = Claim::new(place, input.who.id);
        let _admitted = self.scheduler.admit(claim)?;
        let _room = self.scheduler.room_for_file(claim).await;
        let words = self.voice.words_for(input);
        let Some(bytes) = bytes.await else { return Ok(self.voice.tell(input, "import-download")) };
        let variant = input.asked_variant;
        let parsed = self.scheduler.run(claim, Size::Long, move || parse(&bytes, variant)).await??;
        let errors = (parsed.unreadable > 0).then(|| view::unreadable_games(words, &parsed.errors, parsed.unreadable));
        if parsed.games.is_empty() {
            return Ok(Answer::Private(errors.unwrap_or_else(|| say!(words, "import-empty")).into()));
        }
        let (id, pages) = (GameId::fresh(), parsed.games.chunks(MENU_LENGTH).collect::<Vec<_>>());
        let first = pages[0].iter().map(|game| game.pdn.clone()).collect();
        let mut list =
            self.page(claim, words, ImportListPage { import: id, page: 0 }, first, parsed.games.len()).await?;
        // Only now, so that an import which fails leaves the one before it in place.
        self.store.save_import(id, (place.server, input.who.id), &pages, input.at).await?;
        let unplayed = parsed.unplayed.iter().map(|(game, text)| view::unplayed_move(words, *game, text));
        let notes = view::assumed_variants(words, &parsed.assumed).into_iter().chain(unplayed);
        let notes: Vec<_> = notes.chain(errors.map(|errors| format!("\n{errors}"))).collect();
        if parsed.games.len() > 1 {
            list.text.extend(notes.iter().map(|note| format!("\n{note}")));
            return Ok(Answer::Private(list));
        }
        let only = GameRef::Imported(ImportedGame { import: id, index: 0 });
        let mut opening = self.boards.opening(place, input, only).await?;
        opening.captions.notes.extend(notes);
        self.boards.make(place, input, opening, Placement::Below).await
    }

    pub async fn list(&self, place: Place, input: &Input, at: ImportListPage) -> ServiceResult {
        let found = self.store.import_page(at.import, input.who.id, at.page).await?.ok_or(ImportGone)?;
        let (claim, words) = (Claim::new(place, input.who.id), self.voice.words_for(input));
        self.page(claim, words, at, found.games, found.total).await.map(Answer::Update)
    }

    async fn page(
        &self,
        claim: Claim,
        words: Words,
        at: ImportListPage,
        games: Vec<String>,
        total: usize,
    ) -> ServiceResult<Reply> {
        let size = size_of_reading(games.iter().map(String::len).sum());
        Ok(self.scheduler.run(claim, size, move || show_page(words, at, &games, total)).await??)
    }

    /// Opens a game on a study board, in place of the list.
    pub async fn open(&self, place: Place, input: &Input, at: ImportedPly) -> ServiceResult {
        let opening = self.boards.reopening(place, input, GameRef::Imported(at.game()), at.ply).await?;
        self.boards.make(place, input, opening, Placement::InPlace).await
    }

    /// For the buttons of older messages, which name an imported position and no board.
    pub async fn play_on(&self, place: Place, input: Input, at: ImportedPly) -> ServiceResult {
        let (record, _) = self.records.imported(place, &input, at.game()).await?;
        self.boards.play_on(place, input, *record.game.positions().get(at.ply).ok_or(ImportGone)?).await
    }
}
