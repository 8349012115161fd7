//! A door is opened by its key, by a number of treasures, or by a switch.

use super::Colour;
use super::kit::*;
use crate::scene::Text;

const SLIDES: f32 = 18.0;
/// It opens as the hero comes this near, so that he need not stop.
const SENSES: Pos = Pos::whole(20, 2);

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Door {
    #[field(label = "Position", default = FIRST, spec = Pair::Place)]
    pub at: Vec2,
    /// A switch can be linked to any door.
    #[field(label = "Opened by", default = Lock::Key)]
    pub lock: Lock,
    #[field(default = Colour::Gold, shown = self.lock == Lock::Key)]
    pub colour: Colour,
    /// How many the hero must have found. They are not spent.
    #[field(label = "Treasures", default = 1, spec = range(1.0, 20_000.0, ""))]
    #[field(shown = self.lock == Lock::Treasure)]
    pub treasure: u32,
    /// The switch then shuts it.
    #[field(label = "Open at first", shown = self.lock == Lock::Switch)]
    pub open: bool,
    #[field(default = 1, spec = LENGTH)]
    pub height: u32,
}

choices! {
    pub enum Lock {
        Key = "A key",
        Treasure = "Treasure",
        Switch = "A switch or rule",
    }
}

impl Door {
    /// `open` stays set, with no effect, when the lock is changed to another.
    pub(crate) fn starts_open(&self) -> bool {
        self.open && self.lock == Lock::Switch
    }

    fn is_open(&self, me: EntityId, state: &LevelState) -> bool {
        state.state_of(me).on != self.starts_open()
    }

    fn plate(&self) -> (&'static str, Color) {
        const PLATES: [&str; 4] =
            ["prop_lock_gold", "prop_lock_red", "prop_lock_green", "prop_lock_blue"];
        match self.lock {
            Lock::Key => (PLATES[self.colour as usize], self.colour.color()),
            Lock::Treasure => ("prop_lock_treasure", Color::VIOLET),
            Lock::Switch => ("prop_lock_switch", Color::hex(0xb9c4d6)),
        }
    }

    /// Opens or shuts a door, whatever its lock.
    pub(crate) fn swing(id: EntityId, cx: &mut StepContext) {
        cx.state.note(
            id,
            EntityState { on: !cx.state.state_of(id).on, since: cx.state.tick, displacement: None },
        );
        cx.emit(EventKind::Dust, cx.level_data.reach(id).middle(), "door");
    }
}

impl Placed for Door {
    fn presets(_: &Tuning) -> Vec<Preset> {
        let preset = |label: &str, door: Self| Preset::new(label, door.plate().0, door);
        let keyed = Colour::ALL.map(|colour| {
            preset(&format!("{} door", colour.label()), Self { colour, ..Self::default() })
        });
        let others = [("Toll door", Lock::Treasure), ("Lever door", Lock::Switch)];
        keyed
            .into_iter()
            .chain(others.map(|(label, lock)| preset(label, Self { lock, ..Self::default() })))
            .collect()
    }

    fn cells(&self) -> Vec2 {
        vec2(1.0, self.height as f32)
    }

    fn set_cells(&mut self, cells: Vec2) {
        self.height = cells.y as u32;
    }
}

impl Entity for Door {
    fn reach(&self) -> HitBox {
        leaf_of(self.body())
    }

    fn effects(&self) -> Vec<Effect> {
        let opener = match self.lock {
            Lock::Key => Opener::Key(self.colour),
            Lock::Treasure => Opener::Treasure(self.treasure),
            Lock::Switch => Opener::Switch,
        };
        vec![Effect::Barrier(opener), Effect::Block(self.reach())]
    }

    fn tag(&self) -> EntityTag {
        EntityTag::Door
    }

    fn solid(&self, me: EntityId, state: &LevelState) -> Option<Solid> {
        (!self.is_open(me, state)).then(|| Solid::block(self.reach()))
    }

    fn touch(&self, me: EntityId, hero: &mut Hero, cx: &mut StepContext) {
        let doorstep = cx.level_data.reach(me).grown(SENSES);
        if !hero.body().overlaps(&doorstep) || self.is_open(me, cx.state) {
            return;
        }
        let keys = &mut cx.state.keys[self.colour as usize];
        match self.lock {
            Lock::Key if *keys > 0 => *keys -= 1,
            Lock::Treasure if cx.state.treasure >= self.treasure => {}
            _ if hero.standing_at(hero.before).overlaps(&doorstep) => return,
            _ => return cx.emit(EventKind::Heard, hero.feet, "locked"),
        }
        Self::swing(me, cx);
    }

    fn depth(&self) -> u8 {
        0
    }

    fn draw(&self, me: EntityId, cx: &DrawContext, scene: &mut Scene) {
        let (noted, (plate, color)) = (cx.state.state_of(me), self.plate());
        let slid = if noted.since == 0 { 1.0 } else { (cx.since(noted.since) / SLIDES).min(1.0) };
        // It does not shut on anyone: it waits until the doorway is clear.
        let blocked = cx.heroes.iter().any(|hero| hero.body().overlaps(&self.reach()));
        let shut = match self.is_open(me, cx.state) {
            true if cx.editing => 0.4,
            true => 1.0 - slid,
            false if blocked => 0.0,
            false => slid,
        };
        let top = Sprite { color, ..in_cell("prop_door", self.at) };
        let at = draw_folded(top, self.height, shut, scene);
        scene.add(Sprite { scale: Vec2::splat(shut), ..in_cell(plate, at) });
        if self.lock == Lock::Treasure && shut == 1.0 {
            scene.add(
                Text::new(self.treasure.to_string(), at + vec2(0.0, 5.0), 16.0, Color::MOON)
                    .within(26.0, 22.0),
            );
        }
    }
}
