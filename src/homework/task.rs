//! One position of a piece of homework, with its solution.

use super::HomeworkRefusal;
use crate::coach::{Puzzle, chances};
use crate::engine::Line;
use crate::rules::{DrawRule, Game, Move, Position};

/// The longest solution, with the replies. Anything longer is a game.
const MOST_PLIES: usize = 25;
/// The most legal moves that a solver's board can offer.
const MOST_CHOICES: usize = 100;
/// By what share of the points the engine's move must beat the next best, for it to be the only answer.
const CLEAR_LEAD: f64 = 0.15;
/// How much of the engine's line is shown after its move, where the line holds no combination.
const SEQUEL_PLIES: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Task {
    /// From the position to the end of the solution. The solver makes the first move.
    pub solution: Game,
    /// How many of its plies are played out, ending with one of the solver's. The rest is shown afterwards.
    pub asked: usize,
}

impl Task {
    pub fn position(&self) -> Position {
        self.solution.start()
    }

    fn along(position: Position, moves: &[Move], asked: usize) -> Self {
        let mut solution = Game::with_rule(position, DrawRule::None);
        moves.iter().for_each(|&mv| solution.play(mv).expect("a line of legal moves"));
        Self { solution, asked }
    }

    pub fn of_puzzle(puzzle: &Puzzle) -> Self {
        Self::along(puzzle.position, &puzzle.line, puzzle.line.len())
    }

    /// An organiser's position and solution, which is their `number`th. None if they gave no solution.
    pub fn given(game: &Game, number: usize) -> Result<Option<Self>, HomeworkRefusal> {
        if game.positions().iter().step_by(2).any(|position| position.legal_moves().len() > MOST_CHOICES) {
            return Err(HomeworkRefusal::TooManyMoves { number });
        }
        match game.moves().len() {
            0 if game.start().legal_moves().is_empty() => Err(HomeworkRefusal::NoMove { number }),
            0 => Ok(None),
            plies @ ..=MOST_PLIES => Ok(Some(Self::along(game.start(), game.moves(), plies - (plies + 1) % 2))),
            _ => Err(HomeworkRefusal::SolutionTooLong { number }),
        }
    }

    /// The engine's solution, from its two best lines, if one move is clearly best. Only that move is asked for, since
    /// nothing shows that the later ones have no equals.
    pub fn found(position: Position, lines: &[Line]) -> Option<Self> {
        let best = lines.first()?;
        if lines.get(1).is_some_and(|second| chances(best.score) - chances(second.score) < CLEAR_LEAD) {
            return None;
        }
        let plies = Puzzle::along(&position, &best.moves).map_or(SEQUEL_PLIES, |puzzle| puzzle.line.len());
        Some(Self::along(position, &best.moves[..plies.min(best.moves.len())], 1))
    }
}

/// Whether a FEN begins with this word. `b:d4` and `b:b4` are captures in club shorthand.
fn is_fen(word: &str) -> bool {
    let lower = word.to_lowercase();
    lower.starts_with("w:") || word.starts_with("B:B") || lower.starts_with("b:") && lower.contains(":w")
}

/// The position after `ply` moves of a game, as an organiser would type it. Its solution follows the game to the solver's
/// first choice. There it takes the combination that begins, or else one move, since a game goes on long after the point.
pub(crate) fn as_typed(game: &Game, ply: usize) -> String {
    let (positions, moves) = (&game.positions()[ply..], &game.moves()[ply..game.moves().len().min(ply + MOST_PLIES)]);
    let choice = (0..moves.len()).step_by(2).find(|&at| positions[at].legal_moves().len() > 1).unwrap_or(0);
    let point = Puzzle::along(&positions[choice], &moves[choice..]).map_or(1, |puzzle| puzzle.line.len());
    let routes = positions.iter().zip(moves).take(choice + point).map(|(before, &mv)| format!(" {}", before.route(mv)));
    positions[0].with_quiet_plies(0).to_string() + &routes.collect::<String>()
}

/// Positions as they are typed into one option, each a FEN followed by its solution, as a PDN text. Anything else, such
/// as one position in words, is left for the PDN reader as it is.
pub(crate) fn as_pdn(text: &str) -> String {
    let mut words =
        text.split(|c: char| c.is_whitespace() || ";|`".contains(c)).filter(|word| !word.is_empty()).peekable();
    if !words.peek().is_some_and(|word| is_fen(word)) {
        return text.to_owned();
    }
    let mut pdn = String::new();
    while let Some(fen) = words.next() {
        let mut fen = fen.to_owned();
        // A FEN may have spaces after its commas.
        while let Some(more) = words.next_if(|word| fen.ends_with(',') && !is_fen(word)) {
            fen += more;
        }
        let moves: Vec<_> = std::iter::from_fn(|| words.next_if(|word| !is_fen(word))).collect();
        pdn += &format!("[FEN \"{}\"]\n{} *\n\n", fen.trim_end_matches(',').replace(['"', '\\'], ""), moves.join(" "));
    }
    pdn
}
