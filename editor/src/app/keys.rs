//! Who gets the keyboard: a dialog, a text field, the game being played, the tool, or a command.

use super::App;

use crate::command::Command;
use crate::tools::ToolKind;
use egui::{Event, FocusDirection, Key, Modifiers};
use triptych_core::Vec2;

impl App {
    pub(super) fn respond_to_keys(&mut self) {
        if self.visit.is_some() && self.dialog.is_none() {
            self.ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        if self.dialog.is_some() || self.visit.is_some() {
            return;
        }
        let playing = self.editor.as_ref().is_some_and(|editor| editor.is_playing());
        let free = !self.typing && !self.covered && !playing;
        for event in self.ctx.input(|input| input.events.clone()) {
            match event {
                Event::Key { key, pressed: true, repeat, modifiers, .. } => {
                    let command = Command::for_key(key, modifiers)
                        .filter(|command| free || command.interrupts_typing());
                    let repeats = matches!(
                        command,
                        Some(Command::Undo | Command::Redo | Command::ZoomIn | Command::ZoomOut)
                    );
                    if !(free && self.offer_to_tool(key, modifiers))
                        && let Some(command) = command.filter(|_| repeats || !repeat)
                    {
                        self.ctx.memory_mut(|memory| memory.stop_text_input());
                        self.run(command);
                    }
                }
                Event::Copy if free => self.run(Command::Copy),
                Event::Cut if free => self.run(Command::Cut),
                Event::Paste(text) if free && crate::share::is_link(&text) => self.visit(&text),
                Event::Paste(text) if free => {
                    if let Some(editor) = &mut self.editor {
                        editor.paste(&text, &mut self.services);
                    }
                }
                _ => {}
            }
        }
        if self.editor.is_some() && (free || playing) {
            // Tab and the arrows are ours here, and must not move egui's focus onto a button.
            self.ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
    }

    /// Says whether the key was used.
    fn offer_to_tool(&mut self, key: Key, modifiers: Modifiers) -> bool {
        let Some(editor) = &mut self.editor else { return false };
        match key {
            Key::Escape => editor.escape(),
            Key::Enter if editor.tool.kind() == ToolKind::Path => {
                editor.choose_tool(ToolKind::Select)
            }
            Key::Backspace | Key::Delete => return editor.tool.step_back(&mut editor.session),
            _ => {
                let Some(by) = arrow(key) else { return false };
                editor.settle();
                editor.session.nudge(by, modifiers.shift);
            }
        }
        true
    }
}

/// The way that an arrow key points.
fn arrow(key: Key) -> Option<Vec2> {
    match key {
        Key::ArrowLeft => Some(Vec2::NEG_X),
        Key::ArrowRight => Some(Vec2::X),
        Key::ArrowUp => Some(Vec2::NEG_Y),
        Key::ArrowDown => Some(Vec2::Y),
        _ => None,
    }
}
