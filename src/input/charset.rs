//! Which encoding a file is read in, and what to advise when it turns out to be in another.

use std::str::FromStr;

use encoding_rs::{Encoding, UTF_8};

use crate::escape::shell_word;
use crate::name::Name;

/// The encoding of `--encoding`, for the files of a run that do not name their own.
#[derive(Clone, Copy, Debug)]
pub struct Charset {
    encoding: &'static Encoding,
    is_shared: bool,
}

impl Default for Charset {
    fn default() -> Self {
        Self {
            encoding: UTF_8,
            is_shared: false,
        }
    }
}

impl FromStr for Charset {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        Encoding::for_label_no_replacement(label.as_bytes())
            .map(|encoding| Self {
                encoding,
                is_shared: false,
            })
            .ok_or("expected a label such as windows-1252, latin1, utf-16le or shift_jis")
    }
}

impl Charset {
    /// Notes how many files the run reads. Changing the flag for one would garble the others.
    pub fn shared_by(self, files: usize) -> Self {
        Self {
            is_shared: files > 1,
            ..self
        }
    }

    pub fn for_file(self, name: &Name) -> FileEncoding {
        let origin = if self.is_shared {
            Origin::SharedFlag(name.clone())
        } else {
            Origin::Flag
        };
        FileEncoding {
            encoding: self.encoding,
            origin,
        }
    }
}

/// The encoding of one file, unless that starts with a byte-order mark.
#[derive(Clone)]
pub struct FileEncoding {
    pub(super) encoding: &'static Encoding,
    origin: Origin,
}

/// What chose a file's encoding, and so what the user must change if it is wrong.
#[derive(Clone)]
enum Origin {
    Flag,
    /// The flag, which applies to other files besides this one.
    SharedFlag(Name),
    Declaration,
    Format,
}

impl FileEncoding {
    /// For a format that is in UTF-8 whatever the flag says.
    pub fn of_format() -> Self {
        Self {
            encoding: UTF_8,
            origin: Origin::Format,
        }
    }

    /// What a file says of itself. If that could be read as ASCII, it is not UTF-16.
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

    /// What to do about a file that does not decode, and may be in the encoding `likely`.
    pub(super) fn advice(&self, likely: &str) -> Option<String> {
        match &self.origin {
            Origin::Flag => Some(format!(
                "name the file's encoding, as in --encoding {likely}"
            )),
            Origin::SharedFlag(name) => Some(format!(
                "--encoding {likely} would apply to all the files, so if they differ, \
                 convert this one, as in: {}",
                conversion(name, likely, self.encoding.name())
            )),
            Origin::Declaration => Some("correct the encoding that the file declares".into()),
            Origin::Format => None,
        }
    }
}

/// A shell command that converts a file in place, so that its folder holds no second copy.
fn conversion(name: &Name, from: &str, to: &str) -> String {
    let iconv = format!("iconv -f {from} -t {to}");
    if name.is_stdin() {
        return format!("... | {iconv} | wordgames ...");
    }
    // A name that starts with a dash would pass for an option.
    let path = if name.as_str().starts_with('-') {
        "./"
    } else {
        ""
    }
    .to_owned()
        + name.as_str();
    let (unpack, path) = match path.rsplit_once('.') {
        Some((stem, extension)) if extension.eq_ignore_ascii_case("gz") => (
            format!("gunzip {} && ", shell_word(&path)),
            shell_word(stem),
        ),
        _ => (String::new(), shell_word(&path)),
    };
    format!("{unpack}{iconv} {path} > {path}.new && mv {path}.new {path}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_fits_the_file() {
        let command = |path: &str| conversion(&Name::of(path.as_ref()), "a", "b");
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
