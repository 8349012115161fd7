//! What the bound is told of a level before it begins: every declared effect, sorted by kind.

use super::crates::sweeps;
use crate::base::grid::Area;
use crate::base::math::{HitBox, Pos, SubPx};
use crate::games::platformer::PlatformerWorld;
use crate::games::platformer::objects::Colour;
use crate::games::platformer::sim::collide::{box_of, cell_of, cells_under, in_wall};
use crate::games::platformer::sim::effect::{Ability, Effect, Gain, Opener};
use crate::games::platformer::sim::entity::{EntityId, EntityTag};
use crate::games::platformer::sim::hero::{HALF_WIDTH, deadly};
use crate::games::platformer::sim::level_data::LevelData;
use crate::games::platformer::solver::budget::Budget;
use crate::games::platformer::solver::sums::covered;
use crate::model::terrain::{CELL, TerrainGrid};
use crate::model::terrain::{Fill, Gait, Support};
use glam::IVec2;
use std::collections::BTreeSet;

pub struct Barrier {
    pub id: EntityId,
    pub opener: Opener,
    pub body: HitBox,
    pub rests_on_wall: bool,
}

/// Where the hero can set off from in a cell.
#[derive(Clone, Copy)]
pub struct Foothold {
    /// From any height in the cell, and not only from its floor.
    pub is_inside: bool,
    /// With more speed than a jump gives.
    pub may_boost: bool,
}

/// Where entities can hold up the hero's feet in a cell.
#[derive(Clone, Copy)]
struct Held {
    at_first: Support,
    once_pushed: Support,
    by_lift: bool,
}

pub struct Layout<'a> {
    ground: &'a TerrainGrid,
    /// With room to fly under the level, and for a flattened hero to crawl over it.
    pub area: Area,
    entities: Vec<Held>,
    pub barriers: Vec<Barrier>,
    pub entrances: Vec<Pos>,
    pub on_touch: Vec<(HitBox, Gain)>,
    pub after_blast: Vec<Gain>,
    pub gaits: BTreeSet<Gait>,
    /// Whether a head can clip the corner of a whole cell.
    pub has_corners: bool,
    /// Whether steps and corners may come closer together than cells.
    pub is_uneven: bool,
    pub is_uneven_once_pushed: bool,
}

/// The cell of feet that are here.
pub fn feet_cell(feet: Pos) -> IVec2 {
    cell_of(feet - Pos::down(SubPx(1)))
}

/// The cells of feet that stand anywhere on a box.
fn cells_atop(body: HitBox) -> Area {
    let right = Pos { x: body.max.x - SubPx(1), y: body.min.y };
    Area::between(feet_cell(body.min), feet_cell(right))
}

fn support_atop(body: HitBox) -> Support {
    if box_of(cell_of(body.min)).min.y == body.min.y { Support::Top } else { Support::Inside }
}

/// What a level's kinds, rules and rooms may give the hero, who is taken to have it all from the
/// start. Nothing, if they can do what no bound allows for.
fn gains_by_rules(level_data: &LevelData) -> Option<Vec<Gain>> {
    const LIFTED: [Ability; 3] = [Ability::Flight, Ability::Wading, Ability::IntoDoors];
    let Some(cast) = &level_data.cast else { return Some(Vec::new()) };
    let rules = &cast.repertoire;
    if rules.wins || rules.goes_anywhere || rules.gives_treasure {
        return None;
    }
    // The hero may come back anywhere in a room, and is then safe for a while.
    let returns = cast.rooms.iter().any(|(room, _)| room.checkpoint).then_some(&Ability::Wading);
    let given = rules.gifts.iter().flat_map(|gift| gift.grants());
    let abilities = given.chain(returns).chain(LIFTED.iter().filter(|_| rules.lifts));
    let abilities = abilities.chain(rules.kills.then_some(&Ability::Dying));
    let keys = Colour::ALL.into_iter().filter(|colour| rules.keys[*colour as usize]);
    let opened = Gain::Opens(rules.works.iter().filter_map(|id| cast.entity(Some(*id))).collect());
    Some(abilities.copied().map(Gain::Ability).chain(keys.map(Gain::Key)).chain([opened]).collect())
}

/// Where else an entity that has left its place may be touched.
fn strayed_to(id: EntityId, world: &PlatformerWorld) -> Option<HitBox> {
    let (level_data, shift) = (&world.level_data, world.state.state_of(id).displacement?);
    let is_parked = level_data.tag(id) == EntityTag::Vehicle && !shift.falling;
    Some(if is_parked { HitBox::around(shift.at, Pos::whole(64, 64)) } else { level_data.edges })
}

impl<'a> Layout<'a> {
    /// Of the level as it stands in this world.
    pub fn of(world: &'a PlatformerWorld, budget: &mut Budget) -> Option<Self> {
        let (level_data, state) = (&**world.level_data, &world.state);
        let (ground, everywhere) = (&level_data.ground, level_data.edges);
        let area = Area { min: IVec2::NEG_Y, max: ground.size() + IVec2::new(0, 2) };
        let mut layout = Self {
            ground,
            area,
            entities: Vec::new(),
            barriers: Vec::new(),
            entrances: Vec::new(),
            on_touch: Vec::new(),
            after_blast: Vec::new(),
            gaits: BTreeSet::new(),
            has_corners: false,
            is_uneven: false,
            is_uneven_once_pushed: false,
        };
        let (mut blocks, mut lifts, mut crates) = (Vec::new(), Vec::new(), Vec::new());
        // A vehicle is gone only while the hero has it, and a room may bring its enemies back.
        let mut rooms = level_data.cast.iter().flat_map(|cast| &cast.rooms);
        let resets = rooms.any(|(room, _)| room.resets);
        let is_there = |id: &_| match level_data.tag(*id) {
            EntityTag::Vehicle => true,
            EntityTag::Danger if resets => true,
            _ => !state.is_gone(*id),
        };
        for id in level_data.ids().filter(is_there) {
            let entity = level_data.entity(id);
            for effect in entity.effects() {
                budget.spend(1)?;
                let body = level_data.reach(id);
                match effect {
                    Effect::Block(body) => blocks.push(body),
                    Effect::Pushable => {
                        let body = entity.solid(id, state)?.body;
                        let falls = state.state_of(id).displacement.is_some_and(|it| it.falling);
                        let grasp = if falls { everywhere } else { body.grown(Pos::whole(10, 1)) };
                        // A hero who comes back where it stands is put on top, even in a door.
                        let mut gains = vec![Ability::Pushing, Ability::IntoDoors];
                        gains.extend((falls || in_wall(ground, body)).then_some(Ability::Flight));
                        layout.on_touch.extend(gains.iter().map(|it| (grasp, Gain::Ability(*it))));
                        crates.push(body);
                    }
                    Effect::Barrier(_) if entity.solid(id, state).is_none() => {}
                    Effect::Lift => lifts.push(cells_atop(body).union(cells_under(body))),
                    Effect::Barrier(opener) => {
                        // One that is off the grid may leave a way past it in its own cells.
                        let leaf_corner = box_of(cell_of(body.min)).min + Pos::whole(16, 0);
                        let barrier =
                            Barrier { id, opener, body, rests_on_wall: layout.rests_on_wall(body) };
                        layout.barriers.extend((body.min == leaf_corner).then_some(barrier));
                    }
                    Effect::Entrance(at) => {
                        budget.spend(1000)?;
                        layout.entrances.push(level_data.tuning.hero.size().room_near(ground, at));
                    }
                    Effect::OnTouch(within, gain) => {
                        layout.on_touch.extend(strayed_to(id, world).map(|at| (at, gain.clone())));
                        layout.on_touch.push((within, gain));
                    }
                    Effect::AfterBlast(gain) => layout.after_blast.push(gain),
                }
            }
        }
        layout
            .on_touch
            .extend(gains_by_rules(level_data)?.into_iter().map(|gain| (everywhere, gain)));
        let held = |by_lift| {
            let at_first = if by_lift { Support::Inside } else { Support::Nowhere };
            Held { at_first, once_pushed: Support::Nowhere, by_lift }
        };
        layout.entities = covered(area, lifts.into_iter()).map(held).collect();
        budget.spend(layout.entities.len())?;
        for body in blocks {
            layout.is_uneven |= !layout.rests_on_wall(body);
            layout.hold_up(cells_atop(body), support_atop(body), |held| &mut held.at_first);
        }
        let is_held = |cell| {
            area.index_of(cell).is_some_and(|at| layout.entities[at].at_first != Support::Nowhere)
        };
        for sweep in sweeps(&mut crates, ground, &is_held, budget)? {
            layout.is_uneven_once_pushed |= !layout.rests_on_wall(sweep);
            layout.hold_up(cells_atop(sweep), support_atop(sweep), |held| &mut held.once_pushed);
            layout.hold_up(cells_under(sweep), Support::Inside, |held| &mut held.once_pushed);
        }
        for body in crates {
            layout.is_uneven |= !layout.rests_on_wall(body);
            layout.hold_up(cells_atop(body), support_atop(body), |held| &mut held.at_first);
        }
        for (cell, terrain) in ground.grid().iter() {
            budget.spend(1)?;
            let row = terrain.row();
            layout.gaits.extend(row.gait);
            layout.is_uneven |= row.fill == Fill::Part;
            layout.has_corners = layout.has_corners
                || row.is_wall()
                    && !layout.is_wall(cell + IVec2::Y)
                    && !(layout.is_wall(cell - IVec2::X) && layout.is_wall(cell + IVec2::X));
        }
        Some(layout)
    }

    fn hold_up(&mut self, cells: Area, support: Support, when: fn(&mut Held) -> &mut Support) {
        for index in cells.cells().filter_map(|cell| self.area.index_of(cell)) {
            let held = when(&mut self.entities[index]);
            *held = support.max(*held);
        }
    }

    /// The level's sides are walls too.
    fn is_wall(&self, cell: IVec2) -> bool {
        !(0..self.ground.size().x).contains(&cell.x) || self.ground.get(cell).row().is_wall()
    }

    /// Whether nobody can be beneath a box.
    fn rests_on_wall(&self, body: HitBox) -> bool {
        let under = cells_under(body);
        let is_solid = |x| self.ground.get(under.max.with_x(x)).row().fill == Fill::Whole;
        box_of(under.max).min.y == body.max.y && (under.min.x..under.max.x).all(is_solid)
    }

    pub fn foothold(&self, cell: IVec2, pushes: bool) -> Option<Foothold> {
        let [above, here, below] = [-1, 0, 1].map(|y| self.ground.get(cell + IVec2::Y * y).row());
        let Held { at_first, once_pushed, by_lift } = self.entities[self.area.index_of(cell)?];
        let entity = if pushes { at_first.max(once_pushed) } else { at_first };
        let is_inside = here.support.max(entity) == Support::Inside || above.holds_from_above();
        // A lift gathers up a rising hero, who then rises on from there.
        let may_boost = by_lift
            || below.gait == Some(Gait::Bounce)
            || [above, here].iter().any(|row| row.gait == Some(Gait::Swim));
        (is_inside || below.is_floor() || entity == Support::Top)
            .then_some(Foothold { is_inside, may_boost })
    }

    /// How far up from a cell's floor it kills a hero whose middle is anywhere across it.
    fn deadly_height(&self, cell: IVec2) -> Option<f32> {
        let (cell_box, (_, part)) = (box_of(cell), deadly(self.ground, cell)?);
        let felt = part.grown(Pos::across(HALF_WIDTH));
        (part.max.y == cell_box.max.y && felt.min.x < cell_box.min.x && cell_box.max.x < felt.max.x)
            .then(|| part.rect().size().y)
    }

    pub fn has_deadly_floor(&self, cell: IVec2) -> bool {
        self.deadly_height(cell).is_some()
    }

    /// How far a hero on a deadly floor must at least rise to be clear, anywhere within so many
    /// columns. It is nothing if there is another way out, to the side or down.
    pub fn depth(&self, cell: IVec2, columns: i32) -> f32 {
        /// No jump on foot gets out of more, and a smaller depth is always safe to give.
        const DEEPEST: i32 = 13;
        let depth = |floor: IVec2| {
            let mut depth = 0.0;
            for row in (0..DEEPEST).filter(|_| self.is_wall(floor + IVec2::Y)) {
                let cell = floor - IVec2::Y * row;
                let height = if self.is_wall(cell) { Some(CELL) } else { self.deadly_height(cell) };
                depth += height.unwrap_or(0.0);
                if height != Some(CELL) {
                    break;
                }
            }
            depth
        };
        let around = Area::between(cell - IVec2::X * columns, cell + IVec2::X * columns);
        around.intersect(self.area).cells().map(depth).fold(f32::INFINITY, f32::min)
    }
}
