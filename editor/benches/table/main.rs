//! Prints the table of `docs/performance.md`. Names of parts as arguments print only those.

mod actions;
mod card;
mod editing;
#[path = "../../tests/support/excess.rs"]
mod excess;
mod files;
mod frames;
mod growth;
mod kinds;
mod materials;
mod measure;
mod moons;
mod solving;
mod stages;
#[path = "../../../player/tests/storm/mod.rs"]
mod storm;
mod tasks;
mod ticks;
mod window;

use measure::Outcome;

fn main() -> Outcome {
    type Part = fn() -> Outcome;
    let parts: [(&str, Part); 14] = [
        ("files", files::measure),
        ("tasks", tasks::measure),
        ("actions", actions::measure),
        ("frames", frames::measure),
        ("card", card::measure),
        ("editing", editing::measure),
        ("dragging", editing::measure_dragging),
        ("materials", materials::measure),
        ("ticks", ticks::measure),
        ("kinds", kinds::measure),
        ("stages", stages::measure),
        ("moons", moons::measure),
        ("solving", solving::measure),
        ("growth", growth::measure),
    ];
    let asked: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!("| what | measured |\n|---|---|");
    let is_asked = |name: &str| asked.is_empty() || asked.iter().any(|word| word == name);
    parts.into_iter().filter(|(name, _)| is_asked(name)).try_for_each(|(_, measure)| measure())
}
