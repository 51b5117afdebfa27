//! Texts that have fields, and `--where`, `--by` and `--cite`.

mod common;

use common::{Folder, project_file};

fn library() -> Folder {
    Folder::new()
        .with("books/old/a.txt", "the old sea\n")
        .with("books/old/b.txt", "the old ship\n")
        .with("books/new/c.txt", "the new sea\n")
        .with(
            "verses",
            "Ge1 in the\nGe2 beginning was\nEx1 the sea\nGe3 the end\n",
        )
}

#[test]
#[cfg(unix)]
fn every_text_has_a_file_and_a_folder() {
    library().snapshot(
        "files_and_folders_as_fields",
        &[
            "concordance books --where file=A.txt",
            "concordance books --where folder=old --summary",
            "concordance books --where folder=books/*/ --where file!=a*|b* --places",
            "concordance books --by folder --summary",
            "concordance books --by folder --dispersion sea --format csv",
            "concordance books --by folder --min-files 2",
            "concordance books/new --cite folder --kwic sea --format json",
            "concordance books --where folder=old --against ./books",
            "concordance books --where folder=lost",
            "concordance books --where folder=old --where file=c.txt",
            "concordance books --where year=1900",
            "concordance books --where year!=1900 --kwic sea --top 1 --width 0",
        ],
    );
}

#[test]
fn a_phrase_runs_on_until_text_is_left_out_or_the_group_changes() {
    let folder = library();
    let pairs =
        |options| folder.output(&format!("concordance verses --labels --ngrams 2 {options}"));
    assert_eq!(
        pairs("--where label=ge* --places"),
        "beginning was\tGe2\nin the\tGe1\nthe beginning\tGe1\nthe end\tGe3\n"
    );
    assert_eq!(
        pairs("--by label --min-files 1"),
        "beginning was\nin the\nthe end\nthe sea\n"
    );
}

#[test]
fn a_line_keeps_its_number_after_others_are_left_out() {
    let hit =
        library().output("concordance verses --labels --where label=Ge3 --kwic end --format csv");
    assert_eq!(
        hit,
        "file,line,label,left,match,right\nverses,4,Ge3,the ,end,\n"
    );
}

#[test]
fn misuse_of_fields_is_refused() {
    for (options, problem) in [
        ("--where year", "expected FIELD=VALUE"),
        ("--where =1", "expected FIELD=VALUE"),
        ("--where year>=1900", "for a range"),
        ("--by file --kwic sea", "add --counts"),
        ("--by file --full", "cannot divide a book"),
        ("--cite file --counts", "--cite names places"),
    ] {
        let run = library().run(&format!("concordance verses {options}"));
        assert!(run.status == 2 && run.stderr.contains(problem), "{run:?}");
    }
}

#[test]
fn the_attributes_of_enclosing_elements_are_fields() {
    let folder = Folder::new().with("a.xml", project_file("data/examples/scene.xml"));
    folder.snapshot(
        "attributes_as_fields",
        &[
            "concordance a.xml --where who=#keeper --where element!=speaker|stage --ngrams 2",
            "concordance a.xml --by element --summary",
            "concordance a.xml --by who --dispersion water",
            "concordance a.xml --cite n --kwic 'calls so|gull' --width 12",
            "concordance a.xml --cite div.n --where n=*.3 --places --top 1",
            "concordance a.xml --where speaker=Gull",
        ],
    );
}

#[test]
fn a_word_has_the_fields_of_its_first_letter() {
    let xml = "<p xml:id='a'>wh<hi xml:id='b'>ale</hi> <hi id='b'>s</hi>ea<note id='c'>salt</note> \
               l'<name id='d'>île</name> har<pc id='e'>-</pc><lb break='no'/>bour</p>";
    let folder = Folder::new().with("a.xml", xml);
    assert_eq!(
        folder.output("concordance a.xml --language fr --cite id --places"),
        "harbour\ta\nîle\td\nl'\ta\nsalt\tc\nsea\tb\nwhale\ta\n"
    );
    assert_eq!(
        folder.output("concordance a.xml --where xml:id=a --where id=b"),
        "sea\n"
    );
}

#[test]
fn fields_stay_with_their_text_through_a_long_document() {
    let line = |n| {
        format!(
            "<l n='{n}' half='{0}'>é{0} <note half='x'>note</note>\n one</l>",
            n % 2
        )
    };
    let lines: String = (0..40_000).map(line).collect();
    let folder = Folder::new().with("a.xml", format!("<div>{lines}</div>"));
    assert_eq!(
        folder.output("concordance a.xml --keep-digits --where half=1 --ngrams 2 --counts"),
        "é1 one\t20000\n"
    );
    let last = folder.output("concordance a.xml --where n=39999 --kwic note --format csv");
    assert!(last.ends_with("\na.xml,80000,é1 one ,note,\n"), "{last}");
}

#[test]
fn subtitles_have_a_time_and_may_have_a_speaker() {
    let cues = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>Come in</v> <v Bob>Thank\n\n\
                2\n00:03.000 --> 00:04.000\nyou\n";
    let folder = Folder::new()
        .with("a.vtt", cues)
        .with("bad.srt", b"1\n0:1 --> 0:2\ncafe\ncaf\xe9 noir\n");
    let output = |options| folder.output(&format!("concordance a.vtt {options}"));
    assert_eq!(
        output("--places --keep-digits"),
        "come\t4\nin\t4\nthank\t4\nyou\t8\n"
    );
    assert_eq!(
        output("--kwic 'thank you' --cite time --width 0"),
        "00:01.000  Thank you\n"
    );
    assert_eq!(
        output("--by speaker --summary"),
        "Ann\t2\t2\nBob\t1\t1\n(none)\t1\t1\ntotal\t4\t4\n"
    );
    let broken = Folder::new().with("a.vtt", cues.replace("03.000 -->", "03.000 ->"));
    let run = broken.run("concordance a.vtt --kwic you --cite time --width 0");
    assert_eq!(run.stdout, "(none)  you\n");
    let error = folder.run("concordance bad.srt").stderr;
    assert!(error.starts_with("bad.srt:4: found"), "{error}");
}

#[test]
fn all_that_is_in_a_note_or_a_stage_direction_goes_by_its_name() {
    let xml = "<sp><speaker><w>Ann</w></speaker><stage><p>Exit</p></stage>\
               <l>so<note><p>sic</p></note></l></sp>";
    let folder = Folder::new().with("a.xml", xml);
    assert_eq!(
        folder.output("concordance a.xml --cite element --places"),
        "ann\tspeaker\nexit\tstage\nsic\tnote\nso\tl\n"
    );
}

#[test]
fn a_long_value_is_stored_once_however_many_sentences_have_it() {
    // A copy for each sentence would be far past the limit of a page.
    let title = "long ".repeat(20_000);
    let sentences = "<s>\nsea\n</s>\n<s title=own>\nsea\n</s>\n".repeat(2000);
    let folder = Folder::new().with("a.vrt", format!("<text title='{title}'>\n{sentences}"));
    let output = |options| folder.output(&format!("concordance a.vrt --cite title {options}"));
    assert_eq!(output("--places"), format!("sea\t{}, own\n", title.trim()));
    assert!(output("--format html").len() < 4 * title.len());
}

#[test]
fn an_exclusion_holds_on_both_sides_and_a_choice_says_what_is_studied() {
    let play = |speaker, line| {
        format!(
            "<div><head>king</head><sp who='a'><speaker>{speaker}</speaker><l>{line}</l></sp></div>"
        )
    };
    let folder = Folder::new()
        .with("books/a.xml", play("Ann", "king king king sea"))
        .with("books/b.xml", play("King", "good night good night"))
        .with("prose", "king of the wide sea")
        .with(
            "t.csv",
            "g,text\nbad,late lid\ngood,fine tea\nmid,late late\n",
        )
        .with("u.csv", "text\nlate tea tea\n");
    let spoken = "--where sp.who!= --where element!=speaker";
    folder.snapshot(
        "exclusions_and_choices",
        &[
            &format!("concordance books/a.xml --against books/b.xml {spoken}"),
            &format!("concordance books --where file=a.xml --against books {spoken}"),
            &format!("concordance books/a.xml --against prose {spoken}"),
            &format!("concordance prose --against books/b.xml {spoken}"),
            "concordance t.csv --text text --where g=bad --where g!=mid --against t.csv",
            "concordance t.csv --text text --where g=bad --where g!=mid --against u.csv",
            "concordance u.csv --text text --where g!=good --against t.csv",
            "concordance books/a.xml --where element!=speaker,stage",
            "concordance t.csv --text text --where gg!=mid --against u.csv",
        ],
    );
    folder.output("concordance prose --against books/b.xml --where element!=head --format html");

    for (args, choice) in [
        (
            "t.csv --text text --where g!=mid --against t.csv",
            "'g=mid'",
        ),
        (
            "books/a.xml --where element!=speaker --against books",
            "'file=a.xml'",
        ),
    ] {
        let run = folder.run(&format!("concordance {args}"));
        assert!(run.status == 2 && run.stderr.contains(choice), "{run:?}");
    }
}

#[test]
fn a_milestone_gives_its_attributes_to_the_text_after_it() {
    let xml = "<div n='I'><p>a <pb n='7'/>b</p>\
               <p><hi><lb n='1'/>c</hi> d <pb n='8'/>e<note>n <pb n='90'/>o</note> f <lb/>g</p>\
               <p><lb n='2'/>h</p><p>i <milestone unit='s' n='S'/>j <milestone unit='t'/>k</p>\
               <l n='3'>l <pb n='9'/>m</l><milestone n='X'>p</milestone><p>q</p></div>";
    let folder = Folder::new().with("a.xml", xml);
    let cited = |field| {
        let places = folder.output(&format!("concordance a.xml --cite {field} --places"));
        places.replace('\t', "").replace('\n', " ")
    };
    assert_eq!(
        cited("n"),
        "aI b7 c1 d1 e1 f1 g8 h2 i8 jS kS l3 m3 n1 o1 pX q9 "
    );
    assert_eq!(
        cited("pb.n"),
        "a(none) b7 c7 d7 e8 f8 g8 h8 i8 j8 k8 l8 m9 n8 o90 p9 q9 "
    );
}

#[test]
fn a_numbered_break_ends_a_line_but_no_sentence() {
    let xml = "<div><p>So. Trim the <lb n='2'/>wick<lb n='3'/></p><p>Now</p></div>";
    let folder = Folder::new().with("a.xml", xml);
    let within = |unit| folder.output(&format!("concordance a.xml --kwic wick --within {unit}"));
    assert_eq!(within("line"), "2  wick\n");
    assert_eq!(within("sentence"), "2  Trim the wick\n");
}

#[test]
fn each_further_field_that_is_cited_is_a_column() {
    let table = "id,label,=a\"b,line,text\n1,good,,7,the lid\n22,\"so\nbad\",\x1bx,8,a lid\n";
    let folder = Folder::new().with("t.csv", table).with(
        "a.xml",
        r#"<a who="ann"><l n="1">sea</l><l n="2">sea</l></a>"#,
    );
    let hits =
        "concordance t.csv --text text --kwic lid --width 4 --cite id --cite label --cite =a\"b";
    folder.snapshot(
        "further_fields",
        &[
            hits,
            &format!("{hits} --cite line --cite line --format csv"),
            &format!("{hits} --sort left --top 1 --format json"),
            "concordance a.xml --kwic sea --width 0 --cite who --cite n --cite file",
            "concordance a.xml --kwic sea --cite who --cite year --top 1 --width 0",
        ],
    );
    for flags in ["--places", "--full", "--format html"] {
        assert_eq!(
            folder
                .run(&format!("{hits} {flags}").replace("--width 4", ""))
                .status,
            2
        );
    }
}

#[test]
#[cfg(unix)]
fn a_terminal_cuts_only_the_first_field_short() {
    let long = "a".repeat(50);
    let folder = Folder::new().with("t.csv", format!("a,b,text\n{long},{long},lid"));
    let args = "concordance t.csv --text text --kwic lid --cite a --cite b";
    let shown = folder.on_terminal(args, 100).stdout;
    assert!(shown.contains(&format!("a…  {long}  ")), "{shown}");
}
