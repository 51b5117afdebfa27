//! `--quiz`: asks for the anagrams of the words that fit a pattern, and keeps the cards.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::SystemTime;

use anyhow::{Context, Result};
use itertools::Itertools;
use jiff::ZonedDateTime;
use jiff::civil::Date;

use super::lookup::{WordSettings, explain_no_words, find_definitions, say_instead, wanted_words};
use super::missed_bingos::{self, Games};
use crate::input::{Charset, Input, excerpt};
use crate::name::Name;
use crate::output::{Output, Terminal, Update};
use crate::scrabble::notation::card_file::CardFile;
use crate::scrabble::notation::{pattern, typed_words};
use crate::scrabble::quiz::{self, Card, Cardbox, Question, Sitting};
use crate::scrabble::report::quiz::QuizReport;
use crate::scrabble::resources::Resources;
use crate::scrabble::tiles::{Alphabet, Word};
use crate::scrabble::words::{WordList, lookup};

const DEFAULT_QUESTION_COUNT: usize = 20;

pub struct QuizSettings {
    pub words: WordSettings,
    pub cards: Option<PathBuf>,
    /// If there are any, only the bingos that were missed in them are asked.
    pub games: Option<Games>,
}

pub fn run(out: &mut Output, quiz: &QuizSettings, resources: &Resources) -> Result<ExitCode> {
    let settings = &quiz.words;
    let rules = &resources.rules;
    let alphabet = &rules.alphabet;
    let pattern = pattern::parse(&settings.pattern, alphabet).context("--quiz")?;
    let valid = resources.words(rules, Word::MAX_LENGTH)?;
    let list = resources.words_to_offer(valid.clone(), Word::MAX_LENGTH);
    let mut words = wanted_words(&pattern, &list, settings, alphabet).collect_vec();
    let mut status = ExitCode::SUCCESS;
    if words.is_empty() {
        explain_no_words(out, &pattern, &list, settings, resources)?;
        return Ok(status);
    }
    if let Some(games) = &quiz.games {
        let is_wanted = |word| words.binary_search(&word).is_ok();
        (words, status) = missed_bingos::find(games, &is_wanted, resources)?;
        if words.is_empty() {
            let [typed, name] = [
                excerpt(&settings.pattern),
                Name::of(&games.path).to_string(),
            ];
            say_instead(
                out,
                &format!("No bingo that fits {typed} was missed in {name}."),
                settings,
            )?;
            return Ok(status);
        }
    }
    let alphagrams = words
        .into_iter()
        .map(Word::alphagram)
        .unique()
        .collect_vec();
    sit(out, &alphagrams, &list, &valid, quiz, resources)?;
    Ok(status)
}

/// Asks the most urgent of the `alphagrams`. Their answers are those of `list`, and no `valid` one
/// is wrong.
fn sit(
    out: &mut Output,
    alphagrams: &[Word],
    list: &WordList,
    valid: &WordList,
    quiz: &QuizSettings,
    resources: &Resources,
) -> Result<()> {
    let settings = &quiz.words;
    let cards_path = quiz.cards.as_deref();
    let rules = &resources.rules;
    let alphabet = &rules.alphabet;
    let mut cards = Cardbox::default();
    if let Some(path) = cards_path {
        // If the file cannot be saved, that is better known before the first reply.
        let _no_other_run_saves = Update::begin(path)?;
        cards = read_cards(path, alphabet)?.cards();
    }

    let count = settings.listing.top.unwrap_or(DEFAULT_QUESTION_COUNT);
    let chosen = quiz::choose(alphagrams, count, &cards, today()?, &rules.distribution);
    let questions = quiz::questions(&chosen, list);
    let report = prepare_report(&questions, list, settings, resources)?;

    let mut sitting = Sitting::new(&questions);
    let mut replies = read_replies(resources.charset())?;
    while let Some(question) = sitting.question() {
        report.write_question(out, question, &sitting)?;
        out.flush()?;
        let Some(reply) = replies.next().transpose()? else {
            break;
        };
        let parse = |text: &str| typed_words::parse(text, alphabet).ok().flatten();
        let grade = question.grade(typed_words::split(&reply), parse, valid);
        // Once the answers have been shown, a right reply says little about tomorrow.
        if let Some(path) = cards_path.filter(|_| sitting.is_first_try()) {
            cards = save_result(path, question.alphagram, grade.is_right(), alphabet)?;
        }
        report.write_grade(out, question, &grade)?;
        sitting.advance(grade.is_right());
    }

    let due_days = alphagrams.iter().filter_map(|it| Some(cards.get(it)?.due));
    Ok(report.write_summary(out, &sitting, due_days.min())?)
}

fn prepare_report<'a>(
    questions: &[Question],
    list: &WordList,
    settings: &WordSettings,
    resources: &'a Resources,
) -> Result<QuizReport<'a>> {
    let answers = questions.iter().flat_map(|question| &question.answers);
    let answers = answers.copied().collect_vec();
    let hooks = lookup::hooks(&answers, list);
    Ok(QuizReport {
        rules: &resources.rules,
        definitions: find_definitions(&answers, settings, resources)?,
        hooks: answers.into_iter().zip(hooks).collect(),
        format: settings.listing.format,
        terminal: Terminal::stdout(),
    })
}

/// The lines of standard input. An empty one is a reply too.
fn read_replies(charset: Charset) -> Result<impl Iterator<Item = Result<String>>> {
    let input = Input::open(Path::new("-"), charset)?;
    let lines = input.map_ok(|chunk| chunk.text.lines().map(String::from).collect_vec());
    Ok(lines.flatten_ok())
}

/// We write the file, so `--encoding` does not apply to it.
fn read_cards(path: &Path, alphabet: &Alphabet) -> Result<CardFile> {
    if !path.exists() {
        return Ok(CardFile::default());
    }
    CardFile::read(Input::open(path, Charset::default())?, alphabet)
}

/// Saves the result of a first try, and returns all the cards. The file is read afresh, so that
/// what an editor or another sitting has put there meanwhile is kept.
fn save_result(
    path: &Path,
    alphagram: Word,
    is_right: bool,
    alphabet: &Alphabet,
) -> Result<Cardbox> {
    let today = today()?;
    let update = Update::begin(path)?;
    let mut file = read_cards(path, alphabet)?;
    file.update(alphagram, alphabet, |card| {
        Card::after(card, is_right, today)
    });
    update.save(&file.to_string())?;
    Ok(file.cards())
}

/// The day where the user is.
fn today() -> Result<Date> {
    let now = ZonedDateTime::try_from(SystemTime::now()).context("cannot read the clock")?;
    Ok(now.date())
}
