//! What happened in a tick, for the player to turn into sound, particles and shake.

use glam::Vec2;
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub kind: EventKind,
    pub at: Vec2,
    /// The sound that the designer gave it; empty for none.
    pub sound: SmolStr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    HeroFired,
    FoeFired,
    /// Something was hit, and stands.
    Hit,
    CriticalHit,
    /// A hit did nothing.
    Deflected,
    Destroyed,
    /// Something large was destroyed.
    Toppled,
    Crumbled,
    Scored(u32),
    Collected,
    /// A shield took a hit.
    Shielded,
    LifeLost,
    /// The level was lost at a stroke.
    Disaster,
    /// Something large has arrived, or changed its ways.
    Warning,
    /// Only a sound.
    Heard,
    /// A small glint.
    Twinkle,
    /// A spell or a skill has begun.
    Magic,
    /// The whole level shines.
    Blaze,
    /// Feet or wheels have kicked up a little.
    Dust,
    Splash,
    Bubble,
    /// Something has appeared or vanished in a puff.
    Puff,
    /// Glue has landed.
    Splat,
    /// A bomb has gone off.
    Exploded,
    /// Dynamite has gone off.
    Blasted,
    /// Something heavy has landed.
    Thud,
    /// A treasure has been found.
    Sparkle,
    /// The view shakes.
    Quake,
    /// A rule has acted. Only the editor takes notice.
    Rule(crate::sim::rules::Trace),
}

#[derive(Clone, Debug, Default)]
pub struct Events(pub Vec<Event>);

impl Events {
    pub fn emit(&mut self, kind: EventKind, at: Vec2, sound: impl Into<SmolStr>) {
        self.0.push(Event { kind, at, sound: sound.into() });
    }
}
