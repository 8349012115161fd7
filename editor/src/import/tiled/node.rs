//! One way to read Tiled's two formats, which say the same things under nearly the same names.

use crate::import::map::Properties;
use crate::import::parse_json;
use serde_json::Value;
use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;
use triptych_core::base::format::FormatError;
use triptych_core::scene::Color;
use triptych_core::{Vec2, vec2};
use triptych_player::files::FileError;

pub type Read<T> = Result<T, FileError>;

/// Beyond this, a number is no length in any map.
const LARGEST: f32 = 1e7;

pub enum Tree<'a> {
    Xml(roxmltree::Document<'a>, usize),
    Json(Value),
}

impl<'a> Tree<'a> {
    pub fn parse(file: &Path, text: &'a str) -> Read<Self> {
        let body = text.trim_start();
        if body.is_empty() {
            return Err(FileError::new(file.display(), "is empty"));
        }
        if !body.starts_with('<') {
            return Ok(Self::Json(parse_json(file, text)?));
        }
        let skipped = text[..text.len() - body.len()].matches('\n').count();
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let parsed = roxmltree::Document::parse_with_options(body, options).map_err(|error| {
            use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
            let file = file.display().to_string();
            match error {
                UnclosedRootNode | UnexpectedEndOfStream => FormatError::at(
                    &file,
                    text,
                    text.len(),
                    "the file ends too soon; it may have been cut short",
                ),
                _ => FormatError {
                    file,
                    line: error.pos().row as usize + skipped,
                    column: error.pos().col as usize,
                    cause: format!("this is not well-formed XML: {error}"),
                },
            }
        });
        Ok(Self::Xml(parsed?, skipped))
    }

    pub fn root<'b>(&'b self, file: &'b Path) -> Node<'b> {
        let raw = match self {
            Self::Xml(document, skipped) => Raw::Xml(document.root_element(), *skipped),
            Self::Json(value) => Raw::Json(value, String::new()),
        };
        Node { file, raw }
    }
}

#[derive(Clone)]
pub enum Raw<'a> {
    /// With the blank lines before the document.
    Xml(roxmltree::Node<'a, 'a>, usize),
    /// With the way to it.
    Json(&'a Value, String),
}

#[derive(Clone)]
pub struct Node<'a> {
    pub file: &'a Path,
    pub raw: Raw<'a>,
}

fn as_text(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Cow::from)
}

impl<'a> Node<'a> {
    pub fn fault(&self, cause: impl Display) -> FileError {
        match &self.raw {
            Raw::Xml(node, skipped) => {
                let at = node.document().text_pos_at(node.range().start);
                let (line, column) = (at.row as usize + skipped, at.col as usize);
                FormatError {
                    file: self.file.display().to_string(),
                    line,
                    column,
                    cause: cause.to_string(),
                }
                .into()
            }
            Raw::Json(_, way) if way.is_empty() => FileError::new(self.file.display(), cause),
            Raw::Json(_, way) => {
                FileError::new(self.file.display(), format!("in {}, {cause}", &way[1..]))
            }
        }
    }

    /// How many others it lies within.
    pub fn depth(&self) -> usize {
        match &self.raw {
            Raw::Xml(node, _) => node.ancestors().count(),
            Raw::Json(_, way) => way.matches('.').count(),
        }
    }

    pub fn is_json(&self) -> bool {
        matches!(self.raw, Raw::Json(..))
    }

    /// Its tag, or its `type`.
    pub fn kind(&self) -> Cow<'a, str> {
        match &self.raw {
            Raw::Xml(node, _) => node.tag_name().name().into(),
            Raw::Json(..) => self.text("type").unwrap_or_default(),
        }
    }

    pub fn text(&self, name: &str) -> Option<Cow<'a, str>> {
        match &self.raw {
            Raw::Xml(node, _) => node.attribute(name).map(Cow::from),
            Raw::Json(value, _) => value.get(name).filter(|value| !value.is_null()).map(as_text),
        }
    }

    pub fn string(&self, name: &str) -> String {
        self.text(name).unwrap_or_default().into_owned()
    }

    /// What lies between its tags, or under this name.
    pub fn content(&self, json: &str) -> Cow<'a, str> {
        match &self.raw {
            Raw::Xml(node, _) => node.text().unwrap_or_default().into(),
            Raw::Json(..) => self.text(json).unwrap_or_default(),
        }
    }

    pub fn whole<T: FromStr>(&self, name: &str) -> Read<Option<T>> {
        let parse = |text: Cow<str>| {
            let digits = text.trim().strip_suffix(".0").unwrap_or(text.trim());
            digits.parse().map_err(|_| {
                self.fault(format!(
                    "{name} is {text:.40}, which is not a whole number in its range"
                ))
            })
        };
        self.text(name).map(parse).transpose()
    }

    pub fn needed<T: FromStr>(&self, name: &str) -> Read<T> {
        self.whole(name)?.ok_or_else(|| self.fault(format!("{name} is missing")))
    }

    pub fn parse_number(&self, name: &str, text: &str) -> Read<f32> {
        let number = text.trim().parse::<f32>().ok().filter(|number| number.abs() <= LARGEST);
        number.ok_or_else(|| {
            self.fault(format!("{name} is {text:.40}, which is not an ordinary number"))
        })
    }

    pub fn number(&self, name: &str) -> Read<Option<f32>> {
        self.text(name).map(|text| self.parse_number(name, &text)).transpose()
    }

    pub fn pair(&self, [x, y]: [&str; 2], default: Vec2) -> Read<Vec2> {
        Ok(vec2(self.number(x)?.unwrap_or(default.x), self.number(y)?.unwrap_or(default.y)))
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.text(name).map(|text| !matches!(text.trim(), "0" | "false"))
    }

    /// `#AARRGGBB` or `#RRGGBB`, with or without the sign.
    pub fn color(&self, name: &str) -> Read<Option<Color>> {
        let parse = |text: Cow<str>| {
            let digits = text.trim().trim_start_matches('#');
            let (alpha, rgb) =
                digits.split_at_checked(digits.len().saturating_sub(6)).unwrap_or_default();
            Color::try_from(format!("#{rgb}{alpha}"))
                .map_err(|_| self.fault(format!("{name} is {text:.40}, which is not a colour")))
        };
        self.text(name).filter(|text| !text.is_empty()).map(parse).transpose()
    }

    /// Its children with any of these tags, or those under this name.
    pub fn list(&self, xml: &[&str], json: &str) -> Vec<Self> {
        let node = |raw| Self { file: self.file, raw };
        match &self.raw {
            Raw::Xml(element, skipped) => {
                let children =
                    element.children().filter(|child| xml.contains(&child.tag_name().name()));
                children.map(|child| node(Raw::Xml(child, *skipped))).collect()
            }
            Raw::Json(value, way) => match value.get(json) {
                Some(Value::Array(items)) => items
                    .iter()
                    .enumerate()
                    .map(|(index, item)| node(Raw::Json(item, format!("{way}.{json}[{index}]"))))
                    .collect(),
                Some(Value::Null | Value::Bool(false)) | None => Vec::new(),
                Some(item) => vec![node(Raw::Json(item, format!("{way}.{json}")))],
            },
        }
    }

    pub fn child(&self, name: &str) -> Option<Self> {
        self.list(&[name], name).into_iter().next()
    }

    /// The entries of an object that old JSON files have where new ones have a list.
    pub fn entries(&self, json: &str) -> Vec<(&'a str, Self)> {
        let Raw::Json(value, way) = &self.raw else { return Vec::new() };
        let entries = value.get(json).and_then(Value::as_object).into_iter().flatten();
        entries
            .map(|(key, item)| {
                (
                    key.as_str(),
                    Self { file: self.file, raw: Raw::Json(item, format!("{way}.{json}.{key}")) },
                )
            })
            .collect()
    }

    /// Tiled has called it both.
    pub fn class(&self) -> String {
        self.text("class").or(self.text("type")).unwrap_or_default().into_owned()
    }

    /// Names and values that stand side by side, as in old JSON files.
    pub fn plain_properties(&self) -> Properties {
        let Raw::Json(Value::Object(pairs), _) = &self.raw else { return Properties::new() };
        pairs.iter().map(|(name, value)| (name.clone(), as_text(value).into_owned())).collect()
    }

    pub fn properties(&self) -> Properties {
        let listed = match (self.child("properties"), &self.raw) {
            (Some(old), Raw::Json(value, _)) if value["properties"].is_object() => {
                return old.plain_properties();
            }
            (Some(holder), Raw::Xml(..)) => holder.list(&["property"], ""),
            _ => self.list(&[], "properties"),
        };
        listed
            .iter()
            .map(|property| {
                (
                    property.string("name"),
                    property
                        .text("value")
                        .unwrap_or_else(|| property.content("value"))
                        .into_owned(),
                )
            })
            .collect()
    }
}
