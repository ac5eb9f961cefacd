//! The answers of include callbacks, until they are given back.
//!
//! The originals release a file once it has been read to its end, and so after the files that it includes. Resolvers
//! that keep a stack rely on that. The depth of a request tells which files have ended since the last one, so the
//! callbacks are called in the same order here.

use std::sync::{Mutex, PoisonError};

use spirant::IncludeRequest;

type GiveBack = Box<dyn FnOnce()>;

/// One for each open file, the innermost last. Dropping them gives back the rest.
#[derive(Default)]
pub struct Loans(Mutex<Vec<GiveBack>>);

impl Loans {
    /// Gives back all but the files that lead to this request. The first of those is the shader, which is no loan.
    pub fn settle_before(&self, request: &IncludeRequest<'_>) {
        self.keep(request.includers.len().saturating_sub(1));
    }

    pub fn add(&self, give_back: impl FnOnce() + 'static) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(Box::new(give_back));
    }

    fn keep(&self, count: usize) {
        let mut loans = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let ended = count.min(loans.len())..;
        loans.drain(ended).rev().for_each(|give_back| give_back());
    }
}

impl Drop for Loans {
    fn drop(&mut self) {
        self.keep(0);
    }
}
