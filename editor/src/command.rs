//! Everything that the editor can be told to do: one list for menus, keys and the command palette.

use crate::session::Turn;
use crate::tools::ToolKind;
use egui::{Key, KeyboardShortcut, Modifiers};
use lucide_icons::Icon;
use triptych_core::model::kind::{Kind, KindInfo};
use triptych_player::IN_A_BROWSER;

const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    NewGame,
    Open,
    Save,
    SaveAs,
    OpenFolder,
    SaveZip,
    SaveToFolder,
    Share,
    Record,
    Import,
    AddAssets,
    Ship,
    MergeDriver,
    Close,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    Turn(Turn),
    Reverse,
    Corners,
    SplitPath,
    JoinPaths,
    PathsFromSvg,
    Group,
    SaveStamp,
    NewLevel,
    DuplicateLevel,
    DeleteLevel,
    Resize,
    Prove,
    ProveGame,
    Review,
    WatchProof,
    AutoProve,
    Reach,
    World,
    Export,
    TakeOver,
    WatchRun,
    SaveRun,
    OpenRun,
    ForgetRun,
    Tool(ToolKind),
    ZoomIn,
    ZoomOut,
    Fit,
    Grid,
    Arcs,
    Minimap,
    Panels,
    Play,
    PlayFromHere,
    PlayGame,
    RunTimeline,
    Commands,
    Keys,
    Tour,
}

pub struct About {
    pub command: Command,
    pub label: &'static str,
    pub icon: Icon,
    pub keys: &'static [(Modifiers, Key)],
}

const fn about(
    command: Command,
    label: &'static str,
    icon: Icon,
    keys: &'static [(Modifiers, Key)],
) -> About {
    About { command, label, icon, keys }
}

/// Each menu's name, and its groups of commands.
#[rustfmt::skip]
pub const MENUS: &[(&str, &[&[About]])] = {
    use Command as C;
    &[
        ("File", &[
            &[
                about(C::NewGame, "New game of this kind", Icon::FilePlus, &[(CTRL, Key::N)]),
                about(C::Open, "Open…", Icon::FolderOpen, &[(CTRL, Key::O)]),
                about(C::OpenFolder, "Open a folder…", Icon::FolderInput, &[]),
                about(C::Save, "Save", Icon::Save, &[(CTRL, Key::S)]),
                about(C::SaveAs, "Save as…", Icon::SaveAll, &[(CTRL_SHIFT, Key::S)]),
                about(C::SaveZip, "Save a copy as a zip…", Icon::FileArchive, &[]),
                about(C::SaveToFolder, "Save a copy in a folder…", Icon::FolderOutput, &[]),
            ],
            &[
                about(C::Import, "Import…", Icon::Import, &[(CTRL, Key::I)]),
                about(C::Export, "Export the level for Tiled…", Icon::FileOutput, &[]),
                about(C::AddAssets, "Add a picture or sound…", Icon::ImagePlus, &[]),
                about(C::PathsFromSvg, "Add paths from an SVG…", Icon::Spline, &[]),
                about(C::Share, "Share the level as a link", Icon::Link, &[]),
                about(C::Ship, "Ship…", Icon::Rocket, &[(CTRL, Key::E)]),
                about(C::MergeDriver, "Let git merge with Triptych", Icon::GitMerge, &[]),
            ],
            &[
                about(C::Close, "Close game", Icon::House, &[(CTRL, Key::W)]),
                about(C::Quit, "Quit", Icon::LogOut, &[(CTRL, Key::Q)]),
            ],
        ]),
        ("Edit", &[
            &[
                about(C::Undo, "Undo", Icon::Undo2, &[(CTRL, Key::Z)]),
                about(C::Redo, "Redo", Icon::Redo2, &[(CTRL, Key::Y), (CTRL_SHIFT, Key::Z)]),
            ],
            &[
                about(C::Cut, "Cut", Icon::Scissors, &[(CTRL, Key::X)]),
                about(C::Copy, "Copy", Icon::Copy, &[(CTRL, Key::C)]),
                about(C::Paste, "Paste", Icon::ClipboardPaste, &[(CTRL, Key::V)]),
                about(C::Duplicate, "Duplicate", Icon::CopyPlus, &[(CTRL, Key::D)]),
                about(C::Delete, "Delete", Icon::Trash2, &[(NONE, Key::Delete), (NONE, Key::Backspace)]),
                about(C::SaveStamp, "Save as a stamp", Icon::Stamp, &[]),
                about(C::Group, "Group", Icon::FolderPlus, &[(CTRL_SHIFT, Key::G)]),
                about(C::SelectAll, "Select all", Icon::SquareDashed, &[(CTRL, Key::A)]),
            ],
            &[
                about(C::Turn(Turn::FlipAcross), "Flip left to right", Icon::TrianglesCenterlineDashedVertical, &[(NONE, Key::X)]),
                about(C::Turn(Turn::FlipDown), "Flip top to bottom", Icon::TrianglesCenterlineDashedHorizontal, &[(NONE, Key::Y)]),
                about(C::Turn(Turn::Clockwise), "Rotate right", Icon::RotateCw, &[(NONE, Key::Z)]),
                about(C::Turn(Turn::Anticlockwise), "Rotate left", Icon::RotateCcw, &[(SHIFT, Key::Z)]),
                about(C::Reverse, "Reverse points", Icon::ArrowLeftRight, &[(SHIFT, Key::R)]),
                about(C::Corners, "Corner or smooth", Icon::Diamond, &[(NONE, Key::C)]),
                about(C::SplitPath, "Split the path at the point", Icon::Split, &[]),
                about(C::JoinPaths, "Join the two paths", Icon::Merge, &[(CTRL, Key::J)]),
            ],
        ]),
        ("Level", &[
            &[
                about(C::NewLevel, "New level", Icon::Plus, &[(CTRL_SHIFT, Key::N)]),
                about(C::DuplicateLevel, "Duplicate level", Icon::CopyPlus, &[]),
                about(C::DeleteLevel, "Delete level", Icon::Trash2, &[]),
                about(C::Resize, "Resize level…", Icon::Scaling, &[]),
            ],
        ]),
        ("Run", &[
            &[
                about(C::Play, "Play or stop", Icon::Play, &[(NONE, Key::F5)]),
                about(C::PlayFromHere, "Play from here", Icon::StepForward, &[(SHIFT, Key::F5)]),
                about(C::PlayGame, "Play the whole game", Icon::Gamepad2, &[(CTRL, Key::F5)]),
                about(C::RunTimeline, "Run or pause the timeline", Icon::Clock, &[(NONE, Key::T)]),
            ],
            &[
                about(C::TakeOver, "Take over the run here", Icon::Joystick, &[(NONE, Key::F7)]),
                about(C::WatchRun, "Watch the run", Icon::Eye, &[(NONE, Key::F8)]),
                about(C::SaveRun, "Save the run…", Icon::Download, &[]),
                about(C::Record, "Make a GIF of the run…", Icon::Film, &[]),
                about(C::OpenRun, "Open a run…", Icon::FolderOpen, &[]),
                about(C::ForgetRun, "Put the run away", Icon::X, &[]),
            ],
            &[
                about(C::Prove, "Solve the level", Icon::Bot, &[(NONE, Key::F6)]),
                about(C::ProveGame, "Prove the whole game", Icon::Route, &[(CTRL, Key::F6)]),
                about(C::Review, "Review the level", Icon::ScanSearch, &[(NONE, Key::F9)]),
                about(C::WatchProof, "Watch the proof", Icon::BadgeCheck, &[(SHIFT, Key::F6)]),
                about(C::AutoProve, "Solve after each edit", Icon::RefreshCw, &[]),
            ],
        ]),
        ("Tools", &[&[
            about(C::Tool(ToolKind::Select), "Select tool", Icon::MousePointer2, &[(NONE, Key::V)]),
            about(C::Tool(ToolKind::Wand), "Select alike tool", Icon::Wand, &[(NONE, Key::W)]),
            about(C::Tool(ToolKind::Brush), "Brush tool", Icon::Paintbrush, &[(NONE, Key::B)]),
            about(C::Tool(ToolKind::Eraser), "Eraser tool", Icon::Eraser, &[(NONE, Key::E)]),
            about(C::Tool(ToolKind::Rectangle), "Rectangle tool", Icon::RectangleHorizontal, &[(NONE, Key::R)]),
            about(C::Tool(ToolKind::Line), "Line tool", Icon::Slash, &[(NONE, Key::L)]),
            about(C::Tool(ToolKind::Ellipse), "Ellipse tool", Icon::Circle, &[(NONE, Key::O)]),
            about(C::Tool(ToolKind::Scatter), "Scatter tool", Icon::SprayCan, &[(NONE, Key::S)]),
            about(C::Tool(ToolKind::Fill), "Fill tool", Icon::PaintBucket, &[(NONE, Key::F)]),
            about(C::Tool(ToolKind::Path), "Path tool", Icon::Spline, &[(NONE, Key::P)]),
        ]]),
        ("View", &[
            &[
                about(C::ZoomIn, "Zoom in", Icon::ZoomIn, &[(CTRL, Key::Plus), (CTRL, Key::Equals)]),
                about(C::ZoomOut, "Zoom out", Icon::ZoomOut, &[(CTRL, Key::Minus)]),
                about(C::Fit, "Fit the level", Icon::Scan, &[(CTRL, Key::Num0)]),
                about(C::Grid, "Grid", Icon::Grid3x3, &[(CTRL, Key::G)]),
                about(C::Arcs, "Jump arcs at the pointer", Icon::Rainbow, &[(NONE, Key::J)]),
                about(C::Minimap, "Minimap", Icon::Map, &[(NONE, Key::M)]),
                about(C::Reach, "Where the hero can reach", Icon::Radar, &[(NONE, Key::H)]),
                about(C::World, "World view", Icon::Network, &[(NONE, Key::F2)]),
                about(C::Panels, "Hide or show panels", Icon::PanelsTopLeft, &[(NONE, Key::Tab)]),
            ],
        ]),
        ("Help", &[
            &[
                about(C::Commands, "Command palette", Icon::Search, &[(CTRL_SHIFT, Key::P)]),
                about(C::Keys, "List of keys", Icon::Keyboard, &[(NONE, Key::F1)]),
                about(C::Tour, "Take the tour", Icon::GraduationCap, &[]),
            ],
        ]),
    ]
};

pub fn all() -> impl Iterator<Item = &'static About> {
    MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten())
}

impl About {
    /// Its first shortcut, as this system writes it.
    pub fn shortcut(&self, ctx: &egui::Context) -> String {
        // A browser keeps these to itself.
        let is_taken = IN_A_BROWSER
            && matches!(self.command, Command::NewGame | Command::NewLevel | Command::Close);
        self.keys.first().filter(|_| !is_taken).map_or_else(String::new, |(modifiers, key)| {
            ctx.format_shortcut(&KeyboardShortcut::new(*modifiers, *key))
        })
    }

    pub fn tooltip(&self, ctx: &egui::Context) -> String {
        format!("{}   {}", self.label, self.shortcut(ctx)).trim_end().to_owned()
    }
}

impl Command {
    pub fn about(self) -> &'static About {
        all().find(|about| about.command == self).expect("every command is in a menu")
    }

    /// `key` is the letter on the key, or for a layout without that letter, the key's position.
    pub fn for_key(key: Key, held: Modifiers) -> Option<Self> {
        // Some layouts need Shift to reach digits and signs.
        let shift_is_free = matches!(key, Key::Num0 | Key::Plus | Key::Equals | Key::Minus);
        let held = Modifiers { shift: held.shift && !shift_is_free, ..held };
        let matches =
            |(modifiers, bound): &(Modifiers, Key)| *bound == key && held.matches_exact(*modifiers);
        all().find(|about| about.keys.iter().any(matches)).map(|about| about.command)
    }

    /// Whether it can ever be chosen, on this system and with this kind of game open.
    pub fn is_offered(self, open: Option<Kind>) -> bool {
        let has = |feature: fn(&KindInfo) -> bool| open.is_some_and(|kind| feature(kind.info()));
        match self {
            Self::Tool(tool) => open.is_some_and(|kind| ToolKind::of(kind).contains(&tool)),
            Self::Arcs | Self::Minimap | Self::Reach | Self::Export | Self::SaveStamp => {
                has(|kind| kind.has_grid)
            }
            Self::World => has(|kind| kind.has_level_graph),
            Self::Resize => has(|kind| kind.level_sides.is_some()),
            Self::OpenFolder | Self::SaveToFolder => IN_A_BROWSER,
            Self::Quit | Self::MergeDriver => !IN_A_BROWSER,
            _ => true,
        }
    }

    /// Whether it leaves a gesture open, such as a path that is being drawn.
    pub fn only_looks(self) -> bool {
        use Command::*;
        matches!(self, ZoomIn | ZoomOut | Fit | Grid | Arcs | Minimap | Panels | Keys)
    }

    /// Whether it still works while text is being typed.
    pub fn interrupts_typing(self) -> bool {
        use Command::*;
        matches!(
            self,
            NewGame
                | Open
                | Save
                | SaveAs
                | Ship
                | Close
                | Quit
                | Play
                | PlayFromHere
                | PlayGame
                | Prove
                | ProveGame
                | Review
                | TakeOver
                | WatchRun
                | Commands
                | Keys
        )
    }
}
