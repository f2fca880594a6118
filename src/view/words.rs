//! The translations, and the few phrases that every other sentence is built from.

use std::sync::LazyLock;
use std::time::Duration;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use super::Medium;
use crate::model::{Language, Seat, Step, Strength, Theme};
use crate::rules::{Color, Route, Square, Variant};
use crate::table::Contest;

macro_rules! sources {
    ($($tag:literal),*) => {[$(($tag, &[
        include_str!(concat!("../../assets/locales/", $tag, "/game.ftl")),
        include_str!(concat!("../../assets/locales/", $tag, "/welcome.ftl")),
        include_str!(concat!("../../assets/locales/", $tag, "/recovery.ftl")),
        include_str!(concat!("../../assets/locales/", $tag, "/files.ftl")),
        include_str!(concat!("../../assets/locales/", $tag, "/studies.ftl")),
        include_str!(concat!("../../assets/locales/", $tag, "/board.ftl")),
        include_str!(concat!("../../assets/locales/", $tag, "/review.ftl")),
        include_str!(concat!("../../assets/locales/", $tag, "/people.ftl")),
        include_str!(concat!("../../assets/locales/", $tag, "/fair-play.ftl")),
        include_str!(concat!("../../assets/locales/", $tag, "/commands.ftl")),
        include_str!(concat!("../../assets/locales/", $tag, "/tournament.ftl")),
        include_str!(concat!("../../assets/locales/", $tag, "/variants.ftl")),
        include_str!(concat!("../../assets/locales/", $tag, "/rules.ftl")),
        include_str!(concat!("../../assets/locales/", $tag, "/courses.ftl")),
        include_str!(concat!("../../assets/locales/", $tag, "/archive.ftl")),
        include_str!(concat!("../../assets/locales/", $tag, "/openings.ftl")),
        include_str!(concat!("../../assets/locales/", $tag, "/homework.ftl")),
    ])),*]};
}

/// In the order of [`Language`].
const SOURCES: [(&str, &[&str]); 2] = sources!("en", "ru");

static BUNDLES: LazyLock<[FluentBundle<FluentResource>; SOURCES.len()]> = LazyLock::new(|| {
    SOURCES.map(|(tag, files)| {
        let mut bundle = FluentBundle::new_concurrent(vec![tag.parse().expect("a language tag")]);
        // Isolation marks would be copied along with a move.
        bundle.set_use_isolating(false);
        for file in files {
            // A Windows checkout may have given the files CRLF line ends.
            let resource = FluentResource::try_new(file.replace('\r', "")).expect("valid Fluent");
            bundle.add_resource(resource).expect("no message is defined twice");
        }
        bundle
    })
});

/// `say!(words, "message-id", name = value, …)`
macro_rules! say {
    ($words:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $words.format($id, [$((stringify!($name), fluent_bundle::FluentValue::from($value))),*])
    };
}
pub(crate) use say;

/// How to speak to somebody: in which language, of which game and picture, and where.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Words {
    pub language: Language,
    pub theme: Theme,
    /// Every message is given its key as `$variant`.
    pub variant: Variant,
    pub medium: Medium,
}

impl Words {
    pub fn new(language: Language, medium: Medium) -> Self {
        Self { language, theme: Theme::default(), variant: Variant::default(), medium }
    }

    /// The same language, with the squares and the sides named as this game's picture shows them.
    pub fn about(self, contest: &Contest) -> Self {
        Self { theme: contest.theme, variant: contest.game.variant(), ..self }
    }

    pub fn in_variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    pub fn format<const N: usize>(self, id: &str, values: [(&str, fluent_bundle::FluentValue<'_>); N]) -> String {
        self.lookup(id, &values.into_iter().chain([("variant", self.variant.key().into())]).collect())
    }

    /// Whether there is such a message.
    pub fn knows(self, id: &str) -> bool {
        BUNDLES[self.language as usize].has_message(id)
    }

    fn lookup(self, id: &str, arguments: &FluentArgs<'_>) -> String {
        let bundle = &BUNDLES[self.language as usize];
        let (name, attribute) = id.split_once('.').map_or((id, None), |(name, attribute)| (name, Some(attribute)));
        let pattern = bundle.get_message(name).and_then(|message| match attribute {
            Some(attribute) => message.get_attribute(attribute).map(|attribute| attribute.value()),
            None => message.value(),
        });
        let mut errors = Vec::new();
        let text = pattern.map(|pattern| bundle.format_pattern(pattern, Some(arguments), &mut errors).into_owned());
        debug_assert!(text.is_some() && errors.is_empty(), "message {id} in {:?}: {errors:?}", self.language);
        text.unwrap_or_else(|| id.to_owned())
    }

    fn side_id(self, side: Color) -> &'static str {
        match (self.theme, side) {
            (Theme::Classic, Color::White) if self.variant.black_opens() => "side-black",
            (Theme::Classic, Color::Black) if self.variant.black_opens() => "side-white",
            (Theme::Blue, Color::White) => "side-blue",
            (Theme::Blue, Color::Black) => "side-red",
            (Theme::Classic, Color::White) => "side-white",
            (Theme::Classic, Color::Black) => "side-black",
        }
    }

    pub(super) fn side(self, side: Color) -> String {
        say!(self, self.side_id(side))
    }

    /// The side's name as a sentence begins with it.
    pub(super) fn side_title(self, side: Color) -> String {
        say!(self, &format!("{}.title", self.side_id(side)))
    }

    /// The side's name after "of": Russian declines it.
    pub(super) fn side_of(self, side: Color) -> String {
        say!(self, &format!("{}.of", self.side_id(side)))
    }

    /// "Blue to move."
    pub(super) fn to_move(self, side: Color) -> String {
        say!(self, &format!("{}.to-move", self.side_id(side)))
    }

    /// A square as the variant's board labels it.
    pub(super) fn square(self, square: Square) -> String {
        self.variant.label(square)
    }

    pub(super) fn variant_name(self) -> String {
        say!(self, "variant-name")
    }

    /// A small line that names the variant over a board. Russian draughts goes without saying.
    pub(super) fn variant_note(self) -> Option<String> {
        (self.variant != Variant::Russian).then(|| format!("-# {}", self.variant_name()))
    }

    /// Variants as the option lists them.
    pub(super) fn variant_list(self, variants: impl IntoIterator<Item = Variant>) -> String {
        variants
            .into_iter()
            .map(|variant| say!(self, &format!("variant-{}", variant.key())))
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn level(self, level: impl Into<Strength>) -> String {
        match level.into() {
            Strength::Fixed(level) => say!(self, &format!("level-{}", level.key())),
            Strength::Adaptive(_) => say!(self, "level-adaptive"),
        }
    }

    /// A seat's name as plain text, for pictures and labels.
    pub(super) fn plain_name(self, seat: &Seat) -> String {
        match seat {
            Seat::Person(person) => without_direction_marks(&person.name).collect(),
            Seat::Crowd(_) => say!(self, "seat-crowd"),
            Seat::Forgotten => say!(self, "seat-forgotten"),
            Seat::Bot(Strength::Adaptive(step)) => {
                say!(self, "seat-adaptive", step = step.number(), steps = Step::COUNT)
            }
            Seat::Bot(level) => say!(self, "seat-bot", level = self.level(*level)),
        }
    }

    pub(super) fn name(self, seat: &Seat) -> String {
        self.bold(&self.plain_name(seat))
    }

    pub(super) fn bold(self, text: &str) -> String {
        format!("**{}**", self.escape(text))
    }

    /// Makes text from a user harmless: no markup, mention, link, invite, change of direction or second line.
    /// Only its first 100 characters are kept.
    pub(super) fn escape(self, text: &str) -> String {
        self.escape_all(&without_direction_marks(text.trim()).take(100).collect::<String>())
    }

    pub(super) fn escape_all(self, text: &str) -> String {
        let mut safe = String::new();
        for c in without_direction_marks(text).map(|c| if c.is_control() { ' ' } else { c }) {
            match c {
                _ if self.medium == Medium::Terminal => safe.push(c),
                '\\' | '*' | '_' | '~' | '`' | '|' | '>' | '#' | '[' | ']' => safe.extend(['\\', c]),
                '@' | '<' | ':' => safe.extend([c, '\u{200b}']),
                // Discord makes an invite of its address even without a scheme.
                '/' if safe.contains('.') => safe.extend(['\u{200b}', c]),
                _ => safe.push(c),
            }
        }
        safe
    }

    pub(super) fn players(self, seats: &[Seat; 2]) -> String {
        say!(self, "players", white = self.name(&seats[0]), black = self.name(&seats[1]))
    }

    /// "a, b and c", or with "or": `last` is the message that joins the last two.
    pub(super) fn list(self, last: &str, items: impl IntoIterator<Item = impl ToString>) -> String {
        let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
        match items.pop() {
            Some(item) if !items.is_empty() => say!(self, last, first = items.join(", "), last = item),
            item => item.unwrap_or_default(),
        }
    }

    /// Moves to choose from, each alone in its backticks, and few enough for one message.
    pub(super) fn routes(self, routes: &[Route]) -> String {
        const MOST: usize = 14;
        let named = routes.iter().take(MOST).map(|route| format!("`{route}`"));
        self.list("list-or", named.chain((routes.len() > MOST).then(|| say!(self, "list-others"))))
    }

    /// A span rounded up to the largest unit that suits it.
    pub(super) fn span(self, span: Duration) -> String {
        let seconds = span.as_millis().div_ceil(1000) as u64;
        match seconds {
            ..120 => say!(self, "span-seconds", n = seconds),
            120..7200 => say!(self, "span-minutes", n = seconds.div_ceil(60)),
            7200..172_800 => say!(self, "span-hours", n = seconds.div_ceil(3600)),
            _ => say!(self, "span-days", n = seconds.div_ceil(86_400)),
        }
    }
}

/// Leaves out the characters that set the direction of text, which would also turn round whatever follows a name.
pub(super) fn without_direction_marks(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(
        |c| !matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'),
    )
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    /// Each message and attribute of a language, with the variables that it uses.
    fn catalogue(files: &[&str]) -> BTreeMap<String, BTreeSet<String>> {
        let mut entries = BTreeMap::<String, BTreeSet<String>>::new();
        let (mut message, mut entry) = ("", String::new());
        for line in files.iter().flat_map(|file| file.lines()).filter(|line| !line.starts_with('#')) {
            if let Some((name, _)) = line.split_once(" =") {
                if !name.starts_with(' ') {
                    (message, entry) = (name, name.to_owned());
                } else if name.trim().starts_with('.') {
                    entry = format!("{message}{}", name.trim());
                }
            }
            let variables =
                line.split('$').skip(1).map(|rest| rest.chars().take_while(|c| c.is_ascii_lowercase()).collect());
            // Every message is given the variant, whether or not its language has a use for it.
            entries.entry(entry.clone()).or_default().extend(variables.filter(|name: &String| name != "variant"));
        }
        entries.remove("");
        entries
    }

    #[test]
    fn both_languages_have_every_message_with_the_same_variables() {
        let [english, russian] = SOURCES.map(|(_, files)| catalogue(files));
        for (one, other) in [(&english, &russian), (&russian, &english)] {
            let differing: Vec<_> = one.iter().filter(|(id, used)| other.get(*id) != Some(used)).collect();
            assert!(differing.is_empty(), "{differing:?}");
        }
    }

    #[test]
    fn every_message_that_the_code_names_exists() {
        let known = catalogue(SOURCES[0].1);
        let families: BTreeSet<_> = known.keys().filter_map(|id| Some(id.split_once('-')?.0)).collect();
        let mut named = 0;
        let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let mut paths = ["view", "service", "discord", "terminal", "study"].map(|folder| root.join(folder)).to_vec();
        while let Some(path) = paths.pop() {
            if path.is_dir() && !path.ends_with("tests") {
                paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            } else if let Ok(source) = std::fs::read_to_string(path) {
                let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
                let is_id = |text: &&str| {
                    text.split_once('-').is_some_and(|(family, _)| families.contains(family))
                        && text.chars().all(|c| c.is_ascii_lowercase() || "-.".contains(c))
                        && !text.ends_with('-')
                };
                for id in code.split('"').filter(is_id) {
                    assert!(known.contains_key(id), "no message {id}");
                    named += 1;
                }
            }
        }
        assert!(named > 100, "only {named} messages were found in the code");
    }

    #[test]
    fn russian_counts_take_the_right_plural() {
        let words = Words::new(Language::Russian, Medium::Chat);
        let spans = [2, 5, 11, 21, 44].map(|minutes| words.span(Duration::from_secs(minutes * 60)));
        assert_eq!(spans, ["2 минуты", "5 минут", "11 минут", "21 минуту", "44 минуты"]);
    }

    #[test]
    fn a_name_cannot_ping_link_or_format() {
        let name = Words::new(Language::English, Medium::Chat).escape("@everyone <@1> **`a`** [b](http://c)\n# d");
        assert_eq!(name.replace('\u{200b}', "¦"), r"@¦everyone <¦@¦1\> \*\*\`a\`\*\* \[b\](http:¦//c) \# d");
    }

    #[test]
    fn a_name_cannot_turn_the_line_round_or_invite() {
        let name = Words::new(Language::English, Medium::Chat).escape("a\u{202e}\u{2067} discord.gg\u{200f}/b");
        assert_eq!(name, "a discord.gg\u{200b}/b");
    }
}
