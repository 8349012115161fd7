//! What a screen offers: its rows, where they are, and what is behind them.

use super::party::Pick;
use triptych_core::base::math::Rect;
use triptych_core::sim::button::Button;
use triptych_core::{SmolStr, Vec2, vec2};

/// Menus are laid out on an area of this size.
pub const AREA: Vec2 = vec2(800.0, 600.0);
pub const MIDDLE: f32 = AREA.x / 2.0;
/// A longer column scrolls with the cursor.
const MOST_SHOWN: usize = 9;

/// What a row does. `A` is the actions of one game's flow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action<A> {
    PickGame(usize),
    Play,
    /// On from the story.
    Begin,
    Continue,
    Options,
    Title,
    Games,
    Quit,
    Fullscreen,
    Resolution,
    Music,
    Effects,
    Shake,
    Controls,
    Bind(Button),
    ResetKeys,
    Credits,
    Licences,
    TurnPage,
    Back,
    LeaveEnding,
    EnterScore,
    /// Yes to the question that is being asked.
    Confirm,
    Party(Pick),
    Flow(A),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Widget {
    Button,
    /// Left and Right change its value.
    Stepper,
    TextField,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row<A = ()> {
    pub label: SmolStr,
    pub value: Option<String>,
    pub enabled: bool,
    pub(super) widget: Widget,
    pub(super) action: A,
}

impl<A> Row<A> {
    pub(super) fn new(label: &str, action: A) -> Self {
        Self { label: label.into(), value: None, enabled: true, widget: Widget::Button, action }
    }

    pub(super) fn showing(self, value: impl Into<String>) -> Self {
        Self { value: Some(value.into()), ..self }
    }

    pub(super) fn stepping(self, value: impl Into<String>) -> Self {
        Self { widget: Widget::Stepper, ..self.showing(value) }
    }

    pub(super) fn only_if(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }
}

pub type Rows<A> = Vec<Row<Action<A>>>;

/// The index that is `step` on from this one, going round among `count`.
pub fn cycled(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count as i32) as usize
}

#[derive(Clone, Copy)]
pub struct Column {
    /// The middle of its first row.
    pub at: Vec2,
    pub width: f32,
    /// From one row to the next.
    pub pitch: f32,
}

impl Column {
    pub fn centred(top: f32, width: f32) -> Self {
        Self { at: vec2(MIDDLE, top), width, pitch: 44.0 }
    }
}

/// A menu's first rows as cells, which its flow draws. The other rows follow in the column.
#[derive(Default)]
pub struct Grid {
    pub across: usize,
    /// One that is out of sight has no place.
    pub cells: Vec<Option<Rect>>,
}

/// A sheet of dark paper with a heading.
pub struct Card {
    pub heading: SmolStr,
    pub top: f32,
    pub bottom: f32,
    pub width: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Backdrop {
    Title,
    DimmedTitle,
    /// The ending's picture if there is one, and else the dimmed title.
    Ending,
    /// The level in play if there is one, and else the title.
    Level,
    Starfield,
}

pub struct Menu<A = ()> {
    pub rows: Vec<Row<A>>,
    pub column: Column,
    pub grid: Grid,
    pub card: Option<Card>,
    pub backdrop: Backdrop,
    /// Whether it can appear while the player is still steering.
    pub follows_play: bool,
}

impl<A> Menu<Action<A>> {
    pub fn new(rows: impl IntoIterator<Item = Row<Action<A>>>, column: Column) -> Self {
        // A web page cannot close or resize itself.
        let is_offered = |row: &Row<Action<A>>| {
            !(crate::IN_A_BROWSER && matches!(row.action, Action::Quit | Action::Resolution))
        };
        Self {
            rows: rows.into_iter().filter(is_offered).collect(),
            column,
            grid: Grid::default(),
            card: None,
            backdrop: Backdrop::DimmedTitle,
            follows_play: false,
        }
    }

    pub fn paused(heading: &str, rows: impl IntoIterator<Item = Row<Action<A>>>) -> Self {
        let menu = Self::new(rows, Column::centred(336.0, 280.0)).raised_by_half();
        let half = menu.height() / 2.0;
        menu.on_card(heading, 234.0 - half, 340.0 + half, 330.0).over(Backdrop::Level)
    }
}

impl<A> Menu<A> {
    pub fn on_card(self, heading: &str, top: f32, bottom: f32, width: f32) -> Self {
        Self { card: Some(Card { heading: heading.into(), top, bottom, width }), ..self }
    }

    pub fn over(self, backdrop: Backdrop) -> Self {
        Self { backdrop, ..self }
    }

    pub fn after_play(self) -> Self {
        Self { follows_play: true, ..self }
    }

    /// So that it grows upwards and downwards alike.
    pub fn raised_by_half(mut self) -> Self {
        self.column.at.y -= self.height() / 2.0;
        self
    }

    pub fn height(&self) -> f32 {
        self.column.pitch * self.rows.len().min(MOST_SHOWN) as f32
    }

    /// Where a row is within [`AREA`], unless it is out of sight.
    pub fn rect(&self, index: usize, cursor: usize) -> Option<Rect> {
        if let Some(cell) = self.grid.cells.get(index) {
            return *cell;
        }
        let first_shown = (cursor + 1).saturating_sub(MOST_SHOWN).max(self.grid.cells.len());
        let place = index.checked_sub(first_shown).filter(|place| *place < MOST_SHOWN)?;
        let Column { at, width, pitch } = self.column;
        Some(Rect::centred(at + vec2(0.0, pitch * place as f32), vec2(width, pitch - 4.0)))
    }

    /// All that it takes to draw it and to point at it.
    pub fn without_actions(self) -> Menu {
        let Self { rows, column, grid, card, backdrop, follows_play } = self;
        let bare = |Row { label, value, enabled, widget, .. }| Row {
            label,
            value,
            enabled,
            widget,
            action: (),
        };
        let rows = rows.into_iter().map(bare).collect();
        Menu { rows, column, grid, card, backdrop, follows_play }
    }
}
