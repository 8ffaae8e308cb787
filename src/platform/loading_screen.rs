//! The state between two games: the next city is loading, and a progress bar is shown.

use anyhow::Result;

use super::display::Display;
use super::gui::Gui;
use super::loaded_game::LoadedGame;
use super::scene_load::{self, LoadedCity, SceneLoad};
use crate::city::City;
use crate::game::{Carryover, Destination, Game, Opening};
use crate::ui;

pub struct LoadingScreen {
    load: SceneLoad,
    carryover: Carryover,
    /// The mode that the game opens in, once the city has loaded.
    opening: Opening,
}

impl LoadingScreen {
    pub fn start(display: &Display, mut carryover: Carryover, destination: Destination) -> Self {
        carryover.profile.course_sky = destination.sky();
        let (Destination { city, opening }, profile) = (destination, &carryover.profile);
        // A sky named on the command line must load. A sky from the settings file may have been
        // deleted since, and that must not stop the game.
        let is_sky_required = profile.scene_options().selection.sky == profile.scene.selection.sky;
        let make_city = move || City::generate(city).into();
        let load = scene_load::start(display, profile, is_sky_required, make_city);
        Self { load, carryover, opening }
    }

    /// Returns the city once, when it has loaded.
    pub fn take_city(&self) -> Result<Option<LoadedCity>> {
        self.load.take().transpose()
    }

    pub fn into_game(
        mut self,
        LoadedCity { city, scene, report, measured }: LoadedCity,
    ) -> LoadedGame {
        measured.into_iter().for_each(|it| self.carryover.profile.keep_measured_quality(it));
        let mut game = Game::new(city, self.carryover, self.opening);
        game.assets_loaded(report, true);
        LoadedGame::new(game, scene)
    }

    /// The window's settings apply here too, so that a full-screen game starts in full screen.
    pub fn draw(&mut self, display: &mut Display, gui: &mut Gui) {
        let settings = &mut self.carryover.profile.settings;
        display.apply_settings(settings, false);
        if let Some(is_on) = display.sync_full_screen(settings.full_screen) {
            settings.full_screen = is_on;
        }
        let Some(texture) = display.acquire() else { return };
        let (fraction, step) = self.load.progress();
        gui.draw(&Display::view_of(&texture), 1.0, true, |ui| {
            ui::paint_loading(ui.painter(), fraction, &step)
        });
        display.present(texture);
    }
}
