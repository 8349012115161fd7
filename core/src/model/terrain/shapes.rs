//! The shapes that a cell can have, and the characters that stand for cells in a file.

use super::slope::Slope;
use super::table::Terrain;
use crate::base::grid::{Area, Content, Square, Turn};
use glam::IVec2;

const fn slope(right: bool, bottom: bool) -> Terrain {
    Terrain::Slope(Slope::steep(right, bottom))
}

impl Terrain {
    /// Each that has a label, with its character, in the palette's order.
    pub const LEGEND: [(Self, char, &str); Self::PLAIN.len() + Self::SHAPED.len()] = {
        let (mut legend, mut index) = ([Self::PLAIN[0]; _], 0);
        // The two slopes that are walked on come straight after air and solid.
        while index < Self::PLAIN.len() + Self::SHAPED.len() {
            legend[index] = match index {
                0..2 => Self::PLAIN[index],
                2..4 => Self::SHAPED[index - 2],
                _ if index - 2 < Self::PLAIN.len() => Self::PLAIN[index - 2],
                _ => Self::SHAPED[index - Self::PLAIN.len()],
            };
            index += 1;
        }
        legend
    };

    const SHAPED: &[(Self, char, &str)] = &[
        (slope(true, true), 'J', "Slope up"),
        (slope(false, true), 'L', "Slope down"),
        (slope(false, false), 'F', "Roof up"),
        (slope(true, false), '7', "Roof down"),
        (Self::Part(0xff00), '▀', "Top half"),
        (Self::Part(0x00ff), '▄', "Low half"),
        (Self::Part(0xcccc), '▌', "Left half"),
        (Self::Part(0x3333), '▐', "Right half"),
        (Self::Part(0xf000), '▔', "Slab"),
        (Self::Part(0x000f), '▂', "Kerb"),
        (Self::Part(0x6666), '┃', "Post"),
        (Self::Part(0x0ff0), '━', "Beam"),
        (Self::Part(0x33ff), '▟', "Step up"),
        (Self::Part(0xccff), '▙', "Step down"),
        (Self::Part(0xffcc), '▛', "Left corbel"),
        (Self::Part(0xff33), '▜', "Right corbel"),
        (Self::Part(0x8888), '▎', "Left wall"),
        (Self::Part(0x1111), '▕', "Right wall"),
    ];

    #[inline]
    pub fn is_ladder(self) -> bool {
        matches!(self, Self::Ladder | Self::LadderFloor)
    }

    pub fn part(mask: u16) -> Self {
        match mask {
            0 => Self::Air,
            u16::MAX => Self::Solid,
            _ => Self::Part(mask),
        }
    }

    /// The bit of one of a part's squares.
    pub fn bit(square: IVec2) -> u16 {
        0x8000 >> (4 * square.y + square.x)
    }

    /// The squares of a part, each from (0, 0) to (3, 3).
    pub fn squares(mask: u16) -> impl Iterator<Item = IVec2> {
        Area::at(IVec2::ZERO, IVec2::splat(4)).cells().filter(move |at| mask & Self::bit(*at) != 0)
    }

    pub fn turned(self, turn: Turn) -> Self {
        match self {
            Self::Part(mask) => {
                let turned = Self::squares(mask).map(|at| turn.within(at, IVec2::splat(4)));
                Self::Part(turned.map(Self::bit).sum())
            }
            // No slope is steeper than 45°, so a shallow one on end is made of squares.
            Self::Slope(before) if before.run() > 1 && turn.of(IVec2::X).x == 0 => {
                let is_filled = |at: &IVec2| before.fills((at.as_vec2() + 0.5) / 4.0);
                Self::part(Self::squares(u16::MAX).filter(is_filled).map(Self::bit).sum())
                    .turned(turn)
            }
            Self::Slope(before) => {
                let corner = turn.of(before.corner());
                Self::Slope(Slope { right: corner.x > 0, bottom: corner.y > 0, ..before })
            }
            _ => self,
        }
    }

    fn letter(self) -> Option<char> {
        match self {
            Self::Slope(slope) if slope.run() > 1 => slope.letter(),
            _ => Self::LEGEND.iter().find(|(terrain, ..)| *terrain == self).map(|entry| entry.1),
        }
    }

    /// Any other part is written as its mask in braces, such as `{f710}`.
    pub fn push_letter(self, text: &mut String) {
        match self.letter() {
            Some(letter) => text.push(letter),
            None => text.push_str(&format!("{{{:04x}}}", self.code() & 0xffff)),
        }
    }

    /// Most stretches of a row hold only air and solid, and the processor writes those many at once.
    pub fn push_letters(cells: &[Self], text: &mut String) {
        for stretch in cells.chunks(64) {
            let mut letters = [0; 64];
            for (letter, cell) in letters.iter_mut().zip(stretch) {
                *letter = b'.' * u8::from(matches!(cell, Self::Air))
                    + b'#' * u8::from(matches!(cell, Self::Solid));
            }
            match str::from_utf8(&letters[..stretch.len()]) {
                Ok(letters) if !letters.contains('\0') => text.push_str(letters),
                _ => stretch.iter().for_each(|cell| cell.push_letter(text)),
            }
        }
    }

    /// Adds the cells at the front of a row that are one byte each, up to so many. Returns the rest.
    pub fn read_plain<'a>(row: &'a str, most: usize, cells: &mut Vec<Self>) -> &'a str {
        static PLAIN: [Option<Terrain>; 128] = {
            let (mut plain, mut entry) = ([None; 128], 0);
            while entry < Terrain::LEGEND.len() {
                if let (terrain, letter @ '\0'..='\x7f', _) = Terrain::LEGEND[entry] {
                    plain[letter as usize] = Some(terrain);
                }
                entry += 1;
            }
            plain
        };
        let (start, bytes) = (cells.len(), &row.as_bytes()[..row.len().min(most)]);
        cells.resize(start + bytes.len(), Self::Air);
        let put =
            |(cell, byte): (&mut Self, &u8)| (*PLAIN.get(usize::from(*byte))?).map(|it| *cell = it);
        let count = cells[start..].iter_mut().zip(bytes).map_while(put).count();
        cells.truncate(start + count);
        &row[count..]
    }

    /// Takes one cell off the front of a row that is not empty.
    pub fn read(row: &mut &str) -> Result<Self, String> {
        let mut letters = row.chars();
        let letter = letters.next().unwrap_or_default();
        *row = letters.as_str();
        if letter == '{' {
            let mask = row.split_once('}').and_then(|(digits, rest)| {
                *row = rest;
                u16::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 4)
            });
            return mask
                .map(Self::part)
                .ok_or("a partly solid cell is written as in {f710}".into());
        }
        let known =
            Self::LEGEND.iter().find(|(_, character, _)| *character == letter).map(|entry| entry.0);
        known
            .or_else(|| Slope::of_letter(letter).map(Self::Slope))
            .or((letter == ' ').then_some(Self::Air))
            .ok_or_else(|| {
                let letters: String = Self::LEGEND.iter().map(|entry| entry.1).collect();
                format!("{letter:?} is not a kind of terrain; those are {letters}")
            })
    }
}

impl Content for Terrain {
    type Cells = Square<Self>;

    fn code(self) -> u32 {
        match self {
            Self::Part(mask) => 0x100_0000 | u32::from(mask),
            _ => self.letter().map_or(0, u32::from),
        }
    }
}
