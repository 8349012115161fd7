//! `worldNNN.blp`: little-endian, with no magic number, so its size and version tell it.

use super::{MOST_OBJECTS, Mission, Mover, SIDE};
use triptych_core::base::format::grouped;
use triptych_core::{IVec2, ivec2};
use triptych_player::files::FileError;

const HEADER: usize = 868;
const GRID: usize = 2 * SIDE * SIDE;
const RECORD: usize = 48;

/// What lies past its end reads as zero.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn bytes<const N: usize>(&self, at: usize) -> [u8; N] {
        self.0.get(at..).and_then(<[u8]>::first_chunk).copied().unwrap_or([0; N])
    }

    fn short(&self, at: usize) -> i32 {
        i16::from_le_bytes(self.bytes(at)).into()
    }

    fn long(&self, at: usize) -> i32 {
        i32::from_le_bytes(self.bytes(at))
    }

    fn point(&self, at: usize) -> IVec2 {
        ivec2(self.long(at), self.long(at + 4))
    }

    fn grid(&self, at: usize) -> Vec<i32> {
        (at..at + GRID).step_by(2).map(|at| self.short(at)).collect()
    }
}

pub fn parse(file: &str, bytes: &[u8]) -> Result<Mission, FileError> {
    let fields = Fields(bytes);
    let minor = fields.short(2);
    if fields.short(0) != 1 || !(0..=3).contains(&minor) {
        let cause = match bytes {
            [] => "is empty".to_owned(),
            [b'B', b'M', ..] => "is a picture, not a level; the levels are named worldNNN.blp".into(),
            _ => "at byte 0, it does not begin with a level's version, 1.0 to 1.3; pictures and recordings are also named .blp".into(),
        };
        return Err(FileError::new(file, cause));
    }
    let grids = if minor == 0 { 1 } else { 2 };
    let slots = if minor < 2 { MOST_OBJECTS / 2 } else { MOST_OBJECTS };
    let (objects, size) = (HEADER + grids * GRID, HEADER + grids * GRID + slots * RECORD);
    if bytes.len() != size {
        let fault = if bytes.len() < size {
            "has been cut short, or is not a level"
        } else {
            "is not a level"
        };
        let (found, size) = (grouped(bytes.len()), grouped(size));
        return Err(FileError::new(
            file,
            format!("{fault}: it has {found} bytes, and a level of version 1.{minor} has {size}"),
        ));
    }
    let title = fields.bytes::<100>(376);
    let title = title.split(|byte| *byte == 0).next().filter(|_| minor == 3).unwrap_or_default();
    let record = |at: usize| Mover {
        kind: fields.short(at),
        trips: [fields.short(at + 2), fields.short(at + 4)],
        waits: [fields.short(at + 6), fields.short(at + 8)],
        ends: [fields.point(at + 12), fields.point(at + 20)],
        icon: fields.short(at + 44),
    };
    Ok(Mission {
        title: encoding_rs::WINDOWS_1252.decode(title).0.trim().to_owned(),
        music: fields.short(222),
        backdrop: fields.short(224),
        fixed: fields.point(212).to_array().map(|extent| extent == 0),
        starts: (0..4)
            .map(|player| (fields.point(328 + 8 * player), fields.long(360 + 4 * player) == 1))
            .collect(),
        terrain: fields.grid(HEADER),
        scenery: if grids == 2 { fields.grid(HEADER + GRID) } else { Vec::new() },
        objects: (objects..size)
            .step_by(RECORD)
            .map(record)
            .filter(|mover| mover.kind != 0)
            .collect(),
        ..Mission::default()
    })
}
