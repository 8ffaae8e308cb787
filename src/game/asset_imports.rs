//! Assets that arrive while the game runs: reloaded, dropped on the window, or downloaded.

use std::sync::Arc;

use anyhow::Result;
use serde_json::json;

use super::Herald;
use super::Launch;
use crate::assets::fetch::{DefaultSet, Fetcher, Headway, PATIENCE};
use crate::assets::{DroppedAsset, Folder, Inventory, Role, sky};
use crate::loading::BackgroundTask;
use crate::view::MaterialPicker;

pub struct AssetImports {
    pub material_picker: Option<Arc<MaterialPicker>>,
    /// There is at least one.
    pub skies: Vec<String>,
    /// The size of the default downloads (MB), unless they are all here.
    pub offer: Option<u32>,
    /// What has been dropped on the window and waits to be told its role, the latest last.
    pub dropped_assets: Vec<DroppedAsset>,
    tasks: Vec<BackgroundTask<Result<Arrival>>>,
}

pub struct Arrival {
    /// The name of a sky that has come, and is to be shown.
    pub sky: Option<String>,
    message: String,
}

impl Default for AssetImports {
    fn default() -> Self {
        let skies = sky::names(&Inventory::default());
        Self {
            material_picker: None,
            skies,
            offer: None,
            dropped_assets: Vec::new(),
            tasks: Vec::new(),
        }
    }
}

impl AssetImports {
    pub fn take_stock(
        &mut self,
        skies: Vec<String>,
        material_picker: Arc<MaterialPicker>,
        folder: &Folder,
    ) {
        (self.skies, self.material_picker) = (skies, Some(material_picker));
        let lacking = DefaultSet::of(folder).ok().filter(|set| !set.is_all_in(folder));
        self.offer = lacking.map(|set| set.megabytes);
    }

    pub fn is_busy(&self) -> bool {
        !self.tasks.is_empty()
    }

    pub fn install(&mut self, dropped: DroppedAsset, role: Role, launch: &Launch) {
        let folder = launch.look.folder.clone();
        self.tasks.push(BackgroundTask::start(move |_| {
            let home = dropped.install(&folder, role)?;
            Ok(Arrival { message: format!("Installed {}", home.display()), sky: dropped.sky })
        }));
    }

    pub fn download(&mut self, launch: &Launch) {
        let (folder, api) = (launch.look.folder.clone(), launch.api.clone());
        self.tasks.push(BackgroundTask::start(move |progress| {
            let set = DefaultSet::of(&folder)?;
            let (wishes, fetcher) = (set.wishes(), Fetcher::new(&api, PATIENCE, folder));
            let count = wishes.len();
            let tell = |Headway { index, id, done, total }: Headway| {
                let (nth, percent) = (index + 1, 100 * done / total.max(1));
                let doing =
                    format!("Downloading {id} from Poly Haven, {nth} of {count}: {percent}%");
                progress(0.0, &doing)
            };
            // One that fails does not stop the rest.
            let outcomes: Vec<_> = fetcher.fetch_each(&wishes, &tell).collect();
            outcomes.into_iter().try_for_each(|(_, fetched)| fetched.map(drop))?;
            Ok(Arrival { message: format!("Downloaded {count} assets from Poly Haven"), sky: None })
        }));
    }

    /// Tells how the errands are going, and gives what one of them has brought.
    pub fn poll(&mut self, herald: &mut Herald) -> Option<Arrival> {
        let mut doings = self.tasks.iter().map(|task| task.progress().1);
        if let Some(doing) = doings.find(|doing| !doing.is_empty()) {
            herald.tell(doing);
        }
        let mut tasks = self.tasks.iter().enumerate();
        let (index, outcome) = tasks.find_map(|(index, task)| Some((index, task.take()?)))?;
        self.tasks.remove(index);
        let arrival = outcome.map_err(|error| herald.warn(error)).ok()?;
        herald
            .announce(&arrival.message, json!({"event": "installed", "message": arrival.message}));
        Some(arrival)
    }
}
