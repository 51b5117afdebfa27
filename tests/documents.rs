//! Tests that `concordance` reads web pages, office files, e-books, PDFs and gzip files as their
//! text, and that it names a broken one in a message.

mod common;

use std::fs::File;
use std::io::{Cursor, Write};

use common::{Folder, Run};
use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(bytes.as_ref()).unwrap();
    packed.finish().unwrap()
}

/// Makes a ZIP archive from the name and the content of each part.
fn zip(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A part of a Word file with one paragraph.
fn word_part(text: &str) -> String {
    format!("<w:body><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:body>")
}

/// A Word file with "The harbour" in its body, the footnote "wall", and a comment.
fn docx() -> Vec<u8> {
    zip(&[
        ("word/footnotes.xml", &word_part("wall")),
        ("word/comments.xml", &word_part("remark")),
        ("word/document.xml", &word_part("The harbour")),
    ])
}

/// An e-book whose first chapter is "The harbour". The order of its chapters is not that of their
/// names, one is listed twice, and one file is not listed.
fn epub(second_chapter: &str) -> Vec<u8> {
    let package = "<package><item id='b' href='a%20b.html'/><item id='a' href='../z.html'/>\
                   <itemref idref='a'/><itemref idref='b'/><itemref idref='a'/></package>";
    zip(&[
        (
            "META-INF/container.xml",
            "<container><rootfile full-path='book/p.opf'/></container>",
        ),
        ("book/p.opf", package),
        ("book/a b.html", second_chapter),
        ("book/unused.html", "remark"),
        ("z.html", "<title/>The harbour"),
    ])
}

/// The name and the content of a document of each kind. Each has the two paragraphs "The harbour"
/// and "wall".
fn every_kind() -> [(&'static str, Vec<u8>); 10] {
    let page = "<html><p>The\n<b>h</b>arbour</p><p/><p>wall</p></html>";
    let word_with_unusual_names = [
        (
            "_rels/.rels",
            "<a><Relationship Type='officeDocument' Target='/word/document2.xml'/></a>",
        ),
        ("word/document2.xml", &word_part("The harbour")),
        ("word/endnotes.xml", &word_part("wall")),
    ];
    let odt_content = "<a><text:h>The harbour</text:h><text:p>wall</text:p></a>";
    [
        ("a.txt.gz", [gzip("The har"), gzip("bour\nwall")].concat()),
        ("a.HTM", page.into()),
        ("a.html.GZ", gzip(page)),
        ("a.xhtml", page.into()),
        ("a.xml", page.into()),
        ("a.docx", docx()),
        ("b.docx", zip(&word_with_unusual_names)),
        ("a.odt", zip(&[("content.xml", odt_content)])),
        ("a.epub", epub("wall")),
        ("a.epub.gz", gzip(epub("wall"))),
    ]
}

/// Runs `concordance` on one file with this name and content.
fn concordance_of(name: &str, content: impl AsRef<[u8]>) -> Run {
    let folder = Folder::new().with(name, content);
    folder.run(&format!("concordance {name}"))
}

#[test]
fn every_kind_has_the_same_words_and_places() {
    for (name, bytes) in every_kind() {
        let folder = Folder::new().with(name, bytes);
        let index = folder.output(&format!("concordance {name} --places"));
        assert_eq!(index, "harbour\t1\nthe\t1\nwall\t2\n", "{name}");
    }
}

#[test]
fn documents_are_read_in_folders_and_as_references() {
    let lock_file_of_word = "all/~$a.docx";
    let mut folder = Folder::new()
        .with("in", "wall")
        .with(lock_file_of_word, "lock");
    for (name, bytes) in every_kind() {
        folder = folder.with(&format!("all/{name}"), bytes);
    }
    let counts = folder.output("concordance all --counts");
    assert_eq!(counts, "harbour\t10\nthe\t10\nwall\t10\n");
    let keywords = folder.output("concordance in --against all");
    assert!(keywords.starts_with("wall\t1\t10\t"), "{keywords}");
}

#[test]
fn standard_input_is_plain_text() {
    let folder = Folder::new().with("a.html", "<p>cat");
    let page = File::open(folder.path("a.html")).unwrap();
    let run = Run::of(folder.command("concordance -").stdin(page));
    assert_eq!(run.stdout, "cat\np\n");
}

#[test]
fn other_commands_read_plain_text_whatever_its_extension() {
    let games = "1\n1\nA\nK";
    let folder = Folder::new().with("a.xml", games).with("a.txt", games);
    assert_eq!(
        folder.output("compete a.xml"),
        folder.output("compete a.txt")
    );
}

#[test]
fn a_cut_file_is_named_and_leaves_the_output_whole() {
    for (name, bytes) in every_kind() {
        // HTML has no required end, so a cut page is not an error.
        if name == "a.HTM" {
            continue;
        }
        for length in [0, bytes.len() / 3, bytes.len() - 3] {
            let folder = Folder::new()
                .with(name, &bytes[..length])
                .with("out", "old\n");
            let run = folder.run(&format!("concordance {name} out"));
            assert_eq!(run.status, 1, "{name} cut to {length}");
            assert!(run.stderr.starts_with(name), "{run:?}");
            assert_eq!(folder.read("out"), "old\n");
        }
    }
}

#[test]
fn a_damaged_archive_never_gives_other_words() {
    let whole = docx();
    let all_words = "harbour\nthe\nwall\n";
    // If the name of the part with the notes is damaged, that part is not found.
    let without_notes = "harbour\nthe\n";
    for position in (0..whole.len()).step_by(5) {
        let mut bytes = whole.clone();
        bytes[position] ^= 0x41;
        let run = concordance_of("a.docx", bytes);
        let is_acceptable = match run.status {
            0 => run.stdout == all_words || run.stdout == without_notes,
            1 => run.stderr.starts_with("a.docx"),
            _ => false,
        };
        assert!(is_acceptable, "byte {position}: {run:?}");
    }
}

/// A small OpenDocument file whose directory says that it unpacks to about 2 GiB.
fn odt_that_claims_to_be_huge() -> Vec<u8> {
    const DIRECTORY_SIGNATURE: &[u8] = b"PK\x01\x02";
    const TOP_BYTE_OF_UNPACKED_SIZE: usize = 27;

    let mut bytes = zip(&[("content.xml", "<a/>")]);
    let directory = memchr::memmem::find(&bytes, DIRECTORY_SIGNATURE).unwrap();
    bytes[directory + TOP_BYTE_OF_UNPACKED_SIZE] = 0x7f;
    bytes
}

#[test]
fn messages_say_why_a_document_is_not_read_whole() {
    let external_entity = "<!DOCTYPE a [<!ENTITY b SYSTEM 'plain.docx'>]><a>cat &b;</a>";
    let folder = Folder::new()
        .with("plain.gz", "not packed at all")
        .with("plain.docx", "plain")
        .with("word.odt", docx())
        .with("huge.odt", odt_that_claims_to_be_huge())
        .with("locked.epub", epub("\x01\x02\0\x03\x04"))
        .with("long.html.gz", gzip(vec![b' '; 1 << 20]).repeat(33))
        .with("open.html", "cat<div hidden>dog")
        .with("outer.xml", external_entity)
        .with("mixed/a.txt", "cat")
        .with("mixed/b.rtf", "{\\rtf1 dog}")
        .with("mixed/c.DOC", "dog")
        .with("mixed/d.png.gz", gzip(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"));
    let runs = [
        "concordance plain.gz",
        "concordance plain.docx",
        "concordance word.odt",
        "concordance huge.odt",
        "concordance locked.epub",
        "concordance long.html.gz",
        "concordance open.html",
        "concordance outer.xml",
        "concordance mixed",
        "concordance mixed/b.rtf",
    ];
    folder.snapshot("input_documents", &runs);
}

/// This needs no poppler. A stand-in for `pdftotext` runs its input as a shell script, so each
/// "PDF" says what the program is to print.
#[test]
#[cfg(unix)]
fn a_pdf_is_what_pdftotext_makes_of_it() {
    let locked = "echo 'Command Line Error: Incorrect password' >&2; exit 1";
    let folder = Folder::new()
        .with("bin/script", "#!/bin/sh\nexec /bin/sh -s\n")
        .with("-a b.pdf", r"printf 'one\n\f\ftwo\n\f'")
        .with("scan.pdf", r"printf '\f'")
        .with("torn.pdf", "echo one; echo 'Syntax Error: bad page' >&2")
        .with("locked.pdf", locked);
    let run = |name: &str| {
        let mut command = folder.command(&format!("concordance --places -- '{name}'"));
        Run::of(command.env("PATH", folder.path("bin"))).shown()
    };
    // The first run finds no program.
    let mut shown = run("scan.pdf");

    // Another process makes the program, because a file that this one has written may still be
    // busy, and then cannot be run.
    let mut install = std::process::Command::new("install");
    install.args([folder.path("bin/script"), folder.path("bin/pdftotext")]);
    assert!(install.status().unwrap().success());
    for name in ["-a b.pdf", "scan.pdf", "torn.pdf", "locked.pdf"] {
        shown += &run(name);
    }
    common::snapshot("input_pdf", &shown);
}

/// What is shown for an e-book with this content in its package document. The book's only other
/// file is `a`, a drawing with the word "drawn".
fn shown_for_package(package: &str) -> String {
    let book = zip(&[
        ("META-INF/container.xml", "<rootfile full-path='p'/>"),
        ("p", &format!("<package>{package}</package>")),
        ("a", "<text>drawn</text>"),
    ]);
    concordance_of("a.epub", book).shown()
}

#[test]
fn a_chapter_may_be_a_drawing_but_not_a_picture() {
    let shown_for_type = |media_type| {
        let item = format!("<item id='a' href='a' media-type='{media_type}'/>");
        shown_for_package(&format!("{item}<itemref idref='a'/>"))
    };
    assert_eq!(shown_for_type("image/svg+xml"), "drawn\n[status 0]\n");

    let warning = "a.epub: warning: skipped chapters that are not pages, such as \"a\"";
    let skipped = format!("! {warning}\n[status 0]\n");
    assert_eq!(shown_for_type("image/png"), skipped);
    assert_eq!(shown_for_type("application/pdf"), skipped);
}

#[test]
fn a_chapter_that_is_a_picture_is_read_through_its_fallback() {
    let shown_for_fallback = |id| {
        let picture = format!("<item id='b' href='b' media-type='image/png' fallback='{id}'/>");
        let page = "<item id='a' href='a'/>";
        shown_for_package(&format!("{page}{picture}<itemref idref='b'/>"))
    };
    assert_eq!(shown_for_fallback("a"), "drawn\n[status 0]\n");
    assert!(shown_for_fallback("b").contains("not pages"));
}

#[test]
fn an_empty_or_a_huge_package_is_refused() {
    assert!(shown_for_package("").contains("found no chapters"));
    assert!(shown_for_package(&" ".repeat(16 << 20)).contains("of over 16 MiB"));
}

#[test]
fn a_chapter_follows_its_xml_declaration_and_keeps_cdata() {
    let chapter = "<?xml version='1.0'?><meta charset='latin1'/><p><![CDATA[café]]></p>";
    let run = concordance_of("a.epub", epub(chapter));
    assert_eq!(run.shown(), "café\nharbour\nthe\n[status 0]\n");
}

#[test]
fn only_an_entity_that_would_have_been_seen_gets_a_warning() {
    let hidden = concordance_of("a.xml", "<p>a&amp;<del>&own;</del></p>");
    assert_eq!(hidden.stderr, "");
    let visible = concordance_of("a.xml", "<p>&own;</p>");
    assert!(visible.stderr.contains("warning: skipped entities"));
}

#[test]
fn a_file_may_be_larger_than_the_limit_on_one_tag() {
    let long = format!("<p>a</p><!--{}-->", " ".repeat(1 << 20)).repeat(33);
    for name in ["a.xml", "a.html"] {
        let folder = Folder::new().with(name, &long);
        let counts = folder.output(&format!("concordance {name} --counts"));
        assert_eq!(counts, "a\t33\n");
    }
}

#[test]
fn zeros_after_a_gzip_member_are_padding_and_other_bytes_are_damage() {
    let run = |pieces: &[&[u8]]| concordance_of("a.gz", pieces.concat());
    let padded = run(&[&gzip("cat "), &[0; 100_000], &gzip("dog"), &[0]]);
    assert_eq!(padded.shown(), "cat\ndog\n[status 0]\n");

    let with_other_bytes = run(&[&gzip("cat"), &[0; 9], b"dog"]);
    assert!(with_other_bytes.stderr.contains("cut or damaged"));
    let only_zeros = run(&[&[0; 99]]);
    assert!(only_zeros.stderr.contains("cut or damaged"));
}

#[test]
fn a_document_without_words_gets_one_warning() {
    for (name, bytes) in [
        ("a.xml", "<alto><String CONTENT='harbour'/></alto>".into()),
        ("a.html", "<script>show('harbour')</script>1".into()),
        ("a.docx", zip(&[("word/document.xml", &word_part(" "))])),
    ] {
        let run = concordance_of(name, bytes);
        let warning = format!("{name}: warning: found no letters to make words of");
        assert_eq!(run.shown(), format!("! {warning}\n[status 0]\n"));
    }
}
