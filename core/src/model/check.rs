//! Finds what is wrong with a level or a game, without playing it.

use crate::base::id::{Id, Link};
use crate::base::limits;
use crate::base::sort::SharedSort;
use crate::games::registry::Object;
use crate::model::game::{Game, Tuning};
use crate::model::level::Level;
use crate::model::object::Context;
use crate::model::titles;
use crate::schema::{self, Asset, Fields, Part, Range, Target, Text, Value};
use serde::Serialize;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
}

/// Where a problem can be mended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Culprit {
    Level,
    Object(Id),
    Game,
    Entry(&'static str, Id),
    Rule(RuleAt),
}

/// Where a rule is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleAt {
    /// With none, it is the level's.
    pub kind: Link,
    /// With none, it holds in every state.
    pub state: Link,
    pub index: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub severity: Severity,
    pub message: String,
    pub culprit: Culprit,
}

/// Says whether a picture, sound or tune of this name exists.
pub type HasAsset<'a> = &'a dyn Fn(Asset, &str) -> bool;

/// Collects problems, blaming whatever is being checked.
pub struct Report<'a> {
    problems: Vec<Problem>,
    culprit: Culprit,
    subject: String,
    entries: BTreeSet<(&'static str, Id)>,
    tuning: &'a Tuning,
    has_asset: HasAsset<'a>,
}

impl<'a> Report<'a> {
    fn new(tuning: &'a Tuning, has_asset: HasAsset<'a>) -> Self {
        let mut entries = BTreeSet::new();
        for library in tuning.libraries() {
            entries.extend(library.ids().into_iter().map(|id| (library.noun(), id)));
        }
        let (problems, subject) = Default::default();
        Self { problems, culprit: Culprit::Level, subject, entries, tuning, has_asset }
    }

    /// What some checks find that ask for no assets.
    pub fn collect(tuning: &Tuning, check: impl FnOnce(&mut Report)) -> Vec<Problem> {
        let mut report = Report::new(tuning, &|_, _| true);
        check(&mut report);
        report.problems
    }

    fn blame(&mut self, culprit: Culprit, kind: &str, name: &str) {
        self.culprit = culprit;
        self.subject =
            if name.is_empty() { kind.to_owned() } else { format!("{kind} “{name}”") };
    }

    fn add(&mut self, severity: Severity, message: &str) {
        let message = format!("{}: {message}", self.subject);
        let problem = Problem { severity, message, culprit: self.culprit };
        if self.problems.last() != Some(&problem) {
            self.problems.push(problem);
        }
    }

    /// Blames an object for what is reported next.
    pub fn about(&mut self, id: Id, object: &Object) -> &mut Self {
        self.blame(Culprit::Object(id), object.label(self.tuning), object.name());
        if object.name().is_empty() {
            self.subject = titles::describe(object, self.tuning);
        }
        self
    }

    /// Blames a library's entry for what is reported next.
    pub fn about_entry(&mut self, noun: &'static str, id: Id) -> &mut Self {
        let name = self.tuning.entry(noun, id).map_or("", |entry| entry.name());
        self.blame(Culprit::Entry(noun, id), &format!("The {noun}"), name);
        self
    }

    pub fn error(&mut self, message: impl AsRef<str>) {
        self.add(Severity::Error, message.as_ref());
    }

    pub fn warning(&mut self, message: impl AsRef<str>) {
        self.add(Severity::Warning, message.as_ref());
    }

    /// Warns of one rule of whatever is being checked.
    pub fn warning_of_rule(&mut self, rule: RuleAt, message: &str) {
        let owner = std::mem::replace(&mut self.culprit, Culprit::Rule(rule));
        self.warning(message);
        self.culprit = owner;
    }

    /// Checks the links among the parts of something, such as a kind's states, clips and fields.
    pub fn parts(&mut self, owner: &dyn Fields) {
        let (parts, mut seen) = (schema::parts(owner), BTreeSet::new());
        for Part { noun, id, .. } in parts.iter().filter(|part| !seen.insert((part.noun, part.id)))
        {
            self.error(format!("more than one {noun} has the id {id}"));
        }
        schema::walk(owner, &mut |label, value| match value {
            Value::Link(None, Target::PartId(noun)) => self.error(format!("a {noun} has no id")),
            Value::Link(&Some(id), Target::Part(noun)) if !seen.contains(&(noun, id)) => {
                self.error(format!("{label} names the {noun} {id}, which it does not have"));
            }
            _ => {}
        });
    }

    fn fields(&mut self, settings: &dyn Fields, level: Option<&Level>) {
        schema::walk(settings, &mut |label, value| match value {
            _ if let Some((number, Range { min, max, .. })) = value.out_of_range() => {
                self.error(format!("{label} is {number}; it must be from {min} to {max}"));
            }
            Value::Text(name, Text::Asset(kind))
                if !name.is_empty() && !(self.has_asset)(kind, name) =>
            {
                self.error(format!("{label} is “{name}”, which is not among the game's assets"));
            }
            Value::Link(&Some(id), Target::Path(_))
                if level.and_then(|l| l.path(Some(id))).is_none() =>
            {
                self.error(format!("{label} is the path {id}, which is not in this level"));
            }
            Value::Link(&Some(id), target @ Target::Object(_)) => {
                match level.and_then(|level| level.objects.get(id)) {
                    None if level.is_none() => self.error(format!(
                        "{label} names one level's object; link each instance to it instead"
                    )),
                    None => self.error(format!("{label} names {id}, which is not in this level")),
                    Some(other) if !target.allows(other.kind().name) => {
                        self.error(format!(
                            "{label} names a {}, which it cannot work",
                            other.kind().label.to_lowercase()
                        ));
                    }
                    Some(_) => {}
                }
            }
            Value::Link(&Some(id), Target::Layer)
                if level.and_then(|level| level.layers.find(Some(id))).is_none() =>
            {
                self.error(format!("{label} is {id}, which is not in this level"));
            }
            Value::Link(&Some(id), Target::Entry(noun)) if !self.entries.contains(&(noun, id)) => {
                self.error(format!("{label} names the {noun} {id}, which is not in this game"));
            }
            _ => {}
        });
    }
}

pub fn level(level: &Level, tuning: &Tuning, has_asset: HasAsset) -> Vec<Problem> {
    let mut report = Report::new(tuning, has_asset);
    let (played, tuning) = (level.clamped(), tuning.clamped());
    let cx = Context { level: &played, tuning: &tuning };

    report.blame(Culprit::Level, level.kind().info().level_noun, &level.name);
    report.fields(&*level.settings, Some(level));
    report.parts(&*level.settings);
    played.check_settings(&tuning, &mut report);
    let pictures = level.tilesets.iter().flat_map(|(_, set)| set.pictures());
    for picture in pictures.filter(|picture| !has_asset(Asset::Picture, picture)) {
        report.error(format!(
            "a tileset is cut from “{picture}”, which is not among the game's assets"
        ));
    }
    if level.kind() != tuning.kind() {
        report.error(format!(
            "it is a level of a {}, in a {}",
            level.kind().label(),
            tuning.kind().label()
        ));
    }

    if played.objects.len() < level.objects.len() {
        report.error("it is past the limit of 200,000 pieces, so some objects are left out");
    }

    for layer in level.layers.iter() {
        report.blame(Culprit::Level, "Layer", &layer.style.name);
        report.fields(&layer.style, Some(level));
    }

    let mut followed = BTreeSet::new();
    for ((id, object), (_, played)) in level.objects.iter().zip(played.objects.iter()) {
        report.about(id, object);
        report.fields(&**object, Some(level));
        played.check(cx, &mut report);
        if !object.belongs_in(level.kind()) {
            report.error(format!("it has no place in a {}", level.kind().label()));
        }
        followed.extend(schema::links(&**object).into_iter().map(|(_, id)| id));
    }
    for (id, path) in level.paths().filter(|(id, _)| !followed.contains(id)) {
        report.blame(Culprit::Object(id), "Path", &path.name);
        report.warning("nothing follows it");
    }
    played.check_objects(&tuning, &mut report);
    report.problems.shared_sort_by_key(|problem| problem.severity);
    report.problems
}

pub fn game(game: &Game, has_asset: HasAsset) -> Vec<Problem> {
    let mut report = Report::new(&game.tuning, has_asset);
    report.blame(Culprit::Game, "Game", "");
    if game.levels.is_empty() {
        report.error("it has no levels");
    }
    if game.about.title.trim().is_empty() {
        report.error("it has no title");
    }
    report.fields(&game.about, None);
    report.fields(&*game.tuning, None);
    report.blame(Culprit::Game, "Art", "");
    report.fields(&game.art, None);
    for (name, sheet) in &game.sheets {
        report.blame(Culprit::Game, "Sheet", name);
        report.fields(sheet, None);
    }
    if game.materials.len().max(game.rule_sets.len()) > limits::MATERIALS {
        report.blame(Culprit::Game, "Game", "");
        report.warning("it is past the limit of 256 materials or rule sets");
    }
    for (name, tileset, rules) in game.tile_rules() {
        report.blame(Culprit::Game, "Tiles", name);
        for picture in tileset.pictures().filter(|picture| !has_asset(Asset::Picture, picture)) {
            report.warning(format!(
                "they are cut from “{picture}”, which is not among the game's assets"
            ));
        }
        if rules.len() > limits::TILE_RULES {
            report.warning("the rules past the limit of 1,000 are not run");
        }
    }
    for (noun, id) in report.entries.clone() {
        if let Some(entry) = game.tuning.entry(noun, id) {
            report.about_entry(noun, id).fields(entry, None);
            report.parts(entry);
        }
    }
    report.problems
}
