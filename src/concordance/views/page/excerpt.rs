//! Cuts an edition down to the passages round some hits. A page of hits looks like a few lines, so
//! whoever sends it on does not expect it to hold all of an interview or of a licensed text.

use std::mem;
use std::ops::Range;

use itertools::Itertools;

use super::edition::{Edition, WordSpan};
use super::paragraphs;
use crate::concordance::views::book::full_text::{FullText, Shift};
use crate::concordance::views::layout::Layout;
use crate::input::is_space;

/// The most words on each side of a hit.
const MAX_REACH: usize = 100;

/// A stretch of one segment of the whole text.
struct KeptPassage {
    words: Range<usize>,
    bytes: Range<usize>,
    /// Whether it starts, and ends, inside a paragraph.
    is_cut_before: bool,
    is_cut_after: bool,
}

impl Edition {
    /// Drops all but the paragraphs of `hits`, which are ranges of words, and renumbers those.
    pub fn keep_only_passages(&mut self, hits: &mut [Range<u32>], layout: &Layout) {
        let passages = self.passages_of(hits, &paragraphs::for_excerpt(&self.text, layout));
        self.keep_only(&passages, hits);
    }

    fn keep_only(&mut self, passages: &[KeptPassage], hits: &mut [Range<u32>]) {
        let whole_text = mem::take(&mut self.text);
        let all_words = mem::take(&mut self.words);
        let all_paragraphs = mem::take(&mut self.paragraph_starts);
        let mut first_words = Vec::new();
        for passage in passages {
            let Range { start, end } = passage.bytes;
            self.paragraph_starts.push(self.text.text.len());
            let shift = passage.copy(&whole_text, &mut self.text);
            let later = &all_paragraphs[all_paragraphs.partition_point(|&it| it <= start)..];
            let inside = later.iter().take_while(|&&it| it < end);
            self.paragraph_starts.extend(inside.map(|&it| shift.of(it)));

            first_words.push(self.words.len());
            let words = all_words[passage.words.clone()].iter();
            self.words.extend(words.map(|word| WordSpan {
                span: shift.apply(word.span.clone()),
                ..*word
            }));
        }

        let positions = passages.iter().map(|it| it.words.start).collect_vec();
        for hit in hits {
            let passage = positions.partition_point(|&it| it <= hit.start as usize) - 1;
            let dropped = (positions[passage] - first_words[passage]) as u32;
            *hit = hit.start - dropped..hit.end - dropped;
        }
        self.passage_positions = Some(positions);
        // The types would tell what else the text has. Sorting needs only the ranks of the forms.
        let types = mem::take(&mut self.types);
        for word in &mut self.words {
            word.word_type = types.form_of(word.word_type);
        }
    }

    /// In text order. Passages that overlap or touch are joined.
    fn passages_of(&self, hits: &[Range<u32>], paragraphs: &[usize]) -> Vec<KeptPassage> {
        let in_order = hits.iter().sorted_by_key(|hit| hit.start);
        let passages =
            in_order.map(|hit| self.passage_of(hit.start as usize..hit.end as usize, paragraphs));
        let join = |first: KeptPassage, second: KeptPassage| {
            let is_one_segment = || {
                let segment_at = |offset| self.text.segment_at(offset).first_line;
                segment_at(first.bytes.start) == segment_at(second.bytes.start)
            };
            let between = self.text.text.get(first.bytes.end..second.bytes.start);
            if between.is_some_and(|it| !it.chars().all(is_space)) || !is_one_segment() {
                Err((first, second))
            } else if second.words.end < first.words.end {
                Ok(first)
            } else {
                Ok(KeptPassage {
                    words: first.words.start..second.words.end,
                    bytes: first.bytes.start..second.bytes.end,
                    is_cut_after: second.is_cut_after,
                    ..first
                })
            }
        };
        passages.coalesce(join).collect()
    }

    /// `starts` are those of the paragraphs.
    fn passage_of(&self, hit: Range<usize>, starts: &[usize]) -> KeptPassage {
        let words = &self.words;
        let text = self.text.text.as_str();
        let paragraphs_to =
            |word: usize| starts.partition_point(|&it| it <= words[word].span.start);
        let start = starts[paragraphs_to(hit.start) - 1];
        let end = starts
            .get(paragraphs_to(hit.end - 1))
            .map_or(text.len(), |&it| it);

        let first_word_from = |offset| words.partition_point(|it| it.span.start < offset);
        let whole = first_word_from(start)..first_word_from(end);
        let first = whole.start.max(hit.start.saturating_sub(MAX_REACH));
        let last = whole.end.min(hit.end + MAX_REACH) - 1;
        let is_cut_before = first > whole.start;
        let is_cut_after = last + 1 < whole.end;
        let start = if is_cut_before {
            words[first].span.start
        } else {
            start
        };
        // A word that is divided over two lines may end in the next paragraph.
        let last_word_end = words[last].span.end;
        let end = if is_cut_after {
            last_word_end
        } else {
            last_word_end.max(text[..end].trim_end_matches(is_space).len())
        };
        KeptPassage {
            words: first..last + 1,
            bytes: start..end,
            is_cut_before,
            is_cut_after,
        }
    }
}

impl KeptPassage {
    /// Appends it to `excerpt`, with an ellipsis at each cut.
    fn copy(&self, whole: &FullText, excerpt: &mut FullText) -> Shift {
        let lead = if self.is_cut_before { "… " } else { "" };
        let shift = excerpt.push_part(lead, whole, self.bytes.clone());
        if self.is_cut_after {
            excerpt.text += " …";
        }
        shift
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::concordance::corpus::Corpus;
    use crate::concordance::corpus::overlap::Overlap;
    use crate::concordance::text::headwords::Layers;
    use crate::concordance::views::page::edition::{Hits, NumberedText};
    use crate::testing::for_all;

    /// The text of each word of `hit`, with its line.
    fn quote(edition: &Edition, hit: &Range<u32>) -> Vec<(String, u64)> {
        let words = &edition.words[hit.start as usize..hit.end as usize];
        let quote_word = |WordSpan { span, .. }: &WordSpan| {
            let line = edition.text.place_at(span.start).line();
            (edition.text.text[span.clone()].to_owned(), line)
        };
        words.iter().map(quote_word).collect()
    }

    #[test]
    fn each_hit_keeps_its_words_and_its_places() {
        let texts = "((a|é|b\u{ad}\n\n?c|(x ){60})( |, |\n|\n\n|\x0b|\n12\n)){1,25}";
        let hits = proptest::collection::vec((0..400_u32, 1..4_u32), 0..6);
        for_all(
            300,
            (texts, 1..200_usize, hits),
            |(text, chunk_size, hits)| {
                let corpus = Corpus::of(&text, chunk_size);
                let corpus = corpus.load(Overlap::NONE, |_| Ok(())).unwrap();
                let mut edition =
                    NumberedText::new(&corpus).into_edition(Hits::None, Layers::NONE, false);
                let count = edition.words.len() as u32;
                let in_text = |(start, length)| start % count..count.min(start % count + length);
                let mut hits = hits.into_iter().map(in_text).collect_vec();
                let before = hits.iter().map(|hit| quote(&edition, hit)).collect_vec();

                let passages = edition.passages_of(&hits, &edition.paragraph_starts);
                edition.keep_only(&passages, &mut hits);
                let after = hits.iter().map(|hit| quote(&edition, hit)).collect_vec();
                assert_eq!(after, before);
                assert!(
                    edition.words.len() <= hits.iter().map(|it| it.len() + 2 * MAX_REACH).sum()
                );
                assert!(edition.paragraph_starts.is_sorted());
            },
        );
    }
}
