//! Makes git merge a game's files with `triptych merge`.

use std::path::Path;
use std::process::Command;
use triptych_core::base::format;
use triptych_player::files::{self, FileError};

pub const ATTRIBUTES_FILE: &str = ".gitattributes";
/// Git falls back on its own merge where no such driver is registered.
const RULE: &str = "*.ron merge=triptych";
const RULE_COMMENT: &str =
    "# Merged by id, field and cell once Triptych is registered, and by line until then.";
/// What games were once given. A merge by union can bring back what was deleted.
const UNION_RULE: [&str; 3] = [
    "/*.ron merge=union",
    "/game.ron merge=text",
    "# Objects added on two branches merge without a conflict.",
];
const DRIVER_KEY: &str = "merge.triptych.driver";

/// The lines of a game's attributes file; none if there is no such file.
fn read_attributes(root: &Path) -> Result<Vec<String>, FileError> {
    let path = root.join(ATTRIBUTES_FILE);
    let bytes = if path.exists() { files::read(&path)? } else { Default::default() };
    Ok(format::decode(&path.to_string_lossy(), &bytes)?.lines().map(str::to_owned).collect())
}

/// Gives a game the rule that names the driver. The designer's own lines are kept, and come last
/// so that they overrule it.
pub fn write_attributes(root: &Path) -> Result<(), FileError> {
    let mut lines = read_attributes(root)?;
    let count = lines.len();
    lines.retain(|line| !UNION_RULE.contains(&line.trim()));
    if !lines.iter().any(|line| line.trim() == RULE) {
        lines.splice(..0, [RULE_COMMENT, RULE].map(str::to_owned));
    } else if lines.len() == count {
        return Ok(());
    }
    files::write(&root.join(ATTRIBUTES_FILE), (lines.join("\n") + "\n").as_bytes())
}

/// Replaces the rule that merges by union, if the game has it. Says whether it did.
pub fn upgrade_attributes(root: &Path) -> Result<bool, FileError> {
    // A file that cannot be read is not one that we wrote.
    let lines = read_attributes(root).unwrap_or_default();
    let is_union = lines.iter().any(|line| line.trim() == UNION_RULE[0]);
    if is_union { write_attributes(root).map(|()| true) } else { Ok(false) }
}

/// The top folder of the repository that a game is in.
pub fn repository(root: &Path) -> Option<&Path> {
    root.ancestors().find(|folder| folder.join(".git").exists())
}

fn git(root: &Path) -> Command {
    let mut command = Command::new("git");
    command.current_dir(root);
    command
}

/// False too where there is no git to register it with.
pub fn lacks_driver(root: &Path) -> bool {
    const NO_SUCH_KEY: i32 = 1;
    git(root)
        .args(["config", "--get", DRIVER_KEY])
        .output()
        .is_ok_and(|ran| ran.status.code() == Some(NO_SUCH_KEY))
}

/// Registers `editor` as the driver, in the game's repository alone.
pub fn register_driver(root: &Path, editor: &Path) -> Result<(), FileError> {
    let failed = |cause: &dyn std::fmt::Display| {
        FileError::new(root.display(), format!("git's settings cannot be changed: {cause}"))
    };
    // Git fills in whatever follows a percent sign, and gives the line to a shell.
    let editor = editor.to_string_lossy().replace('%', "%%");
    let editor = shlex::try_quote(&editor).map_err(|error| failed(&error))?;
    let driver = format!(
        "if [ -x {editor} ]; then {editor} merge %O %A %B; else git merge-file %A %O %B; fi"
    );
    let ran = git(root)
        .args(["config", "--local", DRIVER_KEY, &driver])
        .output()
        .map_err(|error| failed(&error))?;
    if !ran.status.success() {
        return Err(failed(&String::from_utf8_lossy(&ran.stderr).trim()));
    }
    write_attributes(root)
}
