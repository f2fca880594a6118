//! Makes Master's nets: self-play writes samples, and training fits a net to them.

mod gradient;
mod sample;
mod selfplay;
mod starts;
mod train;

use std::path::{Path, PathBuf};
use std::{fs, io};

pub(crate) use selfplay::SelfPlay;
pub(crate) use train::Training;

use self::sample::Sample;
use super::NetError;
use crate::rules::Variant;

#[derive(Debug, thiserror::Error)]
pub(crate) enum LearnError {
    #[error("{}: {source}", path.display())]
    File { path: PathBuf, source: io::Error },
    #[error(transparent)]
    Net(#[from] NetError),
    #[error("{}: these are not samples of {variant}; is --variant right?", path.display())]
    NotSamples { path: PathBuf, variant: Variant },
    #[error("{0}: train with a lower --rate")]
    Diverged(NetError),
    #[error("the files hold no samples")]
    NoSamples,
}

fn read_samples(variant: Variant, path: &Path) -> Result<Vec<Sample>, LearnError> {
    let bytes = fs::read(path).map_err(at(path))?;
    Sample::read_all(variant, &bytes).ok_or_else(|| LearnError::NotSamples { path: path.to_owned(), variant })
}

/// Names the file in an error.
fn at(path: &Path) -> impl Fn(io::Error) -> LearnError {
    move |source| LearnError::File { path: path.to_owned(), source }
}
