//! Parses vertical text (`.vrt` or `.vert`), as the Corpus Workbench, Sketch Engine and TreeTagger
//! write it.
//!
//! A line is a token, with tabs between its `columns`. Other lines have tags as in XML,
//! such as `<text id="a">` and `<s>`, though the file need not be well-formed.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::Record;
use super::columns::{ColumnOrder, Columns, Sample};
use super::sentences::{LineParser, Placement, append_form};
use crate::input::annotation::Annotation;
use crate::input::attributes::{AttributeStack, Enclosure};
use crate::input::fields::{Fields, WantedFields};
use crate::input::{is_space, unexpected};

/// The most elements that may be open at once.
const MAX_DEPTH: usize = 1000;

/// The file does not say where spaces stood, unless it has `<g/>` for glue. These tokens seldom
/// have one before them, or after them.
const CLOSING: [char; 13] = [
    ',', '.', ';', ':', '!', '?', ')', ']', '}', '%', '”', '’', '…',
];
const CLITICS: [&str; 7] = ["n't", "'s", "'re", "'ve", "'ll", "'d", "'m"];
const OPENING: [char; 5] = ['(', '[', '{', '“', '‘'];

/// TreeTagger's tag for a straight quotation mark that closes.
const CLOSING_QUOTE_TAG: &str = "''";

/// The ways in which taggers and corpora give no lemma.
const NO_LEMMA: [&str; 7] = ["", "_", "-", "--", "|", "<unknown>", "@card@"];

pub struct VerticalParser {
    attributes: AttributeStack,
    /// The names of the open elements, the outermost first.
    open: Vec<String>,
    /// The fields where the last `<s>` started. Elements inside it add nothing to them.
    sentence_fields: Fields,
    columns: Columns,
    is_order_given: bool,
    /// This is `None` unless the order of the columns is still to be judged.
    sample: Option<Sample>,
    /// Whether the next token starts a sentence.
    is_at_boundary: bool,
    /// Whether the sentence has had the token that ends it, where no `<s>` does that.
    is_after_stop: bool,
    is_glued: bool,
}

impl VerticalParser {
    pub fn new(wanted: WantedFields, order: ColumnOrder) -> Self {
        let is_order_given = matches!(order, ColumnOrder::Given(_));
        let (columns, sample) = match order {
            ColumnOrder::Given(columns) => (columns, None),
            ColumnOrder::Assumed { is_relied_on } => (
                Columns::of_tree_tagger(),
                is_relied_on.then(Sample::default),
            ),
        };
        Self {
            attributes: AttributeStack::new(wanted),
            open: Vec::new(),
            sentence_fields: Fields::default(),
            columns,
            is_order_given,
            sample,
            is_at_boundary: false,
            is_after_stop: false,
            is_glued: false,
        }
    }

    fn is_in_sentence(&self) -> bool {
        self.open.iter().any(|name| is_sentence(name))
    }

    fn add_tags(&mut self, line: &str) -> Result<()> {
        let mut reader = Reader::from_str(line);
        reader.config_mut().check_end_names = false;
        reader.config_mut().allow_unmatched_ends = true;
        loop {
            match reader.read_event() {
                Ok(Event::Start(element)) => self.start_element(&element)?,
                Ok(Event::End(element)) => self.end_element(element.name().0),
                Ok(Event::Empty(element)) if element.name().0 == "g" => self.is_glued = true,
                Ok(Event::Empty(element)) => {
                    self.attributes.start_element(&element, Enclosure::Inline);
                    self.attributes.end_element(true);
                }
                Ok(Event::Comment(comment)) => {
                    if !self.is_order_given
                        && let Some(columns) = Columns::declared_by(&comment)
                    {
                        self.columns = columns;
                        self.sample = None;
                    }
                }
                Ok(Event::Text(text)) if text.chars().all(is_space) => {}
                Ok(Event::Decl(_) | Event::DocType(_) | Event::PI(_)) => {}
                Ok(Event::Eof) => return Ok(()),
                _ => return Err(unexpected(line, "tags or one token")),
            }
        }
    }

    fn start_element(&mut self, element: &BytesStart) -> Result<()> {
        let name = element.name().0;
        if is_sentence(name) {
            self.end_element(name);
        }
        ensure!(
            self.open.len() < MAX_DEPTH,
            "found elements over {MAX_DEPTH} deep, expected fewer"
        );
        self.is_at_boundary |= !self.is_in_sentence();
        self.open.push(name.into());
        self.attributes.start_element(element, Enclosure::Block);
        if is_sentence(name) {
            self.sentence_fields.clone_from(self.attributes.fields());
        }
        Ok(())
    }

    /// Ends the innermost element of this name, if one is open, and all those inside it.
    fn end_element(&mut self, name: &str) {
        if let Some(index) = self.open.iter().rposition(|open| open == name) {
            for _ in self.open.drain(index..) {
                self.attributes.end_element(false);
            }
        }
        self.is_at_boundary |= !self.is_in_sentence();
    }

    fn add_token(&mut self, line: &str, sentence: &mut Record) -> Result<Placement> {
        let [form, tag, lemma, lempos] = self.columns.cells(line);
        let [form, tag, lemma, lempos] = [decode(form), decode(tag), decode(lemma), decode(lempos)];
        if form.is_empty() || (form.len() == line.len() && form.contains(' ')) {
            return Err(unexpected(
                line,
                "a word, a tag and a lemma with tabs between them",
            ));
        }
        let is_closing = form.trim_start_matches(CLOSING).is_empty() || CLITICS.contains(&&*form);
        // A sentence keeps the brackets and quotation marks that close after its stop.
        self.is_after_stop &= !sentence.text.is_empty();
        let has_stopped = self.is_after_stop && !is_closing && tag != CLOSING_QUOTE_TAG;
        if (self.is_at_boundary || has_stopped) && !sentence.text.is_empty() {
            return Ok(Placement::Next);
        }
        self.is_at_boundary = false;
        self.is_after_stop |= is_stop(&form, line) && !self.is_in_sentence();

        if sentence.text.is_empty() {
            sentence.fields.clone_from(if self.is_in_sentence() {
                &self.sentence_fields
            } else {
                self.attributes.fields()
            });
        }
        let span = append_form(&mut sentence.text, &form, self.is_glued || is_closing);
        self.is_glued = form.strip_prefix(OPENING) == Some("");

        let (lempos_lemma, own_tag) = lempos.rsplit_once(['-']).unwrap_or((&lempos, ""));
        let mut lemmas = [&lemma, lempos_lemma].into_iter();
        let lemma = lemmas.find(|it| !NO_LEMMA.contains(it)).unwrap_or_default();
        let annotation = Annotation {
            form: &form,
            lemma,
            tag: &tag,
            own_tag,
        };
        sentence.tokens.push(span, annotation);
        if let Some(sample) = &mut self.sample {
            sample.add(&form, &tag, lemma);
        }
        if let Some(sample) = self.sample.take_if(|sample| sample.is_full()) {
            sample.judge()?;
        }
        Ok(Placement::This)
    }
}

impl LineParser for VerticalParser {
    fn add_line(&mut self, line: &str, sentence: &mut Record) -> Result<Placement> {
        let line = line.trim_matches(is_space);
        if line.is_empty() {
            self.is_at_boundary |= !self.is_in_sentence();
        } else if is_markup(line) {
            self.add_tags(line)?;
        } else {
            return self.add_token(line, sentence);
        }
        Ok(Placement::This)
    }

    fn end_file(&mut self) -> Result<()> {
        self.sample.take().map_or(Ok(()), |sample| sample.judge())
    }
}

/// Whether a line has tags. A token may look like one, but then its last cell does so by itself, as
/// `<unknown>` does, and has no attribute.
fn is_markup(line: &str) -> bool {
    let ends_in_lemma = || {
        let last_cell = line.rsplit_once('\t').map(|(_, cell)| cell);
        last_cell.is_some_and(|cell| cell.starts_with('<') && !cell.contains('"'))
    };
    line.starts_with('<') && line.ends_with('>') && !ends_in_lemma()
}

/// Whether TreeTagger has ended a sentence at this token. Any column may have the tag, so that a
/// run which needs no tags finds the same sentences without knowing the order.
fn is_stop(form: &str, line: &str) -> bool {
    !form.contains(char::is_alphanumeric) && line.split(['\t']).any(|cell| cell == "SENT")
}

fn is_sentence(element_name: &str) -> bool {
    matches!(element_name, "s" | "sentence")
}

/// Trims a cell, and replaces entities such as `&amp;`. Many files also have a bare `&`, which
/// stays.
#[inline]
fn decode(cell: &str) -> Cow<'_, str> {
    let cell = cell.trim_matches(is_space);
    if !cell.bytes().any(|byte| byte == b'&') {
        return cell.into();
    }
    unescape(cell).unwrap_or(cell.into())
}

#[cfg(test)]
mod tests {
    use super::super::buffer::MAX_RECORD_SIZE;
    use super::super::sentences::SentenceReader;
    use super::super::testing::{Open, assert_any_cut_reads_alike, records, without_tokens};
    use super::*;
    use crate::input::generators::fragments;

    const OPEN: Open = |buffer, wanted| {
        let order = ColumnOrder::Assumed { is_relied_on: true };
        let parser = VerticalParser::new(wanted, order);
        Ok(Box::new(SentenceReader::new(buffer, parser)))
    };

    /// Reads lines that have `|` between them.
    fn read(lines: &str) -> String {
        records(&lines.replace('|', "\n"), OPEN)
    }

    /// The same, without the tokens.
    fn texts(lines: &str) -> String {
        without_tokens(&read(lines))
    }

    #[test]
    fn a_line_is_a_word_a_tag_and_a_lemma() {
        assert_eq!(
            read("R&amp;D\tNN\t<unknown>|<\tSYM\t<|New York\tNP\tNew York\tx|&"),
            "1 [] R&D < New York & {R&D=R&D//NN/ <=</</SYM/ New York=New York/New York/NP/ &=&///}"
        );
        assert_eq!(
            read("<!-- #vrt positional-attributes: word ref lemma pos -->|went\t1\tgo\tV"),
            "2 [] went {went=went/go/V/}"
        );
    }

    #[test]
    fn spaces_fall_where_a_writer_puts_them() {
        assert_eq!(
            texts("(|I|do|n't|)|,|a|<g/>|-|<g/>|b|..."),
            "1 [] (I don't), a-b..."
        );
    }

    #[test]
    fn a_sentence_has_the_attributes_of_the_elements_around_it() {
        assert_eq!(
            texts(
                "<text id=\"a>\">|<p><s>|<name id=c>|b|c|</name>||d|\
                 <s id='e'>|e|</p>|f||g|</text>|h"
            ),
            "4 [a>] b c d|10 [e] e|12 [a>] f|14 [a>] g|16 [] h"
        );
    }

    #[test]
    fn a_lempos_is_a_lemma_and_a_short_tag() {
        assert_eq!(
            read(
                "<!-- #vrt positional-attributes: word lempos/ pos tag -->|re-did\tre-do-v\tVVD\tx"
            ),
            "2 [] re-did {re-did=re-did/re-do/VVD/v}"
        );
    }

    #[test]
    fn an_assumed_order_must_look_right() {
        let is_refused = |lines: &str| read(lines).contains("--columns");
        assert!(is_refused("the\tthe\tAT|sea\tsea\tNN"));
        assert!(is_refused(&"sea\tsea|".repeat(300)));
        assert!(is_refused(&"sea\tNN\tsea-n|".repeat(20)));
        assert!(is_refused(&"1\tseas\tsea|".repeat(20)));
        assert!(!is_refused("went\tVVD\tgo|to\tTO"));
        assert!(!is_refused(
            &"Seas\tNNS\tsea|The\tDT\tthe|Xy\tNP\t<unknown>|".repeat(99)
        ));
    }

    #[test]
    fn a_stop_ends_a_sentence_unless_an_element_does() {
        assert_eq!(
            texts("a|?\tSENT|!\t!\tSENT|\"\t''|)|b|SENT\tNP\tSENT|c|.\tSENT|<s>|d|.\tSENT|e"),
            "1 [] a?! \")|6 [] b SENT c.|11 [] d. e"
        );
    }

    #[test]
    fn a_tab_in_a_tag_makes_no_token_of_it() {
        assert_eq!(
            texts("<text n=1\tid=\"a\t<b>\">|<3\tSYM\t<unknown>|<b>\tSYM\t<b>"),
            "2 [a <b>] <3 <b>"
        );
    }

    #[test]
    fn a_bad_line_is_an_error() {
        assert!(read("a|went VBD go").starts_with("in:2: found \"went VBD go\", expected a word"));
        assert!(read("<s>a</s>").ends_with("expected tags or one token"));
        assert!(read(&"<p>|".repeat(1001)).starts_with("in:1001: found elements over 1000 deep"));
        let line = "a".repeat(MAX_RECORD_SIZE / 2) + "\tA|";
        assert!(read(&line.repeat(2)).starts_with("in:2: found a sentence of over 16 MiB"));
    }

    #[test]
    fn no_file_panics_or_depends_on_where_it_is_cut() {
        const LINES: &[&str] = &[
            "é\tA\tb\n",
            "&#0;\n",
            "<s id=1>\n",
            "</s>\n",
            "<p>\n",
            "<g/>\n",
            ".\tSENT\n",
            "</p><p id='&amp;é' id>\n",
            "<!-- #vrt positional-attributes: lemma word word pos -->\n",
        ];
        const PIECES: &[&str] = &["<", ">", "/", "s", "!--", "\t", "&", "'", "=", "é", "\n"];
        assert_any_cut_reads_alike((fragments(LINES, 9), fragments(PIECES, 6)), OPEN);
    }
}
