//! Turns the flags of `scrabble` into one mode and its settings, and refuses flags that would have
//! no effect. Nothing after this looks at the flags.

use std::env;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use regex::Regex;

use super::args::{Args, Rank, Sort};
use super::game::Square;
use super::resources::{LIST_VARIABLE, LeavesNeed, ListOrigin, ListPath, RuleSet, Sources};
use super::strategy::{EndgameSolver, Level, Limit, Ranking};
use super::tiles::{Alphabet, STANDARD_RACK_SIZE, Score, Word};
use crate::cli::{draw_seed, refuse, require_terminal};
use crate::name::is_standard_stream;
use crate::output::Format;

/// The word list of the plain command, if it is in the current folder and no other is asked for.
const LOCAL_WORD_LIST: &str = "words.txt";

const DEFAULT_TIME: Duration = Duration::from_secs(2);

/// A review by chances searches every turn, and should still end within a minute.
const DEFAULT_TIME_IN_REVIEW_BY_WIN: Duration = Duration::from_secs(1);

/// Everything that the command line asks for.
pub struct Request {
    pub mode: Mode,
    pub settings: Settings,
    pub sources: Sources,
}

/// The job to do. `tiles` is always the text of `--rack`.
pub enum Mode {
    /// The plain command: the best words for each line of a file.
    Racks { path: PathBuf },
    /// The best words for one rack.
    Rack { tiles: String },
    /// The words that fit a pattern.
    Lookup { pattern: String, order: LookupOrder },
    /// Whether all the words of a challenged play are in the list.
    Judge { words: String },
    /// A drill in the anagrams of the words that fit a pattern.
    Quiz {
        pattern: String,
        cards: Option<PathBuf>,
    },
    /// The best moves on one board. Only a board in CGP has a rack of its own.
    Board {
        path: PathBuf,
        tiles: Option<String>,
    },
    /// The best moves for each line of a file of CGP.
    Positions { path: PathBuf },
    /// What each turn of a recorded game lost.
    Review { path: PathBuf },
    /// The same for every game in a folder, and how each player did in all.
    Folder { path: PathBuf },
    /// The best moves with which to go on from a recorded game.
    NextMove { path: PathBuf, tiles: String },
    /// The best moves at one turn of a recorded game, which is counted from 1.
    Turn {
        path: PathBuf,
        number: usize,
        tiles: Option<String>,
    },
    /// A game against the program, which is kept in the file at `path` or in a new one.
    Play {
        path: Option<PathBuf>,
        opponent: OpponentFlags,
    },
    /// The full screen, with no opponent.
    Interactive {
        opening: Opening,
        tiles: Option<String>,
    },
    /// Leave values, from this many games of self-play.
    Learn { games: u64, seed: u64 },
}

/// What the user has said of the opponent. A game that is resumed has its own.
#[derive(Clone, Copy)]
pub struct OpponentFlags {
    pub level: Option<Level>,
    pub seed: Option<u64>,
}

/// What the full screen shows first.
pub enum Opening {
    /// A recorded game, perhaps at a turn that is counted from 1.
    Game {
        path: PathBuf,
        turn: Option<usize>,
    },
    Board {
        path: PathBuf,
    },
    EmptyBoard,
}

impl Mode {
    fn is_review(&self) -> bool {
        matches!(self, Self::Review { .. } | Self::Folder { .. })
    }

    fn is_full_screen(&self) -> bool {
        matches!(self, Self::Play { .. } | Self::Interactive { .. })
    }

    /// Whether it lists the best moves of a position.
    fn lists_moves(&self) -> bool {
        matches!(
            self,
            Self::Board { .. } | Self::Positions { .. } | Self::NextMove { .. } | Self::Turn { .. }
        )
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum LookupOrder {
    Alphabetical,
    /// By the number of ways in which a word's tiles can be drawn.
    MostProbableFirst,
}

/// How a mode chooses, ranks and prints its answers.
pub struct Settings {
    pub rack_size: usize,
    /// Whether a rack's words are found by trying every permutation.
    pub is_exhaustive: bool,
    /// Every listed word must match all of these.
    pub patterns: Vec<Regex>,
    /// A square that every listed play must cover.
    pub through: Option<Square>,
    /// The text of a move to assess beside the best ones.
    pub own_move: Option<String>,
    /// How many results to list. Without it, each mode has its own default.
    pub top: Option<usize>,
    /// Whether the user asked for definitions.
    pub wants_definitions: bool,
    pub ranking: Ranking,
    /// Its limit is also that of a search for the chances of winning.
    pub endgame_solver: EndgameSolver,
    /// Replace a position's own scores. The mover's is first.
    pub scores: Option<[Score; 2]>,
    /// Fixes the tiles that a simulation deals.
    pub seed: u64,
    pub format: Format,
}

impl Settings {
    /// Whether a word passes `--match`.
    pub fn accepts(&self, word: Word, alphabet: &Alphabet) -> bool {
        let matches = |pattern: &Regex| pattern.is_match(&alphabet.spell(word));
        self.patterns.iter().all(matches)
    }

    /// Whether an endgame gets a search, which may take seconds, rather than an instant estimate.
    pub fn searches_endgames(&self) -> bool {
        self.ranking != Ranking::Score && self.endgame_solver.limit != Limit::Time(Duration::ZERO)
    }
}

impl Request {
    pub fn from_args(args: Args) -> Result<Self> {
        let mode = choose_mode(&args)?;
        let ranking = match args.rank {
            Some(Rank::Win) => Ranking::Win,
            Some(Rank::Equity) => Ranking::Equity,
            Some(Rank::Score) | None if mode.is_review() || mode.is_full_screen() => {
                Ranking::Equity
            }
            // A turn is opened to see why the review blames it, so both must rank alike.
            None if matches!(mode, Mode::Turn { .. }) => Ranking::Equity,
            Some(Rank::Score) | None => Ranking::Score,
        };
        if let Some(problem) = find_misuse(&args, &mode, ranking) {
            return refuse(problem);
        }

        if mode.is_full_screen() {
            require_terminal(if args.interactive {
                "--interactive"
            } else {
                "--play"
            })?;
        }

        let sources = choose_sources(&args, &mode, ranking);
        let limit = choose_limit(&args, &mode, ranking);
        let settings = Settings {
            rack_size: args.rack_size.into(),
            is_exhaustive: args.exhaustive,
            patterns: args.patterns,
            through: args.through,
            own_move: args.own_move,
            top: if args.all { Some(usize::MAX) } else { args.top },
            wants_definitions: args.define,
            ranking,
            endgame_solver: EndgameSolver {
                limit,
                threads: endgame_threads(),
            },
            scores: args.scores,
            // A simulation that shared the seed of a real bag might foresee its order.
            seed: args.seed.filter(|_| args.play.is_none()).unwrap_or(0),
            format: args.format,
        };
        Ok(Self {
            mode,
            settings,
            sources,
        })
    }
}

/// Clap has already refused the flags that name two modes at once.
fn choose_mode(args: &Args) -> Result<Mode> {
    let tiles = args.rack.clone();
    let mode = if let Some(path) = args.file.clone() {
        Mode::Racks { path }
    } else if let Some(pattern) = args.lookup.clone() {
        let order = match args.sort {
            Some(Sort::Probability) => LookupOrder::MostProbableFirst,
            Some(Sort::Word) | None => LookupOrder::Alphabetical,
        };
        Mode::Lookup { pattern, order }
    } else if let Some(words) = &args.judge {
        let words = words.join(" ");
        Mode::Judge { words }
    } else if let Some(pattern) = args.quiz.clone() {
        let cards = args.cards.clone();
        Mode::Quiz { pattern, cards }
    } else if let Some(games) = args.learn {
        let seed = args.seed.unwrap_or_else(draw_seed);
        Mode::Learn { games, seed }
    } else if let Some(path) = args.play.clone() {
        let opponent = OpponentFlags {
            level: args.level,
            seed: args.seed,
        };
        Mode::Play { path, opponent }
    } else if args.interactive {
        let turn = args.turn;
        let opening = match (args.game.clone(), args.board.clone()) {
            (Some(path), _) => Opening::Game { path, turn },
            (None, Some(path)) => Opening::Board { path },
            (None, None) => Opening::EmptyBoard,
        };
        Mode::Interactive { opening, tiles }
    } else if let Some(path) = args.positions.clone() {
        Mode::Positions { path }
    } else if let Some(path) = args.game.clone() {
        match (args.turn, tiles) {
            (Some(number), tiles) => Mode::Turn {
                path,
                number,
                tiles,
            },
            (None, Some(tiles)) => Mode::NextMove { path, tiles },
            (None, None) if path.is_dir() && !is_standard_stream(&path) => Mode::Folder { path },
            (None, None) => Mode::Review { path },
        }
    } else if let Some(path) = args.board.clone() {
        Mode::Board { path, tiles }
    } else if let Some(tiles) = tiles {
        Mode::Rack { tiles }
    } else {
        return refuse(
            "give a FILE of racks, or one of --rack, --lookup, --judge, --quiz, --positions, \
             --game, --play and --interactive",
        );
    };
    Ok(mode)
}

/// The message for the first flag that makes no sense beside the others, if there is one.
fn find_misuse(args: &Args, mode: &Mode, ranking: Ranking) -> Option<&'static str> {
    let is_review = mode.is_review();
    let is_full_screen = mode.is_full_screen();
    let looks_ahead = ranking == Ranking::Win || is_full_screen;
    let ranks_moves = is_review || is_full_screen || mode.lists_moves();
    let needs_board = ranks_moves || args.learn.is_some();
    let chooses_moves = args.top.is_some()
        || args.all
        || !args.patterns.is_empty()
        || args.through.is_some()
        || args.own_move.is_some()
        || args.rank == Some(Rank::Score);

    let problem = if args.interactive && args.file.is_some() {
        "--interactive opens a file as --game FILE or --board FILE"
    } else if args.exhaustive && usize::from(args.rack_size) > STANDARD_RACK_SIZE {
        "--exhaustive is for seven tiles at most, so lower --rack-size"
    } else if needs_board && args.rules == Some(RuleSet::Named("basic")) {
        "--rules basic has no board; use scrabble or wwf"
    } else if args.through.is_some() && !ranks_moves {
        "--through needs a board: add --board, --positions or --game"
    } else if args.own_move.is_some() && !ranks_moves {
        "--move needs a board: add --board, --positions or --game"
    } else if args.rank.is_some() && !ranks_moves {
        "--rank needs a board: add --board, --positions or --game"
    } else if args.leaves.is_some() && ranking == Ranking::Score {
        "--leaves needs --rank equity or --rank win"
    } else if args.seconds.is_some() && ranking == Ranking::Score && args.turn.is_none() {
        // `--turn` is added to the command line of a review, which may well have `--seconds`.
        "--seconds needs --rank equity or --rank win"
    } else if args.iterations.is_some() && !looks_ahead {
        "--iterations needs --rank win"
    } else if args.scores.is_some() && !looks_ahead {
        "--scores needs --rank win"
    } else if args.seed.is_some() && args.learn.is_none() && !looks_ahead {
        "--seed needs --play, --learn N or --rank win"
    } else if is_review && chooses_moves {
        "a review shows each turn's best move; to choose among moves, add --turn N or --rack TILES"
    } else if is_review && args.scores.is_some() {
        "a review takes its scores from the game; for --scores, add --turn N or --rack TILES"
    } else if is_full_screen && args.scores.is_some() && args.game.is_some() {
        "--interactive takes the scores from the --game"
    } else if is_full_screen && args.rank == Some(Rank::Score) {
        "--interactive judges turns by --rank equity or --rank win"
    } else if args.turn.is_some() && args.game.is_none() {
        "--turn needs --game FILE"
    } else if args.level.is_some() && args.play.is_none() {
        "--level needs --play"
    } else if args.sort.is_some() && args.lookup.is_none() {
        "--sort needs --lookup PATTERN"
    } else if args.define && args.lookup.is_none() && args.quiz.is_none() {
        "--define needs --lookup PATTERN or --quiz PATTERN"
    } else if args.cards.is_some() && args.quiz.is_none() {
        "--cards needs --quiz PATTERN"
    } else {
        return None;
    };
    Some(problem)
}

fn choose_limit(args: &Args, mode: &Mode, ranking: Ranking) -> Limit {
    let default_time = match ranking {
        Ranking::Win if mode.is_review() => DEFAULT_TIME_IN_REVIEW_BY_WIN,
        _ => DEFAULT_TIME,
    };
    match args.iterations {
        Some(count) => Limit::Iterations(count),
        None => Limit::Time(args.seconds.unwrap_or(default_time)),
    }
}

fn choose_sources(args: &Args, mode: &Mode, ranking: Ranking) -> Sources {
    let default_rules = match mode {
        Mode::Racks { .. } => RuleSet::Named("basic"),
        _ => RuleSet::Named("scrabble"),
    };
    let rules = args.rules.clone().unwrap_or(default_rules);

    let words = choose_list(args);

    let leaves_need = match ranking {
        _ if mode.is_review() || mode.is_full_screen() => LeavesNeed::IfAvailable,
        Ranking::Equity | Ranking::Win => LeavesNeed::Always,
        Ranking::Score => LeavesNeed::Never,
    };

    Sources {
        rules,
        are_rules_chosen: args.rules.is_some(),
        words,
        leaves: args.leaves.clone(),
        leaves_need,
        charset: args.general.encoding,
    }
}

/// Returns `None` for the built-in list.
fn choose_list(args: &Args) -> Option<ListPath> {
    let (path, origin) = if args.built_in {
        return None;
    } else if let Some(path) = &args.words {
        (path.clone(), ListOrigin::Flag)
    } else if args.file.is_some() && Path::new(LOCAL_WORD_LIST).exists() {
        (LOCAL_WORD_LIST.into(), ListOrigin::CurrentFolder)
    } else {
        let path = env::var_os(LIST_VARIABLE).filter(|path| !path.is_empty())?;
        (path.into(), ListOrigin::Environment)
    };
    Some(ListPath { path, origin })
}

/// As many threads as `--threads` allows, but no more than there are cores. A search's threads wait
/// for each other at every step, so more would only slow it down.
fn endgame_threads() -> NonZeroUsize {
    let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let allowed = NonZeroUsize::new(rayon::current_num_threads());
    allowed.map_or(cores, |allowed| allowed.min(cores))
}
