//! What the cells that the hero is in and on do to him.

use super::{Harm, Hero, Mode};
use crate::base::math::{HitBox, Pos, Ticks};
use crate::games::platformer::sim::collide::{Stop, box_of, cell_of, cells_under, spikes_point};
use crate::games::platformer::sim::level_state::{StepContext, VANISHES_AT, VANISHES_EVERY};
use crate::games::platformer::{cells, secs};
use crate::model::terrain::{Hazard, Terrain, TerrainGrid};
use crate::sim::event::EventKind;
use glam::IVec2;

/// How many times faster than under water the hero runs out of air in pollution, and gets it back.
const CHOKES: Ticks = 5;
const BREATHES: Ticks = 12;
const GASPS_BELOW: Ticks = secs(6.0);

/// The part of a cell that kills. It is smaller than it looks, to be fair.
#[inline]
pub fn deadly(ground: &TerrainGrid, cell: IVec2) -> Option<(Harm, HitBox)> {
    let (terrain, middle) = (ground.get(cell), || box_of(cell).middle());
    match terrain {
        Terrain::Lava => {
            let surface = if ground.get(cell - IVec2::Y) == terrain { 0 } else { 10 };
            Some((
                Harm::Lava,
                HitBox::around(middle() + Pos::whole(0, surface), Pos::whole(28, 32 - surface)),
            ))
        }
        Terrain::Spikes => {
            let way = spikes_point(ground, cell);
            let half = if way.x == 0 { Pos::whole(22, 10) } else { Pos::whole(10, 22) };
            Some((Harm::Cut, HitBox::around(middle() - Pos::whole(22 * way.x, 22 * way.y), half)))
        }
        _ => None,
    }
}

impl Hero {
    pub(super) fn touch_terrain(&mut self, cx: &mut StepContext) {
        let (ground, body) = (&cx.level_data.ground, self.exposed());
        if body.min.y > cx.level_data.edges.max.y + cells(0.5) {
            return self.harm(Harm::FallingOut, cx);
        }
        let under = cells_under(body);
        for cell in under.cells() {
            if let Some((harm, _)) = deadly(ground, cell).filter(|(_, area)| body.overlaps(area)) {
                self.harm(harm, cx);
            }
        }
        let row = cell_of(self.feet);
        let on_top = self.floor == Some(Stop::Terrain) && box_of(row).min.y == self.feet.y;
        for cell in (under.min.x..under.max.x).filter(|_| on_top).map(|x| row.with_x(x)) {
            match ground.get(cell) {
                Terrain::Bridge if cx.state.bridge_age(cell).is_none() => {
                    cx.state.bridges.push((cell, cx.state.tick));
                    cx.emit(EventKind::Heard, self.feet, "crack");
                }
                Terrain::Vanishing if cx.state.tick % VANISHES_EVERY == VANISHES_AT - 20 => {
                    cx.emit(EventKind::Heard, self.feet, "vanish");
                }
                _ => {}
            }
        }
        if self.is_present() {
            self.breathe(cx);
        }
    }

    fn breathe(&mut self, cx: &mut StepContext) {
        let (around, full) =
            (cx.level_data.ground.get(cell_of(self.middle())), cx.level_data.constants.air);
        let submerged = around == Terrain::Water && self.is_submerged(cx);
        if submerged {
            self.enter_water(cx);
        }
        let (drain, sound) = match around {
            _ if around.row().hazard == Some(Hazard::Chokes) => (CHOKES, "cough"),
            _ if submerged && self.mode != Mode::Float => {
                (1, if self.air < GASPS_BELOW { "gasp" } else { "" })
            }
            _ => return self.air = (self.air + BREATHES).min(full),
        };
        if cx.state.tick.is_multiple_of(secs(0.9)) {
            cx.emit(
                if submerged { EventKind::Bubble } else { EventKind::Heard },
                self.middle(),
                sound,
            );
        }
        if self.can_be_hurt() {
            self.air = self.air.saturating_sub(drain);
        }
        if self.air == 0 {
            self.harm(Harm::Drowning, cx);
        }
    }
}
