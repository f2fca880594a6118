//! Finds where each game of a stream begins and ends, before any move is judged, so that a bad one spares the rest.

use std::io::Read;

use super::token::{Token, Tokens, scan};
use super::{MOST_BYTES, MOST_DEPTH, PdnCause, PdnError, Record, moves};
use crate::notation::dressing::split_number;
use crate::notation::excerpt;

/// Each game of a PDN file, or why it cannot be read. Memory does not grow with the file.
pub(crate) fn read_pdn(source: impl Read) -> impl Iterator<Item = Result<Record, PdnError>> {
    let mut reader = Reader { tokens: Tokens::new(source), held: None };
    std::iter::from_fn(move || reader.game())
        .zip(1..)
        .map(|(read, game)| read.map_err(|cause| PdnError { game, cause }))
}

struct Reader<R> {
    tokens: Tokens<R>,
    /// The token that ended the last game by beginning the next.
    held: Option<Token>,
}

/// One game's tokens.
#[derive(Default)]
struct Draft {
    tags: Vec<(String, String)>,
    body: Vec<Token>,
    result: Option<&'static str>,
    /// Words outside variations.
    plies: usize,
    depth: usize,
    /// Whether there is more than tags and comments.
    has_moves: bool,
    /// Once set, tokens are no longer kept.
    fault: Option<PdnCause>,
}

impl<R: Read> Reader<R> {
    fn game(&mut self) -> Option<Result<Record, PdnCause>> {
        let mut draft = Draft::default();
        let mut start = self.tokens.offset;
        loop {
            if draft.is_blank() && self.held.is_none() {
                self.tokens.skip_prose();
                if draft.body.is_empty() {
                    start = self.tokens.offset;
                }
            }
            self.tokens.ahead();
            let after_blank_line = self.tokens.breaks > 1;
            let Some(token) = self.held.take().or_else(|| self.tokens.next()) else {
                if let Some(error) = self.tokens.failure.take() {
                    return Some(Err(PdnCause::Io(error.to_string())));
                }
                break;
            };
            if draft.ends_before(&token, after_blank_line) {
                self.held = Some(token);
                break;
            }
            if self.tokens.offset - start > MOST_BYTES as u64 {
                draft.fault.get_or_insert(PdnCause::TooLong);
            }
            match token {
                Token::Result(_) if draft.depth > 0 => {}
                Token::Result("*") if self.play_goes_on() => {}
                Token::Result(result) => {
                    draft.result = Some(result);
                    if self.tokens.ahead().starts_with('{') && self.tokens.breaks == 0 {
                        draft.body.extend(self.tokens.next().filter(|token| matches!(token, Token::Comment(_))));
                    }
                    break;
                }
                token => draft.push(token),
            }
        }
        (!draft.is_blank()).then(|| draft.finish())
    }

    /// Whether the `*` just read marks a forced move rather than the end of a game.
    fn play_goes_on(&mut self) -> bool {
        let ahead = self.tokens.ahead();
        if ahead.is_empty() {
            return false;
        }
        match (split_number(ahead).0, scan(ahead).0) {
            (Some(number), _) => number > 1 && self.tokens.breaks < 2,
            (None, Some(Token::Word(_) | Token::Open | Token::Result(_))) => self.tokens.breaks == 0,
            _ => false,
        }
    }
}

impl Draft {
    fn is_blank(&self) -> bool {
        self.tags.is_empty() && !self.has_moves && self.result.is_none() && self.fault.is_none()
    }

    /// Whether `token` begins another game, though this one has had no result.
    fn ends_before(&self, token: &Token, after_blank_line: bool) -> bool {
        match token {
            Token::Tag(name, _) => {
                self.has_moves || (after_blank_line && self.tags.iter().any(|(other, _)| other == name))
            }
            Token::Number(1) => self.plies > 2 && (self.depth == 0 || after_blank_line) && self.tags.is_empty(),
            _ => false,
        }
    }

    fn push(&mut self, token: Token) {
        self.has_moves |= !matches!(token, Token::Tag(..) | Token::Comment(_));
        match &token {
            Token::Word(_) if self.depth == 0 => self.plies += 1,
            Token::Open => self.depth += 1,
            Token::Close if self.depth > 0 => self.depth -= 1,
            Token::Close => self.fail(PdnCause::Syntax(")".into())),
            Token::Unclosed(text) => self.fail(PdnCause::Syntax(excerpt(text))),
            _ => {}
        }
        if self.depth > MOST_DEPTH {
            self.fail(PdnCause::TooDeep);
        }
        match token {
            _ if self.fault.is_some() => {}
            Token::Tag(name, value) => self.tags.push((name, value)),
            token => self.body.push(token),
        }
    }

    fn fail(&mut self, cause: PdnCause) {
        self.fault.get_or_insert(cause);
    }

    fn finish(self) -> Result<Record, PdnCause> {
        if let Some(cause) = self.fault {
            return Err(cause);
        }
        let mut record = moves::replay(self.tags, &self.body)?;
        // We end every game with `*`, so only the tag can carry the result.
        if let Some(result) = self.result.filter(|&result| result != "*")
            && matches!(record.tag("Result"), None | Some("" | "*" | "?"))
        {
            record.tags.retain(|(name, _)| !name.eq_ignore_ascii_case("Result"));
            record.tags.push(("Result".into(), result.into()));
        }
        Ok(record)
    }
}
