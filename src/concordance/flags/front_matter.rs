//! Makes the title of an HTML document, for a reader who did not see the command that made it.

use std::path::{Path, is_separator};

use itertools::Itertools;

use super::args::Args;
use crate::concordance::corpus::condition::Condition;
use crate::concordance::report::html::FrontMatter;
use crate::concordance::sources::FileLists;
use crate::concordance::sources::common_folder::{CommonFolder, in_full};
use crate::concordance::sources::options::SourceOptions;
use crate::concordance::text::headwords::Layer;
use crate::input::fields::is_same_name;
use crate::name::{Name, and_more};

pub fn of(
    args: &Args,
    sources: &SourceOptions,
    files: &FileLists,
    folder: &CommonFolder,
) -> FrontMatter {
    let first = sources.inputs.first().map(|path| short_name(path));
    let inputs = first.unwrap_or_default() + &and_more(sources.inputs.len().saturating_sub(1));
    FrontMatter {
        title: args.title.clone().unwrap_or(inputs),
        subtitle: contents(args, sources, files) + &qualifications(args, folder),
        is_selection: !args.conditions.is_empty(),
        language_code: args.language.as_ref().map_or("", |tag| tag.code()).into(),
        language: sources.language,
    }
}

/// What the document lists.
fn contents(args: &Args, sources: &SourceOptions, files: &FileLists) -> String {
    let quoted = |queries: &[String]| queries.iter().map(|it| format!("“{it}”")).join(", ");
    if !args.kwic.is_empty() {
        format!("Uses of {}", quoted(&args.kwic))
    } else if !args.collocates.is_empty() {
        format!("Collocates of {}", quoted(&args.collocates))
    } else if !args.dispersion.is_empty() {
        format!("Dispersion of {}", quoted(&args.dispersion))
    } else if let Some(reference) = args.against.as_ref().or(args.against_counts.as_ref()) {
        let is_divided = args.conditions.iter().any(|it| !it.is_exclusion);
        let is_rest = files.compares_groups() || (is_divided && files.share_a_file());
        let rest = if is_rest { "the rest of " } else { "" };
        format!("Keywords against {rest}{}", short_name(reference))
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

/// Whatever makes the document have more, or less, than its contents would lead one to expect.
fn qualifications(args: &Args, folder: &CommonFolder) -> String {
    let conditions = args.conditions.iter().map(|it| describe(it, folder));
    let conditions = Some(conditions.format(" and ").to_string()).filter(|it| !it.is_empty());
    let groups = args.by.as_ref().map_or("files", |_| "groups");
    let list_length = args.top.filter(|_| !args.shows_hits());
    let clauses = [
        args.near.as_ref().map(|it| format!(" near “{it}”")),
        args.gap.map(|it| format!(", with a gap of up to {it}")),
        (args.by.as_ref().filter(|_| args.divides_list())).map(|it| format!(", by {it}")),
        conditions.map(|it| format!(", where {it}")),
        args.stop_words
            .as_ref()
            .map(|_| ", without stop words".into()),
        args.min_count
            .map(|it| format!(", with a count of {it} or more")),
        args.min_files
            .map(|it| format!(", in {it} or more {groups}")),
        list_length.map(|it| format!(", listing at most {it}")),
    ];
    clauses.into_iter().flatten().collect()
}

fn describe(condition: &Condition, folder: &CommonFolder) -> String {
    let is_of_paths = ["file", "folder"]
        .iter()
        .any(|it| is_same_name(it, &condition.field));
    match condition.written.split_once('=') {
        Some((_, "")) if condition.is_exclusion => format!("{} is not empty", condition.field),
        Some((start, values)) if is_of_paths && values.contains(is_separator) => {
            let values = values.split('|').map(|value| folder.shorten(value));
            format!("{start}={}", values.format("|"))
        }
        _ => condition.written.clone(),
    }
}

/// The name of a file or a folder, without the folders that lead to it.
fn short_name(path: &Path) -> String {
    Name::of(in_full(path).file_name().map_or(path, Path::new)).to_string()
}
