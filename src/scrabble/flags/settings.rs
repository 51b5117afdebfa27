//! Resolves the flags of `scrabble` into one [`Job`].

use std::num::NonZeroUsize;
use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::args::{Args, Rank, Sort};
use super::checks;
use crate::cli::{draw_seed, refuse, require_terminal};
use crate::scrabble::modes::Mode;
use crate::scrabble::modes::interactive::Opening;
use crate::scrabble::modes::lookup::{LookupOrder, WordSettings};
use crate::scrabble::modes::missed_bingos::Games;
use crate::scrabble::modes::play::WantedOpponent;
use crate::scrabble::modes::quiz::QuizSettings;
use crate::scrabble::modes::racks::RackSettings;
use crate::scrabble::modes::shared::analysis::Analysis;
use crate::scrabble::modes::shared::game_folder::is_folder;
use crate::scrabble::modes::shared::listing::Listing;
use crate::scrabble::modes::shared::move_lister::MoveSettings;
use crate::scrabble::resources::{
    LeavesNeed, ListOrigin, ListPath, RuleSet, Sources, list_variable,
};
use crate::scrabble::strategy::{EndgameSolver, Limit, Ranking};

/// The word list of the plain command, if it is in the current folder and no other is asked for.
const LOCAL_WORD_LIST: &str = "words.txt";

/// For one position. Each line of a file of them gets only its best move.
const DEFAULT_MOVE_COUNT: usize = 10;

const DEFAULT_TIME: Duration = Duration::from_secs(2);

/// A review by chances searches every turn, and should still end within a minute.
const DEFAULT_TIME_IN_REVIEW_BY_WIN: Duration = Duration::from_secs(1);

/// All that a run is to do.
pub struct Job {
    pub mode: Mode,
    pub sources: Sources,
}

/// Fails if the flags make no sense together.
pub fn resolve(args: &Args) -> Result<Job> {
    let mode = choose_mode(args)?;
    checks::refuse_flags_without_effect(args, ranking(args))?;
    match mode {
        Mode::Play { .. } => require_terminal("--play")?,
        Mode::Interactive { .. } => require_terminal("--interactive")?,
        _ => {}
    }
    let sources = choose_sources(args);
    Ok(Job { mode, sources })
}

fn choose_mode(args: &Args) -> Result<Mode> {
    let tiles = args.rack.clone();
    let mode = if let Some(path) = args.file.clone() {
        Mode::Racks(path, rack_settings(args))
    } else if let Some(pattern) = &args.lookup {
        let order = match args.sort {
            Some(Sort::Probability) => LookupOrder::MostProbableFirst,
            Some(Sort::Word) | None => LookupOrder::Alphabetical,
        };
        Mode::Lookup(word_settings(args, pattern), order)
    } else if let Some(words) = &args.judge {
        Mode::Judge(words.join(" "), args.format)
    } else if let Some(pattern) = &args.quiz {
        Mode::Quiz(QuizSettings {
            words: word_settings(args, pattern),
            cards: args.cards.clone(),
            games: args.game.clone().map(|path| Games {
                path,
                analysis: analysis(args),
            }),
        })
    } else if let Some(games) = args.learn {
        let seed = args.seed.unwrap_or_else(draw_seed);
        Mode::Learn { games, seed }
    } else if let Some(path) = args.play.clone() {
        let opponent = WantedOpponent {
            level: args.level,
            seed: args.seed,
        };
        Mode::Play(path, opponent, analysis(args))
    } else if args.interactive {
        let turn = args.turn;
        let opening = match (args.game.clone(), args.board.clone()) {
            (Some(path), _) => Opening::Game { path, turn },
            (None, Some(path)) => Opening::Board { path },
            (None, None) => Opening::EmptyBoard,
        };
        Mode::Interactive(opening, tiles, analysis(args))
    } else if let Some(path) = args.positions.clone() {
        Mode::Positions(path, move_settings(args))
    } else if let Some(path) = args.game.clone() {
        match (args.turn, tiles) {
            (Some(number), tiles) => Mode::Turn(path, number, tiles, move_settings(args)),
            (None, Some(tiles)) => Mode::NextMove(path, tiles, move_settings(args)),
            (None, None) if is_folder(&path) => Mode::Folder(path, analysis(args), args.format),
            (None, None) => Mode::Review(path, analysis(args), args.format),
        }
    } else if let Some(path) = args.board.clone() {
        Mode::Board(path, tiles, move_settings(args))
    } else if let Some(tiles) = tiles {
        Mode::Rack(tiles, rack_settings(args))
    } else {
        return refuse(
            "give a FILE of racks, or one of --rack, --lookup, --judge, --quiz, --positions, \
             --game, --play and --interactive",
        );
    };
    Ok(mode)
}

fn rack_settings(args: &Args) -> RackSettings {
    RackSettings {
        rack_size: args.rack_size.into(),
        is_exhaustive: args.exhaustive,
        listing: listing(args),
    }
}

fn word_settings(args: &Args, pattern: &str) -> WordSettings {
    WordSettings {
        pattern: pattern.into(),
        wants_definitions: args.define,
        listing: listing(args),
    }
}

fn move_settings(args: &Args) -> MoveSettings {
    let listing = listing(args);
    let default_count = match args.positions {
        Some(_) => 1,
        None => DEFAULT_MOVE_COUNT,
    };
    MoveSettings {
        analysis: analysis(args),
        count: listing.top.unwrap_or(default_count),
        through: args.through,
        own_move: args.own_move.clone(),
        listing,
    }
}

fn listing(args: &Args) -> Listing {
    Listing {
        patterns: args.patterns.clone(),
        top: if args.all { Some(usize::MAX) } else { args.top },
        format: args.format,
    }
}

fn analysis(args: &Args) -> Analysis {
    let ranking = ranking(args);
    let default_time = match ranking {
        Ranking::Win if args.is_review() => DEFAULT_TIME_IN_REVIEW_BY_WIN,
        // A bingo ends an endgame, so it is seen without a search.
        _ if args.is_quiz_on_games() => Duration::ZERO,
        _ => DEFAULT_TIME,
    };
    let limit = match args.iterations {
        Some(count) => Limit::Iterations(count),
        None => Limit::Time(args.seconds.unwrap_or(default_time)),
    };
    Analysis {
        ranking,
        rack_size: args.rack_size.into(),
        endgame_solver: EndgameSolver {
            limit,
            threads: endgame_threads(),
        },
        scores: args.scores,
        other_rack: args.other_rack.clone(),
        // A simulation that shared the seed of a real bag might foresee its order.
        seed: args.seed.filter(|_| args.play.is_none()).unwrap_or(0),
    }
}

fn ranking(args: &Args) -> Ranking {
    match args.rank {
        Some(Rank::Win) => Ranking::Win,
        Some(Rank::Equity) => Ranking::Equity,
        Some(Rank::Score) | None if args.is_review() || args.is_full_screen() => Ranking::Equity,
        // A turn is opened to see why the review blames it, so both must rank alike.
        None if args.turn.is_some() && args.game.is_some() => Ranking::Equity,
        None if args.is_quiz_on_games() => Ranking::Equity,
        Some(Rank::Score) | None => Ranking::Score,
    }
}

fn choose_sources(args: &Args) -> Sources {
    let default_rules = match args.file {
        Some(_) => RuleSet::Named("basic"),
        None => RuleSet::Named("scrabble"),
    };
    let leaves_need = match ranking(args) {
        _ if args.is_review() || args.is_full_screen() => LeavesNeed::IfAvailable,
        Ranking::Equity | Ranking::Win => LeavesNeed::Always,
        Ranking::Score => LeavesNeed::Never,
    };
    Sources {
        rules: args.rules.clone().unwrap_or(default_rules),
        are_rules_chosen: args.rules.is_some(),
        words: choose_list(args),
        keeps_to_common: args.common,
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
        let path = list_variable()?;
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
