//! A vehicle that waits to be boarded, stays where it is left, and comes back when it is lost.
//!
//! It is gone while it is ridden or carried, away once it has been left, and marked when lost.

use super::kit::*;
use crate::games::platformer::Terrain;
use crate::games::platformer::sim::collide::cell_of;
use crate::games::platformer::sim::hero::Ride;
use crate::sim::input::Button;

const COMES_BACK: Ticks = secs(1.0);

settings! {
    pub struct Vehicle {
        at: Vec2 = FIRST, "Position", Pair::Place;
        machine: Machine = Machine::Helicopter, "Kind";
        faces_left: bool = false, "Faces left";
    }
}

choices! {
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

impl Vehicle {
    /// Leaves one where a hero is. While it is away, `on` says that it faces left.
    pub(crate) fn park(id: ThingId, hero: &Hero, now: &mut Now) {
        let away = Some(Away { falling: true, ..Away::at(hero.feet) });
        now.play.set_gone(id, false);
        now.play.note(id, Memo { on: hero.facing < 0, since: 0, away });
    }

    pub(crate) fn send_home(id: ThingId, now: &mut Now) {
        now.play.set_gone(id, false);
        now.play.note(id, Memo { on: true, since: now.play.tick, away: None });
    }

    /// Where its underside is, unless it has yet to come back.
    fn place(&self, me: ThingId, play: &Play) -> Option<Pos> {
        let back = || play.marked_for(me).is_none_or(|age| age >= COMES_BACK);
        let home = || back().then(|| floor_of(self.at));
        play.memo(me).away.map(|away| away.at).or_else(home)
    }

    fn wreck(me: ThingId, at: Pos, now: &mut Now) {
        Self::send_home(me, now);
        now.emit(What::Exploded, at, "wreck");
    }
}

impl Cast for Vehicle {
    fn offered() -> Vec<Preset> {
        let preset = |(machine, _, picture): (Machine, _, _)| {
            Preset::new(machine.label(), picture, Self { machine, ..Self::default() })
        };
        MACHINES.map(preset).into()
    }

    fn species(&self) -> Option<ObjectKind> {
        Some(ObjectKind { name: MACHINES[self.machine as usize].1, label: self.machine.label() })
    }

    fn facing(&self) -> Option<f32> {
        Some(if self.faces_left { -1.0 } else { 1.0 })
    }

    fn face_about(&mut self) {
        self.faces_left ^= true;
    }
}

impl Thing for Vehicle {
    fn reach(&self) -> HitBox {
        self.body()
    }

    fn effects(&self) -> Vec<Effect> {
        let abilities: &[_] = match self.machine {
            Machine::Helicopter | Machine::Hovercraft => {
                &[Ability::Flight, Ability::ThroughInvisible]
            }
            Machine::Jeep | Machine::Tank | Machine::Skateboard => &[Ability::Flight],
        };
        Effect::grants(self.body(), abilities)
    }

    fn nature(&self) -> Nature {
        Nature::Vehicle
    }

    fn offers(&self, me: ThingId, hero: &Hero, play: &Play) -> Option<Vec2> {
        let able = hero.flat == 0
            && (hero.is_standing() || hero.mode == crate::games::platformer::Mode::Air);
        let place = self.place(me, play).filter(|_| able)?;
        hero.touches(Hero::standing_at(place).grown(Pos::whole(14, 0)))
            .then(|| place.px() + OVERHEAD * 1.5)
    }

    fn act(&self, me: ThingId, hero: &mut Hero, now: &mut Now) {
        now.play.remove(me);
        if self.machine == Machine::Skateboard
            && hero.held.holds(Button::Down)
            && hero.pack.skateboard.is_none()
        {
            hero.pack.skateboard = Some(me);
            now.emit(What::Heard, hero.feet, "stow");
        } else {
            hero.board(Ride::new(self.machine, Some(me)), now);
        }
    }

    fn struck(&self, me: ThingId, blow: Blow, area: HitBox, now: &mut Now) -> bool {
        let body = self.place(me, now.play).map(Hero::standing_at);
        let hit = body.filter(|body| blow == Blow::Dynamite && body.overlaps(&area));
        hit.map(|body| Self::wreck(me, body.middle(), now)).is_some()
    }

    fn roam(&self, me: ThingId, _: &[Hero], now: &mut Now) {
        let memo = now.play.memo(me);
        let Some(away) = memo.away.filter(|away| away.falling || away.step != Pos::ZERO) else {
            return;
        };
        let away = now.drop(me, away, Hero::standing_at(away.at));
        let (middle, ground) = (Hero::standing_at(away.at).middle(), &now.stage.ground);
        let ruined = matches!(ground.get(cell_of(middle)), Terrain::Water | Terrain::Lava)
            || ground.get(cell_of(away.at)) == Terrain::Spring;
        if ruined || middle.y > now.stage.edges.max.y {
            return Self::wreck(me, middle, now);
        }
        now.play.note(me, Memo { away: Some(away), ..memo });
    }

    fn draw(&self, me: ThingId, moment: &Moment, scene: &mut Scene) {
        let memo = moment.play.memo(me);
        let (at, left, grown) = match memo.away {
            Some(away) => (away.blend(moment.blend) - vec2(0.0, CELL / 2.0), memo.on, 1.0),
            None if memo.on => (
                self.at,
                self.faces_left,
                (moment.since(memo.since) - COMES_BACK as f32) / 12.0 + 1.0,
            ),
            None => (self.at, self.faces_left, 1.0),
        };
        let scale = vec2(if left { -1.0 } else { 1.0 }, 1.0) * grown.clamp(0.0, 1.0);
        scene.add(Sprite { scale, ..over_cell(MACHINES[self.machine as usize].2, at) });
    }
}
