//! A map as Tiled's elements, which are written as XML or as JSON.

use crate::import::map::Property;
use serde_json::{Map, Value, json};
use std::fmt::Display;
use xmlwriter::{Indent, Options, XmlWriter};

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
        self.0.first().map(Element::to_json).unwrap_or_default().to_string()
    }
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
            let row = |row: &Vec<u32>| Vec::from_iter(row.iter().map(u32::to_string)).join(",");
            xml.write_text(&Vec::from_iter(self.rows.iter().map(row)).join(",\n"));
        }
        self.children.iter().for_each(|child| child.write(xml));
        xml.end_element();
    }

    fn to_json(&self) -> Value {
        let own = self.attributes.iter().map(|(name, text)| (name.to_string(), typed(name, text)));
        let mut json = Value::Object(Map::from_iter(own));
        match self.tag {
            "map" => (json["type"], json["layers"]) = ("map".into(), json!([])),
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
            "data" => return json["data"] = self.rows.concat().into(),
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
            _ => "layers",
        };
        match json[list].as_array_mut() {
            Some(items) => items.push(self.to_json()),
            None => json[list] = json!([self.to_json()]),
        }
    }
}
