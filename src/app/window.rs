//! The event loop: opens the window, loads the city behind it, and then runs a frame at a time.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use serde_json::json;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::WindowId;

use super::bindings::Control;
use super::display::Display;
use super::game::Game;
use super::{Launch, Session, Stage};
use crate::city::City;
use crate::cli::output;
use crate::render::Quality;
use crate::ui::{self, Overlay};

/// The time between frames when nothing moves.
const IDLE: Duration = Duration::from_millis(50);
/// How far a trackpad scrolls for one notch of a wheel (pixels).
const NOTCH: f64 = 40.0;

struct App {
    /// Until the window opens.
    launch: Option<Launch>,
    running: Option<Running>,
    outcome: Result<()>,
}

struct Running {
    loading: Option<JoinHandle<Result<(Stage, Game)>>>,
    playing: Option<(Stage, Game)>,
    overlay: Overlay,
    display: Display,
    #[cfg(feature = "pads")]
    pads: super::pad::Pads,
    last_frame: Instant,
    /// Whether the next frame is wanted at once.
    busy: bool,
}

pub fn play(launch: Launch) -> Result<()> {
    let events = EventLoop::new().map_err(|_| {
        anyhow!(
            "no display was found; run it on a desktop, with DISPLAY or WAYLAND_DISPLAY set \
             (on Debian it needs libx11-xcb1, libxcursor1 and libxi6), or use `grapnel shot`"
        )
    })?;
    let mut app = App { launch: Some(launch), running: None, outcome: Ok(()) };
    events.run_app(&mut app)?;
    app.outcome
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match self.launch.take().map(|launch| Running::open(events, launch)) {
            None => {}
            Some(Ok(running)) => self.running = Some(running),
            Some(Err(error)) => {
                self.outcome = Err(error);
                events.exit();
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(running) = self.running.as_mut().filter(|_| !events.exiting()) else { return };
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested => self.outcome = running.frame(),
            event => running.pass_on(event),
        }
        if self.outcome.is_err() || running.playing.as_ref().is_some_and(|(_, game)| game.quitting)
        {
            events.exit();
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (
            DeviceEvent::MouseMotion { delta },
            Some(Running { playing: Some((_, game)), .. }),
        ) = (event, &mut self.running)
        {
            game.move_mouse(delta.into());
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(running) = &self.running else { return };
        if running.busy || running.last_frame.elapsed() >= IDLE {
            running.display.window.request_redraw();
        }
        events.set_control_flow(ControlFlow::wait_duration(IDLE));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while its display is still connected.
        self.running = None;
    }
}

impl Running {
    fn open(events: &ActiveEventLoop, launch: Launch) -> Result<Self> {
        let display = Display::open(events, launch.size)?;
        let (gpu, format) = (display.gpu.clone(), display.format());
        let quality =
            launch.quality.unwrap_or(if gpu.is_software() { Quality::Low } else { Quality::High });
        let loading = thread::spawn(move || {
            let city = City::generate(launch.seed, launch.blocks);
            let stage = Stage::new(&gpu, &launch.look, quality, format, &city)?;
            let session =
                Session::new(city, launch.tuning.clone(), launch.camera, launch.look.effects);
            Ok((stage, Game::new(session, &launch)?))
        });
        Ok(Self {
            loading: Some(loading),
            playing: None,
            overlay: Overlay::new(&display.gpu, format),
            display,
            #[cfg(feature = "pads")]
            pads: super::pad::Pads::new(),
            last_frame: Instant::now(),
            busy: true,
        })
    }

    fn pass_on(&mut self, event: WindowEvent) {
        let Some((_, game)) = &mut self.playing else { return };
        let was_full = game.full_screen;
        match event {
            // A synthetic press is of a key that was already down when the focus came back.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    game.press(Control::Key(key), event.state.is_pressed());
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                game.press(Control::Mouse(button), state.is_pressed())
            }
            WindowEvent::MouseWheel { delta, .. } if !game.paused => {
                game.input.scroll(match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / NOTCH,
                })
            }
            WindowEvent::Focused(false) | WindowEvent::Occluded(true) => game.pause(),
            _ => {}
        }
        if game.full_screen != was_full {
            self.display.fill_screen(game.full_screen);
        }
    }

    fn frame(&mut self) -> Result<()> {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let loaded = self.loading.take_if(|loading| loading.is_finished());
        let is_first = loaded.is_some();
        if let Some(loading) = loaded {
            let (stage, game) =
                loading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            stage.problems.iter().for_each(output::tell);
            self.playing = Some((stage, game));
        }
        if let Some((_, game)) = &mut self.playing {
            #[cfg(feature = "pads")]
            self.pads.poll(game);
            game.advance(elapsed);
            self.display.hold_cursor(!game.paused && self.display.window.has_focus());
        }
        self.busy = self.draw() && self.playing.as_ref().is_some_and(|(_, game)| !game.paused);
        if let Some((_, game)) = self.playing.as_ref().filter(|_| is_first) {
            game.report(json!({"event": "ready"}));
        }
        self.display.gpu.check()
    }

    /// False if there is nothing to draw to.
    fn draw(&mut self) -> bool {
        let Some(texture) = self.display.acquire() else { return false };
        let target = texture.texture.create_view(&wgpu::TextureViewDescriptor::default());
        match &mut self.playing {
            Some((stage, game)) => {
                let frame = stage.adapt(game.session.frame());
                stage.renderer.draw(&frame, &target);
                self.overlay.draw(&target, |painter| game.hud().paint(painter));
            }
            None => self.overlay.draw(&target, ui::paint_loading),
        }
        self.display.window.pre_present_notify();
        self.display.gpu.queue.present(texture);
        true
    }
}
