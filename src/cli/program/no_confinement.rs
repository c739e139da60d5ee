//! Stands in for `confinement` on the systems that have none.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use crate::program::Commands;

/// There is no value of this type.
#[derive(Clone)]
pub enum Confinement {}

impl Confinement {
    pub fn new(_: Vec<PathBuf>) -> io::Result<Self> {
        Err(io::Error::other("that needs Linux on x86-64 or ARM64"))
    }

    pub fn for_commands(&self, _: &Commands) -> Self {
        match *self {}
    }

    pub fn command(&self, _: &Path, _: &Path) -> io::Result<Command> {
        match *self {}
    }

    pub fn spawn(&self, _: &mut Command, _: u32, _: &Path) -> io::Result<Child> {
        match *self {}
    }

    pub fn check_limits(&self, _: u32, _: &Path) -> io::Result<()> {
        match *self {}
    }
}
