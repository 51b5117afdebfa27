//! Makes the title of an HTML document, for a reader who did not see the command that made it.

use std::path::Path;

use itertools::Itertools;

use super::args::Args;
use crate::concordance::report::html::FrontMatter;
use crate::concordance::sources::FileLists;
use crate::concordance::sources::options::SourceOptions;
use crate::concordance::text::headwords::Layer;
use crate::name::{Name, and_more};

pub fn of(args: &Args, sources: &SourceOptions, files: &FileLists) -> FrontMatter {
    let first = sources.inputs.first().map(|path| short_name(path));
    let others = and_more(sources.inputs.len().saturating_sub(1));
    let mut subtitle = contents(args, sources, files);
    if let Some(field) = args.by.as_ref().filter(|_| args.divides_list()) {
        subtitle += &format!(", by {field}");
    }
    if let Some(neighbour) = &args.near {
        subtitle += &format!(" near “{neighbour}”");
    }
    if !args.conditions.is_empty() {
        let conditions = args.conditions.iter().map(|it| &it.written).join(" and ");
        subtitle += &format!(", where {conditions}");
    }
    FrontMatter {
        title: first.unwrap_or_default() + &others,
        subtitle,
        language_code: args.language.as_ref().map_or("", |tag| tag.code()).into(),
        language: sources.language,
    }
}

/// What the document lists.
fn contents(args: &Args, sources: &SourceOptions, files: &FileLists) -> String {
    let quoted = |queries: &[String]| queries.iter().map(|it| format!("“{it}”")).join(", ");
    let reference = args.against.as_ref().or(args.against_counts.as_ref());
    let is_own_reference = reference.is_some_and(|it| sources.inputs.contains(it));
    if let Some(size) = args.sample {
        format!("A sample of {size} uses of {}", quoted(&args.kwic))
    } else if let Some(top) = args.top.filter(|_| args.shows_hits()) {
        format!("The first {top} uses of {}", quoted(&args.kwic))
    } else if !args.kwic.is_empty() {
        format!("Uses of {}", quoted(&args.kwic))
    } else if !args.collocates.is_empty() {
        format!("Collocates of {}", quoted(&args.collocates))
    } else if !args.dispersion.is_empty() {
        format!("Dispersion of {}", quoted(&args.dispersion))
    } else if files.compares_groups() || (is_own_reference && !args.conditions.is_empty()) {
        "Keywords against the rest".into()
    } else if let Some(reference) = reference {
        format!("Keywords against {}", short_name(reference))
    } else {
        let entries = match sources.layer {
            Layer::Word => "words",
            Layer::Lemma => "lemmas",
            Layer::Tag => "tags",
        };
        match sources.gram_length {
            1 => format!("A concordance of {entries}"),
            length => format!("A concordance of runs of {length} {entries}"),
        }
    }
}

/// The name of a file or a folder, without the folders that lead to it.
fn short_name(path: &Path) -> String {
    Name::of(path.file_name().map_or(path, Path::new)).to_string()
}
