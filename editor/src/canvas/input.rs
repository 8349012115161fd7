//! The pointer's way from egui's events to the tool, the camera or a captured brush.

use super::Canvas;
use crate::session::EditSession;
use crate::tools::{self, Capture, Pointer, Then, Tool, ToolKind};
use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Ui};

const DOUBLE_CLICK: f64 = 0.35;
/// A press this soon after the window came to the front only brought it there.
const REFOCUS: f64 = 0.2;
/// The panels' resize handles reach this far over the canvas.
const PANEL_GRIP: f32 = 5.0;

/// What the button that is down is doing.
pub(super) enum Gesture {
    Tool,
    Pan(PointerButton, Pos2),
    Capture(Capture),
}

pub(super) fn wants_to_pan(ui: &Ui) -> bool {
    ui.input(|input| input.key_down(Key::Space)) && !ui.ctx().egui_wants_keyboard_input()
}

/// What the pointer works on.
pub struct PointerContext<'a> {
    pub canvas: &'a mut Canvas,
    pub session: &'a mut EditSession,
    pub tool: &'a mut Box<dyn Tool>,
}

impl PointerContext<'_> {
    fn choose_tool(&mut self, kind: ToolKind) {
        tools::choose(self.tool, kind, self.session);
    }

    /// Goes through the frame's events one by one, so that a quick click or a fast drag is all seen.
    pub(super) fn respond(&mut self, ui: &Ui, covered: bool, minimap: Option<egui::Rect>) {
        let (ctx, now) = (ui.ctx(), ui.ctx().time());
        let (events, modifiers, focused) =
            ui.input(|input| (input.events.clone(), input.modifiers, input.focused));
        if std::mem::replace(&mut self.canvas.was_unfocused, !focused) {
            self.canvas.ignores_presses_until = now + REFOCUS;
        }
        let area = self.canvas.camera.rect.shrink(PANEL_GRIP);
        let over = |pos: Pos2| {
            !covered
                && area.contains(pos)
                && !minimap.is_some_and(|map| map.contains(pos))
                && ctx.layer_id_at(pos).is_none_or(|layer| layer == ui.layer_id())
        };
        let hovered = ctx.pointer_hover_pos().filter(|pos| over(*pos));
        let zoom = self.canvas.camera.zoom;
        for event in events {
            let canvas = &mut *self.canvas;
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if over(pos)
                        && canvas.held.is_none()
                        && now >= canvas.ignores_presses_until =>
                {
                    self.press(pos, button, modifiers, now, wants_to_pan(ui));
                }
                Event::PointerButton { pos, button, pressed: false, modifiers } => {
                    self.release(pos, button, modifiers)
                }
                Event::PointerMoved(pos) => match &mut canvas.held {
                    Some(Gesture::Pan(_, last)) => {
                        canvas.camera.pan(pos - std::mem::replace(last, pos))
                    }
                    Some(Gesture::Tool) => {
                        self.tool.drag(self.session, canvas.pointer_at(pos, modifiers))
                    }
                    _ => {}
                },
                Event::Zoom(factor) if hovered.is_some() => canvas.camera.zoom_by(factor, hovered),
                // A trackpad scrolls in points, and pans; a wheel turns in lines, and zooms.
                Event::MouseWheel { unit: MouseWheelUnit::Point, delta, modifiers, .. }
                    if hovered.is_some() && !modifiers.command =>
                {
                    canvas.camera.pan(delta)
                }
                Event::MouseWheel { unit, delta, .. } if hovered.is_some() => {
                    let notches =
                        if unit == MouseWheelUnit::Point { delta.y / 40.0 } else { delta.y };
                    canvas.camera.zoom_by(1.15_f32.powf(notches), hovered);
                }
                _ => {}
            }
        }
        if self.canvas.camera.zoom != zoom {
            self.canvas.focus.zoomed(now);
        }
        // The button may have come up where we could not see it.
        if self.canvas.held.is_some() && !ui.input(|input| input.pointer.any_down()) {
            self.canvas.held = None;
            tools::settle(&mut **self.tool, self.session);
        }
        let canvas = &mut *self.canvas;
        let idle = !ui.input(|input| input.pointer.any_down());
        let pos =
            if canvas.held.is_some() { ctx.pointer_latest_pos() } else { hovered.filter(|_| idle) };
        canvas.pointer = pos.map(|pos| canvas.pointer_at(pos, modifiers));
    }

    fn press(
        &mut self,
        pos: Pos2,
        button: PointerButton,
        modifiers: Modifiers,
        now: f64,
        space: bool,
    ) {
        self.session.finish_field_edit();
        let canvas = &mut *self.canvas;
        let pointer = canvas.pointer_at(pos, modifiers);
        canvas.held = match button {
            PointerButton::Primary if !space => {
                let double = canvas.last_press.is_some_and(|(then, there)| {
                    now - then < DOUBLE_CLICK && there.distance(pos) < 5.0
                });
                canvas.last_press = (!double).then_some((now, pos));
                self.tool.press(self.session, Pointer { double, ..pointer });
                Some(Gesture::Tool)
            }
            PointerButton::Primary | PointerButton::Middle => Some(Gesture::Pan(button, pos)),
            PointerButton::Secondary if !self.tool.is_busy() => {
                Some(Gesture::Capture(Capture { from: pointer.at }))
            }
            _ => None,
        };
    }

    fn release(&mut self, pos: Pos2, button: PointerButton, modifiers: Modifiers) {
        let pointer = self.canvas.pointer_at(pos, modifiers);
        let ends = |held: &mut Gesture| match held {
            Gesture::Tool => button == PointerButton::Primary,
            Gesture::Pan(panning, _) => button == *panning,
            Gesture::Capture(_) => button == PointerButton::Secondary,
        };
        match self.canvas.held.take_if(ends) {
            Some(Gesture::Tool) => match self.tool.release(self.session, pointer) {
                Then::Stay => {}
                Then::Select => {
                    self.choose_tool(ToolKind::Select);
                    self.canvas.last_press = None;
                }
            },
            Some(Gesture::Capture(capture)) => {
                match capture.release(self.session, pointer) {
                    Some(brush) => {
                        let keeps_tool = self.tool.kind().uses_brush();
                        self.choose_tool(if keeps_tool {
                            self.tool.kind()
                        } else {
                            ToolKind::Brush
                        });
                        self.session.take_brush(brush);
                    }
                    // A brush of nothing is an eraser.
                    None if pointer.on_grid && self.tool.kind().uses_brush() => {
                        self.choose_tool(ToolKind::Eraser)
                    }
                    None => {}
                }
            }
            _ => {}
        }
    }
}
