//! One of a two-way pair. The hero uses it by standing still beneath it.

use super::kit::*;
use crate::base::id::{Id, Link};
use crate::games::platformer::Mode;
use crate::model::level::Level;
use crate::schema::Target;
use std::collections::BTreeMap;

const PARTNER: Target = Target::Object(&["teleporter"]);

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Teleporter {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    /// Drag the link on the canvas onto another. One link joins the two both ways.
    #[field(label = "Partner", spec = PARTNER)]
    pub to: Link,
}

impl Teleporter {
    /// Where one who arrives stands.
    pub fn feet(&self) -> Pos {
        Pos::from_px(self.at) + Pos::down(cells(1.5))
    }

    /// Where each leads: to the one that it names, or else to one that names it.
    pub fn pairs(level: &Level) -> BTreeMap<Id, Id> {
        let exists =
            |id: &Id| level.objects.get(*id).is_some_and(|other| other.get::<Self>().is_some());
        let named = || {
            level.all::<Self>().filter_map(|(id, teleporter)| {
                Some((id, teleporter.to.filter(|to| *to != id && exists(to))?))
            })
        };
        named().map(|(from, to)| (to, from)).chain(named()).collect()
    }
}

impl Placed for Teleporter {
    fn presets(_: &Tuning) -> Vec<Preset> {
        vec![Preset::new("Teleporter", "prop_teleporter", Self::default())]
    }

    fn links_to(&self) -> Option<Target> {
        Some(PARTNER)
    }

    fn toggle_link(&mut self, other: Id) {
        self.to = Some(other).filter(|_| self.to != Some(other));
    }

    /// It pairs with one that has no partner.
    fn on_placed(&mut self, level: &Level) -> Link {
        let paired = Self::pairs(level);
        self.to = level.all::<Self>().map(|(id, _)| id).find(|id| !paired.contains_key(id));
        None
    }
}

impl Spawn for Teleporter {
    fn spawn(&self, spawning: &SpawnContext) -> Box<dyn Entity> {
        let partner = spawning.id.and_then(|id| spawning.partners.get(&id)).and_then(|id| {
            Some((
                *spawning.ids.get(id)?,
                spawning.cx.level.objects.get(*id)?.get::<Self>()?.feet(),
            ))
        });
        Box::new(Beam { at: self.at, partner })
    }
}

struct Beam {
    at: Vec2,
    partner: Option<(EntityId, Pos)>,
}

impl Entity for Beam {
    fn reach(&self) -> HitBox {
        box_at(self.at - OVERHEAD, 64, 192)
    }

    fn effects(&self) -> Vec<Effect> {
        let arrival =
            self.partner.map(|(_, feet)| Effect::OnTouch(self.reach(), Gain::Arrival(feet)));
        arrival.into_iter().chain([Effect::Block(cell_box(self.at))]).collect()
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Teleporter(self.partner.map(|(id, _)| id))
    }

    fn solid(&self, _: EntityId, _: &LevelState) -> Option<Solid> {
        Some(Solid::block(cell_box(self.at)))
    }

    fn touch(&self, me: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        if !hero.touches(box_at(self.at - OVERHEAD * 1.5, 12, 128)) {
            hero.arrived.take_if(|under| *under == me);
        } else if hero.is_standing()
            && hero.speed.x == SubPx::ZERO
            && hero.arrived != Some(me)
            && let Some((partner, feet)) = self.partner
            && cx.state.space(cx.level_data, &cx.solids_near(feet)).is_free(hero.standing_at(feet))
        {
            hero.set_mode(Mode::Teleporting(feet));
            hero.arrived = Some(partner);
            cx.emit(EventKind::Collected, hero.middle(), "teleport");
        }
    }

    fn draw(&self, _: EntityId, _: &DrawContext, scene: &mut Scene) {
        let color = Color::WHITE.faded(0.75 + 0.25 * wave(scene.clock / 70.0));
        scene.add(Sprite { color, ..in_cell("fx_beam", self.at - OVERHEAD) });
        scene.add(in_cell("prop_teleporter", self.at));
    }
}
