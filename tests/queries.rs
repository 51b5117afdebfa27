//! Tests the finer questions that a search can ask: several queries, gaps, neighbours and units.

mod common;

use common::{Folder, project_file};
use itertools::Itertools;

fn story() -> Folder {
    let text =
        "In spite of the rain Ann took it up.\nDespite the wind Bob took up\nthe rain, in spite.\n";
    Folder::new().with("in", text)
}

#[test]
fn several_queries_are_searched_at_once() {
    story().with("other", "Rain. Wind.").snapshot(
        "concordance_several_queries",
        &[
            "concordance in --kwic 'in spite of' --kwic despite --width 6",
            "concordance in --kwic 'in spite of' --kwic 'in *' --kwic 'in spite' --places --counts",
            "concordance in --kwic 'in spite of' --kwic in --sample 2 --seed 3 --width 6",
            "concordance in --collocates 'in spite of' --collocates despite --span 0,1",
            "concordance -o - in other --dispersion rain --dispersion rain|wind",
            "concordance in --dispersion ann --dispersion =bob --format csv --sort count",
        ],
    );
}

#[test]
fn the_top_of_a_dispersion_is_taken_for_each_query() {
    let folder = Folder::new()
        .with("a", "sea sea")
        .with("b", "sea sea sea gull");
    let rows = |flags: &str| {
        let args = format!("concordance -o - a b --dispersion sea --dispersion gull {flags}");
        let start = |row: &str| row.split('\t').take(2).collect::<Vec<_>>().join(" ");
        folder.output(&args).lines().map(start).collect::<Vec<_>>()
    };
    assert_eq!(rows("--top 1"), ["sea a", "gull a"]);
    assert_eq!(rows("--top 1 --sort count"), ["sea b", "gull b"]);
}

#[test]
fn a_regular_expression_that_no_word_can_match_names_the_flags_that_help() {
    let folder = Folder::new().with("in", "#sea in 1812 was 3.5 well-known");
    for (pattern, flags) in [
        (r"\d+", "--keep-digits"),
        (r"in \d{4}", "--keep-digits"),
        (r"#\w+", "--keep-chars '#'"),
        (r"\w+-\w+", "--keep-hyphens"),
        (r"\d\.\d", "--keep-digits --keep-chars ."),
    ] {
        let args = format!("concordance in --regex --kwic '{pattern}'");
        let run = folder.run(&args);
        assert!(run.stderr.ends_with(&format!("; add {flags}\n")), "{run:?}");
        assert_eq!(run.stdout, "");
        assert_ne!(folder.output(&format!("{args} {flags}")), "");
    }
}

#[test]
fn a_bar_that_would_find_more_between_whole_phrases_is_pointed_out() {
    let text =
        "Mr Darcy met Mr Bingley despite the rain, in spite of all. He said so. She said no.";
    let folder = Folder::new().with("in", text);
    let said = |flags: &str| folder.run(&format!("concordance in {flags}")).stderr;
    assert_eq!(
        said("--kwic 'mr darcy|mr bingley'"),
        "warning: in --kwic, | offers one word, so this was read as mr (darcy|mr) bingley; \
         for whole phrases, use --kwic 'mr darcy' --kwic 'mr bingley'\n"
    );
    for (flags, advice) in [
        (
            "--kwic 'in spite of | despite' --top 1",
            "--kwic 'in spite of' --kwic despite",
        ),
        (
            "--kwic 'despite|though|in spite of' --counts",
            "--kwic 'despite|though' --kwic",
        ),
        (
            "--kwic 'in spite of|desp.*' --regex --full",
            "--kwic 'desp.*'",
        ),
        (
            "--dispersion 'mr darcy|mr bingley' --format html",
            "--dispersion 'mr bingley'",
        ),
        (
            "--collocates 'the rain|the snow' --by file",
            "--collocates 'the rain'",
        ),
        (
            "--kwic met --near 'mr darcy|mr bingley'",
            "--near 'mr darcy', --near",
        ),
    ] {
        assert!(said(flags).contains(advice), "{flags}: {}", said(flags));
    }
    // In these the bar does its job, or else the phrases would find nothing more.
    for flags in [
        "--kwic 'he|she|the said|cried'",
        "--kwic 'mr darcy|bingley'",
        "--kwic 'in spite of|notwithstanding'",
        "--kwic 'mr collins|mr wickham'",
        "--kwic darcy|rain",
        "--kwic '(he|it) said' --regex",
    ] {
        assert_eq!(said(flags), "", "{flags}");
    }
}

#[test]
fn a_gap_may_stand_between_the_words_of_a_query() {
    story().snapshot(
        "concordance_gaps",
        &[
            "concordance in --kwic 'took up' --gap 1 --width 4",
            "concordance in --kwic 'took up rain' --gap 1 --counts",
            "concordance in --kwic 'took up' --gap 0 --places",
            "concordance in --collocates 'took up' --gap 1 --span 1 --sort word",
        ],
    );
}

fn letter() -> Folder {
    Folder::new().with("in", project_file("data/examples/letter.txt"))
}

#[test]
fn nothing_crosses_the_edge_of_a_unit() {
    letter().with("other", "the wind. Rose").snapshot(
        "concordance_units",
        &[
            "concordance in --kwic lamp|letter --within sentence",
            "concordance in --kwic lamp --within line --format json",
            "concordance in --kwic the --within sentence --width 9 --sort left",
            "concordance in --kwic the --within sentence --sort word --top 2",
            "concordance in --kwic the --within line --sample 2 --seed 1",
            "concordance in --kwic 'dusk|home|wind *' --within sentence --counts",
            "concordance in --kwic 'the rose' --gap 1 --within line",
            "concordance in --collocates dusk --span 2 --within sentence --sort t-score",
            "concordance other --ngrams 2 --within sentence --places",
            "concordance other --ngrams 2 --within sentence --against in",
            "concordance other --dispersion 'wind rose' --within sentence",
        ],
    );
}

#[test]
fn each_format_has_its_own_lines_and_sentences() {
    let word = |id, form| format!("{id}\t{form}\t_\tX\t_\t_\t_\t_\t_\t_\n");
    let treebank = word(1, "Go") + &word(2, "!") + &word(3, "Stop") + "\n" + &word(1, "end");
    let folder = Folder::new()
        .with("a.html", "<h1>Go</h1><p>and\nrest. Stop</p>")
        .with("a.csv", "text\n\"Go\nand rest. Stop\"\nend")
        .with("a.jsonl", r#"{"text": "Go\r\nand\r\n\r\nrest"}"#)
        .with("a.conllu", treebank)
        .with("tagged", "Go_V Mr._N\nLee_N ._. Stop_V")
        .with("verses", "v1 Go and\nv2 rest. Stop\nw3 now");
    for (file, sentences, lines) in [
        ("a.html", "Go|and rest.|Stop", "Go|and rest. Stop"),
        (
            "a.csv --text text",
            "Go and rest.|Stop|end",
            "Go and rest. Stop|end",
        ),
        ("a.jsonl --text text", "Go and|rest", "Go and rest"),
        ("a.conllu", "Go ! Stop|end", "Go ! Stop|end"),
        ("tagged --tagged", "Go Mr. Lee.|Stop", "Go Mr.|Lee. Stop"),
        (
            "verses --labels --where label=v*",
            "Go and rest.|Stop",
            "Go and|rest. Stop",
        ),
    ] {
        for (unit, expected) in [("sentence", sentences), ("line", lines)] {
            let hits = folder.output(&format!("concordance {file} --kwic * --within {unit}"));
            let contexts = hits.lines().map(|line| line.split_once("  ").unwrap().1);
            assert_eq!(contexts.dedup().join("|"), expected, "{file}");
        }
    }
}

#[test]
fn an_endless_unit_is_refused() {
    let folder = Folder::new().with("in", "First.\n".to_owned() + &"And so ".repeat(200_000));
    for unit in ["line", "sentence"] {
        let run = folder.run(&format!("concordance in --ngrams 2 --within {unit}"));
        let message = format!("in:2: found a {unit} of over 1 MiB (\"And so");
        assert!(
            run.status == 1 && run.stderr.starts_with(&message),
            "{run:?}"
        );
    }
}

#[test]
fn a_text_is_passed_on_even_if_no_space_follows_its_sentences() {
    let text = "Then he said so.'".repeat(300_000) + "The end.";
    let folder = Folder::new().with("in", text);
    let hits = folder.output("concordance in --kwic end --within sentence");
    assert_eq!(hits, "1  The end.\n");
}

#[test]
#[cfg(unix)]
fn a_whole_unit_is_wrapped_between_words_on_a_terminal() {
    let run = letter().on_terminal("concordance in --kwic reed --within sentence", 30);
    assert_eq!(
        run.stdout,
        "4  The wind rose, and Dr. J.\n   Reed took it down again.\n"
    );
}

#[test]
fn a_neighbour_chooses_among_hits_in_every_view() {
    letter().snapshot(
        "concordance_neighbours",
        &[
            "concordance in --kwic took --near lamp --width 12",
            "concordance in --kwic took --near lamp --span 0,7 --places",
            "concordance in --kwic lamp --near lamp --span 17 --counts",
            "concordance in --kwic took --near 'wind rose' --within sentence",
            "concordance in --kwic took --near 'wind rose' --within sentence --span 5",
            "concordance in --kwic finch --near 'took up' --gap 2 --width 0",
            "concordance in --collocates took --near finch --span 1",
            "concordance in --dispersion took --dispersion the --near lamp --span 2",
        ],
    );
}

#[test]
fn the_hits_near_a_collocate_are_those_that_it_was_counted_for() {
    let folder = Folder::new().with("in", project_file("sampletext.txt"));
    let collocates = folder.output("concordance in --collocates sea --span 1,2 --within line");
    assert!(!collocates.is_empty());
    for row in collocates.lines() {
        let (word, count) = row.split('\t').next_tuple().unwrap();
        let args = format!("concordance in --kwic sea --near {word} --span 1,2 --within line");
        assert_eq!(folder.output(&args).lines().count().to_string(), count);
    }
}

#[test]
#[cfg(unix)]
fn neighbours_are_marked_on_a_terminal() {
    let folder = Folder::new().with("in", "Né \x07 so  né, x and\nné né. Né");
    for (flags, expected) in [
        ("--width 20", "<Né> \u{fffd} so <né>, x and <né> <né>. <Né>"),
        ("--width 6 --sort left", "o <né>, x and <n>"),
        (
            "--within sentence",
            "<Né> \u{fffd} so <né>, x and <né> <né>.",
        ),
        (
            "--within line --span 1 --sample 1 --seed 1",
            "Né \u{fffd} so <né>, x and",
        ),
    ] {
        let args = format!("concordance in --kwic x --near né {flags}");
        let shown = folder.on_colour_terminal(&args, 80).stdout;
        let shown = shown
            .replace("\x1b[32m1\x1b[0m", "")
            .replace("\x1b[1m\x1b[31mx\x1b[0m", "x")
            .replace("\x1b[4m\x1b[36m", "<")
            .replace("\x1b[0m", ">");
        assert_eq!(shown.trim(), expected, "{flags}");
    }
}

#[test]
#[cfg(unix)]
fn plots_fit_a_terminal_beside_their_queries() {
    let args = "concordance in --dispersion lamp --dispersion 'the old lamp|lamps'";
    for (columns, plot_width) in [(120, 50), (100, 25), (80, 10)] {
        let shown = letter().on_terminal(args, columns).stdout;
        let last_row = shown.lines().last().unwrap();
        assert_eq!(last_row.matches('·').count(), plot_width, "{shown}");
        assert!(last_row.chars().count() <= columns.into(), "{shown}");
    }
}
