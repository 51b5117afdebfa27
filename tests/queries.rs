//! Tests the finer questions that a search can ask: several queries, gaps, neighbours and units.

mod common;

use common::Folder;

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
