//! The box in which a course's name is typed.

use egui::{Align2, Key, TextEdit, Ui};

use super::tool_window;
use crate::records::NAME_LENGTH;

/// Shows the box. Once typing has ended, returns whether the name is to be kept.
pub fn show_name_box(ui: &Ui, name: &mut String) -> Option<bool> {
    let contents = |ui: &mut Ui| {
        let field = TextEdit::singleline(name).char_limit(NAME_LENGTH).hint_text("A new name");
        let field = ui.add(field.desired_width(280.0));
        ui.weak("Enter keeps it, and Esc cancels.");
        if field.lost_focus() {
            return Some(!ui.input(|input| input.key_pressed(Key::Escape)));
        }
        field.request_focus();
        None
    };
    tool_window::show(ui, "Name the course", Align2::CENTER_CENTER, contents).flatten()
}
