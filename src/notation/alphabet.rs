//! The two ways in which Cyrillic letters stand for a move's Latin ones.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alphabet {
    /// Letters that look the same, as web pages and scanned books mix them.
    Look,
    /// The right keys, pressed on the Russian layout.
    Keys,
}

impl Alphabet {
    /// The ASCII character that `c` stands for, or `c` itself.
    pub fn latin(self, c: char) -> char {
        match (self, c) {
            (_, 'с' | 'С') => 'c',
            (_, 'З') => '3',
            (_, 'l') => '1',
            (_, 'х' | 'Х' | '×' | '✕' | '✖' | 'X') => 'x',
            (_, c) if is_dash(c) => '-',
            (Self::Look, 'а' | 'А') => 'a',
            (Self::Look, 'в' | 'В' | 'ь' | 'Ь') => 'b',
            (Self::Look, 'е' | 'Е') => 'e',
            (Self::Look, 'Н') => 'h',
            (Self::Keys, 'ф' | 'Ф') => 'a',
            (Self::Keys, 'и' | 'И') => 'b',
            (Self::Keys, 'в' | 'В') => 'd',
            (Self::Keys, 'у' | 'У') => 'e',
            (Self::Keys, 'а' | 'А') => 'f',
            (Self::Keys, 'п' | 'П') => 'g',
            (Self::Keys, 'р' | 'Р') => 'h',
            (Self::Keys, 'ч' | 'Ч') => 'x',
            (Self::Keys, 'ж' | 'Ж') => ':',
            _ => c,
        }
    }
}

pub(super) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '−' | '→' | '➡')
}

/// Characters that take no room, and come along unseen when text is copied.
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{fe0f}' | '\u{feff}')
}
