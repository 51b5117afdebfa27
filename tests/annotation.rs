//! Texts whose words have lemmas and tags.

mod common;

use common::{Folder, project_file};

fn treebank() -> Folder {
    Folder::new().with("a.conllu", project_file("data/examples/keeper.conllu"))
}

#[test]
fn every_view_reads_lemmas_and_tags() {
    treebank().with("stop", "the a").snapshot(
        "annotated_views",
        &[
            "concordance a.conllu --where sent_id=2",
            "concordance a.conllu --as tag",
            "concordance a.conllu --as lemma --places --min-count 2 --stop-words stop",
            "concordance a.conllu --as tag --ngrams 2 --counts --min-count 2",
            "concordance a.conllu --kwic {light}_VERB --cite sent_id --sort left",
            "concordance a.conllu --kwic '{do} {not}' --format json",
            "concordance a.conllu --kwic 'lamps a'",
            "concordance a.conllu --kwic '*_DET|CD {l*}' --counts --as lemma",
            "concordance a.conllu --kwic *_NUM --counts --keep-digits",
            "concordance a.conllu --collocates {light} --span 0,1 --as tag",
            "concordance a.conllu --dispersion *_VB* --by 'newdoc id'",
            "concordance a.conllu --summary --as lemma",
            "concordance a.conllu --where 'newdoc id=log' --against a.conllu --as tag --top 1",
        ],
    );
}

#[test]
fn what_a_text_lacks_is_named() {
    let folder = treebank()
        .with("plain", "go on")
        .with("bare.vrt", "go\non\n");
    let mut transcript = String::new();
    for args in [
        "plain --kwic {go}_on --width 0",
        "plain --kwic go_on --regex",
        "plain --kwic {go} --regex",
        "plain --as lemma",
        "plain --as tag",
        "a.conllu --as tag --kwic go",
        "a.conllu --labels --kwic old --width 0",
        "a.conllu plain -o - --kwic {go} --width 0",
        "a.conllu plain -o - --kwic go-on",
        "plain a.conllu -o - --kwic {go} --width 0",
        "bare.vrt --as tag",
        "bare.vrt --kwic {went}",
        "bare.vrt --kwic {go} --top 1 --width 0",
        "a.conllu --tagged",
        "a.conllu --clean",
        "a.conllu plain -o - --labels --kwic old --width 0",
    ] {
        let shown = folder.run(&format!("concordance {args}")).shown();
        let before_usage = shown.split("! \n").next().unwrap();
        transcript += &format!("$ {args}\n{before_usage}\n");
    }
    common::snapshot("missing_layers", &transcript);
}

#[test]
fn a_token_is_kept_whole_and_stays_text() {
    let vertical = "<s>\nU.S.\tNP\nNew  York\tNP\n=Sum(A1)\t@X\nbel\x07l\tN\x1bN\n42\tCD\n</s>\n";
    let folder = Folder::new().with("a.vrt", vertical);
    let output = |options| folder.output(&format!("concordance a.vrt {options}"));
    assert_eq!(output(""), "=sum(a1)\nbel\u{fffd}l\nnew york\nu.s.\n");
    assert_eq!(output("--as tag"), "@X\nNP\nN\u{fffd}N\n");
    assert_eq!(output("--top 1 --format csv"), "word\n'=sum(a1)\n");
    assert_eq!(output("--kwic 'u.s. new*' --counts"), "u.s. new york\t1\n");
}

#[test]
fn a_list_gives_lemmas_to_the_words_that_have_none() {
    let folder = treebank()
        .with("plain", "She lit it, and saw it light up.")
        .with("lemmas", "kindle -> lit,light\nsee -> saw\nsaw -> saws\n");
    let run = |options| folder.run(&format!("concordance --lemmas lemmas {options}"));
    assert_eq!(
        run("plain --kwic '{kindle} {it}' --counts").stdout,
        "lit it\t1\n"
    );
    assert_eq!(
        run("plain --kwic {saw} --width 0").shown(),
        "1  saw\n[status 0]\n"
    );
    assert_eq!(run("a.conllu --kwic {kindle}").stdout, "");

    let by_lemma = run("plain --as lemma --counts");
    assert_eq!(
        by_lemma.stdout,
        "and\t1\nit\t2\nkindle\t2\nsee\t1\nshe\t1\nup\t1\n"
    );
    assert!(by_lemma.stderr.ends_with("as \"saw\" does under \"see\"\n"));

    assert_eq!(run("plain lemmas --as lemma").status, 1);
    assert!(folder.read("lemmas").starts_with("kindle"));
}

#[test]
fn tagged_text_is_read_wherever_plain_text_is() {
    Folder::new()
        .with(
            "text",
            "The_DT old_JJ\nkeeper/NN ,/, 12_CD lit_VBD and/or_CC U.S._NNP ._.\n",
        )
        .with("verses", "v1 The_DT old_JJ\nv2 keeper_NN\n")
        .with(
            "t.csv",
            "who,body\nann,old_JJ lamps_NNS\nbob,\"so, old_JJ\"\n",
        )
        .with("lemmas", "light -> lit\n")
        .snapshot(
            "tagged_text",
            &[
                "concordance text --tagged --places",
                "concordance text --tagged --kwic '*_JJ *_NN *_VB*' --width 20",
                "concordance text --tagged --lemmas lemmas --kwic {light}_VBD --counts",
                "concordance text --tagged --kwic lit_VBD --counts",
                "concordance verses --tagged --labels --as tag --places",
                "concordance t.csv --text body --tagged --as tag --ngrams 2",
            ],
        );
}

#[test]
fn a_stop_word_is_a_whole_token_too() {
    let folder = Folder::new()
        .with("a.vrt", "the\nU.S.\n's\nu\nboat\n")
        .with("stop", "'the'\nu.s.\n’s\n");
    assert_eq!(
        folder.output("concordance a.vrt --stop-words stop"),
        "boat\nu\n"
    );
}

#[test]
#[cfg(unix)]
fn a_terminal_is_told_how_to_list_the_tags() {
    let run = treebank().on_terminal("concordance a.conllu --kwic *_NOUNS", 80);
    assert!(run.stderr.contains("--as tag"), "{run:?}");
}

#[test]
fn a_hit_is_shown_whole_even_if_a_sentence_ends_inside_its_token() {
    let folder = Folder::new().with("in", "see_V Yahoo!Mail_N now_R");
    let hits = folder.output("concordance in --tagged --kwic *_N --within sentence");
    assert_eq!(hits, "1  see Yahoo!Mail\n");
}

#[test]
fn a_layer_that_only_the_neighbour_asks_for_is_missed_too() {
    let folder = Folder::new().with("bare.vrt", "go\non\n");
    let run = folder.run("concordance bare.vrt --kwic go --near *_ADP");
    assert!(run.stderr.contains("found no tags"), "{run:?}");
}

#[test]
fn a_query_finds_the_words_as_they_are_written() {
    let words = "1 Er|2 ist|3-4 im|3 in|4 dem|5 Haus||\
                 1 in|2 New~York +|3 's|4 well +|5 - +|6 lit|7 bay||\
                 1-2 Don’t|1 Do|2 n’t|3 go|4 24 +|5 - +|6 hour +|7 .||1 日本 +|2 政府 +|3 说";
    let line = |word: &str| match word.split(' ').collect::<Vec<_>>()[..] {
        [id, form] => format!("{id}\t{form}\t_\tX\t_\t_\t_\t_\t_\t_\n"),
        [id, form, _] => format!("{id}\t{form}\t_\tX\t_\t_\t_\t_\t_\tSpaceAfter=No\n"),
        _ => "\n".into(),
    };
    let file: String = words.split('|').map(line).collect();
    let folder = Folder::new().with("a.conllu", file.replace('~', " "));
    for (query, hits) in [
        ("im", "im"),
        ("in|im", "im, in"),
        ("'in|im haus'", "im Haus"),
        ("'ist * haus'", "ist im Haus"),
        ("'* haus'", "im Haus"),
        ("'er im' --gap 1", "Er ist im"),
        ("'er im'", ""),
        ("haus --near im", "Haus"),
        ("im_X", ""),
        ("'in new york'", "in New York"),
        ("york", "New York"),
        ("'york’s well-lit bay'", "New York's well-lit bay"),
        ("don’t", "Don’t"),
        ("*n’t", "n’t"),
        ("'go 24-hour'", "go 24-hour"),
        ("25-hour", ""),
        ("日本政府", "日本政府"),
        ("日*说", ""),
        ("'.{4}' --regex --near 说", ""),
    ] {
        let found = folder
            .run(&format!("concordance a.conllu --width 0 --kwic {query}"))
            .stdout;
        let found = found
            .lines()
            .map(|line| line.trim_start_matches(|it: char| it.is_numeric() || it == ' '));
        assert_eq!(found.collect::<Vec<_>>().join(", "), hits, "{query}");
    }
    let counts = folder.output("concordance a.conllu --kwic im --counts");
    assert_eq!(counts, "in dem\t1\n");
}

#[test]
fn a_paragraph_keeps_its_id_until_the_next_starts() {
    let sentence = |comment, word| format!("# {comment}\n1\t{word}{}\n\n", "\t_".repeat(8));
    let file = [
        sentence("newpar id = 1", "a"),
        sentence("sent_id = 2", "b"),
        sentence("newpar", "c"),
        sentence("newpar id = 3", "d"),
        sentence("newdoc", "e"),
    ];
    let folder = Folder::new().with("a.conllu", file.concat());
    assert_eq!(
        folder.output("concordance a.conllu --cite 'newpar id' --places"),
        "a\t1\nb\t1\nc\t(none)\nd\t3\ne\t(none)\n"
    );
}

#[test]
fn the_columns_of_vertical_text_may_be_given() {
    let folder = treebank().with("a.vert", "the\tthe\tAT\nsea\tsea\tNN\nsaid\tsay\tVVD\n");
    assert_eq!(folder.output("concordance a.vert"), "said\nsea\nthe\n");
    assert_eq!(
        folder.output("concordance a.vert --columns word,lemma,tag --kwic {say}_V* --counts"),
        "said\t1\n"
    );
    assert_eq!(
        folder.output("concordance a.vert --columns _,word,pos --kwic *_V* --counts"),
        "say\t1\n"
    );
    for (args, status) in [
        ("a.vert --kwic {say}", 1),
        ("a.vert --as tag", 1),
        ("a.vert --columns lemma,tag", 2),
        ("a.vert --columns word,tag,tag", 2),
        ("a.vert --columns word,stem", 2),
        ("a.conllu --columns word", 2),
    ] {
        let run = folder.run(&format!("concordance {args}"));
        assert_eq!((run.status, run.stdout.as_str()), (status, ""), "{args}");
        assert!(run.stderr.contains("--columns"), "{run:?}");
    }
}

#[test]
fn a_lemma_or_a_tag_may_be_a_set() {
    let tokens = "fällt\tVV|VA\tfallen|fällen\när\t|VB|\t|vara|\nNu\tAB\t|\na|b\tX\ta|b\n";
    let folder = Folder::new().with("a.vrt", tokens);
    assert_eq!(
        folder.output("concordance a.vrt --kwic '{fällen}_VA {vara}_VB {nu}' --counts --as tag"),
        "VV|VA VB AB\t1\n"
    );
    let run = folder.run("concordance a.vrt --as lemma");
    assert_eq!(run.stdout, "a|b\nfallen\nnu\nvara\n");
    assert!(run.stderr.ends_with("as \"fällt\" does under \"fallen\"\n"));
}

#[test]
fn a_list_of_lemmas_must_have_a_use() {
    let folder = Folder::new().with("in", "we went").with("list", "go: went");
    for options in ["--counts", "--kwic go", "--kwic go --counts"] {
        let run = folder.run(&format!("concordance in --lemmas list {options}"));
        assert!(
            run.status == 2 && run.stderr.contains("--as lemma"),
            "{run:?}"
        );
    }
    let near = folder.output("concordance in --lemmas list --kwic we --near {go} --counts");
    assert_eq!(near, "we\t1\n");
}

#[test]
fn tags_are_not_compared_with_a_list_of_words() {
    let folder = treebank()
        .with("words", "the\t90\nX\t1\nlamp\t9\n")
        .with("tags", "word,tag,count\nthe,DET,90\nlamp,NOUN,9\n");
    let run = folder.run("concordance a.conllu --as tag --against-counts words");
    assert!(
        run.status == 1 && run.stderr.contains("--as tag"),
        "{run:?}"
    );
    let keywords = folder.output("concordance a.conllu --as tag --against-counts tags");
    assert!(keywords.contains("NOUN\t4\t9\t"), "{keywords}");
}

#[test]
fn lemmas_are_not_compared_with_a_list_of_words() {
    let folder = Folder::new()
        .with("a.vrt", "we\tPP\twe\nwere\tVBD\tbe\nlamps\tNNS\tlamp\n")
        .with("words", "we 50\nwere 30\nbe 15\nlamps 5\n")
        .with("word_pairs", "we were 60\nwere lamps 30\nbe we 10\n")
        .with("lemmas", "we 50\nbe 45\nlamp 5\n")
        .with("forms", "be -> were\nlamp -> lamps\n");
    let command = "concordance a.vrt --columns word,tag,lemma --as lemma --against-counts";
    for list in ["words", "word_pairs --ngrams 2"] {
        let run = folder.run(&format!("{command} {list}"));
        assert!(
            run.status == 1 && run.stderr.contains("expected lemmas"),
            "{run:?}"
        );
    }
    for list in ["lemmas", "words --lemmas forms"] {
        let keywords = folder.output(&format!("{command} {list}"));
        assert!(keywords.starts_with("lamp\t1\t5\t"), "{keywords}");
        assert_eq!(keywords.lines().count(), 1);
    }
}
