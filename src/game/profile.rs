//! The player's settings, with the command line's laid over them for as long as they are not changed.

use std::path::PathBuf;

use anyhow::Result;

use super::Launch;
use super::key_labels::KeyLabels;
use crate::edition::Edition;
use crate::loading::SceneOptions;
use crate::render::{Gpu, Quality};
use crate::settings::{Action, Detail, Preset, Settings, SettingsFile};
use crate::sim::Tuning;

#[derive(Clone)]
pub struct Profile {
    pub launch: Launch,
    /// As they apply now.
    pub settings: Settings,
    pub labels: KeyLabels,
    pub folders: Folders,
    pub is_new: bool,
    /// Whether the last thing touched was a pad.
    pub on_pad: bool,
    file: SettingsFile,
    /// As they were at launch or at the last save. Only what differs from them is ever written, so
    /// a flag never is.
    saved: Settings,
}

/// Either is `None` for a user with no home folder.
#[derive(Clone, Default)]
pub struct Folders {
    pub data: Option<PathBuf>,
    pub cache: Option<PathBuf>,
}

impl Profile {
    /// Also says what is wrong with the settings file.
    pub fn load(launch: Launch, folders: Folders) -> (Self, Vec<String>) {
        let file = SettingsFile::within(folders.data.clone());
        let (stored, mistakes) = file.load();
        let sky = launch.look.sky.as_ref().map(|sky| sky.to_string_lossy().into_owned());
        let settings = Settings {
            controls: launch.controls.unwrap_or(stored.controls),
            comfort: launch.comfort || stored.comfort,
            name: launch.name.clone().unwrap_or(stored.name),
            quality: match launch.quality {
                None => stored.quality,
                Some(Quality::Low) => Detail::Low,
                Some(Quality::Medium) => Detail::Medium,
                Some(Quality::High) => Detail::High,
            },
            sky: sky.unwrap_or(stored.sky),
            ..stored
        };
        let profile = Self {
            is_new: !file.exists(),
            on_pad: false,
            labels: KeyLabels::default(),
            saved: settings.clone(),
            launch,
            settings,
            folders,
            file,
        };
        (profile, mistakes)
    }

    pub fn save(&mut self) -> Result<()> {
        self.file.save(&self.saved, &self.settings)?;
        self.saved.clone_from(&self.settings);
        Ok(())
    }

    pub fn preset(&self) -> Preset {
        if self.on_pad { Preset::Pad } else { self.settings.controls }
    }

    /// Whether the game aims, and the camera follows the travel.
    pub fn is_guided(&self) -> bool {
        self.preset() != Preset::Mouse || self.settings.one_button
    }

    /// The player's own controls for `actions`, in brackets.
    pub fn keys(&self, actions: &[Action]) -> String {
        let key = |&action| self.labels.prompt(&self.settings.bindings, action, self.preset());
        format!("[{}]", actions.iter().map(key).collect::<Vec<_>>().join(" "))
    }

    pub fn tuning(&self, edition: Edition) -> Tuning {
        self.settings.assisted(self.launch.tuning.in_edition(edition))
    }

    pub fn look(&self) -> SceneOptions {
        let chosen = &self.settings.sky;
        // A path that is not valid text survives only as it was given.
        let asked = self.launch.look.sky.clone().filter(|sky| sky.to_string_lossy() == *chosen);
        let sky = asked.or_else(|| (!chosen.is_empty()).then(|| chosen.into()));
        SceneOptions { sky, ..self.launch.look.clone() }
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
