//! Prints what `--move` says of a move: its words and their scores, its rank and its loss.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use super::BAD;
use super::move_notation::{self, MoveJson, MoveNotation};
use crate::output::Terminal;
use crate::scrabble::game::{Position, ScoredWord};
use crate::scrabble::strategy::review::Chances;
use crate::scrabble::strategy::{Assessment, Ranking};
use crate::scrabble::tiles::{Alphabet, Score};

pub struct AssessmentReport<'a> {
    pub assessment: &'a Assessment,
    pub position: &'a Position<'a>,
    pub ranking: Ranking,
}

#[derive(Serialize)]
pub struct AssessmentJson {
    #[serde(flatten)]
    mv: MoveJson,
    words: Vec<FormedWord>,
    bonus: Score,
    valid: bool,
    rank: usize,
    loss: f64,
    estimate: bool,
    reason: Option<String>,
}

#[derive(Serialize)]
struct FormedWord {
    /// In capitals.
    word: String,
    score: Score,
    valid: bool,
}

impl AssessmentReport<'_> {
    fn alphabet(&self) -> &Alphabet {
        &self.position.rules.alphabet
    }

    fn words(&self) -> Vec<FormedWord> {
        let play = self.assessment.mv().play();
        let words = play
            .into_iter()
            .flat_map(|it| self.position.scored_words(it));
        let describe = |ScoredWord { word, score }| FormedWord {
            word: self.alphabet().spell_in_capitals(word).into(),
            score,
            valid: self.position.lexicon.is_valid(word),
        };
        words.map(describe).collect()
    }

    fn bonus(&self) -> Score {
        let play = self.assessment.mv().play();
        play.map_or(0, |play| self.position.rules.bonus(play.new_tile_count()))
    }

    pub fn to_json(&self, reason: Option<String>) -> AssessmentJson {
        let assessment = self.assessment;
        let equity = (self.ranking != Ranking::Score).then_some(assessment.own.equity());
        let mv = MoveJson::new(
            assessment.mv(),
            equity,
            self.position.rack(),
            self.alphabet(),
        );
        let words = self.words();
        AssessmentJson {
            mv: mv.with_chance(assessment.chances.map(|chances| chances.played)),
            bonus: self.bonus(),
            valid: words.iter().all(|word| word.valid),
            words,
            rank: assessment.rank,
            loss: assessment.loss(),
            estimate: assessment.is_estimate,
            reason,
        }
    }

    pub fn write_text(&self, out: &mut impl Write, terminal: Terminal) -> io::Result<()> {
        let mv = self.assessment.mv();
        let words = self.words();
        let notation = MoveNotation::new(mv, self.alphabet());
        let worth = self.describe_worth();
        write!(out, "Your move: {notation}")?;
        if let Some(play) = mv.play() {
            let parts = move_notation::score_parts(play, self.position);
            write!(out, " for {} ({})", play.score, parts.join(" + "))?;
        }
        writeln!(out, ", {worth}")?;

        let phonies = words.iter().filter(|word| !word.valid);
        let phonies = phonies.map(|it| &it.word).unique().join(", ");
        if !phonies.is_empty() {
            let style = terminal.paint(BAD);
            write!(
                out,
                "{style}Not in the list: {phonies}.{style:#} If it stands, it "
            )?;
        } else if mv.play().is_some() {
            write!(out, "Its words are valid. It ")?;
        } else {
            write!(out, "It ")?;
        }
        writeln!(out, "{}.", self.describe_standing())
    }

    /// The leave, and the figure by which the move is ranked if that is not its score.
    fn describe_worth(&self) -> String {
        let own = self.assessment.own;
        let leave = format!("leave {}", move_notation::leave(own.mv, self.position));
        match (self.assessment.chances, self.ranking) {
            (Some(chances), _) => format!("{leave}, wins {:.1}%", 100.0 * chances.played.win),
            (None, Ranking::Score) => leave,
            (None, Ranking::Equity | Ranking::Win) => {
                format!("{leave}, equity {:.1}", own.equity().points())
            }
        }
    }

    /// A text such as `ranks 3, and loses 4.5 to 8D JOKED`.
    fn describe_standing(&self) -> String {
        let assessment = self.assessment;
        let rank = match (assessment.tried, assessment.is_estimate) {
            (Some(tried), _) => format!("ranks {} of {tried} tried", assessment.rank),
            (None, true) => format!("ranks about {}", assessment.rank),
            (None, false) => format!("ranks {}", assessment.rank),
        };
        let loss = assessment.loss();
        let Some(best) = assessment.best.filter(|_| loss > 0.0) else {
            return format!("{rank}, and loses nothing");
        };
        let loss = match (assessment.chances, self.ranking) {
            (Some(_), _) => format!("{:.1}%", 100.0 * loss),
            (None, Ranking::Score) => loss.to_string(),
            (None, Ranking::Equity | Ranking::Win) => format!("{loss:.1}"),
        };
        let best = MoveNotation::new(best.mv, self.alphabet());
        let is_noise = assessment
            .chances
            .is_some_and(Chances::is_loss_within_noise);
        let doubt = if is_noise { " (may be noise)" } else { "" };
        format!("{rank}, and loses {loss} to {best}{doubt}")
    }
}
