//! What is typed to host or to join.

use super::{Page, Pick};
use crate::frontend::menu::Action;
use crate::frontend::{Frontend, Screen};
use crate::net::{LONGEST_CODE, LONGEST_NAME, USUAL_PORT};
use crate::saves::{Saved, Versions};
use serde::{Deserialize, Serialize};
use triptych_core::base::format::Version;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FormField {
    Name,
    Port,
    Address,
    Code,
}

/// All but the code is remembered for the next time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Contact {
    format: Version,
    pub name: String,
    pub port: String,
    pub address: String,
    #[serde(skip)]
    pub code: String,
}

impl Default for Contact {
    fn default() -> Self {
        let (name, address, code) = Default::default();
        Self { format: Version::NEWEST, name, port: USUAL_PORT.to_string(), address, code }
    }
}

impl Contact {
    pub const FILE: &str = "online.ron";
}

impl Saved for Contact {
    fn merge(&mut self, versions: Versions<Self>) -> Self {
        Self {
            name: versions.latest(self, |own| &own.name),
            port: versions.latest(self, |own| &own.port),
            address: versions.latest(self, |own| &own.address),
            ..self.clone()
        }
    }
}

impl Frontend {
    /// The blank under the cursor.
    pub(crate) fn blank(&self) -> Option<FormField> {
        let in_form = matches!(self.screen, Screen::Party(Page::Host | Page::Join));
        match self.rows().get(self.cursor).filter(|_| in_form)?.action {
            Action::Party(Pick::Fill(blank)) => Some(blank),
            _ => None,
        }
    }

    /// Says whether there was a blank to edit.
    pub(crate) fn edit_blank(&mut self, edit: impl FnOnce(&mut String)) -> bool {
        let (text, longest) = match self.blank() {
            None => return false,
            Some(FormField::Name) => (&mut self.contact.name, LONGEST_NAME),
            Some(FormField::Port) => (&mut self.contact.port, 60),
            Some(FormField::Address) => (&mut self.contact.address, 120),
            Some(FormField::Code) => (&mut self.contact.code, LONGEST_CODE),
        };
        edit(text);
        *text = text.trim_start().chars().take(longest).collect();
        self.contact.code = self.contact.code.trim().to_uppercase();
        self.sounds.push("type");
        true
    }
}
