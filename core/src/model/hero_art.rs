//! The hero in the designer's own art: a clip for each state, in place of the built-in pictures.

use crate::base::limits;
use crate::base::math::Ticks;
use crate::scene::ClipFrames;
use crate::schema::{Fields, PICTURE, Text, range, ticks};
use glam::Vec2;
use smol_str::SmolStr;

choices! {
    pub enum HeroState {
        Idle = "Idle",
        Run = "Run",
        Jump = "Jump",
        Fall = "Fall",
        Land = "Land",
        Turn = "Turn",
        AirJump = "Air jump",
        WallSlide = "Wall slide",
        Dash = "Dash",
        Attack = "Attack",
        Hurt = "Hurt",
        Die = "Die",
        Win = "Win",
        Duck = "Duck",
        LookUp = "Look up",
        Push = "Push",
        Climb = "Climb",
        Hang = "Hang",
        Swim = "Swim",
        Ride = "Ride",
    }
}

impl HeroState {
    /// The built-in pictures that its clip takes the place of.
    pub fn pictures(self) -> &'static [&'static str] {
        match self {
            Self::Idle => &["hero_idle"],
            Self::Run => &["hero_walk"],
            Self::Jump => &["hero_rise", "hero_takeoff"],
            Self::Fall => &["hero_fall", "hero_balloon"],
            Self::Land => &["hero_land"],
            Self::Turn => &["hero_turn"],
            Self::AirJump => &["hero_air_jump"],
            Self::WallSlide => &["hero_wall_slide"],
            Self::Dash => &["hero_dash"],
            Self::Attack => &["hero_attack"],
            Self::Hurt => &["hero_hurt", "hero_glued"],
            Self::Die => &["hero_die", "hero_shocked", "hero_drown"],
            Self::Win => &["hero_win"],
            Self::Duck => &["hero_duck", "hero_flat"],
            Self::LookUp => &["hero_look_up"],
            Self::Push => &["hero_push", "hero_pull"],
            Self::Climb => &["hero_climb"],
            Self::Hang => &["hero_hang"],
            Self::Swim => &["hero_swim", "hero_float"],
            Self::Ride => {
                &["hero_jeep", "hero_tank", "hero_helicopter", "hero_hovercraft", "hero_skateboard"]
            }
        }
    }

    pub fn of_picture(picture: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|state| state.pictures().contains(&picture))
    }

    /// The state whose clip is shown if this one has none.
    fn nearest(self) -> Option<Self> {
        Some(match self {
            Self::Idle => return None,
            Self::Run | Self::Land | Self::Attack | Self::Win => Self::Idle,
            Self::Duck | Self::LookUp | Self::Ride => Self::Idle,
            Self::Jump | Self::Turn | Self::Dash | Self::Push | Self::Climb | Self::Swim => {
                Self::Run
            }
            Self::Fall | Self::AirJump => Self::Jump,
            Self::WallSlide | Self::Hurt => Self::Fall,
            Self::Die => Self::Hurt,
            Self::Hang => Self::Climb,
        })
    }

    /// Whether its clip is likely meant to play once, and stay on its last frame.
    pub fn plays_once(self) -> bool {
        use HeroState::{AirJump, Attack, Die, Duck, Jump, Land, Turn};
        [Jump, Land, Turn, AirJump, Attack, Die, Duck].contains(&self)
    }
}

pub(crate) const FRAMES: f32 = 4.0 * limits::FRAMES as f32;

/// Some frames of a picture, and how they are played.
#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "clip")]
pub struct Clip {
    /// What the hero is doing while it plays.
    #[field(default = HeroState::Idle)]
    pub state: HeroState,
    /// A strip, a sheet, a GIF or an Aseprite file.
    #[field(spec = PICTURE)]
    pub picture: SmolStr,
    /// One of an Aseprite file's tags, which then chooses the frames.
    #[field(spec = Text::Line)]
    pub tag: SmolStr,
    /// Frames are counted from 0, row by row.
    #[field(label = "First frame", spec = range(0.0, FRAMES, ""), shown = self.tag.is_empty())]
    pub first: u32,
    /// How many it has. 0 is all the rest.
    #[field(spec = range(0.0, FRAMES, "").zero_is("All the rest"), shown = self.tag.is_empty())]
    pub frames: u32,
    /// How long each frame is shown. 0 is the picture's own timing.
    #[field(label = "Frame time", spec = ticks(0, 600).zero_is("The picture's own"))]
    pub ticks: Ticks,
    /// Otherwise it stays on its last frame.
    #[field(default = true)]
    pub loops: bool,
}

impl Clip {
    pub fn frames(&self) -> ClipFrames {
        let Self { first, frames: count, ticks, loops, .. } = *self;
        ClipFrames { tag: self.tag.clone(), first, count, ticks, loops }
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct HeroArt {
    /// With none, the hero is the built-in one.
    pub clips: Vec<Clip>,
    /// Where the feet are, in the art's pixels from the middle of a frame's bottom edge.
    pub pivot: Option<Vec2>,
    /// The art shows the hero facing left.
    pub faces_left: bool,
}

impl HeroArt {
    /// Its own clip, or else the nearest that there is. `None` only if there are no clips.
    pub fn clip(&self, state: HeroState) -> Option<&Clip> {
        let clips = || self.clips.iter().filter(|clip| !clip.picture.is_empty());
        let mut states = std::iter::successors(Some(state), |state| state.nearest());
        states.find_map(|state| clips().find(|clip| clip.state == state)).or_else(|| clips().next())
    }
}
