//! The event loop. It turns winit's events into the game's, and decides when a frame is due.

use std::time::Instant;

use anyhow::{Result, anyhow};
use glam::DVec2;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::WindowId;

use super::frame_loop::FrameLoop;
use crate::game::{Destination, Game, Launch};
use crate::settings::{Control, every_key};

/// How far a trackpad scrolls for one notch of a wheel (pixels).
const NOTCH: f64 = 40.0;

struct App {
    /// Until the window opens.
    wishes: Option<(Launch, Destination)>,
    frame_loop: Option<FrameLoop>,
    outcome: Result<()>,
}

pub fn play(launch: Launch, destination: Destination) -> Result<()> {
    let events = EventLoop::new().map_err(|_| {
        anyhow!(
            "no display was found; run it on a desktop, with DISPLAY or WAYLAND_DISPLAY set \
             (on Debian it needs libx11-xcb1, libxcursor1 and libxi6), or use `grapnel shot`"
        )
    })?;
    let mut app = App { wishes: Some((launch, destination)), frame_loop: None, outcome: Ok(()) };
    events.run_app(&mut app)?;
    app.outcome
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match self
            .wishes
            .take()
            .map(|(launch, destination)| FrameLoop::open(events, launch, destination))
        {
            None => {}
            Some(Ok(frame_loop)) => self.frame_loop = Some(frame_loop),
            Some(Err(error)) => {
                self.outcome = Err(error);
                events.exit();
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(frame_loop) = self.frame_loop.as_mut().filter(|_| !events.exiting()) else {
            return;
        };
        match event {
            WindowEvent::CloseRequested => frame_loop.quitting = true,
            WindowEvent::RedrawRequested => self.outcome = frame_loop.frame(),
            WindowEvent::CursorMoved { position, .. } => {
                frame_loop.move_pointer(DVec2::new(position.x, position.y))
            }
            WindowEvent::Occluded(hidden) => frame_loop.set_hidden(hidden),
            event if let Some(game) = frame_loop.game() => pass_on(&event, game),
            _ => {}
        }
        if self.outcome.is_err() || frame_loop.quitting {
            events.exit();
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta }, Some(game)) =
            (event, self.frame_loop.as_mut().and_then(FrameLoop::game))
        {
            game.move_mouse(delta.into(), true);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(frame_loop) = &self.frame_loop else { return };
        let due = frame_loop.next_frame();
        if due <= Instant::now() {
            frame_loop.request_frame();
        }
        // A hidden window may never be told to draw, and a time that has passed would spin.
        events.set_control_flow(if due <= Instant::now() {
            ControlFlow::Wait
        } else {
            ControlFlow::WaitUntil(due)
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while its display is still connected.
        self.frame_loop = None;
    }
}

fn pass_on(event: &WindowEvent, game: &mut Game) {
    match event {
        // A synthetic press is of a key that was already down when the focus came back.
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => key(event, game),
        WindowEvent::MouseInput { state, button, .. } => {
            if let Some(control) = control_of_button(*button) {
                game.press(control, state.is_pressed());
            }
        }
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, lines), .. } => {
            game.scroll((*lines).into())
        }
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
            game.scroll(pixels.y / NOTCH)
        }
        WindowEvent::DroppedFile(path) => game.open_file(path),
        WindowEvent::Focused(false) => game.interrupt(),
        _ => {}
    }
}

fn key(event: &KeyEvent, game: &mut Game) {
    let PhysicalKey::Code(code) = event.physical_key else { return };
    let Some(control) = control_of_key(code).filter(|_| !event.repeat) else {
        return;
    };
    if let Some(letter) =
        event.key_without_modifiers().to_text().and_then(|text| text.chars().next())
    {
        game.context.profile.labels.learn(control, letter);
    }
    game.press(control, event.state.is_pressed());
}

fn control_of_key(code: KeyCode) -> Option<Control> {
    macro_rules! same_name {
        ($($key:ident)*) => {
            match code {
                $(KeyCode::$key => Some(Control::$key),)*
                _ => None,
            }
        };
    }
    every_key!(same_name)
}

fn control_of_button(button: MouseButton) -> Option<Control> {
    match button {
        MouseButton::Left => Some(Control::MouseLeft),
        MouseButton::Right => Some(Control::MouseRight),
        MouseButton::Middle => Some(Control::MouseMiddle),
        MouseButton::Back => Some(Control::MouseBack),
        MouseButton::Forward => Some(Control::MouseForward),
        MouseButton::Other(_) => None,
    }
}
