//! Writes XML.

use std::fmt::Display;
use xmlwriter::{Indent, Options, XmlWriter};

/// Writes whatever it is given as text.
pub struct Xml(XmlWriter);

impl Xml {
    pub fn begin() -> Self {
        let mut writer =
            XmlWriter::new(Options { indent: Indent::Spaces(1), ..Options::default() });
        writer.write_declaration();
        Self(writer)
    }

    pub fn end(self) -> String {
        self.0.end_document()
    }

    pub fn text(&mut self, text: &str) {
        self.0.write_text(text);
    }

    pub fn open(&mut self, tag: &str, attributes: &[(&str, &dyn Display)]) {
        self.0.start_element(tag);
        for (name, value) in attributes {
            // The writer itself escapes only quotes.
            let text =
                value.to_string().replace('&', "&amp;").replace('<', "&lt;").replace('\n', "&#10;");
            self.0.write_attribute(name, &text.replace(char::is_control, " "));
        }
    }

    pub fn close(&mut self) {
        self.0.end_element();
    }

    pub fn leaf(&mut self, tag: &str, attributes: &[(&str, &dyn Display)]) {
        self.open(tag, attributes);
        self.close();
    }

    pub fn properties(&mut self, properties: &[(&str, &dyn Display)]) {
        self.open("properties", &[]);
        properties
            .iter()
            .for_each(|(name, value)| self.leaf("property", &[("name", name), ("value", value)]));
        self.close();
    }
}
