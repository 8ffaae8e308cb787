//! The interface's typefaces, and helpers that paint text in them. All three are cuts of Inter.

use std::sync::Arc;

use damascene_fonts_inter::{INTER_VARIABLE, INTER_VARIABLE_ITALIC};
use egui::epaint::text::{FontTweak, VariationCoords};
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, FontData, FontDefinitions, FontFamily, FontId, Galley, Painter, Pos2, Rect,
    vec2,
};

use super::style;

/// A typeface, and a size in points.
#[derive(Clone, Copy)]
pub enum Font {
    /// Black italic, for headings, times and the main choices.
    Display(f32),
    /// For labels and rows.
    Bold(f32),
    /// For sentences, and for the tools.
    Body(f32),
}

/// An egui context that has the game's fonts. egui's own fonts stay, for letters that Inter lacks.
pub fn egui_context() -> egui::Context {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (font, file, weight) in [
        (Font::Display(0.0), INTER_VARIABLE_ITALIC, 880.0),
        (Font::Bold(0.0), INTER_VARIABLE, 680.0),
        (Font::Body(0.0), INTER_VARIABLE, 480.0),
    ] {
        let (name, coords) = (format!("Inter {weight}"), VariationCoords::new([(b"wght", weight)]));
        let data = FontData::from_static(file).tweak(FontTweak { coords, ..FontTweak::default() });
        fonts.font_data.insert(name.clone(), data.into());
        fonts.families.insert(font.id().family, [&[name], &fallbacks[..]].concat());
    }
    let context = egui::Context::default();
    context.set_fonts(fonts);
    context
}

impl Font {
    pub fn size(self) -> f32 {
        let (Self::Display(size) | Self::Bold(size) | Self::Body(size)) = self;
        size
    }

    /// Sizes are whole points, because each new size rasterises every glyph again.
    fn id(self) -> FontId {
        let family = match self {
            Self::Display(_) => FontFamily::Name("display".into()),
            Self::Bold(_) => FontFamily::Name("bold".into()),
            Self::Body(_) => FontFamily::Proportional,
        };
        FontId::new(self.size().floor(), family)
    }
}

pub fn wrapped(
    painter: &Painter,
    text: &str,
    font: Font,
    color: Color32,
    width: f32,
) -> Arc<Galley> {
    painter.layout(text.into(), font.id(), color, width)
}

pub fn width_of(painter: &Painter, text: &str, font: Font) -> f32 {
    wrapped(painter, text, font, style::WHITE, f32::INFINITY).size().x
}

pub fn words(
    painter: &Painter,
    at: Pos2,
    align: Align2,
    text: &str,
    font: Font,
    color: Color32,
) -> Rect {
    painter.text(at, align, text, font.id(), color)
}

/// Paints one line of at most `width`. Longer text is shrunk a little, and then truncated.
pub fn fitted(
    painter: &Painter,
    at: Pos2,
    align: Align2,
    text: &str,
    font: Font,
    color: Color32,
    width: f32,
) -> Rect {
    let mut id = font.id();
    id.size = (id.size * (width / width_of(painter, text, font)).clamp(0.72, 1.0)).floor();
    let mut job = LayoutJob::simple_singleline(text.into(), id, color);
    job.wrap = TextWrapping::truncate_at_width(width + 2.0);
    let line = painter.layout_job(job);
    let rect = align.anchor_size(at, line.size());
    painter.galley(rect.min, line, color);
    rect
}

/// Paints a number with every digit in a cell of one width, so that it does not jitter as it changes.
pub fn figures(painter: &Painter, at: Pos2, align: Align2, text: &str, font: Font, color: Color32) {
    let zero = wrapped(painter, "0", font, color, f32::INFINITY).size();
    let width = |symbol: &str| match symbol.starts_with(|it: char| it.is_ascii_digit()) {
        true => zero.x * 0.96,
        false => width_of(painter, symbol, font),
    };
    let symbols = || text.matches(|_| true);
    let mut left = align.anchor_size(at, vec2(symbols().map(width).sum(), zero.y)).left_center();
    for symbol in symbols() {
        words(
            painter,
            left + vec2(width(symbol) / 2.0, 0.0),
            Align2::CENTER_CENTER,
            symbol,
            font,
            color,
        );
        left.x += width(symbol);
    }
}

/// Paints `text` on its own dark plate, wrapped to the screen's width. Returns the plate.
pub fn caption(
    painter: &Painter,
    at: Pos2,
    align: Align2,
    text: &str,
    font: Font,
    color: Color32,
) -> Rect {
    let lines = wrapped(painter, text, font, color, painter.clip_rect().width() - 60.0);
    let rect = align.anchor_size(at, lines.size());
    let plate = rect.expand2(vec2(0.75, 0.28) * font.size());
    style::slanted(painter, plate, style::PLATE);
    painter.galley(rect.min, lines, color);
    plate
}
