//! Answers racks with words.

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;

use super::anagram::{Anagrams, Search, Wanted, exhaustive};
use super::notation::rack::TypedRack;
use super::settings::Settings;
use super::tiles::USUAL_SIZE;
use super::words::{WordList, WordMap};
use super::{answers, report};
use crate::input::Input;
use crate::output::Output;

pub struct RackSolver {
    settings: Settings,
    method: Method,
    wanted: Wanted,
}

enum Method {
    Indexed(Box<Anagrams>),
    Exhaustive(WordMap),
}

impl RackSolver {
    pub fn new(mut list: WordList, settings: Settings, is_exhaustive: bool) -> Self {
        list.retain(|word| settings.wants(word, &settings.rules.alphabet));
        let words = WordMap::new(list, &settings.rules);
        let method = if is_exhaustive {
            Method::Exhaustive(words)
        } else {
            Method::Indexed(Box::new(Anagrams::new(&words, &settings.rules)))
        };
        Self { method, wanted: settings.top.map_or(Wanted::Best, Wanted::Top), settings }
    }

    pub fn answer_file(self, out: &mut Output, input: Input) -> Result<ExitCode> {
        let is_quick = matches!((&self.method, self.wanted), (Method::Indexed(_), Wanted::Best))
            && self.settings.rack_size <= USUAL_SIZE;
        let input =
            input.chunk_size(if is_quick { answers::QUICK_RACKS } else { answers::ONE_AT_A_TIME });
        answers::each_line(out, input, move |search, reply, _, line| {
            self.answer(&mut reply.text, search, &self.settings.rack(line)?)
        })
    }

    pub fn answer(
        &self,
        out: &mut impl Write,
        search: &mut Search,
        typed: &TypedRack,
    ) -> Result<()> {
        let Settings { rules, format, .. } = &self.settings;
        let finds = self.wanted.choose(match &self.method {
            Method::Indexed(index) => search.search(index, rules, typed.rack, self.wanted),
            Method::Exhaustive(words) => exhaustive::search(words, rules, typed.rack),
        });
        Ok(report::words::answer(out, *format, &rules.alphabet, self.wanted, typed, &finds)?)
    }
}
