//! What a new game is made from, apart from its city. It starts as the command line's options, and
//! after that it carries the player, and their running downloads, from one city to the next.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use glam::DVec2;

use super::asset_imports::AssetImports;
use super::feedback::Feedback;
use super::progress::{Progress, SavedProgress};
use super::reloads::AssetCatalog;
use super::studio::LookSync;
use super::{Folders, GameContext, Launch, Profile};
use crate::city::{City, CityId};
use crate::play::Session;
use crate::records::Career;
use crate::settings::WatchedTuning;

pub struct Carryover {
    pub profile: Profile,
    /// Problems that the player is told of when the game opens.
    pub warnings: Vec<String>,
    feedback: Feedback,
    imports: AssetImports,
    tuning_file: Option<WatchedTuning>,
    /// The next city's saves are read while its scene loads, because there may be thousands.
    saves: JoinHandle<SavedProgress>,
}

impl Carryover {
    /// For the first game after launch, which will be in `city`.
    pub fn new(launch: &Launch, folders: Folders, city: CityId) -> Self {
        let saves = read_saves(&folders, city, Career::default());
        let (profile, mut warnings) = Profile::load(launch, folders);
        let watched = launch.tuning_file.as_deref().map(WatchedTuning::new).transpose();
        let tuning_file = watched.unwrap_or_else(|error| {
            warnings.push(format!("{error:#}"));
            None
        });
        let (feedback, imports) = (Feedback::new(launch.events), AssetImports::new(&launch.api));
        Self { profile, warnings, feedback, imports, tuning_file, saves }
    }

    pub(super) fn from_context(context: GameContext, next_city: CityId) -> Self {
        let GameContext { profile, feedback, imports, tuning_file, progress, .. } = context;
        let career = progress.career.get().clone();
        // Dropping the progress waits for its last writes, which the next city may share.
        drop(progress);
        let saves = read_saves(&profile.folders, next_city, career);
        Self { profile, warnings: Vec::new(), feedback, imports, tuning_file, saves }
    }

    /// Returns the context of a game in `city`, and the warnings to show in it.
    pub(super) fn into_context(self, city: Arc<City>) -> (GameContext, Vec<String>) {
        let Self { mut profile, mut warnings, feedback, imports, tuning_file, saves } = self;
        let mut saves = saves.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        warnings.splice(0..0, saves.problems.drain(..));
        profile.quality_trial = None;
        let (tuning, camera) = (profile.tuning(city.id.edition), profile.settings.camera());
        let context = GameContext {
            session: Session::new(city.clone(), None, tuning, camera, profile.scene.effects),
            progress: Progress::new(city, saves),
            user_courses: Vec::new(),
            coaching: None,
            requests: Vec::new(),
            assets: AssetCatalog::default(),
            look: LookSync::new(&profile.scene.folder),
            pointer: None,
            sticks: [DVec2::ZERO; 2],
            profile,
            feedback,
            imports,
            tuning_file,
        };
        (context, warnings)
    }
}

fn read_saves(folders: &Folders, city: CityId, career: Career) -> JoinHandle<SavedProgress> {
    let folders = folders.clone();
    thread::spawn(move || SavedProgress::read(folders, city, career))
}
