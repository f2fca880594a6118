//! What the owner of a study board can do, and what each action does to the board and its tree.

use super::{BoardRefusal, ReviewWalk, StopLine, StudyBoard, Tree};
use crate::coach::Judgement;
use crate::model::{MoveRefusal, Person};
use crate::notation::{MOST_PLIES, MoveError, Typed};
use crate::rules::{DrawRule, Game, Move};
use crate::study::StudyRefusal;

/// In characters. A longer comment would crowd the rest out of the board's message.
pub(crate) const MOST_COMMENT: usize = 800;

#[derive(Clone, Debug)]
pub(crate) enum BoardAction {
    /// What was typed, read both as one move and as a line of several.
    Typed {
        one: Option<Typed>,
        line: Vec<Typed>,
    },
    Tap(String),
    /// To a ply of the line that the board follows.
    GoTo(usize),
    /// Plays legal moves from a ply of that line.
    Enter {
        ply: usize,
        moves: Vec<Move>,
    },
    /// To where that line leaves the main one.
    MainLine,
    Flip,
    Promote,
    Delete,
    /// Replaces the comment on the last move. An empty one removes it.
    Comment(String),
    SetPrivate(bool),
    HandTo(Person),
    BeginReview(Box<ReviewWalk>),
    /// To a stop of the review, counted from 0.
    Stop(usize),
    /// A move that was tried at the review's stop, as Master judges it.
    Tried(Box<Judgement>),
    ShowLine(StopLine),
    EndReview,
}

/// What the last action came to, where the board itself does not show it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum BoardEvent {
    Shown,
    Handed,
    /// The owner found Master's move.
    FoundBest,
    /// The owner found another that is about as good.
    FoundGood,
    /// The owner tried the very move that was played.
    TriedPlayed,
    TriedWorse(Box<Judgement>),
}

impl StudyBoard {
    pub(super) fn take(&mut self, tree: &mut Tree, action: &BoardAction) -> Result<BoardEvent, BoardRefusal> {
        let is_at_stop = self.is_asking();
        match action {
            BoardAction::Typed { .. } | BoardAction::Tap(_) if is_at_stop => {
                let mv = self.named_move(action)?;
                return self.attempt(tree, mv, None);
            }
            BoardAction::Tried(tried) if is_at_stop => return self.attempt(tree, tried.played.moves[0], Some(tried)),
            BoardAction::Tried(_) => return Err(StudyRefusal::Stale.into()),
            BoardAction::Typed { line, .. } => match self.named_move(action) {
                Err(_) if line.len() > 1 => self.play_line(tree, line)?,
                named => self.play(tree, named?)?,
            },
            BoardAction::Tap(_) => self.play(tree, self.named_move(action)?)?,
            // These move the board, which stays at a stop until its question is settled.
            BoardAction::GoTo(_) | BoardAction::Enter { .. } | BoardAction::MainLine | BoardAction::Delete
                if is_at_stop => {}
            // As far back as a review's stop, the board keeps to the line that it is showing.
            BoardAction::GoTo(ply) if *ply < self.walk.as_ref().map_or(self.ply, |walk| walk.ply().min(self.ply)) => {
                self.stand(tree, *ply)
            }
            BoardAction::GoTo(ply) => self.ply = self.line.moves().len().min(*ply),
            BoardAction::Enter { ply, moves } => {
                self.ply = self.line.moves().len().min(*ply);
                self.play_all(tree, moves.clone())?;
            }
            BoardAction::MainLine => self.stand(tree, tree.turns(self.path()).first().copied().unwrap_or(self.ply)),
            BoardAction::Flip => self.bottom = self.bottom.opponent(),
            BoardAction::Promote => {
                tree.promote(self.path());
                self.is_edited = true;
            }
            BoardAction::Delete => {
                tree.remove(self.path());
                self.stand(tree, self.ply.saturating_sub(1));
                self.is_edited = true;
            }
            // A file's comment may be longer than a member can write, and can still be corrected.
            BoardAction::Comment(text)
                if text.chars().count() > MOST_COMMENT.max(tree.comment(self.path()).chars().count()) =>
            {
                return Err(BoardRefusal::CommentTooLong(text.clone()));
            }
            BoardAction::Comment(text) => {
                tree.set_comment(self.path(), text);
                self.is_edited = true;
            }
            BoardAction::SetPrivate(is_private) => self.is_private = *is_private,
            BoardAction::HandTo(heir) => {
                (self.owner, self.is_private) = (heir.clone(), false);
                return Ok(BoardEvent::Handed);
            }
            BoardAction::BeginReview(walk) => {
                self.walk = Some(*walk.clone());
                self.go_to_stop(tree, 0)?;
            }
            BoardAction::Stop(stop) => self.go_to_stop(tree, *stop)?,
            BoardAction::ShowLine(which) => self.show_line(tree, *which)?,
            BoardAction::EndReview => {
                self.walk = None;
                self.stand(tree, self.ply);
            }
        }
        Ok(BoardEvent::Shown)
    }

    /// The one legal move that was typed or tapped.
    fn named_move(&self, action: &BoardAction) -> Result<Move, StudyRefusal> {
        let position = self.position();
        match action {
            BoardAction::Tap(route) => position.read_stored_move(route).map_err(|_| StudyRefusal::Stale),
            BoardAction::Typed { one, .. } => {
                one.as_ref().map_or(Err(MoveError::Unreadable), |typed| typed.resolve(&position)).map_err(|error| {
                    let (variant, stamp) = (position.variant(), self.stamp());
                    StudyRefusal::Move(MoveRefusal::NotPlayable { error, variant, stamp })
                })
            }
            _ => Err(StudyRefusal::Stale),
        }
    }

    /// The move that `action` tries at a review's stop, if the review has no judgement of it. It is then given back as
    /// [`BoardAction::Tried`].
    pub fn move_to_judge(&self, action: &BoardAction) -> Option<Move> {
        let (_, Judgement { best, played, .. }) = self.walk.as_ref().filter(|walk| walk.is_asking)?.judged();
        self.named_move(action).ok().filter(|&mv| mv != best.moves[0] && mv != played.moves[0])
    }

    /// Stands after `ply` moves of `path`, to follow it and then its own line.
    fn follow(&mut self, tree: &mut Tree, path: &[Move], ply: usize) {
        tree.add(path);
        (self.line, self.ply) = (tree.line_through(path), ply);
    }

    /// Steps back, and so out of any variation that begins later.
    fn stand(&mut self, tree: &Tree, ply: usize) {
        (self.line, self.ply) = (tree.line_through(&self.line.moves()[..ply]), ply);
    }

    /// A move that the tree lacks here begins a variation, and nothing is erased.
    fn play(&mut self, tree: &mut Tree, mv: Move) -> Result<(), StudyRefusal> {
        self.play_all(tree, vec![mv])
    }

    fn play_line(&mut self, tree: &mut Tree, line: &[Typed]) -> Result<(), StudyRefusal> {
        let (mut position, mut moves) = (self.position(), Vec::new());
        for (typed, number) in line.iter().zip(1..) {
            let variant = position.variant();
            let mv = typed.resolve(&position).map_err(|error| StudyRefusal::BadLine { number, error, variant })?;
            moves.push(mv);
            position = position.play(mv);
        }
        self.play_all(tree, moves)
    }

    fn play_all(&mut self, tree: &mut Tree, moves: Vec<Move>) -> Result<(), StudyRefusal> {
        let mut trial = Game::with_rule(self.position(), DrawRule::None);
        moves.iter().try_for_each(|&mv| trial.play(mv)).map_err(|_| StudyRefusal::AlreadyOver)?;
        let path = [self.path(), &moves].concat();
        if !tree.contains(&path) {
            if path.len() > MOST_PLIES {
                return Err(StudyRefusal::LineTooLong { most_moves: MOST_PLIES / 2 });
            }
            self.is_edited = true;
        }
        self.follow(tree, &path, path.len());
        Ok(())
    }

    fn go_to_stop(&mut self, tree: &mut Tree, stop: usize) -> Result<(), StudyRefusal> {
        let walk = self.walk.as_mut().ok_or(StudyRefusal::Stale)?;
        walk.arrive(stop);
        // Where Master found no fault, only the game itself shows what went wrong.
        let (moves, ply) = (walk.game.moves(), walk.ply());
        let path = if walk.is_asking { &moves[..=ply] } else { moves }.to_vec();
        self.follow(tree, &path, ply);
        Ok(())
    }

    /// Writes the stop's verdict and lines into the tree, where they stay. They are not there earlier, since a
    /// variation would give the answer away.
    fn show_line(&mut self, tree: &mut Tree, which: StopLine) -> Result<(), StudyRefusal> {
        let walk = self.walk.as_mut().ok_or(StudyRefusal::Stale)?;
        walk.is_asking = false;
        let [played, better] = [StopLine::Played, StopLine::Better].map(|line| walk.path(walk.line(line)));
        let ply = walk.ply();
        if played.len() > walk.game.moves().len() && played.starts_with(walk.game.moves()) {
            tree.end_at(walk.game.moves());
        }
        tree.add(&played);
        tree.add(&better);
        if let Some(nag) = walk.judged().1.verdict().nag() {
            tree.mark(&played[..=ply], nag);
        }
        match which {
            StopLine::Better => self.follow(tree, &better, ply),
            StopLine::Played => self.follow(tree, &played, ply + 1),
        }
        Ok(())
    }

    /// A good move is played, with its line to follow. Any other leaves the position.
    fn attempt(&mut self, tree: &mut Tree, mv: Move, tried: Option<&Judgement>) -> Result<BoardEvent, BoardRefusal> {
        let walk = self.walk.as_ref().ok_or(StudyRefusal::Stale)?;
        let ((position, judgement), ply) = (walk.judged(), walk.ply());
        let (event, path) = match tried {
            _ if mv == judgement.best.moves[0] => (BoardEvent::FoundBest, walk.path(walk.line(StopLine::Better))),
            _ if mv == judgement.played.moves[0] => return Ok(BoardEvent::TriedPlayed),
            Some(tried) if judgement.is_mended_by(tried) => {
                (BoardEvent::FoundGood, walk.path(tried.played_line(position)))
            }
            Some(tried) => return Ok(BoardEvent::TriedWorse(Box::new(tried.clone()))),
            None => return Err(StudyRefusal::Stale.into()),
        };
        self.show_line(tree, StopLine::Better)?;
        self.follow(tree, &path, ply + 1);
        Ok(event)
    }
}
