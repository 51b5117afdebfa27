//! Tests `concordance --language`: a language's own alphabetical order, capitals and words.

mod common;

use common::Folder;

#[test]
fn each_language_has_its_own_order() {
    for (tag, order) in [
        ("sv", "apa zebra år äta öl"),
        ("swe", "apa zebra år äta öl"),
        ("cze", "cukr hrad chata ihned"),
        ("cs", "cukr hrad chata ihned"),
        ("da", "abe zoo aarhus"),
        ("et", "saar zoo tere"),
        ("de", "arm ärmel"),
        ("de-u-co-phonebk", "ärmel arm"),
        ("tr", "ışık iz"),
    ] {
        let reversed = Vec::from_iter(order.rsplit(' ')).join(" ");
        let folder = Folder::new().with("in", reversed);
        let list = folder.output(&format!("concordance in --language {tag}"));
        assert_eq!(list.trim_end().replace('\n', " "), order, "{tag}");
    }
}

#[test]
fn a_tag_of_three_letters_works_and_an_unknown_one_is_pointed_out() {
    let folder = Folder::new().with("in", "l'eau");
    assert_eq!(folder.output("concordance in --language fra"), "eau\nl'\n");
    let run = folder.run("concordance in --language dk");
    assert_eq!((run.status, run.stdout.as_str()), (0, "l'eau\n"));
    assert!(
        run.stderr
            .starts_with("warning: --language dk names no known language"),
        "{run:?}"
    );
}

#[test]
fn a_flag_keeps_what_it_names_and_no_more() {
    let folder = Folder::new().with("in", "IŞIK to-morrow");
    assert_eq!(
        folder.output("concordance in --language tr --keep-case --top 1"),
        "IŞIK\n"
    );
    assert_eq!(
        folder.output("concordance in --keep-hyphens"),
        "işik\nto-morrow\n"
    );
}

#[test]
fn every_view_has_the_languages_words() {
    Folder::new()
        .with("zh", "日本政府、美国政府。\n")
        .with("fr", "L’homme qu'un homme a vu en 1984, peut-être.\n")
        .with("stop", "l\nqu\nun\n")
        .snapshot(
            "concordance_languages",
            &[
                "concordance zh --language zh --counts",
                "concordance zh --language zh --kwic 美国政府 --width 4",
                "concordance zh --language zh --collocates 政府 --span 1,0",
                "concordance -o - zh zh",
                "concordance fr --kwic 政府",
                "concordance fr --language fr --kwic homme --width 6 --sort left",
                "concordance fr --language fr --stop-words stop --keep-hyphens --keep-digits",
            ],
        );
}

#[test]
fn a_text_without_spaces_has_the_same_words_on_any_number_of_threads() {
    let folder = Folder::new().with("in", "日本政府，政府，".repeat(30_000));
    for threads in [1, 3] {
        let counts = folder.output(&format!(
            "concordance in --language zh --counts --sort count --top 1 --threads {threads}"
        ));
        assert_eq!(counts, "政府\t60000\n");
    }
}

#[test]
fn n_grams_are_ordered_word_by_word_in_any_language() {
    let list = Folder::new()
        .with("in", "ab c a z")
        .output("concordance in --ngrams 2 --language th");
    assert_eq!(list, "a z\nab c\nc a\n");
}

#[test]
fn accents_can_be_ignored_in_texts_queries_and_lists_of_words() {
    let folder = Folder::new()
        .with("in", "Café cafe thé θεός θεὸς år ar İz")
        .with("stop", "thè")
        .with("lemmas", "drink -> cafè");
    for (flags, expected) in [
        ("--stop-words stop", "ar=2 cafe=2 iz=1 θεος=2 "),
        ("--language sv --kwic ar|θεος", "ar=1 θεος=2 "),
        ("--kwic cafe", "cafe=2 "),
        ("--kwic *é", "cafe=2 the=1 "),
        ("--kwic caf[éè]|θε.ς --regex", "cafe=2 θεος=2 "),
        ("--kwic İz --regex --language tr", "iz=1 "),
        ("--kwic {drink} --lemmas lemmas", "cafe=2 "),
        ("--kwic Café --keep-case", "Cafe=1 "),
    ] {
        let list = folder.output(&format!("concordance in --ignore-accents --counts {flags}"));
        assert_eq!(
            list.replace('\t', "=").replace('\n', " "),
            expected,
            "{flags}"
        );
    }
}

#[test]
fn kept_characters_are_letters_in_texts_queries_and_stop_words() {
    let filler = "and so on ".repeat(500);
    let folder = Folder::new()
        .with("in", format!("#Fail fail @ann_b {filler} Brand™ #win"))
        .with("stop", "# common words\nand\nso\non\n#win # a tag\n");
    let list = |flags| folder.output(&format!("concordance in --keep-chars #@_ {flags}"));
    assert_eq!(list("--stop-words stop"), "@ann_b\n#fail\nbrand\nfail\n");
    assert_eq!(list("--counts --kwic #fail"), "#fail\t1\n");
    assert_eq!(list("--counts --kwic fail"), "fail\t1\n");
    assert_eq!(list("--counts --kwic @*_b"), "@ann_b\t1\n");
    assert_eq!(list("--counts --regex --kwic @.+_b"), "@ann_b\t1\n");
    assert_eq!(
        list("--counts --keep-chars ™ --kwic brand™"),
        "brandtm\t1\n"
    );

    let run = folder.run("concordance in --kwic #fail");
    assert!(run.stderr.contains("add --keep-chars '#@'"), "{run:?}");
    assert_eq!(folder.run("concordance in --keep-chars '# @'").status, 2);
}

#[test]
fn the_greek_stop_words_fit_modern_accents() {
    let folder = Folder::new().with("in", "Αυτός είναι από τη θάλασσα");
    assert_eq!(folder.output("concordance in --stop-words el"), "θάλασσα\n");
}
