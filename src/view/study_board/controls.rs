//! A study board's buttons and menus. Stepping always has the first row, so that a thumb finds it in the same place.

use super::{BoardView, Loss};
use crate::archive::Walk;
use crate::coach::Verdict;
use crate::rules::{Color, Route};
use crate::study::{Origin, ReviewWalk};
use crate::view::buttons::{Button, MenuEntry, ROW_WIDTH, move_entries, move_rows};
use crate::view::narration::legal_routes;
use crate::view::{BoardControl, Control, GameRef, ImportListPage, MENU_LENGTH, MovesPage, Row, StudyPly, say};

/// Five moves of each side's.
const SKIP: usize = 10;

pub(super) fn rows(view: BoardView<'_>) -> Vec<Row> {
    let BoardView { words, board, .. } = view;
    match &board.walk {
        Some(walk) if walk.is_asking => {
            let mut rows = move_rows(words, &board.position(), board.stamp());
            rows.push(view.walk_buttons(walk));
            rows
        }
        // The review's buttons take the place of the usual ones, which join the menu.
        Some(walk) => {
            let routes = legal_routes(&board.position());
            let moves = board.is_open().then(|| view.move_menu(&routes));
            let tools = view.menu([view.questions(), view.tools()].concat());
            [view.steps(), view.walk_buttons(walk)].into_iter().chain(moves).chain([tools]).collect()
        }
        None => {
            let button = |(id, control)| Button::plain(say!(words, id), control);
            let questions = Row::Buttons(view.questions().into_iter().map(button).collect());
            [view.steps()].into_iter().chain(view.moves()).chain([questions, view.menu(view.tools())]).collect()
        }
    }
}

pub(super) fn confirmation(view: BoardView<'_>, loss: Loss) -> Row {
    let BoardView { words, board, .. } = view;
    let yes = match loss {
        Loss::Moves => view.control(BoardControl::Delete),
        Loss::Board => view.control(BoardControl::Close),
    };
    let no = Control::GoTo(StudyPly { stamp: board.stamp(), ply: board.ply });
    let label = |answer| say!(words, &format!("{}.{answer}", loss.question()));
    Row::Buttons(vec![Button::danger(label("yes"), yes), Button::plain(label("no"), no)])
}

/// A control with the message that labels it, whose attribute `about` describes it in a menu.
type Tool = (&'static str, Control);

impl BoardView<'_> {
    fn control(self, control: BoardControl) -> Control {
        Control::Board(self.board.stamp(), control)
    }

    fn is_in_variation(self) -> bool {
        !self.tree.turns(self.board.path()).is_empty()
    }

    fn steps(self) -> Row {
        let Self { words, board, .. } = self;
        let (ply, last) = (board.ply, board.line.moves().len());
        let go = |id, to: usize| {
            let control = Control::GoTo(StudyPly { stamp: board.stamp(), ply: to.min(last) });
            let make = if id == "button-forward" { Button::main } else { Button::plain };
            make(say!(words, id), control).enabled_if(to.min(last) != ply)
        };
        // A lesson may have its first note far into a game.
        let note = board.lesson.as_ref().and_then(|_| self.tree.next_note(board.line.moves(), ply));
        let leap = match note {
            _ if self.is_in_variation() => {
                Button::plain(say!(words, "board-main-line"), self.control(BoardControl::MainLine))
            }
            Some(note) => go("board-next-note", note),
            None => go("button-skip", ply + SKIP),
        };
        let back = go("button-back", ply.saturating_sub(1));
        Row::Buttons(vec![go("button-start", 0), back, go("button-forward", ply + 1), leap, go("button-end", last)])
    }

    /// Two rows at most. The moves that the tree has here come first and stand out, unless they are a secret.
    fn moves(self) -> Vec<Row> {
        let Self { board, tree, .. } = self;
        if !board.is_open() {
            return Vec::new();
        }
        let routes = legal_routes(&board.position());
        let known = if self.keeps_next_move_secret() { Vec::new() } else { tree.continuations(board.path()) };
        let rank = |route: &Route| known.iter().position(|&mv| mv == route.mv());
        let mut ordered: Vec<_> = routes.iter().collect();
        ordered.sort_by_key(|route| rank(route).unwrap_or(usize::MAX));
        let button = |route: &&Route| {
            let make = if rank(route).is_some() { Button::main } else { Button::plain };
            make(route.to_string(), Control::Move(board.stamp(), route.to_string()))
        };
        let row = |routes: &[&Route]| Row::Buttons(routes.iter().map(button).collect());
        if routes.len() <= 2 * ROW_WIDTH {
            return ordered.chunks(ROW_WIDTH).map(row).collect();
        }
        let fork = (known.len() > 1).then(|| row(&ordered[..known.len().min(ROW_WIDTH)]));
        fork.into_iter().chain([self.move_menu(&routes)]).collect()
    }

    /// One menu. If the moves are too many for it, its last entry brings the rest.
    fn move_menu(self, routes: &[Route]) -> Row {
        let Self { words, board, .. } = self;
        let (stamp, shown) = (board.stamp(), if routes.len() > MENU_LENGTH { MENU_LENGTH - 1 } else { routes.len() });
        let control = |route: &Route| Control::Move(stamp, route.to_string());
        let mut entries = move_entries(words, &board.position(), &routes[..shown], control);
        entries.extend(routes.get(shown).map(|next| MenuEntry {
            label: say!(words, "button-more-moves"),
            detail: say!(words, "menu-moves", first = next.to_string(), last = routes[routes.len() - 1].to_string()),
            control: Control::MoreMoves(MovesPage { stamp, first: shown }),
        }));
        Row::Menu { prompt: say!(words, "board-moves"), entries }
    }

    fn walk_buttons(self, walk: &ReviewWalk) -> Row {
        let button = |id, control| Button::plain(say!(self.words, id), self.control(control));
        let (_, judgement) = walk.judged();
        let mut buttons = match walk.is_asking {
            true => vec![button("walk-answer", BoardControl::BetterLine)],
            false if judgement.verdict() == Verdict::Good => Vec::from_iter(
                (judgement.best != judgement.played).then(|| button("walk-better", BoardControl::BetterLine)),
            ),
            false => {
                vec![button("walk-better", BoardControl::BetterLine), button("walk-played", BoardControl::PlayedLine)]
            }
        };
        let stop = |id, stop| Button::main(say!(self.words, id), self.control(BoardControl::Stop(stop)));
        buttons.extend(match walk.stop + 1 {
            next if next < walk.stops().len() => Some(stop("walk-next", next)),
            _ => (walk.stop > 0).then(|| button("walk-again", BoardControl::Stop(0))),
        });
        buttons.push(Button::plain(
            say!(self.words, "walk-summary"),
            Control::ReviewSummary(GameRef::Board(self.board.id)),
        ));
        buttons.push(button("walk-leave", BoardControl::EndReview));
        Row::Buttons(buttons)
    }

    /// What is asked most often, of the engine, the archive and the import.
    fn questions(self) -> Vec<Tool> {
        let Self { board, tree, .. } = self;
        let has_moves = !tree.continuations(&[]).is_empty();
        let side = Some(board.bottom).filter(|&side| side != Color::White);
        let (line, first_number) = (board.line.clone(), tree.first_number());
        let explorer = Walk { line, first_number, player: None, side, board: Some(board.id) }.back_to(board.ply);
        let list = match board.origin {
            Origin::Imported { import, index, games } if games > 1 && board.is_private => {
                Some(Control::ImportPage(ImportListPage { import, page: index / MENU_LENGTH }))
            }
            _ => None,
        };
        let tools = [
            (has_moves && board.walk.is_none()).then_some(("board-review", Control::Review(GameRef::Board(board.id)))),
            board.is_open().then_some(("board-engine", Control::AskEngine(board.id))),
            Some(("board-explorer", Control::OpenExplorer(explorer))),
            list.map(|list| ("board-games", list)),
        ];
        tools.into_iter().flatten().collect()
    }

    fn tools(self) -> Vec<Tool> {
        let Self { board, tree, .. } = self;
        let is_bare = tree.continuations(board.path()).is_empty() && tree.comment(board.path()).is_empty();
        let tool = |applies: bool, id, control| applies.then(|| (id, self.control(control)));
        let tools = [
            tool(true, "board-flip", BoardControl::Flip),
            tool(true, "board-comment", BoardControl::Comment),
            tool(self.is_in_variation(), "board-promote", BoardControl::Promote),
            tool(board.ply > 0, "board-delete", if is_bare { BoardControl::Delete } else { BoardControl::AskToDelete }),
            tool(board.is_open(), "board-play-on", BoardControl::PlayOn),
            tool(board.is_private, "board-show", BoardControl::Show),
            tool(!board.is_private, "board-hide", BoardControl::Hide),
            tool(true, "board-save", BoardControl::Save),
            tool(board.is_open(), "board-homework", BoardControl::ForHomework),
            tool(true, "board-export", BoardControl::Export),
            Some(("board-replay", Control::Replay(GameRef::Board(board.id)))),
            tool(true, "board-close", BoardControl::AskToClose),
        ];
        tools.into_iter().flatten().collect()
    }

    fn menu(self, tools: Vec<Tool>) -> Row {
        let words = self.words;
        let entry = |(id, control): Tool| MenuEntry {
            label: say!(words, id),
            detail: say!(words, &format!("{id}.about")),
            control,
        };
        Row::Menu { prompt: say!(words, "board-tools"), entries: tools.into_iter().map(entry).collect() }
    }
}
