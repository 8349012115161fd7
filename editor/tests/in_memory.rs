//! A game's whole life with no disk.

use std::path::Path;
use triptych::project::document::Document;
use triptych::project::recovery::{self, Slot};
use triptych::project::storage::{Memory, Storage};
use triptych::project::{Home, Project};
use triptych::{export, import};
use triptych_core::base::id::Id;
use triptych_core::base::rng::Rng;
use triptych_core::model::kind::Kind;
use triptych_player::pack::output::Overwrite;
use triptych_player::pack::picture::encode_png;

type Test = Result<(), Box<dyn std::error::Error>>;

const ROOM: &str = "room-1.ron";

fn root() -> &'static Path {
    Path::new("/in memory/game")
}

fn untitled() -> Project {
    Project::new(Document::template(Kind::Shooter, "Test", &mut Rng::new(1)))
}

fn empty() -> &'static dyn Storage {
    Box::leak(Box::new(Memory::new()))
}

fn saved() -> (&'static dyn Storage, Project) {
    let (storage, mut project) = (empty(), untitled());
    project.save_as(storage, root()).expect("it saves");
    assert!(!root().exists());
    (storage, project)
}

fn rename_room(project: &mut Project, name: &str) {
    project.history.edit().level_mut(ROOM).expect("it is a level").name = name.into();
    project.history.commit("rename", &ROOM.into());
}

fn room_name(project: &Project) -> &str {
    &project.document().level(ROOM).expect("it is a level").name
}

#[test]
fn a_game_is_saved_edited_and_opened_again() -> Test {
    let (storage, mut project) = saved();
    rename_room(&mut project, "Edited");
    let kite = project.history.edit().add_asset("kite.svg", b"<svg/>".as_slice().into());
    project.history.commit("new asset", &ROOM.into());
    assert_eq!(project.save(), []);
    let (opened, level) = Project::open(storage, &root().join(ROOM))?;
    assert_eq!((opened.entries(), level), (project.entries(), Some(ROOM.into())));
    assert_eq!((room_name(&opened), opened.home()), ("Edited", &Home::Folder(root().into())));

    project.history.edit().set(&kite, None);
    project.history.commit("remove asset", &ROOM.into());
    assert!(storage.exists(&root().join(&kite)));
    assert_eq!((project.save(), storage.exists(&root().join(&kite))), (vec![], false));
    assert!(untitled().save_as(storage, root()).unwrap_err().to_string().contains("exists"));
    Ok(())
}

#[test]
fn what_another_editor_saves_is_reloaded_or_is_a_conflict() -> Test {
    let (storage, mut ours) = saved();
    let mut theirs = Project::open(storage, root())?.0;
    rename_room(&mut theirs, "Theirs");
    assert_eq!(theirs.save(), []);
    assert_eq!((ours.refresh(), room_name(&ours)), (vec![ROOM.into()], "Theirs"));

    rename_room(&mut theirs, "Theirs again");
    rename_room(&mut ours, "Ours");
    assert_eq!((theirs.save().len(), ours.save().len()), (0, 1));
    assert_eq!(room_name(&Project::open(storage, root())?.0), "Theirs again");
    ours.settle_conflict(false);
    assert_eq!((ours.save(), room_name(&Project::open(storage, root())?.0)), (vec![], "Ours"));
    Ok(())
}

#[test]
fn a_lone_level_is_saved_where_it_was_found() -> Test {
    let ((storage, _), lone) = (saved(), Path::new("/in memory").join(ROOM));
    storage.write(&lone, &storage.read(&root().join(ROOM))?)?;
    let mut project = Project::open(storage, &lone)?.0;
    rename_room(&mut project, "Alone");
    assert_eq!((project.save(), project.home()), (vec![], &Home::Lone(lone.clone())));
    assert_eq!(room_name(&Project::open(storage, &lone)?.0), "Alone");
    Ok(())
}

#[test]
fn unsaved_work_is_recovered_once_its_editor_has_gone() -> Test {
    let ((storage, mut project), copies) = (saved(), Path::new("/in memory/recovery"));
    rename_room(&mut project, "Unsaved");
    let slot = Slot::new(storage, copies, Id::named("a"))?;
    slot.write(&project.snapshot().unwrap())?;
    assert!(recovery::recovered_projects(storage, copies).0.is_empty());
    drop(slot);

    let found = recovery::recovered_projects(storage, copies).0.remove(0);
    assert_eq!(found.restore().save(), []);
    assert_eq!(room_name(&Project::open(storage, root())?.0), "Unsaved");
    found.slot.clear();
    assert!(storage.children(copies).is_empty());
    Ok(())
}

#[test]
fn a_map_is_imported_with_the_files_that_it_refers_to_and_exported() -> Test {
    const MAP: &str = r#"<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="..\Sets\Ground.TSX"/>
        <layer name="Ground" width="2" height="2"><data encoding="csv">0,0,1,1</data></layer></map>"#;
    const SET: &str =
        r#"<tileset tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>"#;
    let (storage, folder) = (empty(), Path::new("/in memory/tiled"));
    let tiles = encode_png(&image::RgbaImage::from_pixel(16, 16, image::Rgba([9, 9, 9, 255])))?;
    storage.write(&folder.join("maps/meadow.tmx"), MAP.as_bytes())?;
    storage.write(&folder.join("sets/ground.tsx"), SET.as_bytes())?;
    storage.write(&folder.join("sets/tiles.png"), &tiles)?;
    let game = import::read(storage, folder, &mut Rng::new(1))
        .and_then(|found| found.accept(None, &mut Rng::new(1)))?
        .value;
    assert_eq!(Vec::from_iter(game.asset_files()), [("assets/tiles.png", tiles)]);
    let level = game.level("meadow.ron").unwrap();
    assert_eq!(level.terrain.grid().count(), 2);

    let (out, assets) = (Path::new("/in memory/out/meadow.tmx"), game.assets());
    let write =
        || export::write(storage, level, &game.game.tuning, &assets, out, Overwrite::SameKind);
    write()?;
    let again = import::read(storage, out, &mut Rng::new(1))
        .and_then(|found| found.accept(None, &mut Rng::new(1)))?
        .value;
    assert_eq!(again.level("meadow.ron").unwrap().terrain, level.terrain);
    storage.write(out, b"my notes")?;
    assert!(write().unwrap_err().to_string().contains("left alone"));
    Ok(())
}
