//! `--learn`: learns leave values from games of self-play, and prints them as a file for
//! `--leaves`.

use anyhow::{Result, anyhow};

use crate::output::{Output, progress};
use crate::scrabble::notation::leave_file;
use crate::scrabble::resources::Resources;
use crate::scrabble::strategy::learning::Learner;
use crate::scrabble::tiles::Word;
use crate::scrabble::words::Lexicon;

pub fn run(out: &mut Output, games: u64, seed: u64, resources: &Resources) -> Result<()> {
    let rules = &resources.rules;
    let learner = Learner {
        rules: rules.clone(),
        lexicon: Lexicon::new(resources.words(rules, Word::MAX_LENGTH)?),
        seed,
    };
    progress::start_counting(games);
    let model = learner
        .learn(games, progress::advance)
        .map_err(|error| anyhow!("learning chose an illegal move: {error:?}"))?;

    let origin = format!("Learnt from {games} games, with the seed {seed}.");
    Ok(leave_file::write(out, &model, &rules.alphabet, &origin)?)
}
