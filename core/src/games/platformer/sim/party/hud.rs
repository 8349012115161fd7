//! Who is who: names over the heroes, and a strip with each one's lives and supplies.

use crate::base::math::{Motion, Rect};
use crate::games::platformer::draw::hud::{
    draw_hearts, draw_shared, draw_story, draw_words, gauges, icon,
};
use crate::games::platformer::model::display::Display;
use crate::games::platformer::{Hero, PlatformerWorld};
use crate::scene::{Align, Item, Scene, Sprite, Text};
use crate::sim::button::Button;
use crate::sim::multiplayer::{Company, Multiplayer, Pane, Roll, SeatKeyLabels};
use glam::{Vec2, vec2};
use smol_str::SmolStr;

pub(super) fn draw_tags(
    world: &PlatformerWorld,
    pane: Pane,
    roll: &Roll,
    keys: SeatKeyLabels,
    blend: f32,
    scene: &mut Scene,
) {
    // Names and speech keep their size on the screen, however much of the level the game shows.
    let zoom = scene.size.y / world.level_data.tuning.camera.view_size().y;
    let size = pane.shows.size() * zoom;
    if zoom != 1.0 {
        scene.add(Item::Pane { size, into: pane.into });
    }
    let times = (size.y / pane.into.size().y).max(1.0);
    let mut taken: Vec<Vec2> = Vec::new();
    for (seat, hero) in world.heroes.iter().enumerate().filter(|(_, hero)| hero.lives > 0) {
        let feet =
            (Motion { before: hero.before, now: hero.feet }.blend(blend) - pane.shows.min) * zoom;
        let (over, margin) = (feet - vec2(0.0, 60.0 * zoom + 14.0), vec2(44.0, 20.0) * times);
        let seen = Rect::of_size(size).grown(Vec2::splat(40.0)).contains(feet);
        // On a pane of one hero, a name at the edge says which way the others are.
        if !seen && roll.seen_by.is_none() {
            continue;
        }
        let top = if pane.into.min.y == 0.0 { 46.0 * times } else { 0.0 };
        let mut at = over.max(margin + vec2(0.0, top)).min(size - margin);
        while taken.iter().any(|other| (*other - at).abs().cmplt(vec2(56.0, 13.0) * times).all()) {
            at.y -= 14.0 * times;
        }
        taken.push(at);
        let color = hero.player.color().faded(if seen { 1.0 } else { 0.75 });
        // In steps, so that a view that is growing does not rasterise the letters every frame.
        let letters = (13.0 * times / 2.0).round() * 2.0;
        scene.add(Text::new(roll.name(seat, world), at, letters, color));
        for (row, (_, (left, full), color)) in gauges(hero, &world.level_data).enumerate() {
            let bar = Rect::centred(feet + vec2(0.0, 12.0 + 10.0 * row as f32), vec2(52.0, 6.0));
            scene.panel(bar.grown(Vec2::splat(2.0)), 5.0, scene.palette().shade.faded(0.7));
            scene.bar(bar, left as f32 / full as f32, 3.0, color);
        }
        let is_here = keys(seat, Button::ACTION).is_some();
        if is_here && hero.is_present() && pane.seat.is_none_or(|followed| followed == seat) {
            let keys = |button| keys(seat, button).unwrap_or_default();
            draw_words(world, hero, pane.shows, zoom, &keys, scene);
        }
    }
}

pub(super) fn draw_roll(world: &PlatformerWorld, roll: &Roll, scene: &mut Scene) {
    const CARD: Vec2 = vec2(236.0, 36.0);
    let size = CARD.with_x(CARD.x.min(scene.size.x / world.heroes.len() as f32 - 8.0));
    let first = (scene.size.x - (size.x + 8.0) * (world.heroes.len() - 1) as f32) / 2.0;
    for (seat, hero) in world.heroes.iter().enumerate() {
        let card = Rect::centred(vec2(first + (size.x + 8.0) * seat as f32, 24.0), size);
        let drawn = scene.items.len();
        let tuning = &world.level_data.tuning;
        draw_card(hero, roll.name(seat, world), card, &tuning.display, scene);
        let first_heart = vec2(card.min.x + 18.0, card.max.y + 10.0);
        let heart_size = ((size.x - 16.0) / tuning.hero.hit_points as f32).min(20.0);
        draw_hearts(hero, &world.level_data, first_heart, heart_size, scene);
        if hero.lives == 0 {
            scene.fade_from(drawn, 0.4);
        }
    }
    if world.company() == Company::Together {
        draw_shared(world, &mut vec2(12.0, scene.size.y - 30.0), scene);
    }
    // Each player has other keys, so a speech names the buttons.
    draw_story(world, &|button| button.name.into(), scene);
}

fn draw_card(hero: &Hero, name: SmolStr, card: Rect, display: &Display, scene: &mut Scene) {
    let palette = scene.palette();
    let (color, at) = (hero.player.color(), |x: f32| vec2(card.min.x + x, card.centre().y));
    scene.panel(card, 18.0, palette.shade.faded(0.753));
    let face = Sprite { picture: hero.player.dress("hero_icon"), ..icon("", at(20.0), 30.0) };
    if let Some(face) = display.lives.icon(face, at(20.0), 26.0) {
        scene.add(face);
        scene.add(Text::new(hero.lives.to_string(), at(50.0), 20.0, palette.text));
    }
    let mine = Sprite { color, ..icon("item_mine", vec2(0.0, -11.0), 42.0) };
    let supplies = [
        (&display.mines, mine, hero.inventory.mines.into()),
        (&display.glue, icon("item_glue", Vec2::ZERO, 30.0), hero.inventory.glue.into()),
        (&display.dynamite, icon("item_dynamite", Vec2::ZERO, 30.0), hero.inventory.dynamite),
    ];
    let supplies =
        supplies.map(|(how, usual, count)| Some((how.icon(usual, Vec2::ZERO, 22.0)?, count)));
    let mut right = card.size().x - 10.0;
    for (picture, count) in supplies.into_iter().flatten().filter(|(_, count)| *count > 0) {
        scene.add(Text::new(count.min(99).to_string(), at(right - 8.0), 14.0, palette.text));
        scene.add(Sprite { at: picture.at + at(right - 28.0), ..picture });
        right -= 40.0;
    }
    let name = Text::new(name, at(68.0), 15.0, color).aligned(Align::Left);
    scene.add(name.within((right - 68.0).max(1.0), 20.0));
}
