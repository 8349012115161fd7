//! Whatever patrols. Where it is follows from the tick; it is marked only when glue stops it.

use super::glue_gun::GlueGun;
use super::kit::*;
use crate::games::platformer::Power;
use crate::model::patrol::Patrol;
use crate::model::patrol::PatrolRoute;
use crate::schema::appearance::Appearance;

/// A power charge destroys machines this far from the hero.
const AURA: Pos = Pos::whole(64, 64);
const EARSHOT: Pos = Pos::whole(150, 150);

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Creature {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    #[field(label = "Kind", default = Species::Bird)]
    pub species: Species,
    pub patrol: Patrol,
    /// The way that it faces and fires, since its patrol takes it neither left nor right.
    #[field(shown = self.stays_in_its_column())]
    pub looks_left: bool,
    /// Gives it a picture, a size and a hit box of its own.
    #[field(label = "Own look")]
    pub restyled: bool,
    #[field(label = "Look", default = Appearance::new("foe_bird", [96.0, 96.0], [44.0, 32.0]))]
    #[field(shown = self.restyled)]
    pub figure: Appearance,
}

choices! {
    pub enum Species {
        Bird = "Bird",
        Fish = "Fish",
        Bulldozer = "Bulldozer",
        Wasp = "Wasp",
        Slime = "Slime creature",
        Helicopter = "Glue copter",
        Tank = "Glue tank",
        MovingBomb = "Moving bomb",
    }
}

struct Breed {
    name: &'static str,
    picture: &'static str,
    /// The width and height of its hit box, and how far that lies below its cell's middle.
    hit_box: [i32; 3],
    voice: (&'static str, Ticks),
}

/// In the order of [`Species`].
#[rustfmt::skip]
const BREEDS: [Breed; Species::ALL.len()] = [
    Breed { name: "bird", picture: "foe_bird", hit_box: [42, 28, 0], voice: ("chirp", 110) },
    Breed { name: "fish", picture: "foe_fish", hit_box: [44, 28, 0], voice: ("blub", 100) },
    Breed { name: "bulldozer", picture: "foe_bulldozer", hit_box: [50, 40, 12], voice: ("rumble", 50) },
    Breed { name: "wasp", picture: "foe_wasp", hit_box: [44, 36, 0], voice: ("buzz", 30) },
    Breed { name: "slime_creature", picture: "foe_slime", hit_box: [48, 48, 8], voice: ("gurgle", 80) },
    Breed { name: "enemy_helicopter", picture: "foe_helicopter", hit_box: [52, 48, 0], voice: ("rotor", 16) },
    Breed { name: "enemy_tank", picture: "foe_tank", hit_box: [52, 44, 10], voice: ("tracks", 16) },
    Breed { name: "moving_bomb", picture: "foe_bomb_moving", hit_box: [24, 24, 2], voice: ("tick", 40) },
];

impl Species {
    /// Glue stops it, and a power charge destroys it.
    fn is_machine(self) -> bool {
        matches!(self, Self::Bulldozer | Self::Helicopter | Self::Tank)
    }

    fn explodes(self) -> bool {
        matches!(self, Self::Bird | Self::Fish | Self::Bulldozer | Self::MovingBomb)
    }
}

impl Creature {
    fn stays_in_its_column(&self) -> bool {
        self.patrol.path.is_none() && self.patrol.to.x == 0.0
    }
}

impl Placed for Creature {
    fn presets(_: &Tuning) -> Vec<Preset> {
        let preset = |species: Species| {
            // It is deadly only while it waits, so it waits for longer.
            let wait = if species == Species::Slime { secs(2.5) } else { Patrol::default().wait };
            let creature =
                Self { species, patrol: Patrol { wait, ..Patrol::default() }, ..Self::default() };
            Preset::new(species.label(), BREEDS[species as usize].picture, creature)
        };
        Species::ALL.map(preset).into()
    }

    fn variety(&self) -> Option<ObjectKind> {
        Some(ObjectKind { name: BREEDS[self.species as usize].name, label: self.species.label() })
    }

    fn heading(&self) -> Option<Vec2> {
        self.stays_in_its_column().then_some(if self.looks_left { Vec2::NEG_X } else { Vec2::X })
    }

    fn turn_round(&mut self) {
        self.looks_left ^= self.stays_in_its_column();
    }
}

impl Spawn for Creature {
    fn spawn(&self, spawning: &SpawnContext) -> Box<dyn Entity> {
        let (mut round, [width, height, low]) = (
            self.patrol.round(spawning.cx, spawning.routes, self.at),
            BREEDS[self.species as usize].hit_box,
        );
        round.facing_at_rest = self.heading().map_or(1, |way| way.x as i32);
        let hit_box = match self.restyled {
            true => self.figure.hit_box_at(Pos::ZERO),
            false => box_at(vec2(0.0, low as f32), width, height),
        };
        let shoots =
            matches!(self.species, Species::Helicopter | Species::Tank) && spawning.id.is_some();
        let gun = shoots.then(|| {
            GlueGun::new(&round, self.species == Species::Helicopter, &spawning.cx.level.terrain)
        });
        Box::new(Patroller { settings: self.clone(), round, hit_box, gun })
    }
}

struct Patroller {
    settings: Creature,
    round: PatrolRoute,
    /// From where its patrol is.
    hit_box: HitBox,
    gun: Option<GlueGun>,
}

impl Patroller {
    /// Its own clock, and whether glue has stopped that.
    fn clock(&self, me: EntityId, state: &LevelState) -> (Ticks, bool) {
        let noted = state.state_of(me);
        (if noted.on { noted.since } else { state.tick }, noted.on)
    }

    fn is_waiting(&self, clock: Ticks) -> bool {
        self.round.at(clock) == self.round.at(clock + 1)
    }
}

impl Entity for Patroller {
    fn reach(&self) -> HitBox {
        let swept = self.round.reach();
        let walked =
            HitBox { min: swept.min + self.hit_box.min, max: swept.max + self.hit_box.max }.rect();
        HitBox::of(
            self.gun.iter().flat_map(GlueGun::reach).fold(walked, crate::base::math::Rect::union),
        )
    }

    fn effects(&self) -> Vec<Effect> {
        match self.settings.species {
            // Glue stops the hero in the air, and the fall then begins afresh.
            Species::Wasp | Species::Helicopter | Species::Tank => {
                Effect::grants(self.reach(), &[Ability::Flight, Ability::Dying])
            }
            Species::Bird
            | Species::Fish
            | Species::Bulldozer
            | Species::Slime
            | Species::MovingBomb => vec![Effect::kills(self.reach())],
        }
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Danger
    }

    fn touch(&self, me: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        let (species, (clock, glued)) = (self.settings.species, self.clock(me, cx.state));
        if let Some(gun) = &self.gun {
            gun.touch(clock, hero, cx);
        }
        let body = self.hit_box.shifted(self.round.at(clock));
        if !hero.touches(body.grown(EARSHOT)) {
            return;
        }
        if species.is_machine() && hero.has(Power::Charge) && hero.touches(body.grown(AURA)) {
            return cx.blow_up(me, body.middle());
        }
        // A bomb goes off underfoot, and an angry slime is all spikes.
        let is_soft = species != Species::MovingBomb
            && (species != Species::Slime || !self.is_waiting(clock));
        if is_soft && hero.stomp(body, cx) {
            return cx.defeat(me, body.middle(), "stomp");
        }
        if glued {
            return;
        }
        let (voice, every) = BREEDS[species as usize].voice;
        cx.drone(every, body.middle(), voice);
        match species {
            _ if !hero.touches(body) => {}
            Species::Wasp => hero.sting(cx),
            Species::Slime if self.is_waiting(clock) => hero.harm(Harm::Cut, cx),
            _ if species.explodes() && hero.sets_off_bombs() => {
                cx.blow_up(me, body.middle());
                hero.harm(Harm::Bomb, cx);
            }
            _ => {}
        }
    }

    fn struck(&self, me: EntityId, damage: DamageKind, area: HitBox, cx: &mut StepContext) -> bool {
        let (species, (clock, glued)) = (self.settings.species, self.clock(me, cx.state));
        let body = self.hit_box.shifted(self.round.at(clock));
        match damage {
            _ if !body.overlaps(&area) => return false,
            DamageKind::Glue if species.is_machine() && !glued => cx.state.mark(me),
            DamageKind::Attack if species != Species::MovingBomb => {
                cx.defeat(me, body.middle(), "hit")
            }
            DamageKind::Dynamite | DamageKind::Attack => cx.blow_up(me, body.middle()),
            DamageKind::Mine if species != Species::Slime => cx.blow_up(me, body.middle()),
            _ => return false,
        }
        true
    }

    fn depth(&self) -> u8 {
        2
    }

    fn draw(&self, me: EntityId, cx: &DrawContext, scene: &mut Scene) {
        let (species, (clock, glued)) = (self.settings.species, self.clock(me, cx.state));
        let at = match cx.editing {
            true => self.round.first(),
            false => self.round.motion(clock).blend(if glued { 1.0 } else { cx.blend }),
        };
        let sprite = match species {
            _ if self.settings.restyled => self.settings.figure.sprite(at),
            Species::Slime if self.is_waiting(clock) => over_cell("foe_slime_angry", at),
            Species::MovingBomb => in_cell("foe_bomb_moving", at),
            _ => over_cell(BREEDS[species as usize].picture, at),
        };
        let facing = self
            .gun
            .as_ref()
            .and_then(|gun| gun.aim(clock))
            .unwrap_or_else(|| self.round.facing(clock));
        let sprite = Sprite { scale: vec2(facing as f32, 1.0), ..sprite };
        if glued {
            scene.add(Sprite { color: Color::hex(0xa9b8a6), ..still(sprite, 0) });
            scene.add(still(Sprite::named("foe_glue", at, 2.0 * CELL), 0));
        } else {
            scene.add(sprite);
        }
        if let Some(gun) = &self.gun {
            gun.draw(clock, cx, scene);
        }
    }
}
