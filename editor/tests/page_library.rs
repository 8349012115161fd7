//! A page carries all the built-in art and tunes that its game shows, and not the rest.

use std::collections::BTreeSet;
use triptych::project::Project;
use triptych::project::document::Document;
use triptych::ship::library::used_by;
use triptych_core::SmolStr;
use triptych_core::base::grid::Area;
use triptych_core::base::rng::Rng;
use triptych_core::model::kind::Kind;
use triptych_core::scene::{ClipSprite, Detail, Item, Scene, Tiling};
use triptych_core::schema::Asset;
use triptych_player::audio::Mixer;
use triptych_player::frontend::Frontend;
use triptych_player::pack::assets::name_of;
use triptych_player::pack::package::Package;
use triptych_player::saves::Memory;
use triptych_player::{library, pack};

fn note_pictures(scene: &Scene, has_tiles: bool, names: &mut BTreeSet<SmolStr>) {
    for item in &scene.items {
        match item {
            Item::Sprite(sprite)
            | Item::Swarm { sprite, .. }
            | Item::Flipbook { sprite, .. }
            | Item::Clip(ClipSprite { sprite, .. }) => _ = names.insert(sprite.picture.clone()),
            Item::Backdrop { picture, .. } | Item::Tiling(Tiling { picture, .. }) => {
                _ = names.insert(picture.clone())
            }
            Item::TileLayer { tile_layer, .. } if has_tiles => {
                let area = Area::at([0, 0].into(), [300, 150].into());
                tile_layer.pieces(area, Detail::Full { clock: 0.0 }, &mut |piece| {
                    names.insert(piece.picture.clone());
                })
            }
            _ => {}
        }
    }
}

fn carried(package: &Package, folder: &str) -> BTreeSet<SmolStr> {
    let files = used_by(std::slice::from_ref(package)).expect("it is sound").0.into_keys();
    files.filter(|file| file.starts_with(folder)).map(|file| name_of(&file)).collect()
}

#[test]
fn nothing_that_a_bundled_game_shows_or_plays_is_left_out() {
    for package in pack::bundled().into_iter().chain(pack::templates()).flat_map(Package::new) {
        let (mut pictures, mut tunes) =
            (BTreeSet::new(), BTreeSet::from([package.game.about.menu_tune.clone()]));
        note_pictures(&Frontend::in_memory(package.clone()).scene(), true, &mut pictures);
        let seconds = if package.game.tuning.kind().info().is_chaotic { 1 } else { 40 };
        for file in &package.game.levels {
            let (proof, store) = (package.proof(file).unwrap(), Box::new(Memory::default()));
            let mut frontend =
                Frontend::for_level(package.clone(), file, proof, store, Default::default())
                    .unwrap();
            for tick in 0..60 * seconds {
                frontend.advance(1.0, &mut Mixer::silent());
                if tick % 20 == 0 {
                    note_pictures(&frontend.scene(), tick == 0, &mut pictures);
                    tunes.extend(frontend.run().and_then(|run| run.tune()).map(SmolStr::new));
                }
            }
        }
        assert!(pictures.len() > 10, "{pictures:?}");
        let assets = package.assets().unwrap();
        for (kind, folder, names) in
            [(Asset::Picture, library::PICTURES, pictures), (Asset::Tune, library::TUNES, tunes)]
        {
            let (carried, names) =
                (carried(&package, folder), names.iter().filter_map(|it| it.split('/').next()));
            let is_lost = |name: &&str| {
                !name.is_empty() && !assets.is_own(kind, name) && !carried.contains(*name)
            };
            assert_eq!(
                Vec::from_iter(names.filter(is_lost)),
                [""; 0],
                "{}",
                package.game.about.title
            );
        }
    }
}

#[test]
fn other_games_art_and_what_was_not_chosen_stay_behind() {
    let document = Document::template(Kind::Platformer, "", &mut Rng::new(1));
    let package = Project::new(document).to_package().unwrap();
    let pictures = carried(&package, library::PICTURES);
    assert!(["hero_walk", "theme_meadow", "scenery_bush"].iter().all(|it| pictures.contains(*it)));
    assert!(
        ["unicorn", "boy", "theme_frost", "scenery_igloo"].iter().all(|it| !pictures.contains(*it))
    );
    assert_eq!(Vec::from_iter(carried(&package, library::TUNES)), ["meadow", "stroll"]);
}
