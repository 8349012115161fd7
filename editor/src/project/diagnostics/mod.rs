//! Everything that is wrong with a game, worked out again only where the game has changed.

mod proof_status;

pub use proof_status::{ProofStatus, ReplayingLevel};

use crate::project::document::{Document, FileContents};
use crate::project::game_proof::GameCheck;
use crate::project::jobs::{Fault, Job, Jobs, PortableJob};
use crate::project::{Project, convert, letters};
use proof_status::Replayed;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;
use triptych_core::SmolStr;
use triptych_core::base::sort::SharedSort;
use triptych_core::model::check::{self, Culprit, Problem, Severity};
use triptych_core::model::game::Game;
use triptych_core::model::hero_art::Clip;
use triptych_core::model::level::Level;
use triptych_core::model::texts;
use triptych_player::files::Bytes;
use triptych_player::pack::assets::{self, Assets};
use triptych_player::pack::font::FontFile;
use triptych_player::pack::picture;
use web_time::Instant;

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    /// Its name in the game.
    pub file: SmolStr,
    pub problem: Problem,
}

/// What a level's verdicts were worked out from.
#[derive(Clone)]
struct CacheKey(Arc<Level>, Arc<Game>);

impl CacheKey {
    fn holds(&self, level: &Arc<Level>, game: &Arc<Game>) -> bool {
        Arc::ptr_eq(&self.0, level) && (Arc::ptr_eq(&self.1, game) || self.1.tuning == game.tuning)
    }
}

type LinksCacheKey = (Arc<Game>, BTreeMap<SmolStr, Arc<Level>>);

#[derive(Default)]
pub struct Checker {
    asset_names: Vec<SmolStr>,
    /// The one that the levels' texts were checked against.
    font: Option<FontFile>,
    decoded: BTreeMap<SmolStr, (Bytes, Option<(Severity, String)>)>,
    /// With no key, a level's problems were found before the assets changed.
    levels: BTreeMap<SmolStr, (Option<CacheKey>, Vec<Problem>)>,
    /// Some levels' problems are still as they were before an edit.
    is_behind: bool,
    proofs: BTreeMap<SmolStr, Replayed>,
    game_check: GameCheck,
    level_links: Vec<Diagnostic>,
    links_cache_key: Option<LinksCacheKey>,
    jobs: Jobs,
    /// Proofs are replayed one at a time.
    replaying: Option<(SmolStr, Replayed, PortableJob<ReplayingLevel>)>,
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
                    checker.all(&document);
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
                (self.level_links, self.links_cache_key) = (done.level_links, done.links_cache_key);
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

    /// As [`Self::all`], but only what a frame has time for. The open level comes first, and is all
    /// there is while the rest are still being read.
    pub(crate) fn so_far(
        &mut self,
        document: &Document,
        open: &SmolStr,
        in_gesture: bool,
    ) -> Vec<Diagnostic> {
        const BUDGET: Duration = Duration::from_millis(8);
        let (began, of_open) = (Instant::now(), self.level(document, &document.assets(), open));
        match self.first_look {
            Some(_) => {
                self.is_behind = false;
                of_open
            }
            None => {
                self.within(document, in_gesture, &mut || !in_gesture && began.elapsed() < BUDGET)
            }
        }
    }

    /// Whether [`Self::so_far`] has more to find.
    pub(crate) fn is_behind(&self) -> bool {
        self.is_behind
    }

    pub(crate) fn fall_behind(&mut self) {
        self.is_behind = true;
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.is_behind || self.first_look.is_some()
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
                FileContents::Asset(bytes) => self.asset_problem(file, bytes),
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

    fn asset_problem(&mut self, file: &SmolStr, bytes: &Bytes) -> Option<(Severity, String)> {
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
        self.problems_of(document, assets, file, &mut || true)
    }

    fn follow_assets(&mut self, document: &Document, assets: &Assets) {
        let font = assets.font(&document.game.about.font);
        if self.font.as_ref() != font {
            self.font = font.cloned();
            self.levels.values_mut().for_each(|(cache_key, _)| *cache_key = None);
        }
        if !document
            .asset_files()
            .map(|(name, _)| name)
            .eq(self.asset_names.iter().map(SmolStr::as_str))
        {
            self.asset_names = document.asset_files().map(|(name, _)| name.into()).collect();
            self.levels.values_mut().for_each(|(cache_key, _)| *cache_key = None);
        }
    }

    fn problems_of(
        &mut self,
        document: &Document,
        assets: &Assets,
        file: &SmolStr,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Vec<Diagnostic> {
        let error = |message: String| vec![listed(file, Severity::Error, Culprit::Level, message)];
        let level = match document.files.get(file).map(FileContents::read) {
            Some(FileContents::Level(level)) => level,
            Some(FileContents::Unreadable { error: cause, .. }) => return error(cause.to_string()),
            _ => return error(format!("game.ron lists {file}, but there is no such file")),
        };
        let holds = |key: &CacheKey| key.holds(level, &document.game);
        let is_current = self.levels.get(file).is_some_and(|it| it.0.as_ref().is_some_and(holds));
        if !is_current && !has_time() {
            self.is_behind = true;
        } else if !is_current {
            let mut problems =
                check::level(level, &document.game.tuning, &|kind, name| assets.has(kind, name));
            problems.extend(letters::problems(texts::of_level(level), self.font.as_ref()));
            self.levels.insert(
                file.clone(),
                (Some(CacheKey(level.clone(), document.game.clone())), problems),
            );
        }
        let known = self.levels.get(file).into_iter().flat_map(|(_, problems)| problems);
        known.map(|problem| Diagnostic { file: file.clone(), problem: problem.clone() }).collect()
    }

    /// What is wrong with how the levels lead to each other.
    pub fn level_links(&mut self, document: &Document) -> Vec<Diagnostic> {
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
        if !self.links_cache_key.as_ref().is_some_and(holds) {
            self.level_links = document
                .game
                .check_levels(levels.clone())
                .into_iter()
                .map(|(file, problem)| Diagnostic { file, problem })
                .collect();
            self.links_cache_key = Some((document.game.clone(), levels));
        }
        self.level_links.clone()
    }

    /// All but the want of proofs, errors first.
    pub fn all(&mut self, document: &Document) -> Vec<Diagnostic> {
        self.within(document, false, &mut || true)
    }

    /// In mid-gesture, what was last found of how the levels lead to each other stands.
    fn within(
        &mut self,
        document: &Document,
        in_gesture: bool,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Vec<Diagnostic> {
        let (mut is_first, was_behind) = (true, std::mem::take(&mut self.is_behind));
        // However slow the rest is, each call gets further than the last.
        let has_time =
            &mut || (std::mem::take(&mut is_first) && was_behind && !in_gesture) || has_time();
        let (mut all, assets) = (self.game(document), document.assets());
        self.follow_assets(document, &assets);
        all.extend(
            document
                .game
                .levels
                .iter()
                .flat_map(|file| self.problems_of(document, &assets, file, has_time)),
        );
        all.extend(if in_gesture { self.level_links.clone() } else { self.level_links(document) });
        all.shared_sort_by_key(|listed| listed.problem.severity);
        all
    }

    /// All problems, the want of proofs included.
    pub fn before_shipping(&mut self, project: &Project) -> Vec<Diagnostic> {
        let (mut all, levels) = (self.all(project.document()), &project.document().game.levels);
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
