//! winit's event loop: opens the window, hands on its events, and sleeps until a frame is due.

use std::time::Instant;

use anyhow::{Result, anyhow, bail};
use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use super::frame_loop::FrameLoop;
use crate::game::{Destination, Launch};

struct App {
    /// The arguments of [`play`], kept until winit allows a window to be opened.
    startup: Option<(Launch, Destination, Option<UVec2>)>,
    frame_loop: Option<FrameLoop>,
    outcome: Result<()>,
}

/// Runs the game in a window until the player quits. `size` is in physical pixels; with `None`, the
/// window's size suits the desktop's scale factor.
pub fn play(launch: Launch, destination: Destination, size: Option<UVec2>) -> Result<()> {
    let event_loop = EventLoop::new().map_err(no_display)?;
    let startup = Some((launch, destination, size));
    let mut app = App { startup, frame_loop: None, outcome: Ok(()) };
    match event_loop.run_app(&mut app) {
        Ok(()) => app.outcome,
        // The game never sets an exit code, so one comes from winit when the display has gone.
        Err(EventLoopError::ExitFailure(_)) => bail!("the connection to the display was lost"),
        Err(error) => Err(error.into()),
    }
}

fn no_display(error: EventLoopError) -> anyhow::Error {
    if cfg!(any(windows, target_os = "macos")) {
        anyhow!("no display was found ({error}); run it on a desktop, or use `grapnel shot`")
    } else {
        anyhow!(
            "no display was found; run it on a desktop, with DISPLAY or WAYLAND_DISPLAY set \
             (on Debian it needs libx11-xcb1, libxcursor1 and libxi6), or use `grapnel shot`"
        )
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((launch, destination, size)) = self.startup.take() else { return };
        match FrameLoop::open(event_loop, launch, destination, size) {
            Ok(frame_loop) => self.frame_loop = Some(frame_loop),
            Err(error) => {
                self.outcome = Err(error);
                event_loop.exit();
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(frame_loop) = self.frame_loop.as_mut().filter(|_| !event_loop.exiting()) else {
            return;
        };
        match event {
            WindowEvent::CloseRequested => frame_loop.should_quit = true,
            WindowEvent::RedrawRequested => self.outcome = frame_loop.run_frame(),
            event => frame_loop.window_event(&event),
        }
        if self.outcome.is_err() || frame_loop.should_quit {
            event_loop.exit();
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta }, Some(frame_loop)) =
            (event, &mut self.frame_loop)
        {
            frame_loop.raw_mouse_motion(delta.into());
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(frame_loop) = &self.frame_loop else { return };
        log::trace!("the event loop woke up");
        let control_flow =
            schedule(frame_loop.next_frame_time(), Instant::now(), || frame_loop.request_redraw());
        event_loop.set_control_flow(control_flow);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.frame_loop.iter_mut().for_each(FrameLoop::save_before_exit);
        // The surface must be dropped while the connection to the display is still open.
        self.frame_loop = None;
    }
}

/// Either requests the frame that is `due` or sets a timer for it. One reading of the clock decides
/// both, because with two the deadline could pass in between and neither would happen.
fn schedule(due: Instant, now: Instant, request_redraw: impl FnOnce()) -> ControlFlow {
    if now < due {
        return ControlFlow::WaitUntil(due);
    }
    request_redraw();
    // A hidden window may never get its redraw, and a timer in the past would spin the loop.
    ControlFlow::Wait
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_frame_is_either_requested_or_given_a_timer() {
        let (due, instant) = (Instant::now(), Duration::from_nanos(1));
        let outcome = |now| {
            let mut is_requested = false;
            (schedule(due, now, || is_requested = true), is_requested)
        };
        assert_eq!(outcome(due - instant), (ControlFlow::WaitUntil(due), false));
        assert_eq!(outcome(due), (ControlFlow::Wait, true));
        assert_eq!(outcome(due + instant), (ControlFlow::Wait, true));
    }
}
