//! Slopes: their shapes, and their characters in a file.

use glam::{IVec2, Vec2, ivec2};

/// A cell that is cut by a straight face, and fills one of its corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Slope {
    pub right: bool,
    pub bottom: bool,
    /// The face's run and this cell's step, as `run + step`.
    pub(super) grade: u8,
}

impl Slope {
    /// At 45°.
    pub const fn steep(right: bool, bottom: bool) -> Self {
        Self { right, bottom, grade: 1 }
    }

    /// The cells, from the left, of a floor that rises by one cell in 2 or in 4.
    pub fn ramp(right: bool, run: u8) -> impl Iterator<Item = Self> {
        let step = move |index| if right { index } else { run - 1 - index };
        (0..run).map(move |index| Self { right, bottom: true, grade: run + step(index) })
    }

    /// In how many cells the face rises by one: 1, 2 or 4.
    #[inline]
    pub fn run(self) -> i32 {
        1 << self.grade.ilog2()
    }

    /// Which of those cells this is, from 0 at the thin end.
    #[inline]
    pub fn step(self) -> i32 {
        i32::from(self.grade) - self.run()
    }

    /// From the cell's middle toward the corner that it fills.
    pub fn corner(self) -> IVec2 {
        ivec2(if self.right { 1 } else { -1 }, if self.bottom { 1 } else { -1 })
    }

    /// How thick it is, in cells, so far across its cell from the left.
    pub fn thickness(self, across: f32) -> f32 {
        let from_thin_end = if self.right { across } else { 1.0 - across };
        (self.step() as f32 + from_thin_end) / self.run() as f32
    }

    /// Whether it fills a point of its cell, from (0, 0) to (1, 1).
    pub fn fills(self, at: Vec2) -> bool {
        self.thickness(at.x) >= if self.bottom { 1.0 - at.y } else { at.y }
    }

    /// The character of one that is shallower than 45°.
    pub(super) fn letter(self) -> Option<char> {
        let row = SHALLOW[usize::from(!self.right) + 2 * usize::from(!self.bottom)];
        row.get(usize::from(self.grade).checked_sub(2)?).copied()
    }

    pub(super) fn of_letter(letter: char) -> Option<Self> {
        (0..).zip(SHALLOW).find_map(|(row, letters)| {
            let grade = 2 + letters.iter().position(|known| *known == letter)? as u8;
            Some(Self { right: row % 2 == 0, bottom: row < 2, grade })
        })
    }
}

/// For floors and then roofs, thickening to the right and then to the left: the two steps of 1 in
/// 2, and the four of 1 in 4.
const SHALLOW: [[char; 6]; 4] = [
    ['⢠', '⢾', '⢀', '⣠', '⣴', '⣾'],
    ['⡄', '⡷', '⡀', '⣄', '⣦', '⣷'],
    ['⠘', '⢷', '⠈', '⠙', '⠻', '⢿'],
    ['⠃', '⡾', '⠁', '⠋', '⠟', '⡿'],
];
