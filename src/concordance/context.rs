//! The text beside a keyword: as written, but with each run of white space as one space.

use itertools::Itertools;

use crate::input::is_space;

fn squeeze(characters: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    let spaced = characters.map(|character| if is_space(character) { ' ' } else { character });
    spaced.dedup_by(|&a, &b| a == ' ' && b == ' ')
}

/// Most context is ASCII with single spaces, and copying that is several times quicker than
/// squeezing it. None for any other.
fn copy_plain(text: &str) -> Option<String> {
    let mut bytes = text.as_bytes().to_vec();
    bytes.iter_mut().for_each(|byte| *byte = if *byte == b'\n' { b' ' } else { *byte });
    let odd = bytes.iter().fold(false, |odd, byte| odd | !(b' '..=b'~').contains(byte));
    let pairs = bytes.iter().zip(bytes.iter().skip(1));
    let doubled = pairs.fold(false, |doubled, (&a, &b)| doubled | ((a == b' ') & (b == b' ')));
    String::from_utf8(bytes).ok().filter(|_| !odd && !doubled)
}

/// The last `most` characters of `earlier` followed by `text`.
pub fn ending(earlier: &str, text: &str, most: usize) -> String {
    let last_bytes = text.len().checked_sub(most).and_then(|start| text.get(start..));
    last_bytes.and_then(copy_plain).unwrap_or_else(|| {
        let backwards = squeeze(earlier.chars().chain(text.chars()).rev()).take(most);
        backwards.collect_vec().into_iter().rev().collect()
    })
}

/// Adds up to `most` characters of `text` to `context`, and says how many that was.
pub fn extend(context: &mut String, mut text: &str, most: usize) -> usize {
    if context.is_empty()
        && let Some(plain) = text.get(..most.min(text.len())).and_then(copy_plain)
    {
        *context = plain;
        return context.len();
    }
    if context.ends_with(' ') {
        text = text.trim_start_matches(is_space);
    }
    let before = context.len();
    context.extend(squeeze(text.chars()).take(most));
    context[before..].chars().count()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn copying_gives_what_squeezing_does(text in "[abcd~ \n\té]{0,9}", most in 0..9usize) {
            let squeezed = squeeze(text.chars()).collect_vec();
            let (last, count) = (squeezed.len().saturating_sub(most), squeezed.len().min(most));
            prop_assert_eq!(ending("", &text, most), String::from_iter(&squeezed[last..]));

            let mut context = String::new();
            prop_assert_eq!(extend(&mut context, &text, most), count);
            prop_assert_eq!(context, String::from_iter(&squeezed[..count]));
        }
    }
}
