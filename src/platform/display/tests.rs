use super::*;

#[test]
fn a_window_with_no_area_is_not_drawn_to() {
    let sizes = [[0, 0], [800, 0], [1, 1], [9000, 50]]
        .map(|size| drawable(size.into(), 8192).map(|it| it.to_array()));
    assert_eq!(sizes, [None, None, Some([1, 1]), Some([8192, 50])]);
}

#[test]
fn each_trouble_with_the_surface_has_its_remedy() {
    use CurrentSurfaceTexture::{Lost, Outdated, Timeout};
    assert_eq!(
        [Timeout, Outdated, Lost].map(|answer| texture_or_remedy(answer).err()),
        [Remedy::Wait, Remedy::Configure, Remedy::Remake].map(Some)
    );
}

/// A display is named by the environment, so the test runs itself again under one.
#[test]
fn drawing_resumes_after_each_trouble_and_a_lost_device_is_an_error() {
    use std::process::Command;
    use winit::platform::x11::EventLoopBuilderExtX11;

    if std::env::var_os("UNDER_XVFB").is_none() {
        let mut again = Command::new("xvfb-run");
        again.arg("-a").arg(std::env::current_exe().unwrap()).arg("drawing_resumes_after");
        let output = again.env("UNDER_XVFB", "1").output().unwrap();
        return assert!(
            String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"),
            "{output:?}"
        );
    }
    let events = winit::event_loop::EventLoop::builder().with_x11().with_any_thread(true).build();
    events.unwrap().run_app(&mut Troubles(None)).unwrap();
}

struct Troubles(Option<Display>);

impl winit::application::ApplicationHandler for Troubles {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.0 = Some(Display::open(events, UVec2::splat(64)).unwrap());
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        use CurrentSurfaceTexture::{Lost, Outdated, Timeout};
        // The window is mapped a moment after it is made.
        let Some(mut display) = self.0.take_if(|display| display.is_in_sight()) else { return };
        let mut overlay = crate::ui::Overlay::new(&display.gpu, display.format());
        for (answer, red) in [(Timeout, 60), (Lost, 120), (Outdated, 180), (Lost, 240)] {
            assert!(display.receive(answer).is_none());
            let texture = display.acquire().unwrap();
            overlay.draw(&texture.texture.create_view(&Default::default()), 1.0, |ui| {
                ui.painter().rect_filled(ui.clip_rect(), 0.0, egui::Color32::from_rgb(red, 0, 0));
            });
            display.gpu.queue.present(texture);
            assert!((0..200).any(|_| corner_of_the_screen() == [red, 0, 0]));
        }
        display.gpu.check().unwrap();
        display.gpu.device.destroy();
        assert!(display.receive(Lost).or_else(|| display.acquire()).is_none());
        assert!(display.gpu.check().is_err());
        events.exit();
    }

    fn window_event(
        &mut self,
        _: &ActiveEventLoop,
        _: winit::window::WindowId,
        _: winit::event::WindowEvent,
    ) {
    }
}

fn corner_of_the_screen() -> Vec<u8> {
    let words = "-silent -window root -crop 1x1+20+20 -depth 8 rgb:-".split(' ');
    std::process::Command::new("import").args(words).output().unwrap().stdout
}
