//! An object's fields as Tiled's typed properties. Export writes them, and import looks for changes.

use std::fmt::Display;
use triptych_core::base::id::Id;
use triptych_core::games::platformer::objects::Instance;
use triptych_core::games::registry::Object;
use triptych_core::model::game::Tuning;
use triptych_core::model::path::Path;
use triptych_core::scene::Color;
use triptych_core::schema::{Pair, Target, Value, Variant};

pub struct Property {
    pub name: String,
    /// One of Tiled's types.
    pub kind: &'static str,
    pub value: String,
}

impl Property {
    pub fn new(name: &str, kind: &'static str, value: impl Display) -> Self {
        Self { name: name.into(), kind, value: value.to_string() }
    }
}

pub fn argb(Color([r, g, b, a]): Color) -> String {
    format!("#{a:02x}{r:02x}{g:02x}{b:02x}")
}

/// Gives one of the level's objects its number in the map.
type Numbers<'a> = &'a dyn Fn(Id) -> Option<usize>;

fn add(name: &str, value: Value, tuning: &Tuning, numbers: Numbers, all: &mut Vec<Property>) {
    let mut within =
        |key: &dyn Display, value| add(&format!("{name}.{key}"), value, tuning, numbers, all);
    let (kind, text) = match value {
        // The object itself is there.
        Value::Pair(_, Pair::Place) => return,
        Value::Pair(pair, _) => {
            return all.extend(
                [("x", pair.x), ("y", pair.y)]
                    .map(|(axis, it)| Property::new(&format!("{name}.{axis}"), "float", it)),
            );
        }
        Value::Group(group) => {
            return group.fields().into_iter().for_each(|it| within(&it.key, it.value));
        }
        Value::List(items) => {
            return items.into_iter().enumerate().for_each(|(index, it)| within(&index, it));
        }
        Value::Whole(number, _) => ("int", number.to_string()),
        Value::Integer(number, _) => ("int", number.to_string()),
        Value::Number(number, _) => ("float", number.to_string()),
        Value::Flag(flag) => ("bool", flag.to_string()),
        Value::Text(text, _) => ("string", text.to_string()),
        Value::Choice(choice) => ("string", choice.key().into()),
        Value::Color(color) => ("color", argb(*color)),
        Value::Link(link, Target::Object(_) | Target::Path(_)) => {
            ("object", link.and_then(numbers).unwrap_or(0).to_string())
        }
        Value::Link(link, Target::Entry(noun)) => {
            ("string", link.and_then(|id| tuning.entry(noun, id)).map_or("", |it| it.name()).into())
        }
        Value::Link(link, _) => ("string", link.map(|id| id.to_string()).unwrap_or_default()),
        _ => return,
    };
    all.push(Property::new(name, kind, text));
}

/// Every one, even where it has its default. An instance has its kind's fields by their names.
pub fn typed_properties(object: &Object, tuning: &Tuning, numbers: Numbers) -> Vec<Property> {
    let (instance, mut all) = (object.get::<Instance>(), Vec::new());
    let apart = if object.get::<Path>().is_some() { "points" } else { "fields" };
    for field in object.fields().into_iter().filter(|field| field.key != apart) {
        add(field.key, field.value, tuning, numbers, &mut all);
    }
    for (instance, kind) in instance.into_iter().filter_map(|it| Some((it, it.kind_in(tuning)?))) {
        for field in &kind.fields {
            let value = field.value_among(&instance.fields).contents();
            value.into_iter().for_each(|it| {
                add(&format!("fields.{}", field.name), it, tuning, numbers, &mut all)
            });
        }
    }
    all
}
