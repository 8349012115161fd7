//! Puts the brush down whole: at its own size on a click, or dragged out to any other.

use super::{Pointer, Preview, Then, Tool, ToolKind, empty_level_with};
use crate::session::{Brush, EditSession};
use triptych_core::base::id::Id;
use triptych_core::base::math::Rect;
use triptych_core::games::registry::Object;
use triptych_core::model::object::Context;
use triptych_core::{Affine2, Vec2};

#[derive(Default)]
pub struct Rectangle {
    /// Where the button went down.
    from: Option<Pointer>,
}

impl Rectangle {
    fn shaped(&self, preset: &Object, cx: Context, pointer: Pointer) -> Object {
        let mut object = preset.clone();
        let press = self.from.unwrap_or(pointer);
        let (from, to) = (press.snapped(), pointer.snapped());
        let mut centre = from;
        if !pointer.is_on(press.at) {
            object.stretch(Rect::between(from, to), cx);
            centre = from + (to - from).signum() * object.bounds(cx).size() / 2.0;
        }
        let by = centre - object.bounds(cx).centre();
        object.transform(Affine2::from_translation(by));
        object
    }
}

fn shift_to(centre: Vec2, pointer: Pointer) -> Vec2 {
    pointer.snap(pointer.at - centre)
}

impl Tool for Rectangle {
    fn kind(&self) -> ToolKind {
        ToolKind::Rectangle
    }

    fn press(&mut self, _: &mut EditSession, pointer: Pointer) {
        self.from = Some(pointer);
    }

    fn drag(&mut self, _: &mut EditSession, _: Pointer) {}

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) -> Then {
        let (Some(cx), Some(brush), Some(_)) = (session.context(), &session.brush, self.from)
        else {
            return Then::Stay;
        };
        let then = match brush {
            Brush::Preset(preset) => {
                let object = session.timed(self.shaped(preset, cx, pointer));
                let id = session.new_id();
                session.add(id, object);
                if pointer.shift { Then::Stay } else { Then::Select }
            }
            Brush::Captured(snippet) => {
                // A full level takes no more, as with any other tool.
                _ = session.paste(&snippet.clone(), shift_to(snippet.centre, pointer));
                Then::Stay
            }
        };
        self.from = None;
        session.commit("place");
        then
    }

    fn is_busy(&self) -> bool {
        self.from.is_some()
    }

    fn finish(&mut self, _: &mut EditSession) {
        self.from = None;
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Preview {
        let (Some(cx), Some(brush)) = (session.context(), &session.brush) else {
            return Preview::default();
        };
        let ghost = match brush {
            Brush::Preset(preset) => {
                empty_level_with(cx.level, [(Id::named("ghost"), self.shaped(preset, cx, pointer))])
            }
            Brush::Captured(snippet) => {
                let mut snippet = snippet.clone();
                snippet.transform(Affine2::from_translation(shift_to(snippet.centre, pointer)));
                empty_level_with(
                    cx.level,
                    snippet.objects.iter().map(|(id, object)| (id, object.clone())),
                )
            }
        };
        let outline = self.from.map(|press| Rect::between(press.snapped(), pointer.snapped()));
        Preview { ghost: Some(ghost), outline, ..Preview::default() }
    }

    fn hint(&self, session: &EditSession) -> &'static str {
        match session.brush {
            Some(Brush::Captured(_)) => {
                "Click: place a copy · X, Y, Z: flip, rotate · Alt: no snapping"
            }
            Some(Brush::Preset(_)) => {
                "Drag: lay it out to a size · Click: place one · Shift: keep placing · Alt: no snapping"
            }
            None => "Choose something in the palette",
        }
    }
}
