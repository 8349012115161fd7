//! A moon's pattern: traced from a word or a picture, and fitted with stars.

use crate::session::EditSession;
use image::RgbaImage;
use triptych_core::base::math::Rect;
use triptych_core::games::stars::objects::Region;
use triptych_core::games::stars::{CENTRE, Ink, Pattern, RADIUS, Tuning};
use triptych_core::model::level::Settings;
use triptych_core::{Vec2, schema, vec2};
use triptych_player::files::FileError;
use triptych_player::pack::picture::{self, Picture};

/// A word or a picture is made as large as fits within this distance of the moon's centre.
const FITS_WITHIN: f32 = 400.0;

/// Sets the count and size of the stars for the pattern as it is, in the open gesture.
pub fn fit_stars(session: &mut EditSession) {
    let Some(tuning) = session.tuning().get::<Tuning>().map(schema::clamped) else { return };
    if let Some(level) = session.edit_level() {
        let pattern = Pattern::of(&level.clamped());
        if let Settings::Stars(moon) = &mut level.settings {
            moon.fit(&pattern, &tuning);
        }
    }
}

/// The colour of star nearest in hue; greys and yellows are plain.
fn nearest_ink([red, green, blue, _]: [u8; 4]) -> Ink {
    let hue =
        |[red, green, blue]: [f32; 3]| vec2(red - (green + blue) / 2.0, (green - blue) * 0.866);
    let given = hue([red, green, blue].map(f32::from));
    let likeness = |ink: &Ink| {
        let [red, green, blue, _] = ink.color().0.map(f32::from);
        hue([red, green, blue]).normalize().dot(given) as i32
    };
    Ink::COLOURS
        .into_iter()
        .max_by_key(likeness)
        .filter(|_| given.length() > 40.0)
        .unwrap_or(Ink::Plain)
}

/// What stands out from a picture's background, which is transparency or its corner's colour.
fn trace(image: &RgbaImage) -> Option<Region> {
    let (background, has_clear_parts) =
        (image[(0, 0)].0, image.pixels().any(|pixel| pixel[3] < 128));
    let stands_out = |pixel: [u8; 4]| match has_clear_parts {
        true => pixel[3] >= 128,
        false => (0..3).any(|channel| pixel[channel].abs_diff(background[channel]) > 64),
    };
    let inked = || {
        image
            .enumerate_pixels()
            .filter(|(.., pixel)| stands_out(pixel.0))
            .map(|(x, y, _)| vec2(x as f32, y as f32) + 0.5)
    };
    let centre = Rect::around(inked())?.centre();
    let scale = (inked().map(|at| at.distance(centre)).fold(0.0, f32::max) + 0.5) / FITS_WITHIN;
    Region::sampled(Rect::centred(CENTRE, Vec2::splat(2.0 * RADIUS)), |at| {
        let at = Some(centre + (at - CENTRE) * scale).filter(|at| at.min_element() >= 0.0)?;
        Some(image.get_pixel_checked(at.x as u32, at.y as u32)?.0)
            .filter(|pixel| stands_out(*pixel))
            .map(nearest_ink)
    })
}

pub fn from_picture(file: &str, bytes: &[u8]) -> Result<Region, FileError> {
    const TRACED_AT: f32 = 1200.0;
    let (picture, sheet) = (Picture::decode(file, bytes)?, Default::default());
    let size = picture.frame_size(&sheet);
    let mut image = picture.rasterise(
        &sheet,
        0,
        (size * TRACED_AT / size.max_element()).to_array().map(|side| side as u32),
    );
    picture::straighten_alpha(&mut image);
    let region = trace(&image).ok_or_else(|| {
        FileError::new(file, "is empty: nothing in it stands out from its background")
    })?;
    Ok(Region { name: triptych_player::pack::assets::name_of(file), ..region })
}

/// Each word gets a line of its own, since the moon is round.
pub fn from_words(words: &str) -> Result<Region, FileError> {
    if let Some(lacking) = triptych_player::render::lacking_glyph(words) {
        return Err(FileError::new(
            format!("“{words}”"),
            format!("the font has no {lacking}; drop a picture of it"),
        ));
    }
    let lines: Vec<&str> = words.split_whitespace().collect();
    let width = 110 * (lines.iter().map(|line| line.chars().count()).max().unwrap_or(0) + 1);
    let line = |(row, word): (usize, &&str)| {
        let escaped: String = word
            .chars()
            .filter(|c| !c.is_control())
            .map(|c| format!("&#{};", u32::from(c)))
            .collect();
        format!("<text x='{}' y='{}'>{escaped}</text>", width / 2, 110 + 96 * row)
    };
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{}' font-size='100' font-weight='800' letter-spacing='5' text-anchor='middle'>{}</svg>",
        60 + 96 * lines.len(),
        lines.iter().enumerate().map(line).collect::<String>()
    );
    let region = from_picture("word.svg", svg.as_bytes())
        .map_err(|_| FileError::new(format!("“{words}”"), "has no letters that can be drawn"))?;
    Ok(Region { name: words.trim().into(), ..region })
}
