//! One of a kind of the designer's own. In play it is no [`Entity`], since it changes: see `cast`.

use super::kit::*;
use crate::base::id::{Id, Link};
use crate::base::limits;
use crate::base::math::{Rect, tidy};
use crate::games::platformer::kinds::{Body, EntityKind, KindMovement};
use crate::games::platformer::sim::collide::in_wall;
use crate::model::path::{Routes, Track};
use crate::model::patrol::Patrol;
use crate::scene::Item;
use crate::schema::{self, ANY_OBJECT, LibraryEntry, Target, Text, Value};
use crate::sim::rules::{FieldValue, KIND, Override, STATE, Things};
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Instance {
    #[field(spec = KIND)]
    pub kind: Link,
    /// For the rules that name it.
    #[field(spec = Text::Line)]
    pub name: SmolStr,
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    pub faces_left: bool,
    /// Multiplies the colours of its pictures.
    #[field(default = Color::WHITE)]
    pub tint: Color,
    /// Drag the link on the canvas onto whatever its rules are to work.
    #[field(label = "Linked to", spec = ANY_OBJECT, shown = false)]
    pub links: Vec<Link>,
    /// With none, its kind's first.
    #[field(label = "Starts in", spec = STATE, shown = false)]
    pub state: Link,
    /// Of its kind's.
    #[field(default = 100.0, spec = range(10.0, 400.0, "%"), shown = false)]
    pub speed: f32,
    /// 0 is its kind's.
    #[field(spec = range(0.0, 999.0, "").zero_is("Its kind's"), shown = false)]
    pub hit_points: u32,
    #[field(shown = false)]
    pub patrol: Patrol,
    #[field(shown = false)]
    pub fields: Vec<Override>,
}

impl Instance {
    pub fn of(kind: Id) -> Self {
        Self { kind: Some(kind), ..Self::default() }
    }

    pub fn kind_in<'a>(&self, tuning: &'a Tuning) -> Option<&'a EntityKind> {
        tuning.get::<crate::games::platformer::Tuning>()?.kinds.get(self.kind?)
    }

    fn patrol_in(&self, tuning: &Tuning) -> Option<&Patrol> {
        self.kind_in(tuning)?.patrols().then_some(&self.patrol)
    }

    /// The middle of the cell that it is in as the level begins.
    fn first_cell(&self, cx: Context) -> Vec2 {
        cx.level.path(self.pinned_to(cx)).and_then(|path| path.first()).unwrap_or(self.at)
    }

    /// Its kind's first place field, and how many cells away that is.
    fn place(&self, tuning: &Tuning) -> Option<(Link, Vec2)> {
        self.kind_in(tuning)?.fields.iter().find_map(|field| {
            match field.value_among(&self.fields) {
                FieldValue::Place(offset) => Some((field.id, *offset)),
                _ => None,
            }
        })
    }

    pub fn set_field(&mut self, field: Link, value: FieldValue) {
        self.fields.retain(|own| own.field != field);
        self.fields.push(Override { field, value });
    }

    /// Whether the rules of a kind speak of what an instance is linked to.
    fn uses_links(kind: &EntityKind) -> bool {
        let key = schema::Variant::chosen(&Things::Links).key;
        let is_links =
            |value: &Value| matches!(value, Value::Variant(it) if it.chosen().key == key);
        schema::any_value(&kind.logic, &is_links)
    }
}

impl Placed for Instance {
    fn presets(tuning: &Tuning) -> Vec<Preset> {
        let preset = |(id, kind): (Id, &dyn LibraryEntry)| Preset {
            label: kind.name().into(),
            picture: kind.picture().clone(),
            object: Self::of(id).into(),
        };
        tuning.library("kind").iter().flat_map(|kinds| kinds.entries()).map(preset).collect()
    }

    fn entry(&self) -> Option<(&'static str, Id)> {
        Some(("kind", self.kind?))
    }

    fn bounds(&self, cx: Context) -> Rect {
        let plain = Body::default();
        let body = self.kind_in(cx.tuning).map_or(&plain, |kind| &kind.body);
        let cells = (body.hit_box / CELL).ceil().clamp(Vec2::ONE, Vec2::splat(8.0));
        body.placed(cells * CELL, self.first_cell(cx))
    }

    fn tip(&self, cx: Context) -> Option<Vec2> {
        match self.patrol_in(cx.tuning) {
            Some(patrol) => cx.level.path(patrol.path).is_none().then(|| self.at + patrol.to),
            None => Some(self.at + self.place(cx.tuning)?.1 * CELL),
        }
    }

    fn set_tip(&mut self, to: Vec2, tuning: &Tuning) {
        match self.place(tuning).filter(|_| self.patrol_in(tuning).is_none()) {
            Some((field, _)) => {
                self.set_field(field, FieldValue::Place(tidy((to - self.at) / CELL)))
            }
            None => self.patrol.to = tidy(to - self.at),
        }
    }

    fn pinned_to(&self, cx: Context) -> Link {
        self.kind_in(cx.tuning).filter(|kind| kind.movement == KindMovement::Patrol)?;
        self.patrol.path.filter(|id| cx.level.path(Some(*id)).is_some_and(|path| !path.relative))
    }

    fn detours(&self, cx: Context) -> Vec<Track> {
        let patrol = self.patrol_in(cx.tuning).filter(|_| self.pinned_to(cx).is_none());
        Vec::from_iter(patrol.and_then(|patrol| patrol.track(cx, &Routes::new(), self.at)))
    }

    fn links_to(&self) -> Option<Target> {
        Some(ANY_OBJECT)
    }

    fn wants_links(&self, tuning: &Tuning) -> bool {
        !self.links.is_empty() || self.kind_in(tuning).is_some_and(Self::uses_links)
    }

    fn toggle_link(&mut self, other: Id) {
        let in_field = |own: &mut Override| own.value == FieldValue::Link(Some(other));
        let undone = self.links.extract_if(.., |link| *link == Some(other)).count()
            + self.fields.extract_if(.., in_field).count();
        if undone == 0 && self.links.len() < limits::LIST_ITEMS {
            self.links.push(Some(other));
        }
    }

    fn heading(&self) -> Option<Vec2> {
        Some(if self.faces_left { Vec2::NEG_X } else { Vec2::X })
    }

    fn turn_round(&mut self) {
        self.faces_left ^= true;
    }

    fn check(&self, cx: Context, report: &mut Report) {
        match (self.kind_in(cx.tuning), self.state) {
            (Some(kind), Some(state)) if kind.logic.state_index(state).is_none() => report
                .warning(format!("it is to start in the state {state}, which its kind has not")),
            _ if self.kind.is_none() => report.error("it has no kind"),
            (Some(EntityKind { body, .. }), _)
                if body.gravity
                    && !body.passes_walls
                    && in_wall(&cx.level.terrain, body.placed_box(self.at)) =>
            {
                report.warning("it is in a wall, and will fall through it")
            }
            _ => {}
        }
    }

    fn remove_notes(&mut self) {
        self.name = SmolStr::default();
    }
}

impl Spawn for Instance {
    fn spawn(&self, spawning: &SpawnContext) -> Box<dyn Entity> {
        let (cx, at) = (spawning.cx, self.first_cell(spawning.cx));
        let kind = self.kind_in(cx.tuning);
        let body = kind.map_or(cell_box(at), |kind| kind.body.placed_box(at));
        let look = kind.and_then(|EntityKind { look, logic, body: shape, .. }| {
            let state =
                logic.states.get(self.state.and_then(|id| logic.state_index(id)).unwrap_or(0));
            let clip = state.and_then(|state| look.clip(state.clip)).or(look.at_rest())?;
            let mut drawn =
                look.sprite(clip, body.rect(), shape.anchor, if self.faces_left { -1 } else { 1 });
            drawn.sprite.color = self.tint;
            Some(drawn)
        });
        let unseen =
            Item::Panel { rect: body.rect(), radius: 8.0, color: Color::VIOLET.faded(0.5) };
        Box::new(AtRest { body, look: look.map_or(unseen, Item::Clip) })
    }
}

/// An instance as the editor shows it.
struct AtRest {
    body: HitBox,
    look: Item,
}

impl Entity for AtRest {
    fn reach(&self) -> HitBox {
        self.body
    }

    /// The bound is told of a level's kinds and rules all together.
    fn effects(&self) -> Vec<Effect> {
        Vec::new()
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Instance
    }

    fn draw(&self, _: EntityId, cx: &DrawContext, scene: &mut Scene) {
        scene.items.extend(cx.editing.then(|| self.look.clone()));
    }
}
