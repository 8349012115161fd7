//! The colours and frames of a game's menus, displays and speech.

use crate::scene::{Color, NineSlice, Palette};
use crate::schema::{self, Fields, PICTURE, range};
use smol_str::SmolStr;

const BUILT_IN: Palette = Palette::BUILT_IN;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Colors {
    /// Of menus and counters.
    #[field(default = BUILT_IN.text)]
    pub text: Color,
    /// The words of the row that is chosen, and other words that matter.
    #[field(default = BUILT_IN.chosen)]
    pub chosen: Color,
    /// Notes and small print.
    #[field(default = BUILT_IN.faint)]
    pub faint: Color,
    /// A row that cannot be chosen.
    #[field(default = BUILT_IN.disabled)]
    pub disabled: Color,
    /// The title and headings are a rainbow whose letters bob.
    #[field(default = true)]
    pub rainbow: bool,
    /// The title and headings.
    #[field(default = Color::WHITE, shown = !self.rainbow)]
    pub heading: Color,
    /// Behind a menu that has no frame.
    #[field(default = BUILT_IN.panel)]
    pub panel: Color,
    /// Behind the row that is chosen, and round a panel.
    #[field(default = BUILT_IN.highlight)]
    pub highlight: Color,
    /// The outlines of letters, the plates behind counters, and fades.
    #[field(default = BUILT_IN.shade)]
    pub shade: Color,
    /// Behind speech that has no frame.
    #[field(default = BUILT_IN.paper)]
    pub paper: Color,
    /// The words of speech.
    #[field(default = BUILT_IN.ink)]
    pub ink: Color,
}

impl Colors {
    pub fn palette(&self) -> Palette {
        let Self {
            text,
            chosen,
            faint,
            disabled,
            rainbow,
            heading,
            panel,
            highlight,
            shade,
            paper,
            ink,
        } = *self;
        let heading = (!rainbow).then_some(heading);
        Palette { text, chosen, faint, disabled, heading, panel, highlight, shade, paper, ink }
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Frames {
    /// Behind menus. It is cut in thirds each way, and all but its corners are stretched.
    #[field(spec = PICTURE)]
    pub menu: SmolStr,
    /// Behind what signs and hints say. It is cut in the same way.
    #[field(spec = PICTURE)]
    pub speech: SmolStr,
    /// How large a frame's corners are drawn, on a screen that is about 600 px tall.
    #[field(default = 16.0, spec = range(2.0, 96.0, crate::schema::Range::SCREEN_PX))]
    #[field(shown = !self.menu.is_empty() || !self.speech.is_empty())]
    pub corner: f32,
    /// Beside the row that is chosen.
    #[field(default = "star", spec = PICTURE)]
    pub cursor: SmolStr,
}

impl Frames {
    fn sliced(&self, picture: &SmolStr) -> Option<NineSlice> {
        (!picture.is_empty())
            .then(|| NineSlice { picture: picture.clone(), corner: schema::clamped(self).corner })
    }

    pub fn for_menus(&self) -> Option<NineSlice> {
        self.sliced(&self.menu)
    }

    pub fn for_speech(&self) -> Option<NineSlice> {
        self.sliced(&self.speech)
    }

    pub fn own_cursor(&self) -> Option<SmolStr> {
        (self.cursor != Self::defaults().cursor).then(|| self.cursor.clone())
    }
}
