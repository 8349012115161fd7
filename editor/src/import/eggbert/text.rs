//! `worldNNN.txt`: keyed lines, and two grids with a line for each column.

use super::{MOST_OBJECTS, Mission, Mover, SIDE};
use crate::import::Refusal;
use std::str::FromStr;
use triptych_core::base::format::FormatError;
use triptych_core::{IVec2, ivec2};
use triptych_player::files::FileError;

struct TextFile<'a> {
    file: &'a str,
    text: &'a str,
}

/// What follows a line's key, if it has that key.
fn keyed<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split_once(':')
        .filter(|(name, _)| name.trim().eq_ignore_ascii_case(key))
        .map(|(_, rest)| rest)
}

impl<'a> TextFile<'a> {
    /// `part` is a slice of the text.
    fn fault(&self, part: &str, cause: impl Into<String>) -> FormatError {
        FormatError::at(
            self.file,
            self.text,
            part.as_ptr().addr() - self.text.as_ptr().addr(),
            cause,
        )
    }

    fn whole(&self, word: &str) -> Result<i32, FormatError> {
        i32::from_str(word.trim())
            .map_err(|_| self.fault(word, format!("{word:?} is not a whole number")))
    }

    fn value(line: &'a str, key: &str) -> Option<&'a str> {
        let mut pairs = line.split_whitespace().filter_map(|pair| pair.split_once('='));
        pairs.find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }

    fn number(&self, line: &'a str, key: &str) -> Result<i32, FormatError> {
        Self::value(line, key).map_or(Ok(0), |word| self.whole(word))
    }

    fn point(&self, line: &'a str, key: &str) -> Result<IVec2, FormatError> {
        let Some(word) = Self::value(line, key) else { return Ok(IVec2::ZERO) };
        let (x, y) = word
            .split_once(';')
            .ok_or_else(|| self.fault(word, format!("{word:?} is not a point, as in 64;128")))?;
        Ok(ivec2(self.whole(x)?, self.whole(y)?))
    }

    fn grid(
        &self,
        lines: &mut impl Iterator<Item = &'a str>,
        key: &str,
    ) -> Result<Vec<i32>, FormatError> {
        let mut next = |what: &str| {
            let cause = || format!("the file ends before {what}; it may have been cut short");
            lines
                .next()
                .ok_or_else(|| FormatError::at(self.file, self.text, self.text.len(), cause()))
        };
        let heading = next(key)?;
        keyed(heading, key).ok_or_else(|| self.fault(heading, format!("expected “{key}:”")))?;
        let mut grid = Vec::with_capacity(SIDE * SIDE);
        for column in 0..SIDE {
            let line = next(&format!("column {column} of {key}"))?;
            let fields: Vec<_> = line.split(',').take(SIDE + 2).collect();
            if !matches!(fields.get(SIDE..), Some([] | [""])) {
                return Err(self
                    .fault(line, format!("column {column} of {key} does not have {SIDE} fields")));
            }
            for field in &fields[..SIDE] {
                grid.push(if field.trim().is_empty() { -1 } else { self.whole(field)? });
            }
        }
        Ok(grid)
    }

    fn mover(&self, line: &'a str) -> Result<Mover, FormatError> {
        const SLIME: (i32, [i32; 2]) = (54, [152; 2]);
        let rest =
            keyed(line, "MoveObject").ok_or_else(|| self.fault(line, "expected “MoveObject:”"))?;
        let kind = self.number(rest, "type")?;
        // Any other number may be left out, but a line without these has lost its end.
        if kind != 0
            && Self::value(rest, "posStart").is_some() != Self::value(rest, "posEnd").is_some()
        {
            return Err(self.fault(
                line,
                "this object has only one of posStart and posEnd; it may have been cut short",
            ));
        }
        let waits = [self.number(rest, "timeStopStart")?, self.number(rest, "timeStopEnd")?];
        Ok(Mover {
            kind,
            trips: [self.number(rest, "stepAdvance")?, self.number(rest, "stepRecede")?],
            waits: if kind == SLIME.0 { SLIME.1 } else { waits },
            ends: [self.point(rest, "posStart")?, self.point(rest, "posEnd")?],
            icon: self.number(rest, "icon")?,
        })
    }
}

pub fn parse(file: &str, text: &str) -> Result<Mission, Refusal> {
    let source = TextFile { file, text };
    let lines = &mut text.lines().map(str::trim).filter(|line| !line.is_empty());
    let Some(head) = lines.next().and_then(|line| keyed(line, "DescFile")) else {
        let cause = "is not a Speedy Eggbert level: it does not begin with “DescFile:”";
        return Err(Refusal::OtherKind(FileError::new(file, cause)));
    };
    let mut world = Mission {
        is_text: true,
        music: source.number(head, "music")?,
        backdrop: source.number(head, "region")?,
        starts: vec![(source.point(head, "blupiPos")?, source.number(head, "blupiDir")? == 1)],
        terrain: source.grid(lines, "Decor")?,
        scenery: source.grid(lines, "BigDecor")?,
        ..Mission::default()
    };
    for line in lines.take(MOST_OBJECTS) {
        match source.mover(line)? {
            Mover { kind: 0, .. } => break,
            mover => world.objects.push(mover),
        }
    }
    Ok(world)
}
