//! Extends each piece of a long segment with text from its neighbours.
//!
//! A file is read in chunks, but a phrase or its context may cross from one chunk into the next. So
//! each *view*, which is one way to analyse a text, states how far it looks from a word, as an
//! [`Overlap`]. A [`Piece`] is what one chunk has of a segment, and the [`Overlapper`] copies at
//! least that much of its neighbours to either side of it. The view can then ignore the edges.

use std::collections::VecDeque;
use std::ops::Range;

use itertools::Itertools;

use super::options::Completeness;
use super::piece::Piece;
use crate::concordance::text::tokenizer::Tokenizer;
use crate::input::{CHUNK_SIZE, is_space};

/// The fewest characters that are kept at each end of a gap when it is shortened. This leaves a
/// margin for the views that ask for words alone.
const MIN_KEPT_OF_GAP: usize = 1000;

/// How far a view looks to one side of a word: past some words, and then past some characters
/// that are not white space. A reach is always checked from left to right, so to the left it covers
/// the words and covers the characters, but not the one beyond the other.
#[derive(Clone, Copy, PartialEq)]
pub struct Reach {
    pub words: usize,
    pub characters: usize,
}

impl Reach {
    const NONE: Self = Self::words(0);

    pub const fn words(words: usize) -> Self {
        Self {
            words,
            characters: 0,
        }
    }

    /// At least as long a reach, in words alone. It serves for tagged text, in which not every
    /// character will be shown.
    fn in_words(self, min_words: usize) -> Self {
        Self::words(min_words.max(self.words + self.characters))
    }

    /// Whether `text` has the number of words, and after them the number of characters.
    fn is_covered_by(self, text: &str, tokenizer: Tokenizer) -> bool {
        let mut rest = text;
        if self.words > 0 {
            let Some(last_word) = tokenizer.words(text).nth(self.words - 1) else {
                return false;
            };
            rest = &text[last_word.end..];
        }
        let visible = rest.chars().filter(|&character| !is_space(character));
        visible.take(self.characters).count() == self.characters
    }

    /// A number of bytes that covers this reach in most text.
    fn estimated_bytes(self) -> usize {
        const BYTES_PER_WORD: usize = 8;
        // Half as much again allows for the spaces between the characters.
        BYTES_PER_WORD * self.words + self.characters * 3 / 2
    }

    /// An offset at least this reach before `offset` that cuts no word, or else 0.
    fn start_before(self, text: &str, offset: usize, tokenizer: Tokenizer) -> usize {
        let mut distance = self.estimated_bytes();
        loop {
            let mut starts = 1..=offset.saturating_sub(distance);
            let Some(start) = starts.rfind(|&start| tokenizer.can_cut_at(text, start)) else {
                return 0;
            };
            if self.is_covered_by(&text[start..offset], tokenizer) {
                return start;
            }
            distance = 2 * distance + 1;
        }
    }

    /// An offset at least this reach after `offset` that cuts no word, or else the end of `text`.
    fn end_after(self, text: &str, offset: usize, tokenizer: Tokenizer) -> usize {
        let mut distance = self.estimated_bytes();
        loop {
            let mut ends = offset + distance..text.len();
            let Some(end) = ends.find(|&end| tokenizer.can_cut_at(text, end)) else {
                return text.len();
            };
            if self.is_covered_by(&text[offset..end], tokenizer) {
                return end;
            }
            distance = 2 * distance + 1;
        }
    }
}

/// How far a view looks to each side of a word.
#[derive(Clone, Copy, PartialEq)]
pub struct Overlap {
    pub before: Reach,
    pub after: Reach,
}

impl Overlap {
    /// For a view that looks at one word at a time.
    pub const NONE: Self = Self {
        before: Reach::NONE,
        after: Reach::NONE,
    };

    /// Widens `range` by at least this overlap, as far as `text` goes. The result cuts no word.
    pub fn widen(self, text: &str, range: Range<usize>, tokenizer: Tokenizer) -> Range<usize> {
        let start = self.before.start_before(text, range.start, tokenizer);
        let end = self.after.end_after(text, range.end, tokenizer);
        start..end
    }
}

/// A queue that takes the pieces of a segment without overlap, and gives them back with it.
pub struct Overlapper {
    overlap: Overlap,
    tokenizer: Tokenizer,
    completeness: Completeness,
    /// The end of the text so far, which goes in front of the next piece.
    tail: String,
    /// The pieces that have not been popped, in text order. The later ones may still be short
    /// of following text.
    waiting: VecDeque<WaitingPiece>,
}

struct WaitingPiece {
    piece: Piece,
    /// No match starts in a piece without a word, so that needs no following text.
    has_word: bool,
}

impl Overlapper {
    pub fn new(overlap: Overlap, tokenizer: Tokenizer, completeness: Completeness) -> Self {
        // Stripping tags moves a comma back to its word. If a cut is between the two, the pieces
        // on both sides must see that, or else the comma would be in both or in neither.
        let min_words = usize::from(completeness == Completeness::AllText);
        let overlap = match tokenizer {
            Tokenizer::Plain(_) => overlap,
            Tokenizer::Tagged(_) => Overlap {
                before: overlap.before.in_words(min_words),
                after: overlap.after.in_words(min_words),
            },
        };
        Self {
            overlap,
            tokenizer,
            completeness,
            tail: String::new(),
            waiting: VecDeque::new(),
        }
    }

    /// Adds the segment's next piece, which must own all of its text. If it has no word, it
    /// lends text to its neighbours, and is popped only if all text is wanted.
    pub fn push(&mut self, mut piece: Piece) {
        let has_overlap_before =
            self.overlap.before == Reach::NONE || self.give_up_start(&mut piece);
        let owned = &piece.text[piece.owned.clone()];
        let has_word = self.tokenizer.words(owned).next().is_some();
        if !self.waiting.is_empty() {
            self.extend_waiting(owned);
        }
        if !has_overlap_before {
            piece.text.insert_str(0, &self.tail);
            piece.owned = self.tail.len()..piece.text.len();
        }
        if self.overlap.before != Reach::NONE {
            self.keep_tail_of(&piece.text);
        }
        if has_word || self.completeness == Completeness::AllText {
            self.waiting.push_back(WaitingPiece { piece, has_word });
        }
    }

    /// Removes the first piece, if it has all the following text that it needs.
    pub fn pop_complete(&mut self) -> Option<Piece> {
        let WaitingPiece { piece, has_word } = self.waiting.front()?;
        let following = &piece.text[piece.owned.end..];
        if !has_word || self.overlap.after.is_covered_by(following, self.tokenizer) {
            Some(self.waiting.pop_front()?.piece)
        } else {
            None
        }
    }

    /// Removes all the pieces, for use when the segment has ended. Another may then start.
    pub fn end_segment(&mut self) -> impl Iterator<Item = Piece> {
        self.tail.clear();
        self.waiting.drain(..).map(|waiting| waiting.piece)
    }

    /// Appends the start of `next_text` to every waiting piece that has a word.
    fn extend_waiting(&mut self, next_text: &str) {
        let end = self.overlap.after.end_after(next_text, 0, self.tokenizer);
        let kept = self.kept_of_gap();
        for WaitingPiece { piece, .. } in self.waiting.iter_mut().filter(|it| it.has_word) {
            piece.text.push_str(&next_text[..end]);
            shorten_gaps(&mut piece.text, piece.owned.end, kept, self.tokenizer);
        }
    }

    /// Makes the start of `piece` its own overlap, by giving that to the piece before it. This saves
    /// moving all its text to make room for the tail. Returns false if it cannot be done.
    fn give_up_start(&mut self, piece: &mut Piece) -> bool {
        let [
            WaitingPiece {
                piece: last,
                has_word: true,
            },
        ] = self.waiting.make_contiguous()
        else {
            return false;
        };
        let length = self
            .overlap
            .before
            .end_after(&piece.text, 0, self.tokenizer);
        let is_adjacent = last.owned.end == last.text.len();
        let has_labels = !last.labels.is_empty() || !piece.labels.is_empty();
        if !is_adjacent || has_labels || length == piece.text.len() {
            return false;
        }
        let start = &piece.text[..length];
        last.text.push_str(start);
        last.owned.end += length;
        piece.owned.start = length;
        piece.origin = piece.origin.after(start);
        true
    }

    /// Takes the new tail from the end of `text`, which has its own overlap before it.
    fn keep_tail_of(&mut self, text: &str) {
        let reach = self.overlap.before;
        let tail_start = reach.start_before(text, text.len(), self.tokenizer);
        self.tail = text[tail_start..].into();
        let kept = self.kept_of_gap();
        shorten_gaps(&mut self.tail, 0, kept, self.tokenizer);
    }

    /// How many characters at each end of a gap must survive, because the view may show them.
    /// Spaces count here, as they do in the width that is shown.
    fn kept_of_gap(&self) -> usize {
        let Overlap { before, after } = self.overlap;
        before.characters.max(after.characters).max(MIN_KEPT_OF_GAP)
    }
}

/// Bounds the memory of the overlap `text[start..]`, if it has grown longer than a chunk.
///
/// That can happen because nothing limits the gap between two words, which may be a huge table of
/// numbers. Each gap loses its repeated white space, and all but `kept` characters at either end.
fn shorten_gaps(text: &mut String, start: usize, kept: usize, tokenizer: Tokenizer) {
    if text.len() - start <= CHUNK_SIZE {
        return;
    }
    let overlap = text.split_off(start);
    let mut gap_start = 0;
    for word in tokenizer.words(&overlap) {
        push_shortened_gap(text, &overlap[gap_start..word.start], kept, tokenizer);
        gap_start = word.end;
        text.push_str(&overlap[word]);
    }
    push_shortened_gap(text, &overlap[gap_start..], kept, tokenizer);
}

fn push_shortened_gap(text: &mut String, gap: &str, kept: usize, tokenizer: Tokenizer) {
    let squeezed = gap.chars().dedup_by(|&a, &b| is_space(a) && is_space(b));
    let characters = squeezed.collect_vec();
    let (mut head, rest) = characters.split_at(kept.min(characters.len()));
    let mut tail = &rest[rest.len().saturating_sub(kept)..];
    // A part of a token such as `12_CD` could be taken for a word.
    if matches!(tokenizer, Tokenizer::Tagged(_)) && tail.len() < rest.len() {
        let is_edge = |&character: &char| is_space(character);
        head = &head[..head.iter().rposition(is_edge).map_or(0, |last| last + 1)];
        tail = &tail[tail.iter().position(is_edge).unwrap_or(tail.len())..];
    }
    text.extend(head);
    text.extend(tail);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_gap_keeps_its_two_ends() {
        let mut text = format!("own,  a. \n12{}34;  b,,", " 0".repeat(CHUNK_SIZE));
        shorten_gaps(
            &mut text,
            "own".len(),
            4,
            Tokenizer::Plain(Default::default()),
        );
        assert_eq!(text, "own, a. 1234; b,,");
    }

    #[test]
    fn a_long_gap_of_tagged_text_keeps_whole_tokens() {
        let mut text = format!("a_X {}b_X", "12_CD ".repeat(CHUNK_SIZE));
        shorten_gaps(&mut text, 0, 9, Tokenizer::Tagged(Default::default()));
        assert_eq!(text, "a_X 12_CD  12_CD b_X");
    }
}
