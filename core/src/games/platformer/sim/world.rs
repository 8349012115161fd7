//! A level in play: the order of a tick.

use super::camera::Camera;
use super::cast::{self, Cast};
use super::cheats;
use super::collide::box_of;
use super::entity::{EntityId, EntityTag};
use super::hero::{Hero, Mode};
use super::level_data::LevelData;
use super::level_state::{BRIDGE_HOLDS, BRIDGE_MENDS, LevelState, Movers, Near, StepContext};
use super::party::{self, BATTLE_LIVES, Party};
use crate::base::hash::{KeyedHasher, Unhashed};
use crate::base::id::Link;
use crate::base::math::{HitBox, Pos, Ticks};
use crate::games::Typed;
use crate::games::platformer::draw::{hud, level};
use crate::games::platformer::objects::{Portal, Room, Start};
use crate::games::platformer::{DASH_BUTTON, Platformer};
use crate::model::game::is_same_file;
use crate::scene::Scene;
use crate::sim::button::Button;
use crate::sim::event::{EventKind, Events};
use crate::sim::input::Input;
use crate::sim::multiplayer::{Company, Multiplayer};
use crate::sim::rules::{Inspection, Scope};
use crate::sim::setup::Setup;
use crate::sim::simulation::{Kept, Simulation, Status};
use glam::Vec2;
use smallvec::SmallVec;
use std::collections::BTreeSet;
use std::sync::Arc;

pub const POINTS_A_TREASURE: u32 = 100;

#[derive(Clone, Hash)]
pub struct PlatformerWorld {
    pub(crate) level_data: Unhashed<Arc<LevelData>>,
    pub(crate) state: LevelState,
    /// Never empty.
    pub(crate) heroes: SmallVec<[Hero; 1]>,
    pub(crate) camera: Unhashed<Camera>,
    /// What was carried in from earlier levels.
    score: u32,
    pub(crate) status: Status,
    pub(crate) party: Option<Box<Party>>,
    /// In the editor's preview, there is no hero to see.
    pub(crate) previewing: Unhashed<bool>,
}

impl PlatformerWorld {
    pub fn start(level: Typed<Platformer>, setup: &Setup) -> Self {
        let (outfit, mut level_data) = (&setup.outfit, LevelData::new(level, setup));
        level_data.company = party::company_in(level.cx.level, outfit.players);
        let portals = level_data.level.all::<Portal>().map(|(_, portal)| portal);
        let mut way_back = portals
            .filter(|portal| !portal.to.is_empty() && is_same_file(&portal.to, &outfit.from));
        let at = outfit.at.or(way_back.next().map(|portal| portal.at));
        drop(way_back);
        let lives = match setup.lives {
            0 if level_data.company == Company::Battle => BATTLE_LIVES,
            0 => level_data.tuning.spare_lives + 1,
            lives => lives,
        };
        let hatch = |(seat, player)| {
            let start = match level_data.company {
                Company::Alone => Start::first(&level_data.level),
                _ => Start::of(&level_data.level, player),
            };
            let at = at.filter(|_| seat == 0 || level_data.company != Company::Battle);
            let (size, ground) = (level_data.tuning.hero.size(), &level_data.ground);
            let feet =
                at.map_or_else(|| size.feet_for(&start, ground), |at| size.room_near(ground, at));
            let mut hero = Hero::new(&level_data, feet, &start, lives, outfit);
            if level_data.company == Company::Battle {
                party::arm(&mut hero);
            }
            hero
        };
        let heroes: SmallVec<[Hero; 1]> =
            outfit.seats().into_iter().enumerate().map(hatch).collect();
        let (treasure, keys) = (outfit.treasure, [outfit.keys as u16; 4]);
        let mut state = LevelState {
            tick: setup.skip,
            treasure,
            keys,
            cast: Cast::new(level_data.cast.as_deref(), &outfit.variables),
            open_gates: outfit.open_gates,
            shows_secrets: outfit.shows_secrets,
            ..LevelState::default()
        };
        let found = BTreeSet::from_iter(outfit.found.iter().flatten());
        for (id, object, _) in level_data.objects().filter(|_| !found.is_empty()) {
            if level_data.tag(id) == EntityTag::Treasure && found.contains(&object) {
                state.set_gone(id, true);
                state.treasure += 1;
            }
        }
        let room =
            level_data.cast.as_ref().and_then(|cast| cast.room(cast.room_at(heroes[0].middle())));
        let bounds = room.map_or(level_data.ground.rect(), |(_, area)| area.rect());
        Self {
            camera: Unhashed(Camera::on(heroes[0].feet.px(), bounds, &level_data.tuning.camera)),
            party: (heroes.len() > 1).then(|| Box::new(Party::new(&heroes, &level_data))),
            level_data: Unhashed(Arc::new(level_data)),
            state,
            heroes,
            score: setup.score,
            status: Status::Running,
            previewing: Unhashed(false),
        }
    }

    pub fn hero(&self) -> &Hero {
        &self.heroes[0]
    }

    pub fn treasure(&self) -> u32 {
        self.state.treasure
    }

    /// One tick that nobody watches: the camera stays where it is.
    pub(crate) fn advance(&mut self, inputs: &[Input], events: &mut Events) {
        self.state.tick += 1;
        let cx = &mut StepContext {
            level_data: &self.level_data,
            state: &mut self.state,
            events,
            movers: None,
        };
        wear_bridges(cx);
        roam(&self.heroes, cx);
        let cast = self.level_data.cast.as_deref();
        let is_reading =
            cast.is_some_and(|cast| cast::begin_tick(cast, &mut self.heroes, inputs, cx));
        for (index, hero) in self.heroes.iter_mut().enumerate() {
            let input = inputs.get(index).copied().unwrap_or_default();
            if let Some(cheat) = input.cheat().filter(|_| cx.level_data.tuning.cheats) {
                cheats::apply(cheat, hero, cx);
            }
            let found = cx.state.treasure;
            hero.step(if is_reading { Input::NONE } else { input }, cx);
            // The press that ends a speech must not also be a jump.
            hero.held = input;
            if let Some(party) = &mut self.party {
                party.tallies[index].treasure += cx.state.treasure - found;
                if input == Input::GONE && hero.lives > 0 && self.status == Status::Running {
                    party.tallies[index].has_left = true;
                    hero.retire(cx);
                }
            }
        }
        if !cx.state.missiles.is_empty() {
            let mut missiles = std::mem::take(&mut cx.state.missiles);
            cx.movers = Movers::of(cx.state);
            missiles.retain_mut(|missile| {
                let owner = missile.owner;
                let rivals_lives = |heroes: &[Hero]| -> u32 {
                    let rivals = heroes.iter().filter(|hero| hero.player != owner);
                    rivals.map(|hero| u32::from(hero.lives)).sum()
                };
                let before = rivals_lives(&self.heroes);
                let stays = missile.step(&mut self.heroes, cx);
                let seat = self.heroes.iter().position(|hero| hero.player == owner);
                if let Some((party, seat)) = self.party.as_mut().zip(seat) {
                    party.tallies[seat].knockouts += before - rivals_lives(&self.heroes);
                }
                stays
            });
            (cx.state.missiles, cx.movers) = (missiles, None);
        }
        if let Some(cast) = cast.filter(|_| !is_reading) {
            cast::end_tick(cast, &mut self.heroes, cx);
        }
        if let Some(party) = &mut self.party {
            party.end_tick(&mut self.heroes, cx);
        }
        if cx.level_data.company == Company::Battle {
            if self.status == Status::Running {
                self.status = party::judge_battle(&mut self.heroes, cx);
            }
        } else if self.heroes.iter().any(|hero| hero.mode == Mode::Won) {
            self.status = Status::Won;
        } else if self.heroes.iter().any(|hero| matches!(hero.mode, Mode::Leaving(_))) {
            self.status = Status::Left;
        } else if self.heroes.iter().all(|hero| hero.lives == 0) {
            self.status = Status::Lost;
        }
        if cast.is_some() && !self.state.cast.paved.is_empty() {
            let paved = std::mem::take(&mut *self.state.cast.paved);
            if self.level_data.pave(&paved) {
                self.state.cast.terrain_digest = self.level_data.ground.digest().0;
            }
        }
    }

    /// The room that the first hero is in.
    fn room(&self) -> Option<&(Room, HitBox)> {
        self.level_data.cast.as_ref()?.room(self.state.cast.focuses.first()?.room)
    }

    fn watch(&mut self) {
        let bounds = self.room().map_or(self.level_data.ground.rect(), |(_, area)| area.rect());
        self.camera.follow(&self.heroes[0], bounds, &self.level_data.tuning.camera);
        if let Some(party) = &mut self.party {
            party.cameras.follow(&self.heroes, &self.level_data);
        }
    }

    fn is_perfect(&self) -> bool {
        let level_data = &self.level_data;
        self.status == Status::Won
            && level_data.needs_treasure < level_data.treasure
            && self.state.treasure >= level_data.treasure
    }
}

fn wear_bridges(cx: &mut StepContext) {
    let tick = cx.state.tick;
    cx.state.bridges.retain(|(cell, then)| {
        let plank = box_of(*cell).min + Pos::whole(32, 8);
        match tick - then {
            BRIDGE_HOLDS => cx.events.emit(EventKind::Crumbled, plank.px(), "collapse"),
            BRIDGE_MENDS => cx.events.emit(EventKind::Twinkle, plank.px(), ""),
            _ => {}
        }
        tick - then < BRIDGE_MENDS
    });
}

/// Steps the entities that are away from home.
fn roam(heroes: &[Hero], cx: &mut StepContext) {
    let displaced = cx.state.entity_states.iter().filter(|(_, noted)| noted.displacement.is_some());
    let (level_data, displaced): (_, Near) =
        (cx.level_data, displaced.map(|(id, _)| *id).collect());
    let falling = cx
        .state
        .entity_states
        .iter()
        .filter(|(_, noted)| noted.displacement.is_some_and(|shift| shift.falling));
    // Only what falls looks round it, and one or two can look at everything.
    if falling.count() > 2 {
        cx.movers = Movers::of(cx.state);
    }
    displaced.into_iter().for_each(|id| level_data.entity(id).roam(id, heroes, cx));
    cx.movers = None;
}

impl Simulation for PlatformerWorld {
    fn step(&mut self, inputs: &[Input], events: &mut Events) {
        if self.status == Status::Running {
            self.advance(inputs, events);
            self.watch();
        }
    }

    fn step_after_end(&mut self, _: &[Input], events: &mut Events) {
        const FIREWORK_EVERY: Ticks = 16;
        self.advance(&[], events);
        self.watch();
        if self.is_perfect() && self.state.tick.is_multiple_of(FIREWORK_EVERY) {
            let mut rng = crate::base::rng::Rng::cosmetic(self.state.tick.into());
            let across = Vec2::new(rng.between(0.1, 0.9), rng.between(0.1, 0.5));
            let view = self.camera.shows(1.0);
            events.emit(EventKind::Destroyed, view.min + across * view.size(), "firework");
        }
    }

    fn step_preview(&mut self) {
        self.state.tick += 1;
        *self.previewing = true;
        if let Some(cast) = &self.level_data.cast {
            let (level_data, events) = (&*self.level_data, &mut Events::default());
            cast::step_preview(
                cast,
                &mut StepContext { level_data, state: &mut self.state, events, movers: None },
            );
        }
    }

    fn status(&self) -> Status {
        self.status
    }

    fn tick(&self) -> Ticks {
        self.state.tick
    }

    fn score(&self) -> u32 {
        self.score.saturating_add(self.state.treasure * POINTS_A_TREASURE)
    }

    fn lives(&self) -> u32 {
        self.hero().lives.into()
    }

    fn exit(&self) -> Option<&smol_str::SmolStr> {
        self.heroes.iter().find_map(|hero| match hero.mode {
            Mode::Leaving(portal) => self.level_data.entity(portal).leads_to(),
            _ => None,
        })
    }

    fn multiplayer(&self) -> Option<&dyn Multiplayer> {
        self.party.is_some().then_some(self)
    }

    fn uses(&self, button: Button) -> bool {
        button == DASH_BUTTON && self.heroes.iter().any(|hero| hero.abilities.dash)
    }

    fn is_idle(&self, button: Button) -> bool {
        button == Button::SHOOT && !self.hero().can_shoot(&self.level_data)
    }

    fn treasure_found(&self) -> (u32, u32) {
        (self.state.treasure.min(self.level_data.treasure), self.level_data.treasure)
    }

    fn tune(&self) -> Option<&smol_str::SmolStr> {
        let tunes = [Some(&*self.state.cast.board.tune), self.room().map(|(room, _)| &room.tune)];
        tunes.into_iter().flatten().find(|tune| !tune.is_empty())
    }

    fn inspect(&self, object: Link) -> Inspection {
        let cast = self.level_data.cast.as_deref();
        cast.map(|cast| cast::inspect(object, cast, &self.level_data, &self.state))
            .unwrap_or_default()
    }

    fn kept(&self) -> Kept {
        let (level_data, state) = (&self.level_data, &self.state);
        let shared =
            level_data.cast.iter().flat_map(|cast| state.cast.board.shared(&cast.variables));
        let saved = shared.filter(|(_, variable, _)| variable.scope == Scope::Game);
        let is_found =
            |id: EntityId| level_data.tag(id) == EntityTag::Treasure && state.is_gone(id);
        Kept {
            power: 0,
            variables: saved
                .map(|(id, it, value)| (id, (value != it.start).then_some(value)))
                .collect(),
            treasure: level_data
                .objects()
                .filter(|(id, ..)| is_found(*id))
                .map(|(_, id, _)| id)
                .collect(),
        }
    }

    fn hash_visible(&self, hasher: &mut KeyedHasher) {
        let state = &self.state;
        let hero = |hero: &Hero| {
            let (mut hasher, carried) = (KeyedHasher::default(), &hero.inventory);
            hasher.add("feet", hero.feet).add("speed", hero.speed).add("lives", hero.lives);
            hasher
                .add("hearts", hero.hearts.saturating_sub(1))
                .add("dynamite", carried.dynamite)
                .add("glue", carried.glue)
                .add("mines", carried.mines)
                .finish()
        };
        let moved = state
            .entity_states
            .iter()
            .filter_map(|(id, noted)| Some((id.0, noted.displacement?.at)));
        let switched = state.entity_states.iter().filter(|(_, noted)| noted.on).map(|(id, _)| id.0);
        hasher
            .add_list("heroes", self.heroes.iter().map(hero))
            .add("treasure", state.treasure)
            .add_list("keys", state.keys.iter().enumerate().filter(|(_, count)| **count > 0))
            .add_list("gone", &state.gone)
            .add_list("moved", moved)
            .add_list("switched", switched)
            .add_list("missiles", state.missiles.iter().map(|missile| missile.at));
        self.level_data.cast.iter().for_each(|cast| state.cast.hash_visible(cast, hasher));
    }

    fn hero_at(&self) -> Vec2 {
        self.hero().middle().px()
    }

    fn draw_hero(&self, scene: &mut Scene) {
        level::draw_hero(self, scene);
    }

    fn verdict(&self) -> Option<&str> {
        self.is_perfect().then_some(&self.level_data.tuning.all_treasure)
    }

    fn camera(&self, blend: f32) -> Vec2 {
        self.camera.corner(blend)
    }

    fn draw(&self, blend: f32, scene: &mut Scene) {
        let view = match self.party {
            Some(_) => self.level_data.ground.rect(),
            None => self.camera.shows(blend),
        };
        level::draw_world(self, view, blend, scene);
    }

    fn draw_display(&self, keys: &dyn Fn(Button) -> String, scene: &mut Scene) {
        hud::draw(self, keys, scene);
    }
}
