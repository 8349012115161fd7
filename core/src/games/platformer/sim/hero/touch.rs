//! What the cells that he is in and on do to him.

use super::{Harm, Hero, Mode};
use crate::base::math::{HitBox, Pos, Ticks};
use crate::games::platformer::draw::autotile::spikes_point;
use crate::games::platformer::sim::collide::{Stop, box_of, cell_of, cells_under};
use crate::games::platformer::sim::level_state::{Now, VANISHES_AT, VANISHES_EVERY};
use crate::games::platformer::{Ground, Terrain, cells, secs};
use crate::sim::event::What;
use glam::IVec2;

/// How many times faster than under water he runs out of air in pollution, and gets it back.
const CHOKES: Ticks = 5;
const BREATHES: Ticks = 12;
const GASPS_BELOW: Ticks = secs(6.0);

/// The part of a cell that kills. It is smaller than it looks, to be fair.
#[inline]
pub fn deadly(ground: &Ground, cell: IVec2) -> Option<(Harm, HitBox)> {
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
    pub(super) fn touch_terrain(&mut self, now: &mut Now) {
        let (ground, body) = (&now.stage.ground, self.exposed());
        if body.min.y > now.stage.edges.max.y + cells(0.5) {
            return self.harm(Harm::FallingOut, now);
        }
        let under = cells_under(body);
        for cell in under.cells() {
            if let Some((harm, _)) = deadly(ground, cell).filter(|(_, area)| body.overlaps(area)) {
                self.harm(harm, now);
            }
        }
        let row = cell_of(self.feet);
        let on_top = self.floor == Some(Stop::Ground) && box_of(row).min.y == self.feet.y;
        for cell in (under.min.x..under.max.x).filter(|_| on_top).map(|x| row.with_x(x)) {
            match ground.get(cell) {
                Terrain::Bridge if now.play.bridge_age(cell).is_none() => {
                    now.play.bridges.push((cell, now.play.tick));
                    now.emit(What::Heard, self.feet, "crack");
                }
                Terrain::Vanishing if now.play.tick % VANISHES_EVERY == VANISHES_AT - 20 => {
                    now.emit(What::Heard, self.feet, "vanish");
                }
                _ => {}
            }
        }
        if self.is_present() {
            self.breathe(now);
        }
    }

    fn breathe(&mut self, now: &mut Now) {
        let (around, full) = (now.stage.ground.get(cell_of(self.middle())), now.stage.figures.air);
        let submerged = around == Terrain::Water && self.is_submerged(now);
        if submerged {
            self.enter_water(now);
        }
        let (drain, sound) = match around {
            Terrain::Pollution => (CHOKES, "cough"),
            _ if submerged && self.mode != Mode::Float => {
                (1, if self.air < GASPS_BELOW { "gasp" } else { "" })
            }
            _ => return self.air = (self.air + BREATHES).min(full),
        };
        if now.play.tick.is_multiple_of(secs(0.9)) {
            now.emit(if submerged { What::Bubble } else { What::Heard }, self.middle(), sound);
        }
        if self.can_be_hurt() {
            self.air = self.air.saturating_sub(drain);
        }
        if self.air == 0 {
            self.harm(Harm::Drowning, now);
        }
    }
}
