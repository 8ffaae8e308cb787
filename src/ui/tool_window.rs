//! An egui window in the game's colours, for the studio, the profiler and other tools.

use egui::style::ScrollStyle;
use egui::{Align2, Context, RichText, ScrollArea, Style, Theme, Ui, Window, vec2};

use super::style::{GREY, INK, ORANGE, WHITE};

/// A window starts this far from its corner of the screen (points).
const MARGIN: f32 = 8.0;
/// The height of a window's title bar and frame, which its contents cannot use (points).
const CHROME_HEIGHT: f32 = 44.0;

/// Shows a window that starts in `corner` and can be dragged or collapsed. Its contents scroll when
/// the screen is too short for them. Returns their result, unless the window is collapsed.
pub fn show<T>(
    ui: &Ui,
    title: &str,
    corner: Align2,
    contents: impl FnOnce(&mut Ui) -> T,
) -> Option<T> {
    set_style(ui.ctx());
    let room = ui.clip_rect().shrink(MARGIN);
    let window = Window::new(RichText::new(title).color(ORANGE))
        .pivot(corner)
        .default_pos(corner.pos_in_rect(&room))
        .resizable(false)
        .fade_in(false);
    let height = room.height() - CHROME_HEIGHT;
    let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    window.show(ui.ctx(), |ui| scroll.show(ui, contents).inner)?.inner
}

fn set_style(context: &Context) {
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style: &mut Style| {
        style.visuals.window_fill = INK.gamma_multiply(0.92);
        style.visuals.selection.bg_fill = ORANGE;
        style.visuals.selection.stroke.color = INK;
        style.visuals.widgets.noninteractive.fg_stroke.color = WHITE;
        style.visuals.widgets.inactive.fg_stroke.color = WHITE;
        style.visuals.weak_text_color = Some(GREY);
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(8.0, 3.0);
        // egui's floating scroll bar would cover the last digit of each row.
        style.spacing.scroll = ScrollStyle::solid();
    });
}
