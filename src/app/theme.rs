//! Colours by role, fonts and spacing.

use std::sync::Arc;

use egui::epaint::text::{FontTweak, VariationCoords};
use egui::style::HandleShape;
use egui::{
    Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Stroke, Style, TextStyle,
    Theme, Ui, vec2,
};

use crate::diagnosis::Severity;
use crate::telemetry::{Hue, Signal};

/// The colours of one theme, each named for its role.
pub struct Palette {
    dark: bool,
    /// Behind the controls.
    pub panel: Color32,
    /// Behind the map and the plots.
    pub ground: Color32,
    /// A button or the rail of a slider.
    pub control: Color32,
    /// A control under the pointer.
    pub hovered: Color32,
    /// Separators and grid lines.
    pub line: Color32,
    pub text: Color32,
    /// Headings and values.
    pub strong: Color32,
    /// Captions and units.
    pub weak: Color32,
    /// What is selected or has been changed.
    pub accent: Color32,
    /// Text on a ground of `accent`.
    pub on_accent: Color32,
    pub pass: Color32,
    pub warning: Color32,
    pub fail: Color32,
    /// A road that the route does not take.
    pub road: Color32,
    /// A road that the route takes.
    pub route: Color32,
    pub road_edge: Color32,
    /// The run from before the last change.
    pub ghost: Color32,
    /// The drive log.
    pub log: Color32,
    /// The run that a review compares with.
    pub before: Color32,
    /// Blue, orange, green, purple and vermilion, after Okabe and Ito's colour-blind-safe set.
    hues: [Color32; 5],
    /// The colours of stashes, none of which is a signal's.
    stashes: [Color32; 5],
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Palette = Palette {
    dark: true,
    panel: rgb(0x17191d),
    ground: rgb(0x0f1114),
    control: rgb(0x272b32),
    hovered: rgb(0x353a44),
    line: rgb(0x2a2e35),
    text: rgb(0xcdd2da),
    strong: rgb(0xf4f6f9),
    weak: rgb(0x8d95a3),
    accent: rgb(0x4c9aff),
    on_accent: rgb(0x07111f),
    pass: rgb(0x3dcca0),
    warning: rgb(0xf0b440),
    fail: rgb(0xff7f5c),
    road: rgb(0x1b1e23),
    route: rgb(0x30353e),
    road_edge: rgb(0x596170),
    ghost: rgb(0x79818f),
    log: rgb(0xc3a6ff),
    before: rgb(0xb7a6f0),
    hues: [rgb(0x56b4e9), rgb(0xe69f00), rgb(0x2fbf94), rgb(0xd88bb6), rgb(0xf0753a)],
    stashes: [rgb(0xf5ec5a), rgb(0xf45cf0), rgb(0x4df2f2), rgb(0x9be22d), rgb(0x6f74ff)],
};

const LIGHT: Palette = Palette {
    dark: false,
    panel: rgb(0xf4f5f7),
    ground: rgb(0xffffff),
    control: rgb(0xe2e5ea),
    hovered: rgb(0xd2d7de),
    line: rgb(0xdadde3),
    text: rgb(0x2b313b),
    strong: rgb(0x0d1117),
    weak: rgb(0x606977),
    accent: rgb(0x1769d6),
    on_accent: rgb(0xffffff),
    pass: rgb(0x007a58),
    warning: rgb(0x9a6400),
    fail: rgb(0xc23f0e),
    road: rgb(0xf4f5f7),
    route: rgb(0xdde1e7),
    road_edge: rgb(0x9aa3b0),
    ghost: rgb(0x99a1ad),
    log: rgb(0x6b35d6),
    before: rgb(0x6b35d6),
    hues: [rgb(0x0072b2), rgb(0xcc8400), rgb(0x009e73), rgb(0xb85c93), rgb(0xd55e00)],
    stashes: [rgb(0x857d00), rgb(0xc400c4), rgb(0x6b3a10), rgb(0x4fb800), rgb(0x1b2a9e)],
};

impl Palette {
    /// A plot's one axis, with every mark labelled.
    pub fn axis<'a>(&self, hints: egui_plot::AxisHints<'a>) -> Vec<egui_plot::AxisHints<'a>> {
        vec![hints.label_spacing(0.0..=1.0).tick_label_color(self.weak).tick_label_font(small())]
    }

    /// The palette of the theme in use.
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode { &DARK } else { &LIGHT }
    }

    /// A signal has the same colour wherever it is drawn.
    pub fn signal(&self, signal: Signal) -> Color32 {
        self.hue(signal.spec().hue)
    }

    pub fn hue(&self, hue: Hue) -> Color32 {
        let [blue, orange, green, purple, vermilion] = self.hues;
        match hue {
            Hue::Neutral => self.text,
            Hue::Blue => blue,
            Hue::Orange => orange,
            Hue::Green => green,
            Hue::Purple => purple,
            Hue::Vermilion => vermilion,
        }
    }

    /// The colour of the stash at this index.
    pub fn stash(&self, number: usize) -> Color32 {
        self.stashes[number % self.stashes.len()]
    }

    /// The band that is within the error bound of the centre line.
    pub fn corridor(&self) -> Color32 {
        self.route.lerp_to_gamma(self.pass, 0.25)
    }

    /// A zone that changes the friction, or else one that only limits the speed.
    pub fn zone(&self, of_friction: bool) -> Color32 {
        self.hue(if of_friction { Hue::Blue } else { Hue::Orange })
    }

    pub fn obstacle(&self) -> Color32 {
        self.hue(Hue::Vermilion)
    }

    /// The way that the stock component would go, where that is not the route.
    pub fn stock_walk(&self) -> Color32 {
        self.hue(Hue::Purple).gamma_multiply(0.75)
    }

    pub fn severity(&self, severity: Severity) -> Color32 {
        match severity {
            Severity::Error => self.fail,
            Severity::Warning => self.warning,
            Severity::Note => self.weak,
        }
    }

    /// Viridis, running toward the end that stands out most from the ground.
    pub fn heat(&self, share: f32) -> Color32 {
        let share = f64::from(share.clamp(0.0, 1.0));
        let along = if self.dark { 0.3 + 0.7 * share } else { 0.8 - 0.8 * share };
        let colour = colorous::VIRIDIS.eval_continuous(along);
        Color32::from_rgb(colour.r, colour.g, colour.b)
    }
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

pub fn small() -> FontId {
    FontId::proportional(11.0)
}

/// Gives a context our fonts, and our styles for both themes.
pub fn install(ctx: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    let inter = |weight: f32| {
        let tweak =
            FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
        FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak)
    };
    for (name, font, family) in [
        ("inter", inter(400.0), FontFamily::Proportional),
        ("inter-bold", inter(600.0), bold(0.0).family),
        ("lucide", FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES), icons(0.0).family),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(font));
        fonts.families.entry(family).or_default().insert(0, name.into());
    }
    ctx.set_fonts(fonts);
    ctx.style_mut_of(Theme::Dark, |style| restyle(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| restyle(style, &LIGHT));
}

fn restyle(style: &mut Style, palette: &Palette) {
    style.text_styles = [
        (TextStyle::Small, small()),
        (TextStyle::Body, FontId::proportional(12.5)),
        (TextStyle::Button, FontId::proportional(12.5)),
        (TextStyle::Heading, bold(15.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    // Nothing moves unless the user moves it, and a picture never catches a menu fading out.
    style.animation_time = 0.0;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 4.0);
    spacing.button_padding = vec2(8.0, 3.0);
    spacing.interact_size = vec2(24.0, 20.0);
    spacing.slider_rail_height = 4.0;
    spacing.tooltip_width = 320.0;
    spacing.menu_margin = 8.into();
    spacing.window_margin = 16.into();
    spacing.scroll.dormant_handle_opacity = 0.3;

    let visuals = &mut style.visuals;
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.panel;
    visuals.window_stroke = Stroke::new(1.0, palette.hovered);
    visuals.extreme_bg_color = palette.ground;
    visuals.weak_text_color = Some(palette.weak);
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.fail;
    visuals.hyperlink_color = palette.accent;
    visuals.selection.bg_fill = palette.panel.lerp_to_gamma(palette.accent, 0.45);
    visuals.selection.stroke = Stroke::new(1.0, palette.strong);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Circle;
    visuals.indent_has_left_vline = false;

    let widgets = &mut visuals.widgets;
    for (widget, fill, text, outline) in [
        (&mut widgets.noninteractive, palette.panel, palette.text, palette.line),
        (&mut widgets.inactive, palette.control, palette.text, Color32::TRANSPARENT),
        (&mut widgets.hovered, palette.hovered, palette.strong, Color32::TRANSPARENT),
        (&mut widgets.active, palette.hovered, palette.strong, palette.accent),
        (&mut widgets.open, palette.control, palette.strong, Color32::TRANSPARENT),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.expansion = 0.0;
        widget.fg_stroke = Stroke::new(1.2, text);
        widget.bg_stroke = Stroke::new(1.0, outline);
        widget.corner_radius = CornerRadius::same(4);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_stash_looks_like_another_line_of_a_plot() {
        let rgb = |colour: Color32| glam::U8Vec3::new(colour.r(), colour.g(), colour.b()).as_vec3();
        for palette in [DARK, LIGHT] {
            let mut taken = palette.hues.to_vec();
            taken.extend([palette.text, palette.log, palette.ghost, palette.pass]);
            for stash in palette.stashes {
                for &other in &taken {
                    assert!(rgb(stash).distance(rgb(other)) > 55.0, "{stash:?} and {other:?}");
                }
                taken.push(stash);
            }
        }
    }
}
