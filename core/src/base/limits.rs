//! The sizes past which input is refused, before anything is allocated for it.

/// Across and down a grid.
pub const CELLS: i32 = 2048;
pub const LAYERS: usize = 32;
/// Tiles in one cell of a layer.
pub const STACK: usize = 32;
pub const OBJECTS: usize = 20_000;
/// Enemies in formations, puffs in bunkers and the like, which a short line of a file can ask for.
pub const PIECES: usize = 200_000;
pub const PATH_POINTS: usize = 10_000;
/// Any other list in a file, such as a boss's phases.
pub const LIST_ITEMS: usize = 1_000;
pub const LEVEL_BYTES: u64 = 128 << 20;
pub const IMAGE_SIDE: u32 = 16_384;
/// In an animated picture.
pub const FRAMES: usize = 1024;
/// What an animation's frames, or a converted sound's samples, may take in memory.
pub const CONVERTED_BYTES: usize = 256 << 20;
/// Room for a font with all of Chinese, Japanese and Korean.
pub const FONT_BYTES: usize = 32 << 20;
pub const GAME_BYTES: u64 = 1 << 30;
pub const PAST_GAME_BYTES: &str = "past the limit of 1 GB a game";
/// A day of play.
pub const REPLAY_TICKS: u32 = 24 * 60 * 60 * 60;
/// The visits to levels in a whole game's proof.
pub const LEGS: usize = 10_000;
/// How far from the origin anything may be placed, in pixels. Sub-pixel sums stay within `i32`.
pub const REACH: f32 = 140_000.0;

/// In a game, of each.
pub const KINDS: usize = 256;
pub const VARIABLES: usize = 256;
pub const SIGNALS: usize = 256;
/// Of a kind or a level.
pub const STATES: usize = 32;
/// Of a kind.
pub const FIELDS: usize = 16;
/// In one state, and outside them all. Each has a bit of a 64-bit latch.
pub const RULES: usize = 32;
/// A rule's conditions, and its actions.
pub const CLAUSES: usize = 16;
/// The variables that each instance of one kind has a copy of.
pub const INSTANCE_VARIABLES: usize = 8;
/// Either way from zero. A float holds every whole number up to it.
pub const VARIABLE: i32 = 9_999_999;
/// Signals that wait for the next tick.
pub const MESSAGES: usize = 256;
/// Instances that rules have made: those that are awake, and all.
pub const SPAWNED_AWAKE: usize = 128;
pub const SPAWNED: usize = 2048;
/// In flight, from all instances together.
pub const BULLETS: usize = 400;

/// In a shooter, weapons hold fire while this many bullets are in the air...
pub const PLAIN_BULLETS: usize = 10_000;
/// ...or this many, if their bullets have steps or come from other bullets.
pub const PROGRAMMED_BULLETS: usize = 30_000;
/// The heroes', together.
pub const SHOTS: usize = 2_000;
/// Of one weapon in one owner's hands.
pub const BEAMS: usize = 64;
/// How often a bullet and its offspring can fire or split.
pub const GENERATIONS: u8 = 8;
/// Groups of conditions, or a bullet's steps, within each other, as the editor makes them. RON's
/// reader gives up at about 28.
pub const NESTING: usize = 8;
/// Repeats within repeats.
pub const REPEATS: usize = 3;
/// The ticks that a bullet with steps lives for.
pub const BULLET_LIFE: u16 = 3600;

/// In a game, of materials and of rule sets.
pub const MATERIALS: usize = 256;
/// Of a material or a rule set.
pub const TILE_RULES: usize = 1_000;
/// Cells from the middle of a tile rule's pattern to its edge.
pub const PATTERN_RADIUS: i32 = 4;
/// How many cells from its own a rule can put a tile.
pub const STAMP_REACH: i32 = 16;
