//! Documents are read as their text, and broken ones are named.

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

fn word_part(text: &str) -> String {
    format!("<w:body><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:body>")
}

fn docx() -> Vec<u8> {
    zip(&[
        ("word/footnotes.xml", &word_part("wall")),
        ("word/comments.xml", &word_part("remark")),
        ("word/document.xml", &word_part("The harbour")),
    ])
}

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

/// Each has "The harbour", and then "wall" in its second paragraph.
fn every_kind() -> [(&'static str, Vec<u8>); 10] {
    let page = "<html><p>The\n<b>h</b>arbour</p><p/><p>wall</p></html>";
    let renamed = [
        (
            "_rels/.rels",
            "<a><Relationship Type='officeDocument' Target='/word/document2.xml'/></a>",
        ),
        ("word/document2.xml", &word_part("The harbour")),
        ("word/endnotes.xml", &word_part("wall")),
    ];
    [
        ("a.txt.gz", [gzip("The har"), gzip("bour\nwall")].concat()),
        ("a.HTM", page.into()),
        ("a.html.GZ", gzip(page)),
        ("a.xhtml", page.into()),
        ("a.xml", page.into()),
        ("a.docx", docx()),
        ("b.docx", zip(&renamed)),
        (
            "a.odt",
            zip(&[(
                "content.xml",
                "<a><text:h>The harbour</text:h><text:p>wall</text:p></a>",
            )]),
        ),
        ("a.epub", epub("wall")),
        ("a.epub.gz", gzip(epub("wall"))),
    ]
}

#[test]
fn every_kind_has_the_same_words_and_places() {
    for (name, bytes) in every_kind() {
        let index = Folder::new()
            .with(name, bytes)
            .output(&format!("concordance {name} --places"));
        assert_eq!(index, "harbour\t1\nthe\t1\nwall\t2\n", "{name}");
    }
}

#[test]
fn documents_are_read_in_folders_and_as_references() {
    let folder = every_kind()
        .into_iter()
        .fold(Folder::new(), |folder, (name, bytes)| {
            folder.with(&format!("all/{name}"), bytes)
        });
    let folder = folder.with("in", "wall").with("all/~$a.docx", "lock");
    assert_eq!(
        folder.output("concordance all --counts"),
        "harbour\t10\nthe\t10\nwall\t10\n"
    );
    assert!(
        folder
            .output("concordance in --against all")
            .starts_with("wall\t1\t10\t")
    );
}

#[test]
fn standard_input_and_the_other_commands_take_no_documents() {
    let folder = Folder::new()
        .with("a.html", "<p>cat")
        .with("games.xml", "1\n1\nA\nK");
    let page = File::open(folder.path("a.html")).unwrap();
    assert_eq!(
        Run::of(folder.command("concordance -").stdin(page)).stdout,
        "cat\np\n"
    );
    folder.output("compete games.xml");
}

#[test]
fn a_cut_file_is_named_and_leaves_the_output_whole() {
    for (name, bytes) in every_kind()
        .into_iter()
        .filter(|&(name, _)| name != "a.HTM")
    {
        for kept in [0, bytes.len() / 3, bytes.len() - 3] {
            let folder = Folder::new()
                .with(name, &bytes[..kept])
                .with("out", "old\n");
            let run = folder.run(&format!("concordance {name} out"));
            assert!(
                run.status == 1 && run.stderr.starts_with(name),
                "{name} {kept}: {run:?}"
            );
            assert_eq!(folder.read("out"), "old\n");
        }
    }
}

#[test]
fn a_damaged_archive_never_gives_other_words() {
    let whole = docx();
    for at in (0..whole.len()).step_by(5) {
        let mut bytes = whole.clone();
        bytes[at] ^= 0x41;
        let run = Folder::new()
            .with("a.docx", bytes)
            .run("concordance a.docx");
        // Without its name, the part with the notes is not looked for.
        let is_sound =
            run.status == 0 && ["harbour\nthe\nwall\n", "harbour\nthe\n"].contains(&&*run.stdout);
        assert!(
            is_sound || run.status == 1 && run.stderr.starts_with("a.docx"),
            "{at}: {run:?}"
        );
    }
}

#[test]
fn messages() {
    let mut huge = zip(&[("content.xml", "<a/>")]);
    let directory = huge
        .windows(4)
        .position(|mark| mark == b"PK\x01\x02")
        .unwrap();
    huge[directory + 27] = 0x7f; // The top byte of the unpacked size.
    let folder = (Folder::new()
        .with("plain.gz", "not packed at all")
        .with("plain.docx", "plain"))
    .with("word.odt", docx())
    .with("huge.odt", huge)
    .with("locked.epub", epub("\x01\x02\0\x03\x04"))
    .with("long.html.gz", gzip(vec![b' '; 1 << 20]).repeat(33))
    .with("open.html", "cat<div hidden>dog")
    .with(
        "outer.xml",
        "<!DOCTYPE a [<!ENTITY b SYSTEM 'plain.docx'>]><a>cat &b;</a>",
    )
    .with("mixed/a.txt", "cat")
    .with("mixed/b.rtf", "{\\rtf1 dog}")
    .with("mixed/c.DOC", "dog")
    .with("mixed/d.png.gz", gzip(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"));
    let names = "plain.gz plain.docx word.odt huge.odt locked.epub long.html.gz open.html outer.xml mixed mixed/b.rtf";
    let runs: Vec<_> = names
        .split(' ')
        .map(|name| format!("concordance {name}"))
        .collect();
    folder.snapshot(
        "input_documents",
        &runs.iter().map(String::as_str).collect::<Vec<_>>(),
    );
}

/// The tests need no poppler: a script takes its place, and each "PDF" says what it is to do.
#[test]
#[cfg(unix)]
fn a_pdf_is_what_pdftotext_makes_of_it() {
    let folder = (Folder::new()
        .with("bin/script", "#!/bin/sh\nexec /bin/sh -s\n")
        .with("-a b.pdf", r"printf 'one\n\f\ftwo\n\f'"))
    .with("scan.pdf", r"printf '\f'")
    .with("torn.pdf", "echo one; echo 'Syntax Error: bad page' >&2")
    .with(
        "locked.pdf",
        "echo 'Command Line Error: Incorrect password' >&2; exit 1",
    );
    let run = |name: &str| {
        let mut command = folder.command(&format!("concordance --places -- '{name}'"));
        Run::of(command.env("PATH", folder.path("bin"))).shown()
    };
    let missing = run("scan.pdf");
    // Made by another process, since a file that this one has written may still be busy.
    let mut install = std::process::Command::new("install");
    assert!(
        install
            .args([folder.path("bin/script"), folder.path("bin/pdftotext")])
            .status()
            .unwrap()
            .success()
    );
    let others = ["-a b.pdf", "scan.pdf", "torn.pdf", "locked.pdf"].map(run);
    common::snapshot("input_pdf", &(missing + &others.concat()));
}

#[test]
fn a_book_is_its_chapters_and_drawings_and_no_pictures() {
    let book = |package: &str| {
        let parts = [
            ("META-INF/container.xml", "<rootfile full-path='p'/>"),
            ("p", &format!("<package>{package}</package>")),
            ("a", "<text>drawn</text>"),
        ];
        Folder::new()
            .with("a.epub", zip(&parts))
            .run("concordance a.epub")
            .shown()
    };
    let only = |kind| {
        book(&format!(
            "<item id='a' href='a' media-type='{kind}'/><itemref idref='a'/>"
        ))
    };
    assert_eq!(only("image/svg+xml"), "drawn\n[status 0]\n");
    for kind in ["image/png", "application/pdf"] {
        let warning = "a.epub: warning: skipped chapters that are not pages, such as \"a\"";
        assert_eq!(only(kind), format!("! {warning}\n[status 0]\n"));
    }
    let picture = "<item id='b' href='b' media-type='image/png' fallback='a'/><itemref idref='b'/>";
    assert_eq!(
        book(&format!("<item id='a' href='a'/>{picture}")),
        "drawn\n[status 0]\n"
    );
    assert!(book(&picture.replace("'a'", "'b'")).contains("not pages"));
    assert!(book("").contains("found no chapters"));
    assert!(book(&" ".repeat(16 << 20)).contains("of over 16 MiB"));
}

#[test]
fn a_chapter_follows_its_xml_declaration_and_keeps_cdata() {
    let chapter = "<?xml version='1.0'?><meta charset='latin1'/><p><![CDATA[café]]></p>";
    let words = Folder::new()
        .with("a.epub", epub(chapter))
        .output("concordance a.epub");
    assert_eq!(words, "café\nharbour\nthe\n");
}

#[test]
fn only_an_entity_that_would_have_been_seen_gets_a_warning() {
    let said = |xml: &str| {
        Folder::new()
            .with("a.xml", xml)
            .run("concordance a.xml")
            .stderr
    };
    assert_eq!(said("<p>a&amp;<del>&own;</del></p>"), "");
    assert!(said("<p>&own;</p>").contains("warning: skipped entities"));
}

#[test]
fn the_limit_on_a_tag_is_none_on_the_file() {
    let long = format!("<p>a</p><!--{}-->", " ".repeat(1 << 20)).repeat(33);
    for name in ["a.xml", "a.html"] {
        let folder = Folder::new().with(name, &long);
        assert_eq!(
            folder.output(&format!("concordance {name} --counts")),
            "a\t33\n"
        );
    }
}

#[test]
fn zeros_after_a_gzip_member_are_padding_and_other_bytes_are_damage() {
    let run = |parts: &[&[u8]]| {
        Folder::new()
            .with("a.gz", parts.concat())
            .run("concordance a.gz")
    };
    let padded = run(&[&gzip("cat "), &[0; 100_000], &gzip("dog"), &[0]]);
    assert_eq!(padded.shown(), "cat\ndog\n[status 0]\n");
    assert!(
        run(&[&gzip("cat"), &[0; 9], b"dog"])
            .stderr
            .contains("cut or damaged")
    );
    assert!(run(&[&[0; 99]]).stderr.contains("cut or damaged"));
}

#[test]
fn a_document_without_words_gets_one_warning() {
    for (name, bytes) in [
        ("a.xml", "<alto><String CONTENT='harbour'/></alto>".into()),
        ("a.html", "<script>show('harbour')</script>1".into()),
        ("a.docx", zip(&[("word/document.xml", &word_part(" "))])),
    ] {
        let run = Folder::new()
            .with(name, bytes)
            .run(&format!("concordance {name}"));
        let warning = format!("{name}: warning: found no letters to make words of");
        assert_eq!(run.shown(), format!("! {warning}\n[status 0]\n"));
    }
}
