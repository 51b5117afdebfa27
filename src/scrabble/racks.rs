//! Answers racks with words.

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;

use super::anagram::{AnagramIndex, RackSearch, Selection, exhaustive};
use super::notation::rack::TypedRack;
use super::settings::Settings;
use super::shelf::Shelf;
use super::tiles::{Rules, STANDARD_RACK_SIZE};
use super::words::WordMap;
use super::{answers, report};
use crate::input::Input;
use crate::output::Output;

pub struct RackSolver {
    rules: Rules,
    settings: Settings,
    method: Method,
    wanted: Selection,
}

enum Method {
    Indexed(Box<AnagramIndex>),
    Exhaustive(WordMap),
}

impl RackSolver {
    pub fn new(shelf: Shelf, settings: Settings, is_exhaustive: bool) -> Result<Self> {
        let (mut list, rules) = (shelf.words(&shelf.rules, settings.rack_size)?, shelf.rules);
        list.retain(|word| settings.wants(word, &rules.alphabet));
        let method = if is_exhaustive {
            Method::Exhaustive(WordMap::new(list, &rules))
        } else {
            Method::Indexed(Box::new(AnagramIndex::new(list.words(), &rules)))
        };
        Ok(Self {
            method,
            wanted: settings.top.map_or(Selection::Best, Selection::Top),
            rules,
            settings,
        })
    }

    pub fn answer_file(self, out: &mut Output, input: Input) -> Result<ExitCode> {
        let is_quick = matches!(
            (&self.method, self.wanted),
            (Method::Indexed(_), Selection::Best)
        ) && self.settings.rack_size <= STANDARD_RACK_SIZE;
        let input = input.chunk_size(if is_quick {
            answers::QUICK_RACKS
        } else {
            answers::ONE_AT_A_TIME
        });
        answers::each_line(out, input, move |search, reply, _, line| {
            self.answer(
                &mut reply.text,
                search,
                &TypedRack::parse(line, self.settings.rack_size, &self.rules.alphabet)?,
            )
        })
    }

    pub fn answer(
        &self,
        out: &mut impl Write,
        search: &mut RackSearch,
        typed: &TypedRack,
    ) -> Result<()> {
        let (rules, format) = (&self.rules, self.settings.format);
        let finds = self.wanted.apply(match &self.method {
            Method::Indexed(index) => search.search(index, rules, typed.rack, self.wanted),
            Method::Exhaustive(words) => exhaustive::search(words, rules, typed.rack),
        });
        Ok(report::words::WordsReport {
            alphabet: &rules.alphabet,
            typed,
            words: &finds,
            selection: self.wanted,
        }
        .write(out, format)?)
    }
}
