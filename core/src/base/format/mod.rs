//! Reading and writing RON files, for people and for git.

mod comments;

use ron::extensions::Extensions;
use serde::de::{DeserializeOwned, EnumAccess, Error as _};
use serde::{Deserialize, Deserializer, Serialize};
use std::borrow::Cow;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{file}:{line}:{column}: {cause}")]
pub struct FormatError {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub cause: String,
}

const ASKS_TO_UPDATE: &str = "update Triptych";

impl FormatError {
    /// Whether the file may well be sound, and only need a later release to read it.
    pub fn is_of_a_newer_format(&self) -> bool {
        self.cause.ends_with(ASKS_TO_UPDATE)
    }

    /// An error at a byte offset into `text`.
    pub fn at(file: &str, text: &str, offset: usize, cause: impl Into<String>) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_so_far = before.rsplit('\n').next().unwrap_or_default();
        Self {
            file: file.to_owned(),
            line: before.matches('\n').count() + 1,
            column: line_so_far.chars().count() + 1,
            cause: cause.into(),
        }
    }
}

/// The `format: 1` that opens every file. Each kind of file counts its own formats, and reads all
/// up to `NEWEST`. It is read first, so a newer file is refused by its number and not by whichever
/// new field comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Version<const NEWEST: u32 = 1>(u32);

impl<const NEWEST: u32> Version<NEWEST> {
    pub const NEWEST: Self = Self(NEWEST);

    pub fn number(self) -> u32 {
        self.0
    }
}

impl<const NEWEST: u32> Default for Version<NEWEST> {
    fn default() -> Self {
        Self::NEWEST
    }
}

impl<'de, const NEWEST: u32> Deserialize<'de> for Version<NEWEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            0 => Err(D::Error::custom("there is no format 0; the first is format 1")),
            known if known <= NEWEST => Ok(Self(known)),
            newer => Err(D::Error::custom(format!(
                "format {newer} is newer than format {NEWEST}, the newest that this version of \
                 Triptych reads; {ASKS_TO_UPDATE}"
            ))),
        }
    }
}

/// A type that is a whole file.
pub trait Stored: Serialize + DeserializeOwned {
    /// What people typed as comments, which saving gathers at the top.
    fn comments(&self) -> &str;
    fn set_comments(&mut self, comments: String);

    /// `file` names the source in errors.
    fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self, FormatError>;

    fn to_text(&self) -> String;
}

/// Implements [`Stored`] for a type that has a field `comments`, given the text of a value. Default
/// methods would be compiled again in each crate that calls them, and so twice in a shipped game.
macro_rules! stored {
    ($type:ty, |$value:ident| $text:expr) => {
        impl $crate::base::format::Stored for $type {
            fn comments(&self) -> &str {
                &self.comments
            }

            fn set_comments(&mut self, comments: String) {
                self.comments = comments;
            }

            fn from_bytes(
                file: &str,
                bytes: &[u8],
            ) -> Result<Self, $crate::base::format::FormatError> {
                $crate::base::format::read(file, bytes)
            }

            fn to_text(&self) -> String {
                let $value = self;
                $text
            }
        }
    };
    ($type:ty, depth = $depth:literal) => {
        stored!($type, |value| {
            format!("{}{}\n", value.comments, $crate::base::format::to_ron(value, $depth))
        });
    };
}
pub(crate) use stored;

pub(crate) fn read<T: Stored>(file: &str, bytes: &[u8]) -> Result<T, FormatError> {
    let text = decode(file, bytes)?;
    let mut value: T = from_ron(file, &text)?;
    value.set_comments(comments::gather(&text));
    Ok(value)
}

/// UTF-8, or whatever a byte-order mark says, with `\n` for line ends.
pub fn decode<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, FormatError> {
    let (text, encoding, damaged) = encoding_rs::UTF_8.decode(bytes);
    let replaced = damaged.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten();
    if let Some(offset) = memchr::memchr(0, text.as_bytes()).into_iter().chain(replaced).min() {
        let cause = format!("this is not {} text; save the file as UTF-8", encoding.name());
        return Err(FormatError::at(file, &text, offset, cause));
    }
    Ok(match memchr::memchr(b'\r', text.as_bytes()) {
        Some(_) => text.replace("\r\n", "\n").replace('\r', "\n").into(),
        None => text,
    })
}

fn options() -> ron::Options {
    let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    ron::Options::default().with_default_extension(extensions)
}

pub fn from_ron<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, FormatError> {
    options().from_str(text).map_err(|error| explain(file, text, &error))
}

/// RON's error, at the place and in the words that help most.
fn explain(file: &str, text: &str, error: &ron::error::SpannedError) -> FormatError {
    if text.trim().is_empty() {
        return FormatError::at(file, text, 0, "the file is empty");
    }
    let marker = text.starts_with("<<<<<<<").then_some(0);
    if let Some(offset) = marker.or_else(|| Some(text.find("\n<<<<<<<")? + 1)) {
        let cause = "a merge conflict is unresolved: keep one side and delete the markers";
        return FormatError::at(file, text, offset, cause);
    }
    // RON's place can be the end of the token before the fault.
    let ron::error::Position { line, col } = error.span.start;
    let line_start: usize =
        text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let mut onward = text[line_start..].char_indices().skip(col.saturating_sub(1));
    let (offset, found) =
        onward.find(|(_, c)| !c.is_ascii_whitespace()).unwrap_or((text.len(), ' '));
    // Word processors and web pages put these in, and they look just like what they replace.
    let lookalike = match found {
        '\u{a0}' => ", but found a no-break space",
        '“' | '”' | '„' => ", but found a curly quote; use \"",
        _ => "",
    };
    FormatError::at(file, text, line_start + offset, format!("{}{lookalike}", error.code))
}

/// Reads the bare name of an enum's variant, whatever it is, and leaves what the variant holds.
pub(crate) fn variant_name<'de, A: EnumAccess<'de>>(
    data: A,
) -> Result<(String, A::Variant), A::Error> {
    #[derive(Deserialize)]
    #[serde(field_identifier)]
    enum Name {
        Any(String),
    }
    data.variant().map(|(Name::Any(name), contents)| (name, contents))
}

/// Values down to `depth` get lines of their own, and anything deeper shares a line.
///
/// The type is erased so that RON's writer is compiled once. A copy for each type is 0.6 MB of a game.
pub fn to_ron(value: &dyn erased_serde::Serialize, depth: usize) -> String {
    let layout = ron::ser::PrettyConfig::new().depth_limit(depth).new_line("\n");
    let text = options().to_string_pretty(value, layout);
    // RON escapes every apostrophe, though a string needs none of them escaped.
    text.expect("our types have no form that RON cannot write").replace("\\'", "'")
}

/// `12345` as `12,345`.
pub fn grouped(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// "Dive" becomes "Dive 2", and that "Dive 3".
pub fn numbered_on(name: &str) -> String {
    match name.rsplit_once(' ').and_then(|(stem, number)| Some((stem, number.parse::<u32>().ok()?)))
    {
        Some((stem, number)) => format!("{stem} {}", u64::from(number) + 1),
        None => format!("{name} 2"),
    }
}
