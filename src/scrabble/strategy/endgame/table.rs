//! What the threads of a search tell each other, without locks.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::choices::Choice;
use crate::scrabble::tiles::Score;

/// What a search of a position came to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    pub points: Score,
    /// Whether the position is worth at least that, and whether at most.
    pub is_least: bool,
    pub is_most: bool,
    pub depth: u8,
    /// The best move's.
    pub tag: u32,
}

impl Record {
    /// The depth of a result that rests on no guess.
    pub const PROVED: u8 = 63;
}

pub struct Table {
    /// A record, and its key mixed with it, so that one torn by two threads matches no key.
    records: Vec<[AtomicU64; 2]>,
    /// The moves that some thread is searching.
    busy: Vec<AtomicU64>,
    pub is_stopped: AtomicBool,
}

impl Table {
    /// With room for 2 to the power `bits` records.
    pub fn new(bits: usize) -> Self {
        let records = (0..1 << bits).map(|_| Default::default()).collect();
        Self {
            records,
            busy: (0..1 << 12).map(|_| Default::default()).collect(),
            is_stopped: false.into(),
        }
    }

    pub fn get(&self, key: u64) -> Option<Record> {
        let [bits, mixed] = self.records[key as usize & (self.records.len() - 1)]
            .each_ref()
            .map(|half| half.load(Relaxed));
        (bits ^ mixed == key).then_some(Record {
            points: (bits >> 32) as Score,
            is_least: bits >> 31 & 1 == 1,
            is_most: bits >> 30 & 1 == 1,
            depth: (bits >> Choice::TAG_BITS) as u8 & Record::PROVED,
            tag: bits as u32 & ((1 << Choice::TAG_BITS) - 1),
        })
    }

    pub fn put(
        &self,
        key: u64,
        Record {
            points,
            is_least,
            is_most,
            depth,
            tag,
        }: Record,
    ) {
        let low = u32::from(is_least) << 31
            | u32::from(is_most) << 30
            | u32::from(depth) << Choice::TAG_BITS
            | tag;
        let bits = u64::from(points as u32) << 32 | u64::from(low);
        let [first, second] = &self.records[key as usize & (self.records.len() - 1)];
        first.store(bits, Relaxed);
        second.store(bits ^ key, Relaxed);
    }

    /// Marks a move as being searched. False if another thread has done so.
    pub fn claim(&self, key: u64) -> bool {
        self.busy[key as usize % self.busy.len()].swap(key, Relaxed) != key
    }

    pub fn release(&self, key: u64) {
        self.busy[key as usize % self.busy.len()].store(0, Relaxed);
    }
}
