//! What a screen offers: its rows, where they are, and what is behind them.

use super::party::choices::Pick;
use triptych_core::base::math::Rect;
use triptych_core::scene::{Color, Text, TextStyle};
use triptych_core::sim::button::Button;
use triptych_core::{SmolStr, Vec2, vec2};

/// Menus are laid out on an area of this size.
pub const AREA: Vec2 = vec2(800.0, 600.0);
pub const MIDDLE: f32 = AREA.x / 2.0;
/// A longer column scrolls with the cursor.
const MOST_SHOWN: usize = 9;
const MOST_SHOWN_IN_PAIRS: usize = 12;
/// On a phone 390 px tall, a row of this pitch is 44 px tall.
const THUMB_PITCH: f32 = 72.0;
const WIDEST_IN_A_PAIR: f32 = 376.0;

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
    /// A key on the screen. Without a letter, it erases.
    Letter(Option<char>),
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
    /// Whether the column has two rows on each line.
    in_pairs: bool,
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
            in_pairs: false,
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

    pub fn after_cells(self, grid: Grid) -> Self {
        Self { grid, ..self }
    }

    pub fn over(self, backdrop: Backdrop) -> Self {
        Self { backdrop, ..self }
    }

    pub fn after_play(self) -> Self {
        Self { follows_play: true, ..self }
    }

    pub fn in_pairs(self) -> Self {
        Self { in_pairs: true, ..self }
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
        let (across, most) = if self.in_pairs { (2, MOST_SHOWN_IN_PAIRS) } else { (1, MOST_SHOWN) };
        let first_shown = (cursor + 1).saturating_sub(most).max(self.grid.cells.len());
        let place = index.checked_sub(first_shown).filter(|place| *place < most)?;
        let Column { at, width, pitch } = self.column;
        let aside = match (self.in_pairs, place % 2) {
            (true, 1) => 0.5,
            (true, _) if index + 1 < self.rows.len() => -0.5,
            _ => 0.0,
        };
        let shift = vec2(aside * (width + 8.0), pitch * (place / across) as f32);
        Some(Rect::centred(at + shift, vec2(width, pitch - 4.0)))
    }

    /// With rows that a thumb can hit. On a card, or for want of room, they go in pairs, and so take
    /// little more height than they did.
    pub fn for_thumbs(mut self) -> Self {
        let count = (self.rows.len() - self.grid.cells.len()).min(MOST_SHOWN_IN_PAIRS);
        let Column { at, width, pitch } = self.column;
        let foot = if self.card.is_some() { AREA.y - 12.0 } else { AREA.y };
        let top = at.y - if count == 1 { THUMB_PITCH } else { pitch } / 2.0;
        let fits = top + 0.9 * THUMB_PITCH * count as f32 <= foot;
        self.in_pairs = count > 1 && (self.card.is_some() || !fits);
        let (lines, width, half) = match self.in_pairs {
            true => {
                (count.div_ceil(2), width.min(WIDEST_IN_A_PAIR), width.min(WIDEST_IN_A_PAIR) + 4.0)
            }
            false => (count, width, width / 2.0),
        };
        let pitch = THUMB_PITCH.min((foot - top) / lines as f32).max(0.9 * THUMB_PITCH);
        let top = top.min(foot - pitch * lines as f32);
        let x = if self.in_pairs { MIDDLE } else { at.x };
        self.column = Column { at: vec2(x, top + pitch / 2.0), width, pitch };
        if let Some(card) = &mut self.card {
            card.width = card.width.max(2.0 * half + 28.0);
            card.bottom = card.bottom.max(top + pitch * lines as f32 + 10.0);
        }
        self
    }

    /// All that it takes to draw it and to point at it.
    pub fn without_actions(self) -> Menu {
        let Self { rows, column, grid, card, backdrop, follows_play, in_pairs } = self;
        let bare = |Row { label, value, enabled, widget, .. }| Row {
            label,
            value,
            enabled,
            widget,
            action: (),
        };
        let rows = rows.into_iter().map(bare).collect();
        Menu { rows, column, grid, card, backdrop, follows_play, in_pairs }
    }
}

pub fn plain(text: &str, at: Vec2, size: f32, color: Color) -> Text {
    Text::new(text, at, size, color).styled(TextStyle::Plain)
}
