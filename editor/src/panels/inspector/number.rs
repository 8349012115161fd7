//! A field for a number, in the unit that designers are shown.

use crate::theme;
use egui::emath::Numeric;
use egui::{DragValue, Response, Ui};
use triptych_core::schema::{Range, ShownUnit};

/// How much of the file's unit a point of dragging is worth.
fn drag_speed(stored: f64, range: Range, is_whole: bool) -> f64 {
    // A wide range has to be crossed in one drag, even from nothing.
    let slowest = if range.unit == Range::TICKS && range.max > 1000.0 { 1.0 } else { 0.12 };
    match range.max - range.min <= 200.0 && !is_whole {
        true if range.unit != "px" => 0.02,
        _ => (stored.abs() * 0.004).clamp(slowest, 5.0),
    }
}

/// With `has_unit` false, only the digits are shown, for a narrow field.
pub fn number<N: Numeric>(
    ui: &mut Ui,
    value: &mut N,
    (range, unit): (Range, ShownUnit),
    has_unit: bool,
    width: f32,
) -> Response {
    let (before, speed) =
        (unit.to_shown(value.to_f64()), drag_speed(value.to_f64(), range, N::INTEGRAL));
    let mut shown = before;
    let [least, most] = [range.min, range.max].map(|end| unit.to_shown(end.into()));
    let [prefix, suffix] = if has_unit { unit.affixes(before) } else { Default::default() };
    let written = |shown| unit.meaning(shown).map_or_else(|| unit.digits(shown), str::to_owned);
    // What is shown is rounded, so a field that is entered and left must keep its value.
    let read = |typed: &str| match typed == written(before) {
        true => Some(before),
        false => typed.trim().trim_end_matches(unit.name).trim().replace('−', "-").parse().ok(),
    };
    let drag = DragValue::new(&mut shown)
        .range(least..=most)
        .clamp_existing_to_range(false)
        .speed(speed * unit.scale)
        .custom_formatter(|shown, _| written(shown))
        .custom_parser(|typed| read(typed).filter(|number: &f64| number.is_finite()));
    let response = ui.add_sized([width, theme::ROW], drag.prefix(prefix).suffix(suffix));
    if shown != before {
        // Files are for people too, so the way back leaves no long tail of digits.
        let steps = if N::INTEGRAL { 1.0 } else { 10_000.0 };
        let stored = (unit.to_stored(shown) * steps).round() / steps;
        *value = N::from_f64(stored.clamp(range.min.into(), range.max.into()));
    }
    response
}
