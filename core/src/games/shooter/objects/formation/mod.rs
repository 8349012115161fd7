//! Ranks of enemies, kept as a shape that stays editable.

mod dive;
mod ranks;
mod slots;

pub use slots::Slot;

use crate::base::id::{Id, Link};
use crate::base::math::{Rect, Ticks, tidy};
use crate::base::sort::SharedSort;
use crate::games::Typed;
use crate::games::registry::Object;
use crate::games::shooter::model::enemy::ENEMY;
use crate::games::shooter::sim::flight;
use crate::games::shooter::sim::schedule::is_prompt;
use crate::games::shooter::{Pickup, Shooter, ShooterSettings, Tuning, Way};
use crate::model::check::Report;
use crate::model::game;
use crate::model::object::{Context, Placed, Preset, move_places};
use crate::model::path::{End, Track};
use crate::model::plan::{Cue, LONGEST};
use crate::scene::{Frame, Scene, Sprite};
use crate::schema::{Fields, Pair, Target, Text, range, size, ticks};
use glam::{Affine2, Vec2, vec2};
use smol_str::SmolStr;

/// The room that each slot gets unless the designer says otherwise.
const CELL: Vec2 = vec2(56.0, 48.0);
const MOST_COLUMNS: u32 = 64;
const MOST_ROWS: u32 = 32;
const SIZE: Pair = size(8.0, 4096.0);

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Formation {
    #[field(spec = Text::Line)]
    pub name: SmolStr,
    #[field(label = "Position", default = vec2(400.0, 160.0), spec = Pair::Place)]
    pub at: Vec2,
    /// Changed here, it spreads the slots. Dragged on the canvas, it adds more.
    #[field(default = CELL * vec2(8.0, 2.0), spec = SIZE)]
    pub size: Vec2,
    /// How its slots are laid out. A V or an arc bends more as it is made taller.
    #[field(default = Shape::Grid)]
    pub shape: Shape,
    /// Slots across, or round a ring.
    #[field(default = 8, spec = range(1.0, MOST_COLUMNS as f32, ""))]
    pub columns: u32,
    /// Slots down, or rings within rings.
    #[field(default = 2, spec = range(1.0, MOST_ROWS as f32, ""))]
    pub rows: u32,
    /// Turns a V or an arc over.
    #[field(shown = matches!(self.shape, Shape::V | Shape::Arc))]
    pub upside_down: bool,
    /// Its rows are shared among these, top to bottom, until slots are painted.
    #[field(default = vec![Some(Id::named("pebble"))], spec = ENEMY)]
    pub enemies: Vec<Link>,
    /// A row of letters for each row of slots: `a` is the first enemy, `.` is none.
    #[field(label = "Painted slots", spec = Text::Cells, shown = false)]
    pub painted: Vec<SmolStr>,
    /// Which way it marches first.
    #[field(default = Heading::Right)]
    pub heading: Heading,
    /// At a wall all turn together, not each by itself.
    #[field(label = "As one block")]
    pub block: bool,
    /// What it waits for.
    #[field(label = "Comes")]
    pub cue: Cue,
    /// How long after that it appears.
    #[field(label = "Delay", spec = ticks(0, LONGEST))]
    pub start: Ticks,
    /// Flown one after another. If the path stops, they then take their slots.
    #[field(label = "Entrance", spec = Target::Path("None"))]
    pub entry: Link,
    /// The time between one follower and the next.
    #[field(default = 12, spec = ticks(0, 600), shown = self.entry.is_some())]
    pub interval: Ticks,
    /// Who flies the path's mirror image.
    #[field(label = "Mirrored", default = Mirror::Nobody, shown = self.entry.is_some())]
    pub mirror: Mirror,
    /// It comes in with the scroll and goes by with it, and the hero flies over it.
    #[field(label = "On the ground")]
    pub ground: bool,
    /// The time between dives out of the ranks. 0 is never.
    #[field(spec = ticks(0, 3600).zero_is("Never"), shown = !self.ground)]
    pub dive_every: Ticks,
    /// Flown from the diver's slot, on the hero's side. It then returns.
    #[field(spec = Target::Path("At the hero"), shown = self.dive_every > 0 && !self.ground)]
    pub dive: Link,
    /// The last one leaves these, if none has got away.
    pub reward: Vec<Pickup>,
}

choices! {
    pub enum Shape {
        Grid = "Grid",
        V = "V",
        Arc = "Arc",
        Ring = "Ring",
    }
}

choices! {
    pub enum Heading {
        Left = "Left",
        Right = "Right",
    }
}

choices! {
    pub enum Mirror {
        Nobody = "Nobody",
        All = "All",
        EveryOther = "Every other one",
    }
}

fn mirrored(track: Track, room: &ShooterSettings) -> Track {
    track.mirrored(room.faces.across(), room.size / 2.0)
}

impl Formation {
    pub const CELL: Vec2 = CELL;

    /// A single slot.
    pub fn of_one(enemy: Id, at: Vec2) -> Self {
        Self { at, size: CELL, columns: 1, rows: 1, enemies: vec![Some(enemy)], ..Self::default() }
    }

    fn mirrors(&self, follower: usize) -> bool {
        match self.mirror {
            Mirror::Nobody => false,
            Mirror::All => true,
            Mirror::EveryOther => follower % 2 == 1,
        }
    }
}

impl Placed for Formation {
    fn presets(tuning: &game::Tuning) -> Vec<Preset> {
        let mut presets: Vec<Preset> = (tuning.get::<Tuning>().into_iter())
            .flat_map(|tuning| tuning.enemies.iter())
            .map(|(id, enemy)| Preset {
                label: enemy.name.clone(),
                picture: enemy.figure.picture.clone(),
                object: Self::of_one(id, Vec2::ZERO).into(),
            })
            .collect();
        presets.shared_sort_by_key(|preset| preset.label.to_lowercase());
        presets
    }

    fn description(&self, tuning: &game::Tuning) -> Option<String> {
        let (first, count) = (self.filled().next()?.1, self.filled().count());
        let others = if self.filled().all(|(_, enemy)| enemy == first) { "" } else { " etc." };
        Some(format!("{}{others} × {count}", tuning.entry("enemy", first)?.name()))
    }

    fn bounds(&self, _: Context) -> Rect {
        Rect::centred(self.at, self.size)
    }

    fn covers(&self, point: Vec2, cx: Context) -> bool {
        let on = |slot: Slot| {
            self.enemy_in(slot).is_some() && self.place(slot).distance(point) <= CELL.y / 2.0
        };
        self.bounds(cx).contains(point) && self.slot_at(point).is_some_and(on)
    }

    fn draw_at_rest(&self, cx: Context, scene: &mut Scene) {
        let faces = cx.level.settings.get().map_or(Way::Up, |room: &ShooterSettings| room.faces);
        for (slot, enemy) in self.filled() {
            scene.add(
                match cx.tuning.get().and_then(|tuning: &Tuning| tuning.enemies.get(enemy)) {
                    Some(enemy) => {
                        let angle = if enemy.turns { Vec2::Y.angle_to(faces.down()) } else { 0.0 };
                        Sprite {
                            frame: Frame::Still(0),
                            angle,
                            ..enemy.figure.sprite(self.place(slot))
                        }
                    }
                    None => Sprite::named("missing", self.place(slot), 44.0),
                },
            );
        }
    }

    fn transform(&mut self, by: Affine2) {
        move_places(self, by);
        let (across, down) = (by.matrix2.x_axis, by.matrix2.y_axis);
        let turned = across.x.abs() < across.y.abs();
        if turned {
            self.transpose();
        }
        let flips = if turned { vec2(down.x, across.y) } else { vec2(across.x, down.y) };
        if flips.x < 0.0 {
            self.flip_columns();
        }
        if flips.y < 0.0 {
            self.flip_rows();
        }
        if flips.x < 0.0 && flips.y > 0.0 && !turned {
            self.turn_round();
        }
    }

    fn stretch(&mut self, to: Rect, _: Context) {
        let wanted = to.size().clamp(CELL.min(self.size), Vec2::splat(SIZE.range().max));
        let (columns, rows) = (self.columns as f32, self.rows as f32);
        let counted = |count: f32, most: u32| (count.round() as u32).clamp(1, most);
        let growth = wanted / self.size;
        match self.shape {
            Shape::Grid => {
                let cell = self.size / vec2(columns, rows);
                self.recount(
                    counted(columns * growth.x, MOST_COLUMNS),
                    counted(rows * growth.y, MOST_ROWS),
                );
                self.size = cell * vec2(self.columns as f32, self.rows as f32);
            }
            Shape::V | Shape::Arc => {
                self.recount(counted(columns * growth.x, MOST_COLUMNS), self.rows);
                self.size = wanted;
            }
            Shape::Ring => {
                let round = columns * wanted.element_sum() / self.size.element_sum();
                self.recount(counted(round, MOST_COLUMNS), self.rows);
                self.size = wanted;
            }
        }
        self.size = tidy(self.size.min(Vec2::splat(SIZE.range().max)));
        self.at = tidy(to.centre());
    }

    /// A shape bends only as far as it is taller than its rows, so a new one gets room below.
    fn follow_edit(&mut self, before: &Self) {
        let rows = CELL.y * self.rows as f32;
        let height = match self.shape {
            shape if shape == before.shape => return,
            Shape::Grid => self.size.y.min(rows),
            Shape::V | Shape::Arc => self.size.y.max(rows + 2.0 * CELL.y),
            Shape::Ring => self.size.y.max(self.size.x.min(6.0 * CELL.y)),
        };
        self.at.y += (height - self.size.y) / 2.0;
        self.size.y = height;
    }

    fn detours(&self, cx: Context) -> Vec<Track> {
        let leader = self.filled().next().map_or(self.at, |(slot, _)| self.place(slot));
        let Some(track) = flight::planned(cx, self.entry, leader) else { return Vec::new() };
        let room = cx.level.settings.get().filter(|_| self.mirrors(1));
        let mirrored = room.map(|room| mirrored(track.clone(), room));
        let moved = (track.route.is_relative() && !self.mirrors(0)).then_some(track);
        moved.into_iter().chain(mirrored).collect()
    }

    fn pieces(&self) -> usize {
        self.columns as usize * self.rows as usize
    }

    fn heading(&self) -> Option<Vec2> {
        (!self.ground).then_some(if self.heading == Heading::Left { Vec2::NEG_X } else { Vec2::X })
    }

    fn turn_round(&mut self) {
        self.heading = if self.heading == Heading::Left { Heading::Right } else { Heading::Left };
    }

    fn end_for(&self, path: Id, cx: Context) -> Option<End> {
        (self.entry == Some(path) && flight::leads_out(cx, path)).then_some(End::Leave)
    }

    /// A new shape takes the room below that is free, then that above, and no more.
    fn keep_clear(&mut self, before: &Object, cx: Context) {
        let Some(before) = before.get::<Self>().filter(|before| before.shape != self.shape) else {
            return;
        };
        let (was, wanted) = (before.bounds(cx), self.size.y);
        let (mut top, mut bottom) = (was.min.y.min(0.0), f32::MAX);
        let others = cx.level.objects.iter().filter(|(_, other)| other.game().is_some());
        for other in others.map(|(_, other)| other.bounds(cx)) {
            if other.min.x < was.max.x && was.min.x < other.max.x {
                bottom = if other.min.y >= was.max.y { bottom.min(other.min.y) } else { bottom };
                top = if other.max.y <= was.min.y { top.max(other.max.y) } else { top };
            }
        }
        self.size.y = wanted.min(bottom - top);
        self.at.y = bottom.min(was.min.y + self.size.y) - self.size.y / 2.0;
    }

    fn check(&self, cx: Context, report: &mut Report) {
        if let Some(letter) = self.stray_letter() {
            report.error(format!(
                "a slot is painted `{letter}`, which stands for none of its enemies"
            ));
        }
        if self.painted.len() > self.rows as usize
            || self.painted.iter().any(|row| row.len() > self.columns as usize)
        {
            report.warning("some painted slots lie beyond its rows and columns, and are left out");
        }
        let Some(span) = Rect::around(self.filled().map(|(slot, _)| self.place(slot))) else {
            return report.warning("it has no enemies");
        };
        let entrance = flight::planned(cx, self.entry, self.at);
        if self.ground {
            let stands_still =
                cx.level.settings.get().is_some_and(|room: &ShooterSettings| !room.scrolls());
            if stands_still && !is_prompt(&self.cue, self.start) {
                report.error("it is on the ground, and the stage never scrolls to it");
            }
            return;
        }
        if entrance.as_ref().is_some_and(|track| track.route.end() != End::Stop) {
            return flight::check_reach(cx, entrance, self.at, Vec2::ZERO, report);
        }
        let Some(Typed::<Shooter> { settings: room, tuning, .. }) = Typed::of(cx.level, cx.tuning)
        else {
            return;
        };
        let invades = |(slot, enemy): (Slot, Id)| {
            let half = tuning.enemies.get(enemy).map_or(0.0, |enemy| enemy.figure.hit_box.y / 2.0);
            self.place(slot).y + half >= room.hero_row(tuning)
        };
        if !room.frees_hero(tuning) && self.filled().any(invades) {
            report.error("it stands in the hero's row, which ends the game at once");
        } else if span.min.x < 0.0 || span.max.x > room.size.x {
            report.warning("some of it stands outside the room");
        }
    }
}
