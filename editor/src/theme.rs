//! The editor's colours, type and spacing: dark and quiet, with one accent.

use egui::{
    Align2, Button, Color32, CornerRadius, FontData, FontFamily, FontId, Key, Modifiers, Painter,
    Pos2, Response, RichText, Stroke, TextStyle, Ui, vec2,
};
use lucide_icons::Icon;
use std::sync::Arc;

pub const BACKGROUND: Color32 = Color32::from_rgb(0x0e, 0x10, 0x17);
pub const PANEL: Color32 = Color32::from_rgb(0x1a, 0x1d, 0x29);
pub const WELL: Color32 = Color32::from_rgb(0x12, 0x14, 0x1d);
pub const RAISED: Color32 = Color32::from_rgb(0x27, 0x2b, 0x3c);
pub const HOVERED: Color32 = Color32::from_rgb(0x34, 0x39, 0x4f);
pub const LINE: Color32 = Color32::from_rgb(0x2b, 0x2f, 0x41);
pub const TEXT: Color32 = Color32::from_rgb(0xe3, 0xe5, 0xf1);
pub const WEAK: Color32 = Color32::from_rgb(0x96, 0x9c, 0xb5);
pub const ACCENT: Color32 = Color32::from_rgb(0x5e, 0xd3, 0xb0);
pub const CHOSEN: Color32 = Color32::from_rgb(0x21, 0x45, 0x44);
pub const WARNING: Color32 = Color32::from_rgb(0xff, 0xd1, 0x66);
/// Of rules: their words, and their marks on the timeline.
pub const RULE: Color32 = Color32::from_rgb(0xa7, 0x8b, 0xfa);
pub const ERROR: Color32 = Color32::from_rgb(0xf5, 0x82, 0x7f);

/// The ends of the scale that timing windows and safe space are drawn in.
pub const DANGER: Color32 = Color32::from_rgb(0xff, 0x4d, 0x4d);
pub const SAFE: Color32 = Color32::from_rgb(0x58, 0xd6, 0x68);
pub const RADIUS: u8 = 6;
pub const GAP: f32 = 8.0;
pub const ROW: f32 = 24.0;
pub const SMALL: f32 = 11.5;
const BODY: f32 = 13.0;

fn bold() -> FontFamily {
    FontFamily::Name("bold".into())
}

fn icons() -> FontFamily {
    FontFamily::Name("icons".into())
}

pub fn apply(ctx: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    let inter = FontData::from_static(damascene_fonts_inter::INTER_VARIABLE);
    let mut heavy = inter.clone();
    heavy.tweak.coords = egui::epaint::text::VariationCoords::new([(b"wght", 650.0)]);
    let mut symbols = FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES);
    symbols.tweak.y_offset_factor = 0.06;
    let faces = [
        ("inter", FontFamily::Proportional, inter),
        ("bold", bold(), heavy),
        ("icons", icons(), symbols),
    ];
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for (name, family, data) in faces {
        fonts.font_data.insert(name.into(), Arc::new(data));
        fonts.families.insert(family, [vec![name.to_owned()], fallbacks.clone()].concat());
    }
    ctx.set_fonts(fonts);
    ctx.set_theme(egui::Theme::Dark);
    // Ctrl+0 and its neighbours zoom the canvas.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.all_styles_mut(style);
}

fn style(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Body, FontId::proportional(BODY)),
        (TextStyle::Button, FontId::proportional(BODY)),
        (TextStyle::Small, FontId::proportional(SMALL)),
        (TextStyle::Heading, FontId::new(17.0, bold())),
    ]);
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(6.0, 5.0);
    style.spacing.button_padding = vec2(8.0, 3.0);
    style.spacing.interact_size = vec2(ROW, ROW);
    style.spacing.indent = 14.0;
    style.spacing.icon_width = 16.0;
    style.spacing.combo_height = 360.0;
    // A list shows that it goes on, and its bar stays clear of what is in it.
    let scroll = &mut style.spacing.scroll;
    (scroll.bar_width, scroll.floating_allocated_width) = (6.0, 8.0);
    scroll.dormant_handle_opacity = 0.3;
    style.spacing.menu_margin = 6.into();
    style.spacing.window_margin = 18.into();

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color, visuals.faint_bg_color) =
        (PANEL, PANEL, WELL, WELL);
    (visuals.warn_fg_color, visuals.error_fg_color, visuals.hyperlink_color) =
        (WARNING, ERROR, ACCENT);
    visuals.weak_text_color = Some(WEAK);
    visuals.window_stroke = Stroke::new(1.0, HOVERED);
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (12.into(), 8.into());
    (visuals.selection.bg_fill, visuals.selection.stroke) = (CHOSEN, Stroke::new(1.0, ACCENT));
    visuals.text_cursor.stroke.color = ACCENT;
    // A blinking cursor would keep an idle editor drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, RAISED),
        (&mut widgets.hovered, HOVERED),
        (&mut widgets.active, HOVERED),
        (&mut widgets.open, HOVERED),
    ];
    for (state, fill) in states {
        (state.bg_fill, state.weak_bg_fill, state.bg_stroke, state.expansion) =
            (fill, fill, Stroke::NONE, 0.0);
        (state.fg_stroke.color, state.corner_radius) = (TEXT, CornerRadius::same(RADIUS));
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
}

fn icon_font(size: f32) -> FontId {
    FontId::new(size, icons())
}

pub fn bold_font(size: f32) -> FontId {
    FontId::new(size, bold())
}

pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(icon_font(15.0))
}

pub fn paint_icon(painter: &Painter, centre: Pos2, icon: Icon, size: f32, color: Color32) {
    painter.text(centre, Align2::CENTER_CENTER, icon.unicode(), icon_font(size), color);
}

/// An icon in a ring, as handles and marks are drawn.
pub fn paint_knob(painter: &Painter, centre: Pos2, icon: Icon, color: Color32) {
    painter.circle(centre, 9.5, BACKGROUND, Stroke::new(1.5, color));
    paint_icon(painter, centre, icon, 11.5, color);
}

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold_font(BODY))
}

/// The heading of a part of a panel.
pub fn caption(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).font(bold_font(10.5)).extra_letter_spacing(0.8).color(WEAK)
}

/// A button with only an icon, named by its tooltip.
pub fn icon_button(ui: &mut Ui, symbol: Icon, name: &str) -> Response {
    ui.scope(|ui| {
        ui.spacing_mut().button_padding = vec2(4.0, 3.0);
        ui.add(Button::new(icon(symbol)).frame_when_inactive(false))
            .accessible_name(name)
            .on_hover_text(name)
    })
    .inner
}

/// The one button that a view is there for.
pub fn primary(ui: &mut Ui, symbol: Icon, label: &str) -> Response {
    ui.add(
        Button::new((icon(symbol).color(BACKGROUND), strong(label).color(BACKGROUND))).fill(ACCENT),
    )
    .accessible_name(label)
}

/// A dialog's primary button. Enter presses it too, unless another widget has the keyboard.
pub fn default_button(ui: &mut Ui, symbol: Icon, label: &str) -> bool {
    let button = primary(ui, symbol, label);
    // A field gives up the keyboard on the very Enter that ends its typing.
    let is_free = ui.memory(|memory| memory.focused().is_none());
    let was_free =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(button.id, false), is_free));
    let enter = |input: &mut egui::InputState| input.consume_key(Modifiers::NONE, Key::Enter);
    button.clicked() || (was_free && is_free && ui.input_mut(enter))
}

pub fn button(ui: &mut Ui, symbol: Icon, label: &str) -> Response {
    ui.add(Button::new((icon(symbol), label))).accessible_name(label)
}

/// Says whether a button that destroys something was pressed. The second half of a double-click
/// does not count: it was aimed at whatever was there before.
pub fn drastic_button(ui: &mut Ui, label: &str) -> bool {
    let button = ui.button(label);
    button.clicked() && !button.double_clicked()
}

/// A tick box with an edge, which on our dark panels it needs to be seen.
pub fn checkbox(ui: &mut Ui, ticked: &mut bool, label: &str) -> Response {
    ui.scope(|ui| {
        let widgets = &mut ui.visuals_mut().widgets;
        for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            (state.bg_stroke, state.corner_radius) =
                (Stroke::new(1.0, WEAK.gamma_multiply(0.5)), 4.into());
        }
        ui.spacing_mut().icon_spacing = 7.0;
        if label.is_empty() { ui.checkbox(ticked, ()) } else { ui.checkbox(ticked, label) }
    })
    .inner
}

/// A dialog's row of buttons, from the right.
pub fn buttons<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(GAP);
    ui.horizontal(|ui| ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), add).inner)
        .inner
}

/// Asks before something is destroyed. Once it has been answered, says whether to go ahead.
pub fn confirm_loss(ui: &Ui, question: &str, loss: &str, verb: &str) -> Option<bool> {
    let modal = egui::Modal::new(egui::Id::unique("loss")).frame(egui::Frame::window(ui.style()));
    let asked = modal.show(ui.ctx(), |ui| {
        ui.set_width(420.0);
        ui.heading(question);
        ui.label(loss);
        buttons(ui, |ui| (default_button(ui, Icon::Check, "Keep it"), drastic_button(ui, verb)))
    });
    let (keep, destroy) = asked.inner;
    (keep || destroy || asked.should_close()).then_some(destroy)
}
