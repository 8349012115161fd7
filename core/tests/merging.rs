//! Three-way merges give both sides' edits, or a conflict.

use proptest::prelude::*;
use std::collections::BTreeMap;
use triptych_core::art::{Layer, Tile};
use triptych_core::base::format::Stored;
use triptych_core::base::id::Id;
use triptych_core::base::rng::Rng;
use triptych_core::base::table::Table;
use triptych_core::games::registry::Object;
use triptych_core::model::game::Game;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::model::merge::{Merge, Merged, merge};
use triptych_core::model::terrain::{CELL, Terrain};
use triptych_core::schema::{Fields, ValueMut, walk_mut};
use triptych_core::{Vec2, ivec2, vec2};

/// One thing in a level that can be edited apart from all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Name,
    Setting(usize),
    Field(Id, usize),
    Removal(Id),
    Addition(Id),
    Cell(i32, i32),
    Tile(i32, i32),
    LayerField(usize),
}

/// Each part's new value is one of several, none of which it had.
type Edits = BTreeMap<Part, u32>;

/// Changes one of the plain fields that are not within a list, at any depth. Says whether it has one.
fn change_field(settings: &mut dyn Fields, index: &mut usize, by: u32) -> bool {
    settings.fields_mut().into_iter().any(|field| {
        let value = match field.value {
            ValueMut::Group(group) => return change_field(group, index, by),
            ValueMut::Appearance(figure) => return change_field(figure, index, by),
            // A room's size is a resize, which has tests of its own.
            ValueMut::Pair(..) if field.label == "Size" => return false,
            value @ (ValueMut::Whole(..)
            | ValueMut::Number(..)
            | ValueMut::Text(..)
            | ValueMut::Pair(..)) => value,
            _ => return false,
        };
        *index = index.wrapping_sub(1);
        match value {
            _ if *index != usize::MAX => return false,
            ValueMut::Whole(value, _) => *value += by,
            ValueMut::Number(value, _) => *value += by as f32,
            ValueMut::Text(text, _) => *text = format!("{text}{by}").into(),
            ValueMut::Pair(pair, _) => pair[by as usize % 2] += by as f32,
            _ => {}
        }
        true
    })
}

/// Says whether the level has that part.
fn apply(level: &mut Level, part: Part, by: u32) -> bool {
    let has_cells = level.kind() == Kind::Platformer;
    match part {
        Part::Name => level.name = by.to_string().into(),
        Part::Setting(mut index) => return change_field(&mut *level.settings, &mut index, by),
        Part::Field(id, mut index) => {
            return level
                .objects
                .get_mut(id)
                .is_some_and(|object| change_field(&mut **object, &mut index, by));
        }
        Part::Removal(id) => level.objects.remove(id),
        Part::Addition(id) => level.objects.insert(id, Object::defaults().swap_remove(by as usize)),
        _ if !has_cells => return false,
        Part::Cell(x, y) => {
            level.terrain.set(ivec2(x, y), [Terrain::Lava, Terrain::Water][by as usize - 1])
        }
        Part::Tile(x, y) => level.layers[0]
            .tiles
            .set_stack(ivec2(x, y), (0..by).flat_map(|at| Tile::new(1, 20 + at))),
        Part::LayerField(mut index) => {
            return change_field(&mut level.layers[0].style, &mut index, by);
        }
    }
    true
}

fn random_edits(base: &Level, rng: &mut Rng) -> Edits {
    let mut edits = Edits::new();
    for _ in 0..rng.below(12) {
        let id = *rng.pick(&base.objects.ids()).expect("it has objects");
        let (x, y, index) = (rng.below(20) as i32, 94 + rng.below(6) as i32, rng.below(6) as usize);
        let part = match rng.below(20) {
            0 => Part::Name,
            1 => Part::Setting(index),
            2 => Part::LayerField(index),
            3..5 => Part::Removal(id),
            5..7 => Part::Addition(Id::named(["a", "b", "c", "d", "e", "f"][index])),
            7..13 => Part::Field(id, index),
            13..17 => Part::Cell(x, y),
            _ => Part::Tile(x, y),
        };
        if apply(&mut base.clone(), part, 1) {
            edits.insert(part, if part == Part::Removal(id) { 1 } else { 1 + rng.below(2) });
        }
    }
    let removed = edits.clone();
    edits.retain(
        |part, _| !matches!(part, Part::Field(id, _) if removed.contains_key(&Part::Removal(*id))),
    );
    edits
}

fn edited(base: &Level, edits: &Edits) -> Level {
    let mut level = base.clone();
    edits.iter().for_each(|(part, by)| _ = apply(&mut level, *part, *by));
    level
}

/// Both sets of edits, with the winner's where they clash.
fn both(winner: &Edits, loser: &Edits) -> Edits {
    let is_edited =
        |id: &Id| winner.keys().any(|part| matches!(part, Part::Field(edited, _) if edited == id));
    let kept = loser.iter().filter(|(part, _)| !matches!(part, Part::Removal(id) if is_edited(id)));
    kept.chain(winner).map(|(part, by)| (*part, *by)).collect()
}

#[test]
fn random_edits_on_two_branches_merge_into_exactly_both_sets_or_conflict() {
    let (mut clean, mut conflicts) = (0, 0);
    for seed in 0..3000 {
        let (rng, kind) = (&mut Rng::new(seed), Kind::ALL[seed as usize % 3]);
        let mut base = kind.starter_level("base", rng);
        for object in Object::defaults().into_iter().filter(|placed| placed.belongs_in(kind)) {
            base.objects.insert(Id::random(rng), object);
        }
        let (ours, theirs) = (random_edits(&base, rng), random_edits(&base, rng));
        let wanted = [both(&ours, &theirs), both(&theirs, &ours)].map(|all| edited(&base, &all));
        match merge(&base, &edited(&base, &ours), &edited(&base, &theirs)) {
            Merged::Clean(level) => {
                assert!([level.clone(), level] == wanted, "seed {seed}: {ours:?} and {theirs:?}");
                clean += 1;
            }
            Merged::Conflict { ours: a, theirs: b } => {
                assert!(
                    [a, b] == wanted && wanted[0] != wanted[1],
                    "seed {seed}: {ours:?} and {theirs:?}"
                );
                conflicts += 1;
            }
            Merged::Incompatible => panic!("seed {seed}: nothing was resized"),
        }
    }
    assert!(clean > 1000 && conflicts > 300, "{clean} clean, {conflicts} in conflict");
}

fn clean<T: Merge>(base: &T, ours: impl Fn(&mut T), theirs: impl Fn(&mut T)) -> Option<T> {
    let (mut a, mut b) = (base.clone(), base.clone());
    ours(&mut a);
    theirs(&mut b);
    let merged =
        |a, b| if let Merged::Clean(merged) = merge(base, a, b) { Some(merged) } else { None };
    assert_eq!(merged(&a, &b).is_some(), merged(&b, &a).is_some());
    merged(&a, &b)
}

fn small() -> Level {
    let text = r#"(format: 1, settings: Platformer(), terrain: ["....", "....", "....", "....."], objects: {
        "door": Door(at: (96.0, 32.0)), "lever": Switch(at: (32.0, 32.0)), "start": Start(at: (32.0, 96.0))})"#;
    Level::from_bytes("", text.as_bytes()).expect("it is a level")
}

#[test]
fn a_resize_merges_only_with_edits_whose_places_still_mean_the_same() {
    let paint = |level: &mut Level| level.terrain.set(ivec2(4, 3), Terrain::Lava);
    let resize = |cells: Vec2, shift: f32| {
        move |level: &mut Level| level.resize(cells * CELL, Vec2::X * shift * CELL)
    };
    let grown = clean(&small(), resize(vec2(9.0, 6.0), 0.0), paint).unwrap();
    assert_eq!(
        (grown.terrain.size(), grown.terrain.get(ivec2(4, 3))),
        (ivec2(9, 6), Terrain::Lava)
    );
    assert!(clean(&small(), resize(vec2(9.0, 4.0), 4.0), paint).is_none(), "it has grown leftward");
    assert!(clean(&small(), resize(vec2(3.0, 4.0), 0.0), paint).is_none(), "the paint is cut off");
    assert!(clean(&small(), resize(vec2(9.0, 4.0), 0.0), resize(vec2(5.0, 9.0), 0.0)).is_none());
    let renamed =
        clean(&small(), resize(vec2(9.0, 4.0), 4.0), |level| level.name = "New".into()).unwrap();
    assert_eq!((renamed.name.as_str(), renamed.terrain.size().x), ("New", 9));
}

#[test]
fn linking_to_what_the_other_side_deletes_is_a_conflict() {
    let (door, lever) = (Id::named("door"), Id::named("lever"));
    let link = |level: &mut Level| level.objects.get_mut(lever).unwrap().toggle_link(door);
    assert!(clean(&small(), |level| level.objects.remove(door), link).is_none());

    let name_in_a_rule = |level: &mut Level| {
        let settings = r#"Platformer(logic: (rules: [(when: Leaves(Object("door")))]))"#;
        level.settings = triptych_core::base::format::from_ron("", settings).unwrap();
    };
    assert!(clean(&small(), |level| level.objects.remove(door), name_in_a_rule).is_none());

    let arm = |game: &mut Game| {
        let enemy =
            game.tuning.library_mut("enemy").unwrap().entry_mut(Id::named("pebble")).unwrap();
        walk_mut(enemy, &mut |_, value| {
            if let ValueMut::Link(link, _) = value {
                *link = Some(Id::named("ring"));
            }
        });
    };
    let delete =
        |game: &mut Game| game.tuning.library_mut("weapon").unwrap().delete(Id::named("ring"));
    assert!(clean(&Game::new(Kind::Shooter, ""), delete, arm).is_none());
}

#[test]
fn lists_of_levels_and_layers_keep_both_sides_additions_removals_and_order() {
    let list = |names: &'static str| {
        move |game: &mut Game| game.levels = names.split(' ').map(Into::into).collect()
    };
    let mut base = Game::new(Kind::Stars, "");
    list("a b c")(&mut base);
    let merged =
        |ours, theirs| clean(&base, list(ours), list(theirs)).map(|game| game.levels.join(" "));
    assert_eq!(merged("a b c x", "y a b c z").as_deref(), Some("y a b c x z"));
    assert_eq!(merged("c a b", "a x c").as_deref(), Some("c a x"));
    assert_eq!(merged("b a c", "a c b"), None);

    let add = |id| move |level: &mut Level| level.layers.push(Layer::new(Id::named(id), id));
    assert_eq!(clean(&small(), add("one"), add("two")).unwrap().layers.len(), 2);
}

proptest! {
    /// Merging, undo and saving all rest on this.
    #[test]
    fn tables_differ_exactly_where_their_entries_do(size in 0..600_u32, edits in prop::collection::vec((0..700_u32, prop::option::of(0..2_u32)), 0..40)) {
        let id = |number: u32| Id::try_from(triptych_core::format_smolstr!("{number}")).unwrap();
        let before: Table<u32> = (0..size).map(|number| (id(number), 0)).collect();
        let mut after = before.clone();
        for (number, value) in edits {
            match value {
                Some(value) => after.insert(id(number), value),
                None => after.remove(id(number)),
            }
        }
        let count = (0..700).filter(|number| before.get(id(*number)) != after.get(id(*number))).count();
        prop_assert_eq!((before.differences(&after).count(), before == after), (count, count == 0));
    }
}
