//! Lays out and paints a menu screen: a column of rows on the left, and a card on the right.

use std::ops::Range;

use egui::{Align2, Painter, Rect, pos2, vec2};

use super::style::{self, GREY, INK, ORANGE, WHITE};
use super::{Card, Pointer, Row};

/// The height of a row, of the title above the rows, and of the hint below them (points).
const ROW_HEIGHT: f32 = 30.0;
const HEADER_HEIGHT: f32 = 78.0;
const FOOTER_HEIGHT: f32 = 38.0;
/// The space between a row's highlight and its text (points).
const ROW_PADDING: egui::Vec2 = vec2(12.0, 0.0);
/// The scroll bar's handle is never shorter than this, however long the list (points).
const MIN_HANDLE: f32 = 8.0;

pub struct MenuPanel<'a> {
    pub title: &'static str,
    pub has_large_title: bool,
    pub layout: MenuLayout,
    /// Makes the row at an index. It is only called for the rows that are visible.
    pub row: &'a dyn Fn(usize) -> Row,
    pub card: Card,
    pub hint: &'static str,
}

/// Where a menu's rows are. Painting and the mouse both go by this.
#[derive(Clone, Copy)]
pub struct MenuLayout {
    /// There is at least one row.
    pub row_count: usize,
    pub selected: usize,
    /// The index of the row that was at the top when the selection last moved.
    pub scroll: usize,
}

impl MenuLayout {
    /// The rows that there is room for. One past the selection is kept in view, so that a mouse
    /// can work its way along a long list.
    pub fn visible(self, screen: Rect) -> Range<usize> {
        let room = (screen.height() - HEADER_HEIGHT - FOOTER_HEIGHT) / ROW_HEIGHT;
        let count = (room as usize).clamp(1, self.row_count);
        let first = self
            .scroll
            .min(self.selected.saturating_sub(1))
            .max((self.selected + 2).saturating_sub(count));
        let first = first.min(self.row_count - count).min(self.selected);
        first..first + count
    }

    /// The index of the row under the cursor, and the rectangle that its text is drawn in.
    pub fn row_at(self, Pointer { position, screen }: Pointer) -> Option<(usize, Rect)> {
        let (index, rect) = self.rects(screen).find(|(_, rect)| rect.contains(position))?;
        Some((index, rect.shrink2(ROW_PADDING)))
    }

    fn rects(self, screen: Rect) -> impl Iterator<Item = (usize, Rect)> {
        let size = vec2(column(screen).width() - 32.0, ROW_HEIGHT);
        self.visible(screen).zip(0_u16..).map(move |(index, line)| {
            let top = HEADER_HEIGHT + ROW_HEIGHT * f32::from(line);
            (index, Rect::from_min_size(pos2(16.0, top), size))
        })
    }
}

impl MenuPanel<'_> {
    pub fn paint(&self, painter: &Painter) {
        let screen = painter.clip_rect();
        let column = column(screen);
        painter.rect_filled(column, 0.0, INK.gamma_multiply(0.88));
        let (corner, size) =
            (pos2(28.0, HEADER_HEIGHT - 16.0), if self.has_large_title { 46.0 } else { 30.0 });
        style::words(painter, corner, Align2::LEFT_BOTTOM, self.title, size, ORANGE);
        for (index, rect) in self.layout.rects(screen) {
            let is_selected = index == self.layout.selected;
            if is_selected {
                style::slanted(painter, rect.shrink2(vec2(0.0, 1.0)), ORANGE);
            }
            let colors = if is_selected { [INK; 2] } else { [WHITE, GREY] };
            (self.row)(index).paint(painter, rect.shrink2(ROW_PADDING), 17.0, colors);
        }
        self.paint_scroll_bar(painter, column);
        let corner = pos2(28.0, screen.bottom() - 12.0);
        style::words(painter, corner, Align2::LEFT_BOTTOM, self.hint, 13.0, GREY);
        self.card.paint(painter, screen.with_min_x(column.right()).shrink(14.0));
    }

    fn paint_scroll_bar(&self, painter: &Painter, column: Rect) {
        let (visible, count) = (self.layout.visible(painter.clip_rect()), self.layout.row_count);
        if visible.len() < count {
            let track = ROW_HEIGHT * visible.len() as f32;
            let [top, bottom] = [visible.start, visible.end]
                .map(|row| HEADER_HEIGHT + track * row as f32 / count as f32);
            let across = column.right() - 8.0..=column.right() - 5.0;
            let handle = Rect::from_x_y_ranges(across, top..=bottom.max(top + MIN_HANDLE));
            painter.rect_filled(handle, 1.5, GREY);
        }
    }
}

fn column(screen: Rect) -> Rect {
    screen.with_max_x((screen.width() * 0.56).min(380.0))
}
