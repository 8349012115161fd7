//! Writes the manual's reference of fields from the schema, and holds the manual to it.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::path::Path;
use triptych_core::art::Style;
use triptych_core::base::id::Id;
use triptych_core::games::registry::Object;
use triptych_core::model::game::{Game, Sheet};
use triptych_core::model::kind::Kind;
use triptych_core::schema::{Asset, Fields, Pair, Phrase, Range, Target, Text, ValueMut, Variant};

const PREFACE: &str = "`./dev reference` writes this page from the same description as the inspector. Values are as the inspector shows them. A file has each under its key, and in [another unit](../formats.md#units) where one is named.";

/// A group's type, or the keys of a choice's options.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Described {
    Group(TypeId),
    Options(Vec<&'static str>),
}

struct Page {
    cell: Option<f32>,
    sections: Vec<String>,
    headings: BTreeMap<Described, String>,
}

fn link_to(heading: &str) -> String {
    let kept =
        heading.to_lowercase().replace(|c: char| !c.is_alphanumeric() && !" -".contains(c), "");
    format!("[{heading}](#{})", kept.replace(' ', "-"))
}

fn capitalised(words: &str) -> String {
    words[..1].to_uppercase() + &words[1..]
}

impl Page {
    /// Each type has one section, under the first name that it is met by. Returns a link to it.
    fn section(
        &mut self,
        what: Described,
        (owner, name): (&str, &str),
        table: impl FnOnce(&mut Self, &str) -> String,
    ) -> String {
        if let Some(heading) = self.headings.get(&what) {
            return link_to(heading);
        }
        let is_taken = self.headings.values().any(|heading| heading == name);
        let heading = if is_taken { format!("{name} ({owner})") } else { name.to_owned() };
        assert!(!self.headings.values().any(|taken| *taken == heading), "{heading} is two things");
        self.headings.insert(what, heading.clone());
        let place = self.sections.len();
        self.sections.push(String::new());
        self.sections[place] = format!("## {heading}\n\n{}", table(self, &heading));
        link_to(&heading)
    }

    fn group(&mut self, names: (&str, &str), group: &mut dyn Fields) -> String {
        self.section(Described::Group((&*group as &dyn Any).type_id()), names, |page, heading| {
            let mut table =
                "| field | key | takes | default | notes |\n|---|---|---|---|---|\n".to_owned();
            for field in group.fields_mut() {
                let (label, key, help) = (field.label, field.key, field.help);
                let (takes, default) = page.value((heading, label), field.value);
                table += &format!("| {label} | `{key}` | {takes} | {default} | {help} |\n");
            }
            table
        })
    }

    fn options(&mut self, names: (&str, &str), variant: &mut dyn Variant) -> String {
        let options = variant.options();
        let keys = options.iter().map(|option| option.key).collect();
        self.section(Described::Options(keys), names, |page, heading| {
            let mut table =
                "| option | key | reads as | takes | notes |\n|---|---|---|---|---|\n".to_owned();
            for (index, option) in options.into_iter().enumerate() {
                variant.choose(index);
                let takes =
                    variant.contents_mut().map(|held| page.value((heading, option.label), held).0);
                let words = option
                    .phrases()
                    .map(|it| if let Phrase::Words(words) = it { words } else { "…" });
                let (label, key, sentence) =
                    (option.label, option.key, Vec::from_iter(words).join(" "));
                let (takes, help) = (takes.unwrap_or_default(), option.help.trim());
                table += &format!("| {label} | `{key}` | {sentence} | {takes} | {help} |\n");
            }
            table
        })
    }

    fn number(&self, value: f64, range: Range) -> (String, String) {
        (self.span(range), range.shown(self.cell).describe(value))
    }

    fn span(&self, range: Range) -> String {
        let unit = range.shown(self.cell);
        unit.span(range)
            + &if unit.scale == 1.0 {
                String::new()
            } else {
                format!(" (in a file, {})", range.unit)
            }
    }

    /// What a field takes, and its default.
    fn value(&mut self, names @ (owner, _): (&str, &str), value: ValueMut) -> (String, String) {
        let without_default = |takes: &str| (takes.to_owned(), String::new());
        match value {
            ValueMut::Whole(value, range) => self.number((*value).into(), range),
            ValueMut::Integer(value, range) => self.number((*value).into(), range),
            ValueMut::Number(value, range) => self.number((*value).into(), range),
            ValueMut::Flag(is_on) => ("on or off".into(), if *is_on { "on" } else { "off" }.into()),
            ValueMut::Pair(_, Pair::Place) => without_default("a place"),
            ValueMut::Pair(pair, Pair::Size(range)) => {
                let unit = range.shown(self.cell);
                let [x, y] = pair.to_array().map(|side| unit.digits(unit.to_shown(side.into())));
                (format!("two of {}", self.span(range)), format!("{x}, {y}"))
            }
            ValueMut::Offset(_) => ("an offset".into(), "automatic".into()),
            ValueMut::Seed(_) => without_default("a seed"),
            ValueMut::Color(color) => ("a colour".into(), format!("`{}`", String::from(*color))),
            ValueMut::Text(text, kind) => {
                let takes = match kind {
                    Text::Asset(Asset::Picture) => "a picture",
                    Text::Asset(Asset::Sound) => "a sound",
                    Text::Asset(Asset::Tune) => "a tune",
                    Text::Asset(Asset::Font) => "a font",
                    Text::Level => "a level",
                    Text::Cells => "a row of cells",
                    Text::Line | Text::Label | Text::Paragraph | Text::Speech => "text",
                };
                (takes.into(), text.replace('\n', " "))
            }
            ValueMut::Link(_, target) => without_default(&match target {
                Target::Path(_) => "a path".into(),
                Target::Object(_) => "an object".into(),
                Target::Layer => "a layer".into(),
                Target::PartId(_) => "an id".into(),
                Target::Entry(noun) | Target::Part(noun) => format!("one {noun}"),
            }),
            ValueMut::Choice(choice) => {
                let default = choice.labels()[choice.chosen()].to_owned();
                let options = (0..choice.labels().len()).map(|index| {
                    choice.choose(index);
                    match (choice.labels()[index], choice.key()) {
                        (label, key) if label == key => label.to_owned(),
                        (label, key) => format!("{label} (`{key}`)"),
                    }
                });
                (Vec::from_iter(options).join(", "), default)
            }
            ValueMut::Appearance(look) => without_default(&self.group(names, look)),
            ValueMut::Group(group) | ValueMut::Script(group) => {
                without_default(&self.group(names, group))
            }
            ValueMut::Variant(variant) => {
                let default = variant.chosen().label.to_owned();
                (self.options(names, variant), default)
            }
            ValueMut::List(mut list) => {
                let noun = capitalised(list.noun());
                let names =
                    if ["Item", "Clause"].contains(&&*noun) { names } else { (owner, &*noun) };
                let item = list.add_default().map(|item| self.value(names, item).0);
                without_default(&format!("a list: {}", item.unwrap_or_default()))
            }
            ValueMut::Library(library) => {
                let (id, noun) = (Id::named("reference"), capitalised(library.noun()));
                library.add(id, None);
                let entry = library.entry_mut(id).map(|entry| self.group((owner, &noun), entry));
                without_default(&format!("by id: {}", entry.unwrap_or_default()))
            }
        }
    }
}

fn page(title: &str, cell: Option<f32>, groups: Vec<(&str, &mut dyn Fields)>) -> String {
    let mut page = Page { cell, sections: Vec::new(), headings: BTreeMap::new() };
    let links = groups.into_iter().map(|(name, group)| page.group(("object", name), group));
    let contents = Vec::from_iter(links).join(" · ");
    format!("# {title}\n\n{PREFACE}\n\n{contents}\n\n{}", page.sections.join("\n"))
}

fn of_kind(kind: Kind) -> String {
    let mut tuning = kind.default_tuning().clone();
    let mut settings = kind.default_settings();
    let (mut objects, mut layer) = (Object::defaults(), Style::default());
    let mut groups: Vec<(_, &mut dyn Fields)> =
        vec![("Tuning", &mut *tuning), (kind.info().level_noun, &mut *settings)];
    for object in objects.iter_mut().filter(|object| object.belongs_in(kind)) {
        groups.push((object.kind().label, &mut **object));
    }
    if kind.info().has_grid {
        groups.push(("Art layer", &mut layer));
    }
    page(&format!("Fields of the {}", kind.label()), kind.cell(), groups)
}

fn of_every_game() -> String {
    let (mut game, mut sheet) = (Game::new(Kind::ALL[0], ""), Sheet::default());
    let groups: Vec<(_, &mut dyn Fields)> =
        vec![("Game", &mut game.about), ("Art", &mut game.art), ("Sheet", &mut sheet)];
    page("Fields of every game", None, groups)
}

#[test]
fn the_manuals_reference_is_the_schemas() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/reference");
    let pages = Kind::ALL.map(|kind| (kind.name(), of_kind(kind)));
    for (name, text) in pages.into_iter().chain([("game", of_every_game())]) {
        let file = folder.join(name).with_extension("md");
        if std::env::var_os("UPDATE_REFERENCE").is_some() {
            std::fs::write(&file, &text).unwrap();
        }
        let written = std::fs::read_to_string(&file).unwrap().replace("\r\n", "\n");
        assert!(written == text, "{name}.md is out of date: run ./dev reference");
    }
}
