//! A lever that starts or stops whatever is linked to it.

use super::Door;
use super::kit::*;
use crate::base::id::{Id, Link};
use crate::base::sort::SharedSort;
use crate::schema::Target;

const WORKS: Target = Target::Object(&["door", "saw", "lift", "fan", "electricity", "conveyor"]);

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Switch {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    /// Doors, saws, lifts, fans, bolts and belts. Drag the link on the canvas onto one.
    #[field(spec = WORKS)]
    pub works: Vec<Link>,
}

impl Placed for Switch {
    fn presets(_: &Tuning) -> Vec<Preset> {
        vec![Preset::new("Switch", "prop_switch", Self::default())]
    }

    fn links_to(&self) -> Option<Target> {
        Some(WORKS)
    }

    fn toggle_link(&mut self, other: Id) {
        if self.works.extract_if(.., |link| *link == Some(other)).count() == 0
            && self.works.len() < crate::base::limits::LIST_ITEMS
        {
            self.works.push(Some(other));
        }
    }

    fn check(&self, _: Context, report: &mut Report) {
        if self.works.iter().all(Option::is_none) {
            report.warning("it works nothing; drag its link onto a door or a machine");
        }
    }
}

impl Spawn for Switch {
    fn spawn(&self, spawning: &SpawnContext) -> Box<dyn Entity> {
        let workable = |id: &&_| {
            spawning
                .cx
                .level
                .objects
                .get(**id)
                .is_some_and(|object| WORKS.allows(object.kind().name))
        };
        let mut works: Vec<_> = self
            .works
            .iter()
            .flatten()
            .filter(workable)
            .filter_map(|id| spawning.ids.get(id))
            .copied()
            .collect();
        works.shared_sort_by(Ord::cmp);
        works.dedup();
        Box::new(Lever { at: self.at, works })
    }
}

struct Lever {
    at: Vec2,
    works: Vec<EntityId>,
}

impl Entity for Lever {
    fn reach(&self) -> HitBox {
        cell_box(self.at)
    }

    /// The machines that it works declare what they do when they run.
    fn effects(&self) -> Vec<Effect> {
        vec![Effect::OnTouch(self.reach(), Gain::Opens(self.works.clone()))]
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Switch
    }

    fn offers(&self, _: EntityId, hero: &Hero, _: &LevelState) -> Option<Vec2> {
        (hero.machine().is_none() && hero.touches(self.reach())).then_some(self.at + OVERHEAD)
    }

    fn act(&self, me: EntityId, _: &mut Hero, cx: &mut StepContext) {
        cx.state.note(me, EntityState { on: !cx.state.state_of(me).on, ..EntityState::default() });
        cx.emit(EventKind::Twinkle, Pos::from_px(self.at), "switch");
        self.works.iter().for_each(|id| toggle_mechanism(*id, cx));
    }

    fn draw(&self, me: EntityId, cx: &DrawContext, scene: &mut Scene) {
        scene.add(still(in_cell("prop_switch", self.at), cx.state.state_of(me).on.into()));
    }
}

pub(crate) fn toggle_mechanism(id: EntityId, cx: &mut StepContext) {
    match cx.level_data.tag(id) {
        EntityTag::Door => Door::swing(id, cx),
        _ => cx.state.toggle(id),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::{Setting, ValueMut};

    #[test]
    fn a_link_that_is_added_does_not_repeat_the_last() {
        let door = Some(Id::named("door"));
        let mut works = vec![door];
        if let ValueMut::List(mut list) = works.value_mut(WORKS) {
            list.add();
        }
        assert_eq!(works, [door, None]);
    }
}
