//! The player's settings, with the command line's laid over them for as long as they are not changed.

use std::path::PathBuf;

use anyhow::Result;

use super::labels::Labels;
use super::{Launch, Look};
use crate::render::{Gpu, Quality};
use crate::settings::{Detail, Settings, SettingsFile};
use crate::sim::Tuning;

#[derive(Clone)]
pub struct Profile {
    pub launch: Launch,
    /// As they apply now.
    pub settings: Settings,
    pub labels: Labels,
    /// Where runs are kept, and where the autopilot's are cached.
    pub folders: [Option<PathBuf>; 2],
    pub is_new: bool,
    file: SettingsFile,
    /// As the file had them, and as they were once the command line was laid over them.
    loaded: [Settings; 2],
}

impl Profile {
    /// Also says what is wrong with the settings file.
    pub fn load(launch: Launch, folders: [Option<PathBuf>; 2]) -> (Self, Vec<String>) {
        let file = SettingsFile::within(folders[0].clone());
        let (stored, mistakes) = file.load();
        let settings = Settings {
            controls: launch.controls.unwrap_or(stored.controls),
            comfort: launch.comfort || stored.comfort,
            name: launch.name.clone().unwrap_or(stored.name.clone()),
            quality: launch
                .quality
                .map_or(stored.quality, |quality| Detail::ALL[quality as usize + 1]),
            sky: launch
                .look
                .sky
                .as_ref()
                .map_or(stored.sky.clone(), |sky| sky.to_string_lossy().into()),
            ..stored.clone()
        };
        let loaded = [stored, settings.clone()];
        (
            Self {
                is_new: !file.exists(),
                labels: Labels::default(),
                launch,
                settings,
                folders,
                file,
                loaded,
            },
            mistakes,
        )
    }

    pub fn save(&self) -> Result<()> {
        let ([stored, launched], mut settings) = (&self.loaded, self.settings.clone());
        macro_rules! keep_stored {
            ($($field:ident),*) => {$(
                if settings.$field == launched.$field {
                    settings.$field.clone_from(&stored.$field);
                }
            )*};
        }
        keep_stored!(controls, comfort, name, quality, sky);
        self.file.save(&settings)
    }

    pub fn tuning(&self) -> Tuning {
        self.settings.assisted(self.launch.tuning.clone())
    }

    pub fn look(&self) -> Look {
        let Look { sky: asked, .. } = &self.launch.look;
        let chosen =
            Some(PathBuf::from(&self.settings.sky)).filter(|_| !self.settings.sky.is_empty());
        // A path that is not valid text survives only as it was given.
        let sky = if asked.is_some() && self.settings.sky == self.loaded[1].sky {
            asked.clone()
        } else {
            chosen
        };
        Look { sky, ..self.launch.look.clone() }
    }

    pub fn quality(&self, gpu: &Gpu) -> Quality {
        match self.settings.quality {
            Detail::Auto if gpu.is_software() => Quality::Low,
            Detail::Auto if gpu.is_integrated() => Quality::Medium,
            Detail::Low => Quality::Low,
            Detail::Medium => Quality::Medium,
            Detail::Auto | Detail::High => Quality::High,
        }
    }
}
