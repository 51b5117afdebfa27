//! Parses vertical text (`.vrt`), as the Corpus Workbench, Sketch Engine and TreeTagger write it.
//!
//! A line is a token, with tabs between its word, its tag and its lemma. Other lines have tags as
//! in XML, such as `<text id="a">` and `<s>`, though the file need not be well-formed.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::Record;
use super::sentences::{LineParser, Placement, append_form};
use crate::input::annotation::Annotation;
use crate::input::attributes::{AttributeStack, Enclosure};
use crate::input::fields::{FieldFinder, Fields};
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

pub struct VerticalParser {
    attributes: AttributeStack,
    /// The names of the open elements, the outermost first.
    open: Vec<String>,
    /// The fields where the last `<s>` started. Elements inside it add nothing to them.
    sentence_fields: Fields,
    columns: Columns,
    /// Whether the next token starts a sentence.
    is_at_boundary: bool,
    is_glued: bool,
}

/// Where a line has each part of its annotation.
struct Columns {
    form: usize,
    tag: Option<usize>,
    lemma: Option<usize>,
}

impl Columns {
    /// The columns that a comment such as `#vrt positional-attributes: word lemma pos` names.
    fn declared_by(comment: &str) -> Option<Self> {
        let (_, names) = comment.split_once("positional-attributes:")?;
        let column = |wanted| names.split_whitespace().position(|name| name == wanted);
        Some(Self {
            form: column("word")?,
            tag: column("pos").or(column("tag")),
            lemma: column("lemma"),
        })
    }
}

impl VerticalParser {
    pub fn new(finder: FieldFinder) -> Self {
        Self {
            attributes: AttributeStack::new(finder),
            open: Vec::new(),
            sentence_fields: Fields::default(),
            columns: Columns {
                form: 0,
                tag: Some(1),
                lemma: Some(2),
            },
            is_at_boundary: false,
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
                    if let Some(columns) = Columns::declared_by(&comment) {
                        self.columns = columns;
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

    fn add_token(&mut self, line: &str, sentence: &mut Record) -> Result<()> {
        let mut cells = [""; 3];
        let Columns { form, tag, lemma } = self.columns;
        // Splitting at a lone `char` calls `memchr`, which costs more than it saves on cells this
        // short. An array of characters is matched by a plain loop.
        for (column, text) in line.split(['\t']).enumerate() {
            if let Some(index) = [Some(form), tag, lemma]
                .iter()
                .position(|&it| it == Some(column))
            {
                cells[index] = text;
            }
        }
        let [form, tag, lemma] = cells.map(|cell| decode(cell.trim_matches(is_space)));
        if form.is_empty() || (form.len() == line.len() && form.contains(' ')) {
            return Err(unexpected(
                line,
                "a word, a tag and a lemma with tabs between them",
            ));
        }
        // These are TreeTagger's and Korp's ways to give no lemma.
        let has_lemma = !matches!(&*lemma, "<unknown>" | "@card@" | "_");

        if sentence.text.is_empty() {
            sentence.fields.clone_from(if self.is_in_sentence() {
                &self.sentence_fields
            } else {
                self.attributes.fields()
            });
        }
        let is_closing = form.trim_start_matches(CLOSING).is_empty() || CLITICS.contains(&&*form);
        let span = append_form(&mut sentence.text, &form, self.is_glued || is_closing);
        self.is_glued = form.strip_prefix(OPENING) == Some("");
        self.is_at_boundary = false;
        let annotation = Annotation {
            form: &form,
            lemma: if has_lemma { &lemma } else { "" },
            tag: &tag,
            own_tag: "",
        };
        sentence.tokens.push(span, annotation);
        Ok(())
    }
}

impl LineParser for VerticalParser {
    fn add_line(&mut self, line: &str, sentence: &mut Record) -> Result<Placement> {
        let line = line.trim_matches(is_space);
        if line.is_empty() {
            self.is_at_boundary |= !self.is_in_sentence();
        } else if line.starts_with('<') && line.ends_with('>') && !line.contains('\t') {
            self.add_tags(line)?;
        } else if self.is_at_boundary && !sentence.text.is_empty() {
            return Ok(Placement::Next);
        } else {
            self.add_token(line, sentence)?;
        }
        Ok(Placement::This)
    }
}

fn is_sentence(element_name: &str) -> bool {
    matches!(element_name, "s" | "sentence")
}

/// Replaces entities such as `&amp;`. Many files also have a bare `&`, which stays.
fn decode(cell: &str) -> Cow<'_, str> {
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

    const OPEN: Open = |buffer, finder| {
        Ok(Box::new(SentenceReader::new(
            buffer,
            VerticalParser::new(finder),
        )))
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
            "</p><p id='&amp;é' id>\n",
            "<!-- #vrt positional-attributes: lemma word word pos -->\n",
        ];
        const PIECES: &[&str] = &["<", ">", "/", "s", "!--", "\t", "&", "'", "=", "é", "\n"];
        assert_any_cut_reads_alike((fragments(LINES, 9), fragments(PIECES, 6)), OPEN);
    }
}
