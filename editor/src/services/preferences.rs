//! The designer's choices that outlast a run of the editor.

use crate::command::Command;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// Remembered between runs, beside the window's and the panels' sizes.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub recent: Vec<PathBuf>,
    pub grid: bool,
    pub arcs: bool,
    pub reach: bool,
    /// The solver works only when it is asked to.
    pub solver_waits: bool,
    pub minimap_hidden: bool,
    pub panels_hidden: bool,
    /// The start screen invites to the tour until it has been begun.
    pub has_toured: bool,
    /// The git repositories in which the merge driver has been offered.
    pub merge_offered: Vec<PathBuf>,
    /// The address that links to levels begin with.
    pub web_editor: String,
}

impl Preferences {
    /// Whether a command that switches something has it on.
    pub fn has_on(&self, command: Command) -> Option<bool> {
        let switches = [
            (Command::Grid, self.grid),
            (Command::Arcs, self.arcs),
            (Command::Reach, self.reach),
            (Command::Minimap, !self.minimap_hidden),
            (Command::AutoProve, !self.solver_waits),
        ];
        switches.into_iter().find_map(|(switch, is_on)| (switch == command).then_some(is_on))
    }
}
