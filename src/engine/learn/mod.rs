//! Makes Master's nets: self-play writes samples, and training fits a net to them.

mod gradient;
mod sample;
mod selfplay;
mod starts;
mod train;

use std::io;
use std::path::{Path, PathBuf};

pub(crate) use selfplay::SelfPlay;
pub(crate) use train::Training;

use super::NetError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum LearnError {
    #[error("{}: {source}", path.display())]
    File { path: PathBuf, source: io::Error },
    #[error(transparent)]
    Net(#[from] NetError),
    #[error("the files hold no samples")]
    NoSamples,
}

/// Names the file in an error.
fn at(path: &Path) -> impl Fn(io::Error) -> LearnError {
    move |source| LearnError::File { path: path.to_owned(), source }
}
