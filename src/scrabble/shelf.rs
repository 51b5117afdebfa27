//! The files that a run plays with, and what is made from them for each rule set.

use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::notation::{game_file, leave_file, rule_file, word_list};
use super::settings::{LeavesUse, RuleSet, Sources};
use super::strategy::leaves::LeaveValues;
use super::tiles::{Rules, Word};
use super::words::{Dawg, WordList};
use crate::cli::refuse;
use crate::input::{Charset, Input, LONGEST_UNIT, excerpt};
use crate::name::Name;
use crate::output::complain;

/// The languages that a position or a record can choose, and the Debian package with a word list for each.
const LANGUAGES: [(&str, &str); 5] = [
    ("french", "wfrench"),
    ("german", "wngerman"),
    ("spanish", "wspanish"),
    ("dutch", "wdutch"),
    ("polish", "wpolish"),
];

pub struct Shelf {
    /// Those of `--rules`, or the usual ones.
    pub rules: Rules,
    sources: Sources,
    /// None for the built-in list.
    list: Option<(Name, String)>,
    /// For `rules`, and then for each of the languages. Each is made when it is first needed.
    kits: [OnceLock<Result<Kit, String>>; 1 + LANGUAGES.len()],
}

/// What it takes to play on a board.
pub struct Kit {
    pub rules: Rules,
    pub lexicon: Dawg,
    /// Only where moves are ranked by equity.
    pub leaves: Option<LeaveValues>,
}

impl Shelf {
    pub fn open(sources: Sources) -> Result<Self> {
        let open = |path: &Path| Input::open(path, sources.charset);
        let rules = match &sources.rules {
            RuleSet::Named(name) => {
                rule_file::built_in(name).ok_or_else(|| anyhow!("no rules named {name}"))?
            }
            RuleSet::File(path) => rule_file::parse(&short_text(open(path)?)?, &Name::of(path))?,
        };
        if let Some(problem) = lack(&rules, &sources) {
            return refuse(problem);
        }
        let list = sources
            .words
            .as_deref()
            .map(|path| anyhow::Ok((Name::of(path), word_list::text(open(path)?)?)));
        Ok(Self {
            rules,
            list: list.transpose()?,
            sources,
            kits: Default::default(),
        })
    }

    pub fn is_built_in(&self) -> bool {
        self.list.is_none()
    }

    pub fn words(&self, rules: &Rules, longest: usize) -> Result<WordList> {
        let Some((name, text)) = &self.list else {
            return Ok(word_list::built_in(&rules.alphabet, longest));
        };
        let (list, warnings) = word_list::parse(text, name, rules, longest)?;
        warnings.into_iter().for_each(complain);
        Ok(list)
    }

    /// The kit for the tiles that a position names, unless `--rules` has named others.
    pub fn kit(&self, tiles: Option<&str>) -> Result<&Kit> {
        let named = tiles.filter(|_| !self.sources.are_rules_chosen);
        let language = named.and_then(|tiles| {
            LANGUAGES
                .iter()
                .position(|(name, _)| name.eq_ignore_ascii_case(tiles))
        });
        let kit = self.kits[language.map_or(0, |at| at + 1)].get_or_init(|| {
            let rules = language.and_then(|at| rule_file::built_in(LANGUAGES[at].0));
            self.make_kit(rules.unwrap_or_else(|| self.rules.clone()))
                .map_err(|it| format!("{it:#}"))
        });
        kit.as_ref()
            .map_err(|fault| anyhow!(Unplayable(fault.clone())))
    }

    /// Fails if `kit` has no leave values. That is wrong usage if `--rules` chose the kit.
    pub fn require_leaves(&self, kit: &Kit) -> Result<()> {
        if kit.leaves.is_some() {
            return Ok(());
        }
        let problem = lack_of_leaves(&kit.rules, &self.sources);
        if self.sources.are_rules_chosen {
            refuse(problem)
        } else {
            bail!(problem)
        }
    }

    fn make_kit(&self, rules: Rules) -> Result<Kit> {
        if let Some(problem) = lack(&rules, &self.sources) {
            bail!(problem);
        }
        let lexicon = Dawg::new(self.words(&rules, Word::MAX_LENGTH)?);
        let input = match &self.sources.leaves {
            _ if self.sources.leaves_use == LeavesUse::Never => None,
            Some(path) => Some(Input::open(path, self.sources.charset)?),
            None => built_in_leaves(&rules).map(|text| {
                Input::new(
                    Name::of("built in".as_ref()),
                    text.as_bytes(),
                    Charset::default(),
                )
            }),
        };
        let leaves = input
            .map(|input| leave_file::read(input, &rules.alphabet))
            .transpose()?;
        Ok(Kit {
            rules,
            lexicon,
            leaves,
        })
    }
}

/// A fault of the kit, and not of the position that asked for it.
#[derive(Debug)]
pub struct Unplayable(String);

impl std::fmt::Display for Unplayable {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

/// The limits on scoreless turns hardly bear on a leave's value, so they may differ.
fn built_in_leaves(rules: &Rules) -> Option<&'static str> {
    let fits = |set: Rules| {
        Rules {
            limits: rules.limits,
            ..set
        } == *rules
    };
    let mut all = leave_file::BUILT_IN.into_iter();
    all.find(|(name, _)| rule_file::built_in(name).is_some_and(fits))
        .map(|(_, text)| text)
}

/// What the user must still name to play by `rules`.
fn lack(rules: &Rules, sources: &Sources) -> Option<String> {
    let language = LANGUAGES.iter().find(|(name, _)| *name == rules.language);
    if rules.language != "english" && !sources.is_list_chosen {
        let advice = match language {
            Some((_, package)) => {
                format!(
                    "Debian's {package} puts one at /usr/share/dict/{}",
                    &package[1..]
                )
            }
            None => "Debian has many, such as wfrench".into(),
        };
        return Some(format!(
            "the language {} needs a word list: add --words FILE; {advice}",
            excerpt(&rules.language)
        ));
    }
    let has_leaves = || sources.leaves.is_some() || built_in_leaves(rules).is_some();
    (sources.leaves_use == LeavesUse::Always && !has_leaves())
        .then(|| lack_of_leaves(rules, sources))
}

fn lack_of_leaves(rules: &Rules, sources: &Sources) -> String {
    let rules = match &sources.rules {
        RuleSet::File(path) => Name::of(path).to_string(),
        RuleSet::Named(_) => rules.language.clone(),
    };
    let words = sources
        .words
        .as_deref()
        .map_or(String::new(), |it| format!(" --words {}", Name::of(it)));
    let command = format!("wordgames scrabble --learn 20000 --rules {rules}{words} > FILE");
    format!("equity under these rules needs --leaves FILE; make one with: {command}")
}

fn short_text(input: Input) -> Result<String> {
    let (name, mut text) = (input.name().clone(), String::new());
    for chunk in input {
        text.push_str(&chunk?.text);
        ensure!(
            text.len() <= LONGEST_UNIT,
            "{name}: found over 1 MiB, expected a file of rules"
        );
    }
    game_file::rule_out(&text).with_context(|| name.clone())?;
    Ok(text.replace('\u{a0}', " "))
}
