//! The part of a game that may leave the designer's machine: what play uses, and nothing else.

use crate::files::FileError;
use crate::logging::OrLog;
use crate::pack::assets::{self, Assets};
use crate::pack::metadata;
use crate::pack::package::{Package, proof_name};
use crate::pack::{Files, Pack};
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::model::publish;
use triptych_core::schema::Asset;

pub struct Published {
    pub files: Files,
    /// The assets that nothing uses, by their names in the game.
    pub left_out: Vec<String>,
}

impl Published {
    /// The levels that a game lists, with their proofs.
    pub fn of(package: &Package) -> Result<Self, FileError> {
        let levels = package.game.levels.iter().map(|file| package.level(file));
        let mut published = Self::of_levels(
            package.game.clone(),
            levels.collect::<Result<_, _>>()?,
            &*package.pack,
        )?;
        for file in &package.game.levels {
            // One that cannot be read proves nothing, and might hold anything.
            if let Some(mut proof) = package.proof(file).or_warn("a proof is left out").flatten() {
                proof.comments.clear();
                published.files.insert(proof_name(file), &proof);
            }
        }
        Ok(published)
    }

    /// `levels` are those that `game` lists, and `pack` holds the assets.
    pub fn of_levels(
        mut game: Game,
        mut levels: Vec<Level>,
        pack: &dyn Pack,
    ) -> Result<Self, FileError> {
        let used = publish::strip(&mut game, &mut levels);
        // Play names the built-in ones by itself, so whatever replaces one may be used.
        let is_used =
            |kind: Asset, name: &str| used.contains(kind, name) || Assets::is_built_in(kind, name);
        let (mut files, mut left_out) = (Files::default(), Vec::new());
        let shadowed = assets::shadowed(pack.names().into_iter());
        for (file, kind) in
            pack.names().into_iter().filter_map(|file| Some((file, assets::kind_of(file)?)))
        {
            if is_used(kind, &assets::name_of(file)) && !shadowed.contains(file) {
                let bytes = pack.read_listed(file)?;
                files.0.insert(file.to_owned(), metadata::strip(file, &bytes).unwrap_or(bytes));
            } else {
                left_out.push(file.to_owned());
            }
        }
        game.sheets.retain(|name, _| is_used(Asset::Picture, &name.to_lowercase()));
        game.levels
            .iter()
            .zip(&levels)
            .for_each(|(file, level)| files.insert(file.as_str(), level));
        files.insert(Game::FILE, &game);
        Ok(Self { files, left_out })
    }
}
