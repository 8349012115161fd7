//! The original's tiles, as our terrain, our scenery, and those of our objects that stay put.

use super::links::Links;
use super::tiles::{Class, class};
use super::{AREA, Mission, icon_in};
use std::collections::BTreeMap;
use triptych_core::art::{Layer, Tile};
use triptych_core::base::grid::Area;
use triptych_core::base::id::Id;
use triptych_core::base::rng::Rng;
use triptych_core::games::platformer::THEMES;
use triptych_core::games::platformer::objects::*;
use triptych_core::games::registry::Object;
use triptych_core::model::level::Level;
use triptych_core::model::terrain::{CELLS, Terrain};
use triptych_core::{IVec2, ivec2};

/// A switch works the saws this far along its row.
const SWITCHES_WITHIN: i32 = 20;

/// For each theme: what stands in for small decoration, for large scenery, and for a back wall.
const DRESSING: [([&str; 4], [&str; 2], &str); THEMES.len()] = [
    (["flowers", "grass", "toadstool", "fence"], ["birch", "oak"], "wall_earth"),
    (["crystals", "rock", "torch", "toadstool"], ["great_crystal", "glowcap"], "wall_rock"),
    (["shell", "barrel", "anchor", "coral"], ["palm", "lighthouse"], "wall_sand"),
    (["dial", "girder", "pipe", "barrel"], ["cog", "boiler"], "wall_steel"),
    (["rock", "small_fir", "lantern", "ice_spire"], ["fir", "snowman"], "wall_ice"),
];

struct Fitter<'a> {
    world: &'a Mission,
    links: &'a Links<'a>,
    ids: BTreeMap<[i32; 2], Id>,
    rng: &'a mut Rng,
}

impl Fitter<'_> {
    fn class(&self, cell: IVec2) -> Class {
        class(self.world.icon(cell), self.world.is_text)
    }

    fn id(&mut self, cell: IVec2) -> Id {
        *self.ids.entry(cell.to_array()).or_insert_with(|| Id::random(self.rng))
    }

    /// How many cells of a class follow one along a way.
    fn run(&self, from: IVec2, way: IVec2, of: Class) -> u32 {
        (1..).take_while(|step| self.class(from + way * *step) == of).count() as u32
    }

    fn wind(&self, cell: IVec2, blows: Blows) -> Option<Fan> {
        let (way, behind) = (blows.way(), self.class(cell - blows.way()));
        if matches!(behind, Class::Wind(direction) | Class::Fan(direction, _) if direction == blows)
        {
            return None;
        }
        // A fan's wind takes up two cells at the least.
        let (first, length) = match self.run(cell, way, Class::Wind(blows)) {
            0 => (cell - way, 1),
            length => (cell, length),
        };
        Some(Fan { at: CELLS.centre(first), blows, length, blades: false, ..Fan::default() })
    }

    fn mission_gate(&self, cell: IVec2) -> Gate {
        let portals = Area::of(cell).grown(2).cells().filter_map(|near| match self.class(near) {
            Class::ToMission(number) => {
                Some(((near.y != cell.y, near.distance_squared(cell)), number))
            }
            _ => None,
        });
        let after =
            portals.min().map(|(_, number)| self.links.mission_before(number)).unwrap_or_default();
        Gate { at: CELLS.centre(cell), after, ..Gate::default() }
    }

    /// From the bottom right up, each is opened by one chapter.
    fn chapter_gate(&self, cell: IVec2) -> Gate {
        let later = AREA.cells().filter(|other| {
            (other.y, other.x) >= (cell.y, cell.x) && self.class(*other) == Class::ChapterGate
        });
        Gate {
            at: CELLS.centre(cell),
            after: self.links.end_of_chapter(later.count() as u32),
            ..Gate::default()
        }
    }

    fn object(&mut self, cell: IVec2) -> Option<Object> {
        let at = CELLS.centre(cell);
        let portal = |to| Portal { at, to, ..Portal::default() }.into();
        Some(match self.class(cell) {
            Class::Ground(_) | Class::Decoration | Class::Unknown => return None,
            Class::Wind(blows) => self.wind(cell, blows)?.into(),
            Class::Fan(blows, _) => Fan {
                at,
                blows,
                length: self.run(cell, blows.way(), Class::Wind(blows)).max(1),
                ..Fan::default()
            }
            .into(),
            Class::Emitter => match self.run(cell, IVec2::Y, Class::Bolt) {
                0 => Electricity { at, length: 1, stopped: true, ..Electricity::default() }.into(),
                length => Electricity { at, length, ..Electricity::default() }.into(),
            },
            // A bolt with no emitter gets one in the ceiling that it hangs from.
            Class::Bolt if self.class(cell - IVec2::Y) == Class::Ground(Terrain::Solid) => {
                let length = self.run(cell, IVec2::Y, Class::Bolt) + 1;
                Electricity { at: CELLS.centre(cell - IVec2::Y), length, ..Electricity::default() }
                    .into()
            }
            Class::Bolt => return None,
            Class::Crusher => Crusher { at, ..Crusher::default() }.into(),
            Class::Teleporter => {
                let twin = AREA.cells().find(|other| {
                    *other != cell && self.world.icon(*other) == self.world.icon(cell)
                });
                Teleporter { at, to: twin.map(|twin| self.id(twin)) }.into()
            }
            Class::Door(colour) => Door { at, colour, ..Door::default() }.into(),
            Class::Toll(treasure) => {
                Door { at, lock: Lock::Treasure, treasure, ..Door::default() }.into()
            }
            Class::Tentacle => Tentacle { at }.into(),
            Class::Saw { stopped } => Saw { at, stopped }.into(),
            Class::Switch => {
                let row = (-SWITCHES_WITHIN..=SWITCHES_WITHIN).map(|step| cell + ivec2(step, 0));
                let saws: Vec<_> =
                    row.filter(|other| matches!(self.class(*other), Class::Saw { .. })).collect();
                Switch { at, works: saws.into_iter().map(|saw| Some(self.id(saw))).collect() }
                    .into()
            }
            Class::Drip => Drip { at, length: 1, ..Drip::default() }.into(),
            Class::ToChapter(number) => portal(self.links.file(10 * number)),
            Class::ToMission(number) => portal(self.links.mission(number)),
            Class::Back => portal(self.links.file(1)),
            Class::MissionGate => self.mission_gate(cell).into(),
            Class::ChapterGate => self.chapter_gate(cell).into(),
        })
    }
}

pub fn place(
    world: &Mission,
    links: &Links,
    theme: usize,
    level: &mut Level,
    warn: &mut dyn FnMut(String),
    rng: &mut Rng,
) {
    let (small, large, wall) = DRESSING[theme];
    let [mut walls, mut scenery] =
        ["Back walls", "Scenery"].map(|name| Layer::new(Id::random(rng), name));
    let mut fitter = Fitter { world, links, ids: BTreeMap::new(), rng };
    let (mut unknown, mut bare) = (BTreeMap::new(), 0);
    for cell in AREA.cells() {
        let (icon, class) = (world.icon(cell), fitter.class(cell));
        let grounded = fitter.class(cell + IVec2::Y) == Class::Ground(Terrain::Solid);
        match class {
            Class::Ground(terrain) => level.terrain.set(cell, terrain),
            Class::Fan(_, mask) => level.terrain.set(cell, Terrain::part(mask)),
            Class::Decoration if grounded && fitter.class(cell - IVec2::Y) != class => {
                scenery.tiles.set_stack(cell, Tile::scenery(small[icon as usize % small.len()]))
            }
            Class::Decoration => walls.tiles.set_stack(cell, Tile::scenery(wall)),
            Class::Bolt
                if !matches!(
                    fitter.class(cell - IVec2::Y),
                    Class::Bolt | Class::Emitter | Class::Ground(Terrain::Solid)
                ) =>
            {
                warn(format!(
                    "the bolt at ({}, {}) is left out: it hangs from nothing",
                    cell.x, cell.y
                ))
            }
            Class::Unknown => _ = unknown.entry(icon).or_insert(cell),
            _ => {}
        }
        match usize::try_from(icon_in(&world.scenery, cell)) {
            Ok(icon) if grounded => {
                scenery.tiles.set_stack(cell, Tile::scenery(large[icon % large.len()]))
            }
            Ok(_) => bare += 1,
            Err(_) => {}
        }
        if let Some(object) = fitter.object(cell) {
            level.objects.insert(fitter.id(cell), object);
        }
    }
    level.layers.extend([walls, scenery].into_iter().filter(|layer| !layer.tiles.is_empty()));
    if let Some((icon, cell)) = unknown.first_key_value() {
        warn(format!(
            "{} unknown kinds of tile are left out, such as {icon} at ({}, {})",
            unknown.len(),
            cell.x,
            cell.y
        ));
    }
    if bare > 0 {
        warn(format!(
            "{bare} pieces of scenery are left out, since ours would have no ground to stand on"
        ));
    }
}
