//! Tests of word lists, from the text of a file to its words and messages.

use std::cell::Cell;
use std::collections::HashSet;

use anyhow::Result;
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use super::{BUILT_IN, COMMON, built_in, definitions, parse, read_text};
use crate::input::Input;
use crate::input::generators::{damaged, fragments};
use crate::output::warnings_of;
use crate::scrabble::testing::english;
use crate::scrabble::tiles::Rules;
use crate::testing::for_all;

/// What was read from a file called `in`.
struct Outcome {
    /// The words of up to seven tiles, in alphabetical order.
    words: Vec<String>,
    warnings: Vec<String>,
}

fn try_read(file: &[u8], rules: &Rules) -> Result<Outcome> {
    let input = Input::of(file);
    let name = input.name().clone();
    let text = read_text(input)?;
    let (list, warnings) = warnings_of(|| parse(&text, &name, rules, 7));
    let spell = |&word| rules.alphabet.spell(word).into();
    let words = list?.words().iter().map(spell).collect();
    Ok(Outcome { words, warnings })
}

/// The words of an English list and then any warnings, with spaces between them, or else the error.
fn read(list: &str) -> String {
    match try_read(list.as_bytes(), &english()) {
        Ok(outcome) => [outcome.words, outcome.warnings].concat().join(" "),
        Err(error) => format!("{error:#}"),
    }
}

fn read_without_warnings(list: &str) -> String {
    let outcome = try_read(list.as_bytes(), &english()).unwrap();
    outcome.words.join(" ")
}

#[test]
fn only_lower_case_words_are_legal_in_an_ordinary_list() {
    let list = "Aaron\nAAA\nzoo\n cat \nit's\nad hoc\ncatch 22\n2 words\n\
                lengthier\ncat\ndog\tpet\nox # beast";
    assert_eq!(read_without_warnings(list), "cat dog ox zoo");
    assert_eq!(read_without_warnings("AAA\ncat"), "cat");
    assert_eq!(read_without_warnings("Aaron\nAbel\ncat"), "cat");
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
        let list = format!("{opening}\nAB a muscle\nBA");
        assert_eq!(read(&list), "aa ab ba", "{opening}");
    }
    assert_eq!(read("A LIST\nAB\nBA"), "ab ba");
    assert_eq!(read("QI Chinese force\nZA Pizza\nBA Soul"), "ba qi za");
    assert_eq!(read("QI force\nAB muscle\nAA lava"), "aa ab qi");
    assert_eq!(read("CLUB Word List\nQI force"), "qi");
    assert_eq!(read("AA rough lava"), "aa");
    assert_eq!(read("Club words\nAA"), "aa");
}

#[test]
fn a_first_line_that_is_shaped_like_its_neighbours_is_a_word() {
    for separator in ["\t", " ", ",", " - "] {
        let read_after = |first: &str| {
            let list = format!("{first}\nACT=to do\nATE=did eat\nCAT=a pet");
            read(&list.replace('=', separator))
        };
        assert_eq!(read_after("QI=a life force"), "act ate cat qi");
        assert_eq!(read_after("QI=Chinese life force"), "act ate cat qi");
        assert_eq!(read_after("QI=(n.) a life force"), "act ate cat qi");
        assert_eq!(read_after("WORD=a unit of meaning"), "act ate cat word");
        assert_eq!(read_after("WORD=definition"), "act ate cat");
        assert_eq!(read_after("TERM=Meanings"), "act ate cat");
    }
    assert_eq!(read("word,part of speech,gloss\ncat,noun,pet"), "cat");
    assert_eq!(read("AA Hawaiian lava\nAB\nBA"), "aa ab ba");
    let rows = read_without_warnings("zoo zoom\nant bee\ncat dog\neel fox");
    assert_eq!(rows, "ant bee cat dog eel fox zoo zoom");
}

#[test]
fn word_and_words_are_entries_of_json_like_any_other() {
    for (list, words) in [
        (r#"{"cat": "a pet", "word": "unit"}"#, "cat word"),
        (r#"{"words": {"cat": "pet", "word": "unit"}}"#, "cat word"),
        (r#"{"cat": "pet"} {"word": "unit"}"#, "cat word"),
        (r#"[{"cat": "pet"}, {"word": "unit"}]"#, "cat word"),
        (
            r#"{"cat": {"pos": "n"}, "words": {"pos": "n"}}"#,
            "cat words",
        ),
        (r#"{"about": {"by": "us"}, "words": {"cat": 1}}"#, "cat"),
        (r#"{"word": "cat", "definition": "a pet"}"#, "cat"),
        (r#"[{"word": "cat", "kind": "pet"}]"#, "cat"),
    ] {
        assert_eq!(read(list), words, "{list}");
    }
}

#[test]
fn a_list_that_is_not_read_whole_gets_a_message() {
    for (list, message) in [
        (
            "3\nact/SDG\nat\nzoo",
            "in:1: found a hunspell entry, \"act/SDG\"",
        ),
        (
            r#"{"cat": "a pet", "dog": "a pet",}"#,
            "not valid: trailing comma",
        ),
        ("// Ours\n{\"cat\": \"pet\", \"dog\": \"pet\"}", "at line 1"),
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
        assert!(read(list).contains(message), "{}", read(list));
    }
}

#[test]
fn skipped_words_get_a_warning_from_a_tenth_of_the_list() {
    let among_cats = |start: &str, cats| read(&format!("{start}\n{}", "cat\n".repeat(cats)));
    assert_eq!(among_cats("été", 10), "cat");
    assert!(among_cats("été", 9).contains("skipped 1 of 10"));
    assert_eq!(among_cats("AAA\nAnn\nBob", 8), "cat");
    assert!(among_cats("AAA", 9).contains("skipped 1 of 10"));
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
fn the_chunks_of_a_long_list_are_joined_in_order() {
    let legal = "cat\n".repeat(40_000);
    let without_tiles = "école\n".repeat(40_000);
    let answer = read(&format!("{legal}été\n{without_tiles}zoo"));
    assert!(answer.starts_with("cat zoo in: warning: skipped 40001 of 80002 words"));
    assert!(answer.ends_with("such as \"été\""));
}

#[test]
fn all_words_may_be_on_one_line_of_any_length() {
    assert_eq!(read(&format!("{:?}", ["cat"; 300_000])), "cat");
    assert_eq!(read(&"cat ".repeat(300_000)), "cat");
}

#[test]
fn the_built_in_list_reads_the_same_as_a_file() {
    let rules = english();
    let name = Input::of("").name().clone();
    for max_length in [7, 15] {
        let as_file = parse(BUILT_IN, &name, &rules, max_length).unwrap();
        assert!(built_in(&rules.alphabet, max_length) == as_file);
    }
}

#[test]
fn the_built_in_list_has_none_of_the_words_that_are_left_out() {
    let omitted = include_str!("../../../../data/omitted.txt");
    let withdrawn = include_str!("../../../../data/withdrawn.txt");
    let left_out: HashSet<_> = omitted.lines().chain(withdrawn.lines()).collect();
    assert_eq!(left_out.len(), 64 + 324);
    assert_eq!(BUILT_IN.lines().find(|word| left_out.contains(word)), None);
}

#[test]
fn the_built_in_list_has_all_the_words_that_are_added() {
    let words: HashSet<_> = BUILT_IN.lines().collect();
    let mut added = include_str!("../../../../data/added.txt").lines();
    assert_eq!(added.find(|word| !words.contains(word)), None);
}

#[test]
fn no_common_word_is_a_vulgar_one() {
    let vulgar: HashSet<_> = include_str!("../../../../data/vulgar.txt")
        .lines()
        .collect();
    assert!(vulgar.contains("crap"));
    assert_eq!(COMMON.lines().find(|word| vulgar.contains(word)), None);
}

/// Generates a few lower-case words, in any order and with any repeats.
fn some_words() -> impl Strategy<Value = Vec<String>> {
    vec("[a-z]{2,7}", 5..30)
}

/// Fills in `template` for each word, and joins the results with `separator`. The template has
/// `word`, `Word` or `WORD` in angle brackets for the word in that case, and `<n>` for its index.
fn fill(template: &str, words: &[String], separator: &str) -> String {
    let mut entries = words.iter().enumerate().map(|(index, word)| {
        let capitalised = word[..1].to_uppercase() + &word[1..];
        template
            .replace("<n>", &index.to_string())
            .replace("<word>", word)
            .replace("<Word>", &capitalised)
            .replace("<WORD>", &word.to_uppercase())
    });
    entries.join(separator)
}

/// The words as a file of each shape that is read without a warning, whatever their order.
fn in_every_shape(words: &[String]) -> Vec<String> {
    let lines = |template| fill(template, words, "\n");
    let as_keys = fill(r#""<word>": 1"#, words, ",\n");
    let as_records = fill(r#"{"text":"<word>","count":<n>}"#, words, ",");
    let mut with_marks = String::new();
    for (word, mark) in words.iter().zip(["", "#", "$"].iter().cycle()) {
        with_marks += &format!("{}{mark}\n", word.to_uppercase());
    }
    vec![
        // One entry to a line.
        lines("<word>"),
        lines("<Word>"),
        lines("<n>. <WORD>"),
        lines("<word> <n>"),
        lines("<n>\t<word>\t0.5"),
        with_marks,
        // CSV.
        format!("word,count\n{}", lines("<word>,<n>")),
        format!("Rank;Word\n{}", lines(r#"<n>;"<word>""#)),
        format!("word,meaning\n{}", lines(r#"<word>,"some, thing""#)),
        // JSON.
        lines(r#"{"word":"<word>","count":<n>}"#),
        lines(r#"{"Word":"<word>","means":"this"}"#),
        format!("{{{as_keys}}}"),
        format!("[{as_records}]"),
        format!(r#"{{"name": "Our club", "words": {words:?}}}"#),
        format!(r#"{{"name": "club", "words": {{{as_keys}}}}}"#),
        // Source code, whose last comma makes it invalid as JSON.
        format!("{words:#?}"),
        // All words on one line.
        words.join(" "),
        words.join(", ").to_uppercase(),
        format!("Club Words\n{}", words.join(" ").to_uppercase()),
    ]
}

/// The words in alphabetical order, four to a line.
fn in_sorted_rows(words: &[String]) -> String {
    let sorted = words.iter().cloned().sorted().collect_vec();
    sorted.chunks(4).map(|row| row.join(" ")).join("\n")
}

/// The words as Zyzzyva exports them with hooks.
fn with_hooks(words: &[String]) -> String {
    let distinct = words.iter().cloned().unique().collect_vec();
    fill("bs\t<WORD>\tes", &distinct, "\n")
}

#[test]
fn a_list_reads_back_in_every_published_shape() {
    for_all(200, some_words(), |words| {
        let sorted = words.iter().cloned().sorted().collect_vec();
        let expected = sorted.iter().dedup().join(" ");
        for list in [in_every_shape(&words), in_every_shape(&sorted)].concat() {
            assert_eq!(read(&list), expected, "{list}");
        }
        assert_eq!(read(&with_hooks(&words)), expected);
        assert_eq!(read_without_warnings(&in_sorted_rows(&words)), expected);
    });
}

/// Asks a file that has words for their definitions, each of which must be one line.
fn check_definitions(file: &[u8], rules: &Rules) {
    let input = Input::of(file);
    let name = input.name().clone();
    let text = read_text(input).unwrap();
    let list = parse(&text, &name, rules, 7).unwrap();
    let found = definitions(&text, rules, list.words()).unwrap();
    for definition in list.words().iter().filter_map(|&word| found.get(word)) {
        assert!(found.is_any_in_list && !definition.contains('\n'));
    }
}

/// Checks that each of `cases` files gives only words that it holds, or else an error that names
/// it. A tenth of them must give words, or the check would prove little.
fn assert_gives_own_words_or_an_error(cases: u32, files: impl Strategy<Value = Vec<u8>>) {
    let rules = english();
    let with_words = Cell::new(0);
    for_all(cases, files, |file| match try_read(&file, &rules) {
        Ok(outcome) => {
            let text = String::from_utf8_lossy(&file).to_lowercase();
            for word in outcome.words {
                assert!(text.contains(&word), "{word} is not in {text:?}");
            }
            check_definitions(&file, &rules);
            with_words.set(with_words.get() + 1);
        }
        Err(error) => assert!(format!("{error:#}").starts_with("in:"), "{error:#}"),
    });
    assert!(10 * with_words.get() >= cases);
}

#[test]
fn no_damaged_list_of_any_shape_causes_a_panic() {
    let lists = some_words().prop_flat_map(|words| {
        let mut lists = in_every_shape(&words);
        lists.push(in_sorted_rows(&words));
        lists.push(with_hooks(&words));
        let hunspell_entries = fill("<word>/SDG", &words, "\n");
        lists.push(format!("{}\n{hunspell_entries}", words.len()));
        select(lists)
    });
    assert_gives_own_words_or_an_error(1000, damaged(lists));
}

#[test]
fn no_mixture_of_shapes_causes_a_panic() {
    const PIECES: &[&str] = &[
        "a", "ant", "word", "Bee", "CAT", "é", "É", "12", "\n", "\n", "\n", " ", " ", "\t",
        "\u{a0}", ",", "/", "#", "+", "'", "\"", "[", "]",
    ];
    assert_gives_own_words_or_an_error(2000, fragments(PIECES, 30).prop_map(Vec::from));
}

#[test]
fn no_structure_of_json_causes_a_panic() {
    let leaf = prop_oneof![
        4 => select(vec!["ant", "bee", "ad hoc", ""]).prop_map(Value::from),
        1 => Just(Value::from(12)),
        1 => Just(Value::Null),
    ];
    let json = leaf.prop_recursive(4, 30, 4, |value| {
        let key = select(vec!["word", "Words", "cat", "é"]);
        prop_oneof![
            vec(value.clone(), 0..5).prop_map(Value::from),
            vec((key, value), 0..4).prop_map(Value::from_iter),
        ]
    });
    assert_gives_own_words_or_an_error(500, json.prop_map(|value| value.to_string().into()));
}
