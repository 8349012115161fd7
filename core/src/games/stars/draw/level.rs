//! How the moon, its stars and the broom are drawn.

use super::ground;
use crate::base::math::wave;
use crate::base::rng::Rng;
use crate::base::sort::SharedSort;
use crate::games::stars::model::ground::Ground;
use crate::games::stars::model::raster::{self, CENTRE, RADIUS, SQUARE};
use crate::games::stars::model::settings::MOST_STARS;
use crate::games::stars::model::{slots, stages};
use crate::games::stars::objects::{BandKind, SpotKind};
use crate::games::stars::sim::broom::{Head, WIDEST};
use crate::games::stars::sim::level_state::{EATEN_IN, FADES_FOR, Phase, Star};
use crate::games::stars::sim::opening;
use crate::games::stars::sim::powers::Powers;
use crate::games::stars::sim::world::KINDLES;
use crate::games::stars::{Broom, Ink, Pattern, StarsSettings, StarsWorld, Tuning};
use crate::model::level::Level;
use crate::scene::{Color, Frame, Image, Item, Scene, Sprite};
use crate::schema;
use crate::sim::simulation::{Simulation, Status};
use glam::{Vec2, vec2};
use smol_str::SmolStr;
use std::sync::{Arc, OnceLock};

/// A star's points reach beyond its round body.
const SPRITE_RADII: f32 = 2.5;

/// A stage's pattern as pictures. They are made when first drawn, which a bot's worlds never are.
pub struct Art {
    pub name: SmolStr,
    pattern: Arc<Pattern>,
    pictures: OnceLock<Pictures>,
}

struct Pictures {
    outline: Arc<Image>,
    solid: Arc<Image>,
    edge: Arc<Image>,
}

impl Art {
    pub fn new(name: &SmolStr, pattern: &Arc<Pattern>) -> Self {
        Self { name: name.clone(), pattern: pattern.clone(), pictures: OnceLock::new() }
    }

    fn pictures(&self) -> &Pictures {
        let Self { pattern, pictures, .. } = self;
        pictures.get_or_init(|| Pictures {
            outline: pattern.image(0.13),
            solid: pattern.image(0.8),
            edge: pattern.edge(),
        })
    }

    /// Over the stars, which would hide it.
    pub fn draw_edge(&self, opacity: f32, scene: &mut Scene) {
        let (image, color) = (self.pictures().edge.clone(), Color::WHITE.faded(0.6 * opacity));
        scene.add(Item::Image { image, rect: SQUARE, color, additive: false });
    }

    /// `blaze` runs from 0 in play to 1 once it is won.
    pub fn draw_ground(&self, glow: f32, blaze: f32, scene: &mut Scene) {
        scene.add(Sprite::glow(
            CENTRE,
            RADIUS * 3.4,
            Color::INDIGO.mixed(Color::GOLD, 0.25 * glow + 0.45 * blaze).faded(0.6),
        ));
        scene.add(Sprite::named("moon_ground", CENTRE, 2.0 * RADIUS));
        let Pictures { outline, solid, .. } = self.pictures();
        for (image, opacity) in [(outline, 0.62), (solid, 0.1 * glow + 0.55 * blaze)] {
            scene.add(Item::Image {
                image: image.clone(),
                rect: SQUARE,
                color: Color::WHITE.faded(opacity),
                additive: true,
            });
        }
    }
}

/// A star as it is drawn.
pub struct Shown {
    pub serial: u32,
    pub ink: Ink,
    pub giant: bool,
    pub at: Vec2,
    pub radius: f32,
    pub opacity: f32,
    /// From 0 to 1, how much brighter than usual it is.
    pub shine: f32,
    pub tint: Color,
}

impl Shown {
    pub fn at_rest(serial: u32, ink: Ink, giant: bool, at: Vec2, radius: f32) -> Self {
        Self { serial, ink, giant, at, radius, opacity: 1.0, shine: 0.1, tint: Color::WHITE }
    }
}

pub fn draw_stars(mut stars: Vec<Shown>, scene: &mut Scene) {
    stars.shared_sort_by_key(|star| (star.giant, star.ink as u8));
    let clock = scene.clock;
    let twinkle = |star: &Shown| {
        wave(clock / (110.0 + (star.serial % 53) as f32 * 2.0) + star.serial as f32 * 0.618)
    };
    for star in &stars {
        let light = (0.2 + 0.06 * twinkle(star) + 0.22 * star.shine) * star.opacity;
        scene.add(Sprite::glow(
            star.at,
            star.radius * (6.0 + 2.0 * star.shine),
            star.ink.color().faded(light),
        ));
    }
    for star in &stars {
        let picture =
            if star.giant && star.ink == Ink::Plain { "star_giant" } else { star.ink.picture() };
        let tilt = (star.serial as f32 * 0.37).fract() - 0.5;
        // Rolling along, by how far it has come.
        let roll = if star.giant {
            0.3 * tilt
        } else {
            1.2 * tilt + 0.4 * wave((star.at.x + star.at.y) / 160.0)
        };
        scene.add(Sprite {
            angle: roll,
            scale: Vec2::splat(0.96 + 0.06 * twinkle(star) + 0.08 * star.shine),
            frame: if star.giant { Frame::Animated(star.serial * 17) } else { Frame::Still(0) },
            color: star.tint.faded(star.opacity),
            flash: 0.3 * star.shine,
            ..Sprite::named(picture, star.at, star.radius * SPRITE_RADII)
        });
    }
}

fn draw_snow(count: u32, scene: &mut Scene) {
    let mut rng = Rng::cosmetic(7);
    for _ in 0..count {
        let (across, pace, phase) =
            (rng.between(-1.0, 1.0), rng.between(0.25, 0.6), rng.between(0.0, 1.0));
        let down = (phase * 2.0 * RADIUS + scene.clock * pace) % (2.0 * RADIUS) - RADIUS;
        let at = vec2(across * RADIUS + 18.0 * wave(scene.clock / 240.0 + phase), down);
        let color = Color::WHITE.faded(0.7 * ((RADIUS - at.length()) / 40.0).clamp(0.0, 1.0));
        scene.add(Sprite {
            color,
            angle: scene.clock * pace / 30.0,
            ..Sprite::named("star_snow", CENTRE + at, 11.0)
        });
    }
}

pub fn draw_moon(world: &StarsWorld, blend: f32, scene: &mut Scene) {
    let (level_data, powers) = (&world.level_data, &world.powers);
    let glow = world.held as f32 / world.hold() as f32;
    let risen = if world.status() == Status::Won {
        (world.after as f32 / KINDLES as f32).min(1.0)
    } else {
        0.0
    };
    let flare = if risen > 0.0 {
        (1.0 - (world.after as f32 - KINDLES as f32).abs() / 90.0).max(0.0)
    } else {
        0.0
    };
    world.art.draw_ground(glow, risen * risen * (0.3 + 0.7 * flare * flare), scene);

    ground::draw_low(&level_data.ground, powers.ghostly, scene);

    let lantern = (powers.lantern.active as f32 / 20.0).min(1.0);
    let shown = |star: &Star| {
        let opacity = match star.phase {
            Phase::Flying { age: ..0, .. } => return None,
            Phase::Fading(left) => left as f32 / FADES_FOR as f32,
            Phase::Eaten(left) => left as f32 / EATEN_IN as f32,
            Phase::Loose if powers.ghostly => 0.7,
            _ => 1.0,
        };
        let astray =
            !world.free && !star.judged.is_some_and(|judged| level_data.rules.is_tidy(judged));
        let soaked = star.soaked as f32 / level_data.tuning.recolour_after as f32;
        let becoming = level_data
            .rules
            .pattern
            .ink_at(star.at)
            .filter(|_| soaked > 0.0)
            .map_or(Color::WHITE, |ink| Color::WHITE.mixed(ink.color(), soaked));
        Some(Shown {
            serial: star.serial,
            ink: star.ink,
            giant: star.giant,
            at: star.before.lerp(star.at, blend),
            radius: level_data.rules.radius(star.giant),
            opacity: opacity * if astray { 0.72 } else { 1.0 - 0.55 * lantern },
            shine: (star.velocity.length() / 350.0)
                .min(1.0)
                .max(0.15 * risen + 0.85 * flare * flare)
                .max(if astray { lantern } else { 0.0 }),
            tint: if powers.bell.active > 0 {
                Color::WHITE.mixed(Color::SKY, 0.45)
            } else {
                becoming
            },
        })
    };
    draw_stars(world.field.stars.iter().filter_map(shown).collect(), scene);
    world.art.draw_edge(1.0 - risen, scene);
    if risen < 1.0 {
        let time = (f64::from(world.tick) + f64::from(blend) - 1.0).max(0.0);
        ground::draw_shade(&level_data.ground, lantern.max(risen), scene);
        ground::draw_wind(&level_data.ground, time, scene);
    }
    if lantern > 0.0 {
        draw_lantern_marks(world, lantern, scene);
    }
    draw_snow(level_data.moon.snowy, scene);
}

/// A ring round each stray star, and a dot on each dark place.
fn draw_lantern_marks(world: &StarsWorld, opacity: f32, scene: &mut Scene) {
    let (rules, pulse) = (&world.level_data.rules, 1.0 + 0.12 * wave(scene.clock / 40.0));
    for star in world
        .field
        .stars
        .iter()
        .filter(|star| !world.free && star.judged.is_some_and(|judged| !rules.is_tidy(judged)))
    {
        let ring = Sprite::named("ring", star.at, rules.radius(star.giant) * 4.0);
        scene.add(Sprite { color: Color::CORAL.faded(opacity), scale: Vec2::splat(pulse), ..ring });
    }
    for at in world
        .level_data
        .cradles
        .iter()
        .filter(|at| rules.pattern.ink_at(**at).is_some() && !world.field.judge.is_lit(**at))
    {
        scene.add(Sprite {
            color: Color::SKY.faded(opacity),
            scale: Vec2::splat(pulse),
            ..Sprite::named("spark", *at, 16.0)
        });
    }
}

pub fn draw_broom(head: &Head, powers: &Powers, tuning: &Tuning, blend: f32, scene: &mut Scene) {
    /// From the head to the middle of the broom's picture, along the handle.
    const TO_MIDDLE: f32 = 90.0;
    const TO_BOY: f32 = 196.0;

    let at = head.before.lerp(head.at, blend);
    if powers.spell.active > 0 {
        let reach = 2.0 * tuning.reach;
        scene.add(Sprite::glow(
            at,
            reach * 1.6,
            if powers.broom == Broom::BlackHole { Color::VIOLET } else { Color::GOLD }.faded(0.45),
        ));
        let picture = if powers.broom == Broom::BlackHole { "vortex" } else { "ring" };
        scene.add(Sprite {
            angle: scene.clock / 9.0,
            color: Color::WHITE.faded(0.8),
            ..Sprite::named(picture, at, reach)
        });
    }
    let lift = if head.down { 0.0 } else { 1.0 };
    let broom = Sprite {
        angle: Vec2::NEG_Y.angle_to(head.facing),
        scale: vec2(head.width / WIDEST, 1.0) * (1.0 + 0.05 * lift),
        ..Sprite::new(
            powers.broom.picture().into(),
            at - head.facing * TO_MIDDLE,
            vec2(160.0, 240.0),
        )
    };
    scene.add(Sprite {
        at: broom.at + vec2(3.0, 4.0) * (1.0 + 2.5 * lift),
        color: Color::NIGHT.faded(0.3),
        ..broom.clone()
    });
    let (angle, color) = (broom.angle, Color::WHITE.faded(1.0 - 0.2 * lift));
    scene.add(Sprite { color, ..broom });
    // His steps follow the ground that he covers.
    let stride = Frame::Still(((at.x + at.y).abs() / 26.0) as u32 % 4);
    let boy = Sprite::new("boy_sweeping".into(), at - head.facing * TO_BOY, vec2(96.0, 128.0));
    scene.add(Sprite { angle, color, frame: stride, ..boy });
}

/// The stage that is being edited as it will look when it is formed, with all that is on the moon.
pub fn draw_layout(level: &Level, moon: &StarsSettings, tuning: &Tuning, scene: &mut Scene) {
    let ground = Ground::laid_out(level);
    draw_formed(level, stages::shown(level), moon, tuning, &ground, scene);
    ground::draw_shade(&ground, 0.4, scene);
    for (band, route) in ground.bands.iter().filter(|(band, _)| band.kind == BandKind::Wind) {
        let middle = route.outline().min_by_key(|at| at.distance(CENTRE) as u32);
        let (from, to) = (route.along(0.0), route.along(route.duration()));
        let at = middle.filter(|at| raster::on_moon(*at)).unwrap_or(from.midpoint(to));
        scene.add(Sprite {
            angle: (to - from).to_angle(),
            ..Sprite::named("gust", at, 1.1 * band.width)
        });
    }
    ground.spots(SpotKind::Heap).for_each(|heap| scene.add(heap.sprite()));
    draw_snow(moon.snowy, scene);
}

/// The moon as it will look when won, for the guidebook.
pub fn goal(level: &Level, tuning: &Tuning) -> Scene {
    let (level, mut scene) = (level.clamped(), Scene::new(raster::SIZE, 0.0));
    if let Some((moon, last)) = level.settings.get().zip(stages::all(&level).pop()) {
        let (tuning, ground) = (schema::clamped(tuning), Ground::laid_out(&level));
        draw_formed(&level, last, moon, &tuning, &ground, &mut scene);
    }
    scene
}

fn draw_formed(
    level: &Level,
    stage: u32,
    moon: &StarsSettings,
    tuning: &Tuning,
    ground: &Ground,
    scene: &mut Scene,
) {
    let pattern = Arc::new(Pattern::at_stage(level, stage));
    Art::new(&level.name, &pattern).draw_ground(0.0, 0.3, scene);
    ground::draw_low(ground, false, scene);
    // With as many stars as the lent broom's spell will have left.
    let mut moon = moon.clone();
    if matches!(moon.offer.lent, Broom::Star | Broom::BlackHole) {
        let share = moon.star_area(tuning) / pattern.area().max(1.0);
        moon.stars = ((moon.stars as f32 * share.clamp(0.45, 0.7) / share) as u32).min(MOST_STARS);
    }
    (moon.start_inner, moon.start_outer) = (0.0, RADIUS);
    let seeds = opening::seeds(&moon, tuning, (&pattern, &Ground::default()), &mut Rng::new(0));
    let stars: Vec<_> =
        seeds.iter().map(|seed| (seed.ink, seed.at)).filter(|_| pattern.area() > 0.0).collect();
    let mut slots = slots::assign(&pattern, &stars, 1);
    let giants = (0..stars.len()).filter(|index| seeds[*index].giant);
    slots::seat_giants(&pattern, giants, &mut slots, moon.radius * tuning.giant.size);
    let shown = slots.into_iter().zip(seeds).zip(0..).map(|((at, seed), serial)| {
        Shown::at_rest(serial, seed.ink, seed.giant, at, moon.radius * tuning.kind(seed.giant).size)
    });
    draw_stars(shown.filter(|star| raster::on_moon(star.at)).collect(), scene);
}
