//! What the tests of kinds, rules and rooms share. They write definitions as files do.

use super::*;
use crate::base::format::from_ron;
use crate::base::math::Rect;
use crate::games::platformer::kinds::{EntityKind, ready_kinds};
use crate::games::platformer::sim::cast::InstanceState;
use crate::sim::rules::Signal;

/// The ready kinds, and the kind `it` with these settings. The variables `a`, `b` and `own`, and
/// the signals `ping` and `pong`, can be named.
pub fn tuning_with(it: &str) -> Tuning {
    let mut tuning: Tuning = ready_kinds().get::<Tuning>().unwrap().clone();
    let kind: EntityKind = from_ron("kind", &format!("({it})")).unwrap();
    tuning.kinds.insert(Id::named("it"), kind);
    for (id, scope) in [("a", "Level"), ("b", "Level"), ("own", "Instance")] {
        let variable = from_ron("variable", &format!("(name: {id:?}, scope: {scope})")).unwrap();
        tuning.variables.insert(Id::named(id), variable);
    }
    tuning.signals.extend(["ping", "pong"].map(|id| (Id::named(id), Signal { name: id.into() })));
    tuning
}

pub fn one(kind: &'static str) -> Object {
    Instance::of(Id::named(kind)).into()
}

/// One that is linked to the object drawn with a digit.
pub fn linked(kind: &'static str, to: char) -> Object {
    Instance { links: vec![id(to)], ..Instance::of(Id::named(kind)) }.into()
}

pub fn object(text: &str) -> Object {
    from_ron("object", text).unwrap()
}

pub fn door() -> Object {
    object("Door(lock: Switch)")
}

pub fn with_rules(mut level: Level, logic: &str) -> Level {
    let settings: &mut PlatformerSettings = level.settings.get_mut().unwrap();
    settings.logic = from_ron("logic", &format!("({logic})")).unwrap();
    level
}

impl Run {
    /// `it` is the settings of the kind of that id.
    pub(super) fn of_kind(it: &str, rows: &[&str], cast: &[Object]) -> Self {
        Self::of(&draw(rows, cast), tuning_with(it), Loadout::default())
    }

    /// The instance that is drawn with a digit, unless it is gone.
    pub(super) fn instance(&self, digit: char) -> Option<&InstanceState> {
        let cast = self.world.level_data.cast.as_deref().unwrap();
        self.world.state.instance(cast, cast.entity(id(digit)).unwrap())
    }

    /// Its body, in cells.
    pub(super) fn body(&self, digit: char) -> Rect {
        let Rect { min, max } = self.instance(digit).unwrap().body.rect();
        Rect { min: min / CELL, max: max / CELL }
    }

    /// All that its body covers in so many seconds.
    pub(super) fn sweep(&mut self, digit: char, seconds: f32) -> Rect {
        (0..secs(seconds)).map(|_| self.tap(&[]).body(digit)).reduce(Rect::union).unwrap()
    }

    /// As the inspector shows it, of the object drawn with a digit or else of the level.
    pub(super) fn shown(&self, object: Option<char>, label: &str) -> String {
        let rows = self.world.inspect(object.and_then(id));
        rows.into_iter().find(|(name, _)| name == label).map(|(_, value)| value).unwrap_or_default()
    }

    pub(super) fn value(&self, variable: &str) -> i32 {
        self.shown(None, variable).parse().unwrap()
    }

    pub(super) fn is_open(&self, digit: char) -> bool {
        ["Open", "Running"].contains(&&*self.shown(Some(digit), "Status"))
    }

    pub(super) fn spawned(&self) -> usize {
        self.world.state.cast.spawned_awake().len()
    }

    /// Drops the hero from above a column.
    pub(super) fn drop_on(&mut self, column: f32) -> &mut Self {
        let hero = &mut self.world.heroes[0];
        hero.feet = crate::base::math::Pos::from_px(vec2(column + 0.5, 1.0) * CELL);
        (hero.mode, hero.floor, hero.speed) = (Mode::Air, None, Default::default());
        self
    }
}
