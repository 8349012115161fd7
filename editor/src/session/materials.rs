//! A game's materials, rule sets and tilesets: painting with them, and changing them in every level.

use super::{Brush, EditSession};
use crate::autotile;
use crate::words::capitalised;
use triptych_core::SmolStr;
use triptych_core::art::{Special, Tileset, Tilesets};
use triptych_core::base::id::Id;
use triptych_core::base::limits;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::model::material::Material;
use triptych_core::model::patch::Patch;
use triptych_core::model::terrain::Terrain;

pub fn material_brush(id: Id, material: &Material, level: &Level) -> Brush {
    Patch::of_material(id, material.terrain.get(), &autotile::layer_of(material, level)).into()
}

impl Brush {
    /// The material that it is one cell of.
    pub fn material(&self) -> Option<Id> {
        let patch =
            self.only_cells().filter(|patch| patch.area().count() == 1 && !patch.only_art)?;
        patch.tilesets.iter().find_map(|(_, set)| set.material)
    }
}

impl EditSession {
    pub fn material_brush(&self, id: Id) -> Option<Brush> {
        Some(material_brush(id, self.document().game.materials.get(id)?, self.level()?))
    }

    /// Changes cells of the open level, in the open gesture, and the tiles that follow from them.
    pub fn edit_cells(&mut self, edit: impl FnOnce(&mut Level)) {
        let (Some(before), game) = (self.level().cloned(), self.document().game.clone()) else {
            return;
        };
        let onto = self.layer;
        if let Some(level) = self.edit_level() {
            edit(level);
            autotile::follow_edit(&game, &before, level, onto);
        }
    }

    /// Makes the change that `change` returns in each level, in the open gesture.
    fn change_levels(&mut self, change: impl Fn(&Level) -> Option<Level>) {
        let document = self.project.history.edit();
        for file in document.game.levels.clone() {
            let changed =
                document.level(&file).and_then(|level| change(level).filter(|it| *it != **level));
            if let Some((changed, level)) =
                changed.and_then(|it| Some((it, document.level_mut(&file)?)))
            {
                *level = changed;
            }
        }
    }

    /// Changes materials or rule sets, in the open gesture, and every level that uses them.
    pub fn edit_tile_rules(&mut self, edit: impl FnOnce(&mut Game)) {
        let before = self.document().game.clone();
        edit(self.project.history.edit().game_mut());
        let game = self.document().game.clone();
        self.change_levels(|level| autotile::follow_game(&before, &game, level));
        if let Some(id) = self.brush.as_ref().and_then(Brush::material) {
            self.brush = self.material_brush(id);
        }
    }

    /// Adds a material unless the game has it or has no room, and takes it up as the brush.
    pub fn add_material(&mut self, id: Id, material: Material) {
        let materials = &self.document().game.materials;
        if !materials.contains(id) && materials.len() < limits::MATERIALS {
            self.share_tileset(&material.tileset);
            self.edit_tile_rules(|game| game.materials.insert(id, material));
            self.commit("new material");
        }
        self.material_brush(id).into_iter().for_each(|brush| self.take_brush(brush));
    }

    /// Its terrain stays.
    pub fn delete_material(&mut self, id: Id) {
        let game = self.document().game.clone();
        self.change_levels(|before| {
            let mut level = before.clone();
            for layer in level.layers.iter_mut().filter(|layer| layer.auto.is_some()) {
                let cells = layer.tiles.planes().iter().flat_map(|plane| plane.iter());
                let cells = cells.filter(|(_, tile)| before.tilesets.material(*tile) == Some(id));
                Vec::from_iter(cells)
                    .into_iter()
                    .for_each(|(cell, _)| layer.tiles.set_stack(cell, None));
            }
            autotile::follow_edit(&game, before, &mut level, None);
            Some(level)
        });
        self.edit_tile_rules(|game| {
            game.materials.remove(id);
            game.materials.values_mut().for_each(|other| other.joins.retain(|it| *it != id));
        });
        self.commit("delete material");
    }

    /// Lists a way of cutting one of the game's pictures for all its levels, in the open gesture.
    pub fn share_tileset(&mut self, set: &Tileset) {
        let mut shared = self.document().game.tilesets.clone();
        shared.share(&Tilesets::from_iter([(0, set.clone())]));
        if shared != self.document().game.tilesets {
            self.project.history.edit().game_mut().tilesets = shared;
        }
    }

    /// Gives a tile these frames wherever it is used, in the open gesture. With none it stands still.
    pub fn animate_tile(&mut self, set: &Tileset, index: u32, frames: &[(u32, u32)]) {
        let animate = |other: &mut Tileset| {
            if other.is_cut_like(set) {
                other.special.entry(index).or_default().frames = frames.to_vec();
                other.special.retain(|_, special| *special != Special::default());
            }
        };
        self.share_tileset(set);
        self.project.history.edit().game_mut().change_tilesets(animate);
        self.change_levels(|level| {
            let mut level = level.clone();
            level.tilesets.change_each(animate);
            Some(level)
        });
        if let Some(Brush::Captured(snippet)) = &mut self.brush {
            snippet.cells.iter_mut().for_each(|patch| patch.tilesets.change_each(animate));
        }
    }

    /// Gives a new level's terrain the material that the open level has most of.
    pub(super) fn dress_like_open_level(&self, level: &mut Level) {
        const SAMPLED: usize = 4096;
        let Some(open) = self.level() else { return };
        let solid =
            open.terrain.grid().iter().filter(|(_, it)| *it == Terrain::Solid).take(SAMPLED);
        let mut used = Vec::from_iter(solid.map(|(cell, _)| open.ground_material(cell)));
        used.sort();
        let most = used.chunk_by(PartialEq::eq).max_by_key(|run| run.len()).and_then(|run| run[0]);
        let game = &self.document().game;
        let Some((id, material)) = most.and_then(|id| Some((id, game.materials.get(id)?))) else {
            return;
        };
        let moves =
            Vec::from_iter(level.terrain.grid().iter().map(|(cell, _)| (Default::default(), cell)));
        material_brush(id, material, level)
            .patch()
            .into_iter()
            .for_each(|it| it.lay(level, None, &moves));
        autotile::redo(game, level, |_| true);
    }

    /// As "Brick", or if a material has that name, "Brick 2".
    pub fn unused_material_name(&self, picture: &str) -> SmolStr {
        let (materials, first) = (&self.document().game.materials, capitalised(picture));
        let next = |name: &SmolStr| Some(triptych_core::base::format::numbered_on(name).into());
        let mut names = std::iter::successors(Some(first.into()), next);
        names.find(|name| materials.iter().all(|(_, it)| it.name != *name)).unwrap_or_default()
    }
}
