//! Word lists, as they are published.

mod harvest;
mod hooks;
mod json;
mod line;
mod shape;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use self::harvest::Harvest;
use self::shape::Body;
use super::game_file;
use crate::input::{Input, Unit, excerpt, is_space, split_lines};
use crate::name::Name;
use crate::scrabble::tiles::{Alphabet, Rules};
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
        .filter_map(|line| alphabet.word(line, longest).ok())
        .collect()
}

pub fn text(input: Input) -> Result<String> {
    let (name, mut text) = (input.name().clone(), String::new());
    let field = Unit {
        name: "word",
        ends: |text| text.ends_with(line::is_separator),
    };
    for chunk in input.cut_between(field) {
        text.push_str(&chunk?.text);
        ensure!(
            text.len() <= LARGEST_FILE,
            "{name}: found over 256 MiB, expected a word list"
        );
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
    let runs = body
        .runs()
        .into_par_iter()
        .map(|run| Harvest::of(run, &body, alphabet, longest));
    let harvest = Harvest::join(runs.collect());
    if harvest.words.is_empty() {
        let first = (1..)
            .zip(split_lines(text))
            .find(|(_, line)| !line.chars().all(is_space));
        let (place, found) = first.map_or((name.at(1), "nothing".into()), |(at, line)| {
            (name.at(at), excerpt(line))
        });
        bail!(
            "{place}: found {found} and no legal word, expected words of 1 to {longest} letters {}",
            alphabet.describe()
        );
    }
    let warnings = harvest
        .doubts(&body)
        .map(|doubt| format!("{name}: warning: {doubt}"))
        .collect();
    Ok((harvest.words.into_iter().collect(), warnings))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use itertools::Itertools;
    use proptest::prelude::*;

    use super::*;
    use crate::scrabble::testing::english;
    use crate::testing::seeded;

    fn words_of(text: &str) -> String {
        read(text).split(" in: warning").next().unwrap().into()
    }

    /// The words, and then any warnings.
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
        assert_eq!(words_of(list), "cat dog ox zoo");
        assert_eq!(words_of("AAA\ncat"), "cat");
        assert_eq!(words_of("Aaron\nAbel\ncat"), "cat");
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
        ] {
            assert_eq!(read(list), "aa qi", "{list}");
        }
        for opening in [
            "AA Hawaiian lava",
            "TWL 2006\nAA lava",
            "OSPD word list\nAA lava",
        ] {
            assert_eq!(
                read(&format!("{opening}\nAB a muscle\nBA")),
                "aa ab ba",
                "{opening}"
            );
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
            (
                "3\nact/SDG\nat\nzoo",
                "in:1: found a hunspell entry, \"act/SDG\"",
            ),
            ("act/SDG\ncat/S", "expand the list with unmunch"),
            (
                "col\nété\nécole",
                "col in: warning: skipped 2 of 3 words for letters that have no tile, such as \"été\"",
            ),
            ("\nмир\nдом", "in:2: found \"мир\" and no legal word"),
            ("", "in:1: found nothing and no legal word"),
            (
                "cat dog\nbee ant",
                "bee cat in: warning: took only the first word of each line",
            ),
            (
                "AA ROUGH LAVA\nQI LIFE FORCE",
                "aa qi in: warning: took only the first word",
            ),
            (
                "ant\tbee\ncat\tdog\neel\tfox",
                "ant bee cat dog eel fox in: warning: took all the words",
            ),
            (
                "CAT\nDOG\nant\nbee",
                "ant bee in: warning: skipped 2 of 4 words for being in capitals",
            ),
            (
                "Cat\nDog\nant",
                "ant in: warning: skipped 2 of 3 words for starting with a capital",
            ),
        ] {
            assert!(read(list).contains(says), "{}", read(list));
        }
        assert_eq!(read(&format!("été\n{}", "cat\n".repeat(10))), "cat");
        assert_eq!(
            read(&format!("AAA\nAnn\nBob\n{}", "cat\n".repeat(8))),
            "cat"
        );
        assert!(read(&format!("AAA\n{}", "cat\n".repeat(9))).contains("skipped 1 of 10"));
    }

    #[test]
    fn what_only_looks_like_another_shape_is_read_as_its_own() {
        for (list, words) in [
            ("c++\ncat#\ndog", "cat dog"),
            ("\"cat\"\tpet\ndog\nhen", "cat dog hen"),
            ("cat\t5", "cat"),
            ("cat 5\ndog 4\nNew York 3", "cat dog"),
            (
                "act 1\nant 2\nAA 3",
                "act ant in: warning: skipped 1 of 3 words for being in capitals, such as \"AA\"",
            ),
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
            (
                "{\"name\": \"club\", \"all\": [\"ant\", \"bee\", \"cat\"]}",
                "ant bee cat",
            ),
        ] {
            assert_eq!(read(list), words, "{list}");
        }
        assert_eq!(read(&format!("06\n24/7\n{}", "aal\n".repeat(20))), "aal");
        assert!(read(&format!("été\n{}", "cat\n".repeat(9))).contains("skipped 1 of 10"));
    }

    #[test]
    fn a_list_with_hooks_first_has_its_words_in_capitals() {
        for list in [
            "bcf\tAT\te\ns\tCAT\tes\n\tQUIZ\t",
            "Front Hooks\tWord\tBack Hooks\nbc#f\tAT\te\ns\t·CAT#\ts\ta pet\nQUIZ",
            "# OURS\n\tQUIZ\ns\tCAT\nfb\tAT",
        ] {
            assert_eq!(read(list), "at cat quiz", "{list}");
        }
        assert_eq!(read("s\tCAT\tes"), "cat");
        assert_eq!(read("act\tNOUN\nant\tNOUN\ncat\tNOUN"), "act ant cat");
        assert_eq!(read("ant\tFOURMI\ncat\tCHAT\ndog\tCHIEN"), "ant cat dog");
    }

    #[test]
    fn a_long_list_has_the_first_of_its_faults_and_all_of_its_words() {
        let list = format!(
            "{0}été\n{1}zoo",
            "cat\n".repeat(40_000),
            "école\n".repeat(40_000)
        );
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
            let file = parse(BUILT_IN, Input::of("").name(), &english(), longest)
                .unwrap()
                .0;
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
            let shapes = [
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
            if is_sorted {
                let rows = words.chunks(4).map(|row| row.join(" ")).join("\n");
                prop_assert_eq!(words_of(&rows), expected.as_str());
            }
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
