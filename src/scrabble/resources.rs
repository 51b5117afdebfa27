//! Loads what a run plays with: the rule set, the word list and the leave values.
//!
//! A position or a record may name its own language, so one run may need several rule sets. For
//! each, an [`Engine`] is built when it is first needed, and then shared by all threads.

use std::env;
use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::notation::conditions::Conditions;
use super::notation::list_file::ListFile;
use super::notation::word_list::Definitions;
use super::notation::{game_file, leave_file, lexicon_name, rule_file, word_list};
use super::strategy::leaves::LeaveValues;
use super::strategy::{Level, WinModel};
use super::tiles::{Rules, Word};
use super::words::{Lexicon, WordList};
use crate::cli::refuse;
use crate::escape::shell_word;
use crate::input::{Charset, Input, MAX_UNIT_SIZE, excerpt};
use crate::name::{Name, regular_file};

/// The languages besides English that have a built-in rule set, which is named after them. Each has
/// the name of Debian's word list for it, which the package `wNAME` installs.
const LANGUAGES: [(&str, &str); 5] = [
    ("french", "french"),
    ("german", "ngerman"),
    ("spanish", "spanish"),
    ("dutch", "dutch"),
    ("polish", "polish"),
];

/// The environment variable that names a word list for every run.
const LIST_VARIABLE: &str = "WORDGAMES_WORDS";

/// The path in the [`LIST_VARIABLE`], unless that is unset or empty.
pub fn list_variable() -> Option<OsString> {
    env::var_os(LIST_VARIABLE).filter(|path| !path.is_empty())
}

/// Where the rules, the words and the leave values come from.
pub struct Sources {
    pub rules: RuleSet,
    /// Whether the user named the rules. If not, a position may choose others, and failing that the
    /// name of the word list.
    pub are_rules_chosen: bool,
    /// `None` for the built-in list.
    pub words: Option<ListPath>,
    /// Whether every answer is to have only the common words of that list.
    pub keeps_to_common: bool,
    /// `None` for the built-in values.
    pub leaves: Option<PathBuf>,
    pub leaves_need: LeavesNeed,
    pub charset: Charset,
}

pub struct ListPath {
    pub path: PathBuf,
    pub origin: ListOrigin,
}

/// How a run came by its word list.
#[derive(Clone, Copy, PartialEq)]
pub enum ListOrigin {
    Flag,
    /// Nobody has named such a list, so it is taken to be English.
    CurrentFolder,
    /// The [`LIST_VARIABLE`].
    Environment,
}

#[derive(Clone, PartialEq)]
pub enum RuleSet {
    /// One that is built in.
    Named(&'static str),
    File(PathBuf),
}

/// Whether a run loads leave values.
#[derive(Clone, Copy, PartialEq)]
pub enum LeavesNeed {
    Never,
    /// A review needs them only if its record shows a whole rack, which is not known at first.
    IfAvailable,
    Always,
}

pub struct Resources {
    /// The rules that the user named, or those of the list's language, or else the mode's default.
    pub rules: Rules,
    sources: Sources,
    /// `None` for the built-in list.
    list_file: Option<ListFile>,
    default_engine: LazyEngine,
    /// An engine for each built-in rule set, for a file that names one.
    named_engines: [LazyEngine; rule_file::BUILT_IN.len()],
}

/// A failure is kept too, so that the work is not repeated for every position.
type LazyEngine = OnceLock<Result<Engine, EngineError>>;

/// All that it takes to find moves on a board under one rule set.
pub struct Engine {
    pub rules: Rules,
    full_lexicon: Lexicon,
    /// Whether the user has asked for common words in every answer.
    keeps_to_common: bool,
    common_lexicon: OnceLock<Lexicon>,
    /// Ask [`Resources::leaves`] for these, which explains their absence.
    leaves: Option<LeaveValues>,
}

impl Engine {
    /// The lexicon that the flags ask for.
    pub fn lexicon(&self) -> &Lexicon {
        self.lexicon_at(None)
    }

    /// The lexicon for a game that may be against the program at some `level`. Whoever chooses an
    /// easy one is advised in the same words as it plays.
    pub fn lexicon_at(&self, level: Option<Level>) -> &Lexicon {
        let is_easy = level.is_some_and(Level::is_easy) && self.rules.is_english();
        if !(is_easy || self.keeps_to_common) {
            return &self.full_lexicon;
        }
        self.common_lexicon.get_or_init(|| {
            let common = word_list::common(&self.rules.alphabet, Word::MAX_LENGTH);
            self.full_lexicon.narrowed_to(common)
        })
    }

    /// The win model of the built-in set with these tiles, or else the standard English one.
    pub fn win_model(&self) -> Result<WinModel> {
        let name = rule_file::built_in_with_tiles_of(&self.rules).unwrap_or("scrabble");
        WinModel::built_in(name).with_context(|| format!("no win model for {name}"))
    }
}

/// An engine could not be built. That is no fault of the position that asked for it, so it is
/// reported once, and without that position's line.
#[derive(Clone, Debug)]
pub struct EngineError(String);

impl fmt::Display for EngineError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Resources {
    /// Reads the rules, and the word list's file.
    pub fn open(mut sources: Sources) -> Result<Self> {
        if let Some(list) = sources.words.as_ref().filter(|_| !sources.are_rules_chosen)
            && let Some(language) = lexicon_name::language_of_file(&list.path)
            // Every mode's default is English already.
            && language != "english"
        {
            let name = rule_set_of(language).with_context(|| Name::of(&list.path))?;
            sources.rules = RuleSet::Named(name);
        }
        let rules = match &sources.rules {
            RuleSet::Named(name) => {
                rule_file::built_in(name).ok_or_else(|| anyhow!("no rules named {name}"))?
            }
            RuleSet::File(path) => read_rule_file(path, sources.charset)?,
        };
        if let Some(problem) = sources.objection_to(&rules) {
            return refuse(problem);
        }
        let list_file = sources.open_list()?;
        Ok(Self {
            rules,
            sources,
            list_file,
            default_engine: OnceLock::new(),
            named_engines: Default::default(),
        })
    }

    /// The encoding in which a mode is to read its own file.
    pub fn charset(&self) -> Charset {
        self.sources.charset
    }

    pub fn is_list_built_in(&self) -> bool {
        self.list_file.is_none()
    }

    /// The name of the list's file, or `None` for the built-in list.
    pub fn list_name(&self) -> Option<&Name> {
        self.list_file.as_ref().map(|file| &file.name)
    }

    /// Whether `path` leads to the file of the word list.
    pub fn is_list(&self, path: &Path) -> bool {
        let list = self.sources.words.as_ref();
        let list = list.and_then(|list| regular_file(&list.path));
        list.is_some() && list == regular_file(path)
    }

    /// The flags that have chosen the words, a file of rules or leave values, as a shell would need
    /// them.
    pub fn resume_flags(&self) -> String {
        let sources = &self.sources;
        let list = sources
            .words
            .as_ref()
            .filter(|list| list.origin == ListOrigin::Flag);
        let rule_file = match &sources.rules {
            RuleSet::File(path) => Some(path),
            RuleSet::Named(_) => None,
        };
        let paths = [
            ("words", list.map(|list| &list.path)),
            ("rules", rule_file),
            ("leaves", sources.leaves.as_ref()),
        ];
        let write = |(flag, path): (&str, Option<&PathBuf>)| {
            Some(format!(
                " --{flag} {}",
                shell_word(&path?.to_string_lossy())
            ))
        };
        let common = sources.keeps_to_common.then(|| " --common".into());
        let overrules_variable = sources.words.is_none() && list_variable().is_some();
        let built_in = overrules_variable.then(|| " --built-in".into());
        let flags = paths.into_iter().filter_map(write);
        flags.chain(common).chain(built_in).collect()
    }

    /// Parses the words of up to `max_length` tiles.
    pub fn words(&self, rules: &Rules, max_length: usize) -> Result<WordList> {
        match &self.list_file {
            Some(file) => file.words(rules, max_length),
            None => Ok(word_list::built_in(&rules.alphabet, max_length)),
        }
    }

    /// Those of the `valid` words that an answer may have.
    pub fn words_to_offer(&self, valid: WordList, max_length: usize) -> WordList {
        if !self.sources.keeps_to_common {
            return valid;
        }
        let mut common = word_list::common(&self.rules.alphabet, max_length);
        common.retain(|word| valid.contains(word));
        common
    }

    pub fn keeps_to_common(&self) -> bool {
        self.sources.keeps_to_common
    }

    /// What the list says of the `wanted` words. The built-in one says nothing.
    pub fn definitions(&self, wanted: &[Word]) -> Result<Definitions> {
        match &self.list_file {
            Some(file) => file.definitions(&self.rules, wanted),
            None => Ok(Definitions::default()),
        }
    }

    /// The engine for [`Resources::rules`].
    pub fn engine(&self) -> Result<&Engine> {
        self.engine_for_rule_set(None)
    }

    /// The engine for the rules or the language that a position or a record names, if it names any
    /// and the user has not chosen the rules.
    pub fn engine_for(&self, conditions: &Conditions) -> Result<&Engine> {
        self.engine_for_rule_set(match &conditions.stamp {
            _ if self.sources.are_rules_chosen => None,
            Some(stamp) => stamp.rules,
            None => conditions.language().map(rule_set_of).transpose()?,
        })
    }

    fn engine_for_rule_set(&self, name: Option<&'static str>) -> Result<&Engine> {
        let name = name.filter(|&name| self.sources.rules != RuleSet::Named(name));
        let index = rule_file::BUILT_IN
            .iter()
            .position(|&(known, _)| Some(known) == name);
        let slot = index.map_or(&self.default_engine, |index| &self.named_engines[index]);
        let engine = slot.get_or_init(|| {
            let rules = name.and_then(rule_file::built_in);
            self.build_engine(rules.unwrap_or_else(|| self.rules.clone()))
                .map_err(|error| EngineError(format!("{error:#}")))
        });
        engine.as_ref().map_err(|error| anyhow!(error.clone()))
    }

    /// The leave values of `engine`. Only a rule file can lack them, so that is a usage error.
    pub fn leaves<'e>(&self, engine: &'e Engine) -> Result<&'e LeaveValues> {
        match &engine.leaves {
            Some(leaves) => Ok(leaves),
            None => refuse(self.sources.missing_leaves_message(&engine.rules)),
        }
    }

    fn build_engine(&self, rules: Rules) -> Result<Engine> {
        if let Some(problem) = self.sources.objection_to(&rules) {
            bail!(problem);
        }
        Ok(Engine {
            full_lexicon: Lexicon::new(self.words(&rules, Word::MAX_LENGTH)?),
            keeps_to_common: self.sources.keeps_to_common,
            common_lexicon: OnceLock::new(),
            leaves: self.sources.read_leaves(&rules)?,
            rules,
        })
    }
}

impl Sources {
    fn open_list(&self) -> Result<Option<ListFile>> {
        let Some(list) = &self.words else {
            return Ok(None);
        };
        let file = ListFile::open(&list.path, self.charset).map(Some);
        match list.origin {
            // The user may have forgotten a setting that is not on the command line.
            ListOrigin::Environment => file.context(LIST_VARIABLE),
            ListOrigin::Flag | ListOrigin::CurrentFolder => file,
        }
    }

    fn read_leaves(&self, rules: &Rules) -> Result<Option<LeaveValues>> {
        if self.leaves_need == LeavesNeed::Never {
            return Ok(None);
        }
        if let Some(path) = &self.leaves {
            return leave_file::open(path, self.charset, &rules.alphabet).map(Some);
        }
        let Some(text) = built_in_leaves(rules) else {
            return Ok(None);
        };
        let name = Name::of(Path::new("built in"));
        let input = Input::new(name, text.as_bytes(), Charset::default());
        leave_file::read(input, &rules.alphabet).map(Some)
    }

    /// If the user must change a flag to play by `rules`, the message that asks for it.
    fn objection_to(&self, rules: &Rules) -> Option<String> {
        if self.keeps_to_common && !rules.is_english() {
            let language = excerpt(&rules.language);
            return Some(format!(
                "--common knows only English words, and the language is {language}"
            ));
        }
        let is_named = |list: &ListPath| list.origin != ListOrigin::CurrentFolder;
        if !rules.is_english() && !self.words.as_ref().is_some_and(is_named) {
            return Some(missing_list_message(&rules.language));
        }
        let lacks_leaves = self.leaves_need == LeavesNeed::Always
            && self.leaves.is_none()
            && built_in_leaves(rules).is_none();
        lacks_leaves.then(|| self.missing_leaves_message(rules))
    }

    fn missing_leaves_message(&self, rules: &Rules) -> String {
        let rule_set = match &self.rules {
            RuleSet::File(path) => shell_word(&path.to_string_lossy()),
            RuleSet::Named(_) => rules.language.clone(),
        };
        let mut command = format!("wordgames scrabble --learn 20000 --rules {rule_set}");
        if let Some(list) = &self.words {
            command += &format!(" --words {}", shell_word(&list.path.to_string_lossy()));
        }
        format!("equity with these tiles needs --leaves FILE; make one with: {command} > FILE")
    }
}

/// The name of the built-in rule set for `language`.
fn rule_set_of(language: &'static str) -> Result<&'static str> {
    if language == "english" {
        return Ok("scrabble");
    }
    ensure!(
        LANGUAGES.iter().any(|&(name, _)| name == language),
        "found the language {language}, whose tiles are not built in; give them with --rules FILE"
    );
    Ok(language)
}

fn missing_list_message(language: &str) -> String {
    let advice = match LANGUAGES.iter().find(|(name, _)| *name == language) {
        Some((_, list)) => format!("Debian's w{list} puts one at /usr/share/dict/{list}"),
        None => "Debian has many, such as wfrench".into(),
    };
    let language = excerpt(language);
    format!("the language {language} needs a word list: add --words FILE; {advice}")
}

/// The text of the built-in values for the tiles of `rules`. The board, the bonus and the limits
/// bear far less on a leave's value, so they may differ.
fn built_in_leaves(rules: &Rules) -> Option<&'static str> {
    leave_file::built_in(rule_file::built_in_with_tiles_of(rules)?)
}

fn read_rule_file(path: &Path, charset: Charset) -> Result<Rules> {
    let name = Name::of(path);
    let mut text = String::new();
    for chunk in Input::open(path, charset)? {
        text.push_str(&chunk?.text);
        ensure!(
            text.len() <= MAX_UNIT_SIZE,
            "{name}: found over 1 MiB, expected a file of rules"
        );
    }
    game_file::refuse_record(&text).with_context(|| name.clone())?;
    // Text that was copied from a web page may have no-break spaces, which TOML does not allow.
    rule_file::parse(&text.replace('\u{a0}', " "), &name)
}
