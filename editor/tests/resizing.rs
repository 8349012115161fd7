//! Resizing the bundled levels, with their links, patrols and paths.

use triptych::project::Project;
use triptych::project::storage::Disk;
use triptych::session::EditSession;
use triptych_core::base::rng::Rng;
use triptych_core::model::object::Context;
use triptych_core::model::terrain::CELL;
use triptych_core::{Vec2, vec2};

#[test]
fn growing_left_and_up_moves_every_object_alike_and_keeps_its_links_and_patrol() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../levels/platformer");
    let mut session =
        EditSession::new(Project::open(&Disk, root.as_ref()).unwrap().0, None, Rng::new(1));
    let by = vec2(3.0, 2.0) * CELL;
    let has_moved = |now: Vec2, then: Vec2| now.abs_diff_eq(then + by, 0.01);
    for file in session.document().game.levels.clone() {
        session.open_level(&file);
        let old = session.level().unwrap().clone();
        session.resize_level(old.size() + by, Vec2::ONE);
        let (now, then) =
            (session.context().unwrap(), Context { level: &old, tuning: session.tuning() });
        for (id, was) in old.objects.iter() {
            let is = now.level.objects.get(id).unwrap();
            assert!(has_moved(is.bounds(now).min, was.bounds(then).min), "{file}: {was:?}");
            assert!(was.tip(then).is_none_or(|tip| has_moved(is.tip(now).unwrap(), tip)));
            assert_eq!(is.linked(), was.linked());
        }
    }
}

#[test]
fn a_picture_stays_with_the_tiles_of_its_parallax_layer() {
    use triptych_core::base::format::Stored;
    let text = r#"(format: 1, settings: Platformer(), terrain: [".."],
        layers: [(id: "far", style: (parallax: (0.5, 0.5)))],
        objects: {"p": Picture(at: (0.0, 0.0), layer: "far")})"#;
    let mut level = triptych_core::model::level::Level::from_bytes("", text.as_bytes()).unwrap();
    let by = vec2(10.0 * CELL, 0.0);
    level.resize(level.size() + by, by);
    assert_eq!(level.objects.iter().next().unwrap().1.at(), by / 2.0);
}
