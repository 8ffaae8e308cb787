//! Connects egui to the window. It feeds egui the window's events, withholds from the game those
//! that a widget uses, and draws the interface.

use std::sync::Arc;

use egui::{Pos2, ViewportId};
use winit::event::WindowEvent;
use winit::window::Window;

use super::display::Display;
use crate::ui::Overlay;

pub struct Gui {
    window: Arc<Window>,
    overlay: Overlay,
    egui_winit: egui_winit::State,
    /// The cursor's position, in physical pixels.
    cursor: Option<Pos2>,
}

impl Gui {
    pub fn new(display: &Display) -> Self {
        let (window, overlay) =
            (display.window.clone(), Overlay::new(&display.gpu, display.format()));
        let egui_winit = egui_winit::State::new(
            overlay.context().clone(),
            ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            None,
        );
        Self { window, overlay, egui_winit, cursor: None }
    }

    /// Passes `event` to egui if it may be meant for a widget. Returns true if a widget consumes
    /// it, so that the game must not see it. A release is never consumed, or a control could stick.
    pub fn offer(&mut self, event: &WindowEvent, is_cursor_free: bool) -> bool {
        if let WindowEvent::CursorMoved { position, .. } = event {
            self.cursor = Some(Pos2::new(position.x as f32, position.y as f32));
        }
        let (is_for_egui, is_consumed) = match event {
            // egui would use Tab, Enter, Space and the arrows to walk through its widgets, but the
            // game needs those keys. So egui gets key presses only for a text field.
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => {
                let is_typing = self.overlay.context().text_edit_focused();
                (is_typing, is_typing)
            }
            WindowEvent::MouseInput { state, .. } if !state.is_pressed() => (true, false),
            WindowEvent::MouseInput { .. } | WindowEvent::MouseWheel { .. } => {
                let is_on_widget = self.cursor.is_some_and(|at| self.overlay.wants_pointer_at(at));
                (is_cursor_free, is_cursor_free && is_on_widget)
            }
            _ => (true, false),
        };
        if is_for_egui {
            // The `consumed` flag that egui-winit returns is ignored. It is based on the cursor's
            // position in the last frame, and it is always true for Tab.
            let _ = self.egui_winit.on_window_event(&self.window, event);
        }
        is_consumed
    }

    pub fn copy(&mut self, text: String) {
        self.egui_winit.set_clipboard_text(text);
    }

    /// The clipboard's text, which is empty if it holds none.
    pub fn paste(&mut self) -> String {
        self.egui_winit.clipboard_text().unwrap_or_default()
    }

    /// Runs `paint` with the input since the last frame, and draws the result over `target`.
    pub fn draw(
        &mut self,
        target: &wgpu::TextureView,
        interface_scale: f64,
        is_cursor_free: bool,
        paint: impl FnMut(&mut egui::Ui),
    ) {
        let mut input = self.egui_winit.take_egui_input(&self.window);
        if !is_cursor_free {
            // A captured cursor is invisible, so it must not hover over a widget.
            input.events.retain(|event| !matches!(event, egui::Event::PointerMoved(_)));
            input.events.push(egui::Event::PointerGone);
        }
        let output = self.overlay.draw(target, input, interface_scale, paint);
        // egui-winit sets the cursor's icon here, which would make a captured cursor visible.
        if is_cursor_free {
            self.egui_winit.handle_platform_output(&self.window, output);
        }
    }
}
