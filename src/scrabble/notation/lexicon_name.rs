//! Tells the language of a tournament word list, or *lexicon*, from its name. A name such as
//! `FRA24` is some initials and the number of an edition.

use std::path::Path;

/// The initials of each language's lexicons. We do not have the tiles of all these languages.
const LANGUAGES: [(&str, &[&str]); 9] = [
    ("english", &["CSW", "NWL", "NSWL", "TWL", "OSPD", "OSW"]),
    ("french", &["FRA", "ODS"]),
    ("dutch", &["DSW"]),
    ("german", &["RD"]),
    ("polish", &["OSPS"]),
    ("spanish", &["FILE", "FISE"]),
    ("catalan", &["DISC"]),
    ("norwegian", &["NSF"]),
    ("slovene", &["SLV"]),
];

/// The initials with which any file's name may start, as `file1.txt` does. They name a lexicon only
/// before this many digits, which is how its editions are numbered.
const EVERYDAY_INITIALS: [(&str, usize); 3] = [("FILE", 4), ("RD", 2), ("DISC", 1)];

/// The name that we have for the language that a file calls `name`, if lexicons are known in it.
pub fn known_language(name: &str) -> Option<&'static str> {
    let mut languages = LANGUAGES.into_iter().map(|(language, _)| language);
    languages.find(|language| language.eq_ignore_ascii_case(name))
}

pub fn language(lexicon: &str) -> Option<&'static str> {
    let (initials, _) = split_initials(lexicon);
    let is_known = |known: &&str| known.eq_ignore_ascii_case(initials);
    let mut languages = LANGUAGES.into_iter();
    let (language, _) = languages.find(|(_, all)| all.iter().any(is_known))?;
    Some(language)
}

/// The language of the word list at `path`, if the file is named after a lexicon.
pub fn language_of_file(path: &Path) -> Option<&'static str> {
    let name = path.file_name()?.to_str()?;
    let (initials, rest) = split_initials(name);
    let digits = rest.chars().take_while(char::is_ascii_digit).count();
    let is_everyday_name = EVERYDAY_INITIALS
        .iter()
        .any(|&(known, needed)| known.eq_ignore_ascii_case(initials) && digits != needed);
    language(name).filter(|_| !is_everyday_name)
}

fn split_initials(name: &str) -> (&str, &str) {
    let rest = name.trim_start_matches(char::is_alphabetic);
    name.split_at(name.len() - rest.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_has_a_language_only_if_it_is_named_after_a_lexicon() {
        for (path, expected) in [
            ("lexica/FRA24.kwg", Some("french")),
            ("ods5.dawg", Some("french")),
            ("osps.dawg", Some("polish")),
            ("rd28.txt", Some("german")),
            ("FILE2017.kwg", Some("spanish")),
            ("DISC2.kwg", Some("catalan")),
            ("CSW21.kwg", Some("english")),
            ("FRA24/words.txt", None),
            ("frank.txt", None),
            ("file.txt", None),
            ("File12.txt", None),
            ("rd1.txt", None),
            ("disc.kwg", None),
        ] {
            assert_eq!(language_of_file(Path::new(path)), expected, "{path}");
        }
    }
}
