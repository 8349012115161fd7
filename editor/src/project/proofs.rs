//! A level's proof, and the earlier ones that an undo may make good again.

use super::game_proof::{GameProof, GameProofStatus, Verdict, status_of};
use super::reading::OnDisk;
use super::{Home, Project};
use crate::project::document::FileContents;
use std::sync::Arc;
use triptych_core::SmolStr;
use triptych_core::model::game::Game;
use triptych_core::model::level::Role;
use triptych_core::sim::replay::{Playthrough, Replay};
use triptych_player::files::FileError;
use triptych_player::pack::package::proof_name;

/// The solver can find its runs again, so only its latest few are kept.
const SOLVER_RUNS_KEPT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    /// Also any proof that was read from disk, since it may have been played by hand.
    Designer,
    Solver,
}

impl Project {
    pub fn proof(&self, level: &str) -> Option<&FileContents> {
        self.proofs.get(proof_name(level).as_str()).map(FileContents::read)
    }

    /// A level's proof and those that it had before. The first that wins is the one to keep.
    /// A hub has none of its own, and is proven by its runs in the whole game's proof.
    pub fn proof_candidates(&self, level: &str) -> Vec<Arc<Replay>> {
        if self.document().level(level).is_some_and(|level| level.role() == Role::Hub) {
            return self.playthrough().runs_in(level).cloned().collect();
        }
        self.candidates_of(&proof_name(level)).into_iter().map(|(_, run)| run).collect()
    }

    fn candidates_of(&self, name: &str) -> Vec<(Author, Arc<Replay>)> {
        match (self.candidates.get(name), self.proofs.get(name).map(FileContents::read)) {
            (Some(all), _) => all.clone(),
            (None, Some(FileContents::Proof(only))) => vec![(Author::Designer, only.clone())],
            (None, _) => Vec::new(),
        }
    }

    /// The designer's runs come before the solver's, and the later before the earlier.
    fn add_candidate(&mut self, name: &SmolStr, author: Author, run: Arc<Replay>) {
        let mut all = self.candidates_of(name);
        all.retain(|(_, other)| *other != run);
        let played = all.iter().filter(|(by, _)| *by == Author::Designer).count();
        all.truncate(played + SOLVER_RUNS_KEPT - 1);
        all.insert(if author == Author::Designer { 0 } else { played }, (author, run));
        self.candidates.insert(name.clone(), all);
    }

    pub(super) fn take_proof_from_disk(&mut self, name: &SmolStr, entry: Option<FileContents>) {
        match &entry {
            Some(FileContents::Proof(run)) if self.proofs.contains_key(name) => {
                self.add_candidate(name, Author::Designer, run.clone());
            }
            _ => _ = self.candidates.remove(name),
        }
        match entry {
            Some(entry) => self.proofs.insert(name.clone(), entry),
            None => self.proofs.remove(name),
        };
    }

    /// Keeps a run that has just won.
    pub fn keep_proof(&mut self, level: &str, mut run: Replay, author: Author) -> Vec<FileError> {
        if let Some(FileContents::Proof(old)) = self.proof(level) {
            run.comments.clone_from(&old.comments);
        }
        let run = Arc::new(run);
        self.add_candidate(&proof_name(level).into(), author, run.clone());
        self.choose_proof(level, run)
    }

    /// Makes one of its candidates a level's proof. That goes to disk at once if the game there is
    /// the game that it wins.
    pub fn choose_proof(&mut self, level: &str, run: Arc<Replay>) -> Vec<FileError> {
        self.change_proofs(|project| project.set_proof(level, run))
    }

    /// Keeps what proving the whole game has found. A stored proof that finishes the game stays,
    /// unless the new one does too.
    pub fn keep_game_proof(&mut self, found: &GameProof) -> Vec<FileError> {
        let mut errors = Vec::new();
        // One that cannot be read may be a conflict to resolve, or of a later release.
        let is_kept = |project: &Self, file: &str| {
            matches!(project.proof(file), Some(FileContents::Unreadable { .. }))
        };
        for (file, run) in &found.proofs {
            if !is_kept(self, file) {
                errors.extend(self.keep_proof(file, run.clone(), Author::Solver));
            }
        }
        let stands =
            |package| status_of(&package, &self.playthrough()) == GameProofStatus::Finishes;
        let is_worse =
            !matches!(found.verdict, Verdict::Solved) && self.to_package().is_ok_and(stands);
        let is_lone = matches!(self.home, Home::Lone(_));
        if is_worse
            || is_lone
            || is_kept(self, Game::FILE)
            || *self.playthrough() == found.playthrough
        {
            return errors;
        }
        errors.extend(self.change_proofs(|project| {
            let entry = FileContents::Playthrough(Arc::new(found.playthrough.clone()));
            project.proofs.insert(Playthrough::FILE.into(), entry);
            project.history.touch();
        }));
        errors
    }

    fn change_proofs(&mut self, change: impl FnOnce(&mut Self)) -> Vec<FileError> {
        let saved = matches!(self.home, Home::Folder(_)) && self.unsaved().is_empty();
        change(self);
        if saved { self.write_changes() } else { Vec::new() }
    }

    fn set_proof(&mut self, level: &str, run: Arc<Replay>) {
        let (name, entry) = (SmolStr::from(proof_name(level)), FileContents::Proof(run));
        if matches!(self.home, Home::Lone(_)) {
            self.saved.insert(name.clone(), OnDisk { entry: entry.clone(), digest: None });
        }
        self.proofs.insert(name, entry);
        self.history.touch();
    }

    /// Gives each level that has had several proofs the first of them that wins. A window does this
    /// in the background, but may not have finished.
    pub(super) fn choose_winning_proofs(&mut self) {
        let document = self.document().clone();
        let several = self.candidates.iter().filter(|(_, all)| all.len() > 1);
        for file in Vec::from_iter(
            several.filter_map(|(name, _)| name.split_once('/').map(|(_, file)| file.to_owned())),
        ) {
            let Some(level) = document.level(&file).filter(|it| it.is_mission()) else { continue };
            let (tuning, mut runs) =
                (&document.game.tuning, self.proof_candidates(&file).into_iter());
            // The usual case needs no replaying: the proof in hand was recorded on this very level.
            let fingerprint = level.fingerprint(tuning);
            let is_current =
                |run: &Arc<Replay>| self.proof(&file) == Some(&FileContents::Proof(run.clone()));
            if let Some(run) = runs.find(|run| {
                (is_current(run) && run.level == fingerprint) || run.proves(level, tuning)
            }) {
                self.set_proof(&file, run);
            }
        }
    }
}
