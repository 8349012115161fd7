//! A map as Tiled's elements, which are written as XML or as JSON.

use crate::import::map::Property;
use serde::Serialize;
use serde_json::{Map, Value, json};
use std::fmt::Display;
use triptych_core::base::memo::Memo;
use xmlwriter::{Indent, Options, XmlWriter};

const LAYERS: [&str; 3] = ["layer", "imagelayer", "objectgroup"];

#[derive(Default)]
struct Element {
    tag: &'static str,
    attributes: Vec<(&'static str, String)>,
    children: Vec<Element>,
    /// A tile layer's, row by row.
    rows: Vec<Vec<u32>>,
}

/// The elements that are open, from the root inward.
#[derive(Default)]
pub struct Tree(Vec<Element>);

pub type Attribute<'a> = (&'static str, &'a dyn Display);

impl Tree {
    pub fn open(&mut self, tag: &'static str, attributes: &[Attribute]) {
        let attributes = attributes.iter().map(|(name, it)| (*name, it.to_string())).collect();
        self.0.push(Element { tag, attributes, ..Element::default() });
    }

    pub fn close(&mut self) {
        if let Some((child, parent)) = self.0.pop().zip(self.0.last_mut()) {
            parent.children.push(child);
        }
    }

    pub fn leaf(&mut self, tag: &'static str, attributes: &[Attribute]) {
        self.open(tag, attributes);
        self.close();
    }

    pub fn data(&mut self, rows: Vec<Vec<u32>>) {
        let attributes = vec![("encoding", "csv".into())];
        self.0.push(Element { tag: "data", attributes, children: Vec::new(), rows });
        self.close();
    }

    pub fn properties(&mut self, properties: impl IntoIterator<Item = Property>) {
        self.open("properties", &[]);
        for Property { name, kind, value } in properties {
            self.leaf("property", &[("name", &name), ("type", &kind), ("value", &value)]);
        }
        self.close();
    }

    pub fn to_xml(&self) -> String {
        let mut xml = XmlWriter::new(Options { indent: Indent::Spaces(1), ..Options::default() });
        xml.write_declaration();
        self.0.iter().take(1).for_each(|root| root.write(&mut xml));
        xml.end_document()
    }

    pub fn to_json(&self) -> String {
        let layer = |layer: &Element| {
            let data = layer.children.iter().find(|child| child.tag == "data");
            Json { rest: layer.to_json(), layers: None, data: data.map(|it| it.rows.concat()) }
        };
        let map = self.0.first().map(|map| {
            let layers = map.children.iter().filter(|child| LAYERS.contains(&child.tag));
            Json { rest: map.to_json(), layers: Some(layers.map(layer).collect()), data: None }
        });
        serde_json::to_string(&map).unwrap_or_default()
    }
}

fn csv(rows: &[Vec<u32>]) -> String {
    // A copy of a known length needs no call, so each word is padded, and the next laid over that.
    const PADDED: usize = 12;
    let word = |gid: u32| {
        let word = format!("{gid},");
        (
            std::array::from_fn::<_, PADDED, _>(|at| *word.as_bytes().get(at).unwrap_or(&0)),
            word.len(),
        )
    };
    let (mut text, mut words) = (Vec::new(), Memo::default());
    for row in rows {
        for gid in row {
            let (bytes, length) = words.get(*gid, || word(*gid));
            text.extend_from_slice(bytes);
            text.truncate(text.len() - PADDED + length);
        }
        text.push(b'\n');
    }
    text.truncate(text.len().saturating_sub(",\n".len()));
    String::from_utf8(text).unwrap_or_default()
}

/// An element as JSON, with the parts that are too bulky as a `Value` kept beside it.
#[derive(Serialize)]
struct Json {
    #[serde(flatten)]
    rest: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    layers: Option<Vec<Json>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<Vec<u32>>,
}

/// XML has only text, where JSON has numbers and flags.
fn typed(name: &str, text: &str) -> Value {
    const TEXTS: [&str; 5] = ["name", "type", "version", "value", "source"];
    const FLAGS: [&str; 5] = ["visible", "locked", "infinite", "repeatx", "repeaty"];
    match text.parse() {
        _ if FLAGS.contains(&name) => (text == "1").into(),
        Ok(number) if !TEXTS.contains(&name) => Value::Number(number),
        _ => text.into(),
    }
}

impl Element {
    fn attribute(&self, name: &str) -> &str {
        self.attributes.iter().find(|(own, _)| *own == name).map_or("", |(_, value)| value)
    }

    fn write(&self, xml: &mut XmlWriter) {
        xml.start_element(self.tag);
        for (name, value) in &self.attributes {
            // The writer itself escapes only quotes.
            let text = value.replace('&', "&amp;").replace('<', "&lt;").replace('\n', "&#10;");
            xml.write_attribute(name, &text.replace(char::is_control, " "));
        }
        if !self.rows.is_empty() {
            xml.write_text(&csv(&self.rows));
        }
        self.children.iter().for_each(|child| child.write(xml));
        xml.end_element();
    }

    fn to_json(&self) -> Value {
        let own = self.attributes.iter().map(|(name, text)| (name.to_string(), typed(name, text)));
        let mut json = Value::Object(Map::from_iter(own));
        match self.tag {
            "map" => json["type"] = "map".into(),
            "layer" => {
                (json["type"], json["x"], json["y"]) = ("tilelayer".into(), 0.into(), 0.into())
            }
            "imagelayer" => {
                (json["type"], json["x"], json["y"]) = (self.tag.into(), 0.into(), 0.into())
            }
            "objectgroup" => (json["type"], json["objects"]) = (self.tag.into(), json!([])),
            "object" => json["visible"] = true.into(),
            "property" if !["string", "color"].contains(&self.attribute("type")) => {
                json["value"] = self.attribute("value").parse().unwrap_or_default()
            }
            _ => {}
        }
        self.children.iter().for_each(|child| child.add_to(&mut json, self.tag));
        json
    }

    fn add_to(&self, json: &mut Value, parent: &str) {
        let point = |pair: &str| {
            pair.split_once(',').map(|(x, y)| json!({"x": typed("x", x), "y": typed("y", y)}))
        };
        let list = match self.tag {
            "properties" | "animation" => {
                return json[self.tag] = self.children.iter().map(Self::to_json).collect();
            }
            "polygon" | "polyline" => {
                return json[self.tag] =
                    self.attribute("points").split(' ').filter_map(point).collect();
            }
            "image" => {
                let names =
                    [("image", "source"), ("imagewidth", "width"), ("imageheight", "height")];
                return names
                    .into_iter()
                    .for_each(|(new, old)| json[new] = typed(old, self.attribute(old)));
            }
            "tileoffset" | "objectgroup" if parent != "map" => {
                return json[self.tag] = self.to_json();
            }
            "tileset" => "tilesets",
            "tile" => "tiles",
            "object" => "objects",
            // Layers, and their numbers, are written beside this.
            _ => return,
        };
        match json[list].as_array_mut() {
            Some(items) => items.push(self.to_json()),
            None => json[list] = json!([self.to_json()]),
        }
    }
}
