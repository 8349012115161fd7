//! Shapes text into glyphs, and rasterises them.

use crate::logging::OrLog;
use crate::pack::assets::Assets;
use crate::pack::font::{self, FONT, FONT_FAMILY, FontFile, lacking_letters};
use crate::pack::picture::paint;
use image::RgbaImage;
use parley::fontique::{Blob, Collection, CollectionOptions, FontInfoOverride};
use parley::{
    Alignment, FontContext, FontData, FontFamily, FontFamilyName, FontWeight, Layout,
    LayoutContext, OverflowWrap, PositionedLayoutItem, StyleProperty,
};
use resvg::tiny_skia::{self, FillRule, LineJoin, Paint, PathBuilder, Stroke, Transform};
use rustc_hash::FxHashMap;
use skrifa::instance::{NormalizedCoord, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use triptych_core::scene::{Align, Text, TextStyle};
use triptych_core::{SmolStr, Vec2, vec2};

/// How far an outline reaches, as a share of the font's size.
pub const OUTLINE: f32 = 0.11;
const MOST_REMEMBERED: usize = 512;
/// A glyph of more than this many times its font's size, or this many pixels, is not drawn.
/// Only a damaged font has one.
const WIDEST_GLYPH: f32 = 12.0;
const LARGEST_RASTER: f32 = 2048.0;

pub struct Glyph {
    pub face: u32,
    pub id: u32,
    /// From the top left of its text.
    pub at: Vec2,
}

pub struct Shaped {
    pub glyphs: Vec<Glyph>,
    pub extent: Vec2,
    /// The font's size, once shrunk to fit.
    pub size: f32,
}

#[derive(PartialEq)]
struct Face {
    font: FontData,
    coords: Vec<NormalizedCoord>,
}

/// A font's name, and a text with how it is set.
type Request = (SmolStr, SmolStr, Align, TextStyle, [u32; 3]);

pub struct Fonts {
    fonts: FontContext,
    layouts: LayoutContext<()>,
    has_system_fonts: bool,
    /// The game's own, by name.
    own: BTreeMap<SmolStr, FontFile>,
    faces: Vec<Face>,
    shaped: FxHashMap<Request, Rc<Shaped>>,
}

/// A name that no font of the system has, whatever the file calls itself.
fn family_of(name: &str) -> String {
    format!("assets/{name}")
}

impl Fonts {
    pub fn new() -> Self {
        let mut collection =
            Collection::new(CollectionOptions { system_fonts: false, ..Default::default() });
        collection.register_fonts(Blob::new(Arc::new(FONT.clone())), None);
        let fonts = FontContext { collection, source_cache: Default::default() };
        Self {
            fonts,
            layouts: LayoutContext::new(),
            has_system_fonts: false,
            own: BTreeMap::new(),
            faces: Vec::new(),
            shaped: FxHashMap::default(),
        }
    }

    pub fn set_assets(&mut self, assets: &Assets) {
        if self.own == assets.fonts {
            return;
        }
        // The atlas knows a glyph by its face's place in that list.
        *self = Self {
            own: assets.fonts.clone(),
            faces: std::mem::take(&mut self.faces),
            ..Self::new()
        };
        for (name, FontFile(bytes)) in &self.own {
            if font::check(name, bytes).or_warn("a font is not used").is_some() {
                let named =
                    FontInfoOverride { family_name: Some(&family_of(name)), ..Default::default() };
                self.fonts
                    .collection
                    .register_fonts(Blob::new(Arc::new(bytes.clone())), Some(named));
            }
        }
    }

    /// In the game's font of this name, and the built-in one for what that lacks.
    pub fn shape(&mut self, text: &Text, font: &SmolStr) -> Rc<Shaped> {
        let within = text.within.unwrap_or(Vec2::INFINITY);
        let request = (
            font.clone(),
            text.text.clone(),
            text.align,
            text.style,
            [text.size, within.x, within.y].map(f32::to_bits),
        );
        if let Some(shaped) = self.shaped.get(&request) {
            return shaped.clone();
        }
        if self.shaped.len() >= MOST_REMEMBERED {
            self.shaped.clear();
        }
        let font = &font.to_lowercase();
        self.find_fonts_for(&text.text, font);
        const SMALLEST: f32 = 6.0;
        let mut size = text.size;
        let mut layout = self.lay_out(text, font, size);
        while (layout.height() > within.y || layout.width() > within.x) && size > SMALLEST {
            size *= 0.92;
            layout = self.lay_out(text, font, size);
        }
        let shaped = Rc::new(self.collect(&layout, size));
        self.shaped.insert(request, shaped.clone());
        shaped
    }

    /// Listing the system's fonts is slow, so it waits for a character that the game's lack.
    fn find_fonts_for(&mut self, text: &str, font: &str) {
        if !self.has_system_fonts && !lacking_letters(text, self.own.get(font)).is_empty() {
            self.fonts.collection.load_system_fonts();
            self.has_system_fonts = true;
        }
    }

    fn lay_out(&mut self, text: &Text, font: &str, size: f32) -> Layout<()> {
        let (weight, wrap) = match text.style {
            TextStyle::Plain => (500.0, OverflowWrap::Anywhere),
            TextStyle::Bold => (800.0, OverflowWrap::Normal),
            TextStyle::Banner => (900.0, OverflowWrap::Normal),
        };
        let own = family_of(font);
        let families = [FontFamilyName::named(&own), FontFamilyName::named(FONT_FAMILY)];
        let mut builder = self.layouts.ranged_builder(&mut self.fonts, &text.text, 1.0, false);
        builder.push_default(StyleProperty::FontFamily(FontFamily::List(families[..].into())));
        builder.push_default(StyleProperty::FontSize(size));
        builder.push_default(StyleProperty::FontWeight(FontWeight::new(weight)));
        builder.push_default(StyleProperty::OverflowWrap(wrap));
        let mut layout = builder.build(&text.text);

        let alignment = match text.align {
            Align::Left => Alignment::Left,
            Align::Centre => Alignment::Center,
            Align::Right => Alignment::Right,
        };
        layout.set_alignment(alignment, Default::default());
        layout.break_all_lines(text.within.map(|within| within.x));
        layout
    }

    fn collect(&mut self, layout: &Layout<()>, size: f32) -> Shaped {
        let indent = layout.lines().map(|line| line.metrics().offset).fold(f32::INFINITY, f32::min);
        let mut glyphs = Vec::new();
        for item in layout.lines().flat_map(|line| line.items().collect::<Vec<_>>()) {
            let PositionedLayoutItem::GlyphRun(run) = item else { continue };
            let coords = run
                .run()
                .normalized_coords()
                .iter()
                .map(|coord| NormalizedCoord::from_bits(coord.to_bits()));
            let face = Face { font: run.run().font().clone(), coords: coords.collect() };
            let face = self.faces.iter().position(|known| *known == face).unwrap_or_else(|| {
                self.faces.push(face);
                self.faces.len() - 1
            }) as u32;
            glyphs.extend(run.positioned_glyphs().map(|glyph| Glyph {
                face,
                id: glyph.id,
                at: vec2(glyph.x - indent, glyph.y),
            }));
        }
        Shaped { glyphs, extent: vec2(layout.width(), layout.height()), size }
    }

    /// A white glyph, and where its top left corner is from its origin.
    pub fn rasterise(&self, glyph: &Glyph, size: f32, outlined: bool) -> (RgbaImage, Vec2) {
        let fits = |path: &tiny_skia::Path| {
            path.bounds().width().max(path.bounds().height())
                < (WIDEST_GLYPH * size).min(LARGEST_RASTER)
        };
        let Some(path) = self.outline(glyph, size).filter(fits) else {
            return (RgbaImage::new(1, 1), Vec2::ZERO);
        };
        let (reach, bounds) = (if outlined { OUTLINE * size } else { 0.0 }, path.bounds());
        let min = (vec2(bounds.left(), bounds.top()) - reach - 1.0).floor();
        let extent = (vec2(bounds.right(), bounds.bottom()) + reach + 1.0).ceil() - min;
        let image = paint(extent.x as u32, extent.y as u32, |pixmap| {
            let (mut white, shift) = (Paint::default(), Transform::from_translate(-min.x, -min.y));
            white.set_color(tiny_skia::Color::WHITE);
            pixmap.fill_path(&path, &white, FillRule::Winding, shift, None);
            if outlined {
                let stroke =
                    Stroke { width: 2.0 * reach, line_join: LineJoin::Round, ..Stroke::default() };
                pixmap.stroke_path(&path, &white, &stroke, shift, None);
            }
        });
        (image, min)
    }

    fn outline(&self, glyph: &Glyph, size: f32) -> Option<tiny_skia::Path> {
        let face = &self.faces[glyph.face as usize];
        let font = FontRef::from_index(face.font.data.data(), face.font.index)
            .or_warn("a font was not read")?;
        let mut pen = Pen(PathBuilder::new());
        font.outline_glyphs()
            .get(GlyphId::new(glyph.id))?
            .draw((Size::new(size), &face.coords[..]), &mut pen)
            .or_warn("a letter was not drawn")?;
        pen.0.finish()?.transform(Transform::from_scale(1.0, -1.0))
    }
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to(cx, cy, x, y);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.0.cubic_to(cx0, cy0, cx1, cy1, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
