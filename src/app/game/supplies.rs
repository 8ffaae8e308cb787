//! Assets that arrive while the game runs: reloaded, dropped on the window, or downloaded.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use serde_json::json;

use super::{Game, Request, Screen};
use crate::app::dresser::Briefing;
use crate::app::errand::Errand;
use crate::assets::fetch::{DefaultSet, Fetcher, PATIENCE, Unreachable};
use crate::assets::{Inventory, Parcel, Role, Severity, sky};
use crate::cli::output;
use crate::ui::Notice;
use crate::view::Legend;

pub struct Supplies {
    pub legend: Option<Arc<Legend>>,
    pub skies: Vec<String>,
    /// The size of the default downloads (MB), unless they are all here.
    pub offer: Option<u32>,
    /// What has been dropped on the window and waits to be told its role, the latest last.
    pub parcels: Vec<Parcel>,
    pub errands: Vec<Errand<Arrival>>,
}

/// What to tell the player, and the name of a sky that has come.
type Arrival = Result<(String, Option<String>)>;

impl Default for Supplies {
    fn default() -> Self {
        let skies = sky::names(&Inventory::default());
        Self { legend: None, skies, offer: None, parcels: Vec::new(), errands: Vec::new() }
    }
}

impl Game {
    /// At launch, guesses are told only in the terminal: there may be many, and none is news.
    pub fn brief(&mut self, briefing: Briefing, is_launch: bool) {
        let Briefing { mood, skies, legend, mut problems, .. } = briefing;
        // What the file says takes over only when that is news, and not an echo of the sliders.
        if std::mem::replace(&mut self.moods.read, mood) != mood && mood != self.moods.saved {
            (self.moods.drawn, self.moods.saved) = (mood, mood);
        }
        (self.supplies.skies, self.supplies.legend) = (skies, Some(legend));
        problems.sort_by_key(|problem| problem.severity == Severity::Error);
        for problem in problems {
            if is_launch && problem.severity == Severity::Warning {
                output::tell(problem);
            } else {
                self.warn(&problem.message);
            }
        }
        let folder = &self.profile.launch.look.folder;
        self.supplies.offer = DefaultSet::of(folder)
            .ok()
            .filter(|set| !set.is_all_in(folder))
            .map(|set| set.megabytes);
    }

    pub(super) fn receive(&mut self, path: &Path) {
        match Parcel::of(path) {
            Ok(parcel) if parcel.roles == [Role::Sky] => self.install(parcel, Role::Sky),
            // Each of a scan's maps may be dropped, and each brings the others.
            Ok(parcel) if self.supplies.parcels.contains(&parcel) => {}
            Ok(parcel) => {
                self.studio = None;
                self.supplies.parcels.push(parcel);
                self.show(Screen::Install);
            }
            Err(error) => self.warn(&format!("{error:#}")),
        }
    }

    pub(super) fn install(&mut self, parcel: Parcel, role: Role) {
        let folder = self.profile.launch.look.folder.clone();
        self.supplies.errands.push(Errand::start(move |_| {
            let home = parcel.install(&folder, role)?;
            Ok((format!("Installed {}", home.display()), parcel.sky))
        }));
    }

    pub(super) fn download(&mut self) {
        let (folder, api) =
            (self.profile.launch.look.folder.clone(), self.profile.launch.api.clone());
        self.supplies.errands.push(Errand::start(move |progress| {
            let (set, fetcher) = (DefaultSet::of(&folder)?, Fetcher::new(&api, PATIENCE, folder));
            let (count, mut failure) = (set.ids().count(), None);
            for (index, (id, role)) in set.ids().enumerate() {
                let tell = |done: u64, total: u64| {
                    progress(
                        0.0,
                        &format!(
                            "Downloading {id} from Poly Haven, {} of {count}: {}%",
                            index + 1,
                            100 * done / total.max(1)
                        ),
                    )
                };
                tell(0, 0);
                match fetcher.fetch(id, Some(role), &tell) {
                    Err(error) if error.is::<Unreachable>() => return Err(error),
                    fetched => failure = failure.or(fetched.err()),
                }
            }
            failure.map_or(Ok((format!("Downloaded {count} assets from Poly Haven"), None)), Err)
        }));
    }

    pub(super) fn attend_to_errands(&mut self) {
        let doing = self
            .supplies
            .errands
            .iter()
            .map(|errand| errand.progress().1)
            .find(|doing| !doing.is_empty());
        doing.into_iter().for_each(|doing| self.notice = Notice::new(doing));
        let mut errands = self.supplies.errands.iter().enumerate();
        let Some((index, arrival)) =
            errands.find_map(|(index, errand)| Some((index, errand.take()?)))
        else {
            return;
        };
        self.supplies.errands.remove(index);
        match arrival {
            Ok((message, sky)) => {
                self.report(json!({"event": "installed", "message": message}));
                self.notice = Notice::new(message);
                if let Some(sky) = sky {
                    self.profile.settings.sky = sky;
                    self.apply_settings();
                }
                self.requests.push(Request::Redress);
            }
            Err(error) => self.warn(&format!("{error:#}")),
        }
    }
}
