//! Opening a study board: on a game from anywhere, on a solved puzzle, on the explorer's line, or by `/study`.

use super::{BoardChange, Boards};
use crate::archive::{Key, Walk};
use crate::model::{GameId, Input, Person, Place, Stale};
use crate::notation::Record;
use crate::rules::{Color, DrawRule, Game, Position};
use crate::service::features::listening::{Heard, last_used};
use crate::service::runtime::{Answer, ChatMove, Placement, ServiceResult};
use crate::store::BoardsOf;
use crate::study::{BoardAction, Origin, StudyBoard, Tree};
use crate::view::study_board::passed_over;
use crate::view::{GameRef, say};

/// The options of `/study`, as they were given.
#[derive(Clone, Debug, Default)]
pub(crate) struct StudyOptions {
    pub fen: Option<String>,
    pub moves: Option<String>,
    pub comment: Option<String>,
    pub private: Option<bool>,
    pub heir: Option<Person>,
}

impl Boards {
    /// Opens a game on a private board, after `ply` of its moves. If the asker has worked on it here, that board comes
    /// back.
    pub async fn open(&self, place: Place, input: &Input, game: GameRef, ply: usize) -> ServiceResult {
        self.make(place, input, self.reopening(place, input, game, ply).await?, Placement::Below).await
    }

    pub(in crate::service::features) async fn reopening(
        &self,
        place: Place,
        input: &Input,
        game: GameRef,
        ply: usize,
    ) -> ServiceResult<BoardChange> {
        let mut change = self.opening(place, input, game).await?;
        let moves: Vec<_> = change.board.line.moves().iter().copied().take(ply).collect();
        if !matches!(game, GameRef::Board(_))
            && let Some(board) = self.store.worked_board(place.channel, input.who.id, change.board.origin).await?
        {
            let note = say!(self.voice.words(board.language), "board-resumed");
            change = BoardChange::to(board, []);
            change.captions.notes.push(note);
        }
        if !moves.is_empty() {
            change.actions.extend([BoardAction::EndReview, BoardAction::Enter { ply: 0, moves }]);
        }
        Ok(change)
    }

    /// Puts the explorer's moves on the board that it was opened from, or else on a new one.
    pub async fn open_walk(&self, place: Place, input: &Input, walk: Walk) -> ServiceResult {
        let board = match walk.board {
            Some(id) => self.store.board(place.channel, id).await?.filter(|board| board.owner.id == input.who.id),
            None => None,
        };
        let is_start = |position: &Position| Key::position(position) == Key::position(&walk.line.start());
        let (mut change, ply) = match board
            .and_then(|board| Some((board.line.positions().iter().position(is_start)?, board)))
        {
            Some((ply, board)) => (BoardChange::to(board, []), ply),
            None => {
                let bottom = walk.side.unwrap_or(Color::White);
                let record = Record { first_number: walk.first_number, ..Record::new(Vec::new(), walk.line.clone()) };
                let board = StudyBoard::new(input, &Tree::new(&record, [None, None]), Origin::Own);
                (BoardChange::opening(StudyBoard { bottom, ..board }), 0)
            }
        };
        change.actions.push(BoardAction::Enter { ply, moves: walk.line.moves().to_vec() });
        // The explorer's message is private, so a board that the channel sees cannot take its place.
        let placement = if change.board.is_private && !change.is_new { Placement::InPlace } else { Placement::Below };
        self.make(place, input, change, placement).await
    }

    /// A new private board that holds the game, seen from the side that the asker played.
    pub(in crate::service::features) async fn opening(
        &self,
        place: Place,
        input: &Input,
        game: GameRef,
    ) -> ServiceResult<BoardChange> {
        if let GameRef::Board(id) = game {
            return Ok(BoardChange::opening(self.records.board(place, input, id).await?.copy_for(input)));
        }
        let game = self.records.open(place, input, game).await?;
        let (board, is_whole) = self.records.on_board(place, input, &game).await?;
        let mut change = BoardChange::opening(StudyBoard { bottom: game.bottom, theme: game.theme, ..board });
        change.captions.notes.extend((!is_whole).then(|| say!(self.voice.words_for(input), "board-abridged")));
        Ok(change)
    }

    /// Opens the solution of a puzzle that is over.
    pub async fn open_solution(&self, place: Place, input: &Input, id: GameId) -> ServiceResult {
        let study = self.store.study(place.channel, id).await?.filter(|study| study.is_over()).ok_or(Stale)?;
        let board = StudyBoard { theme: study.theme, ..blank(input, study.game, Origin::Solution) };
        self.make(place, input, BoardChange::opening(board), Placement::Below).await
    }

    /// Opens the solution of a position of homework.
    pub async fn open_line(&self, place: Place, input: &Input, line: Game) -> ServiceResult {
        self.make(place, input, BoardChange::opening(blank(input, line, Origin::Solution)), Placement::Below).await
    }

    /// `/study`: the user's board, or a new one for the channel, after what the options ask for.
    pub async fn study(&self, place: Place, input: &Input, options: StudyOptions) -> ServiceResult {
        let position = options.fen.as_ref().map(|fen| input.read_position(fen)).transpose()?;
        let meant = if position.is_none() { self.meant_board(place, input, &options).await? } else { None };
        let StudyOptions { moves, comment, private, heir, .. } = options;
        let mut change = match meant {
            Some(board) if board.is_private && heir.is_some() && private != Some(false) => {
                return Ok(self.voice.tell(input, "study-heir-private"));
            }
            Some(board) => BoardChange::to(board, []),
            None => {
                let game = Game::with_rule(position.unwrap_or(input.variant().start()), DrawRule::None);
                BoardChange::opening(StudyBoard {
                    is_private: private.unwrap_or(false),
                    ..blank(input, game, Origin::Own)
                })
            }
        };
        let is_shown = !private.unwrap_or(change.board.is_private);
        if heir.is_some() || is_shown {
            input.settings.check_allowed(place)?;
        }
        if let Some(heir) = heir.as_ref().filter(|heir| heir.id != input.who.id) {
            let theirs = last_used(&self.store, place, heir.id, Heard::InChat).await?;
            let puzzle = self.store.study_of(place.channel, heir.id).await?;
            if theirs.is_some_and(|theirs| theirs.is_listening(input.at))
                || puzzle.is_some_and(|puzzle| puzzle.is_listening(input.at))
            {
                return Ok(self.voice.tell(input, "study-heir-busy"));
            }
        }
        let prepared = match (&position, &comment, &heir) {
            (None, None, None) if is_shown => self.prepared_board(place, input).await?,
            _ => None,
        };
        let prepared = prepared.filter(|prepared| prepared.input > change.board.input);
        let given = moves.map(|text| ChatMove::given(&text));
        let is_dash = |text: &str| ["-", "–", "—"].contains(&text.trim());
        let actions = [
            given.map(|given| BoardAction::Typed { one: given.typed, line: given.line }),
            comment.map(|text| BoardAction::Comment(if is_dash(&text) { String::new() } else { text })),
            private.map(BoardAction::SetPrivate),
            heir.map(BoardAction::HandTo),
        ];
        change.actions.extend(actions.into_iter().flatten());
        Ok(match (self.make(place, input, change, Placement::Below).await?, prepared) {
            // Its receipt is left unsigned, so the service posts the channel's board.
            (Answer::Owed(..), Some(prepared)) => Answer::Private(passed_over(self.voice.words_for(input), &prepared)),
            (answer, _) => answer,
        })
    }

    /// The private board on which the user last worked at a position of their own, a lesson or a solution.
    async fn prepared_board(&self, place: Place, input: &Input) -> ServiceResult<Option<StudyBoard>> {
        let worked = |origin| self.store.worked_board(place.channel, input.who.id, origin);
        let boards = [worked(Origin::Own).await?, worked(Origin::Solution).await?].into_iter().flatten();
        Ok(boards.filter(|board| input.accepts(board.line.variant())).max_by_key(|board| board.input))
    }

    /// The board that `/study` goes on with, of the last that the user used and the last that they showed.
    async fn meant_board(
        &self,
        place: Place,
        input: &Input,
        options: &StudyOptions,
    ) -> ServiceResult<Option<StudyBoard>> {
        let StudyOptions { moves, comment, private, heir, .. } = options;
        if let (None, None, Some(true), None) = (moves, comment, private, heir) {
            let latest = self.store.latest_board(place.channel, input.who.id, BoardsOf::Own).await?;
            if latest.is_some_and(|latest| !latest.is_edited)
                && let Some(prepared) = self.prepared_board(place, input).await?
            {
                return Ok(Some(prepared));
            }
        }
        let stays_private = (comment.is_some() || private.is_some()) && *private != Some(false) && heir.is_none();
        let hands_over_shown = heir.is_some() && *private != Some(false);
        let is_meant = |board: &StudyBoard| {
            let (is_listening, is_own) = (board.is_listening(input.at), board.origin == Origin::Own);
            match (comment, private, heir) {
                // A solution is never shown. Handing it over is meant, so that it can be refused with a reason.
                _ if board.origin == Origin::Solution && board.is_private => {
                    stays_private || is_listening && hands_over_shown
                }
                // With nothing but moves to go by, neither a review nor a game that was only looked at is meant.
                (None, None, None) if board.walk.is_some() => false,
                (None, None, None) if !is_own => is_listening && !board.is_private,
                (None, None, None) if board.is_private && !board.is_edited && board.lesson.is_some() => false,
                // A private board that was left long ago is never shown to others.
                _ => !board.is_private || is_listening || stays_private,
            }
        };
        let mut order = [BoardsOf::Own, BoardsOf::OwnPublic];
        order.rotate_left(usize::from(hands_over_shown));
        for among in order {
            let board = self.store.latest_board(place.channel, input.who.id, among).await?;
            if let Some(board) = board.filter(|board| is_meant(board) && input.accepts(board.line.variant())) {
                return Ok(Some(board));
            }
        }
        Ok(None)
    }
}

/// A private board with a game that has no tags, seen from the side that begins it.
fn blank(input: &Input, game: Game, origin: Origin) -> StudyBoard {
    let bottom = game.start().turn();
    StudyBoard { bottom, ..StudyBoard::new(input, &Tree::new(&Record::new(Vec::new(), game), [None, None]), origin) }
}
