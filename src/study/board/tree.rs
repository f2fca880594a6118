//! A game as a tree of moves, which is how a board edits what PDN writes as a line with variations.

use crate::model::Person;
use crate::notation::{Annotation, Note, Record, StoredTextError, Variation};
use crate::rules::{Color, DrawRule, Game, Move, Position};

const SIDES: [Color; 2] = [Color::White, Color::Black];
const ROOT: usize = 0;
const UNFINISHED: &str = "*";
/// The numbers of the marks `?`, `??` and `?!`.
const FAULTS: [u8; 3] = [2, 4, 6];

/// A node is named by its *path*: the moves that lead to it from the start. Every move in a tree is legal, and no
/// position has the same move twice.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    tags: Vec<(String, String)>,
    /// The members who played the game, if it was played here.
    members: [Option<Person>; 2],
    start: Position,
    first_number: u32,
    nodes: Vec<TreeNode>,
}

#[derive(Clone, Debug, Default)]
struct TreeNode {
    /// The first continues the line, unless that ends here, and the others are its variations.
    children: Vec<(Move, usize)>,
    /// Whether its line ends here whatever follows, as a game does that was resigned. PDN has no sign for that, so what
    /// follows is written as a variation that repeats the last move.
    is_end: bool,
    nags: Vec<u8>,
    /// A comment that stood before the move, at the head of a variation.
    preface: String,
    comment: String,
}

/// A tree as it is kept. Members' names stay out of the PDN, so that `/forget` can remove them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StoredTree {
    pub pdn: String,
    pub members: [Option<Person>; 2],
}

impl StoredTree {
    pub fn read(&self) -> Result<Tree, StoredTextError> {
        Ok(Tree::new(&Record::read_stored(&self.pdn)?, self.members.clone()))
    }
}

impl Tree {
    /// Variations that begin alike are merged, and so are the comments on one move.
    pub fn new(record: &Record, members: [Option<Person>; 2]) -> Self {
        let (tags, start) = (record.tags.clone(), record.game.start());
        let mut tree =
            Self { tags, members, start, first_number: record.first_number, nodes: vec![TreeNode::default()] };
        tree.graft(ROOT, record.game.moves(), &record.notes, LineKind::Main);
        if record.tag("Result").is_some_and(|result| !["", "?", UNFINISHED].contains(&result.trim())) {
            tree.end_at(record.game.moves());
        }
        tree
    }

    fn graft(&mut self, from: usize, moves: &[Move], notes: &[Note], kind: LineKind) {
        let mut way = vec![from];
        for &mv in moves {
            way.push(self.child_or_new(way[way.len() - 1], mv));
        }
        let last = way[moves.len()];
        let was_leaf = last != ROOT && self.nodes[last].children.is_empty();
        for &Note { after, ref annotation } in notes {
            match annotation {
                Annotation::Comment(text) if after == 0 && kind == LineKind::Variation => {
                    append(&mut self.nodes[way[1]].preface, text)
                }
                Annotation::Comment(text) => append(&mut self.nodes[way[after]].comment, text),
                Annotation::Nag(nag) => self.nodes[way[after.max(1).min(moves.len())]].mark(*nag),
                Annotation::Variation(other) => {
                    self.graft(way[after.saturating_sub(1)], &other.moves, &other.notes, LineKind::Variation)
                }
            }
        }
        let last = &mut self.nodes[last];
        last.is_end |= was_leaf && !last.children.is_empty();
    }

    fn child(&self, node: usize, mv: Move) -> Option<usize> {
        self.nodes[node].children.iter().find(|&&(other, _)| other == mv).map(|&(_, child)| child)
    }

    fn child_or_new(&mut self, node: usize, mv: Move) -> usize {
        self.child(node, mv).unwrap_or_else(|| {
            let child = self.nodes.len();
            self.nodes.push(TreeNode::default());
            self.nodes[node].children.push((mv, child));
            child
        })
    }

    fn find(&self, path: &[Move]) -> Option<usize> {
        path.iter().try_fold(ROOT, |node, &mv| self.child(node, mv))
    }

    fn node(&self, path: &[Move]) -> Option<&TreeNode> {
        self.find(path).map(|node| &self.nodes[node])
    }

    /// The node at the end of `path`, which is added if need be.
    fn reach(&mut self, path: &[Move]) -> &mut TreeNode {
        let node = path.iter().fold(ROOT, |node, &mv| self.child_or_new(node, mv));
        &mut self.nodes[node]
    }

    pub fn first_number(&self) -> u32 {
        self.first_number
    }

    pub fn contains(&self, path: &[Move]) -> bool {
        self.find(path).is_some()
    }

    /// The moves that go on from a node, that of its own line first.
    pub fn continuations(&self, path: &[Move]) -> Vec<Move> {
        self.node(path).iter().flat_map(|node| &node.children).map(|&(mv, _)| mv).collect()
    }

    /// All that is written about a node's move, or at the root about the game.
    pub fn comment(&self, path: &[Move]) -> String {
        self.node(path).map(TreeNode::text).unwrap_or_default()
    }

    pub fn nags(&self, path: &[Move]) -> &[u8] {
        self.node(path).map_or(&[], |node| &node.nags)
    }

    /// Whether a line ends after `path`, so that any move from there begins a variation.
    pub fn ends_at(&self, path: &[Move]) -> bool {
        self.node(path).is_some_and(|node| node.is_end)
    }

    /// `path`, and after it the rest of the line that it is in.
    pub fn line_through(&self, path: &[Move]) -> Game {
        let first = |node: usize| self.nodes[node].next();
        let rest = std::iter::successors(self.find(path).and_then(first), |&(_, node)| first(node));
        self.game_of(path.iter().copied().chain(rest.map(|(mv, _)| mv)))
    }

    fn game_of(&self, moves: impl Iterator<Item = Move>) -> Game {
        let mut line = Game::with_rule(self.start, DrawRule::None);
        for mv in moves {
            line.play(mv).expect("a tree's moves are legal");
        }
        line
    }

    /// `line` as the side that moves at `ply` should play it from there. For a move of theirs that is marked as a fault it
    /// takes the first that is not, and it ends where there is none.
    pub fn sound_line(&self, line: &Game, ply: usize) -> Game {
        let (mut line, mut ply) = (line.clone(), ply);
        while let Some(&next) = line.moves().get(ply) {
            let with = |mv: Move| [&line.moves()[..ply], &[mv]].concat();
            let is_sound = |path: &Vec<Move>| !self.nags(path).iter().any(|nag| FAULTS.contains(nag));
            if !is_sound(&with(next)) {
                match self.continuations(&line.moves()[..ply]).into_iter().map(with).find(is_sound) {
                    Some(path) => line = self.line_through(&path),
                    None => return self.game_of(line.moves()[..ply].iter().copied()),
                }
            }
            ply += 2;
        }
        line
    }

    /// The first ply of `line` beyond `ply` at which there is a comment or a variation.
    pub fn next_note(&self, line: &[Move], ply: usize) -> Option<usize> {
        let nodes = line.iter().scan(ROOT, |node, &mv| {
            *node = self.child(*node, mv)?;
            Some(&self.nodes[*node])
        });
        let has_note = |node: &TreeNode| !node.text().is_empty() || node.children.len() > usize::from(!node.is_end);
        nodes.zip(1..).skip(ply).find(|(node, _)| has_note(node)).map(|(_, ply)| ply)
    }

    /// The plies at which `path` turns into a variation.
    pub fn turns(&self, path: &[Move]) -> Vec<usize> {
        let mut node = ROOT;
        let is_turn = |(ply, &mv): (usize, &Move)| {
            let goes_straight = self.nodes[node].next().is_some_and(|(next, _)| next == mv);
            node = self.child(node, mv)?;
            Some((!goes_straight).then_some(ply))
        };
        path.iter().enumerate().map_while(is_turn).flatten().collect()
    }

    /// How many variations stand inside one another at most.
    pub fn depth(&self) -> usize {
        let (mut open, mut deepest) = (vec![(ROOT, 0)], 0);
        while let Some((node, depth)) = open.pop() {
            deepest = deepest.max(depth);
            let TreeNode { children, is_end, .. } = &self.nodes[node];
            let depth = depth + usize::from(*is_end);
            open.extend(
                children.iter().enumerate().map(|(place, &(_, child))| (child, depth + usize::from(place > 0))),
            );
        }
        deepest
    }

    /// Adds a legal line from the start. Where it leaves the tree it becomes the last variation.
    pub fn add(&mut self, path: &[Move]) {
        self.reach(path);
    }

    /// Lets no later move lengthen the line that stops after `path`, if one does.
    pub fn end_at(&mut self, path: &[Move]) {
        if let Some(node) = self.find(path).filter(|&node| node != ROOT && self.nodes[node].children.is_empty()) {
            self.nodes[node].is_end = true;
        }
    }

    pub fn mark(&mut self, path: &[Move], nag: u8) {
        self.reach(path).mark(nag);
    }

    pub fn set_comment(&mut self, path: &[Move], text: &str) {
        let node = self.reach(path);
        (node.preface, node.comment) = (String::new(), text.trim().to_owned());
    }

    /// Puts the innermost variation that `path` is in before the line that it branches from.
    pub fn promote(&mut self, path: &[Move]) {
        let Some(ply) = self.turns(path).pop() else { return };
        self.rearrange(&path[..ply], |node| {
            node.children.sort_by_key(|&(mv, _)| mv != path[ply]);
            node.is_end = false;
        });
    }

    /// Makes a legal line the main one, from the start to its last move. All others stay as variations.
    pub fn make_main(&mut self, line: &[Move]) {
        self.add(line);
        while !self.turns(line).is_empty() {
            self.promote(line);
        }
        if self.line_through(&[]).moves() != line {
            self.rearrange(line, |node| node.is_end = true);
        }
    }

    /// Removes the last move of `path` with all that follows it.
    pub fn remove(&mut self, path: &[Move]) {
        let Some((&last, way)) = path.split_last() else { return };
        self.rearrange(way, |node| node.children.retain(|&(mv, _)| mv != last));
    }

    /// Changes what follows a node. The result and the opening were the game's, and go if the main line is no longer that.
    fn rearrange(&mut self, path: &[Move], change: impl FnOnce(&mut TreeNode)) {
        let game = self.line_through(&[]);
        change(self.reach(path));
        if self.line_through(&[]).moves() != game.moves() {
            self.tags.retain(|(name, _)| !name.eq_ignore_ascii_case("Opening"));
            let results = self.tags.iter_mut().filter(|(name, _)| name.eq_ignore_ascii_case("Result"));
            results.for_each(|(_, result)| *result = UNFINISHED.into());
        }
    }

    pub fn record(&self) -> Record {
        let root = &self.nodes[ROOT];
        let opening = comment_note(0, &root.comment);
        let notes =
            opening.into_iter().chain(self.line_from(Vec::new(), &root.children, LineKind::Main).notes).collect();
        Record { notes, ..self.outline() }
    }

    /// The record with its tags and its main line alone.
    pub fn outline(&self) -> Record {
        let record = Record::new(self.tags.clone(), self.line_through(&[]));
        self.naming(Record { first_number: self.first_number, ..record }, |member| &member.name)
    }

    pub fn stored(&self) -> StoredTree {
        StoredTree { pdn: self.naming(self.record(), |_| "?").to_pdn(), members: self.members.clone() }
    }

    fn naming(&self, mut record: Record, name: impl Fn(&Person) -> &str) -> Record {
        for (side, member) in SIDES.into_iter().zip(&self.members) {
            let tag = Record::player_tag(self.start.variant(), side);
            if let Some((member, (_, value))) = member.as_ref().zip(record.tags.iter_mut().find(|(own, _)| own == tag))
            {
                *value = name(member).to_owned();
            }
        }
        record
    }

    /// The line that goes on from `moves` with the first of these `choices`, whose alternatives are the others.
    fn line_from(&self, mut moves: Vec<Move>, choices: &[(Move, usize)], kind: LineKind) -> Variation {
        let (mut notes, mut choices) = (Vec::new(), choices);
        while let Some((&(mv, node), others)) = choices.split_first() {
            let node = &self.nodes[node];
            // Anywhere else, a comment before the move would be read back as the previous move's.
            let is_head = kind == LineKind::Variation && moves.is_empty();
            let (before, after) = if is_head { (&*node.preface, node.comment.clone()) } else { ("", node.text()) };
            notes.extend(comment_note(moves.len(), before));
            moves.push(mv);
            let note = |annotation| Note { after: moves.len(), annotation };
            let variation =
                |moves, choices| note(Annotation::Variation(self.line_from(moves, choices, LineKind::Variation)));
            notes.extend(node.nags.iter().map(|&nag| note(Annotation::Nag(nag))));
            notes.extend(comment_note(moves.len(), &after));
            notes.extend(others.chunks(1).map(|other| variation(Vec::new(), other)));
            if node.is_end {
                notes.extend((!node.children.is_empty()).then(|| variation(vec![mv], &node.children)));
                break;
            }
            choices = &node.children;
        }
        Variation { moves: moves.into(), notes: notes.into() }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum LineKind {
    Main,
    Variation,
}

impl TreeNode {
    /// The move that continues its line.
    fn next(&self) -> Option<(Move, usize)> {
        self.children.first().copied().filter(|_| !self.is_end)
    }

    fn text(&self) -> String {
        format!("{} {}", self.preface, self.comment).trim().to_owned()
    }

    fn mark(&mut self, nag: u8) {
        if !self.nags.contains(&nag) {
            self.nags.push(nag);
        }
    }
}

fn append(comment: &mut String, text: &str) {
    if !comment.is_empty() {
        comment.push(' ');
    }
    comment.push_str(text.trim());
}

fn comment_note(after: usize, text: &str) -> Option<Note> {
    (!text.is_empty()).then(|| Note { after, annotation: Annotation::Comment(text.into()) })
}
