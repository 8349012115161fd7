//! Putting a material on a level.

use super::follow_edit;
use triptych_core::art::{AutoTiling, Layer};
use triptych_core::base::id::Id;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::model::material::Material;
use triptych_core::model::patch::Patch;
use triptych_core::model::terrain::Terrain;
use triptych_core::sim::review::Mend;

/// The level's layer that a material is painted on, or one that painting would add.
pub fn layer_of(material: &Material, level: &Level) -> Layer {
    let ground = material.terrain.get() != Terrain::Air;
    let usual = if ground { "Ground" } else { "Background" };
    let mut own =
        level.layers.iter().filter(|it| it.auto.is_some_and(|auto| auto.source.is_none()));
    let is_meant = |layer: &&Layer| match material.layer.is_empty() {
        true => layer.auto.is_some_and(|auto| auto.ground == ground && auto.rules.is_none()),
        false => layer.style.name == material.layer,
    };
    own.find(is_meant).cloned().unwrap_or_else(|| Layer {
        auto: Some(AutoTiling { ground, ..AutoTiling::default() }),
        ..Layer::new(Id::named(usual), usual)
    })
}

/// Where terrain has no look of its own, a new cell gets a material of the game's that stands for
/// it. Says whether every new cell can be seen in play.
pub fn apply_mend(game: &Game, level: &mut Level, mend: &Mend) -> bool {
    let (before, mut is_seen) = (level.clone(), true);
    mend.apply(level);
    for (cell, terrain) in
        mend.cells.iter().filter(|(_, it)| *it != Terrain::Air && !before.shows_terrain())
    {
        let mut materials = game.materials.iter().filter(|(_, it)| it.terrain.get() == *terrain);
        match materials.next() {
            Some((id, material)) => {
                let patch = Patch::of_material(id, *terrain, &layer_of(material, level));
                patch.lay(level, None, &patch.moves_to(*cell));
            }
            None => is_seen = false,
        }
    }
    follow_edit(game, &before, level, None);
    is_seen
}
