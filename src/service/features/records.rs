//! Finding the game that a control or a command means: played here, imported, archived or on a study board.

use super::Games;
use crate::archive::GameNumber;
use crate::model::{GameId, Input, Place, Seat, Stale, Theme};
use crate::notation::Record;
use crate::rules::Color;
use crate::service::runtime::{Claim, Runtime, Scheduler, ServiceError, ServiceResult, Size};
use crate::store::{ArchivedGame, BoardsOf, GameDetail, ReviewKey, Store, StoreError};
use crate::study::{BOARD_BYTES, Origin, StoredTree, StudyBoard, Tree};
use crate::table::Contest;
use crate::view::archive::ArchiveRefusal;
use crate::view::study_board::OnTheClock;
use crate::view::{Explain, GameRef, ImportedGame, MENU_LENGTH, Reply, Words, say};

/// What an outline keeps of the tags, and how many characters of each.
const OUTLINE_TAGS: [&str; 5] = ["White", "Black", "Result", "Event", "Date"];
const OUTLINE_TAG_LENGTH: usize = 100;
/// A record with more notes than this takes more than an instant to put on a board.
const MANY_NOTES: usize = 500;

/// The import has expired, was replaced by a later one, or is somebody else's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ImportGone;

impl Explain for ImportGone {
    fn explain(&self, words: Words) -> Reply {
        say!(words, "import-gone").into()
    }
}

/// A game to look at, and how its players saw it.
pub(super) struct OpenedGame {
    pub record: Record,
    pub bottom: Color,
    pub theme: Theme,
    /// Whether `record` is as an import lists it, which for a long game is without its notes.
    pub may_be_outline: bool,
    pub key: ReviewKey,
    pub origin: Origin,
    /// None unless it was played here.
    pub contest: Option<Contest>,
    /// The study board that it was found on.
    pub board: Option<StudyBoard>,
}

impl OpenedGame {
    fn from_file(input: &Input, record: Record, key: ReviewKey, origin: Origin) -> Self {
        let bottom = side_by_name(&record, input).unwrap_or(Color::White);
        Self {
            record,
            bottom,
            theme: input.settings.theme,
            may_be_outline: false,
            key,
            origin,
            contest: None,
            board: None,
        }
    }

    fn played(input: &Input, contest: Contest, origin: Origin) -> Self {
        let (record, key) = (contest.record(), ReviewKey { id: contest.id, imported: None });
        let bottom = contest.side_held_by(input.who.id).unwrap_or(Color::White);
        Self {
            record,
            bottom,
            theme: contest.theme,
            may_be_outline: false,
            key,
            origin,
            contest: Some(contest),
            board: None,
        }
    }

    pub fn side_played(&self, input: &Input) -> Option<Color> {
        match &self.contest {
            Some(contest) => contest.side_held_by(input.who.id),
            None => side_by_name(&self.record, input),
        }
    }

    /// The side whose mistakes concern the asker: the one that they played, or the one that faced the bot.
    pub fn side_of_interest(&self, input: &Input) -> Option<Color> {
        self.side_played(input).or_else(|| self.contest.as_ref()?.bot_side().map(Color::opponent))
    }
}

/// The side that a record gives to a player of the asker's name.
fn side_by_name(record: &Record, input: &Input) -> Option<Color> {
    let is_asker = |name: &str| name.to_lowercase() == input.who.name.to_lowercase();
    [Color::White, Color::Black].into_iter().find(|&side| record.player(side).is_some_and(is_asker))
}

/// A game's moves and main tags, which are small whatever its file held.
pub(super) fn outline(record: &Record) -> Record {
    let tag = |name: &str| Some((name.to_owned(), record.tag(name)?.chars().take(OUTLINE_TAG_LENGTH).collect()));
    let outline = Record::new(OUTLINE_TAGS.into_iter().filter_map(tag).collect(), record.game.clone());
    Record { first_number: record.first_number, ..outline }
}

pub(super) fn read_tree(stored: &StoredTree) -> Result<Tree, StoreError> {
    stored.read().map_err(|error| StoreError::Damaged(format!("a study board cannot be read back: {error}")))
}

/// Reads back a game that an import stored.
pub(super) fn reread(pdn: &str) -> Result<Record, StoreError> {
    Record::read_stored(pdn)
        .map_err(|error| StoreError::Damaged(format!("an imported game cannot be read back: {error}")))
}

/// The size of the job of reading this many bytes of PDN.
pub(super) fn size_of_reading(bytes: usize) -> Size {
    match bytes >> 10 {
        ..64 => Size::Instant,
        64..512 => Size::Tenth,
        _ => Size::Long,
    }
}

fn size_of_writing(record: &Record) -> Size {
    if record.notes.len() > MANY_NOTES { Size::Tenth } else { Size::Instant }
}

#[derive(Clone)]
pub(crate) struct Records {
    store: Store,
    scheduler: Scheduler,
    games: Games,
}

impl Records {
    pub fn new(runtime: &Runtime, games: &Games) -> Self {
        Self { store: runtime.store.clone(), scheduler: runtime.scheduler.clone(), games: games.clone() }
    }

    /// One game of the user's import, and how many the import holds. A long game comes without its notes.
    pub(super) async fn imported(
        &self,
        place: Place,
        input: &Input,
        game: ImportedGame,
    ) -> ServiceResult<(Record, usize)> {
        let page =
            self.store.import_page(game.import, input.who.id, game.index / MENU_LENGTH).await?.ok_or(ImportGone)?;
        let pdn = page.games.into_iter().nth(game.index % MENU_LENGTH).ok_or(ImportGone)?;
        let (claim, size) = (Claim::new(place, input.who.id), size_of_reading(pdn.len()));
        Ok((self.scheduler.run(claim, size, move || reread(&pdn)).await??, page.total))
    }

    /// Does a job on the record of a game that [`open`](Self::open) gave, with all the notes that its file had. Those
    /// of a long game take much memory, so they are held for that job alone.
    pub(super) async fn with_notes<T: Send + 'static>(
        &self,
        claim: Claim,
        OpenedGame { record, may_be_outline, key, .. }: OpenedGame,
        job: impl FnOnce(&Record) -> T + Send + 'static,
    ) -> ServiceResult<T> {
        match key.imported.filter(|_| may_be_outline) {
            Some((user, index)) if self.store.long_import_length(key.id, user, index).await?.is_some() => {
                let _room = self.scheduler.room_for_file(claim).await;
                let whole = self.store.long_import(key.id, user, index).await?.ok_or(ImportGone)?;
                Ok(self.scheduler.run(claim, Size::Long, move || reread(&whole).map(|record| job(&record))).await??)
            }
            _ => self.scheduler.run(claim, Size::Tenth, move || job(&record)).await,
        }
    }

    /// A new board with the game on it, and whether its notes are there too: they may be more than a board holds.
    pub(super) async fn on_board(
        &self,
        place: Place,
        input: &Input,
        game: &OpenedGame,
    ) -> ServiceResult<(StudyBoard, bool)> {
        let (mut whole, mut is_whole) = (None, true);
        if let Some((user, index)) = game.key.imported {
            match self.store.long_import_length(game.key.id, user, index).await? {
                Some(..=BOARD_BYTES) => whole = self.store.long_import(game.key.id, user, index).await?,
                length => is_whole = length.is_none(),
            }
        }
        let seats = game.contest.as_ref().map(|contest| contest.seats.each_ref().map(Seat::person));
        let members = seats.unwrap_or_default().map(|person| person.cloned());
        let (record, origin, asked) = (game.record.clone(), game.origin, input.clone());
        let size = size_of_writing(&record);
        let job = move || -> Result<_, StoreError> {
            let record = whole.map_or(Ok(record), |whole| reread(&whole))?;
            let board = |record: &Record| StudyBoard::new(&asked, &Tree::new(record, members.clone()), origin);
            Ok(match record.to_pdn().len() {
                ..=BOARD_BYTES => (board(&record), is_whole),
                _ => (board(&outline(&record)), false),
            })
        };
        Ok(self.scheduler.run(Claim::new(place, input.who.id), size, job).await??)
    }

    /// Whether [`on_board`](Self::on_board) keeps the game's notes.
    async fn fits_a_board(&self, claim: Claim, game: &OpenedGame) -> ServiceResult<bool> {
        if let Some((user, index)) = game.key.imported
            && let Some(length) = self.store.long_import_length(game.key.id, user, index).await?
        {
            return Ok(length <= BOARD_BYTES);
        }
        let record = game.record.clone();
        self.scheduler.run(claim, size_of_writing(&record), move || record.to_pdn().len() <= BOARD_BYTES).await
    }

    /// A board of this channel that the asker may look at.
    pub(super) async fn board(&self, place: Place, input: &Input, id: GameId) -> ServiceResult<StudyBoard> {
        let board = self.store.board(place.channel, id).await?;
        let board = board.filter(|board| !board.is_private || board.owner.id == input.who.id).ok_or(Stale)?;
        if board.holds_advice() {
            self.scheduler.fair_play(Claim::new(place, input.who.id)).await?.check_member().map_err(|_| OnTheClock)?;
        }
        Ok(board)
    }

    /// The board that `/board`, `/export` and `/replay` mean: of those that the asker can see here, the one that was used
    /// last, unless the channel has a running game or one that ended since.
    pub(super) async fn board_in_view(&self, place: Place, input: &Input) -> ServiceResult<Option<StudyBoard>> {
        let Some(board) = self.store.latest_board(place.channel, input.who.id, BoardsOf::Visible).await? else {
            return Ok(None);
        };
        match self.store.table(place).await?.contest {
            Some(contest) if contest.ending.is_none_or(|ending| ending.at > board.used_at) => Ok(None),
            _ => self.board(place, input, board.id).await.map(Some),
        }
    }

    /// What those commands act on.
    pub(super) async fn in_view(&self, place: Place, input: &Input) -> ServiceResult<GameRef> {
        Ok(match self.board_in_view(place, input).await? {
            Some(board) => GameRef::Board(board.id),
            None => GameRef::Played(self.games.latest(place).await?.id),
        })
    }

    pub(super) async fn open(&self, place: Place, input: &Input, game: GameRef) -> ServiceResult<OpenedGame> {
        match game {
            GameRef::Board(id) => self.main_line(place, input, id).await,
            game => self.original(place, input, game).await,
        }
    }

    /// A game where it is kept. A board holds only a copy.
    async fn original(&self, place: Place, input: &Input, game: GameRef) -> ServiceResult<OpenedGame> {
        match game {
            GameRef::Played(id) => {
                Ok(OpenedGame::played(input, self.games.contest(place, id).await?, Origin::Played(id)))
            }
            GameRef::Imported(game @ ImportedGame { import, index }) => {
                let (record, games) = self.imported(place, input, game).await?;
                let key = ReviewKey { id: import, imported: Some((input.who.id, index)) };
                let origin = Origin::Imported { import, index, games };
                Ok(OpenedGame { may_be_outline: true, ..OpenedGame::from_file(input, record, key, origin) })
            }
            GameRef::Archived(number) => self.archived(place, input, number).await,
            GameRef::Board(_) => Err(Stale.into()),
        }
    }

    async fn archived(&self, place: Place, input: &Input, number: GameNumber) -> ServiceResult<OpenedGame> {
        let stored = self.store.archived_game(place.require_server()?, number, GameDetail::Whole).await?;
        let origin = Origin::Archived(number.0);
        let stored = stored.ok_or(ArchiveRefusal::GameGone)?;
        let (claim, size) = (Claim::new(place, input.who.id), size_of_reading(stored.bytes_to_read()));
        let read = move || stored.record().map(|record| (stored, record));
        let (stored, record) = self.scheduler.run(claim, size, read).await??;
        Ok(match stored {
            ArchivedGame::Played { contest, .. } => {
                OpenedGame { record, ..OpenedGame::played(input, *contest, origin) }
            }
            ArchivedGame::File { id, .. } => {
                OpenedGame::from_file(input, record, ReviewKey { id, imported: None }, origin)
            }
        })
    }

    /// A board's game. While that is the game which the board was opened on, it has that game's players and review.
    async fn main_line(&self, place: Place, input: &Input, id: GameId) -> ServiceResult<OpenedGame> {
        let board = self.board(place, input, id).await?;
        let (claim, tree) = (Claim::new(place, input.who.id), board.tree.clone());
        let reviewed = board.walk.as_ref().map(|walk| walk.game.clone());
        let read = move || {
            let mut tree = read_tree(&tree)?;
            // A walk is of its game, whatever has been promoted or deleted since it began.
            if let Some(game) = reviewed {
                tree.make_main(game.moves());
            }
            Ok::<_, StoreError>(tree.record())
        };
        let mut own = self.scheduler.run(claim, Size::Instant, read).await??;
        let source = match board.origin {
            Origin::Own | Origin::Solution => None,
            Origin::Played(id) => Some(GameRef::Played(id)),
            Origin::Imported { import, index, .. } => Some(GameRef::Imported(ImportedGame { import, index })),
            Origin::Archived(number) => Some(GameRef::Archived(GameNumber(number))),
        };
        let source = match source {
            Some(source) => self.original(place, input, source).await.map(Some),
            None => Ok(None),
        };
        let game = match source {
            Ok(Some(source)) if source.record.game.moves() == own.game.moves() => {
                if board.is_edited && self.fits_a_board(claim, &source).await? {
                    // The board dropped the result if it ever had another main line.
                    if let Some(result) = source.record.tag("Result") {
                        let tags = own.tags.iter_mut().filter(|(name, _)| name.eq_ignore_ascii_case("Result"));
                        tags.for_each(|(_, value)| *value = result.to_owned());
                    }
                    OpenedGame { record: own, may_be_outline: false, ..source }
                } else {
                    source
                }
            }
            Ok(_) | Err(ServiceError::Refused(_)) => {
                let key = ReviewKey { id, imported: Some((board.owner.id, 0)) };
                OpenedGame::from_file(input, own, key, board.origin)
            }
            Err(fault) => return Err(fault),
        };
        Ok(OpenedGame { theme: board.theme, board: Some(board), ..game })
    }
}
