//! A field is a named fact about some text, such as a column of its row or an attribute of its
//! element.
//!
//! A file may have hundreds of fields, and a run asks for two or three. So a reader offers each
//! name to the [`WantedFields`], and keeps a value only if the name is wanted.

use std::sync::Arc;

use anyhow::{Error, Result, anyhow};
use compact_str::{CompactString, CompactStringExt};
use foldhash::HashMap;
use icu_normalizer::ComposingNormalizerBorrowed as Normalizer;
use itertools::Itertools;
use parking_lot::Mutex;
use smallvec::SmallVec;

use super::shared_text::SharedText;
use super::text::{excerpt, split_at_spaces};

/// The most names that a message lists.
const MAX_LISTED: usize = 50;

/// Identifies one of the [`WantedFields`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FieldId(usize);

/// The values that some text has for the wanted fields. The usual one or two need no allocation.
#[derive(Clone, Default, PartialEq)]
pub struct Fields(SmallVec<[Option<SharedText>; 2]>);

impl Fields {
    pub fn get(&self, field: FieldId) -> Option<&SharedText> {
        self.0.get(field.0)?.as_ref()
    }

    pub fn set(&mut self, field: FieldId, value: &str) {
        if self.0.len() <= field.0 {
            self.0.resize(field.0 + 1, None);
        }
        // The rows of a table often repeat a value, which then needs no allocation.
        if self.0[field.0].as_deref() != Some(value) {
            self.0[field.0] = Some(value.into());
        }
    }

    /// Takes each value that `other` has.
    pub fn override_with(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), None);
        for (value, new) in self.0.iter_mut().zip(&other.0) {
            if new.is_some() {
                value.clone_from(new);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// Knows which fields are wanted, and remembers the names that it has been offered. Its clones
/// share that memory, so that it tells at the end whether any file had a field.
#[derive(Clone, Default)]
pub struct WantedFields {
    /// Indexed by field ID.
    fields: Vec<WantedField>,
    /// The first names that were offered, and any later ones that are wanted.
    offered: Arc<Mutex<Vec<String>>>,
    /// The names that this clone has been offered, each with its ID if it is wanted. This cache
    /// spares most calls the lock.
    known: HashMap<CompactString, Option<FieldId>>,
}

#[derive(Clone)]
struct WantedField {
    name: String,
    /// Whether it is an error that the texts lack it.
    is_required: bool,
}

impl WantedFields {
    /// Adds a field to those that are wanted.
    pub fn want(&mut self, name: &str, is_required: bool) -> FieldId {
        self.known.clear();
        self.id_of(name).unwrap_or_else(|| {
            let name = name.into();
            self.fields.push(WantedField { name, is_required });
            FieldId(self.fields.len() - 1)
        })
    }

    /// A clone that does not require the fields that `is_optional` picks.
    pub fn without_requiring(&self, is_optional: impl Fn(FieldId) -> bool) -> Self {
        let mut clone = self.clone();
        for (index, field) in clone.fields.iter_mut().enumerate() {
            field.is_required &= !is_optional(FieldId(index));
        }
        clone
    }

    /// The ID of the field `name`, if it is wanted.
    pub fn id_of(&self, name: &str) -> Option<FieldId> {
        let mut wanted = self.fields.iter();
        let index = wanted.position(|field| is_same_name(&field.name, name))?;
        Some(FieldId(index))
    }

    pub fn wants_any(&self) -> bool {
        !self.fields.is_empty()
    }

    /// A field's name as the user wrote it.
    pub fn name_of(&self, field: FieldId) -> &str {
        &self.fields[field.0].name
    }

    /// Whether any wanted field has a name such as `user.name`, which lies inside another.
    pub fn wants_nested(&self) -> bool {
        self.fields.iter().any(|field| field.name.contains('.'))
    }

    /// As [`Self::id_of`], and remembers that some text has this field.
    pub fn offer(&mut self, name: &str) -> Option<FieldId> {
        if let Some(&id) = self.known.get(name) {
            return id;
        }
        let id = self.id_of(name);
        if id.is_some() || self.known.len() <= MAX_LISTED {
            self.known.insert(name.into(), id);
            let mut offered = self.offered.lock();
            let is_new = !offered.iter().any(|known| is_same_name(known, name));
            if is_new && (id.is_some() || offered.len() <= MAX_LISTED) {
                offered.push(name.into());
            }
        }
        id
    }

    /// Fails if a required field is not among `names`.
    pub fn require_among(&self, names: &[String]) -> Result<()> {
        for wanted in self.fields.iter().filter(|wanted| wanted.is_required) {
            if !names.iter().any(|name| is_same_name(name, &wanted.name)) {
                return Err(missing_field(&wanted.name, names));
            }
        }
        Ok(())
    }

    /// Fails if some required field has been offered neither here nor to any clone.
    pub fn require_offered(&self) -> Result<()> {
        // Documents are read side by side, so the names come in no fixed order.
        self.require_among(&self.offered.lock().iter().cloned().sorted().collect_vec())
    }
}

/// The error for a field that is not among those `found`.
pub fn missing_field(name: &str, found: &[String]) -> Error {
    let name = excerpt(name);
    let mut quoted = found.iter().map(|field| excerpt(field));
    let listed = quoted.by_ref().take(MAX_LISTED).join(", ");
    let others = if quoted.len() > 0 { " and more" } else { "" };
    match found.len() {
        0 => anyhow!("found no fields, expected {name}"),
        1 => anyhow!("found the field {listed}, expected {name}"),
        _ => anyhow!("found the fields {listed}{others}, expected {name}"),
    }
}

/// Whether a reader would take these for the same name.
pub fn is_same_name(name: &str, other: &str) -> bool {
    let is_simple = |name: &str| name.bytes().all(|byte| byte.is_ascii_graphic());
    if is_simple(name) && is_simple(other) {
        return name.eq_ignore_ascii_case(other);
    }
    fold(name) == fold(other)
}

/// The form in which names and values are compared: tidy, with composed accents and in lower case.
pub fn fold(text: &str) -> CompactString {
    let mut tidied = tidy(text);
    if tidied.is_ascii() {
        tidied.make_ascii_lowercase();
        return tidied;
    }
    // A sigma that is final in a pattern, before a `*`, is not final in the value.
    let lower_case = tidied.to_lowercase().replace('ς', "σ");
    Normalizer::new_nfc().normalize(&lower_case).into()
}

/// `text` on one line, with single spaces and none at either end.
pub fn tidy(text: &str) -> CompactString {
    // A table may have a value like this in each of a million rows.
    if text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return text.into();
    }
    split_at_spaces(text).join_compact(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_the_same_in_any_case_spacing_and_composition() {
        assert!(is_same_name("Text", "tEXT"));
        assert!(is_same_name(" Anne\u{301}e\nde vie\u{a0}", "ANNÉE de vie"));
        assert!(!is_same_name("année", "annee"));
    }

    #[test]
    fn a_wanted_field_is_found_after_any_number_of_others() {
        let mut wanted = WantedFields::default();
        let year = wanted.want("year", true);
        let mut clone = wanted.clone();
        for number in 0..1000 {
            assert_eq!(clone.offer(&format!("f{number}")), None);
        }
        let error = wanted.require_offered().unwrap_err();
        let message = error.to_string();
        assert!(message.ends_with("\"f8\" and more, expected \"year\""));

        assert_eq!(clone.offer("Year"), Some(year));
        assert!(wanted.require_offered().is_ok());
    }
}
