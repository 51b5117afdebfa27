//! Texts that have fields, and `--where`, `--by` and `--cite`.

mod common;

use common::Folder;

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
        ("--by file", "--by makes groups"),
        ("--cite file --counts", "--cite names places"),
    ] {
        let run = library().run(&format!("concordance verses {options}"));
        assert!(run.status == 2 && run.stderr.contains(problem), "{run:?}");
    }
}
