//! Reads plain text in which each token has a tag, as `word_TAG` or `word/TAG`.

use std::iter;
use std::ops::Range;

use super::word::WordOptions;
use crate::input::annotation::{Annotation, Tokens};
use crate::input::is_space;

/// Punctuation that is shown against the token before it.
const CLOSING: [char; 7] = [',', '.', ';', ':', '!', '?', ')'];

/// The byte ranges of the tokens of `text` that are words, each with its tag.
pub fn words(text: &str, options: WordOptions) -> impl Iterator<Item = Range<usize>> {
    tokens(text).filter(move |span| options.is_word(split(&text[span.clone()]).form))
}

/// Returns `text` without its tags, and its tokens.
///
/// Spaces take the place of the tags, so that every word and line end keeps its offset. A context
/// shows any run of spaces as one.
pub fn strip_tags(text: &str) -> (String, Tokens) {
    let mut found = Tokens::default();
    let mut stripped = String::with_capacity(text.len());
    let mut previous_end = 0;
    for span in tokens(text) {
        let annotation = split(&text[span.clone()]);
        let gap = &text[previous_end..span.start];
        let is_closing = annotation.form.trim_matches(CLOSING).is_empty() && !gap.contains('\n');
        if !is_closing {
            pad(&mut stripped, previous_end);
            stripped.push_str(gap);
            found.push(span.start..span.start + annotation.form.len(), annotation);
        }
        stripped.push_str(annotation.form);
        previous_end = span.end;
    }
    pad(&mut stripped, previous_end);
    (stripped + &text[previous_end..], found)
}

/// Whether nine in ten of the first tokens of `text` end in what looks like a tag.
pub fn is_plainly_tagged(text: &str) -> bool {
    const MIN_TOKENS: usize = 3;
    const MAX_TOKENS: usize = 100;
    let sample = tokens(text).take(MAX_TOKENS).map(|span| split(&text[span]));
    let (tagged, others): (Vec<_>, Vec<_>) = sample.partition(|it| is_like_tag(it.tag));
    tagged.len() >= MIN_TOKENS && tagged.len() >= 9 * others.len()
}

/// A tag is in capitals, or else as short as those of the Brown Corpus. That sets it apart from the
/// end of a path, a date or a name in a program.
fn is_like_tag(tag: &str) -> bool {
    const MAX_LOWER_CASE_LENGTH: usize = 3;
    let main_part = tag.split('-').next().unwrap_or_default();
    let has_form = main_part.len() <= MAX_LOWER_CASE_LENGTH || !tag.contains(char::is_lowercase);
    has_form && tag.starts_with(|first: char| first.is_ascii() && !first.is_ascii_digit())
}

fn pad(text: &mut String, length: usize) {
    text.extend(iter::repeat_n(' ', length - text.len()));
}

/// The byte ranges of what stands between white space.
fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    iter::from_fn(move || {
        let start = end + text[end..].find(|character| !is_space(character))?;
        let length = text[start..].find(is_space).unwrap_or(text.len() - start);
        end = start + length;
        Some(start..end)
    })
}

/// Cuts a token at its last mark, so that `and/or_CC` and `1/2/CD` are read as they are meant.
fn split(token: &str) -> Annotation<'_> {
    let (form, tag) = token.rsplit_once(['_', '/']).unwrap_or((token, ""));
    Annotation {
        form,
        tag,
        ..Annotation::default()
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::testing::for_all;

    #[test]
    fn only_a_text_with_nearly_all_its_tags_is_plainly_tagged() {
        for text in ["The_DT sea_NOUN ._.", "The/at Fulton/np-tl said/vbd"] {
            assert!(is_plainly_tagged(text), "{text}");
        }
        for text in [
            "",
            "and/or",
            "The_DT sea_NN is_VBZ not tagged",
            "src/main.rs src/name.rs docs/files",
            "1/2/2024 3/4/2024 5/6/2024",
            "first_name last_name user_address",
        ] {
            assert!(!is_plainly_tagged(text), "{text}");
        }
    }

    #[test]
    fn a_token_is_cut_at_its_last_mark() {
        let (stripped, found) = strip_tags("a/b_CC c_d/NN ,_, e\n./. //X");
        assert_eq!(stripped, "a/b    c_d,       e\n.   /  ");
        let annotations = found.annotations();
        let mut shown = annotations.map(|it| format!("{}={}", it.form, it.tag));
        assert_eq!(shown.join(" "), "a/b=CC c_d=NN e= .=. /=X");
    }

    #[test]
    fn words_and_line_ends_keep_their_offsets() {
        for_all(500, "[aé_/,. \u{a0}\n]{0,20}", |text| {
            let (stripped, _) = strip_tags(&text);
            assert_eq!(stripped.len(), text.len());
            assert!(stripped.match_indices('\n').eq(text.match_indices('\n')));
            for span in words(&text, WordOptions::default()) {
                assert!(stripped[span.start..].starts_with(split(&text[span]).form));
            }
        });
    }
}
