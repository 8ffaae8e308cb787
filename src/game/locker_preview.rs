//! Shows the ball from close by behind the locker, wearing whatever is selected there.

use std::time::Duration;

use glam::DVec2;

use super::Game;
use super::menu::{MenuAction, Screen};
use crate::play::{FrameOptions, Session};
use crate::settings::Outfit;
use crate::view::OrbitCamera;

/// The camera's distance from the ball (m).
const DISTANCE: f64 = 5.0;

pub struct LockerPreview {
    camera: OrbitCamera,
    outfit: Outfit,
}

impl LockerPreview {
    pub fn frame_options(&self, session: &Session) -> FrameOptions {
        let eye = Some(self.camera.eye(session.ball().position));
        FrameOptions { eye, outfit: self.outfit, is_beside_menu: true, ..FrameOptions::default() }
    }
}

impl Game {
    pub(super) fn update_locker(&mut self, elapsed: Duration) {
        let (menu, worn) = (
            self.menu().filter(|it| matches!(it.screen, Screen::Locker)),
            self.settings().outfit(),
        );
        let outfit = menu.map(|menu| match menu.page.item(menu.selected).action {
            MenuAction::Wear(reward) => reward.worn_with(worn),
            _ => worn,
        });
        let (session, shown) = (&self.context.session, self.locker.take());
        let ball = session.ball().position;
        self.locker = outfit.map(|outfit| {
            let start = || OrbitCamera::new(session.camera.eye(), ball, DISTANCE);
            let mut camera = shown.map_or_else(start, |shown| shown.camera);
            camera.advance(DVec2::ZERO, elapsed.as_secs_f64(), ball, &session.world);
            LockerPreview { camera, outfit }
        });
    }
}
