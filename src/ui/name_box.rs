//! The box in which the name of a course or of the player is typed.

use egui::{Align2, Key, TextEdit, Ui};

use super::tool_window;

/// Shows the box, for a name of up to `length` characters. Once typing has ended, returns whether
/// the name is to be kept.
pub fn show_name_box(ui: &Ui, title: &str, name: &mut String, length: usize) -> Option<bool> {
    let contents = |ui: &mut Ui| {
        let field = TextEdit::singleline(name).char_limit(length).hint_text("A new name");
        let field = ui.add(field.desired_width(280.0));
        ui.weak("Enter keeps it, and Esc cancels.");
        if field.lost_focus() {
            return Some(!ui.input(|input| input.key_pressed(Key::Escape)));
        }
        field.request_focus();
        None
    };
    tool_window::show(ui, title, Align2::CENTER_CENTER, contents).flatten()
}
