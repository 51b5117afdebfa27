//! Parses CoNLL-U, the format of Universal Dependencies: <https://universaldependencies.org>.
//!
//! A sentence is some comments, and then a line of ten columns for each word. A contraction has a
//! line of its own above those of its words, with a range such as `2-3` for its ID. In CoNLL-U
//! Plus, the comment `# global.columns` names other columns.

use std::ops::Range;

use anyhow::{Result, bail};

use super::Record;
use super::sentences::{LineParser, Placement, append_form, sort_cells};
use crate::input::annotation::Annotation;
use crate::input::fields::{Fields, WantedFields};
use crate::input::{excerpt, is_space, unexpected};

/// The columns of a file that declares none.
const USUAL_COLUMNS: &str = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC";

/// The columns that are read, each into the slot of its index here.
const SLOTS: [&str; 6] = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "MISC"];
const ID_SLOT: Option<usize> = Some(0);
const FORM_SLOT: Option<usize> = Some(1);

pub struct ConlluParser {
    wanted: WantedFields,
    /// The slot of each column of the file.
    slots: Vec<Option<usize>>,
    has_ids: bool,
    /// These hold for later sentences too.
    document_fields: Fields,
    paragraph_fields: Fields,
    /// The ID of the sentence's last word, or 0.
    last_id: u32,
    /// Whether the last token had no space after it.
    is_glued: bool,
    contraction: Option<Contraction>,
}

/// A token of several words, not all of which have been read.
struct Contraction {
    span: Range<usize>,
    last_id: u32,
    /// The index of its first word among the sentence's tokens.
    first_token: usize,
}

enum Id {
    Word(u32),
    Contraction {
        first: u32,
        last: u32,
    },
    /// A word that is understood but not written.
    EmptyNode,
}

impl Id {
    fn parse(text: &str) -> Option<Self> {
        if let Ok(id) = text.parse() {
            return Some(Self::Word(id));
        }
        let (first, last) = text.split_once(['-', '.'])?;
        let (first, last) = (first.parse().ok()?, last.parse().ok()?);
        Some(if text.contains('-') {
            Self::Contraction { first, last }
        } else {
            Self::EmptyNode
        })
    }
}

impl ConlluParser {
    pub fn new(wanted: WantedFields) -> Self {
        Self {
            wanted,
            slots: slots_of(USUAL_COLUMNS),
            has_ids: true,
            document_fields: Fields::default(),
            paragraph_fields: Fields::default(),
            last_id: 0,
            is_glued: false,
            contraction: None,
        }
    }

    fn add_comment(&mut self, comment: &str, sentence: &mut Record) -> Result<()> {
        let name = comment.split('=').next().unwrap_or_default();
        let name = name.trim_matches(is_space);
        let value = comment
            .split_once('=')
            .map(|(_, value)| value.trim_matches(is_space));
        match name {
            "global.columns" => return self.declare_columns(value.unwrap_or_default()),
            "newdoc" | "newdoc id" => {
                self.document_fields.clear();
                self.paragraph_fields.clear();
            }
            "newpar" | "newpar id" => self.paragraph_fields.clear(),
            _ => {}
        }
        if let Some(value) = value
            && let Some(field) = self.wanted.offer(name)
        {
            let fields = if name.starts_with("newpar") {
                &mut self.paragraph_fields
            } else if name.starts_with("newdoc") || name.starts_with("meta::") {
                &mut self.document_fields
            } else {
                &mut sentence.fields
            };
            fields.set(field, value);
        }
        Ok(())
    }

    fn declare_columns(&mut self, names: &str) -> Result<()> {
        self.slots = slots_of(names);
        self.has_ids = self.slots.contains(&ID_SLOT);
        if !self.slots.contains(&FORM_SLOT) {
            return Err(unexpected(names, "the column FORM among them"));
        }
        Ok(())
    }

    fn add_token(&mut self, line: &str, sentence: &mut Record) -> Result<Placement> {
        let ([id, form, lemma, tag, own_tag, miscellany], count) = sort_cells(line, &self.slots);
        if count < self.slots.len() {
            let (line, expected) = (excerpt(line), self.slots.len());
            bail!("found {count} column(s) in {line}, expected {expected} with tabs between them");
        }
        let id = match Id::parse(id) {
            Some(id) => id,
            None if !self.has_ids => Id::Word(self.last_id + 1),
            None => return Err(unexpected(id, "the number of a word")),
        };
        let (Id::Word(first) | Id::Contraction { first, .. }) = id else {
            return Ok(Placement::This);
        };
        // A blank line need not be relied on, since every sentence counts its words afresh.
        if first <= self.last_id && !sentence.text.is_empty() {
            return Ok(Placement::Next);
        }
        if form.is_empty() {
            bail!(
                "found no word in {}, expected one in the column FORM",
                excerpt(line)
            );
        }

        let span = match (&self.contraction, &id) {
            (Some(contraction), Id::Word(id)) if *id <= contraction.last_id => {
                contraction.span.clone()
            }
            _ => {
                self.end_contraction(sentence);
                let span = append_form(&mut sentence.text, form, self.is_glued);
                self.is_glued = has_no_space_after(miscellany);
                span
            }
        };
        if let Id::Contraction { last, .. } = id {
            self.contraction = Some(Contraction {
                span,
                last_id: last,
                first_token: sentence.tokens.len(),
            });
        } else {
            self.last_id = first;
            let annotation = Annotation {
                form,
                lemma: unless_missing(lemma),
                tag: unless_missing(tag),
                own_tag: unless_missing(own_tag),
            };
            sentence.tokens.push(span, annotation);
        }
        Ok(Placement::This)
    }

    fn end_contraction(&mut self, sentence: &mut Record) {
        if let Some(contraction) = self.contraction.take() {
            sentence
                .tokens
                .divide_span(contraction.first_token, &sentence.text);
        }
    }
}

impl LineParser for ConlluParser {
    fn add_line(&mut self, line: &str, sentence: &mut Record) -> Result<Placement> {
        let line = line.trim_start_matches(is_space);
        // Where a line starts with its word, that may be a hashtag.
        let is_token = self.slots.first() == Some(&FORM_SLOT) && line.contains('\t');
        match line.strip_prefix('#').filter(|_| !is_token) {
            Some(_) if !sentence.text.is_empty() => return Ok(Placement::Next),
            Some(comment) => self.add_comment(comment, sentence)?,
            None if line.is_empty() => {
                if !self.has_ids && !sentence.text.is_empty() {
                    return Ok(Placement::Next);
                }
            }
            None => return self.add_token(line, sentence),
        }
        Ok(Placement::This)
    }

    fn end_sentence(&mut self, sentence: &mut Record) {
        self.end_contraction(sentence);
        self.last_id = 0;
        sentence.fields.override_with(&self.document_fields);
        sentence.fields.override_with(&self.paragraph_fields);
    }
}

fn slots_of(names: &str) -> Vec<Option<usize>> {
    let slot = |name: &str| SLOTS.iter().position(|it| it.eq_ignore_ascii_case(name));
    names.split_whitespace().map(slot).collect()
}

fn has_no_space_after(miscellany: &str) -> bool {
    miscellany != "_" && miscellany.contains("SpaceAfter=No")
}

/// An underscore stands for a value that is not given.
fn unless_missing(value: &str) -> &str {
    if value == "_" { "" } else { value }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::super::sentences::SentenceReader;
    use super::super::testing::{Open, assert_any_cut_reads_alike, records, without_tokens};
    use super::*;
    use crate::input::generators::fragments;

    const OPEN: Open = |buffer, wanted| {
        Ok(Box::new(SentenceReader::new(
            buffer,
            ConlluParser::new(wanted),
        )))
    };

    /// Reads lines that have `|` between them. A word is given by its first five columns, with
    /// spaces between them, and then a `+` if it has no space after it.
    fn read(lines: &str) -> String {
        let expand = |line: &str| match line.strip_suffix(" +") {
            _ if !line.starts_with(char::is_numeric) => line.into(),
            Some(line) => format!("{line} _ _ _ _ A=b|SpaceAfter=No").replace(' ', "\t"),
            None => format!("{line} _ _ _ _ _").replace(' ', "\t"),
        };
        records(&lines.split('|').map(expand).join("\n"), OPEN)
    }

    #[test]
    fn a_sentence_reads_as_it_was_written() {
        assert_eq!(
            read(
                "# id = a=1|# text|1 Go go VERB VB +|1.1 you _ _ _|2 ! _ _ .||1 Now _ _ _|2 _ _ _ _"
            ),
            "3 [a=1] Go! {Go=Go/go/VERB/VB !=!///.}|7 [] Now _ {Now=Now/// _=_///}"
        );
    }

    #[test]
    fn the_words_of_a_contraction_divide_it_if_they_spell_it() {
        assert_eq!(
            read(
                "1-2 don't _ _ _|1 do _ _ _|2 n't _ _ _|\
                 3-4 del _ _ _ +|3 de _ _ _|4 el _ _ _|5 . _ _ _"
            ),
            "1 [] don't del. {do=do/// n't=n't/// del=de/// del=el/// .=.///}"
        );
    }

    #[test]
    fn sentences_part_whatever_became_of_the_blank_lines() {
        let found = read("1 a _ _ _||2 b _ _ _|1-2 cd _ _ _|1 c _ _ _|2 d _ _ _|#|3 e _ _ _");
        assert_eq!(without_tokens(&found), "1 [] a b|4 [] cd|8 [] e");
    }

    #[test]
    fn a_file_may_declare_its_columns() {
        let read = |names, rows| records(&format!("# global.columns = {names}\n{rows}"), OPEN);
        assert_eq!(
            read("ID FORM UPOS NER LEMMA", "1\twent\tVERB\tO\tgo\n"),
            "2 [] went {went=went/go/VERB/}"
        );
        assert_eq!(
            read("FORM XPOS", "a\tA\n#b\tB\n\nc\tC\n"),
            "2 [] a #b {a=a///A #b=#b///B}|5 [] c {c=c///C}"
        );
        assert!(read("ID WORD", "").ends_with("expected the column FORM among them"));
    }

    #[test]
    fn a_bad_line_is_an_error() {
        assert_eq!(
            read("1 a _ _ _|two words"),
            "in:2: found 1 column(s) in \"two words\", expected 10 with tabs between them"
        );
        assert_eq!(
            read("1x a _ _ _"),
            "in:1: found \"1x\", expected the number of a word"
        );
        assert!(read("1  _ _ _").starts_with("in:1: found no word in"));
    }

    #[test]
    fn no_file_panics_or_depends_on_where_it_is_cut() {
        const LINES: &[&str] = &[
            "1\té\t_\t_\t_\t_\t_\t_\t_\t_\n",
            "2\tb\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No\n",
            "1-2\téb\t_\t_\t_\t_\t_\t_\t_\t_\n",
            "2-0\tb\t_\t_\t_\t_\t_\t_\t_\t_\n",
            "1.1\tc\t_\t_\t_\t_\t_\t_\t_\t_\n",
            "# id = 1\n",
            "# global.columns = LEMMA FORM\n",
            "# newdoc id = é\n",
            "\n",
        ];
        const PIECES: &[&str] = &["1", "-", ".", "\t", "#", "=", "é", "\n"];
        assert_any_cut_reads_alike((fragments(LINES, 9), fragments(PIECES, 3)), OPEN);
    }
}
