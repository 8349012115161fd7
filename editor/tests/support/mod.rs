//! Runs the editor's command line in a scratch folder.

use serde_json::Value;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

pub struct Scratch(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub json: Value,
    pub told: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().expect("there is a scratch folder"))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        triptych_player::files::write(&self.path(name), contents.as_ref())
            .expect("it can be written");
    }

    /// Runs `triptych` with `--json`, which must print one object whatever happens.
    pub fn run(&self, arguments: &[&str]) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_triptych"));
        let output = command
            .current_dir(&self.0)
            .env_remove("DISPLAY")
            .env_remove("RUST_LOG")
            .args(arguments)
            .arg("--json")
            .output()
            .expect("it starts");
        let told = String::from_utf8_lossy(&output.stderr).into_owned();
        let json =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("no JSON: {told}"));
        Ran { code: output.status.code().expect("it was not killed"), json, told }
    }
}
