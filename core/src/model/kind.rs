//! The kinds of game, and what each has. Shared code asks for a capability, and not for a game.

pub use crate::games::Kind;

use crate::schema::Range;
use crate::sim::button::Button;
use glam::Vec2;

/// Nothing here has a default, so a new kind of game must answer every question.
pub struct KindInfo {
    /// As the command line takes and reports it.
    pub name: &'static str,
    pub label: &'static str,
    /// What the designer calls one of its levels.
    pub level_noun: &'static str,
    pub buttons: &'static [Button],
    /// Nothing, if it is not played by pointing.
    pub pointer: Option<PointerButtons>,
    /// The default controls, in one line.
    pub controls_hint: &'static str,
    /// The keys of the game's texts that its players never read.
    pub unread_texts: &'static [&'static str],
    /// How wide and how tall a level may be, if it can be resized.
    pub level_sides: Option<Range>,
    /// The pixels in the unit that a level's size is given in.
    pub unit: f32,
    /// Whether a player sees only a part of a level.
    pub scrolls: bool,
    /// Whether its levels have terrain and layers of cells.
    pub has_grid: bool,
    /// Whether its levels lead to each other, and are not played in a list's order.
    pub has_level_graph: bool,
    /// Whether its objects and paths make up a pattern to be filled.
    pub has_pattern: bool,
    /// The keys of the settings that are radii round a level's middle, dragged on the canvas.
    pub rings: &'static [&'static str],
    /// Whether any edit sends a run another way, and ticks are slow. Runs are then not played again.
    pub is_chaotic: bool,
    /// Whether words that are typed in play are cheats.
    pub has_cheats: bool,
    /// Whether a level's name and outcome are shown in the player's own banners.
    pub has_banners: bool,
    /// How far from the top of the view the banner with a level's name is, in pixels.
    pub name_banner_y: f32,
    /// Whether its weapons can fire beams, and their bullets follow steps.
    pub has_bullet_steps: bool,
}

/// The buttons that fingers stand for.
pub struct PointerButtons {
    pub touch: Button,
    pub pinch_in: Button,
    pub pinch_out: Button,
}

/// The size of the screen that shows a view which scrolls. It has the view's shape, and is as
/// large whatever the view holds, so that the display keeps its size.
pub fn screen_for(view: Vec2) -> Vec2 {
    const LEAST: Vec2 = Vec2::new(768.0, 576.0);
    view * (LEAST / view).max_element()
}

impl Kind {
    pub fn name(self) -> &'static str {
        self.info().name
    }

    pub fn label(self) -> &'static str {
        self.info().label
    }

    pub fn buttons(self) -> &'static [Button] {
        self.info().buttons
    }

    /// The side of the cells that its lengths are shown in, if they are not shown in pixels.
    pub fn cell(self) -> Option<f32> {
        self.info().has_grid.then_some(self.info().unit)
    }

    /// Whether its players ever read the game's text with this key.
    pub fn shows(self, key: &str) -> bool {
        !self.info().unread_texts.contains(&key)
    }
}
