//! The shooter at its busiest: bullets with steps, crowds of enemies, and a long stage's timeline.

use crate::frames::{FULL_HD, frames};
use crate::measure::{Outcome, least, percentile, row, spread};
use crate::storm;
use crate::window::{Window, idle_device, press};
use egui::{Event, vec2};
use std::path::Path;
use std::sync::Arc;
use triptych_core::base::format::Stored;
use triptych_core::base::math::Rect;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::sim::event::Events;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation;
use triptych_player::audio::Mixer;
use triptych_player::render::Gpu;
use triptych_player::run::Run;

/// Every bullet is turning or changing speed in every tick of its life.
const WEAVING: &str = r#"(format: 1, levels: [], tuning: Shooter(weapons: {
    "drop": (),
    "weave": (pattern: Spiral, count: 108, speed: 1.5, timing: Steady, every: 2, steps: [
        Repeat(times: 100, steps: [
            Speed(to: 0.75, over: 20, then: Meanwhile), Turn(by: 40.0, over: 20),
            Speed(to: 1.5, over: 20, then: Meanwhile), Turn(by: -40.0, over: 20),
        ]),
    ]),
}))"#;
const BOSS: &str = r#"(format: 1, settings: Shooter(speed: 0.0), objects: {
    "boss": Boss(at: (400.0, 280.0), health: 100000, phases: [(weapons: ["weave"])], roaming: (turn_one_in: 0)),
})"#;

fn unharmed() -> Setup {
    Setup { invincible: true, ..Setup::default() }
}

fn bullets() -> Outcome {
    let game = Game::from_bytes("game", WEAVING.as_bytes())?;
    let room = Level::from_bytes("room", BOSS.as_bytes())?;
    let mut run = Run::new(Arc::new(game), Arc::new(room), unharmed());
    run.advance(600.0, |_| storm::FIRE, &mut Mixer::silent());
    let [ours, _] =
        frames(&pollster::block_on(Gpu::off_screen())?, FULL_HD, &mut run, |_| storm::FIRE);
    let count = storm::bullets(&run.scene(&Default::default()));
    row(&format!("A frame of the shooter, with {count} bullets that have steps"), spread(&ours));
    Ok(())
}

/// Milliseconds a tick, in waves of ten that fly a loop and fire while the hero fires at them.
fn tick_among(enemies: usize) -> Outcome<f64> {
    const TICKS: usize = 600;
    let wave = |number: usize| {
        let (x, y) = (300 + number * 37 % 200, 60 + number * 53 % 200);
        format!(
            r#""w{number}": Formation(at: ({x}.0, {y}.0), columns: 10, rows: 1, entry: "loop"),"#
        )
    };
    let text = format!(
        r#"(format: 1, settings: Shooter(), objects: {{ {} "loop": Path(relative: true, closed: true,
        end: Loop, points: [(at: (0.0, 0.0)), (at: (90.0, 60.0)), (at: (-90.0, 60.0))]) }})"#,
        String::from_iter((0..enemies / 10).map(wave))
    );
    let level = Level::from_bytes("crowd", text.as_bytes())?;
    let first = simulation::start(&level, level.kind().default_tuning(), &unharmed());
    let time = least(|| {
        let mut world = first.clone();
        (0..TICKS).for_each(|_| world.step(&[storm::FIRE], &mut Events::default()));
        world
    });
    Ok(time / TICKS as f64)
}

/// The slowest frame of dragging a point of a path that is shown at the timeline's moment.
fn drag_a_point(window: &mut Window) -> Option<f64> {
    let editor = window.app.editor()?;
    let before = editor.session.level()?.clone();
    let room = Rect::of_size(before.size());
    let shown = before.paths().filter(|(id, _)| editor.session.can_pick(*id));
    let shown = shown.filter(|(_, path)| !path.relative);
    let points = shown.flat_map(|(_, path)| &path.points).filter(|point| room.contains(point.at));
    let places = Vec::from_iter(points.map(|point| editor.on_screen(point.at)));
    // An enemy may lie over a point.
    places.into_iter().find_map(|from| drag_from(from, &before, window))
}

fn drag_from(from: egui::Pos2, before: &Level, window: &mut Window) -> Option<f64> {
    window.frame([Event::PointerMoved(from)]);
    window.frame([press(from, true)]);
    let times =
        [12.0, 24.0, 36.0].map(|x| window.frame([Event::PointerMoved(from + vec2(x, 0.0))]));
    let after = window.app.editor()?.session.level()?.clone();
    window.frame([Event::PointerMoved(from)]);
    window.frame([press(from, false)]);
    let has_moved = before.paths().zip(after.paths()).any(|(before, after)| before != after);
    has_moved.then(|| percentile(&times, 100))
}

fn timeline(file: &str) -> Outcome {
    const MOMENTS: u16 = 100;
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../levels/shmup");
    let mut window = Window::open(&idle_device(), &folder.join(file))?;
    (0..5).for_each(|_| _ = window.frame([]));
    let rail = window.find("Timeline").ok_or("no timeline")?.shrink(8.0);
    // Backwards, so that each moment is worked out from the start.
    let places = (1..=MOMENTS).rev().map(|step| f32::from(step) / f32::from(MOMENTS));
    let places = Vec::from_iter(places.map(|share| rail.lerp_inside(vec2(share, 0.5))));
    // The first pass rasterises the pictures.
    places.iter().for_each(|at| _ = window.click(*at));
    let jumps = Vec::from_iter(places.iter().map(|at| window.click(*at)));
    let edits = Vec::from_iter(places.iter().filter_map(|at| {
        window.click(*at);
        drag_a_point(&mut window)
    }));
    if edits.is_empty() {
        return Err("no path was moved".into());
    }
    for (what, times) in [("going to a moment", jumps), ("dragging a path's point there", edits)] {
        let [usual, worst] = [50, 100].map(|rank| percentile(&times, rank));
        row(
            &format!("A frame of the editor on Petrel's {file}, {what}"),
            format!("{usual:.1} ms; {worst:.1} ms at worst, of {}", times.len()),
        );
    }
    Ok(())
}

pub fn measure() -> Outcome {
    bullets()?;
    let (few, many) = (tick_among(500)?, tick_among(5000)?);
    row(
        "Ten times the enemies, 500 to 5,000",
        format!("{:.1} × the time of a tick ({many:.2} ms)", many / few),
    );
    ["morning-mail.ron", "lamplight.ron"].into_iter().try_for_each(timeline)
}
