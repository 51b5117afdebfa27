//! Resolves the flags of `concordance` into one [`Job`].

use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use super::args::{Args, UnitKind};
use super::{checks, front_matter, view};
use crate::cli::refuse;
use crate::concordance::corpus::options::Within;
use crate::concordance::corpus::selection::{Citation, FieldOptions, Selection};
use crate::concordance::report::ReportOptions;
use crate::concordance::report::html::FrontMatter;
use crate::concordance::sources::FileLists;
use crate::concordance::sources::common_folder::CommonFolder;
use crate::concordance::sources::options::SourceOptions;
use crate::concordance::text::language::Language;
use crate::concordance::text::language_tag::LanguageTag;
use crate::concordance::text::sentences::SentenceRules;
use crate::concordance::text::spelling::Case;
use crate::concordance::text::word::WordOptions;
use crate::concordance::views::View;
use crate::concordance::views::layout::Layout;
use crate::input::fields::fold;
use crate::name::Name;
use crate::output::{Terminal, hint, warn};
use crate::warning::Warning;

/// All that a run is to do.
pub struct Job {
    pub sources: SourceOptions,
    pub files: FileLists,
    pub view: View,
    pub report: ReportOptions,
}

/// Fails if the flags make no sense together, and warns of any that look like a mistake.
pub fn resolve(args: &Args) -> Result<Job> {
    let mut sources = source_options(args)?;
    checks::refuse_flags_without_effect(args)?;
    warn_of_pdf_output(&sources.out);
    if args.sections.is_some() && !sources.selection.divides_files() && !args.shows_places() {
        let advice = "all sections are counted together; for each apart, add --by section";
        hint(Warning::new(advice));
    }

    // What a query means depends on whether the files have lemmas and tags.
    let files = FileLists::find(&sources)?;
    let terminal = Terminal::of(&sources.out);
    let view = view::resolve(args, &sources, &files, terminal)?;

    // Whoever asks for a view and names two paths may have meant both to be read.
    let is_path_in_doubt =
        args.output.is_none() && args.paths.len() > 1 && !matches!(view, View::Plain);
    if is_path_in_doubt && sources.out.is_dir() {
        let name = Name::of(&sources.out);
        return refuse(format!("{name} is a folder; to read it too, add -o -"));
    }
    let texts = files.texts().iter();
    let (file_names, front) = if args.format().is_html() {
        let folder = CommonFolder::of(files.texts());
        sources.selection.file_names = texts.map(|path| folder.name_of(path)).collect();
        let front = front_matter::of(args, &sources, &files, &folder);
        (sources.selection.file_names.clone(), front)
    } else {
        let front = FrontMatter {
            title: args.title.clone().unwrap_or_default(),
            ..FrontMatter::default()
        };
        (texts.map(|path| Name::of(path)).collect(), front)
    };
    let report = ReportOptions {
        path: sources.out.clone(),
        is_path_in_doubt,
        layout: Layout {
            format: args.format(),
            terminal,
            files: file_names,
            has_labels: sources.selection.shows_labels(),
            cites_sections: matches!(sources.selection.citation, Citation::Section),
            further_fields: args.cite.iter().skip(1).cloned().collect(),
        },
        front,
    };
    Ok(Job {
        sources,
        files,
        view,
        report,
    })
}

fn source_options(args: &Args) -> Result<SourceOptions> {
    Ok(SourceOptions {
        inputs: inputs(args)?,
        reference: args.against.clone(),
        is_by_group: args.divides_list(),
        reference_counts: args.against_counts.clone(),
        stop_words: args.stop_words.clone(),
        lemma_list: args.lemmas.clone(),
        charset: args.general.encoding,
        language: language(args)?,
        layer: args.layer.unwrap_or_default(),
        gram_length: args.ngrams.unwrap_or(1).into(),
        text_fields: text_fields(args),
        columns: args.columns.clone(),
        has_labels: args.labels,
        is_tagged: args.tagged,
        cleans: args.clean,
        within: within(args),
        selection: selection(args),
        out: args.out().into(),
    })
}

fn inputs(args: &Args) -> Result<Vec<PathBuf>> {
    match (&args.output, args.paths.as_slice()) {
        (Some(_), inputs) => Ok(inputs.to_vec()),
        (None, [input] | [input, _]) => Ok(vec![input.clone()]),
        (None, _) => refuse("to read several texts, name the output: -o OUT, or -o - to print"),
    }
}

fn text_fields(args: &Args) -> Vec<String> {
    let distinct = args.text.iter().unique_by(|name| fold(name));
    distinct.cloned().collect()
}

fn selection(args: &Args) -> Selection {
    let mut selection = Selection::new(FieldOptions {
        conditions: &args.conditions,
        group_by: args.by.as_deref(),
        cited: &args.cite,
        has_labels: args.labels,
        headings: args.sections.as_ref(),
    });
    // No other view shows a place, so it need not pay for keeping labels.
    if !args.shows_places() {
        selection.citation = Citation::Number;
    }
    selection
}

fn within(args: &Args) -> Option<Within> {
    let code = args.language.as_ref().map_or("", LanguageTag::code);
    Some(match args.within? {
        UnitKind::Line => Within::Line,
        UnitKind::Sentence => Within::Sentence(SentenceRules::of(code)),
    })
}

fn language(args: &Args) -> Result<Language> {
    let mut language = match &args.language {
        Some(tag) => language_of_tag(tag)?,
        None => Language::default(),
    };
    if args.keep_case {
        language.case = Case::Keep;
    }
    language.ignores_accents = args.ignore_accents;
    language.word_options = WordOptions {
        keep_hyphens: args.keep_hyphens,
        keep_digits: args.keep_digits,
        // They are never freed, so that every thread can hold a copy of the options.
        keep_chars: args.keep_chars.concat().leak(),
    };
    Ok(language)
}

fn language_of_tag(tag: &LanguageTag) -> Result<Language> {
    if let Some(problem) = tag.unknown_language_warning() {
        warn(Warning::new(format!("--language {problem}")));
    }
    Language::new(tag).or_else(|expected| refuse(format!("--language: {expected}")))
}

fn warn_of_pdf_output(out: &Path) {
    let extension = out.extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("pdf") {
        let problem = "OUT is named as a PDF; to make one, name it .html and print from a browser";
        warn(Warning::new(problem));
    }
}
