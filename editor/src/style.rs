//! The editor's colours, spacing and fonts.

use std::sync::Arc;

use egui::{Color32, Context, FontData, FontFamily, FontId, Stroke, TextStyle, Visuals, vec2};
use rorocube_schemas::Problem;

use crate::locale::Locale;

pub(crate) const ACCENT: Color32 = Color32::from_rgb(0xB9, 0x9C, 0xFF);
pub(crate) const GOOD: Color32 = Color32::from_rgb(0x7F, 0xD9, 0x9A);
/// Behind a list's item.
pub(crate) const CARD: Color32 = Color32::from_rgb(0x2C, 0x27, 0x38);
pub(crate) const GUTTER: Color32 = Color32::from_rgb(0x14, 0x11, 0x1A);
/// For the lines of a plot.
pub(crate) const INKS: [Color32; 4] = [
    Color32::from_rgb(0xF2, 0xB1, 0x34),
    Color32::from_rgb(0x56, 0xB4, 0xE9),
    Color32::from_rgb(0x4C, 0xC9, 0x9A),
    Color32::from_rgb(0xE0, 0x8F, 0xBC),
];

pub(crate) fn tone(visuals: &Visuals, problem: &Problem) -> Color32 {
    if problem.is_error() { visuals.error_fg_color } else { visuals.warn_fg_color }
}

pub(crate) fn apply(ctx: &Context) {
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(|style| {
        for (text, size) in [
            (TextStyle::Body, 13.5),
            (TextStyle::Button, 13.5),
            (TextStyle::Small, 11.0),
            (TextStyle::Heading, 19.0),
        ] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.panel_fill = Color32::from_rgb(0x23, 0x1F, 0x2C);
        visuals.window_fill = Color32::from_rgb(0x2A, 0x25, 0x35);
        visuals.faint_bg_color = CARD;
        // A blinking caret would have an idle editor draw itself twice a second.
        visuals.text_cursor.blink = false;
        visuals.extreme_bg_color = Color32::from_rgb(0x16, 0x13, 0x1D);
        visuals.selection.bg_fill = Color32::from_rgb(0x55, 0x3C, 0x8C);
        visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(0xEC, 0xE4, 0xFF));
        visuals.error_fg_color = Color32::from_rgb(0xFF, 0x73, 0x6E);
        visuals.warn_fg_color = Color32::from_rgb(0xF5, 0xB8, 0x5A);
        visuals.weak_text_color = Some(Color32::from_rgb(0x94, 0x8E, 0xA4));
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = Color32::from_rgb(0xD2, 0xCE, 0xDB);
        widgets.noninteractive.bg_stroke.color = Color32::from_rgb(0x3A, 0x34, 0x49);
        widgets.inactive.fg_stroke.color = Color32::from_rgb(0xE2, 0xDF, 0xEA);
        let fills =
            [[0x3B, 0x35, 0x4C], [0x4B, 0x43, 0x62], [0x55, 0x3C, 0x8C], [0x4B, 0x43, 0x62]];
        for (state, [r, g, b]) in
            [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active, &mut widgets.open]
                .into_iter()
                .zip(fills)
        {
            (state.bg_fill, state.weak_bg_fill) =
                (Color32::from_rgb(r, g, b), Color32::from_rgb(r, g, b));
            state.corner_radius = 4.into();
        }
    });
}

/// The Chinese scripts' codes, with fonts whose weight suits the interface's Latin one. The game's are bold.
const CHINESE: [(&str, &[u8]); 2] = [
    ("zh-Hans", include_bytes!("../fonts/noto-sans-sc.otf")),
    ("zh-Hant", include_bytes!("../fonts/noto-sans-tc.otf")),
];

fn font_name(code: &str) -> String {
    format!("editor {code}")
}

/// The family for text in a language. Each Chinese script has its own, for the right forms of its characters.
pub(crate) fn family_for(ctx: &Context, code: &str) -> FontFamily {
    let own = FontFamily::Name(font_name(code).into());
    let is_installed = ctx.fonts(|fonts| fonts.definitions().families.contains_key(&own));
    if is_installed { own } else { FontFamily::Proportional }
}

/// Keeps the Chinese fonts right behind the interface's own, whatever the project's fonts are.
/// The game replaces all of egui's fonts whenever those change.
pub(crate) fn keep_fonts(ctx: &Context, locale: Locale) {
    let mut fonts = CHINESE;
    fonts.sort_by_key(|(code, _)| *code != locale.code());
    if ctx.cumulative_pass_nr() == 0 {
        return ctx.request_repaint();
    }
    let changed = ctx.fonts(|installed| {
        let names = installed.definitions().families.get(&FontFamily::Proportional)?;
        (names.get(1) != Some(&font_name(fonts[0].0))).then(|| installed.definitions().clone())
    });
    let Some(mut definitions) = changed else { return };
    let put_second = |names: &mut Vec<String>, name: String| {
        names.retain(|known| *known != name);
        names.insert(names.len().min(1), name);
    };
    for (code, bytes) in fonts.into_iter().rev() {
        definitions.font_data.insert(font_name(code), Arc::new(FontData::from_static(bytes)));
        for family in [FontFamily::Proportional, FontFamily::Monospace] {
            put_second(definitions.families.entry(family).or_default(), font_name(code));
        }
    }
    for (code, _) in fonts {
        let mut names = definitions.families[&FontFamily::Proportional].clone();
        put_second(&mut names, font_name(code));
        definitions.families.insert(FontFamily::Name(font_name(code).into()), names);
    }
    ctx.set_fonts(definitions);
    ctx.request_repaint();
}
