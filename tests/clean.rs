//! `--clean`, which drops Project Gutenberg's boilerplate and joins split words.

mod common;

use common::Folder;

const BOOK: &str = "The Project Gutenberg eBook\n\
                    *** START OF THE PROJECT GUTENBERG EBOOK X ***\n\
                    An extra-\r\n\
                    ordinary day--\n\
                    then night\n\
                    *** END OF THE PROJECT GUTENBERG EBOOK X ***\n\
                    Licence\n";

#[test]
fn a_book_keeps_the_line_numbers_of_its_file() {
    let folder = Folder::new()
        .with("books/a", BOOK)
        .with("books/b", "no mar-\nkers");
    assert_eq!(
        folder.output("concordance books/a --clean --places"),
        "an\t3\nday\t4\nextraordinary\t3\nnight\t5\nthen\t5\n"
    );
    assert_eq!(
        folder.output("concordance books/a --clean --kwic day --format csv"),
        "file,line,left,match,right\nbooks/a,4,An extraordinary ,day,'-- then night\n"
    );
    assert_eq!(
        folder.output("concordance books --clean"),
        "an\nday\nextraordinary\nmarkers\nnight\nno\nthen\n"
    );
}

#[test]
fn a_long_book_is_cleaned_to_its_end() {
    let book = BOOK.replace(
        "then night\n",
        &"a beau-\n  tiful sea-\nside\n".repeat(100_000),
    );
    let folder = Folder::new().with("book", book);
    assert_eq!(
        folder.output("concordance book --clean --counts"),
        "a\t100000\nan\t1\nbeautiful\t100000\nday\t1\nextraordinary\t1\nseaside\t100000\n"
    );
}

#[test]
fn records_and_documents_are_cleaned_too() {
    let folder = Folder::new()
        .with("a.html", format!("<pre>{BOOK}</pre>"))
        .with("a.csv", format!("text\n\"{BOOK}\"\n"))
        .with(
            "a.xml",
            "<div><l n='1'>caf-</l><l n='2'>é’s x-</l><l n='3'>y””<hi n='4'>z</hi></l></div>",
        );
    assert_eq!(
        folder.output("concordance a.csv --text text --clean"),
        "an\nday\nextraordinary\nnight\nthen\n"
    );
    assert_eq!(
        folder.output("concordance a.html --clean"),
        "an\nday\nextra\nnight\nordinary\nthen\n"
    );
    assert_eq!(
        folder.output("concordance a.xml --clean --cite n --places"),
        "café's\t1\nxy\t2\nz\t4\n"
    );
}

#[test]
fn what_is_dropped_from_a_file_without_a_header_gets_a_warning() {
    for book in ["Produced by X\n\nsea", "sea\nEnd of Project Gutenberg's X"] {
        let folder = Folder::new()
            .with("cut", book)
            .with("whole", format!("*** START OF IT ***\n{book}"));
        assert_eq!(folder.output("concordance whole --clean"), "sea\n");
        let run = folder.run("concordance cut --clean");
        assert_eq!(run.stdout, "sea\n");
        assert!(run.stderr.contains("found no *** START OF"), "{run:?}");
    }
}

#[test]
fn a_web_page_loses_its_credits_too() {
    let start = "*** START OF THE PROJECT GUTENBERG EBOOK X ***";
    for page in [
        format!("<pre>Header\n{start}\n\nProduced by Ann\n</pre><h1>Sea</h1>"),
        format!(
            "<p>{start}<h3>E-text prepared by Ann</h3>\
             <table><td>Note:<td>Project Gutenberg has more</table>Sea"
        ),
    ] {
        let folder = Folder::new().with("a.html", page);
        assert_eq!(folder.output("concordance a.html --clean"), "sea\n");
    }
}

#[test]
fn web_addresses_are_dropped_and_the_entities_of_a_table_decoded() {
    let text = "Tea &amp; caf&eacute; isn&#39;t &lt;http://t.co/a&gt; R&D; &amp;lt;";
    let folder = Folder::new()
        .with("t.csv", format!("text\n{text}"))
        .with("in", "see www.a.org/b-\nc &amp; d");
    assert_eq!(
        folder.output("concordance t.csv --text text --clean --kwic tea --format json"),
        "{\"file\":\"t.csv\",\"line\":2,\"left\":\"\",\"match\":\"Tea\",\
         \"right\":\" & café isn't < > R&D; &lt;\"}\n"
    );
    assert_eq!(
        folder.output("concordance in --clean --places"),
        "amp\t2\nc\t2\nd\t2\nsee\t1\n"
    );
}
