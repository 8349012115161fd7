//! Guesses from new pictures and their names how they are sliced, which show the hero, and the scale.

use super::document::Document;
use heck::ToSnakeCase;
use image::ImageReader;
use std::collections::BTreeMap;
use std::io::Cursor;
use triptych_core::base::sort::SharedSort;
use triptych_core::model::game::{Art, Game, Sheet};
use triptych_core::model::hero_art::{Clip, HeroState};
use triptych_core::schema::Asset;
use triptych_core::{SmolStr, vec2};
use triptych_player::pack::assets::{self, Assets, PictureFile};
use triptych_player::pack::picture::Picture;

/// What artists call each state. The first that fits is taken, so "wall jump" is not a jump.
const NAMES: [(HeroState, &str); 20] = [
    (HeroState::Die, "die dies death dead dying"),
    (HeroState::AirJump, "double_jump air_jump doublejump"),
    (HeroState::WallSlide, "wall_slide wall_jump wall_grab wall wallslide walljump"),
    (HeroState::Attack, "attack melee slash punch kick shoot"),
    (HeroState::Hurt, "hurt hit damage"),
    (HeroState::Land, "land landing"),
    (HeroState::Fall, "fall falling jump_down jump_fall"),
    (HeroState::Jump, "jump jumping jump_up rise"),
    (HeroState::Dash, "dash roll"),
    (HeroState::Duck, "duck crouch crouching idle_crouch"),
    (HeroState::LookUp, "look_up lookup"),
    (HeroState::Climb, "climb climbing climb_move ladder"),
    (HeroState::Hang, "hang hanging"),
    (HeroState::Swim, "swim swimming"),
    (HeroState::Push, "push pushing"),
    (HeroState::Turn, "turn skid"),
    (HeroState::Win, "win victory cheer"),
    (HeroState::Ride, "ride sit"),
    (HeroState::Run, "run running walk walking"),
    (HeroState::Idle, "idle stand standing"),
];

/// The state that a name speaks of, the words before it (which say whose it is), and how many follow.
fn state_in(name: &str) -> Option<(HeroState, String, usize)> {
    let snake = name.to_snake_case();
    let words = snake.split(|c: char| !c.is_alphabetic());
    let words = Vec::from_iter(words.filter(|word| !["", "x", "hero", "player"].contains(word)));
    NAMES.into_iter().find_map(|(state, aliases)| {
        let places = aliases.split(' ').filter_map(|alias| {
            let alias = Vec::from_iter(alias.split('_'));
            let before = words.windows(alias.len()).position(|window| window == alias)?;
            Some((before, words.len() - before - alias.len()))
        });
        places.min().map(|(before, after)| (state, words[..before].join(" "), after))
    })
}

/// The size of a frame or tile in a name such as `run (32x34)`.
fn size_in(name: &str) -> Option<(u32, u32)> {
    name.split(|c: char| !c.is_ascii_digit() && c != 'x').find_map(|word| {
        let (width, height) = word.trim_matches('x').split_once('x')?;
        Some((width.parse().ok()?, height.parse().ok()?)).filter(|size| size.0 > 0 && size.1 > 0)
    })
}

/// A bitmap's, from its header.
fn dimensions(file: &PictureFile) -> Option<(u32, u32)> {
    ImageReader::new(Cursor::new(&file.bytes)).with_guessed_format().ok()?.into_dimensions().ok()
}

fn frame_size(file: &PictureFile) -> Option<(u32, u32)> {
    dimensions(file).map(|(width, height)| (width / file.sheet.columns, height / file.sheet.rows))
}

/// How to slice a picture that is one row of frames.
fn strip(name: &str, file: &PictureFile) -> Option<Sheet> {
    const TALLEST_UNNAMED: u32 = 256;
    /// A cycle of a few frames is likely to take about this long.
    const CYCLE_TICKS: u32 = 36;
    let (width, height) = dimensions(file).filter(|_| file.animation.is_none())?;
    let named = size_in(name);
    let frame = named.or((1..=TALLEST_UNNAMED).contains(&height).then_some((height, height)))?;
    let columns = width / frame.0;
    if frame.1 != height || width % frame.0 != 0 || !(2..=Sheet::MOST_ACROSS).contains(&columns) {
        return None;
    }
    let sheet = Sheet { columns, ticks: (CYCLE_TICKS / columns).clamp(3, 8), ..Sheet::default() };
    // A backdrop or a banner may have such proportions too, but it runs on across the cuts.
    let has_gaps = || {
        let Ok(picture) = Picture::decode(&file.file, &file.bytes) else { return false };
        let is_apart = |index: &u32| {
            let figure = picture.opaque_part(picture.frame(&sheet, *index));
            figure.is_some_and(|figure| figure.size().x < frame.0 as f32)
        };
        2 * (0..columns).filter(is_apart).count() as u32 > columns
    };
    (named.is_some() || state_in(name).is_some() || has_gaps()).then_some(sheet)
}

/// Each character's clips. Strips are one character's if their frames have one size and their
/// names begin alike, and so are a file's tags.
fn characters(assets: &Assets) -> Vec<Vec<Clip>> {
    let mut found = BTreeMap::<_, Vec<_>>::new();
    // A file that is named like a built-in picture replaces only that.
    let names = assets.names(Asset::Picture).into_iter();
    for name in names.filter(|name| !Assets::is_built_in(Asset::Picture, name)) {
        let Some(file) = assets.picture(&name) else { continue };
        let clip = Clip { picture: name.clone(), ..Clip::default() };
        let tagged = file.tags().iter().map(|tag| {
            (&*tag.name, Clip { tag: tag.name.clone(), loops: tag.loops, ..clip.clone() })
        });
        // The file's name has the capitals that tell `JumpUp` into words.
        let stem = file.file.rsplit(['/', '.']).nth(1).unwrap_or(&name);
        for (words, clip) in tagged.chain(file.tags().is_empty().then(|| (stem, clip.clone()))) {
            let Some((state, owner, extra)) = state_in(words) else { continue };
            let key = (owner, frame_size(file), (!clip.tag.is_empty()).then(|| name.clone()));
            let loops = clip.loops && !state.plays_once();
            found.entry(key).or_default().push((extra, Clip { state, loops, ..clip }));
        }
    }
    let best_of_each = |mut clips: Vec<(usize, Clip)>| {
        clips.shared_sort_by_key(|(extra, clip)| (clip.state as u8, *extra));
        clips.dedup_by_key(|(_, clip)| clip.state);
        clips.into_iter().map(|(_, clip)| clip).collect()
    };
    found.into_values().map(best_of_each).collect()
}

/// Whether this kind of game draws its hero from clips.
pub fn takes_hero_clips(game: &Game) -> bool {
    game.tuning.kind().info().has_grid
}

/// The character with the most states, of those with a clip from any of these pictures.
fn character_in(assets: &Assets, pictures: &[SmolStr]) -> Option<Vec<Clip>> {
    let is_among = |clips: &Vec<Clip>| clips.iter().any(|clip| pictures.contains(&clip.picture));
    characters(assets).into_iter().filter(is_among).rev().max_by_key(Vec::len)
}

fn state_scale(document: &mut Document, pixels_per_cell: u32, picture: &str) {
    let pixel_art = document.assets().decoded(picture).0.is_pixel_art();
    let art = &mut document.game_mut().art;
    (art.pixels_per_cell, art.pixel_art) = (pixels_per_cell, art.pixel_art || pixel_art);
}

fn set_hero(document: &mut Document, clips: Vec<Clip>) {
    let picture = clips.first().map(|clip| clip.picture.clone()).unwrap_or_default();
    let hero = &mut document.game_mut().art.hero;
    (hero.clips, hero.pivot) = (clips, None);
    if document.game.art.scale().is_none()
        && let Some(hero) = document.assets().hero_metrics()
    {
        state_scale(document, Art::pixels_per_cell_for(hero.figure.size().y), &picture);
    }
}

/// Makes the hero of this picture, and of those that go with it.
pub fn use_as_hero(document: &mut Document, picture: &SmolStr) {
    let clips = character_in(&document.assets(), std::slice::from_ref(picture));
    set_hero(document, clips.unwrap_or(vec![Clip { picture: picture.clone(), ..Clip::default() }]));
}

fn guess_hero(document: &mut Document, pictures: &[SmolStr]) {
    use HeroState::{Fall, Idle, Jump, Run};
    let Some(mut clips) = character_in(&document.assets(), pictures) else { return };
    let has = |clips: &[Clip], states: &[_]| clips.iter().any(|clip| states.contains(&clip.state));
    let known = document.game.art.hero.clips.clone();
    if clips.iter().any(|clip| known.iter().any(|old| old.picture == clip.picture)) {
        clips.retain(|clip| pictures.contains(&clip.picture) && !has(&known, &[clip.state]));
        document.game_mut().art.hero.clips.extend(clips);
    } else if known.is_empty() && has(&clips, &[Idle, Run]) && has(&clips, &[Jump, Fall]) {
        // Most enemies stand and run too, but few jump.
        set_hero(document, clips);
    }
}

/// The tile in a tileset's name, or else the frame of a small sprite, is taken for a cell.
fn guess_scale(document: &mut Document, pictures: &[SmolStr]) {
    let assets = document.assets();
    let guess = |name: &SmolStr| {
        let (width, height) = frame_size(assets.picture(name)?)?;
        let tile = size_in(name).map(|(_, side)| side).filter(|side| *side < height && *side >= 4);
        let is_sprite = (16.0..=64.0).contains(&vec2(width as f32, height as f32).max_element());
        let side = tile.or(is_sprite.then(|| Art::pixels_per_cell_for(height as f32)))?;
        Some((tile.is_none(), side, name.clone()))
    };
    if let Some((_, side, name)) = pictures.iter().filter_map(guess).min() {
        state_scale(document, side, &name);
    }
}

/// Call it once these files have been added.
pub fn after_adding(document: &mut Document, files: &[SmolStr]) {
    let is_picture = |file: &str| assets::kind_of(file) == Some(Asset::Picture);
    let names = files.iter().filter(|file| is_picture(file)).map(|file| assets::name_of(file));
    let (pictures, assets) = (Vec::from_iter(names), document.assets());
    for name in &pictures {
        if let Some(sheet) = assets.picture(name).and_then(|file| strip(name, file)) {
            document.game_mut().sheets.entry(name.clone()).or_insert(sheet);
        }
    }
    if takes_hero_clips(&document.game) {
        guess_hero(document, &pictures);
        let held = document.asset_files().filter(|(file, _)| is_picture(file)).count();
        if held == pictures.len() && document.game.art.scale().is_none() {
            guess_scale(document, &pictures);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use image::{Rgba, RgbaImage};
    use triptych_core::base::rng::Rng;
    use triptych_core::model::kind::Kind;
    use triptych_player::files::Bytes;
    use triptych_player::pack::animation::{Animation, Tag};
    use triptych_player::pack::picture::encode_png;

    /// With a figure of 12 by 20 in every 32 px.
    fn figures(width: u32, height: u32) -> Bytes {
        let pixel = |x, y| Rgba([255 * u8::from((10..22).contains(&(x % 32)) && y < 20); 4]);
        encode_png(&RgbaImage::from_fn(width, height, pixel)).unwrap()
    }

    fn after(drops: &[&[(&str, Bytes)]]) -> Game {
        let mut document = Document::empty(Kind::Platformer, "", &mut Rng::new(1));
        for drop in drops {
            let added = drop.iter().map(|(name, bytes)| document.add_asset(name, bytes.clone()));
            let files = Vec::from_iter(added);
            after_adding(&mut document, &files);
        }
        (*document.game).clone()
    }

    fn clips(game: &Game) -> Vec<String> {
        let clips = game.art.hero.clips.iter();
        clips.map(|clip| format!("{:?}: {}{}", clip.state, clip.picture, clip.tag)).collect()
    }

    #[test]
    fn strips_are_sliced_and_tilesets_and_backdrops_are_not() {
        let sky = encode_png(&RgbaImage::from_pixel(256, 128, Rgba([255; 4]))).unwrap();
        let game = after(&[&[
            ("Hen (32x34).png", figures(96, 34)),
            ("coin.png", figures(128, 32)),
            ("Ground (16x16).png", figures(128, 64)),
            ("sky.png", sky),
        ]]);
        let sliced = game.sheets.iter().map(|(name, sheet)| (name.as_str(), sheet.columns));
        assert_eq!(Vec::from_iter(sliced), [("coin", 4), ("hen (32x34)", 3)]);
        assert_eq!((game.art.pixels_per_cell, game.art.pixel_art), (16, true));
    }

    #[test]
    fn the_character_that_jumps_becomes_the_hero_and_takes_later_strips() {
        let hen = [("Idle (32x34).png", figures(64, 34)), ("Run (32x34).png", figures(64, 34))];
        assert_eq!(clips(&after(&[&hen])), [""; 0]);
        let frog = ["Run.png", "Jump.png", "DoubleJump.png"].map(|name| (name, figures(64, 32)));
        let later = [("Wall Jump.png", figures(64, 32)), ("Bat Hit.png", figures(64, 32))];
        let game = after(&[&[&hen[..], &frog].concat(), &later]);
        assert_eq!(
            clips(&game),
            ["Run: run", "Jump: jump", "AirJump: doublejump", "WallSlide: wall jump"]
        );
        assert_eq!(game.art.pixels_per_cell, 24);
    }

    #[test]
    fn tags_are_matched_to_states_and_another_characters_are_left_out() {
        let names = ["idleCrouch", "Slime Idle", "walk", "deathJump", "jumpUp", "jumpDown"];
        let tags = names.map(|name| Tag { name: name.into(), frames: vec![0], loops: true }).into();
        let file =
            Animation { columns: 2, rows: 1, ticks: vec![1, 1], tags }.added_to(&figures(64, 32));
        let game = after(&[&[("_.aseprite", file.unwrap())]]);
        let expected = [
            "Run: _walk",
            "Jump: _jumpUp",
            "Fall: _jumpDown",
            "Die: _deathJump",
            "Duck: _idleCrouch",
        ];
        assert_eq!(clips(&game), expected);
    }
}
