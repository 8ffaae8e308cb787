//! Installs dropped assets and downloads the default ones, on background tasks.

use anyhow::Result;

use super::GameEvent;
use super::feedback::Feedback;
use crate::assets::fetch::{DEFAULT_TIMEOUT, DefaultSet, DownloadProgress, Fetcher};
use crate::assets::{AssetFolder, DroppedAsset, DroppedLook, Look, Role};
use crate::loading::BackgroundTask;

pub struct AssetImports {
    /// Dropped assets whose role the player has yet to choose, the latest last. Each has an Install
    /// screen open.
    pub awaiting_role: Vec<DroppedAsset>,
    /// The address of the download service.
    api: String,
    tasks: Vec<BackgroundTask<Result<FinishedImport>>>,
}

pub struct FinishedImport {
    /// The name of the sky that was installed, which is shown at once.
    pub sky: Option<String>,
    /// The name of the look that was installed, which is also shown at once.
    pub look: Option<String>,
    message: String,
}

impl AssetImports {
    pub fn new(api: &str) -> Self {
        Self { awaiting_role: Vec::new(), api: api.into(), tasks: Vec::new() }
    }

    pub fn is_busy(&self) -> bool {
        !self.tasks.is_empty()
    }

    /// `look` is the one in use. The message says so if it will not take up the asset by itself.
    pub fn install(&mut self, asset: DroppedAsset, role: Role, folder: &AssetFolder, look: &Look) {
        let note = match role {
            Role::Sky => ". To make it a look's sky, choose it in the studio",
            _ if look.contents.only.is_some() => {
                ". This look uses it once you choose it in the studio"
            }
            _ => "",
        };
        let folder = folder.clone();
        self.tasks.push(BackgroundTask::start(move |_| {
            let message = format!("Installed {}{note}", asset.install(&folder, role)?.display());
            Ok(FinishedImport { message, sky: asset.sky, look: None })
        }));
    }

    /// `note` is added to the message that says that the look is installed.
    pub fn install_look(&mut self, look: DroppedLook, folder: &AssetFolder, note: String) {
        let folder = folder.clone();
        self.tasks.push(BackgroundTask::start(move |_| {
            let name = look.install(&folder)?;
            let message = format!("Installed the look {name}{note}");
            Ok(FinishedImport { message, sky: None, look: Some(name) })
        }));
    }

    pub fn download_defaults(&mut self, folder: &AssetFolder) {
        let (folder, api) = (folder.clone(), self.api.clone());
        self.tasks.push(BackgroundTask::start(move |progress| {
            let set = DefaultSet::of(&folder)?;
            let (wanted, fetcher) = (set.requests(), Fetcher::new(&api, DEFAULT_TIMEOUT, folder));
            let count = wanted.len();
            let report = |DownloadProgress { index, id, done, total }: DownloadProgress| {
                let (nth, percent) = (index + 1, 100 * done / total.max(1));
                let status =
                    format!("Downloading {id} from Poly Haven, {nth} of {count}: {percent}%");
                progress(0.0, &status)
            };
            // The results are collected first, so that a failed download does not stop the rest.
            let results: Vec<_> = fetcher.fetch_each(&wanted, &report).collect();
            results.into_iter().try_for_each(|(_, result)| result.map(drop))?;
            let message = format!("Downloaded {count} assets from Poly Haven");
            Ok(FinishedImport { message, sky: None, look: None })
        }));
    }

    /// Shows the progress of the tasks, and returns an import if one has just finished.
    pub fn poll(&mut self, feedback: &mut Feedback) -> Option<FinishedImport> {
        let mut statuses = self.tasks.iter().map(|task| task.progress().1);
        if let Some(status) = statuses.find(|status| !status.is_empty()) {
            feedback.notices.show(status);
        }
        let mut tasks = self.tasks.iter().enumerate();
        let (index, result) = tasks.find_map(|(index, task)| Some((index, task.take()?)))?;
        self.tasks.remove(index);
        let import = result.map_err(|error| feedback.warn(error)).ok()?;
        feedback
            .announce(&import.message, GameEvent::Installed { message: import.message.clone() });
        Some(import)
    }
}
