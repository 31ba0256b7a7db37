//! Colours, type and spacing: ink blue, with amber for whatever matters most.

use egui::{
    Color32, Context, CornerRadius, FontFamily, FontId, Frame, Margin, Shadow, Stroke, TextStyle,
    Theme, vec2,
};

/// Behind everything.
pub const BACKDROP: Color32 = Color32::from_rgb(0x10, 0x14, 0x21);
/// Side panels and bars.
pub const PANEL: Color32 = Color32::from_rgb(0x17, 0x1d, 0x2f);
/// Cards and dialogs.
pub const CARD: Color32 = Color32::from_rgb(0x1f, 0x27, 0x3d);
/// Buttons.
pub const RAISED: Color32 = Color32::from_rgb(0x2b, 0x35, 0x51);
/// Whatever the pointer is over.
pub(crate) const HOVER: Color32 = Color32::from_rgb(0x39, 0x46, 0x69);
/// Text fields and empty slots.
pub const WELL: Color32 = Color32::from_rgb(0x0b, 0x0e, 0x19);
/// Hairlines.
pub(crate) const LINE: Color32 = Color32::from_rgb(0x2e, 0x38, 0x55);
/// Text.
pub const TEXT: Color32 = Color32::from_rgb(0xf0, 0xf3, 0xfa);
/// Text that matters less.
pub const MUTED: Color32 = Color32::from_rgb(0xa3, 0xaf, 0xcb);
/// The main action, and the current item.
pub const ACCENT: Color32 = Color32::from_rgb(0xff, 0xc2, 0x4b);
/// Wins and passes.
pub const GOOD: Color32 = Color32::from_rgb(0x5f, 0xdf, 0xa2);
/// Deaths and errors.
pub const BAD: Color32 = Color32::from_rgb(0xff, 0x7a, 0x7a);
/// Aids, hints and notes.
pub const INFO: Color32 = Color32::from_rgb(0x72, 0xc4, 0xff);
/// Ghosts and machine-made routes.
pub const GHOST: Color32 = Color32::from_rgb(0xcb, 0x9f, 0xff);
/// The floor of the game, and whatever else is light.
pub(crate) const PAPER: Color32 = Color32::from_rgb(0xe8, 0xe1, 0xd1);
/// Behind selected text and rows.
pub const SELECTED: Color32 = Color32::from_rgb(0x34, 0x52, 0x8c);

/// Gives `ctx` our look, and takes back the keys that egui would use for itself.
pub fn install(ctx: &Context) {
    ctx.set_theme(Theme::Dark);
    ctx.options_mut(|options| {
        options.zoom_with_keyboard = false;
        options.quit_shortcuts.clear();
    });
    // Only the monospace font has arrows, which turn up in keys and routes.
    let mut fonts = egui::FontDefinitions::default();
    fonts
        .families
        .entry(FontFamily::Proportional)
        .or_default()
        .insert(1, "Hack".into());
    ctx.set_fonts(fonts);
    crate::platform::add_system_fonts(ctx);

    ctx.style_mut_of(Theme::Dark, |style| {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Body, FontId::proportional(15.0)),
            (TextStyle::Button, FontId::proportional(15.0)),
            (TextStyle::Heading, FontId::proportional(22.0)),
            (TextStyle::Monospace, FontId::monospace(13.5)),
        ]
        .into();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.25;
        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(8.0, 6.0);
        spacing.button_padding = vec2(10.0, 4.0);
        spacing.interact_size.y = 26.0;
        spacing.icon_width = 17.0;
        spacing.window_margin = Margin::same(18);
        spacing.menu_margin = Margin::same(8);
        // Whatever goes on below the fold shows that it does.
        spacing.scroll = egui::style::ScrollStyle::solid();

        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = CARD;
        visuals.window_stroke = Stroke::new(1.0, LINE);
        visuals.window_corner_radius = CornerRadius::same(14);
        visuals.menu_corner_radius = CornerRadius::same(8);
        visuals.extreme_bg_color = WELL;
        visuals.faint_bg_color = Color32::from_white_alpha(5);
        visuals.weak_text_color = Some(MUTED);
        visuals.hyperlink_color = INFO;
        visuals.warn_fg_color = ACCENT;
        visuals.error_fg_color = BAD;
        visuals.selection.bg_fill = SELECTED;
        visuals.selection.stroke = Stroke::new(1.0, TEXT);
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        for (look, fill, edge) in [
            (&mut widgets.noninteractive, PANEL, Stroke::new(1.0, LINE)),
            (&mut widgets.inactive, RAISED, Stroke::NONE),
            (&mut widgets.hovered, HOVER, Stroke::NONE),
            (&mut widgets.active, HOVER, Stroke::new(1.0, ACCENT)),
            (&mut widgets.open, HOVER, Stroke::NONE),
        ] {
            look.bg_fill = fill;
            look.weak_bg_fill = fill;
            look.bg_stroke = edge;
            look.fg_stroke = Stroke::new(1.5, TEXT);
            look.corner_radius = CornerRadius::same(6);
            look.expansion = 0.0;
        }
    });
}

/// A rounded card.
pub fn card() -> Frame {
    Frame::new().fill(CARD).corner_radius(12).inner_margin(14)
}

/// A card that floats over something else.
pub(crate) fn floating() -> Frame {
    let shadow = Shadow {
        offset: [0, 6],
        blur: 24,
        spread: 0,
        color: Color32::from_black_alpha(130),
    };
    card().stroke(Stroke::new(1.0, LINE)).shadow(shadow)
}

/// The frame of a bar along the top or bottom of the window.
pub fn bar() -> Frame {
    Frame::new()
        .fill(PANEL)
        .inner_margin(Margin::symmetric(12, 8))
}

/// The frame of a screen's main area.
pub fn page() -> Frame {
    Frame::new().fill(BACKDROP).inner_margin(16)
}
