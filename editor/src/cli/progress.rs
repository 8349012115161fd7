//! A line on standard error that says how long work is getting on, if a person is looking.

use std::io::IsTerminal;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

const CLEAR: &str = "\r\x1b[K";

/// It appears after a second, and is wiped when it is dropped.
pub struct ProgressLine {
    /// Nothing, where standard error is no terminal.
    began: Option<Instant>,
    /// What it says, and the whole seconds that it last showed.
    shown: Mutex<(String, u64)>,
}

impl ProgressLine {
    pub fn new(doing: &str) -> Self {
        let began = std::io::stderr().is_terminal().then(Instant::now);
        Self { began, shown: Mutex::new((doing.to_owned(), 0)) }
    }

    pub fn set(&self, doing: String) {
        self.shown.lock().unwrap_or_else(PoisonError::into_inner).0 = doing;
    }

    /// Brings it up to date. It is always true, so that it can be part of asking whether to go on.
    pub fn tick(&self) -> bool {
        if let Some((began, mut shown)) =
            self.began.and_then(|it| Some((it, self.shown.try_lock().ok()?)))
        {
            let seconds = began.elapsed().as_secs();
            if std::mem::replace(&mut shown.1, seconds) != seconds {
                eprint!("{CLEAR}{}: {seconds} s", shown.0);
            }
        }
        true
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if self.shown.get_mut().is_ok_and(|(_, seconds)| *seconds > 0) {
            eprint!("{CLEAR}");
        }
    }
}
