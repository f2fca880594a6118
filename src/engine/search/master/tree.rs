//! Master's principal-variation search below the root. A side that must capture is never pruned and its only capture
//! costs no depth, so pending captures are always played out.

use super::memory::{MAX_EARLIER, MAX_PLY, Memory};
use super::pruning::{LateMove, NEW_NODE_DEPTH, ProbCut, REVERSE_FUTILITY_DEPTH, Selectivity, reverse_futility_margin};
use super::{SearchTask, exact};
use crate::engine::endgame::EndgameTables;
use crate::engine::search::Node;
use crate::engine::search::limits::Budget;
use crate::engine::search::order::{HASH_MOVE_MERIT, MoveOrder, NO_MOVE, capture_merit};
use crate::engine::search::score::{INFINITE, PROVEN, rebased};
use crate::engine::search::transposition::{Bound, board_key, key};
use crate::rules::bits::{MoveBuffer, Rules, with_fixed_rules};
use crate::rules::{Move, Position};

pub(super) struct MasterSearch<'a> {
    memory: &'a mut Memory,
    tables: Option<&'a EndgameTables>,
    selectivity: Selectivity,
    /// Where the game's positions begin in `Memory::path`.
    path_start: usize,
    pub(super) budget: &'a mut Budget,
}

/// What the steps of one node's search hand on to each other.
struct Frame<'a, R> {
    node: &'a Node<R>,
    depth: i32,
    alpha: i32,
    beta: i32,
    /// Whether the side to move must capture.
    captures: bool,
    key: u64,
    /// The place in the move list of the move that the transposition table recommends. It is `NO_MOVE` only if the
    /// table does not hold the node.
    hash_move: usize,
    /// How far the static evaluation stands below alpha; 0 where that is not known.
    deficit: i32,
}

impl<R> Frame<'_, R> {
    /// Whether the node needs an exact score, and not only a yes or a no.
    #[inline(always)]
    fn is_principal(&self) -> bool {
        self.beta - self.alpha > 1
    }
}

accelerated! {
    fn visit<R: Rules>(search: &mut MasterSearch, node: &Node<R>, depth: i32, alpha: i32, beta: i32) -> i32 {
        search.visit(node, depth, alpha, beta)
    }
}

impl<'a> MasterSearch<'a> {
    pub(super) fn new(
        memory: &'a mut Memory,
        task: &SearchTask<'a>,
        selectivity: Selectivity,
        budget: &'a mut Budget,
    ) -> MasterSearch<'a> {
        memory.table.begin_search(task.root.position.variant());
        let game = task.root.earlier.iter().chain([&task.root.position]);
        for (key, position) in memory.path[..=MAX_EARLIER].iter_mut().rev().zip(game.rev()) {
            *key = board_key(&position.board());
        }
        MasterSearch {
            memory,
            tables: task.tables,
            selectivity,
            path_start: MAX_EARLIER.saturating_sub(task.root.earlier.len()),
            budget,
        }
    }

    /// The score of a root move that has `tried` others before it.
    pub(super) fn root_move(
        &mut self,
        root: &Position,
        mv: Move,
        tried: usize,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        let reduction = i32::from(tried >= 3 && depth >= 4);
        self.memory.histories.follow(0, mv);
        with_fixed_rules!(root.variant(), |rules| {
            self.child(&Node::root(root, rules).after(mv), tried, depth - 1, reduction, alpha, beta)
        })
    }

    /// The line after the root move that was searched last.
    pub(super) fn reply_line(&self) -> &[Move] {
        &self.memory.variations[1]
    }

    /// The score of a node. At depth 0 only captures are played, and a threat gets no extension: the net has learned
    /// what it is worth.
    #[inline(always)]
    fn visit<R: Rules>(&mut self, node: &Node<R>, depth: i32, alpha: i32, beta: i32) -> i32 {
        let board = &node.board;
        self.memory.variations[node.ply].clear();
        if self.budget.tick() {
            return 0;
        }
        let captures = board.must_capture();
        if let Some(score) = self.known_score(node, captures) {
            return score;
        }
        if node.ply >= MAX_PLY || !captures && depth <= 0 {
            return self.static_evaluation(node);
        }
        let mut moves = MoveBuffer::new();
        if captures {
            board.captures(&mut moves);
            if let [only] = moves[..] {
                return self.forced_capture(node, only, depth, alpha, beta);
            }
        }

        // The evaluation and the draw both depend on the running count, so it is always part of the key.
        let key = key(board, node.quiet, board.variant().quiet_limit());
        let frame = &mut Frame { node, depth, alpha, beta, captures, key, hash_move: NO_MOVE, deficit: 0 };
        if let Some(score) = self.probe_transposition_table(frame) {
            return score;
        }
        if let Some(score) = self.prune_node(frame) {
            return score;
        }
        if depth >= NEW_NODE_DEPTH && frame.hash_move == NO_MOVE {
            frame.depth -= 1;
        }
        if !captures {
            board.quiet_moves(
                #[inline(always)]
                |mv| moves.push(mv),
            );
        }
        let Some((best, place)) = self.search_moves(frame, &moves) else { return 0 };
        if depth > 0 {
            self.memory.table.put(
                key,
                frame.depth as u32,
                rebased(best, node.ply as i32),
                Bound::of(best, alpha, beta),
                place,
            );
        }
        best
    }

    /// The score of a node that needs no search: the game is over, repeats itself or is in the endgame tables.
    #[inline(always)]
    fn known_score<R: Rules>(&mut self, node: &Node<R>, captures: bool) -> Option<i32> {
        if !captures && !node.board.can_step() {
            return Some(node.game_over());
        }
        if node.board.kings.any() {
            // One repetition is no draw by the rules, but whatever wins after it also wins without it.
            let (here, at) = (board_key(&node.board), MAX_EARLIER + node.ply);
            self.memory.path[at] = here;
            let since = at.saturating_sub(node.quiet as usize).max(self.path_start);
            if node.is_drawn() || node.quiet >= 4 && self.memory.path[since..at].contains(&here) {
                return Some(0);
            }
        }
        Some(exact::score(self.tables?.probe(&node.board, node.quiet)?, node))
    }

    /// The net's score. An advantage fades as the draw comes nearer, which makes the stronger side get on with it.
    #[inline(always)]
    fn static_evaluation<R: Rules>(&mut self, node: &Node<R>) -> i32 {
        let gone_at = node.board.variant().quiet_limit() as i32 * 8 / 5;
        self.memory.evaluations.evaluate(&node.board) * (gone_at - node.quiet as i32) / gone_at
    }

    /// Plays a side's only capture, which costs no depth.
    #[inline(always)]
    fn forced_capture<R: Rules>(&mut self, node: &Node<R>, only: Move, depth: i32, alpha: i32, beta: i32) -> i32 {
        self.memory.histories.follow(node.ply, only);
        let score = -visit(self, &node.after(only), depth, -beta, -alpha);
        if beta - alpha > 1 {
            self.memory.extend_variation(node.ply, only);
        }
        score
    }

    /// Notes the hash move, and gives the stored score if that settles the node.
    #[inline(always)]
    fn probe_transposition_table<R: Rules>(&self, frame: &mut Frame<R>) -> Option<i32> {
        let entry = if frame.depth > 0 { self.memory.table.get(frame.key)? } else { return None };
        let score = rebased(entry.score(), -(frame.node.ply as i32));
        frame.hash_move = entry.best();
        let deep_enough = !frame.is_principal() && entry.depth() as i32 >= frame.depth;
        (deep_enough && entry.settles(score, frame.alpha, frame.beta)).then_some(score)
    }

    /// Notes the deficit, and settles the node by reverse futility or by ProbCut if it looks far outside the window.
    #[inline(always)]
    fn prune_node<R: Rules>(&mut self, frame: &mut Frame<R>) -> Option<i32> {
        let Frame { node, depth, alpha, beta, .. } = *frame;
        if frame.is_principal() || frame.captures || beta.abs() >= PROVEN {
            return None;
        }
        let evaluation = self.static_evaluation(node);
        frame.deficit = alpha - evaluation;
        let is_far_ahead = depth <= REVERSE_FUTILITY_DEPTH && evaluation >= beta + reverse_futility_margin(depth);
        if is_far_ahead && !node.board.passed().must_capture() {
            return Some((evaluation + beta) / 2);
        }
        let probcut = ProbCut::of(depth, frame.deficit, self.selectivity)?;
        let shallow = visit(self, node, probcut.depth, alpha + probcut.margin, beta + probcut.margin);
        if let Some(score) = probcut.settled_score(shallow, beta) {
            return Some(score);
        }
        frame.hash_move = self.memory.table.get(frame.key).map_or(frame.hash_move, |entry| entry.best());
        None
    }

    /// Tries the moves in order of merit until one reaches beta. Gives the best score and its move's place, or `None`
    /// if the budget ran out.
    #[inline(always)]
    fn search_moves<R: Rules>(&mut self, frame: &Frame<R>, moves: &[Move]) -> Option<(i32, usize)> {
        let Frame { node, alpha, beta, .. } = *frame;
        let mut order = MoveOrder::new();
        self.order_moves(frame, moves, &mut order);
        let (mut best, mut best_place) = (-INFINITE, frame.hash_move);
        for tried in 0..moves.len() {
            let place = order.pick(tried);
            let (mv, next) = (moves[place], node.after(moves[place]));
            let reduction = self.reduction(frame, mv, &next, tried);
            self.memory.histories.follow(node.ply, mv);
            let score = self.child(&next, tried, (frame.depth - 1).max(0), reduction, alpha.max(best), beta);
            if self.budget.spent {
                return None;
            }
            if score > best.max(alpha) {
                best_place = place;
                if frame.is_principal() {
                    self.memory.extend_variation(node.ply, mv);
                }
            }
            best = best.max(score);
            if score >= beta {
                if !frame.captures {
                    self.memory.histories.cutoff(node, frame.depth, mv, order.picked(tried).map(|place| moves[place]));
                }
                break;
            }
        }
        Some((best, best_place))
    }

    /// The hash move first, then captures by what they take, or quiet moves by how they have done elsewhere.
    #[inline(always)]
    fn order_moves<R: Rules>(&self, frame: &Frame<R>, moves: &[Move], order: &mut MoveOrder) {
        for (place, &mv) in moves.iter().enumerate() {
            let merit = match frame.captures {
                _ if place == frame.hash_move => HASH_MOVE_MERIT,
                true => capture_merit(mv, frame.node.board.kings),
                false => self.memory.histories.merit(frame.node, mv),
            };
            order.add(place, merit);
        }
    }

    /// How many plies less deep a move is first searched. The first move and a crowning are spared.
    #[inline(always)]
    fn reduction<R: Rules>(&self, frame: &Frame<R>, mv: Move, next: &Node<R>, tried: usize) -> i32 {
        let Frame { node, depth, deficit, .. } = *frame;
        if tried == 0 || depth < 2 || mv.crowns() {
            return 0;
        }
        let history = if frame.captures { 0 } else { self.memory.histories.score(node, mv) };
        let late = LateMove { tried, history, offers_capture: next.board.must_capture(), deficit };
        (self.memory.reductions.plies(depth, late) - i32::from(frame.is_principal())).clamp(0, depth - 1)
    }

    /// Searches a move: the first with the whole window, a later one only as far as it takes to prove it no better.
    #[inline(always)]
    fn child<R: Rules>(
        &mut self,
        next: &Node<R>,
        tried: usize,
        depth: i32,
        mut reduction: i32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        let mut ceiling = if tried == 0 { beta } else { alpha + 1 };
        loop {
            let score = -visit(self, next, depth - reduction, -ceiling, -alpha);
            if score <= alpha || reduction == 0 && (ceiling == beta || score >= beta) {
                return score;
            }
            if reduction > 0 { reduction = 0 } else { ceiling = beta }
        }
    }
}
