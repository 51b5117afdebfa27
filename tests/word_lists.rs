//! Tests which word list a run uses, and the lists and leave values of other programs.

mod common;

use common::{Folder, Run};

/// The words AT and CAT as a `.kwg`, in which they share the node of their T.
fn kwg() -> Vec<u8> {
    let nodes: [u32; 6] = [
        0x0040_0002,
        0x0040_0000,
        0x0100_0005,
        0x0340_0004,
        0x0140_0005,
        0x14c0_0000,
    ];
    nodes.into_iter().flat_map(u32::to_le_bytes).collect()
}

/// The same words as a `.dawg`.
fn dawg() -> Vec<u8> {
    let nodes = [
        [0, 0, 1, 0x40, 0, 0, 0],
        [0, 0, 4, 0x00, 0, 0, 0],
        [0, 0, 3, 0x41, 0, 0, 0],
        [0, 0, 4, 0x40, 0, 0, 0],
        [0, 0, 0, 0x42, 0, 0, 1],
    ];
    let header = [[1].as_slice(), &[0; 16], &[0, 0, 2, 3], b"A C T "].concat();
    [header, nodes.concat()].concat()
}

#[test]
fn a_compiled_list_gives_the_answers_of_its_words() {
    let folder = common::boards()
        .with("list", "at\ncat")
        .with("list.kwg", kwg())
        .with("LIST.DAWG", dawg());
    for question in ["--lookup *", "--rack tac", "--board empty --rack tac"] {
        let answer = |list| folder.output(&format!("scrabble {question} --all --words {list}"));
        assert_eq!(answer("list.kwg"), answer("list"), "{question}");
        assert_eq!(answer("LIST.DAWG"), answer("list"), "{question}");
    }
}

#[test]
fn a_bad_compiled_list_is_refused_by_its_name() {
    let mut foreign = kwg();
    foreign[23] = 29;
    let folder = Folder::new()
        .with("cut.kwg", &kwg()[..20])
        .with("foreign.kwg", foreign)
        .with("text.dawg", "a list of words\nin plain text\n");
    let runs = [
        "scrabble --rack tac --words cut.kwg",
        "scrabble --rack tac --words foreign.kwg",
        "scrabble --rack tac --words text.dawg",
    ];
    folder.snapshot("scrabble_compiled_list_faults", &runs);
}

#[test]
fn compiled_leaves_rank_as_their_table_does() {
    // There are three nodes, for the leaves Q and S, and then two values.
    let graph = [3, 0x0040_0001, 0x1180_0000, 0x13c0_0000, 2].map(u32::to_le_bytes);
    let values = [-13.5, 8.0].map(f32::to_le_bytes);
    let folder = common::boards()
        .with("list", "at\ncat\ncats\nqat")
        .with("few.klv2", [graph.concat(), values.concat()].concat())
        .with("few.csv", "Q,-13.5\nS,8");
    let question = "scrabble --board empty --rack aqst --words list --rank equity --all";
    let answer = |leaves| folder.output(&format!("{question} --leaves {leaves}"));
    assert_eq!(answer("few.klv2"), answer("few.csv"));
    assert!(answer("few.klv2").contains("equity -13.5"));
}

/// A run in `folder`, with `WORDGAMES_WORDS` set to `list`.
fn run_with_variable(folder: &Folder, list: &str, flags: &str) -> Run {
    let mut command = folder.command(&format!("scrabble --rack cat {flags}"));
    Run::of(command.env("WORDGAMES_WORDS", list))
}

#[test]
fn the_variable_comes_after_the_flag_and_the_local_list() {
    let built_in = Folder::new().output("scrabble --rack cat");
    let folder = Folder::new().with("mine", "tac").with("named", "cta");
    let answer = |folder: &Folder, list, flags| run_with_variable(folder, list, flags).stdout;
    assert_eq!(answer(&folder, "mine", ""), " 5 cat: tac\n");
    assert_eq!(answer(&folder, "mine", "--rules french"), " 5 cat: tac\n");
    assert_eq!(answer(&folder, "mine", "--words named"), " 5 cat: cta\n");
    assert_eq!(answer(&folder, "mine", "--built-in"), built_in);
    assert_eq!(answer(&folder, "", ""), built_in);
    let folder = folder.with("words.txt", "atc").with("racks", "cat");
    assert_eq!(answer(&folder, "mine", ""), " 5 cat: tac\n");
    let mut plain = folder.command("scrabble racks");
    let plain = Run::of(plain.env("WORDGAMES_WORDS", "mine"));
    assert_eq!(plain.stdout, " 5 cat: atc\n");
}

#[test]
fn a_missing_list_names_the_variable_that_asked_for_it() {
    let run = run_with_variable(&Folder::new(), "gone", "");
    assert_eq!(run.status, 1);
    assert!(run.stderr.starts_with("WORDGAMES_WORDS: gone: cannot read"));
}
