//! The tokens of an annotated text: where each stands, and its lemma and tags.
//!
//! A token's annotation is *packed* into one string. A text repeats the same few thousand of these,
//! so they can be looked up and counted just as the spellings of plain words are.

use std::ops::Range;

/// Goes before each part of a packed annotation. No text has this character.
const MARK: char = '\0';
/// How a packed annotation ends if both of its tags are empty.
const NO_TAGS: &str = "\0\0";

/// Stands between the members of a set, as in `fallen|fällen`, and often around them too.
pub const SET_MARK: char = '|';

/// What a file says of one token. A part that it leaves out is empty.
#[derive(Clone, Copy, Default)]
pub struct Annotation<'a> {
    /// The token as it is written.
    pub form: &'a str,
    pub lemma: &'a str,
    /// The part of speech. In CoNLL-U it is the universal one (UPOS).
    pub tag: &'a str,
    /// In CoNLL-U, the tag in the language's own scheme (XPOS).
    pub own_tag: &'a str,
}

impl<'a> Annotation<'a> {
    #[inline]
    pub fn is_packed_in(text: &str) -> bool {
        text.starts_with(MARK)
    }

    /// The members of its lemma, which may be a set.
    pub fn lemmas(self) -> impl Iterator<Item = &'a str> {
        // The bar of a word such as `a|b` divides nothing.
        let is_set = !self.form.contains(SET_MARK);
        let members = self.lemma.split(move |it| is_set && it == SET_MARK);
        members.filter(|member| !member.is_empty())
    }

    /// Returns `None` if `text` is a plain word.
    pub fn unpack(text: &'a str) -> Option<Self> {
        let mut parts = text.strip_prefix(MARK)?.split(MARK);
        Some(Self {
            form: parts.next()?,
            lemma: parts.next()?,
            tag: parts.next()?,
            own_tag: parts.next()?,
        })
    }
}

/// Tokens in text order.
#[derive(Default)]
pub struct Tokens {
    entries: Vec<Entry>,
    /// The annotations, one after another.
    packed: String,
}

struct Entry {
    /// The token's bytes in its text. The words of a contraction may share theirs.
    span: Range<usize>,
    packed: Range<usize>,
    form_length: usize,
}

impl Entry {
    fn form<'a>(&self, all_packed: &'a str) -> &'a str {
        &all_packed[self.packed.start + MARK.len_utf8()..][..self.form_length]
    }
}

impl Tokens {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Roughly their bytes of memory.
    pub fn size(&self) -> usize {
        self.packed.len() + self.entries.len() * size_of::<Entry>()
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.packed.clear();
    }

    pub fn push(&mut self, span: Range<usize>, annotation: Annotation) {
        let start = self.packed.len();
        let Annotation {
            form,
            lemma,
            tag,
            own_tag,
        } = annotation;
        for part in [form, lemma, tag, own_tag] {
            self.packed.push(MARK);
            self.packed.push_str(part);
        }
        self.entries.push(Entry {
            span,
            packed: start..self.packed.len(),
            form_length: form.len(),
        });
    }

    /// Adds those of the `others` whose form `is_wanted`.
    pub fn extend_with(&mut self, others: &Self, is_wanted: impl Fn(&str) -> bool) {
        let start = self.packed.len();
        self.packed.push_str(&others.packed);
        for entry in &others.entries {
            if is_wanted(entry.form(&others.packed)) {
                self.entries.push(Entry {
                    span: entry.span.clone(),
                    packed: start + entry.packed.start..start + entry.packed.end,
                    form_length: entry.form_length,
                });
            }
        }
    }

    /// Gives each token from the index `first` on its own part of their shared span, if their forms
    /// together spell it. So `do` and `n't` divide `don't`, but `de` and `el` share `del`.
    pub fn divide_span(&mut self, first: usize, text: &str) {
        let parts = &mut self.entries[first..];
        let Some(span) = parts.first().map(|part| part.span.clone()) else {
            return;
        };
        let joined: String = parts.iter().map(|part| part.form(&self.packed)).collect();
        if joined == text[span.clone()] {
            let mut start = span.start;
            for part in parts {
                part.span = start..start + part.form_length;
                start = part.span.end;
            }
        }
    }

    /// The packed annotation of each token.
    pub fn packed(&self) -> impl Iterator<Item = &str> {
        let entries = self.entries.iter();
        entries.map(|entry| &self.packed[entry.packed.clone()])
    }

    pub fn annotations(&self) -> impl Iterator<Item = Annotation<'_>> {
        self.packed().filter_map(Annotation::unpack)
    }

    /// The form of the first token that has no tag. This is quicker than unpacking them all.
    pub fn first_untagged(&self) -> Option<&str> {
        let is_untagged = |entry: &&Entry| self.packed[entry.packed.clone()].ends_with(NO_TAGS);
        let entry = self.entries.iter().find(is_untagged)?;
        Some(entry.form(&self.packed))
    }

    pub fn first_with_several_lemmas(&self) -> Option<Annotation<'_>> {
        // Most texts have no set, and need not be unpacked.
        self.packed.find(SET_MARK)?;
        self.annotations().find(|it| it.lemmas().nth(1).is_some())
    }

    pub fn slice(&self, indices: Range<usize>) -> TokenSlice<'_> {
        TokenSlice {
            entries: &self.entries[indices],
            packed: &self.packed,
        }
    }
}

/// The tokens of one text.
#[derive(Clone, Copy)]
pub struct TokenSlice<'a> {
    entries: &'a [Entry],
    packed: &'a str,
}

impl<'a> TokenSlice<'a> {
    /// The span and the packed annotation of each token that starts in `range`.
    pub fn starting_in(self, range: Range<usize>) -> impl Iterator<Item = (Range<usize>, &'a str)> {
        let index_at = |offset| {
            self.entries
                .partition_point(|entry| entry.span.start < offset)
        };
        let entries = &self.entries[index_at(range.start)..index_at(range.end)];
        entries
            .iter()
            .map(move |entry| (entry.span.clone(), &self.packed[entry.packed.clone()]))
    }
}
