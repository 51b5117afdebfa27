//! Runs the search that the state wants on a thread of its own, so that it never blocks the keys.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::Sender;
use std::thread::{Builder, Scope};

use anyhow::{Context, Result};

use super::search::{SearchRequest, Searcher};
use super::thread_message::Message;

pub struct Worker<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    searcher: &'env Searcher<'env>,
    results: Sender<Message>,
    job: Option<Job>,
}

/// A search that has been started. It is cancelled when this is dropped.
struct Job {
    search: SearchRequest,
    is_cancelled: Arc<AtomicBool>,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Relaxed);
    }
}

impl<'scope, 'env> Worker<'scope, 'env> {
    pub fn new(
        scope: &'scope Scope<'scope, 'env>,
        searcher: &'env Searcher<'env>,
        results: Sender<Message>,
    ) -> Self {
        Self {
            scope,
            searcher,
            results,
            job: None,
        }
    }

    /// Starts the `wanted` search, unless that has been done, and cancels any other.
    pub fn switch_to(&mut self, wanted: Option<SearchRequest>) -> Result<()> {
        if self.job.as_ref().map(|job| &job.search) != wanted.as_ref() {
            self.job = wanted.map(|search| self.start(search)).transpose()?;
        }
        Ok(())
    }

    fn start(&self, search: SearchRequest) -> Result<Job> {
        let job = Job {
            search: search.clone(),
            is_cancelled: Arc::default(),
        };
        let is_cancelled = job.is_cancelled.clone();
        let searcher = self.searcher;
        let results = self.results.clone();
        let work = move || {
            let finding = searcher.run(&search, &is_cancelled);
            if !is_cancelled.load(Relaxed) {
                // This fails only if the screen has closed.
                let _ = results.send(Message::Found(Box::new(search), finding));
            }
        };
        let thread = Builder::new().spawn_scoped(self.scope, work);
        thread.context("cannot start a search")?;
        Ok(job)
    }
}
