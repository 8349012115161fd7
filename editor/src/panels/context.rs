//! What every panel is given, and what it can ask for in return.

use crate::command::Command;
use crate::project::diagnostics::Diagnostic;
use crate::services::Services;
use crate::session::{Brush, EditSession, Selection};
use crate::theme;
use crate::tools::ToolKind;
use egui::{Button, Ui, vec2};
use lucide_icons::Icon;
use triptych_core::base::id::{Id, Link};
use triptych_core::model::game::Tuning;
use triptych_core::model::kind::Kind;
use triptych_core::model::path::Path;
use triptych_core::schema::Asset;
use triptych_core::sim::review::{Evidence, Mend};
use triptych_core::sim::rules::RuleAt;
use triptych_core::{SmolStr, Vec2};

type Edit = Box<dyn FnOnce(&mut EditSession, &mut Services)>;

/// Something that a panel wants done which reaches beyond it, and which no menu has.
pub enum Action {
    /// Ends any open gesture, and then changes the session.
    Edit(Edit),
    /// Takes up a brush with a tool.
    TakeBrush(Brush, ToolKind),
    ChooseLayer(Link),
    /// Leaves the world view for a level.
    EditLevel(SmolStr),
    GoToProblem(Diagnostic),
    Select(Selection),
    /// Gives the selected path another shape, even while it is being drawn.
    Reshape(Box<Path>),
    /// Draws a new path under this id, which a link already names.
    DrawPath(Id),
    /// Shows a library's entry on the Cast page.
    EditEntry(&'static str, Id),
    /// Shows a rule there, or with none, the level's rules.
    EditRule(Option<RuleAt>),
    /// Opens the material editor.
    EditTiles(super::materials::Subject),
    ShowTab(super::inspector::Tab),
    /// Copies a library's entry from this tuning into the game, unless the game has it.
    Adopt(&'static Tuning, &'static str, Id),
    Hear(Asset, SmolStr),
    /// Brings a point of the level into view.
    LookAt(Vec2),
    /// Plays a run from a little before it gets to the point.
    Watch(Evidence),
    /// Puts a run on the timeline, at that moment.
    ShowMoment(Evidence),
    Mend(Box<Mend>),
}

/// How the commands stand as a frame begins.
pub struct CommandStates {
    pub kind: Kind,
    pub allowed: Vec<Command>,
    /// Those that are switched on.
    pub on: Vec<Command>,
    /// What completes "Undo …" and "Redo …".
    pub steps: [Option<String>; 2],
}

pub struct PanelContext<'a> {
    pub services: &'a mut Services,
    pub commands: &'a CommandStates,
    pub actions: &'a mut Vec<Action>,
}

impl PanelContext<'_> {
    pub fn reborrow(&mut self) -> PanelContext<'_> {
        PanelContext { services: self.services, commands: self.commands, actions: self.actions }
    }

    pub fn edit(&mut self, edit: impl FnOnce(&mut EditSession, &mut Services) + 'static) {
        self.actions.push(Action::Edit(Box::new(edit)));
    }

    pub fn allows(&self, command: Command) -> bool {
        self.commands.allowed.contains(&command)
    }

    /// An icon that runs a command.
    pub fn button(&mut self, ui: &mut Ui, command: Command) {
        let about = command.about();
        let color = if self.commands.on.contains(&command) { theme::ACCENT } else { theme::TEXT };
        let button = Button::new(theme::icon(about.icon).color(color)).frame_when_inactive(false);
        let button = ui.add_enabled(self.allows(command), button.min_size(vec2(30.0, 26.0)));
        if button.accessible_name(about.label).on_hover_text(about.tooltip(ui.ctx())).clicked() {
            self.services.run(command);
        }
    }

    /// What could never be chosen is left out.
    pub fn menu_item(&mut self, ui: &mut Ui, command: Command) {
        if !command.is_offered(Some(self.commands.kind)) {
            return;
        }
        let about = command.about();
        let mut steps = [Command::Undo, Command::Redo].into_iter().zip(&self.commands.steps);
        let step =
            steps.find(|(stepper, _)| *stepper == command).and_then(|(_, step)| step.as_ref());
        let label = step.map_or(about.label.to_owned(), |step| format!("{} {step}", about.label));
        let icon = match self.commands.on.contains(&command) {
            true => theme::icon(Icon::Check).color(theme::ACCENT),
            false => theme::icon(about.icon).color(theme::WEAK),
        };
        let item = Button::new((icon, label)).gap(8.0).shortcut_text(about.shortcut(ui.ctx()));
        if ui.add_enabled(self.allows(command), item).accessible_name(about.label).clicked() {
            self.services.run(command);
        }
    }
}
