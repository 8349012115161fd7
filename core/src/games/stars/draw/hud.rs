//! What is shown round the moon: the meters, the hold's ring, the kit, hints, and the title scene.

use super::hints::hint;
use crate::base::math::{Rect, TICKS_PER_SECOND, clock_time, wave};
use crate::games::stars::buttons;
use crate::games::stars::model::raster::{CENTRE, RADIUS, SIZE};
use crate::games::stars::sim::powers::Timer;
use crate::games::stars::{Ink, Skill, StarsWorld};
use crate::scene::{Align, Color, Fit, Frame, Scene, Sprite, Text, TextStyle};
use crate::sim::button::Button;
use crate::sim::simulation::{Simulation, Status};
use glam::{Vec2, vec2};

/// A click here opens the menu.
pub const EARTH_BUTTON: Rect = Rect { min: vec2(1176.0, 24.0), max: vec2(1256.0, 104.0) };

fn note(text: &str, at: Vec2, size: f32, color: Color) -> Text {
    Text::new(text, at, size, color).styled(TextStyle::Plain)
}

pub fn draw(world: &StarsWorld, keys: &dyn Fn(Button) -> String, scene: &mut Scene) {
    let palette = scene.palette();
    scene.add(Sprite::named("icon_earth", EARTH_BUTTON.centre(), 68.0));
    draw_kit(world, keys, scene);
    let name = if world.free { "Free sweep" } else { &world.art.name };
    let display = &world.level_data.tuning.display;
    if display.name {
        let name = Text::new(name, vec2(28.0, 44.0), 30.0, palette.text);
        scene.add(name.aligned(Align::Left).within(350.0, 44.0));
    }
    if world.free {
        return;
    }
    let par = format!("{}   par {}", clock_time(world.tick), clock_time(world.level_data.moon.par));
    if display.time {
        scene.add(note(&par, vec2(28.0, 82.0), 20.0, palette.faint).aligned(Align::Left));
    }
    if world.stages.len() > 1 {
        let stage = format!("Stage {} of {}", world.stage + 1, world.stages.len());
        scene.add(note(&stage, vec2(1252.0, 132.0), 20.0, palette.faint).aligned(Align::Right));
    }
    match world.status() {
        Status::Running | Status::Left => {
            if display.meters {
                draw_meters(world, scene);
            }
            draw_hold(world, scene);
        }
        Status::Won => {
            scene.add(Sprite::new("boy_cheer".into(), vec2(1170.0, 840.0), vec2(160.0, 200.0)))
        }
        Status::Lost => {
            let color = palette.text.faded((world.after as f32 / 60.0).min(1.0));
            scene.add(
                note(&world.level_data.tuning.no_moon, CENTRE, 40.0, color).within(640.0, 300.0),
            );
        }
    }
    if let Some(hint) = hint(world, keys).filter(|_| display.hints) {
        let bubble = Rect::between(vec2(1040.0, 770.0), vec2(1266.0, 944.0));
        let ink = if let Some(frame) = scene.style.speech_frame.clone() {
            frame.draw(bubble, scene);
            palette.ink
        } else {
            scene.panel(bubble, 20.0, palette.panel.faded(0.85));
            palette.text
        };
        scene.add(note(&hint, bubble.centre(), 21.0, ink).within(200.0, 156.0));
    }
}

/// One of the tests that the pattern must pass.
struct Meter {
    label: &'static str,
    /// In percent.
    goal: f32,
    /// The judge's figure: 1 at the goal.
    share_of_goal: f32,
}

/// Those tests that this pattern can fail.
fn meters(world: &StarsWorld) -> Vec<Meter> {
    let (verdict, goal) = (world.verdict, &world.level_data.moon.goal);
    let zones = &world.level_data.rules.pattern.zones;
    let holes = zones.iter().filter(|zone| zone.ink == Ink::Hole).count();
    let patches_count = zones.len() - holes > 1 || goal.each_patch > goal.covered;
    let all = [
        ("Tidy", goal.tidy, verdict.tidy, true),
        ("Covered", goal.covered, verdict.covered, true),
        (
            "Darkest patch",
            goal.each_patch,
            verdict.worst_patch,
            patches_count && zones.len() > holes,
        ),
        ("Holes clear", 100.0 - goal.holes, verdict.worst_hole, holes > 0 && goal.holes < 100.0),
    ];
    let meter = |(label, goal, share_of_goal, counts): (_, _, _, bool)| {
        counts.then_some(Meter { label, goal, share_of_goal })
    };
    all.into_iter().filter_map(meter).collect()
}

fn draw_meters(world: &StarsWorld, scene: &mut Scene) {
    const WIDTH: f32 = 170.0;
    /// Keeps an exact 90 from being rounded down to 89.
    const FLOAT_ERROR: f32 = 1e-4;
    let palette = scene.palette();
    for (row, meter) in meters(world).into_iter().enumerate() {
        let (at, is_met) = (vec2(28.0, 120.0 + 45.0 * row as f32), meter.share_of_goal >= 1.0);
        let percent = meter.share_of_goal * meter.goal + FLOAT_ERROR;
        let color = if is_met { Color::MINT } else { palette.chosen };
        scene.add(note(meter.label, at, 18.0, palette.faint).aligned(Align::Left));
        let figure = format!("{}%", percent as u32);
        scene.add(note(&figure, at + vec2(WIDTH, 0.0), 18.0, color).aligned(Align::Right));
        let bar = Rect::at(at + vec2(0.0, 14.0), vec2(WIDTH, 12.0));
        scene.panel(bar, 6.0, palette.highlight.faded(0.6));
        scene.bar(bar, percent / 100.0, 6.0, color);
        let mark = vec2(bar.min.x + WIDTH * meter.goal / 100.0, bar.centre().y);
        scene.panel(Rect::centred(mark, vec2(7.0, 18.0)), 2.0, palette.shade);
        scene.panel(Rect::centred(mark, vec2(3.0, 18.0)), 1.5, Color::WHITE);
        if is_met {
            let beside = vec2(bar.max.x + 16.0, bar.centre().y);
            scene.add(Sprite { color, ..Sprite::named("star", beside, 20.0) });
        }
    }
}

fn draw_hold(world: &StarsWorld, scene: &mut Scene) {
    const BEADS: u32 = 180;
    let palette = scene.palette();
    let lit = world.held * BEADS / world.hold();
    let color = if world.verdict.is_formed() { palette.chosen } else { Color::CORAL };
    let place = |bead: u32| {
        CENTRE
            + Vec2::from_angle(std::f32::consts::TAU * bead as f32 / BEADS as f32)
                .rotate(Vec2::NEG_Y)
                * (RADIUS + 13.0)
    };
    (0..lit).for_each(|bead| scene.add(Sprite::glow(place(bead), 46.0, color.faded(0.4))));
    for bead in (0..BEADS).filter(|_| world.held > 0) {
        scene.add(Sprite {
            color: if bead < lit { color } else { palette.faint.faded(0.25) },
            ..Sprite::named("disc", place(bead), 7.0)
        });
    }
}

/// The middle of the badge of a skill, or after those, of the spell.
fn badge_at(index: usize) -> Vec2 {
    vec2(56.0, SIZE.y - 54.0 - 78.0 * index as f32)
}

pub fn button_at(world: &StarsWorld, at: Vec2) -> Option<Button> {
    let spell = world.level_data.tuning.spell(world.powers.broom).map(|_| buttons::SPELL);
    let buttons = world.powers.skills.iter().map(|skill| skill.button()).chain(spell);
    (0..)
        .zip(buttons)
        .find(|(index, _)| badge_at(*index).distance(at) < 39.0)
        .map(|(_, button)| button)
}

fn draw_kit(world: &StarsWorld, keys: &dyn Fn(Button) -> String, scene: &mut Scene) {
    let palette = scene.palette();
    let powers = &world.powers;
    let timer = |skill: &Skill| match skill {
        Skill::TimeBell => powers.bell,
        Skill::Lantern => powers.lantern,
        Skill::GravityTrigger => Timer { active: powers.ghostly.into(), cooling: 0 },
    };
    let spell = world
        .level_data
        .tuning
        .spell(powers.broom)
        .map(|_| (powers.broom.picture(), "Spell", buttons::SPELL, powers.spell));
    let slots = powers
        .skills
        .iter()
        .map(|skill| (skill.picture(), skill.label(), skill.button(), timer(skill)))
        .chain(spell);
    for (index, (picture, name, button, timer)) in slots.enumerate() {
        let (at, waiting) = (badge_at(index), timer.active == 0 && timer.cooling > 0);
        if timer.active > 0 {
            scene.add(Sprite::glow(at, 150.0, palette.chosen.faded(0.6)));
        }
        scene.panel(Rect::centred(at, Vec2::splat(68.0)), 34.0, palette.panel);
        let icon = Sprite { fit: Fit::Contain, ..Sprite::named(picture, at, 52.0) };
        scene.add(Sprite { color: Color::WHITE.faded(if waiting { 0.25 } else { 1.0 }), ..icon });
        if waiting {
            scene.add(Text::new(
                timer.cooling.div_ceil(TICKS_PER_SECOND).to_string(),
                at,
                26.0,
                palette.text,
            ));
        }
        scene.add(
            Text::new(keys(button), at + vec2(44.0, -12.0), 21.0, palette.chosen)
                .aligned(Align::Left),
        );
        scene.add(note(name, at + vec2(44.0, 13.0), 17.0, palette.faint).aligned(Align::Left));
    }
}

/// The moon's top, with the boy on one side of the menu and his grandfather on the other.
pub fn draw_title(scene: &mut Scene) {
    const FRAMES: [u32; 12] = [0, 1, 2, 1, 0, 1, 2, 1, 0, 1, 2, 3];
    scene.add(Sprite::new("title_keeper".into(), vec2(400.0, 300.0), vec2(800.0, 600.0)));
    scene.add(Sprite::glow(
        vec2(400.0, 560.0),
        900.0,
        Color::GOLD.faded(0.16 + 0.03 * wave(scene.clock / 200.0)),
    ));
    for (name, at, size, pace) in [
        ("boy", vec2(150.0, 390.0), vec2(160.0, 200.0), 18.0),
        ("grandfather", vec2(640.0, 370.0), vec2(200.0, 240.0), 24.0),
    ] {
        let frame = Frame::Still(FRAMES[(scene.clock / pace) as usize % FRAMES.len()]);
        scene.add(Sprite { frame, ..Sprite::new(name.into(), at, size) });
    }
}
