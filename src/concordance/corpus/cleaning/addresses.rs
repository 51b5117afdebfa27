//! Blanks out web addresses, whose parts would otherwise count as words such as `http` and `co`.

use std::ops::Range;

use memchr::memmem;

use super::markers::ends_at_line_start;
use crate::concordance::text::segmentation::is_unspaced;

const SCHEMES: [&str; 3] = ["https", "http", "ftp"];

/// At the end of an address, these are more likely to belong to its sentence.
const CLOSING: [char; 9] = ['.', ',', ';', ':', '!', '?', ')', ']', '\''];

/// Replaces each address in `text` by as many spaces as it has bytes. A label is left as it is.
pub fn blank(text: &mut String, has_labels: bool) {
    let offsets = |part| memmem::find_iter(text.as_bytes(), part);
    let with_scheme = offsets("://").filter_map(|offset| start_of_scheme(text, offset));
    let hosts = offsets("www.")
        .chain(offsets("WWW."))
        .chain(offsets("Www."));
    let without_scheme = hosts.filter(|&offset| starts_host(text, offset));
    let mut starts: Vec<_> = with_scheme.chain(without_scheme).collect();
    starts.sort_unstable();

    let mut addresses: Vec<Range<usize>> = Vec::new();
    for start in starts {
        if addresses.last().is_none_or(|last| last.end <= start) {
            addresses.push(start..start + length_of_address(&text[start..]));
        }
    }
    addresses.retain(|address| !has_labels || !ends_at_line_start(&text[..address.start]));
    for address in addresses {
        text.replace_range(address.clone(), &" ".repeat(address.len()));
    }
}

/// A scheme may be typed straight after a word, as in `lookhttp://`.
fn start_of_scheme(text: &str, end: usize) -> Option<usize> {
    SCHEMES.into_iter().find_map(|scheme| {
        let start = end.checked_sub(scheme.len())?;
        text.get(start..end)?
            .eq_ignore_ascii_case(scheme)
            .then_some(start)
    })
}

/// Whether the `www.` at `offset` starts a host, as it does not in `awww.`.
fn starts_host(text: &str, offset: usize) -> bool {
    let is_inside_word = text[..offset].ends_with(|it: char| it.is_ascii_alphabetic());
    !is_inside_word && text[offset + "www.".len()..].starts_with(char::is_alphanumeric)
}

/// An address may have accents, but Chinese or Thai after it is text that needs no space.
fn length_of_address(text: &str) -> usize {
    let is_part = |character: char| match character {
        '<' | '>' | '"' => false,
        _ if character.is_ascii() => character.is_ascii_graphic(),
        _ => character.is_alphanumeric() && !is_unspaced(character),
    };
    let address = text.split(|it| !is_part(it)).next().unwrap_or_default();
    address.trim_end_matches(CLOSING).len()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    fn blanked(text: &str, has_labels: bool) -> String {
        let mut blanked = text.to_owned();
        blank(&mut blanked, has_labels);
        assert_eq!(blanked.len(), text.len());
        blanked.split_whitespace().join(" ")
    }

    #[test]
    fn an_address_goes_and_the_text_around_it_stays() {
        for (text, expected) in [
            ("see http://t.co/aB3x now", "see now"),
            ("(HTTPS://www.a.org/b?c=d&e=http://f). Next", "( ). Next"),
            ("lookhttp://t.c… <www.a.de/Müller>", "look … < >"),
            ("看https://a.cn/b然后", "看 然后"),
            ("awww.so the www. a://b é://", "awww.so the www. a://b é://"),
        ] {
            assert_eq!(blanked(text, false), expected);
        }
    }

    #[test]
    fn a_label_stays() {
        let text = "http://a.org see www.b.org\n www.c.org too";
        assert_eq!(blanked(text, true), "http://a.org see www.c.org too");
    }
}
