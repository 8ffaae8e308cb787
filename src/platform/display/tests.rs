//! Tests of the window's size, and of a real surface under Xvfb with injected failures.

use std::process::Command;
use std::sync::Mutex;

use wgpu::CurrentSurfaceTexture::{Lost, Outdated, Suboptimal, Timeout};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::EventLoop;
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::window::WindowId;

use super::surface::{SurfaceState, drawable_size};
use super::*;
use crate::ui::Overlay;

#[test]
fn a_window_with_no_area_is_not_drawn_to() {
    let sizes = [[0, 0], [800, 0], [1, 1], [9000, 50]]
        .map(|size| drawable_size(size.into(), 8192).map(|it| it.to_array()));
    assert_eq!(sizes, [None, None, Some([1, 1]), Some([8192, 50])]);
}

#[test]
fn the_default_size_shrinks_only_to_fit_a_small_monitor() {
    let on = |width: f64, height: f64| default_size(Some((width, height).into())).cast::<u32>();
    assert_eq!(default_size(None), DEFAULT_SIZE);
    assert_eq!(on(1440.0, 900.0), (1280, 720).into());
    // This is a 1080p laptop screen at a scale factor of 1.5.
    assert_eq!(on(1280.0, 720.0), (1088, 612).into());
}

#[test]
fn drawing_resumes_after_each_surface_error_and_a_lost_device_is_an_error() {
    with_display("drawing_resumes_after", |display| {
        let mut overlay = Overlay::new(&display.gpu, display.format());
        for (status, red) in [(Timeout, 60), (Lost, 120), (Outdated, 180), (Lost, 240)] {
            assert!(display.surface.handle_status(status).is_none());
            let texture = display.acquire().unwrap();
            overlay.draw(&Display::view_of(&texture), egui::RawInput::default(), 1.0, |ui| {
                ui.painter().rect_filled(ui.clip_rect(), 0.0, egui::Color32::from_rgb(red, 0, 0));
            });
            display.present(texture);
            assert!((0..200).any(|_| pixel_on_screen() == [red, 0, 0]));
        }
        display.gpu.check().unwrap();
        display.gpu.device.destroy();
        assert!(display.surface.handle_status(Lost).or_else(|| display.acquire()).is_none());
        assert!(display.gpu.check().is_err());
    });
}

#[test]
fn a_suboptimal_frame_or_a_new_setting_reconfigures_the_surface() {
    with_display("a_suboptimal_frame", |display| {
        let texture = display.acquire().unwrap();
        let texture = display.surface.handle_status(Suboptimal(texture)).unwrap();
        display.present(texture);
        assert_eq!(display.surface.state, SurfaceState::Stale);
        let texture = display.acquire().unwrap();
        display.present(texture);
        assert_eq!(display.surface.state, SurfaceState::UpToDate);

        let mut settings = Settings::default();
        for (latency, state) in [(2, SurfaceState::UpToDate), (1, SurfaceState::Stale)] {
            settings.frame_latency.0 = latency;
            display.apply_settings(&settings, false);
            assert_eq!(display.surface.config.desired_maximum_frame_latency, latency as u32);
            assert_eq!(display.surface.state, state);
        }
    });
}

#[test]
fn during_an_upload_drawing_goes_on_and_a_change_of_vsync_waits() {
    with_display("during_an_upload", |display| {
        let draw_frame = |display: &mut Display| {
            let texture = display.acquire().unwrap();
            display.present(texture);
            display.surface.state
        };
        draw_frame(display);
        display.apply_settings(&Settings { vsync: false, ..Settings::default() }, false);
        display.gpu.clone().upload(|| assert_eq!(draw_frame(display), SurfaceState::Stale));
        assert_eq!(draw_frame(display), SurfaceState::UpToDate);
        display.gpu.check().unwrap();
    });
}

/// Runs `test` on a real window. The environment names the X display, so the test whose name starts
/// with `name` is run again in a child process under Xvfb.
fn with_display(name: &str, test: fn(&mut Display)) {
    if std::env::var_os("UNDER_XVFB").is_none() {
        // Two copies of xvfb-run that start together can pick the same display number.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _guard = ONE_AT_A_TIME.lock();
        // The time limit only ends a hang.
        let mut child = Command::new("timeout");
        child.args(["180", "xvfb-run", "-a"]).arg(std::env::current_exe().unwrap()).arg(name);
        let output = child.env("UNDER_XVFB", "1").output().unwrap();
        let passed = String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed");
        return assert!(passed, "{output:?}");
    }
    let event_loop = EventLoop::builder().with_x11().with_any_thread(true).build().unwrap();
    event_loop.run_app(&mut TestApp { display: None, test }).unwrap();
}

struct TestApp {
    display: Option<Display>,
    test: fn(&mut Display),
}

impl ApplicationHandler for TestApp {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.display = Some(Display::open(event_loop, Some(UVec2::splat(64))).unwrap());
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        // The window is mapped a moment after it is created.
        if let Some(mut display) = self.display.take_if(|display| display.is_visible()) {
            (self.test)(&mut display);
            event_loop.exit();
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

/// The colour of a pixel inside the window, read back from the X server.
fn pixel_on_screen() -> Vec<u8> {
    let arguments = "-silent -window root -crop 1x1+20+20 -depth 8 rgb:-".split(' ');
    Command::new("import").args(arguments).output().unwrap().stdout
}
