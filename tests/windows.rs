//! What is particular to Windows: devices, hidden files, and shells that expand no wildcard.

#![cfg(windows)]

mod common;

use std::fs::File;
use std::io::Write;
use std::os::windows::fs::OpenOptionsExt;

use common::Folder;

#[test]
fn the_null_device_takes_a_result() {
    let folder = Folder::new().with("in", "b a");
    assert_eq!(folder.output("concordance in NUL"), "");
}

#[test]
fn a_file_with_the_hidden_attribute_is_not_read() {
    const FILE_ATTRIBUTE_HIDDEN: u32 = 2;
    let folder = Folder::new().with("texts/a.txt", "seen");
    let mut hidden = File::options()
        .write(true)
        .create_new(true)
        .attributes(FILE_ATTRIBUTE_HIDDEN)
        .open(folder.path("texts/desktop.ini"))
        .unwrap();
    hidden.write_all(b"[ViewState]").unwrap();
    assert_eq!(folder.output("concordance texts"), "seen\n");
}

#[test]
fn a_wildcard_gets_advice() {
    let run = Folder::new().with("a.txt", "a").run("concordance *.txt");
    assert_eq!(run.status, 1);
    assert!(run.stderr.contains("found a wildcard"), "{run:?}");
}
