//! A boss enters along a path, then fights in phases, with the parts that are attached to it.

mod fighter;

use crate::base::id::{Id, Link};
use crate::base::math::{Rect, Ticks, tidy};
use crate::base::sort::SharedSort;
use crate::games::shooter::Pickup;
use crate::games::shooter::sim::flight;
use crate::model::check::Report;
use crate::model::game;
use crate::model::object::{Context, Placed, Preset};
use crate::model::path::{End, Path, Track};
use crate::model::plan::{Cue, LONGEST};
use crate::model::weapon::WEAPON;
use crate::scene::Scene;
use crate::schema::appearance::Appearance;
use crate::schema::{
    CHANCE, Fields, PICTURE, Pair, SOUND, Target, Text, range, size, speed, ticks,
};
use glam::{Vec2, vec2};
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Boss {
    #[field(spec = Text::Line)]
    pub name: SmolStr,
    /// Shown to the player under its bar.
    #[field(spec = Text::Label)]
    pub title: SmolStr,
    #[field(label = "Position", default = vec2(400.0, 176.0), spec = Pair::Place)]
    pub at: Vec2,
    /// Flown once. Until it ends, the boss holds fire and cannot be hurt.
    #[field(label = "Entrance", spec = Target::Path("None"))]
    pub entry: Link,
    /// What it waits for.
    #[field(label = "Comes")]
    pub cue: Cue,
    /// How long after that it appears.
    #[field(label = "Delay", spec = ticks(0, LONGEST))]
    pub start: Ticks,
    #[field(default = 100, spec = range(1.0, 100_000.0, ""))]
    pub health: u32,
    #[field(default = vec![Phase::default()])]
    pub phases: Vec<Phase>,
    pub parts: Vec<Part>,
    /// Only hits on a weak point harm it.
    #[field(shown = self.parts.iter().any(|part| part.role == Role::WeakPoint))]
    pub armoured: bool,
    /// The stage stands still while it is there.
    #[field(default = true)]
    pub stops_scroll: bool,
    /// Scored when it is destroyed.
    #[field(spec = range(0.0, 1_000_000.0, ""))]
    pub bounty: u32,
    /// It leaves these.
    pub drops: Vec<Pickup>,
    /// For weapons that fire by chance: 1 in (this ÷ the lap, rounded down, + 1) on every tick.
    #[field(default = 50, spec = range(0.0, 100_000.0, ""))]
    pub fire_pace: u32,
    #[field(label = "Look", default = Appearance::new("boss", [200.0, 176.0], [150.0, 140.0]))]
    pub figure: Appearance,
    pub hits: Hits,
    pub roaming: Roaming,
}

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "phase", most = 16)]
pub struct Phase {
    /// Shown to the player under its bar.
    #[field(spec = Text::Label)]
    pub name: SmolStr,
    /// It begins when the boss is down to this much health.
    #[field(label = "From health", default = 100.0, spec = range(0.0, 100.0, "%"))]
    pub from: f32,
    /// The path that the boss follows, or none to roam.
    #[field(label = "Movement", spec = Target::Path("Roam"))]
    pub path: Link,
    /// What it fires.
    #[field(default = vec![Some(Id::named("drop"))], spec = WEAPON)]
    pub weapons: Vec<Link>,
    /// It ends after this long, whatever the boss's health. After the last, the boss leaves.
    #[field(label = "Time limit", spec = ticks(0, 36_000).zero_is("None"))]
    pub lasts: Ticks,
    /// It ends when this part is destroyed.
    #[field(label = "Ends with", spec = Target::Part("part"))]
    pub ends_with: Link,
    /// The bullets in the air vanish as it begins.
    #[field(label = "Clears bullets")]
    pub clears: bool,
    /// A new look for this phase.
    #[field(spec = PICTURE)]
    pub picture: SmolStr,
}

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "part", most = 16)]
pub struct Part {
    #[field(spec = Target::PartId("part"), shown = false)]
    pub id: Link,
    #[field(default = "Part 1", spec = Text::Line)]
    pub name: SmolStr,
    /// From the boss's middle. It can be dragged on the canvas.
    #[field(default = vec2(-128.0, 24.0), spec = size(-2048.0, 2048.0))]
    pub offset: Vec2,
    /// While a shield stands, the boss is unharmed. A weak point passes its hits on to the boss.
    #[field(default = Role::Gun)]
    pub role: Role,
    /// How many hits destroy it.
    #[field(default = 30, spec = range(1.0, 100_000.0, ""), shown = self.role != Role::WeakPoint)]
    pub health: u32,
    /// Each hit counts for this many.
    #[field(default = 3, spec = range(1.0, 100.0, "×"), shown = self.role == Role::WeakPoint)]
    pub weakness: u32,
    /// What it fires, in every phase.
    #[field(default = vec![Some(Id::named("aimed"))], spec = WEAPON)]
    pub weapons: Vec<Link>,
    /// Scored when it is destroyed.
    #[field(default = 100, spec = range(0.0, 100_000.0, ""), shown = self.role != Role::WeakPoint)]
    pub points: u32,
    /// It leaves these.
    #[field(shown = self.role != Role::WeakPoint)]
    pub drops: Vec<Pickup>,
    /// It is drawn under the boss.
    pub behind: bool,
    #[field(label = "Look", default = Appearance::new("iron", [64.0, 64.0], [52.0, 52.0]))]
    pub figure: Appearance,
}

choices! {
    pub enum Role {
        Gun = "Gun",
        Shield = "Shield",
        WeakPoint = "Weak point",
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Hits {
    /// The health that a hit takes.
    #[field(label = "Takes", default = 1, spec = range(1.0, 100_000.0, ""))]
    pub damage: u32,
    /// The points that a hit scores.
    #[field(label = "Scores", default = 2, spec = range(0.0, 100_000.0, ""))]
    pub points: u32,
    /// A hit's chance to be critical. Zero is never.
    #[field(label = "Critical", default = 26, spec = CHANCE)]
    pub critical_one_in: u32,
    /// The health that a critical hit takes.
    #[field(label = "Critical takes", default = 10, spec = range(1.0, 100_000.0, ""))]
    pub critical_damage: u32,
    /// The points that a critical hit scores.
    #[field(label = "Critical scores", default = 15, spec = range(0.0, 100_000.0, ""))]
    pub critical_points: u32,
    /// One of these, at random, is heard at each hit.
    #[field(default = ["grunt_1", "grunt_2", "grunt_3"].map(SmolStr::new).into(), spec = SOUND)]
    pub grunts: Vec<SmolStr>,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Roaming {
    /// The chance, on every tick, to take a new direction and speed.
    #[field(label = "Turn chance", default = 10, spec = CHANCE)]
    pub turn_one_in: u32,
    #[field(default = 1.0, spec = speed(0.0, 40.0))]
    pub slowest: f32,
    #[field(default = 4.0, spec = speed(0.0, 40.0))]
    pub fastest: f32,
    /// How far it stays ahead of the hero.
    #[field(default = 140.0, spec = range(0.0, 4096.0, "px"))]
    pub clearance: f32,
}

impl Phase {
    fn is_ended_by(&self, part: &Part) -> bool {
        part.id.is_some() && self.ends_with == part.id
    }
}

impl Boss {
    /// Where the fight begins.
    fn home(&self, cx: Context) -> Vec2 {
        match cx.level.path(self.entry) {
            Some(entry) if entry.relative => {
                self.at + entry.last().zip(entry.first()).map_or(Vec2::ZERO, |(b, a)| b - a)
            }
            Some(entry) => entry.last().unwrap_or(self.at),
            None => cx.level.path(self.pinned_to(cx)).and_then(Path::first).unwrap_or(self.at),
        }
    }

    /// The latest to begin of the phases that this health has reached; else the earliest.
    fn phase_at(&self, health: u32) -> Option<usize> {
        let phases = || self.phases.iter().map(|phase| phase.from).enumerate();
        let reached = phases()
            .filter(|(_, from)| health <= self.health_at(*from))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        reached.or_else(|| phases().min_by(|a, b| b.1.total_cmp(&a.1))).map(|(index, _)| index)
    }

    /// The places of its phases, in the order in which they come.
    fn phase_order(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.phases.len());
        order.shared_sort_by(|a, b| self.phases[*b].from.total_cmp(&self.phases[*a].from));
        order.dedup_by_key(|index| self.phases[*index].from);
        order
    }

    /// The health at which a phase begins.
    fn health_in(&self, phase: &Phase) -> u32 {
        self.health_at(phase.from).max(1)
    }

    fn health_at(&self, percent: f32) -> u32 {
        (self.health as f32 * percent / 100.0) as u32
    }

    fn first_movement(&self) -> Link {
        self.phases.get(self.phase_at(self.health)?)?.path
    }
}

impl Placed for Boss {
    fn presets(_: &game::Tuning) -> Vec<Preset> {
        vec![Preset::new("Boss", "boss", Self::default())]
    }

    fn bounds(&self, cx: Context) -> Rect {
        Rect::centred(self.home(cx), self.figure.size)
    }

    fn draw_at_rest(&self, cx: Context, scene: &mut Scene) {
        let home = self.home(cx);
        let parts = |behind| self.parts.iter().filter(move |part| part.behind == behind);
        let sprite = |part: &Part| part.figure.sprite(home + part.offset);
        let sprites = parts(true).map(sprite).chain([self.figure.sprite(home)]);
        sprites.chain(parts(false).map(sprite)).for_each(|sprite| scene.add(sprite));
    }

    fn stretch(&mut self, to: Rect, cx: Context) {
        self.at += to.centre() - self.home(cx);
        self.figure.resize(to.size());
    }

    fn pinned_to(&self, cx: Context) -> Link {
        flight::absolute(cx, self.entry.or(self.first_movement()))
    }

    fn detours(&self, cx: Context) -> Vec<Track> {
        let tracks = [
            flight::planned(cx, self.entry, self.at),
            flight::planned(cx, self.first_movement(), self.home(cx)),
        ];
        tracks.into_iter().flatten().filter(|track| track.route.is_relative()).collect()
    }

    fn paths(&self) -> Vec<(Id, String)> {
        let phases = self
            .phases
            .iter()
            .zip(1..)
            .map(|(phase, number)| (phase.path, format!("phase {number}")));
        let all = [(self.entry, "entrance".to_owned())].into_iter().chain(phases);
        all.filter_map(|(path, role)| Some((path?, role))).collect()
    }

    fn end_for(&self, path: Id, cx: Context) -> Option<End> {
        flight::patrol_end(cx, path).filter(|_| self.entry != Some(path))
    }

    fn attachments(&self, cx: Context) -> Vec<Vec2> {
        self.parts.iter().map(|part| self.home(cx) + part.offset).collect()
    }

    fn move_attachment(&mut self, index: usize, by: Vec2) {
        self.parts.get_mut(index).into_iter().for_each(|part| part.offset = tidy(part.offset + by));
    }

    /// A new phase or part begins as a copy of the last, and must differ from it to be of any use.
    fn follow_edit(&mut self, before: &Self) {
        if let [.., last, new] = &mut self.phases[..]
            && before.phases.last() == Some(last)
            && last == new
            && before.phases.iter().filter(|phase| *phase == last).count() == 1
        {
            let lowest = before.phases.iter().map(|phase| phase.from).fold(100.0, f32::min);
            let from = if lowest > 35.0 { lowest - 35.0 } else { lowest / 2.0 };
            *new = Phase { from, weapons: last.weapons.clone(), ..Phase::default() };
        }
        if self.parts.len() == before.parts.len() + 1
            && let [.., last, new] = &mut self.parts[..]
            && last.offset == new.offset
        {
            let is_taken = |offset: Vec2| before.parts.iter().any(|part| part.offset == offset);
            let mirrored = last.offset * vec2(-1.0, 1.0);
            new.offset =
                if is_taken(mirrored) { vec2(0.0, last.offset.y + 72.0) } else { mirrored };
        }
    }

    fn check(&self, cx: Context, report: &mut Report) {
        if self.phases.is_empty() {
            report.warning("it has no phases, so it never fires");
        }
        if !self.parts.is_empty() || self.phases.iter().any(|phase| phase.ends_with.is_some()) {
            report.parts(self);
        }
        let is_weak = |part: &Part| part.role == Role::WeakPoint;
        for (phase, number) in self.phases.iter().zip(1..) {
            if self.parts.iter().any(|part| is_weak(part) && phase.is_ended_by(part)) {
                report.warning(format!(
                    "phase {number} ends with a weak point, which is never destroyed"
                ));
            }
        }
        if self.roaming.slowest > self.roaming.fastest {
            report.warning("its slowest roaming is faster than its fastest");
        }
        for (index, phase) in self.phases.iter().enumerate() {
            if self.phases[..index].iter().any(|earlier| earlier.from == phase.from) {
                report.warning(format!(
                    "phase {} begins at the same health as an earlier one, so it is never reached",
                    index + 1
                ));
            }
            if self.phases.len() > 1 && self.health_at(phase.from) == 0 {
                let number = index + 1;
                report
                    .warning(format!("phase {number} begins at no health, so it is never reached"));
            }
            if let Some(track) = flight::planned(cx, phase.path, self.home(cx)) {
                flight::check_reach(cx, Some(track), self.at, self.figure.hit_box / 2.0, report);
            }
        }
    }
}
