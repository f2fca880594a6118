//! `shashki pdn`: replays every game of a file, in memory that does not grow with it.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use crate::notation::read_pdn;

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// A PDN file, or - for standard input
    file: PathBuf,
}

impl Arguments {
    pub(super) fn run(self) -> Result<(), Failure> {
        let mut out = BufWriter::new(io::stdout().lock());
        let (mut games, mut refused) = (0, 0);
        for read in read_pdn(open(&self.file)?) {
            games += 1;
            match read {
                Ok(record) => writeln!(out, "{games}\t{}\t{}", record.game.moves().len(), record.game.position())?,
                Err(error) => {
                    refused += 1;
                    out.flush()?;
                    writeln!(io::stderr(), "{error}")?;
                }
            }
        }
        out.flush()?;
        match (games, refused) {
            (0, _) => Err(Failure::Refused(format!("{} holds no game", self.file.display()))),
            (_, 0) => Ok(()),
            _ => Err(Failure::Refused(format!("games not read: {refused} of {games}"))),
        }
    }
}

pub(super) fn open(path: &Path) -> Result<Box<dyn Read>, Failure> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin().lock()));
    }
    if path.is_dir() {
        return Err(unreadable(path, "it is a folder"));
    }
    Ok(Box::new(File::open(path).map_err(|error| unreadable(path, error))?))
}

fn unreadable(path: &Path, error: impl std::fmt::Display) -> Failure {
    Failure::Setup(format!("cannot read {}: {error}", path.display()))
}
