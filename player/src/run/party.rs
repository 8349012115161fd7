//! How a level with several heroes is set up and shown.

use super::Run;
use crate::saves::Settings;
use triptych_core::base::math::Rect;
use triptych_core::scene::{Color, Item, Scene};
use triptych_core::sim::multiplayer::{Company, Multiplayer};
use triptych_core::sim::setup::Setup;
use triptych_core::{SmolStr, Vec2, format_smolstr};

/// A match brings nothing into its level but the players.
pub fn party_of(players: usize) -> Setup {
    let mut setup = Setup::default();
    setup.outfit.players = players as u32;
    setup
}

impl Run {
    pub(super) fn draw_party(
        &self,
        party: &dyn Multiplayer,
        settings: &Settings,
        scene: &mut Scene,
    ) {
        let (panes, whole) =
            (party.panes(self.roll.seen_by, self.blend()), Rect::of_size(scene.size));
        let keys = |seat: usize, button| Some(self.keys.get(seat)?.as_ref()?.label(button));
        for pane in &panes {
            scene.add(Item::Pane { size: pane.shows.size(), into: pane.into });
            scene.add(Item::Camera(pane.shows.min - self.shake(settings)));
            self.scenery.draw_backdrop(scene);
            party.draw_within(pane.shows, self.blend(), scene);
            self.particles.draw(self.blend(), scene);
            scene.add(Item::Camera(Vec2::ZERO));
            party.draw_tags(*pane, &self.roll, &keys, self.blend(), scene);
        }
        scene.add(Item::Inset { size: scene.size, into: whole });
        // Each pane of a split screen is framed in the colour of the one whom it follows.
        for pane in panes.iter().filter(|_| panes.len() > 1) {
            let player = pane.seat.and_then(|seat| party.player(seat));
            let color = player.map_or(Color::NIGHT, |player| player.color());
            for (inset, color) in [(3.0, color), (0.0, Color::NIGHT)] {
                let corners = pane.into.grown(Vec2::splat(-inset)).corners();
                for (from, to) in corners.into_iter().zip(corners.into_iter().cycle().skip(1)) {
                    scene.panel(Rect::between(from, to).grown(Vec2::splat(1.5)), 0.0, color);
                }
            }
        }
    }

    /// Who has won a battle, once it is decided.
    pub fn battle_verdict(&self) -> Option<SmolStr> {
        let party = self.world.multiplayer().filter(|party| party.company() == Company::Battle)?;
        Some(match party.placings().first().filter(|first| first.won) {
            Some(first) => format_smolstr!("{} wins!", self.roll.name(first.seat, party)),
            None => "A draw".into(),
        })
    }
}
