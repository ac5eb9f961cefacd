//! The only way to write a file: a [`Ledger`] approves all outputs of a run at once, and each is then stored whole.

mod ledger;
mod names;
mod output;
mod place;

pub use ledger::{Ledger, WriteError};
pub use names::{Role, signed};
pub use output::{Output, ignore_closed_pipe};
pub(crate) use place::canonical;
