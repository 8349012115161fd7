//! What is on a game's title screen, and where.

use crate::scene::Color;
use crate::schema::{Fields, PICTURE, Pair, Range, Text, range};
use glam::{Vec2, vec2};
use smol_str::SmolStr;

const PLACE: Pair = Pair::Size(range(-1200.0, 1200.0, Range::SCREEN_PX));

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct TitleScreen {
    /// What fills the screen, behind any title picture. Only the usual scene has characters in it.
    #[field(default = Background::UsualScene)]
    pub background: Background,
    #[field(label = "Colour", default = Color::DUSK, shown = self.background == Background::Plain)]
    pub color: Color,
    /// Shown in place of the title's words.
    #[field(spec = PICTURE)]
    pub logo: SmolStr,
    /// The logo or the title is as large as fits in this.
    #[field(default = vec2(740.0, 126.0), spec = Pair::Size(range(16.0, 1200.0, Range::SCREEN_PX)))]
    pub logo_size: Vec2,
    /// The middle of the logo or the title: right of the screen's middle, and down its 600 px.
    #[field(default = vec2(0.0, 86.0), spec = PLACE)]
    pub logo_at: Vec2,
    /// The middle of the menu's first row: right of the screen's middle, and down its 600 px.
    #[field(default = vec2(0.0, 196.0), spec = PLACE)]
    pub menu_at: Vec2,
    #[field(default = 230.0, spec = range(120.0, 760.0, Range::SCREEN_PX))]
    pub menu_width: f32,
    /// The line at the foot, with the controls and the best score.
    #[field(label = "Controls", default = true)]
    pub shows_controls: bool,
    /// The menu's rows, in order. With none, it has the usual ones.
    pub items: Vec<TitleItem>,
}

choices! {
    pub enum Background {
        UsualScene = "Usual scene",
        NightSky = "Night sky",
        Plain = "One colour",
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "menu item", most = 8)]
pub struct TitleItem {
    /// One that this kind of game does not have is left out.
    #[field(default = TitleAction::Play)]
    pub action: TitleAction,
    /// Left empty, it has its usual words.
    #[field(spec = Text::Line)]
    pub label: SmolStr,
    /// Its words for a player who has a game to go on with.
    #[field(label = "Once begun", spec = Text::Line, shown = self.action == TitleAction::Play)]
    pub label_once_begun: SmolStr,
}

choices! {
    pub enum TitleAction {
        Play = "Play",
        Friends = "With friends",
        Profiles = "Profiles",
        FreePlay = "Free play",
        Gallery = "Gallery",
        Scores = "High scores",
        Options = "Options",
        Credits = "Credits",
        Quit = "Quit",
    }
}
