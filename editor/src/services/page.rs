//! What the page does for an editor that is in a browser, where files come and go by hand.

use std::path::PathBuf;
use triptych_player::pack::Files;

/// The storage's folders. The browser keeps the first two, and the others last until a reload.
pub const GAMES: &str = "/games";
pub const DATA: &str = "/data";
pub const GIVEN: &str = "/given";
pub const DOWNLOADS: &str = "/downloads";
pub const PROGRAMS: &str = "/programs";

pub enum News {
    /// Files and folders that have been chosen or dropped. They now lie in one folder of [`GIVEN`].
    Given {
        paths: Vec<PathBuf>,
        were_asked_for: bool,
    },
    /// The page's address has been given a level's link.
    Link(String),
    Done(String),
    Failure(String),
}

pub trait Page: Sync {
    /// What has happened since the last frame.
    fn news(&self) -> Vec<News>;

    fn ask_for_files(&self, extensions: &[&str]);

    fn ask_for_folder(&self);

    fn download(&self, name: &str, bytes: &[u8]);

    /// Asks for one of the user's folders, and makes a new one in it with these files.
    fn write_folder(&self, name: &str, files: &Files);

    /// Fetches a file from beside the page into [`PROGRAMS`], once. Says whether that has ended.
    fn fetch(&self, file: &str) -> bool;

    /// Whether the device is worked mainly by fingers.
    fn is_touched(&self) -> bool;

    /// Its own address, which links to levels begin with.
    fn address(&self) -> String;

    /// Takes a level's link out of the address bar.
    fn forget_link(&self);
}
