//! Everything that is wrong with a game, worked out again only where the game has changed.

use crate::project::document::{Document, FileContents};
use crate::project::game_proof::{GameCheck, Standing, untaken_portal};
use crate::project::jobs::{Fault, Job, Jobs};
use crate::project::{Project, convert, letters};
use std::collections::BTreeMap;
use std::sync::Arc;
use triptych_core::SmolStr;
use triptych_core::model::check::{self, Culprit, Problem, Severity};
use triptych_core::model::game::Game;
use triptych_core::model::hero_art::Clip;
use triptych_core::model::level::{Level, Role};
use triptych_core::model::texts;
use triptych_core::sim::replay::Replay;
use triptych_player::files::Bytes;
use triptych_player::pack::assets::{self, Assets};
use triptych_player::pack::font::FontFile;
use triptych_player::pack::picture;

const SOLVE_THE_GAME: &str = "let the solver prove the whole game";

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    /// Its name in the game.
    pub file: SmolStr,
    pub problem: Problem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProofStatus {
    Proven,
    /// It has a proof, which no longer wins.
    Stale,
    Unproven,
    /// Its proof is being replayed.
    Checking,
}

/// What a level's verdicts were worked out from.
#[derive(Clone)]
struct CacheKey(Arc<Level>, Arc<Game>);

impl CacheKey {
    fn holds(&self, level: &Arc<Level>, game: &Arc<Game>) -> bool {
        Arc::ptr_eq(&self.0, level) && (Arc::ptr_eq(&self.1, game) || self.1.tuning == game.tuning)
    }
}

/// A level's candidates for its proof, what they were replayed on, and the first of them to win.
#[derive(Clone)]
struct Replayed {
    cache_key: CacheKey,
    runs: Vec<Arc<Replay>>,
    winner: Option<Arc<Replay>>,
    /// For a hub, where a portal leads that none of them takes.
    untaken: Option<SmolStr>,
}

impl Replayed {
    fn play(mut self) -> Self {
        let CacheKey(level, game) = &self.cache_key;
        if level.role() == Role::Hub {
            self.untaken = untaken_portal(level, game, &self.runs);
            self.winner = self.runs.first().filter(|_| self.untaken.is_none()).cloned();
        } else {
            self.winner = self.runs.iter().find(|run| run.proves(level, &game.tuning)).cloned();
        }
        self
    }

    fn is_current(&self, project: &Project, file: &str) -> bool {
        let (document, runs) = (project.document(), project.proof_candidates(file));
        document.level(file).is_some_and(|level| self.cache_key.holds(level, &document.game))
            && self.runs.iter().map(Arc::as_ptr).eq(runs.iter().map(Arc::as_ptr))
    }
}

type LinksCacheKey = (Arc<Game>, BTreeMap<SmolStr, Arc<Level>>);

#[derive(Default)]
pub struct Checker {
    asset_names: Vec<SmolStr>,
    /// The one that the levels' texts were checked against.
    font: Option<FontFile>,
    decoded: BTreeMap<SmolStr, (Bytes, Option<(Severity, String)>)>,
    levels: BTreeMap<SmolStr, (CacheKey, Vec<Problem>)>,
    proofs: BTreeMap<SmolStr, Replayed>,
    game_check: GameCheck,
    ways: Vec<Diagnostic>,
    ways_basis: Option<LinksCacheKey>,
    jobs: Jobs,
    /// Proofs are replayed one at a time.
    replaying: Option<(SmolStr, Replayed, Job<Replayed>)>,
    /// Reads and checks a large game for the first time.
    first_look: Option<Job<Checker>>,
    /// The panics of those jobs, until the designer has been told.
    pub(crate) faults: Vec<Fault>,
}

fn listed(file: &str, severity: Severity, culprit: Culprit, message: impl ToString) -> Diagnostic {
    Diagnostic {
        file: file.into(),
        problem: Problem { severity, message: message.to_string(), culprit },
    }
}

impl Checker {
    pub(crate) fn for_window(jobs: &Jobs, project: &Project) -> Self {
        let (deferred, document) = (project.deferred(), project.document().clone());
        let first_look = (!deferred.is_empty()).then(|| {
            jobs.spawn("Checking the game", move |progress| {
                deferred.iter().take_while(|_| progress.go_on()).for_each(|file| _ = file.read());
                let mut checker = Self::default();
                if progress.go_on() {
                    checker.all(&document, false);
                }
                checker
            })
        });
        Self { jobs: jobs.clone(), first_look, ..Self::default() }
    }

    /// Says so once, when the first look at a large game has ended.
    pub(crate) fn has_caught_up(&mut self) -> bool {
        let Some(done) = self.first_look.as_ref().and_then(Job::take) else { return false };
        match done {
            Ok(done) => {
                (self.asset_names, self.levels) = (done.asset_names, done.levels);
                (self.ways, self.ways_basis) = (done.ways, done.ways_basis);
                self.font = done.font;
            }
            Err(fault) => {
                // The same work on this thread would take the window down.
                self.faults.push(fault);
                return false;
            }
        }
        self.first_look = None;
        true
    }

    /// As [`Self::all`], but of the open level alone while the rest are still being read.
    pub(crate) fn so_far(
        &mut self,
        document: &Document,
        open: &SmolStr,
        in_gesture: bool,
    ) -> Vec<Diagnostic> {
        match self.first_look {
            Some(_) => self.level(document, &document.assets(), open),
            None => self.all(document, in_gesture),
        }
    }

    /// The problems of the game's own file and its assets.
    pub fn game(&mut self, document: &Document) -> Vec<Diagnostic> {
        let assets = document.assets();
        let mut problems = check::game(&document.game, &|kind, name| assets.has(kind, name));
        let font = assets.font(&document.game.about.font);
        problems.extend(letters::problems(texts::of_game(&document.game), font));
        let mut all: Vec<_> = problems
            .into_iter()
            .map(|problem| Diagnostic { file: Game::FILE.into(), problem })
            .collect();
        for clip in document.game.art.hero.clips.iter().filter(|clip| !clip.tag.is_empty()) {
            if assets.picture(&clip.picture).is_some_and(|file| file.tag(&clip.tag).is_none()) {
                let Clip { state, picture, tag, .. } = clip;
                let message = format!("The clip “{}”: {picture} has no tag “{tag}”", state.label());
                all.push(listed(Game::FILE, Severity::Warning, Culprit::Game, message));
            }
        }
        let mut known = BTreeMap::new();
        let shadowed = assets::shadowed(document.files.keys().map(SmolStr::as_str));
        for (file, entry) in
            document.files.iter().filter(|(file, _)| assets::kind_of(file).is_some())
        {
            if shadowed.contains(file.as_str()) {
                let message = format!("{file}: is not used, since an export has the same name");
                all.push(listed(file, Severity::Warning, Culprit::Game, message));
                continue;
            }
            let fault = match entry {
                FileContents::Asset(bytes) => self.asset_fault(file, bytes),
                FileContents::Unreadable { error, .. } => {
                    Some((Severity::Error, error.to_string()))
                }
                _ => None,
            };
            let twin = known.insert(
                (assets::kind_of(file).map(|kind| kind as u8), assets::name_of(file)),
                file,
            );
            let clash = twin.map(|twin| {
                (
                    Severity::Error,
                    format!("{twin} and {file} have the same name in the game; rename one"),
                )
            });
            all.extend(
                fault
                    .into_iter()
                    .chain(clash)
                    .map(|(severity, fault)| listed(file, severity, Culprit::Game, fault)),
            );
        }
        all
    }

    fn asset_fault(&mut self, file: &SmolStr, bytes: &Bytes) -> Option<(Severity, String)> {
        if let Some((_, fault)) =
            self.decoded.get(file).filter(|(known, _)| Bytes::ptr_eq(known, bytes))
        {
            return fault.clone();
        }
        let fault = match convert::check(file, bytes) {
            Err(error) => Some((Severity::Error, error.to_string())),
            Ok(()) => picture::linked_files(file, bytes).first().map(|link| {
                (
                    Severity::Warning,
                    format!("{file}: links to {link}, which is not drawn; embed it"),
                )
            }),
        };
        self.decoded.insert(file.clone(), (bytes.clone(), fault.clone()));
        fault
    }

    pub fn level(
        &mut self,
        document: &Document,
        assets: &Assets,
        file: &SmolStr,
    ) -> Vec<Diagnostic> {
        self.follow_assets(document, assets);
        self.problems_of(document, assets, file)
    }

    fn follow_assets(&mut self, document: &Document, assets: &Assets) {
        let font = assets.font(&document.game.about.font);
        if self.font.as_ref() != font {
            self.font = font.cloned();
            self.levels.clear();
        }
        if !document
            .asset_files()
            .map(|(name, _)| name)
            .eq(self.asset_names.iter().map(SmolStr::as_str))
        {
            self.asset_names = document.asset_files().map(|(name, _)| name.into()).collect();
            self.levels.clear();
        }
    }

    fn problems_of(
        &mut self,
        document: &Document,
        assets: &Assets,
        file: &SmolStr,
    ) -> Vec<Diagnostic> {
        let error = |message: String| vec![listed(file, Severity::Error, Culprit::Level, message)];
        let level = match document.files.get(file).map(FileContents::read) {
            Some(FileContents::Level(level)) => level,
            Some(FileContents::Unreadable { error: cause, .. }) => return error(cause.to_string()),
            _ => return error(format!("game.ron lists {file}, but there is no such file")),
        };
        if !self
            .levels
            .get(file)
            .is_some_and(|(cache_key, _)| cache_key.holds(level, &document.game))
        {
            let mut problems =
                check::level(level, &document.game.tuning, &|kind, name| assets.has(kind, name));
            problems.extend(letters::problems(texts::of_level(level), self.font.as_ref()));
            self.levels
                .insert(file.clone(), (CacheKey(level.clone(), document.game.clone()), problems));
        }
        self.levels[file]
            .1
            .iter()
            .map(|problem| Diagnostic { file: file.clone(), problem: problem.clone() })
            .collect()
    }

    /// What is wrong with how the levels lead to each other.
    pub fn ways(&mut self, document: &Document) -> Vec<Diagnostic> {
        let listed = document
            .game
            .levels
            .iter()
            .filter(|_| document.game.tuning.kind().info().has_level_graph);
        let levels: BTreeMap<_, _> =
            listed.filter_map(|file| Some((file.clone(), document.level(file)?.clone()))).collect();
        // Of a level that names no other, only its name, its settings and the states that it names matter.
        let alike = |(a, b): (&Arc<Level>, &Arc<Level>)| {
            Arc::ptr_eq(a, b)
                || ((&a.name, &a.settings) == (&b.name, &b.settings)
                    && a.levels_named().chain(b.levels_named()).next().is_none()
                    && a.parts_named().eq(b.parts_named()))
        };
        let holds = |(game, old): &LinksCacheKey| {
            Arc::ptr_eq(game, &document.game)
                && old.keys().eq(levels.keys())
                && old.values().zip(levels.values()).all(alike)
        };
        if !self.ways_basis.as_ref().is_some_and(holds) {
            self.ways = document
                .game
                .check_levels(levels.clone())
                .into_iter()
                .map(|(file, problem)| Diagnostic { file, problem })
                .collect();
            self.ways_basis = Some((document.game.clone(), levels));
        }
        self.ways.clone()
    }

    /// All but the want of proofs, errors first.
    /// In mid-gesture, what was last found of how the levels lead to each other stands.
    pub fn all(&mut self, document: &Document, in_gesture: bool) -> Vec<Diagnostic> {
        let (mut all, assets) = (self.game(document), document.assets());
        self.follow_assets(document, &assets);
        all.extend(
            document.game.levels.iter().flat_map(|file| self.problems_of(document, &assets, file)),
        );
        all.extend(if in_gesture { self.ways.clone() } else { self.ways(document) });
        all.sort_by_key(|listed| listed.problem.severity);
        all
    }

    /// During a gesture the last verdict stands, since replaying a proof takes a while.
    pub fn proof_status(&mut self, project: &Project, file: &SmolStr) -> ProofStatus {
        let (document, runs) = (project.document(), project.proof_candidates(file));
        let Some(level) = document.level(file).filter(|_| !runs.is_empty()) else {
            return ProofStatus::Unproven;
        };
        self.take_replayed();
        if self.verdict(project, file).is_none() && self.replaying.is_none() {
            let cache_key = CacheKey(level.clone(), document.game.clone());
            let unplayed = Replayed { cache_key, runs, winner: None, untaken: None };
            let (doing, to_play) = (format!("Replaying the proof of {file}"), unplayed.clone());
            let job = self.jobs.spawn(doing, move |_| to_play.play());
            self.replaying = Some((file.clone(), unplayed, job));
            // A job that runs in place has ended already.
            self.take_replayed();
        }
        self.verdict(project, file).unwrap_or(ProofStatus::Checking)
    }

    fn take_replayed(&mut self) {
        if let Some(outcome) = self.replaying.as_ref().and_then(|(.., job)| job.take())
            && let Some((file, unplayed, _)) = self.replaying.take()
        {
            self.faults.extend(outcome.as_ref().err().cloned());
            self.proofs.insert(file, outcome.unwrap_or(unplayed));
        }
    }

    fn verdict(&self, project: &Project, file: &str) -> Option<ProofStatus> {
        let replayed = self.proofs.get(file)?;
        let stands = project.history.in_gesture() || replayed.is_current(project, file);
        stands.then_some(if replayed.winner.is_some() {
            ProofStatus::Proven
        } else {
            ProofStatus::Stale
        })
    }

    /// The levels that an earlier proof has been seen to win again, each with that proof.
    pub(crate) fn better_proofs(&self, project: &Project) -> Vec<(SmolStr, Arc<Replay>)> {
        let better = |(file, replayed): (&SmolStr, &Replayed)| {
            let winner = replayed
                .winner
                .as_ref()
                .filter(|_| replayed.runs.len() > 1 && replayed.cache_key.0.is_mission())?;
            let is_chosen =
                matches!(project.proof(file), Some(FileContents::Proof(proof)) if proof == winner);
            (!is_chosen && replayed.is_current(project, file))
                .then(|| (file.clone(), winner.clone()))
        };
        self.proofs.iter().filter_map(better).collect()
    }

    /// A warning, unless the level is proven or cannot be read.
    pub fn want_of_proof(&mut self, project: &Project, file: &SmolStr) -> Option<Diagnostic> {
        let level = project.document().level(file).filter(|level| level.needs_proof())?;
        let message = match (self.proof_status(project, file), project.proof(file)) {
            (ProofStatus::Proven, _) => return None,
            (ProofStatus::Checking, _) => "its proof is still being checked".into(),
            (status, _) if !level.is_mission() => {
                let replayed = self.proofs.get(file).filter(|_| status == ProofStatus::Stale);
                match replayed.and_then(|replayed| replayed.untaken.as_ref()) {
                    Some(to) => {
                        format!("unproven: no run takes its portal to {to}; {SOLVE_THE_GAME}")
                    }
                    None => format!("unproven: no run takes its portals; {SOLVE_THE_GAME}"),
                }
            }
            (_, Some(FileContents::Unreadable { error, .. })) => {
                format!("unproven: its proof cannot be read: {error}")
            }
            (ProofStatus::Stale, _) => "unproven: its proof no longer wins".into(),
            (ProofStatus::Unproven, _) => {
                "unproven: win it in a play-test, or let the solver try".into()
            }
        };
        Some(listed(file, Severity::Warning, Culprit::Level, message))
    }

    /// Nothing, while the game's proof is being replayed.
    pub fn game_standing(&mut self, project: &Project) -> Option<&Standing> {
        self.game_check.of(project, &self.jobs)
    }

    /// A warning, unless the game is proven, or only wants the proof of a mission that has its own.
    fn want_of_game_proof(&mut self, project: &Project) -> Option<Diagnostic> {
        let message = match (self.game_standing(project).cloned(), project.proof(Game::FILE)) {
            (_, Some(FileContents::Unreadable { error, .. })) => {
                format!("the game is unproven: its proof cannot be read: {error}")
            }
            (Some(Standing::Finishes | Standing::ByItsLevels), _) => return None,
            (Some(Standing::EndsAt(file)), _) => {
                let level =
                    project.document().level(&file).filter(|level| level.role() != Role::Arena)?;
                if level.is_mission() && self.proof_status(project, &file) != ProofStatus::Proven {
                    return None;
                }
                format!(
                    "the game is unproven: no run from the title gets past {file}; {SOLVE_THE_GAME}"
                )
            }
            (None, _) => "the game's proof is still being checked".into(),
        };
        Some(listed(Game::FILE, Severity::Warning, Culprit::Game, message))
    }

    /// All problems, the want of proofs included.
    pub fn before_shipping(&mut self, project: &Project) -> Vec<Diagnostic> {
        let (mut all, levels) =
            (self.all(project.document(), false), &project.document().game.levels);
        all.extend(unknown_assets(project));
        all.extend(levels.iter().filter_map(|file| self.want_of_proof(project, file)));
        all.extend(self.want_of_game_proof(project));
        all
    }
}

/// A warning for each file in `assets/` that is of no known format.
pub fn unknown_assets(project: &Project) -> impl Iterator<Item = Diagnostic> {
    project.unknown_assets.iter().map(|file| {
        let message = format!("{file}: cannot be used, since it is not {}", assets::FORMATS);
        listed(file, Severity::Warning, Culprit::Game, message)
    })
}

pub fn any_errors(problems: &[Diagnostic]) -> bool {
    problems.iter().any(|listed| listed.problem.severity == Severity::Error)
}
