//! A rule as a sentence of plain text.

use super::definitions::KIND;
use super::trace::RuleAt;
use crate::base::id::Id;
use crate::model::object::Context;
use crate::schema::{self, Fields, Part, Phrase, Range, Target, Value};

/// The names of what a script's links lead to.
pub struct Names<'a> {
    pub cx: Context<'a>,
    pub parts: &'a [Part],
}

impl Names<'_> {
    pub fn of(&self, target: Target, id: Id) -> Option<&str> {
        match target {
            Target::Entry(noun) => Some(self.cx.tuning.entry(noun, id)?.name()),
            Target::Part(noun) | Target::PartId(noun) => {
                Some(&self.parts.iter().find(|part| (part.noun, part.id) == (noun, id))?.name)
            }
            Target::Object(_) | Target::Path(_) => {
                Some(self.cx.level.objects.get(id)?.title(self.cx.tuning))
            }
            Target::Layer => Some(&self.cx.level.layers.find(Some(id))?.style.name),
        }
    }

    fn list(&self, items: Vec<Value>, between: &str) -> String {
        Vec::from_iter(items.into_iter().map(|item| self.words(item))).join(between)
    }

    fn words(&self, value: Value) -> String {
        const LONGEST_QUOTE: usize = 32;
        let unit = |range: Range| range.shown(self.cx.tuning.kind().cell());
        match value {
            Value::Whole(value, range) => unit(range).describe((*value).into()),
            Value::Integer(value, range) => unit(range).describe((*value).into()),
            Value::Number(value, range) => unit(range).describe((*value).into()),
            Value::Flag(is_on) => if *is_on { "yes" } else { "no" }.into(),
            Value::Text(text, _) if text.is_empty() => "none".into(),
            Value::Text(text, _) => {
                let line = text.lines().next().unwrap_or_default();
                let shown = String::from_iter(line.chars().take(LONGEST_QUOTE));
                format!("“{shown}{}”", if shown == **text { "" } else { "…" })
            }
            Value::Choice(choice) => choice.labels()[choice.chosen()].into(),
            Value::Pair(pair, _) => format!("{}, {}", pair.x, pair.y),
            Value::Link(link, target) => {
                link.and_then(|id| self.of(target, id)).unwrap_or("?").into()
            }
            Value::List(items) if items.is_empty() => String::new(),
            Value::List(items) => format!("({})", self.list(items, "; ")),
            Value::Group(group) => {
                self.list(group.fields().into_iter().map(|field| field.value).collect(), ": ")
            }
            Value::Variant(variant) => {
                let words = variant.chosen().phrases().filter_map(|phrase| match phrase {
                    Phrase::Words(words) => Some(words.to_owned()),
                    Phrase::Blank(key) => Some(self.words(match variant.contents()? {
                        Value::Group(group) => part(group, key)?,
                        plain => plain,
                    })),
                });
                Vec::from_iter(words).join(" ").trim().to_owned()
            }
            Value::Offset(_)
            | Value::Seed(_)
            | Value::Color(_)
            | Value::Appearance(_)
            | Value::Script(_)
            | Value::Library(_) => String::new(),
        }
    }

    /// "When …, if …: …"
    pub fn sentence(&self, rule: &dyn Fields) -> String {
        let when = part(rule, "when").map(|when| self.words(when)).unwrap_or_default();
        let only_if = match self.list(items(rule, "only_if"), " and ") {
            none if none.is_empty() => none,
            conditions => format!(", if {conditions}"),
        };
        format!("When {when}{only_if}: {}.", self.list(items(rule, "then"), "; "))
    }
}

fn part<'a>(group: &'a dyn Fields, key: &str) -> Option<Value<'a>> {
    Some(group.fields().into_iter().find(|field| field.key == key)?.value)
}

fn items<'a>(group: &'a dyn Fields, key: &str) -> Vec<Value<'a>> {
    if let Some(Value::List(items)) = part(group, key) { items } else { Vec::new() }
}

fn groups<'a>(group: &'a dyn Fields, key: &str) -> impl Iterator<Item = &'a dyn Fields> + use<'a> {
    let as_group = |item| if let Value::Group(group) = item { Some(group) } else { None };
    items(group, key).into_iter().filter_map(as_group)
}

/// The script among a kind's or a level's settings.
pub fn script_of(owner: &dyn Fields) -> Option<&dyn Fields> {
    let as_script = |value| if let Value::Script(script) = value { Some(script) } else { None };
    owner.fields().into_iter().find_map(|field| as_script(field.value))
}

impl RuleAt {
    /// The name of the kind or the level that it is of, and the rule as a sentence.
    pub fn in_words(self, cx: Context) -> Option<(String, String)> {
        let (name, owner): (&str, &dyn Fields) = match (self.kind, KIND) {
            (Some(kind), Target::Entry(noun)) => {
                let entry = cx.tuning.entry(noun, kind)?;
                (entry.name(), entry)
            }
            _ => ("The level", &*cx.level.settings),
        };
        let script = script_of(owner)?;
        let list = match self.state {
            None => script,
            id => groups(script, "states").find(|state| schema::get(*state, "id") == Some(&id))?,
        };
        let rule = groups(list, "rules").nth(self.index.into())?;
        Some((name.into(), Names { cx, parts: &schema::parts(owner) }.sentence(rule)))
    }
}
