//! The designer's words that players read, and so that a font must have the letters for.

use crate::model::check::Culprit;
use crate::model::game::Game;
use crate::model::level::Level;
use crate::schema::{self, Fields, Text, Value};
use smol_str::SmolStr;

pub struct ShownText {
    pub culprit: Culprit,
    /// What the designer knows its place as.
    pub label: SmolStr,
    pub text: SmolStr,
}

fn texts_in(settings: &dyn Fields, culprit: Culprit, kinds: &[Text]) -> Vec<ShownText> {
    let mut texts = Vec::new();
    schema::walk(settings, &mut |label, value| {
        if let Value::Text(text, kind) = value
            && kinds.contains(&kind)
        {
            texts.push(ShownText { culprit, label: label.into(), text: text.clone() });
        }
    });
    texts
}

const WORDS: [Text; 2] = [Text::Line, Text::Paragraph];

pub fn of_game(game: &Game) -> Vec<ShownText> {
    let settings: [&dyn Fields; 2] = [&game.about, &*game.tuning];
    settings.into_iter().flat_map(|settings| texts_in(settings, Culprit::Game, &WORDS)).collect()
}

pub fn of_level(level: &Level) -> Vec<ShownText> {
    let name =
        ShownText { culprit: Culprit::Level, label: "Name".into(), text: level.name.clone() };
    let mut texts = vec![name];
    texts.extend(texts_in(&*level.settings, Culprit::Level, &WORDS));
    for (id, object) in level.objects.iter() {
        // An object's one line is its name, which only the designer sees.
        let said = |object: &dyn Fields| texts_in(object, Culprit::Object(id), &[Text::Paragraph]);
        if !said(&**object).is_empty() {
            let mut published = object.clone();
            published.remove_notes();
            texts.extend(said(&*published));
        }
    }
    texts
}
