//! Says whether a full stop belongs to an abbreviation, and so ends no sentence.
//!
//! The lists are short on purpose. They leave out whatever often does end a sentence, such as
//! `etc.` or `Inc.`, and Unicode's rules already pass over any stop before a small letter.

use foldhash::HashMap;

use super::character::{is_apostrophe, is_letter, is_mark};

/// No abbreviation has more characters than this.
const MAX_LENGTH: usize = 12;

/// The abbreviations that turn up in texts of any language, as in [`Lists`].
const COMMON_ALWAYS: &str = "Mr Mrs Ms Dr Prof Mme Mlle MM Mgr Sr Sra Srta cf vs";
const COMMON_BEFORE_NUMBER: &str = "p pp vol fig no nr ca art";

/// These come before a name, but end sentences too: `St. Paul` and `Baker St.`, or the Russian for
/// both a city and a year.
const LIKE_INITIALS: &str = "St г";

/// The words of one language, with spaces between them. None has its last full stop.
struct Lists {
    /// A sentence never ends after these.
    always: &'static str,
    /// These are abbreviations only before a number: `No. 5`, but `No. I won't`.
    before_number: &'static str,
    /// Words that start many sentences and few names. After an initial, they show a new sentence.
    openers: &'static str,
}

/// The lists of the language with this code. One that has none of its own gets those of English.
fn lists_of(code: &str) -> Lists {
    let (always, before_number, openers) = match code {
        "de" => (
            "Hr Hrn Fr Frl z z.B d d.h u u.a v bzw vgl sog ca evtl ggf inkl geb Mio Mrd",
            "Abb Abs Bd Kap Tab Jan Feb Okt Nov Dez",
            "Der Die Das Ein Eine Er Sie Es Wir Ich In Im Aber Und",
        ),
        "el" => ("κ κα π.χ δηλ βλ", "σελ αρ", "Το Τα Οι Και Αλλά"),
        "es" => (
            "Sres Dra Dña Lic Ing Gral Sto Sta Avda EE ej",
            "pág págs núm cap",
            "El La Los Las Un Una En Es Pero Por",
        ),
        "fr" => (
            "Mmes Mlles Me Pr Ste av bd ex",
            "chap env janv févr sept oct nov déc",
            "Le La Les Un Une Il Elle Ils Je Nous On Mais Dans En",
        ),
        "it" => (
            "sig sigg dott prof avv ing On Mons cfr es",
            "pag pagg cap n",
            "Il La Le Gli Un Una In Ma Non",
        ),
        "nl" => (
            "dhr mevr mw mr dr drs ir prof bijv o.a d.w.z",
            "blz hfst",
            "De Het Een Hij Zij Ik We In Maar",
        ),
        "pt" => (
            "Srs Dra Profa Eng Exmo Exma Sto Sta Av ex",
            "pág págs cap n",
            "O A Os As Um Uma Em Ele Ela Mas",
        ),
        "ru" => (
            "т.е т.к ул им проф акад тов св см напр",
            "с стр рис табл гл т д",
            "Он Она Они Это Мы Но В На",
        ),
        _ => (
            "Messrs Rev Hon Gen Col Capt Lt Maj Sgt Adm Gov Sen Rep Pres Fr Mt Ft e.g i.e viz v",
            "nos vols ch chap sec c approx Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec",
            "The A An This That These There It He She They We I You His Her In On At As But And \
             If When What However Then Yet Now My Our Their Its For After",
        ),
    };
    Lists {
        always,
        before_number,
        openers,
    }
}

#[derive(Clone, Copy)]
enum Usage {
    Always,
    BeforeNumber,
    LikeInitial,
}

pub struct Abbreviations {
    /// Each abbreviation as it is listed, with a first capital, and in capitals.
    usages: HashMap<String, Usage>,
    openers: Vec<&'static str>,
    /// Whether a full stop makes a number an ordinal, as in `am 3. Oktober`.
    has_ordinal_stop: bool,
}

impl Abbreviations {
    /// `code` names a language, as `de` does.
    pub fn of(code: &str) -> Self {
        let own = lists_of(code);
        let mut usages = HashMap::default();
        for (list, usage) in [
            (COMMON_BEFORE_NUMBER, Usage::BeforeNumber),
            (own.before_number, Usage::BeforeNumber),
            (LIKE_INITIALS, Usage::LikeInitial),
            (COMMON_ALWAYS, Usage::Always),
            (own.always, Usage::Always),
        ] {
            for listed in list.split(' ') {
                usages.insert(listed.into(), usage);
                // A single capital is an initial, whatever its small letter stands for.
                if listed.chars().count() > 1 {
                    usages.insert(capitalize(listed), usage);
                    usages.insert(listed.to_uppercase(), usage);
                }
            }
        }
        Self {
            usages,
            openers: own.openers.split(' ').collect(),
            has_ordinal_stop: code == "de",
        }
    }

    /// Whether a sentence goes on past the full stop between `before` and `after`. The white space
    /// that follows the stop is in neither.
    pub fn continues(&self, before: &str, after: &str) -> bool {
        let word = last_word(before);
        let is_ordinal = self.has_ordinal_stop && is_small_number(word);
        let unlisted = (is_ordinal || ends_in_initial(word)).then_some(Usage::LikeInitial);
        match self.usages.get(word).copied().or(unlisted) {
            Some(Usage::Always) => true,
            Some(Usage::BeforeNumber) => after.starts_with(char::is_numeric),
            Some(Usage::LikeInitial) => !self.starts_with_opener(after),
            None => false,
        }
    }

    fn starts_with_opener(&self, text: &str) -> bool {
        let length = text.find(|it| !is_letter(it)).unwrap_or(text.len());
        let (word, rest) = text.split_at(length);
        // The `A` of `J. A. Smith` is another initial.
        self.openers.contains(&word) && !rest.starts_with('.')
    }
}

fn capitalize(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// What ends `text` and may be an abbreviation, with any full stops inside it.
fn last_word(text: &str) -> &str {
    let is_part = |character: char| {
        let has_case = character.is_lowercase() || character.is_uppercase();
        let is_inside = character == '.' || is_apostrophe(character) || is_mark(character);
        has_case || character.is_ascii_digit() || is_inside
    };
    let characters = text.char_indices().rev().take(MAX_LENGTH);
    let first = characters.take_while(|&(_, it)| is_part(it)).last();
    let word = &text[first.map_or(text.len(), |(offset, _)| offset)..];
    word.trim_start_matches(|it: char| !it.is_alphanumeric())
}

/// Whether `word` is one capital, or ends in a single letter after a stop, as `U.S` and `p.m` do.
fn ends_in_initial(word: &str) -> bool {
    let mut backwards = word.chars().rev().filter(|&it| !is_mark(it));
    match (backwards.next(), backwards.next()) {
        (Some(last), None) => last.is_uppercase(),
        (Some(last), Some('.')) => last.is_alphabetic(),
        _ => false,
    }
}

/// A longer number is more often a year, at the end of a sentence.
fn is_small_number(word: &str) -> bool {
    matches!(word.len(), 1 | 2) && word.bytes().all(|byte| byte.is_ascii_digit())
}
