//! Lives, treasure, keys, supplies and gauges, and what signs and machines have to say.

use crate::base::math::{Rect, Ticks, wave};
use crate::games::platformer::objects::{Colour, Machine};
use crate::games::platformer::sim::cast::draw::{draw_bars, draw_room_name};
use crate::games::platformer::sim::level_data::LevelData;
use crate::games::platformer::{Hero, PlatformerWorld, Power, secs};
use crate::model::counter::Counter;
use crate::scene::{Align, Color, Frame, Scene, Sprite, Text, TextStyle};
use crate::sim::button::Button;
use glam::{Vec2, vec2};

const ROW: f32 = 30.0;

/// The colour behind a counter.
fn plate(scene: &Scene) -> Color {
    scene.palette().shade.faded(0.6)
}

pub fn icon(picture: &'static str, at: Vec2, side: f32) -> Sprite {
    Sprite { frame: Frame::Still(0), ..Sprite::named(picture, at, side) }
}

/// A picture and a count on a plate that begins at `left`, which it moves on.
fn counter(picture: Sprite, count: String, color: Color, left: &mut Vec2, scene: &mut Scene) {
    let width =
        46.0 + 12.5 * count.chars().count() as f32 + if count.is_empty() { -6.0 } else { 8.0 };
    scene.panel(Rect::at(*left - vec2(0.0, 19.0), vec2(width, 38.0)), 19.0, plate(scene));
    scene.add(Sprite { at: picture.at + *left + vec2(20.0, 0.0), ..picture });
    let count = Text::new(count, *left + vec2(42.0, 0.0), 20.0, color).aligned(Align::Left);
    scene.add(count.within((width - 44.0).max(1.0), 38.0));
    left.x += width + 8.0;
}

fn gauge(
    picture: &'static str,
    (left, full): (Ticks, Ticks),
    color: Color,
    at: Vec2,
    scene: &mut Scene,
) {
    let share = left as f32 / full as f32;
    let bar = Rect::at(at + vec2(-128.0, -6.0), vec2(116.0, 12.0));
    let color = if share < 0.25 {
        color.mixed(Color::CORAL, 0.6 + 0.4 * wave(scene.clock / 40.0))
    } else {
        color
    };
    scene.panel(Rect::between(at + vec2(-172.0, -19.0), at + vec2(0.0, 19.0)), 19.0, plate(scene));
    scene.add(icon(picture, at + vec2(-151.0, 0.0), 40.0));
    scene.panel(bar, 6.0, scene.palette().shade.faded(0.6));
    scene.bar(bar, share, 6.0, color);
}

/// Words on paper, with their foot at a place, and kept on the screen.
fn speech(text: &str, foot: Vec2, screen: Vec2, scene: &mut Scene) {
    const LETTER: f32 = 9.6;
    const LINE: f32 = 22.0;
    const WIDEST: f32 = 420.0;
    /// From here on come the scripts of East Asia, whose letters are square.
    const FIRST_WIDE: char = '\u{2e80}';
    let width = |letter| if letter < FIRST_WIDE { LETTER } else { 2.0 * LETTER };
    let widths = text.lines().map(|line| line.chars().map(width).sum::<f32>());
    let lines: f32 = widths.clone().map(|width| (width / WIDEST).ceil().max(1.0)).sum();
    let size =
        vec2(widths.fold(20.0, f32::max).min(WIDEST) + 8.0, lines.clamp(1.0, 10.0) * LINE + 2.0);
    let margin = size / 2.0 + 20.0;
    let middle = (foot - vec2(0.0, margin.y)).max(margin + vec2(0.0, 40.0)).min(screen - margin);
    scene.paper(Rect::centred(middle, size + vec2(24.0, 18.0)));
    let words = Text::new(text, middle, 18.0, scene.palette().ink);
    scene.add(words.styled(TextStyle::Plain).within(size.x, size.y));
}

/// A text with the name of its key in place of each button's, such as `{jump}`.
fn with_keys(text: &str, keys: &dyn Fn(Button) -> String) -> String {
    let name = |text: String, button: &Button| {
        text.replace(&format!("{{{}}}", button.name).to_lowercase(), &keys(*button))
    };
    crate::model::kind::Kind::Platformer.buttons().iter().fold(text.into(), name)
}

/// Bosses' bars, a room's name, and the speech that is being read.
pub fn draw_story(world: &PlatformerWorld, keys: &dyn Fn(Button) -> String, scene: &mut Scene) {
    let Some(cast) = &world.level_data.cast else { return };
    draw_bars(cast, &world.state, scene);
    if let Some(speech) = world.state.cast.board.speeches.first() {
        let is_hero_low = world.hero().feet.y.px() > world.camera.shows(1.0).centre().y;
        speech.draw(is_hero_low, &|text| with_keys(text, keys), scene);
    } else {
        draw_room_name(cast, &world.state, scene);
    }
}

/// What the entities near a hero have to say, over a view of this part of the level that is
/// enlarged by `zoom`.
pub fn draw_words(
    world: &PlatformerWorld,
    hero: &Hero,
    view: Rect,
    zoom: f32,
    keys: &dyn Fn(Button) -> String,
    scene: &mut Scene,
) {
    let (level_data, state) = (&**world.level_data, &world.state);
    let (near, corner) = (state.near(level_data, hero.feet), view.min);
    if let Some((text, at)) =
        near.iter().find_map(|id| level_data.entity(*id).says(hero, level_data, state))
    {
        speech(&with_keys(&text, keys), (at - corner) * zoom, view.size() * zoom, scene);
    }
    if let Some((_, at)) = hero.offer(level_data, state, &near) {
        let (key, at) = (
            keys(Button::ACTION),
            (at - corner) * zoom + vec2(0.0, 4.0 + 2.0 * wave(scene.clock / 50.0)),
        );
        let cap = Rect::centred(at, vec2(18.0 + 11.0 * key.chars().count() as f32, 28.0));
        scene.panel(
            cap.grown(Vec2::splat(2.0)).shifted(vec2(0.0, 1.5)),
            9.0,
            scene.palette().shade.faded(0.8),
        );
        scene.panel(cap, 7.0, scene.palette().paper);
        scene.add(Text::new(key, at, 17.0, scene.palette().ink).styled(TextStyle::Plain));
    }
}

fn plain(picture: &'static str) -> Sprite {
    icon(picture, Vec2::ZERO, 44.0)
}

/// As [`counter`], if the game shows it, and with the game's icon for it.
fn listed(
    how: &Counter,
    usual: Sprite,
    count: String,
    color: Color,
    left: &mut Vec2,
    scene: &mut Scene,
) {
    if let Some(picture) = how.icon(usual, Vec2::ZERO, 30.0) {
        counter(picture, count, color, left, scene);
    }
}

/// The treasure, the keys and the variables, which belong to no one hero.
pub fn draw_shared(world: &PlatformerWorld, left: &mut Vec2, scene: &mut Scene) {
    let palette = scene.palette();
    let display = &world.level_data.tuning.display;
    let (found, all) = (world.state.treasure, world.level_data.treasure);
    if all > 0 {
        let color = if found >= all { palette.chosen } else { palette.text };
        listed(
            &display.treasure,
            plain("item_treasure"),
            format!("{found}/{all}"),
            color,
            left,
            scene,
        );
    }
    for (colour, count) in Colour::ALL.into_iter().zip(world.state.keys).filter(|(_, n)| *n > 0) {
        let count = if count > 1 { count.to_string() } else { String::new() };
        if let Some(key) = display.keys.icon(plain(colour.key_picture()), Vec2::ZERO, 30.0) {
            // One icon serves for every key, so only a tint tells them apart.
            let color = if display.keys.icon.is_empty() { key.color } else { colour.color() };
            counter(Sprite { color, ..key }, count, palette.text, left, scene);
        }
    }
    let (cast, board) = (&world.level_data.cast, &world.state.cast.board);
    for (_, variable, value) in cast.iter().flat_map(|cast| board.shared(&cast.variables)) {
        let how = Counter { shown: !variable.icon.is_empty(), icon: variable.icon.clone() };
        listed(&how, plain(""), value.to_string(), palette.text, left, scene);
    }
}

pub fn draw(world: &PlatformerWorld, keys: &dyn Fn(Button) -> String, scene: &mut Scene) {
    let palette = scene.palette();
    let (hero, left) = (world.hero(), &mut vec2(12.0, ROW));
    if hero.is_present() {
        let view = world.camera.shows(scene.clock.fract());
        draw_words(world, hero, view, scene.size.y / view.size().y, keys, scene);
    }
    let display = &world.level_data.tuning.display;
    let spare = hero.lives.saturating_sub(1).to_string();
    if !world.level_data.tuning.endless_lives {
        listed(
            &display.lives,
            icon("hero_icon", Vec2::ZERO, 32.0),
            spare,
            palette.text,
            left,
            scene,
        );
    }
    draw_shared(world, left, scene);
    let mine = Sprite { color: hero.player.color(), ..icon("item_mine", vec2(0.0, -16.0), 58.0) };
    let supplies = [
        (&display.dynamite, plain("item_dynamite"), hero.inventory.dynamite, false),
        (
            &display.glue,
            plain("item_glue"),
            hero.inventory.glue.into(),
            hero.machine() == Some(Machine::Tank),
        ),
        (&display.mines, mine, hero.inventory.mines.into(), false),
    ];
    for (how, picture, count, always) in supplies {
        if count > 0 || always {
            listed(how, picture, count.to_string(), palette.text, left, scene);
        }
    }
    let row = if left.x > 12.0 { ROW + 40.0 } else { ROW };
    draw_hearts(hero, &world.level_data, vec2(30.0, row), 32.0, scene);
    for (row, (picture, time, color)) in gauges(hero, &world.level_data).enumerate() {
        gauge(picture, time, color, vec2(scene.size.x - 12.0, ROW + 44.0 * row as f32), scene);
    }
    draw_story(world, keys, scene);
}

/// A row of hearts of this size from a place rightward, for a hero who has more than one.
pub fn draw_hearts(hero: &Hero, level_data: &LevelData, first: Vec2, side: f32, scene: &mut Scene) {
    let most = level_data.tuning.hero.hit_points;
    for heart in (0..most).filter(|_| most > 1) {
        let (at, is_lost) = (first + Vec2::X * side * heart as f32, heart >= hero.hearts.into());
        let usual = Sprite { frame: Frame::Still(is_lost.into()), ..icon("icon_heart", at, side) };
        let how = &level_data.tuning.display.hearts;
        let color = Color::WHITE.faded(if is_lost && !how.icon.is_empty() { 0.3 } else { 1.0 });
        how.icon(usual, at, side).into_iter().for_each(|it| scene.add(Sprite { color, ..it }));
    }
}

/// Whatever is running out: its picture, the ticks that are left of how many, and its colour.
pub fn gauges(
    hero: &Hero,
    level_data: &LevelData,
) -> impl Iterator<Item = (&'static str, (Ticks, Ticks), Color)> {
    let times = &level_data.tuning.times;
    let power = hero.power.map(|(power, left)| {
        let picture = match power {
            Power::Shield => "item_shield",
            Power::Lollipop => "item_lollipop",
            Power::Cloud => "item_drink",
            Power::Charge => "item_charge",
        };
        (picture, (left, power.lasts(level_data)), Color::MINT)
    });
    let balloon = secs(times.balloon);
    let gauges = [
        (hero.air < level_data.constants.air).then_some((
            "icon_air",
            (hero.air, level_data.constants.air),
            Color::SKY,
        )),
        power,
        (hero.inverted > 0)
            .then(|| ("item_inverter", (hero.inverted, secs(times.inverter)), Color::VIOLET)),
        (hero.flat > 0).then(|| ("hero_flat", (hero.flat, secs(times.flat)), Color::GOLD)),
        (hero.mode == crate::games::platformer::Mode::Balloon)
            .then(|| ("hero_balloon", (balloon.saturating_sub(hero.age), balloon), Color::GOLD)),
    ];
    let are_shown = level_data.tuning.display.gauges;
    gauges.into_iter().flatten().filter(move |_| are_shown)
}
