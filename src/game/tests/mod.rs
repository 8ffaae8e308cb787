//! Plays the whole game by injected events, with a home folder of its own and no window.

mod artists;
mod controls;
mod menus;
mod runs;

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use super::*;
use crate::game::Launch;
use crate::game::medal_worker::MedalWorker;
use crate::game::profile::Folders;
use crate::settings::Control;
use crate::tests::gameplay::CITY;

const FRAME: Duration = Duration::from_micros(16_667);

struct Player {
    game: Game,
    home: Arc<tempfile::TempDir>,
}

impl Player {
    fn new(opening: Opening) -> Self {
        Self::at_home(tempfile::tempdir().unwrap().into(), opening)
    }

    fn at_home(home: Arc<tempfile::TempDir>, opening: Opening) -> Self {
        let (profile, mistakes) = Profile::load(
            Launch::default(),
            Folders { data: Some(home.path().into()), cache: None },
        );
        assert_eq!(mistakes, [""; 0]);
        let mut game = Game::new(CITY.clone(), profile, Opening::Play(None));
        game.progress.medal_worker = MedalWorker::idle();
        game.open(opening);
        Self { game, home }
    }

    fn set(&mut self, name: &str, down: bool) {
        self.press(serde_json::from_value(json!(name)).unwrap(), down);
    }

    fn tap(&mut self, names: &str) {
        for name in names.split(' ') {
            self.set(name, true);
            self.set(name, false);
        }
    }

    fn wait(&mut self, seconds: f64) {
        (0..(seconds * 60.0).round() as u32).for_each(|_| self.advance(FRAME));
    }

    fn selected(&self) -> String {
        self.pages().top().map_or(String::new(), |(page, _)| {
            format!("{}/{}", page.title, page.rows[page.selected].label)
        })
    }
}

impl Deref for Player {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for Player {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}
