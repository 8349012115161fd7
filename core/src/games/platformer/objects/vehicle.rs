//! A vehicle that waits to be boarded, stays where it is left, and comes back when it is lost.
//!
//! It is gone while it is ridden or carried, away once it has been left, and marked when lost.

use super::kit::*;
use crate::games::platformer::HeroSize;
use crate::games::platformer::sim::collide::cell_of;
use crate::games::platformer::sim::hero::Ride;
use crate::model::terrain::Terrain;
use crate::sim::button::Button;

const COMES_BACK: Ticks = secs(1.0);

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Vehicle {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    #[field(label = "Kind", default = Machine::Helicopter)]
    pub machine: Machine,
    pub faces_left: bool,
}

choices! {
    #[derive(PartialOrd, Ord)]
    pub enum Machine {
        Helicopter = "Helicopter",
        Jeep = "Jeep",
        Tank = "Tank",
        Hovercraft = "Hovercraft",
        Skateboard = "Skateboard",
    }
}

/// Each machine, its name and its picture.
const MACHINES: [(Machine, &str, &str); 5] = [
    (Machine::Helicopter, "helicopter", "ride_helicopter"),
    (Machine::Jeep, "jeep", "ride_jeep"),
    (Machine::Tank, "tank", "ride_tank"),
    (Machine::Hovercraft, "hovercraft", "ride_hovercraft"),
    (Machine::Skateboard, "skateboard", "ride_skateboard"),
];

impl Machine {
    pub fn flies(self) -> bool {
        matches!(self, Self::Helicopter | Self::Hovercraft)
    }

    /// What it may do to where the hero can go.
    pub(crate) fn grants(self) -> &'static [Ability] {
        match self {
            Self::Helicopter | Self::Hovercraft => &[Ability::Flight, Ability::ThroughInvisible],
            Self::Jeep => &[Ability::Driving(Self::Jeep)],
            Self::Tank => &[Ability::Driving(Self::Tank)],
            Self::Skateboard => &[Ability::Driving(Self::Skateboard)],
        }
    }

    /// In cells a second, across.
    pub(crate) fn top_speed(self, tuning: &crate::games::platformer::Tuning) -> f32 {
        let rides = &tuning.rides;
        match self {
            Self::Helicopter => rides.helicopter,
            Self::Jeep => rides.jeep,
            Self::Tank => rides.tank,
            Self::Hovercraft => rides.hovercraft,
            Self::Skateboard => rides.skateboard * tuning.movement.walk,
        }
    }
}

impl Vehicle {
    /// Leaves one where a hero is. While it is away, `on` says that it faces left.
    pub(crate) fn park(id: EntityId, hero: &Hero, cx: &mut StepContext) {
        let displacement = Some(Displacement { falling: true, ..Displacement::at(hero.feet) });
        cx.state.set_gone(id, false);
        cx.state.note(id, EntityState { on: hero.facing < 0, since: 0, displacement });
    }

    pub(crate) fn send_home(id: EntityId, cx: &mut StepContext) {
        cx.state.set_gone(id, false);
        cx.state.note(id, EntityState { on: true, since: cx.state.tick, displacement: None });
    }

    /// Where its underside is, unless it has yet to come back.
    fn place(&self, me: EntityId, state: &LevelState) -> Option<Pos> {
        let back = || state.marked_for(me).is_none_or(|age| age >= COMES_BACK);
        let home = || back().then(|| floor_of(self.at));
        state.state_of(me).displacement.map(|displacement| displacement.at).or_else(home)
    }

    fn wreck(me: EntityId, at: Pos, cx: &mut StepContext) {
        Self::send_home(me, cx);
        cx.emit(EventKind::Exploded, at, "wreck");
    }
}

impl Placed for Vehicle {
    fn presets(_: &Tuning) -> Vec<Preset> {
        let preset = |(machine, _, picture): (Machine, _, _)| {
            Preset::new(machine.label(), picture, Self { machine, ..Self::default() })
        };
        MACHINES.map(preset).into()
    }

    fn variety(&self) -> Option<ObjectKind> {
        Some(ObjectKind { name: MACHINES[self.machine as usize].1, label: self.machine.label() })
    }

    fn heading(&self) -> Option<Vec2> {
        Some(if self.faces_left { Vec2::NEG_X } else { Vec2::X })
    }

    fn turn_round(&mut self) {
        self.faces_left ^= true;
    }
}

impl Entity for Vehicle {
    fn reach(&self) -> HitBox {
        self.body()
    }

    fn effects(&self) -> Vec<Effect> {
        Effect::grants(self.body(), self.machine.grants())
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Vehicle
    }

    fn offers(&self, me: EntityId, hero: &Hero, state: &LevelState) -> Option<Vec2> {
        let able = hero.flat == 0
            && (hero.is_standing() || hero.mode == crate::games::platformer::Mode::Air);
        let place = self.place(me, state).filter(|_| able)?;
        hero.touches(HeroSize::USUAL.at(place).grown(Pos::whole(14, 0)))
            .then(|| place.px() + OVERHEAD * 1.5)
    }

    fn act(&self, me: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        cx.state.remove(me);
        if self.machine == Machine::Skateboard
            && hero.held.holds(Button::DOWN)
            && hero.inventory.skateboard.is_none()
        {
            hero.inventory.skateboard = Some(me);
            cx.emit(EventKind::Heard, hero.feet, "stow");
        } else {
            hero.board(Ride::new(self.machine, Some(me)), cx);
        }
    }

    fn struck(&self, me: EntityId, damage: DamageKind, area: HitBox, cx: &mut StepContext) -> bool {
        let body = self.place(me, cx.state).map(|feet| HeroSize::USUAL.at(feet));
        let hit = body.filter(|body| damage == DamageKind::Dynamite && body.overlaps(&area));
        hit.map(|body| Self::wreck(me, body.middle(), cx)).is_some()
    }

    fn roam(&self, me: EntityId, _: &[Hero], cx: &mut StepContext) {
        let noted = cx.state.state_of(me);
        let Some(displacement) = noted
            .displacement
            .filter(|displacement| displacement.falling || displacement.step != Pos::ZERO)
        else {
            return;
        };
        let displacement = cx.drop(me, displacement, HeroSize::USUAL.at(displacement.at));
        let (middle, ground) =
            (HeroSize::USUAL.at(displacement.at).middle(), &cx.level_data.ground);
        let ruined = ground.get(cell_of(middle)).row().liquid
            || ground.get(cell_of(displacement.at)) == Terrain::Spring;
        if ruined || middle.y > cx.level_data.edges.max.y {
            return Self::wreck(me, middle, cx);
        }
        cx.state.note(me, EntityState { displacement: Some(displacement), ..noted });
    }

    fn draw(&self, me: EntityId, cx: &DrawContext, scene: &mut Scene) {
        let noted = cx.state.state_of(me);
        let (at, left, grown) = match noted.displacement {
            Some(displacement) => {
                (displacement.blend(cx.blend) - vec2(0.0, CELL / 2.0), noted.on, 1.0)
            }
            None if noted.on => {
                (self.at, self.faces_left, (cx.since(noted.since) - COMES_BACK as f32) / 12.0 + 1.0)
            }
            None => (self.at, self.faces_left, 1.0),
        };
        let scale = vec2(if left { -1.0 } else { 1.0 }, 1.0) * grown.clamp(0.0, 1.0);
        scene.add(Sprite { scale, ..over_cell(MACHINES[self.machine as usize].2, at) });
    }
}
