//! What is typed to host or to join.

use super::choices::{FormField, Pick};
use crate::frontend::context::Context;
use crate::frontend::flow::Flow;
use crate::frontend::menu::Action;
use crate::frontend::screens::Screens;
use crate::net::{LONGEST_CODE, LONGEST_NAME, USUAL_PORT};
use crate::saves::{Saved, Versions};
use serde::{Deserialize, Serialize};
use triptych_core::base::format::Version;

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
            name: versions.latest(self, |contact| &contact.name),
            port: versions.latest(self, |contact| &contact.port),
            address: versions.latest(self, |contact| &contact.address),
            ..self.clone()
        }
    }
}

impl<F: Flow> Screens<F> {
    /// The text field under the cursor.
    pub fn field(&self, cx: &Context) -> Option<FormField> {
        let row = self.menu(cx).rows.into_iter().nth(self.stack.top.cursor)?;
        if let Action::Party(Pick::Fill(field)) = row.action { Some(field) } else { None }
    }

    /// Says whether there was a field to edit.
    pub fn edit_field(&mut self, edit: impl FnOnce(&mut String), cx: &mut Context) -> bool {
        let (text, longest) = match self.field(cx) {
            None => return false,
            Some(FormField::Name) => (&mut self.contact.name, LONGEST_NAME),
            Some(FormField::Port) => (&mut self.contact.port, 60),
            Some(FormField::Address) => (&mut self.contact.address, 120),
            Some(FormField::Code) => (&mut self.contact.code, LONGEST_CODE),
        };
        edit(text);
        *text = text.trim_start().chars().take(longest).collect();
        self.contact.code = self.contact.code.trim().to_uppercase();
        cx.play_sound("type");
        true
    }
}
