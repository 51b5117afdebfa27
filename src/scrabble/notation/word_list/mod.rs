//! Word lists, as they are published.

mod json;
mod line;
mod shape;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use self::line::Line;
use self::shape::Body;
use super::game_file;
use crate::input::{Input, Unit, excerpt, is_space, split_lines};
use crate::name::Name;
use crate::scrabble::tiles::{Alphabet, Rules, Word};
use crate::scrabble::words::WordList;

/// Several times the largest list of any language.
const LARGEST_FILE: usize = 256 << 20;

/// One lower-case word a line, in alphabetical order.
const BUILT_IN: &str = include_str!("../../../../data/words.txt");

/// Start-up is most of a single rack's time, so this skips what only users' lists need.
pub fn built_in(alphabet: &Alphabet, longest: usize) -> WordList {
    let short =
        split_lines(BUILT_IN).filter(|line| line.len() <= longest || alphabet.has_digraphs());
    short
        .filter_map(|line| alphabet.word(line, longest))
        .filter(|&word| word != Word::default())
        .collect()
}

pub fn text(input: Input) -> Result<String> {
    let (name, mut text) = (input.name().clone(), String::new());
    let field = Unit { name: "word", ends: |text| text.ends_with(line::is_separator) };
    for chunk in input.cut_between(field) {
        text.push_str(&chunk?.text);
        ensure!(text.len() <= LARGEST_FILE, "{name}: found over 256 MiB, expected a word list");
    }
    Ok(text)
}

/// The list, and any warnings.
pub fn parse(
    text: &str,
    name: &Name,
    rules: &Rules,
    longest: usize,
) -> Result<(WordList, Vec<String>)> {
    game_file::rule_out(text).with_context(|| name.clone())?;
    let alphabet = &rules.alphabet;
    let body = Body::of(text, rules.language == "german").with_context(|| name.at(1))?;
    let runs = body.runs().into_par_iter();
    let runs: Vec<_> = runs.map(|run| Harvest::of(run, alphabet, longest)).collect();
    let words = runs.iter().map(|run| &run.words[..]).collect::<Vec<_>>().concat();
    if words.is_empty() {
        let first = (1..).zip(split_lines(text)).find(|(_, line)| !line.chars().all(is_space));
        let (place, found) =
            first.map_or((name.at(1), "nothing".into()), |(at, line)| (name.at(at), excerpt(line)));
        bail!(
            "{place}: found {found} and no legal word, expected words of 1 to {longest} letters {}",
            alphabet.describe()
        );
    }
    let entries: usize = runs.iter().map(|run| run.entries).sum();
    let foreign: usize = runs.iter().map(|run| run.foreign).sum();
    let doubt =
        runs.iter().find_map(|run| run.first_doubtful).filter(|_| !body.has_title).map(|word| {
            format!("took only the first word of each line, such as {}", excerpt(word))
        });
    let skipped = runs.iter().find_map(|run| run.first_foreign).filter(|_| 10 * foreign >= entries).map(|word| {
        let example = excerpt(word);
        format!("skipped {foreign} of {entries} words for letters that have no tile, such as {example}")
    });
    let warnings =
        doubt.into_iter().chain(skipped).map(|warning| format!("{name}: warning: {warning}"));
    Ok((words.into_iter().collect(), warnings.collect()))
}

/// What a run of a list's entries comes to.
#[derive(Default)]
struct Harvest<'a> {
    words: Vec<Word>,
    entries: usize,
    /// Those that are all letters, of which one has no tile.
    foreign: usize,
    first_foreign: Option<&'a str>,
    first_doubtful: Option<&'a str>,
}

impl<'a> Harvest<'a> {
    fn of(lines: impl Iterator<Item = Line<'a>>, alphabet: &Alphabet, longest: usize) -> Self {
        let is_sign = |symbol: char| symbol.is_ascii() && !symbol.is_alphabetic() || symbol == '’';
        let mut all = Self::default();
        for line in lines {
            all.entries += 1;
            if line.is_doubtful() {
                all.first_doubtful.get_or_insert(line.word);
            }
            match alphabet.word(&alphabet.plain(line.word), longest) {
                Some(word) if word != Word::default() => all.words.push(word),
                None if line.word.rfind(is_sign).is_none() => {
                    all.foreign += 1;
                    all.first_foreign.get_or_insert(line.word);
                }
                _ => {}
            }
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use itertools::Itertools;
    use proptest::prelude::*;

    use super::*;
    use crate::scrabble::testing::english;
    use crate::testing::seeded;

    fn read(text: &str) -> String {
        let alphabet = english().alphabet;
        match super::text(Input::of(text))
            .and_then(|text| parse(&text, Input::of("").name(), &english(), 7))
        {
            Ok((list, warnings)) => list
                .words()
                .iter()
                .map(|&word| alphabet.spell(word).into())
                .chain(warnings)
                .join(" "),
            Err(fault) => format!("{fault:#}"),
        }
    }

    #[test]
    fn only_lower_case_words_are_legal_in_an_ordinary_list() {
        let list = "Aaron\nAAA\nzoo\n cat \nit's\nad hoc\ncatch 22\n2 words\nlengthier\ncat\ndog\tpet\nox # beast";
        assert_eq!(read(list), "cat dog ox zoo");
        assert_eq!(read("AAA\ncat"), "cat");
        assert_eq!(read("Aaron\nAbel\ncat"), "cat");
    }

    #[test]
    fn a_list_in_capitals_may_have_a_title_and_definitions() {
        for list in [
            "AA\nQI",
            "Club words\n\nAA\nQI",
            "CLUB WORDS\nAA\nQI",
            "CLUB Word List\nAA rough lava\nQI life force",
            "# Club\n# words\n# 2024\nAA\nQI",
            "# Club words\nAA rough lava\nQI life force",
            "AA ROUGH LAVA\nQI LIFE FORCE",
        ] {
            assert_eq!(read(list), "aa qi", "{list}");
        }
        for opening in ["AA Hawaiian lava", "TWL 2006\nAA lava", "OSPD word list\nAA lava"] {
            assert_eq!(read(&format!("{opening}\nAB a muscle\nBA")), "aa ab ba", "{opening}");
        }
        assert_eq!(read("A LIST\nAB\nBA"), "ab ba");
        assert_eq!(read("QI Chinese force\nZA Pizza\nBA Soul"), "ba qi za");
        assert_eq!(read("QI force\nAB muscle\nAA lava"), "aa ab qi");
        assert_eq!(read("CLUB Word List\nQI force"), "qi");
        assert_eq!(read("AA rough lava"), "aa");
        assert_eq!(read("Club words\nAA"), "aa");
    }

    #[test]
    fn a_list_that_is_not_read_whole_says_so() {
        for (list, says) in [
            ("3\nact/SDG\nat\nzoo", "in:1: found a hunspell entry, \"act/SDG\""),
            ("act/SDG\ncat/S", "expand the list with unmunch"),
            (
                "col\nété\nécole",
                "col in: warning: skipped 2 of 3 words for letters that have no tile, such as \"été\"",
            ),
            ("\nмир\nдом", "in:2: found \"мир\" and no legal word"),
            ("", "in:1: found nothing and no legal word"),
            ("cat dog\nbee ant", "bee cat in: warning: took only the first word of each line"),
        ] {
            assert!(read(list).contains(says), "{}", read(list));
        }
        assert_eq!(read(&format!("été\n{}", "cat\n".repeat(10))), "cat");
    }

    #[test]
    fn what_only_looks_like_another_shape_is_read_as_its_own() {
        for (list, words) in [
            ("c++\ncat#\ndog", "cat dog"),
            ("\"cat\"\tpet\ndog\nhen", "cat dog hen"),
            ("cat\t5", "cat"),
            ("cat 5\ndog 4\nNew York 3", "cat dog"),
            ("act 1\nant 2\nAA 3", "act ant"),
            ("[\"ad hoc\", \"a b\", \"cat\"]", "cat"),
            ("ant\nhen\ta small pet", "ant hen"),
            ("ant\tbee\that", "ant bee hat"),
            ("cat\t1\ndog\nhen", "cat dog hen"),
            ("Title\tof ours\ncat\ndog", "cat dog"),
            ("AA\nAB\nQI force", "aa ab qi"),
            ("AA\nAB\nBa", "aa ab"),
            ("cat\nact\nant", "act ant cat"),
            ("cat 5\nact 4\nant 3", "act ant cat"),
            ("word 5\ncat 4", "cat word"),
            (
                "aa lava\naa rock\nab x",
                "aa ab in: warning: took only the first word of each line, such as \"aa\"",
            ),
            ("> quoted\n#note x\ncat", "cat quoted"),
            ("cat’s\ncat", "cat"),
            ("[\"ad hoc\", \"cat\"]", "cat"),
            ("{\"cat\": [\"a small pet\", \"a lion too\"]}", "cat"),
            ("{\"name\": \"club\", \"all\": [\"ant\", \"bee\", \"cat\"]}", "ant bee cat"),
        ] {
            assert_eq!(read(list), words, "{list}");
        }
        assert_eq!(read(&format!("06\n24/7\n{}", "aal\n".repeat(20))), "aal");
        assert!(read(&format!("été\n{}", "cat\n".repeat(9))).contains("skipped 1 of 10"));
    }

    #[test]
    fn a_long_list_has_the_first_of_its_faults_and_all_of_its_words() {
        let list = format!("{0}été\n{1}zoo", "cat\n".repeat(40_000), "école\n".repeat(40_000));
        assert!(read(&list).starts_with("cat zoo in: warning: skipped 40001 of 80002 words"));
        assert!(read(&list).ends_with("such as \"été\""));
    }

    #[test]
    fn all_words_may_be_on_one_line_of_any_length() {
        assert_eq!(read(&format!("{:?}", ["cat"; 300_000])), "cat");
        assert_eq!(read(&"cat ".repeat(300_000)), "cat");
    }

    #[test]
    fn the_built_in_list_reads_the_same_as_a_file() {
        for longest in [7, 15] {
            let alphabet = english().alphabet;
            let file = parse(BUILT_IN, Input::of("").name(), &english(), longest).unwrap().0;
            assert!(built_in(&alphabet, longest) == file);
        }
    }

    #[test]
    fn the_built_in_list_has_none_of_the_words_that_are_left_out() {
        let left_out: HashSet<_> = [
            include_str!("../../../../data/omitted.txt"),
            include_str!("../../../../data/withdrawn.txt"),
        ]
        .into_iter()
        .flat_map(str::lines)
        .collect();
        assert_eq!(left_out.len(), 64 + 324);
        assert_eq!(BUILT_IN.lines().find(|word| left_out.contains(word)), None);
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_list_reads_back_in_every_published_shape(
            mut words in proptest::collection::vec("[a-z]{2,7}", 5..30),
            is_sorted: bool,
        ) {
            let expected = words.iter().sorted().dedup().join(" ");
            if is_sorted {
                words.sort();
            }
            let each = |line: fn(usize, &str) -> String| words.iter().enumerate().map(|(at, word)| line(at, word)).join("\n");
            let mut shapes = vec![
                each(|at, word| format!("{at}. {}", word.to_uppercase())),
                each(|at, word| format!("{word} {at}")),
                each(|at, word| format!("{at}\t{word}\t0.5")),
                each(|_, word| word[..1].to_uppercase() + &word[1..]),
                each(|at, word| word.to_uppercase() + ["", "#", "$"][at % 3]),
                each(|at, word| format!("{{\"word\":\"{word}\",\"count\":{at}}}")),
                format!("word,count\n{}", each(|at, word| format!("{word},{at}"))),
                format!("Rank;Word\n{}", each(|at, word| format!("{at};\"{word}\""))),
                format!("word,meaning\n{}", each(|_, word| format!("{word},\"some, thing\""))),
                format!("{{{}\"{}\":1}}", each(|_, word| format!("\"{word}\": 1,")), words[0]),
                format!("{{\"name\": \"Our club\", \"words\": {words:?}}}"),
                format!("{{\"name\": \"club\", \"words\": {{{}\"{}\":1}}}}", each(|_, word| format!("\"{word}\": 1,")), words[0]),
                format!("[{}]", each(|at, word| format!("{{\"text\":\"{word}\",\"count\":{at}}}")).replace('\n', ",")),
                each(|_, word| format!("{{\"Word\":\"{word}\",\"means\":\"this\"}}")),
                format!("{words:#?}"),
                format!("Club Words\n{}", words.join(" ").to_uppercase()),
                words.join(" "),
                words.join(", ").to_uppercase(),
            ];
            shapes.extend(is_sorted.then(|| words.chunks(4).map(|row| row.join(" ")).join("\n")));
            for shape in shapes {
                prop_assert_eq!(read(&shape), expected.as_str(), "{}", shape);
            }
        }

        #[test]
        fn any_text_gives_words_that_it_holds_or_a_message(text in "[aBé1 ,/#\t\n\"\\[\\]\u{a0}]{0,30}") {
            let answer = read(&text);
            let mut words = answer.split(' ').take_while(|word| !word.starts_with("in:"));
            prop_assert!(words.all(|word| text.to_lowercase().contains(word)), "{answer}");
        }
    }
}
