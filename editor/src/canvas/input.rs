//! The pointer's way from egui's events to the tool, the camera or a captured brush.

use crate::editor::Editor;
use crate::tools::{Capture, Pointer, Then, ToolKind};
use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Ui};

const DOUBLE_CLICK: f64 = 0.35;
/// A press this soon after the window came to the front only brought it there.
const REFOCUS: f64 = 0.2;
/// The panels' resize handles reach this far over the canvas.
const PANEL_GRIP: f32 = 5.0;

/// What the button that is down is doing.
pub(super) enum Held {
    Tool,
    Pan(PointerButton, Pos2),
    Capture(Capture),
}

pub(super) fn wants_to_pan(ui: &Ui) -> bool {
    ui.input(|input| input.key_down(Key::Space)) && !ui.ctx().egui_wants_keyboard_input()
}

/// Goes through the frame's events one by one, so that a quick click or a fast drag is all seen.
pub(super) fn respond(ui: &Ui, editor: &mut Editor, covered: bool, minimap: Option<egui::Rect>) {
    let (ctx, now) = (ui.ctx(), ui.ctx().time());
    let (events, modifiers, focused) =
        ui.input(|input| (input.events.clone(), input.modifiers, input.focused));
    if std::mem::replace(&mut editor.canvas.was_unfocused, !focused) {
        editor.canvas.deaf_until = now + REFOCUS;
    }
    let area = editor.canvas.camera.rect.shrink(PANEL_GRIP);
    let over = |pos: Pos2| {
        !covered
            && area.contains(pos)
            && !minimap.is_some_and(|map| map.contains(pos))
            && ctx.layer_id_at(pos).is_none_or(|layer| layer == ui.layer_id())
    };
    let hovered = ctx.pointer_hover_pos().filter(|pos| over(*pos));
    let zoom = editor.canvas.camera.zoom;
    for event in events {
        let canvas = &mut editor.canvas;
        match event {
            Event::PointerButton { pos, button, pressed: true, modifiers }
                if over(pos) && canvas.held.is_none() && now >= canvas.deaf_until =>
            {
                press(editor, pos, button, modifiers, now, wants_to_pan(ui));
            }
            Event::PointerButton { pos, button, pressed: false, modifiers } => {
                release(editor, pos, button, modifiers)
            }
            Event::PointerMoved(pos) => match &mut canvas.held {
                Some(Held::Pan(_, last)) => canvas.camera.pan(pos - std::mem::replace(last, pos)),
                Some(Held::Tool) => {
                    editor.tool.drag(&mut editor.session, canvas.pointer_at(pos, modifiers))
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
                let notches = if unit == MouseWheelUnit::Point { delta.y / 40.0 } else { delta.y };
                canvas.camera.zoom_by(1.15_f32.powf(notches), hovered);
            }
            _ => {}
        }
    }
    if editor.canvas.camera.zoom != zoom {
        editor.canvas.focus.zoomed(now);
    }
    // The button may have come up where we could not see it.
    if editor.canvas.held.is_some() && !ui.input(|input| input.pointer.any_down()) {
        editor.canvas.held = None;
        editor.settle();
    }
    let canvas = &mut editor.canvas;
    let idle = !ui.input(|input| input.pointer.any_down());
    let pos =
        if canvas.held.is_some() { ctx.pointer_latest_pos() } else { hovered.filter(|_| idle) };
    canvas.pointer = pos.map(|pos| canvas.pointer_at(pos, modifiers));
}

fn press(
    editor: &mut Editor,
    pos: Pos2,
    button: PointerButton,
    modifiers: Modifiers,
    now: f64,
    space: bool,
) {
    editor.inspector.finish(&mut editor.session);
    let canvas = &mut editor.canvas;
    let pointer = canvas.pointer_at(pos, modifiers);
    canvas.held = match button {
        PointerButton::Primary if !space => {
            let double = canvas.last_press.is_some_and(|(then, there)| {
                now - then < DOUBLE_CLICK && there.distance(pos) < 5.0
            });
            canvas.last_press = (!double).then_some((now, pos));
            editor.tool.press(&mut editor.session, Pointer { double, ..pointer });
            Some(Held::Tool)
        }
        PointerButton::Primary | PointerButton::Middle => Some(Held::Pan(button, pos)),
        PointerButton::Secondary if !editor.tool.is_busy() => {
            Some(Held::Capture(Capture { from: pointer.at }))
        }
        _ => None,
    };
}

fn release(editor: &mut Editor, pos: Pos2, button: PointerButton, modifiers: Modifiers) {
    let pointer = editor.canvas.pointer_at(pos, modifiers);
    let ends = |held: &mut Held| match held {
        Held::Tool => button == PointerButton::Primary,
        Held::Pan(own, _) => button == *own,
        Held::Capture(_) => button == PointerButton::Secondary,
    };
    match editor.canvas.held.take_if(ends) {
        Some(Held::Tool) => match editor.tool.release(&mut editor.session, pointer) {
            Then::Stay => {}
            Then::Select => {
                editor.choose_tool(ToolKind::Select);
                editor.canvas.last_press = None;
            }
        },
        Some(Held::Capture(capture)) => {
            match capture.release(&editor.session, pointer) {
                Some(brush) => {
                    let keeps_tool = editor.tool.kind().uses_brush();
                    editor.choose_tool(if keeps_tool {
                        editor.tool.kind()
                    } else {
                        ToolKind::Brush
                    });
                    editor.session.dip(brush);
                }
                // A brush of nothing is an eraser.
                None if pointer.on_grid && editor.tool.kind().uses_brush() => {
                    editor.choose_tool(ToolKind::Eraser)
                }
                None => {}
            }
        }
        _ => {}
    }
}
