//! What each of the original's tiles is.

use triptych_core::games::platformer::objects::{Blows, Colour};
use triptych_core::model::terrain::Terrain;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Ground(Terrain),
    Decoration,
    Wind(Blows),
    /// With the mask of its housing.
    Fan(Blows, u16),
    Emitter,
    Bolt,
    Crusher,
    Teleporter,
    Door(Colour),
    Toll(u32),
    Tentacle,
    Saw {
        stopped: bool,
    },
    Switch,
    Drip,
    ToChapter(u32),
    ToMission(u32),
    Back,
    MissionGate,
    ChapterGate,
    Unknown,
}

pub fn class(icon: i32, is_text: bool) -> Class {
    use Class::*;
    let (part, from) = (|mask| Ground(Terrain::part(mask)), |first: i32| (icon - first) as u32);
    match icon {
        -1 => Ground(Terrain::Air),
        49..=67 if is_text => Decoration,
        1..=14
        | 23..=27
        | 35..=44
        | 48..=67
        | 78..=84
        | 107
        | 139..=153
        | 156
        | 157
        | 186..=197
        | 215..=234
        | 246..=250
        | 254
        | 255
        | 257
        | 258
        | 261..=263
        | 283
        | 284
        | 301
        | 338
        | 340..=363
        | 386..=397 => Ground(Terrain::Solid),
        76
        | 77
        | 198..=201
        | 203
        | 235
        | 236
        | 245
        | 264..=282
        | 285..=300
        | 302
        | 303
        | 375..=377
        | 398..=403 => Decoration,
        15 | 16 | 75 | 155 => part(0xf710),
        17 | 18 | 74 | 154 => part(0xfe80),
        19 => part(0xff30),
        20 | 88 => part(0xffcc),
        21 => part(0xffc0),
        28 | 46 => part(0xff00),
        29 | 47 => part(0xf000),
        45 | 251 | 252 | 256 | 259 | 260 => part(0xfff0),
        87 => part(0xfffc),
        89 => part(0xfff7),
        90 => part(0xff33),
        108 => part(0xffee),
        109 => part(0xff77),
        253 => part(0xffe0),
        22 | 73 | 85 | 86 | 185 | 337 | 339 => Ground(Terrain::Secret),
        68 => Ground(Terrain::Lava),
        91 | 92 => Ground(Terrain::Water),
        138 | 202 => Ground(Terrain::Bar),
        211 => Ground(Terrain::Spring),
        214 => Ground(Terrain::Invisible),
        324 => Ground(Terrain::Vanishing),
        364 => Ground(Terrain::Bridge),
        110 => Wind(Blows::Left),
        114 => Wind(Blows::Right),
        118 => Wind(Blows::Up),
        122 => Wind(Blows::Down),
        126 => Fan(Blows::Left, 0x1111),
        129 => Fan(Blows::Right, 0x8888),
        132 => Fan(Blows::Up, 0x000f),
        135 => Fan(Blows::Down, 0xf000),
        304 => Emitter,
        305 => Bolt,
        317 => Crusher,
        330..=333 => Teleporter,
        334 => Door(Colour::Red),
        335 => Door(Colour::Green),
        336 => Door(Colour::Blue),
        421..=440 => Toll(from(420)),
        373 => Tentacle,
        378 | 379 => Saw { stopped: icon == 379 },
        384 | 385 => Switch,
        404 | 410 => Drip,
        158..=165 => ToChapter(from(157)),
        166..=173 => ToChapter(from(165)),
        309 | 310 => ToChapter(9),
        411..=415 => ToChapter(from(401)),
        416..=420 => ToChapter(from(406)),
        174..=181 => ToMission(from(173)),
        182 => MissionGate,
        183 => ChapterGate,
        184 => Back,
        _ => Unknown,
    }
}
