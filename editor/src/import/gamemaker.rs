//! GameMaker paths: `.path.gmx` from Studio 1 and `.yy` from Studio 2.

use super::{Imported, Refusal, extension, read_text, stem};
use crate::project::storage::Storage;
use serde::Deserialize;
use std::path::Path as FilePath;
use triptych_core::base::format::{FormatError, grouped};
use triptych_core::base::limits;
use triptych_core::base::math::tidy;
use triptych_core::model::path::{Path, Point};
use triptych_core::{Vec2, vec2};
use triptych_player::files::FileError;

/// In pixels a tick. GameMaker sets it in code, so the files do not hold it.
const BASE_SPEED: f32 = 4.0;

#[derive(Clone, Copy, Deserialize)]
struct Node {
    x: f32,
    y: f32,
    #[serde(default = "full_speed")]
    speed: f32,
}

fn full_speed() -> f32 {
    100.0
}

impl Node {
    fn at(self) -> Vec2 {
        vec2(self.x, self.y)
    }

    fn toward(self, other: Self, share: f32) -> Self {
        let blend = |from: f32, to: f32| from + (to - from) * share;
        Self {
            x: blend(self.x, other.x),
            y: blend(self.y, other.y),
            speed: blend(self.speed, other.speed),
        }
    }

    fn corner(self) -> Point {
        Point { speed: self.speed, ..Point::corner(tidy(self.at())) }
    }
}

/// What both forms hold.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PathFile {
    name: String,
    kind: u8,
    closed: bool,
    /// How many times each curve is halved.
    precision: u8,
    points: Vec<Node>,
}

pub fn recognises(file: &FilePath) -> bool {
    matches!(extension(file).as_str(), "gmx" | "yy")
}

pub fn read(storage: &dyn Storage, file: &FilePath) -> Result<Imported<Path>, Refusal> {
    let (place, text) = (file.to_string_lossy(), read_text(storage, file)?);
    if text.trim().is_empty() {
        return Err(FileError::new(place, "the file is empty").into());
    }
    let is_xml = extension(file) == "gmx";
    let mut source = if is_xml { from_xml(&place, &text)? } else { from_json(&place, &text)? };
    if source.name.is_empty() {
        let stem = stem(file);
        let inner =
            stem.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case("path"));
        source.name = inner.map_or(&*stem, |(name, _)| name).to_owned();
    }
    convert(source).map_err(|cause| FileError::new(place, cause).into())
}

fn not_a_path(place: &str, what: &str) -> Refusal {
    Refusal::OtherKind(FileError::new(place, format!("is not a GameMaker path: it holds {what}")))
}

/// json5 takes stack for each level of nesting, and sets no limit of its own.
fn check_nesting(place: &str, text: &str) -> Result<(), FormatError> {
    const DEEPEST: usize = 64;
    let mut depth = 0_usize;
    for (at, bracket) in text.match_indices(['[', '{', ']', '}']) {
        depth = if matches!(bracket, "[" | "{") { depth + 1 } else { depth.saturating_sub(1) };
        if depth > DEEPEST {
            let cause = format!("brackets are nested past the limit of {DEEPEST}");
            return Err(FormatError::at(place, text, at, cause));
        }
    }
    Ok(())
}

fn from_json(place: &str, text: &str) -> Result<PathFile, Refusal> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Header {
        resource_type: Option<String>,
        model_name: Option<String>,
    }
    let located = |error: json5::Error| {
        let end = FormatError::at(place, text, text.len(), error.to_string());
        error.position().map_or(end.clone(), |at| FormatError {
            line: at.line + 1,
            column: at.column + 1,
            ..end
        })
    };
    check_nesting(place, text)?;
    let header: Header = json5::from_str(text).map_err(located)?;
    match header.resource_type.or(header.model_name) {
        Some(other) if other != "GMPath" => Err(not_a_path(place, &format!("a {other}"))),
        _ => Ok(json5::from_str(text).map_err(located)?),
    }
}

fn from_xml(place: &str, text: &str) -> Result<PathFile, Refusal> {
    let document = roxmltree::Document::parse(text.trim_start())
        .map_err(|error| FileError::new(place, format!("is not well-formed XML: {error}")))?;
    let root = document.root_element();
    if !root.has_tag_name("path") {
        return Err(not_a_path(place, &format!("a <{}>", root.tag_name().name())));
    }
    let skipped = text.len() - text.trim_start().len();
    let fault = |node: roxmltree::Node, cause: String| {
        FormatError::at(place, text, skipped + node.range().start, cause)
    };
    let contents = |node: roxmltree::Node| {
        node.children()
            .filter(|child| child.is_text())
            .filter_map(|child| child.text())
            .collect::<String>()
    };
    let number = |name: &str| {
        let Some(node) = root.children().find(|child| child.has_tag_name(name)) else {
            return Ok(0);
        };
        contents(node).trim().parse::<i8>().map_err(|_| {
            fault(
                node,
                format!("<{name}> is {:?}, which is not a small whole number", contents(node)),
            )
        })
    };
    let point = |node: roxmltree::Node| {
        let numbers: Result<Vec<f32>, _> =
            contents(node).split(',').map(|number| number.trim().parse()).collect();
        match numbers.as_deref() {
            Ok(&[x, y, speed]) => Ok(Node { x, y, speed }),
            _ => Err(fault(node, format!("the point {:?} is not x,y,speed", contents(node)))),
        }
    };
    let points =
        root.descendants().filter(|node| node.has_tag_name("point")).take(limits::PATH_POINTS + 1);
    Ok(PathFile {
        name: String::new(),
        kind: number("kind")?.cast_unsigned(),
        closed: number("closed")? != 0,
        precision: number("precision")?.cast_unsigned(),
        points: points.map(point).collect::<Result<_, _>>()?,
    })
}

fn convert(
    PathFile { name, kind, closed, precision, points: mut nodes }: PathFile,
) -> Result<Imported<Path>, String> {
    const SPEEDS: [f32; 2] = [1.0, 2000.0];
    if kind > 1 {
        return Err(format!("its kind is {kind}; only 0 (straight) and 1 (smooth) exist"));
    }
    if nodes.is_empty() {
        return Err("the path has no points".into());
    }
    if nodes.len() + usize::from(kind == 1 && !closed) > limits::PATH_POINTS {
        return Err("past the limit of 10,000 path points".into());
    }
    let mut warnings = Vec::new();
    for (number, node) in (1..).zip(&mut nodes) {
        if !(node.speed.is_finite()
            && node.at().is_finite()
            && node.at().abs().max_element() <= limits::REACH)
        {
            let reach = grouped(limits::REACH as usize);
            return Err(format!("point {number} is not a number within {reach} px of the origin"));
        }
        let speed = node.speed.clamp(SPEEDS[0], SPEEDS[1]);
        if speed != node.speed {
            warnings.push(format!(
                "{name}: point {number} has a speed of {}%, which became {speed}%",
                node.speed
            ));
            node.speed = speed;
        }
    }
    let points = if kind == 1 && nodes.len() > 2 {
        smooth(&nodes, closed, precision)
    } else {
        nodes.into_iter().map(Node::corner).collect()
    };
    Ok(Imported {
        value: Path { name: name.into(), speed: BASE_SPEED, closed, ..Path::through(points) },
        warnings,
    })
}

/// Each node controls a quadratic Bézier between the middles of its two edges, in place and in speed.
/// An open path runs straight from its ends to the nearest middles.
fn smooth(nodes: &[Node], closed: bool, precision: u8) -> Vec<Point> {
    /// Our speed is linear from point to point, so a curve whose speed is not is cut into so many.
    const CUTS: u8 = 4;
    let (count, mut points) = (nodes.len(), Vec::new());
    let has_room = (count + 1) * usize::from(CUTS) <= limits::PATH_POINTS;
    // With any more precision, GameMaker's chords cannot be told from the curve.
    let is_coarse = has_room && (1..=2).contains(&precision);
    let through = |node: Node| Point { corner: is_coarse, ..node.corner() };
    points.extend((!closed).then(|| through(nodes[0])));
    let mut arriving = None;
    for index in 0..if closed { count } else { count - 2 } {
        let [before, node, after] = [0, 1, 2].map(|step| nodes[(index + step) % count]);
        let (from, to) = (before.toward(node, 0.5), node.toward(after, 0.5));
        let is_even = node.speed == from.speed.midpoint(to.speed) || !has_room;
        let cuts = if is_coarse {
            1 << precision
        } else if is_even {
            1
        } else {
            CUTS
        };
        // A cubic holds a quadratic exactly, with handles two thirds of the way to its control point.
        let handle =
            |way: Vec2| Some(tidy(way * 2.0 / 3.0 / f32::from(cuts))).filter(|_| !is_coarse);
        for cut in u8::from(is_coarse)..cuts {
            let share = f32::from(cut) / f32::from(cuts);
            let (first, second) = (from.toward(node, share), node.toward(to, share));
            let (way, point) = (second.at() - first.at(), through(first.toward(second, share)));
            let handle_in = arriving.take().or(handle(-way));
            points.push(Point { handle_in, handle_out: handle(way), ..point });
        }
        arriving = handle(node.at() - to.at());
    }
    match (closed, nodes) {
        (false, [.., before, last]) => {
            let middle = before.toward(*last, 0.5);
            let handle_out = Some(tidy((last.at() - middle.at()) * 2.0 / 3.0));
            points.extend((!is_coarse).then(|| Point {
                handle_in: arriving,
                handle_out,
                ..through(middle)
            }));
            points.push(through(*last));
        }
        _ => points[0].handle_in = arriving,
    }
    points
}
