//! What the window needs of the machine: threads, graphics, sound and the disk.

pub(crate) mod audio;
pub(crate) mod autosave;
pub(crate) mod graphics;
pub(crate) mod job;
pub(crate) mod solver;
pub(crate) mod watch;
