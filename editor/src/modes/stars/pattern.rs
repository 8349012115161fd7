//! A moon's pattern, traced from words or a picture.

use image::{GrayImage, Luma, RgbaImage};
use triptych_core::base::math::{Rect, tidy};
use triptych_core::games::stars::objects::{Lettering, Region};
use triptych_core::games::stars::{CENTRE, Ink, RADIUS};
use triptych_core::{Vec2, vec2};
use triptych_player::files::FileError;
use triptych_player::pack::assets::{self, Assets};
use triptych_player::pack::font::lacking_letters;
use triptych_player::pack::picture::{self, Picture};

pub const LONGEST_WORDS: usize = 40;
/// A word or a picture is made as large as fits within this distance of the moon's centre.
const FITS_WITHIN: f32 = 400.0;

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

/// Marks the dark parts that lie wholly within brighter ones, as eyes do. A silhouette is not one.
fn dark_details(image: &RgbaImage, stands_out: impl Fn([u8; 4]) -> bool) -> GrayImage {
    let is_dark =
        |pixel: [u8; 4]| stands_out(pixel) && pixel[..3].iter().all(|channel| *channel < 72);
    let mut marks = GrayImage::from_fn(image.width(), image.height(), |x, y| {
        Luma([is_dark(image[(x, y)].0).into()])
    });
    let around = |(x, y): (u32, u32)| {
        [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))]
    };
    let is_outside =
        |(x, y)| image.get_pixel_checked(x, y).is_none_or(|pixel| !stands_out(pixel.0));
    let dark = marks.enumerate_pixels().filter(|(.., mark)| mark.0 == [1]).map(|(x, y, _)| (x, y));
    let mut open = Vec::from_iter(dark.filter(|at| around(*at).into_iter().any(is_outside)));
    while let Some((x, y)) = open.pop() {
        if let Some(mark @ Luma([1])) = marks.get_pixel_mut_checked(x, y) {
            mark.0 = [0];
            open.extend(around((x, y)));
        }
    }
    marks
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
    let details = dark_details(image, stands_out);
    Region::sampled(Rect::centred(CENTRE, Vec2::splat(2.0 * RADIUS)), |at| {
        let at = Some(centre + (at - CENTRE) * scale).filter(|at| at.min_element() >= 0.0)?;
        let (x, y) = (at.x as u32, at.y as u32);
        let pixel = image.get_pixel_checked(x, y)?.0;
        (stands_out(pixel) && details[(x, y)].0 == [0]).then(|| nearest_ink(pixel))
    })
}

fn trace_picture(picture: &Picture) -> Option<Region> {
    const TRACED_AT: f32 = 1200.0;
    let size = picture.size() * TRACED_AT / picture.size().max_element();
    let mut image = picture.rasterise(&Default::default(), 0, size.to_array().map(|it| it as u32));
    picture::straighten_alpha(&mut image);
    trace(&image)
}

pub fn from_picture(file: &str, bytes: &[u8]) -> Result<Region, FileError> {
    let region = trace_picture(&Picture::decode(file, bytes)?).ok_or_else(|| {
        FileError::new(file, "is empty: nothing in it stands out from its background")
    })?;
    Ok(Region { name: assets::name_of(file), ..region })
}

/// Each word gets a line of its own, since the moon is round.
pub fn from_words(lettering: &Lettering, assets: &Assets) -> Result<Region, FileError> {
    let (words, font) = (&lettering.words, assets.font(&lettering.font));
    let refusal = |cause: &str| FileError::new(format!("“{words}”"), cause);
    if words.chars().count() > LONGEST_WORDS {
        return Err(refusal(&format!("is past the limit of {LONGEST_WORDS} letters")));
    }
    if let Some(lacking) = lacking_letters(words, font).first() {
        return Err(refusal(&format!("the font has no {lacking}; add a font that has, in Assets")));
    }
    let lines: Vec<&str> = words.split_whitespace().collect();
    let width = 130 * (lines.iter().map(|line| line.chars().count()).max().unwrap_or(0) + 1);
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
    let region = Picture::lettered(&svg, font).as_ref().and_then(trace_picture);
    let region = region.ok_or_else(|| refusal("has no letters that can be drawn"))?;
    Ok(Region { lettering: lettering.clone(), ..region })
}

/// A region of words with other ones, which keeps its place and how it has been stretched.
pub fn reworded(old: &Region, lettering: &Lettering, assets: &Assets) -> Result<Region, FileError> {
    let Region { lettering, rows, size, .. } = from_words(lettering, assets)?;
    let stretch = from_words(&old.lettering, assets).map_or(Vec2::ONE, |it| old.size / it.size);
    Ok(Region { lettering, rows, size: tidy(size * stretch), ..old.clone() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dark_detail_is_a_hole_and_a_dark_silhouette_is_the_pattern() {
        let face = |skin: &str| {
            let svg = format!(
                "<svg xmlns='http://www.w3.org/2000/svg' width='80' height='80'>\
                 <circle cx='40' cy='40' r='39' fill='{skin}'/><circle cx='40' cy='40' r='9' fill='#223'/></svg>"
            );
            let ink_at = from_picture("face.svg", svg.as_bytes()).unwrap().sampler();
            [CENTRE, CENTRE + 200.0].map(ink_at)
        };
        assert_eq!(face("green"), [None, Some(Ink::Leaf)]);
        assert_eq!(face("black"), [Some(Ink::Plain); 2]);
    }

    #[test]
    fn words_take_the_letters_of_their_font_and_keep_their_place() {
        let files = [(
            "assets/Hack.ttf",
            triptych_player::files::Bytes::from(epaint_default_fonts::HACK_REGULAR),
        )];
        let assets = Assets::new(files, &Default::default());
        let in_font = |font: &str| Lettering { words: "I".into(), font: font.into() };
        let plain = Region { at: vec2(500.0, 400.0), ..from_words(&in_font(""), &assets).unwrap() };
        let with_serifs = reworded(&plain, &in_font("hack"), &assets).unwrap();
        assert!(with_serifs.size.x > 2.0 * plain.size.x && with_serifs.at == plain.at);
    }
}
