//! Draws a level at rest and in play, and the title scene.

use super::autotile::{Pass, draw_pass};
use crate::base::grid::Area;
use crate::base::math::{HitBox, Rect, wave};
use crate::base::sort::SharedSort;
use crate::games::platformer::kinds::Layer;
use crate::games::platformer::objects::{Room, Start};
use crate::games::platformer::sim::camera::kept_within;
use crate::games::platformer::sim::cast::draw::draw_instances;
use crate::games::platformer::sim::entity::{
    DrawContext, EntityId, SpawnContext, in_cell, over_cell,
};
use crate::games::platformer::sim::level_data::NEAR;
use crate::games::platformer::sim::level_state::LevelState;
use crate::games::platformer::{PlatformerSettings, PlatformerWorld};
use crate::games::registry::Object;
use crate::model::backdrop;
use crate::model::level::{Level, Settings};
use crate::model::level_art;
use crate::model::object::{Context, Placed};
use crate::model::terrain::{CELL, Terrain, TerrainGrid};
use crate::scene::{Color, Item, Scene, Sprite};
use glam::{Vec2, ivec2, vec2};
use smol_str::SmolStr;

/// A level with no theme shows its terrain through its art layers, but for what it lists.
fn draw_terrain(
    level: &Level,
    settings: &PlatformerSettings,
    pass: Pass,
    state: Option<&LevelState>,
    scene: &mut Scene,
) {
    if !settings.theme.is_empty() {
        draw_pass(level, &settings.theme, &[], pass, state, scene);
    } else if !settings.drawn.is_empty() {
        draw_pass(level, settings.sheet(), &settings.drawn, pass, state, scene);
    }
}

pub fn draw_backdrop(settings: &PlatformerSettings, level: &Level, scene: &mut Scene) {
    let (picture, area) = (settings.backdrop.clone(), level.terrain.rect());
    match picture.is_empty() {
        true => scene.panel(area, 0.0, settings.sky),
        false => scene.add(Item::Backdrop { picture, area, is_cut: false }),
    }
    backdrop::draw(&settings.backdrop_layers, area, scene);
    for (_, room) in level.all::<Room>().filter(|(_, room)| !room.backdrop.is_empty()) {
        let (picture, area) = (room.backdrop.clone(), room.body().rect());
        scene.add(Item::Backdrop { picture, area, is_cut: true });
    }
    level_art::draw(level, false, scene);
}

/// Draws an object alone, as the entity that it spawns.
fn draw_at_rest(cx: Context, theme: &SmolStr, object: &Object, scene: &mut Scene) {
    let Some(object) = object.in_platformer() else { return object.draw_at_rest(cx, scene) };
    let (ids, partners, routes, state) = &Default::default();
    let spawning = SpawnContext { cx, id: None, ids, partners, routes, known: &[] };
    let drawing = DrawContext {
        level_data: None,
        state,
        heroes: &[],
        blend: 1.0,
        theme,
        may_leave: true,
        editing: true,
    };
    object.spawn(&spawning).draw(EntityId(0), &drawing, scene);
}

pub fn draw_layout(cx: Context, settings: &PlatformerSettings, scene: &mut Scene) {
    draw_terrain(cx.level, settings, Pass::Terrain, None, scene);
    cx.level
        .objects
        .iter()
        .for_each(|(_, object)| draw_at_rest(cx, settings.sheet(), object, scene));
    draw_terrain(cx.level, settings, Pass::Fluids, None, scene);
    level_art::draw(cx.level, true, scene);
}

pub(crate) fn draw_world(world: &PlatformerWorld, view: Rect, blend: f32, scene: &mut Scene) {
    let (level_data, state) = (&**world.level_data, &world.state);
    let (settings, heroes) =
        (&level_data.settings, if *world.previewing { &[][..] } else { &world.heroes });
    let (theme, may_leave) = (settings.sheet(), state.treasure >= level_data.needs_treasure);
    let cx = &DrawContext {
        level_data: Some(level_data),
        state,
        heroes,
        blend,
        theme,
        may_leave,
        editing: false,
    };
    let view = HitBox::of(view).grown(NEAR);
    let seen = |id: &_| {
        *world.previewing
            || level_data.reach(*id).overlaps(&view)
            || state.state_of(*id).displacement.is_some()
    };
    let mut entities: Vec<_> =
        level_data.ids().filter(|id| !state.is_gone(*id)).filter(seen).collect();
    entities.shared_sort_by_key(|id| level_data.entity(*id).depth());
    let (behind, in_front) =
        entities.split_at(entities.partition_point(|id| level_data.entity(*id).depth() < 2));

    draw_terrain(&level_data.level, settings, Pass::Terrain, Some(state), scene);
    level_art::draw_without_layers(&level_data.level, scene);
    behind.iter().for_each(|id| level_data.entity(*id).draw(*id, cx, scene));
    level_data.cast.iter().for_each(|cast| draw_instances(cast, Layer::Behind, view, cx, scene));
    state.missiles.iter().for_each(|missile| missile.draw(cx, scene));
    heroes.iter().rev().for_each(|hero| hero.draw(&level_data.ground, cx, scene));
    in_front.iter().for_each(|id| level_data.entity(*id).draw(*id, cx, scene));
    level_data.cast.iter().for_each(|cast| draw_instances(cast, Layer::Front, view, cx, scene));
    draw_terrain(&level_data.level, settings, Pass::Fluids, Some(state), scene);
    level_art::draw(&level_data.level, true, scene);
}

pub(crate) fn draw_hero(world: &PlatformerWorld, scene: &mut Scene) {
    let (level_data, state, heroes) = (&**world.level_data, &world.state, &world.heroes[..]);
    let theme = level_data.settings.sheet();
    let cx = DrawContext {
        level_data: Some(level_data),
        state,
        heroes,
        blend: 1.0,
        theme,
        may_leave: true,
        editing: false,
    };
    world.hero().draw(&level_data.ground, &cx, scene);
}

/// The part of a level that stands for it in a thumbnail.
pub fn round_the_start(level: &Level) -> Rect {
    let size = vec2(16.0, 12.0) * CELL;
    Rect::centred(
        kept_within(Start::first(level).at + vec2(3.0, -1.0) * CELL, size, level.terrain.rect()),
        size,
    )
}

/// A meadow, with the hero leaping on one side of the menu and some of the cast on the other.
pub fn draw_title(scene: &mut Scene) {
    let (clock, settings) = (scene.clock, PlatformerSettings::default());
    let bob = |at: Vec2, height: f32| at + vec2(0.0, height * wave((clock + at.x * 3.0) / 170.0));
    let mut ground = TerrainGrid::new(ivec2(18, 10));
    for (from, to) in [((0, 8), (17, 9)), ((13, 7), (17, 7))] {
        Area::between(from.into(), to.into())
            .cells()
            .for_each(|cell| ground.set(cell, Terrain::Solid));
    }
    ground.set(ivec2(12, 7), Terrain::Slope(crate::model::terrain::Slope::steep(true, true)));
    scene.add(Item::Backdrop {
        picture: settings.backdrop.clone(),
        area: Rect::of_size(scene.size),
        is_cut: false,
    });
    // The scene is at least 800 wide. Its middle is this far into the ground.
    let corner = vec2(592.0 - scene.size.x / 2.0, 600.0 - scene.size.y);
    scene.add(Item::Camera(corner));
    let level = Level { terrain: ground, ..Level::new("", Settings::Platformer(settings.clone())) };
    draw_pass(&level, &settings.theme, &[], Pass::Terrain, None, scene);
    scene.add(Item::Camera(corner - vec2(3.0 * CELL, 0.0)));
    scene.add(Sprite::new("scenery_oak".into(), vec2(810.0, 320.0), vec2(3.0, 4.0) * CELL));
    scene.add(Sprite::new("scenery_birch".into(), vec2(-60.0, 384.0), vec2(2.0, 4.0) * CELL));
    scene.add(in_cell("scenery_flowers", vec2(250.0, 480.0)));
    scene.add(over_cell("ride_jeep", vec2(90.0, 480.0)));
    scene.add(over_cell("prop_goal", vec2(690.0, 416.0)));
    scene.add(Sprite {
        scale: vec2(-1.0, 1.0),
        ..over_cell("foe_bird", bob(vec2(620.0, 200.0), 8.0))
    });
    for at in [vec2(560.0, 380.0), vec2(590.0, 320.0), vec2(645.0, 290.0)] {
        scene.add(in_cell("item_treasure", bob(at, 3.0)));
    }
    scene.add(Sprite::glow(vec2(145.0, 290.0), 360.0, Color::GOLD.faded(0.25)));
    scene.add(Sprite::named("hero_title", bob(vec2(145.0, 290.0), 9.0), 250.0));
    scene.add(Item::Camera(Vec2::ZERO));
}
