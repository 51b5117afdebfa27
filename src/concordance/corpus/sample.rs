//! Keeps the first tokens of an annotated corpus, to judge what a list from elsewhere counts.

use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};

use super::passage::Passage;
use crate::concordance::text::spelling::Word;

/// Enough to give the commonest words nearly their true shares.
const SAMPLE_SIZE: usize = 5_000;

/// The packed annotations of the first tokens. Clones share one list, so a view keeps a clone while
/// the corpus is read, and then finds the sample in it.
#[derive(Clone, Default)]
pub struct TokenSample(Arc<Mutex<Vec<Word>>>);

impl TokenSample {
    pub fn tokens(&self) -> MutexGuard<'_, Vec<Word>> {
        self.0.lock()
    }

    pub(super) fn fill_from(&self, passage: &Passage) {
        let mut tokens = self.tokens();
        let room = SAMPLE_SIZE - tokens.len();
        tokens.extend(passage.tokens().packed().take(room).map(Word::from));
    }
}
