//! The plain command, `wordgames concordance IN OUT`, from start to finish.
//!
//! It reads the words of a text, files each under its initial in one of 26 lists, sorts each list,
//! and prints them from a to z. Lists that need counts, places or filters are in `views`.

use std::io::Write;

use anyhow::Result;
use rayon::prelude::*;

use super::corpus::Corpus;
use super::text::collation::LETTERS;
use super::text::headwords::Headwords;
use super::text::scanner::Scanner;
use super::text::spelling::Word;

/// A list of words for each of the 26 letters from a to z.
type Lists = [Vec<Word>; LETTERS];

/// Writes the distinct words of `corpus` in alphabetical order, one a line. Returns their number.
pub fn list_words(corpus: Corpus, out: &mut impl Write) -> Result<usize> {
    let headwords = corpus.headwords();
    let spellings_by_thread = read_spellings(corpus)?;

    let mut lists: Lists = spellings_by_thread
        .into_par_iter()
        .map(|spellings| file_by_initial(spellings, headwords))
        .reduce_with(concatenate)
        .unwrap_or_default();

    lists.par_iter_mut().for_each(|list| {
        headwords.language.collation.sort_by(list, |word| word);
        list.dedup();
    });

    // No word needs escaping. With `writeln!`, a list of a million words takes a sixth longer.
    for word in lists.iter().flatten() {
        out.write_all(word.as_bytes())?;
        out.write_all(b"\n")?;
    }
    Ok(lists.iter().map(Vec::len).sum())
}

/// Reads the text on all threads. Each gives back the words that it met, as they were written and
/// with nearly all repeats removed.
fn read_spellings(corpus: Corpus) -> Result<Vec<impl Iterator<Item = Word> + Send>> {
    let language = corpus.language();
    let new = || Scanner::new(language);
    let scanners = corpus.fold_words_per_thread(new, Scanner::collect_spellings)?;
    let spellings = scanners
        .into_iter()
        .map(|scanner| scanner.into_spellings().map(|(spelling, ())| spelling));
    Ok(spellings.collect())
}

/// Normalizes each spelling, so that `The` becomes `the`, and adds it to the list for its initial.
fn file_by_initial(spellings: impl Iterator<Item = Word>, headwords: Headwords) -> Lists {
    let mut lists = Lists::default();
    for spelling in spellings {
        let word = headwords.headword(spelling);
        lists[headwords.language.collation.initial(&word)].push(word);
    }
    lists
}

/// Appends each of the `other` lists to the list for the same letter.
fn concatenate(mut lists: Lists, other: Lists) -> Lists {
    let pairs = lists.par_iter_mut().zip(other);
    pairs.for_each(|(list, more)| list.extend(more));
    lists
}
