//! What all commands share.

use std::path::PathBuf;

use crate::config::Flags;
use crate::console::Console;

/// What every command is given: the outcome of `--config` and `-q`.
pub struct Context {
    pub config: Option<PathBuf>,
    pub console: Console,
}

impl Context {
    /// The flags that all commands share, for a command to add its own to.
    pub fn flags(&self) -> Flags {
        Flags { config: self.config.clone(), ..Flags::default() }
    }
}
