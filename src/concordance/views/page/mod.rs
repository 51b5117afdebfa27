//! The page to explore.

pub mod edition;
