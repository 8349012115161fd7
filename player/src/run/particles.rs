//! Sparks, smoke, shake and flashes: what each kind of event looks like.

use triptych_core::base::math::{Rect, wave};
use triptych_core::base::rng::Rng;
use triptych_core::scene::{Color, Frame, Scene, Sprite, Text};
use triptych_core::sim::event::{Event, EventKind};
use triptych_core::{Vec2, format_smolstr, vec2};

const MOST_PARTICLES: usize = 1200;
/// A picture with several frames is played once.
const TICKS_A_FRAME: f32 = 4.0;
const DRAG: f32 = 0.93;

const FESTIVE: &[Color] = &[Color::GOLD, Color::CORAL, Color::MINT, Color::SKY, Color::VIOLET];
const FIERY: &[Color] = &[Color::GOLD, Color::CORAL, Color::hex(0xff9f45)];
const RED: &[Color] = &[Color::RED, Color::CORAL];
const COOL: &[Color] = &[Color::SKY, Color::MINT, Color::MOON];
const STARRY: &[Color] = &[Color::GOLD, Color::MOON];
const PALE: &[Color] = &[Color::MOON];
const WHITE: &[Color] = &[Color::WHITE];
const WET: &[Color] = &[Color::WHITE, Color::SKY];
const GOOEY: &[Color] = &[Color::hex(0xd9f2c4)];
const ROCKY: &[Color] = &[Color::EARTH, Color::hex(0xb98a6a)];

/// Particles thrown out from one place.
#[derive(Clone, Copy)]
struct Burst {
    picture: &'static str,
    count: u32,
    size: f32,
    /// The fastest, in pixels a tick.
    speed: f32,
    life: f32,
    colors: &'static [Color],
    gravity: f32,
    /// Its scale at the start and at the end of its life.
    scale: [f32; 2],
    additive: bool,
}

const fn sparks(count: u32, size: f32, speed: f32, life: f32, colors: &'static [Color]) -> Burst {
    Burst {
        picture: "spark",
        count,
        size,
        speed,
        life,
        colors,
        gravity: 0.03,
        scale: [1.0, 0.2],
        additive: true,
    }
}

const fn stars(count: u32, size: f32, speed: f32, life: f32, colors: &'static [Color]) -> Burst {
    Burst {
        picture: "star",
        additive: false,
        gravity: 0.05,
        ..sparks(count, size, speed, life, colors)
    }
}

const fn rubble(count: u32, size: f32, speed: f32) -> Burst {
    Burst {
        picture: "chip",
        gravity: 0.2,
        scale: [1.0, 0.6],
        ..stars(count, size, speed, 45.0, ROCKY)
    }
}

const fn puffs(count: u32, size: f32, speed: f32, life: f32) -> Burst {
    Burst { picture: "fx_puff", gravity: -0.04, ..stars(count, size, speed, life, WHITE) }
}

/// One shape that swells to `reach` pixels across where it is.
const fn bloom(picture: &'static str, reach: f32, life: f32, colors: &'static [Color]) -> Burst {
    const SIZE: f32 = 96.0;
    Burst {
        picture,
        gravity: 0.0,
        scale: [0.3 * reach / SIZE, reach / SIZE],
        ..sparks(1, SIZE, 0.0, life, colors)
    }
}

/// The bursts of an event, and how hard it shakes the picture, in pixels.
fn recipe(kind: EventKind) -> (Vec<Burst>, f32) {
    match kind {
        EventKind::HeroFired => {
            (vec![bloom("glow", 56.0, 9.0, COOL), sparks(3, 10.0, 2.0, 14.0, FESTIVE)], 0.0)
        }
        EventKind::FoeFired => (vec![bloom("glow", 44.0, 10.0, FIERY)], 0.0),
        EventKind::Hit => (vec![sparks(7, 14.0, 4.0, 20.0, FIERY), rubble(2, 8.0, 3.0)], 1.0),
        EventKind::CriticalHit => {
            (vec![bloom("ring", 170.0, 22.0, FIERY), stars(14, 20.0, 8.0, 38.0, FIERY)], 6.0)
        }
        EventKind::Deflected => (vec![sparks(4, 12.0, 2.0, 20.0, PALE)], 0.0),
        EventKind::Destroyed => (
            vec![
                bloom("glow", 130.0, 16.0, FIERY),
                bloom("ring", 84.0, 18.0, FESTIVE),
                rubble(5, 10.0, 3.5),
                stars(9, 13.0, 5.0, 44.0, FESTIVE),
                sparks(12, 14.0, 6.0, 32.0, FESTIVE),
            ],
            1.5,
        ),
        EventKind::Toppled => (
            vec![
                bloom("glow", 520.0, 40.0, FIERY),
                bloom("ring", 460.0, 40.0, PALE),
                bloom("ring", 280.0, 50.0, FIERY),
                rubble(22, 20.0, 9.0),
                stars(40, 24.0, 15.0, 90.0, FESTIVE),
                sparks(50, 22.0, 17.0, 70.0, FESTIVE),
            ],
            12.0,
        ),
        EventKind::Crumbled => {
            (vec![Burst { picture: "disc", gravity: -0.01, ..stars(4, 9.0, 1.6, 26.0, PALE) }], 0.0)
        }
        EventKind::Collected => {
            (vec![bloom("ring", 130.0, 24.0, COOL), stars(10, 13.0, 5.0, 32.0, COOL)], 0.0)
        }
        EventKind::Shielded => {
            (vec![bloom("ring", 170.0, 22.0, COOL), sparks(18, 16.0, 7.0, 30.0, COOL)], 4.0)
        }
        EventKind::LifeLost => {
            (vec![bloom("glow", 260.0, 26.0, RED), stars(20, 17.0, 8.0, 46.0, FESTIVE)], 9.0)
        }
        EventKind::Disaster => (
            vec![
                bloom("glow", 1500.0, 150.0, &[Color::RED]),
                bloom("glow", 600.0, 80.0, RED),
                bloom("ring", 900.0, 60.0, RED),
                rubble(30, 20.0, 14.0),
                sparks(90, 30.0, 22.0, 110.0, RED),
            ],
            18.0,
        ),
        EventKind::Warning => (vec![bloom("ring", 480.0, 36.0, RED)], 5.0),
        EventKind::Twinkle => {
            (vec![Burst { gravity: 0.0, ..sparks(3, 20.0, 3.0, 34.0, STARRY) }], 0.0)
        }
        EventKind::Magic => {
            (vec![bloom("ring", 300.0, 36.0, STARRY), sparks(16, 22.0, 9.0, 46.0, STARRY)], 0.0)
        }
        EventKind::Blaze => (
            vec![
                bloom("glow", 1700.0, 110.0, STARRY),
                bloom("ring", 1500.0, 90.0, STARRY),
                sparks(140, 34.0, 44.0, 170.0, STARRY),
            ],
            0.0,
        ),
        EventKind::Quake => (Vec::new(), 10.0),
        EventKind::Dust => (vec![puffs(4, 18.0, 1.8, 20.0)], 0.0),
        EventKind::Puff => (vec![puffs(9, 34.0, 3.6, 28.0)], 0.0),
        EventKind::Thud => (vec![puffs(8, 26.0, 4.5, 24.0)], 4.0),
        EventKind::Splash => (
            vec![Burst { picture: "fx_drop", gravity: 0.3, ..stars(12, 20.0, 7.0, 26.0, WET) }],
            0.0,
        ),
        EventKind::Bubble => (
            vec![Burst {
                picture: "fx_bubble",
                gravity: -0.1,
                scale: [0.7, 0.7],
                ..stars(3, 16.0, 1.5, 36.0, WHITE)
            }],
            0.0,
        ),
        EventKind::Splat => (
            vec![Burst { picture: "fx_drop", gravity: 0.25, ..stars(7, 18.0, 4.5, 22.0, GOOEY) }],
            0.0,
        ),
        EventKind::Sparkle => {
            (vec![bloom("ring", 90.0, 18.0, STARRY), stars(7, 14.0, 4.5, 28.0, STARRY)], 0.0)
        }
        EventKind::Exploded => {
            let ball = Burst {
                picture: "fx_blast",
                scale: [1.0, 1.0],
                gravity: 0.0,
                ..stars(1, 128.0, 0.0, 28.0, WHITE)
            };
            (
                vec![
                    bloom("glow", 240.0, 18.0, FIERY),
                    puffs(6, 36.0, 5.0, 36.0),
                    ball,
                    rubble(5, 10.0, 7.0),
                ],
                5.0,
            )
        }
        EventKind::Blasted => (
            vec![
                bloom("glow", 800.0, 34.0, FIERY),
                bloom("ring", 520.0, 28.0, PALE),
                rubble(24, 16.0, 16.0),
            ],
            14.0,
        ),
        EventKind::Scored(_) | EventKind::Heard | EventKind::Rule(_) => (Vec::new(), 0.0),
    }
}

struct Particle {
    burst: Burst,
    at: Vec2,
    velocity: Vec2,
    spin: f32,
    color: Color,
    age: f32,
    life: f32,
}

struct Popup {
    points: u32,
    at: Vec2,
    age: f32,
}

impl Popup {
    const LIFE: f32 = 42.0;
}

pub struct Particles {
    rng: Rng,
    particles: Vec<Particle>,
    popups: Vec<Popup>,
    shake: f32,
    /// The opacity of a red wash over everything.
    flash: f32,
}

impl Particles {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::cosmetic(seed),
            particles: Vec::new(),
            popups: Vec::new(),
            shake: 0.0,
            flash: 0.0,
        }
    }

    pub fn show(&mut self, event: &Event) {
        let (bursts, shake) = recipe(event.kind);
        self.shake = self.shake.max(shake);
        match event.kind {
            EventKind::Scored(points) => {
                // Scores that come close together are shown as one sum.
                let near = self.popups.extract_if(.., |popup| popup.at.distance(event.at) < 44.0);
                let points = near.fold(points, |sum, popup| sum.saturating_add(popup.points));
                self.popups.push(Popup { points, at: event.at, age: 0.0 });
            }
            EventKind::LifeLost => self.flash = 0.22,
            EventKind::Disaster => self.flash = 0.6,
            _ => {}
        }
        for burst in bursts {
            let room = MOST_PARTICLES.saturating_sub(self.particles.len());
            let rng = &mut self.rng;
            self.particles.extend((0..burst.count).take(room).map(|_| Particle {
                burst,
                at: event.at,
                velocity: rng.direction() * burst.speed * rng.between(0.35, 1.0),
                spin: rng.between(-0.15, 0.15),
                color: rng.pick(burst.colors).copied().unwrap_or(Color::WHITE),
                age: 0.0,
                life: burst.life * rng.between(0.75, 1.0),
            }));
        }
    }

    pub fn step(&mut self) {
        self.particles.retain_mut(|particle| {
            particle.at += particle.velocity;
            particle.velocity = particle.velocity * DRAG + vec2(0.0, particle.burst.gravity);
            particle.age += 1.0;
            particle.age < particle.life
        });
        self.popups.retain_mut(|popup| {
            popup.age += 1.0;
            popup.age < Popup::LIFE
        });
        self.shake = (self.shake * 0.9 - 0.05).max(0.0);
        self.flash = (self.flash * 0.95 - 0.002).max(0.0);
    }

    pub fn shake(&self, clock: f32) -> Vec2 {
        vec2(wave(clock / 4.3), wave(clock / 5.7)) * self.shake
    }

    pub fn draw(&self, blend: f32, scene: &mut Scene) {
        for particle in &self.particles {
            let (burst, age) = (&particle.burst, particle.age + blend);
            let left = (1.0 - age / particle.life).max(0.0);
            let [first, last] = burst.scale;
            let eased = if last > first { left * left } else { left };
            scene.add(Sprite {
                scale: Vec2::splat(last + (first - last) * eased),
                angle: particle.spin * age,
                color: particle.color.faded(if last > first {
                    left
                } else {
                    (3.0 * left).min(1.0)
                }),
                additive: burst.additive,
                frame: Frame::Still((age / TICKS_A_FRAME) as u32),
                ..Sprite::named(burst.picture, particle.at + particle.velocity * blend, burst.size)
            });
        }
        for popup in &self.popups {
            let left = (1.0 - (popup.age + blend) / Popup::LIFE).max(0.0);
            let at = popup.at - vec2(0.0, 28.0 * (1.0 - left * left));
            scene.add(Text::new(
                format_smolstr!("+{}", popup.points),
                at,
                16.0,
                Color::GOLD.faded((6.0 * left).min(1.0)),
            ));
        }
    }

    pub fn draw_flash(&self, scene: &mut Scene) {
        if self.flash > 0.0 {
            scene.panel(Rect::of_size(scene.size), 0.0, Color::RED.faded(self.flash));
        }
    }
}
