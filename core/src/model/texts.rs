//! The designer's words that players read, and so that a font must have the letters for.

use crate::model::check::Culprit;
use crate::model::game::Game;
use crate::model::level::Level;
use crate::schema::{self, Field, Fields, Text, Value};
use smol_str::SmolStr;

pub struct ShownText {
    pub culprit: Culprit,
    /// What the designer knows its place as.
    pub label: SmolStr,
    pub text: SmolStr,
}

fn add_texts(field: Field<Value>, culprit: Culprit, kinds: &[Text], texts: &mut Vec<ShownText>) {
    schema::walk_value(field.label, field.value, &mut |label, value| {
        if let Value::Text(text, kind) = value
            && kinds.contains(&kind)
        {
            texts.push(ShownText { culprit, label: label.into(), text: text.clone() });
        }
    });
}

fn texts_in(settings: &dyn Fields, culprit: Culprit, kinds: &[Text]) -> Vec<ShownText> {
    let mut texts = Vec::new();
    settings.fields().into_iter().for_each(|field| add_texts(field, culprit, kinds, &mut texts));
    texts
}

const WORDS: &[Text] = &[Text::Line, Text::Label, Text::Paragraph];
/// Among rules and kinds, whose other texts are names that only the designer sees.
const SPOKEN: &[Text] = &[Text::Label, Text::Speech];

pub fn of_game(game: &Game) -> Vec<ShownText> {
    let settings: [&dyn Fields; 2] = [&game.about, &*game.tuning];
    let mut texts =
        Vec::from_iter(settings.into_iter().flat_map(|all| texts_in(all, Culprit::Game, WORDS)));
    for library in game.tuning.libraries() {
        for (id, entry) in library.entries() {
            texts.extend(texts_in(entry, Culprit::Entry(library.noun(), id), SPOKEN));
        }
    }
    texts
}

pub fn of_level(level: &Level) -> Vec<ShownText> {
    let name =
        ShownText { culprit: Culprit::Level, label: "Name".into(), text: level.name.clone() };
    let mut texts = vec![name];
    for field in level.settings.fields() {
        let kinds = if matches!(field.value, Value::Script(_)) { SPOKEN } else { WORDS };
        add_texts(field, Culprit::Level, kinds, &mut texts);
    }
    for (id, object) in level.objects.iter() {
        // An object's one line is its name, which only the designer sees.
        let said = |object: &dyn Fields| {
            texts_in(object, Culprit::Object(id), &[Text::Paragraph, Text::Speech, Text::Label])
        };
        if !said(&**object).is_empty() {
            let mut published = object.clone();
            published.remove_notes();
            texts.extend(said(&*published));
        }
    }
    texts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::format::Stored;

    #[test]
    fn a_prizes_name_is_among_the_texts_whose_letters_a_shipped_font_keeps() {
        let text = r#"(format: 1, levels: [], tuning: Stars(prizes: [(name: "彗星")]))"#;
        let game = Game::from_bytes("", text.as_bytes()).unwrap();
        assert!(of_game(&game).iter().any(|shown| shown.text == "彗星"));
    }
}
