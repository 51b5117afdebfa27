//! A keyword and the text beside it: as written, but with each run of white space as one space.

use std::ops::Range;

use itertools::Itertools;

use crate::input::is_space;

#[derive(Debug, PartialEq)]
pub struct Context {
    text: String,
    keyword: Range<usize>,
}

impl Context {
    /// With up to `width` characters a side, and no space at either end.
    pub fn new(text: &str, keyword: Range<usize>, width: usize) -> Self {
        Self::copied(text, keyword.clone(), width)
            .unwrap_or_else(|| Self::squeezed(text, keyword, width))
    }

    pub fn parts(&self) -> [&str; 3] {
        let (before, right) = self.text.split_at(self.keyword.end);
        let (left, keyword) = before.split_at(self.keyword.start);
        [
            left.strip_prefix(' ').unwrap_or(left),
            keyword,
            right.strip_suffix(' ').unwrap_or(right),
        ]
    }

    /// Most context is ASCII with single spaces, and copying that is several times quicker than
    /// squeezing it. None for any other.
    fn copied(text: &str, keyword: Range<usize>, width: usize) -> Option<Self> {
        let start = keyword.start.saturating_sub(width);
        let written = &text.as_bytes()[start..text.len().min(keyword.end + width)];
        let bytes = written
            .iter()
            .map(|&byte| if byte == b'\n' { b' ' } else { byte })
            .collect_vec();
        let odd = bytes
            .iter()
            .fold(false, |odd, byte| odd | !(b' '..=b'~').contains(byte));
        let pairs = bytes.iter().zip(bytes.iter().skip(1));
        let doubled = pairs.fold(false, |doubled, (&a, &b)| {
            doubled | ((a == b' ') & (b == b' '))
        });
        let text = String::from_utf8(bytes).ok().filter(|_| !odd && !doubled)?;
        Some(Self {
            text,
            keyword: keyword.start - start..keyword.end - start,
        })
    }

    fn squeezed(whole: &str, keyword: Range<usize>, width: usize) -> Self {
        let mut text = before(whole, keyword.start, width);
        let start = text.len();
        text.extend(squeeze(whole[keyword.clone()].chars()));
        let end = text.len();
        text.extend(squeeze(whole[keyword.end..].chars()).take(width));
        Self {
            text,
            keyword: start..end,
        }
    }
}

fn before(text: &str, at: usize, width: usize) -> String {
    squeeze(text[..at].chars().rev())
        .take(width)
        .collect_vec()
        .into_iter()
        .rev()
        .collect()
}

fn squeeze(characters: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    let spaced = characters.map(|character| if is_space(character) { ' ' } else { character });
    spaced.dedup_by(|&a, &b| a == ' ' && b == ' ')
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn copying_gives_what_squeezing_does(
            left in "[abcd~ \n\té]{0,9}",
            right in "[abcd~ \n\té]{0,9}",
            width in 0..9usize,
        ) {
            let (text, keyword) = (format!("{left}a\nb{right}"), left.len()..left.len() + 3);
            prop_assert_eq!(Context::new(&text, keyword.clone(), width), Context::squeezed(&text, keyword, width));
        }
    }
}
