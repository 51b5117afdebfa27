//! Which encoding a file is read in, and what to advise when it turns out to be in another.
//!
//! A run has one [`Charset`], and each file gets a [`FileEncoding`]: from the charset, from the
//! file's own declaration or from its format. The advice depends on which of those it was.

use std::str::FromStr;

use encoding_rs::{Encoding, UTF_8};

use crate::escape::shell_word;
use crate::name::Name;

/// The encoding that the user chose for all files that do not name their own. The default is UTF-8.
#[derive(Clone, Copy, Debug)]
pub struct Charset {
    encoding: &'static Encoding,
}

impl Default for Charset {
    fn default() -> Self {
        Self { encoding: UTF_8 }
    }
}

impl FromStr for Charset {
    type Err = &'static str;

    /// Parses a label of the WHATWG Encoding Standard.
    fn from_str(label: &str) -> Result<Self, Self::Err> {
        let Some(encoding) = Encoding::for_label_no_replacement(label.as_bytes()) else {
            return Err("expected a label such as windows-1252, latin1, utf-16le or shift_jis");
        };
        Ok(Self { encoding })
    }
}

impl Charset {
    pub fn is_utf8(self) -> bool {
        self.encoding == UTF_8
    }

    /// The encoding of the file `name`, if it does not declare one.
    pub fn for_file(self, name: &Name) -> FileEncoding {
        FileEncoding {
            encoding: self.encoding,
            origin: Origin::Charset(name.clone()),
        }
    }
}

/// The encoding that one file is read in, unless the file starts with a byte-order mark.
#[derive(Clone)]
pub struct FileEncoding {
    pub(super) encoding: &'static Encoding,
    origin: Origin,
}

/// Where a file's encoding came from, and so what the user must change if it is wrong.
#[derive(Clone)]
enum Origin {
    /// The run's [`Charset`], which applies to any other files besides the one named here.
    Charset(Name),
    /// The file itself, as in HTML's `<meta charset>`.
    Declaration,
    /// The file's format, which the user cannot change.
    Format,
}

impl FileEncoding {
    /// UTF-8, for a format that the user's choice does not apply to, such as a Word file.
    pub fn fixed_utf8() -> Self {
        Self {
            encoding: UTF_8,
            origin: Origin::Format,
        }
    }

    /// The encoding that a file declares with `label`, or `None` if the label is unknown.
    ///
    /// A label for UTF-16 gives UTF-8: the declaration was read as ASCII, so the file cannot be in
    /// UTF-16.
    pub fn declared(label: &[u8]) -> Option<Self> {
        let encoding = Encoding::for_label_no_replacement(label)?.output_encoding();
        Some(Self {
            encoding,
            origin: Origin::Declaration,
        })
    }

    pub fn is_utf8(&self) -> bool {
        self.encoding == UTF_8
    }

    /// What the user can do about a file that does not decode, and may be in `likely_encoding`.
    pub(super) fn advice(&self, likely_encoding: &str) -> Option<String> {
        let advice = match &self.origin {
            Origin::Charset(name) => {
                let command = conversion_command(name, likely_encoding, self.encoding.name());
                format!(
                    "name the encoding, as in --encoding {likely_encoding}, \
                     or if other files differ, convert this one: {command}"
                )
            }
            Origin::Declaration => "correct the encoding that the file declares".into(),
            Origin::Format => return None,
        };
        Some(advice)
    }
}

/// A shell command that converts a file from one encoding to another. It does so in place, because
/// a second copy in the same folder would be read as well.
fn conversion_command(name: &Name, from: &str, to: &str) -> String {
    let iconv = format!("iconv -f {from} -t {to}");
    if name.is_stdin() {
        return format!("... | {iconv} | wordgames ...");
    }
    let convert = |path: &str| {
        let path = shell_word(path);
        format!("{iconv} {path} > {path}.new && mv {path}.new {path}")
    };

    let mut path = name.as_str().to_owned();
    // A name that starts with a dash would be taken for an option.
    if path.starts_with('-') {
        path.insert_str(0, "./");
    }
    match path.rsplit_once('.') {
        Some((stem, extension)) if extension.eq_ignore_ascii_case("gz") => {
            format!("gunzip {} && {}", shell_word(&path), convert(stem))
        }
        _ => convert(&path),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_conversion_command_suits_the_name_of_the_file() {
        let command = |path: &str| conversion_command(&Name::of(path.as_ref()), "a", "b");
        assert_eq!(
            command("-x y"),
            "iconv -f a -t b './-x y' > './-x y'.new && mv './-x y'.new './-x y'"
        );
        assert_eq!(
            command("x.gz"),
            "gunzip x.gz && iconv -f a -t b x > x.new && mv x.new x"
        );
        assert_eq!(command("-"), "... | iconv -f a -t b | wordgames ...");
    }
}
