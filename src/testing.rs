//! Helpers that the unit tests of every module share.

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Runs a property test: calls `check` on `cases` values drawn from `strategy`.
///
/// The seed is fixed, so every run tries the same values. If `check` panics, the test fails with
/// the simplest value that still makes it panic. This is a function, not the `proptest!` macro,
/// because rustfmt does not format the body of that macro.
#[track_caller]
pub fn for_all<S: Strategy>(cases: u32, strategy: S, check: impl Fn(S::Value)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&strategy, |value| {
        check(value);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
}
