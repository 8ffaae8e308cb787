//! The player's live preferences: their settings, with the command line's options laid over them.

mod key_labels;

use std::path::PathBuf;

use anyhow::Result;
use key_labels::KeyLabels;
use strum::VariantArray;

use super::Launch;
use crate::assets::Selection;
use crate::city::CourseSky;
use crate::edition::Edition;
use crate::loading::SceneOptions;
use crate::render::{Gpu, Quality};
use crate::settings::{Action, Detail, Preset, Settings, SettingsFile};
use crate::sim::{Tuning, TuningOverrides};

#[derive(Clone)]
pub struct Profile {
    /// The settings as they apply now.
    pub settings: Settings,
    /// The assets, shaders and effects to draw with. The profiler's switches change the effects.
    /// Its `selection` is the command line's; [`Self::scene_options`] has the one in use.
    pub scene: SceneOptions,
    /// The sky of the course that is being played, which is used unless the player has chosen one.
    pub course_sky: CourseSky,
    pub labels: KeyLabels,
    pub folders: Folders,
    /// The changes to the tuning that `--tuning` made, as its file now has them.
    pub(super) tuning_overrides: TuningOverrides,
    /// True at a first launch, until the player has chosen their controls.
    pub(super) is_new: bool,
    /// Whether the last device that was touched is a pad.
    pub(super) on_pad: bool,
    /// The last quality at which a renderer was built. Only this one is saved, so that a quality
    /// that fails cannot stop the next launch.
    pub(super) working_quality: Detail,
    /// The quality at which a renderer is being built.
    pub(super) quality_trial: Option<Detail>,
    file: SettingsFile,
    /// The settings at launch or at the last save. Only what differs from these is written, so a
    /// command-line option is never saved.
    saved: Settings,
}

/// Where the player's files are kept. Each is `None` for a user with no home folder.
#[derive(Clone, Default)]
pub struct Folders {
    pub data: Option<PathBuf>,
    pub cache: Option<PathBuf>,
    /// Where an exported run goes.
    pub exports: Option<PathBuf>,
}

impl Profile {
    /// Reads the settings file. Also returns a message for each mistake in it.
    pub fn load(launch: &Launch, folders: Folders) -> (Self, Vec<String>) {
        let file = SettingsFile::within(folders.data.clone());
        let (stored, mistakes) = file.load();
        let sky = launch.scene.selection.sky.as_ref().map(|sky| sky.to_string_lossy().into_owned());
        let look = launch.scene.selection.look.clone();
        let settings = Settings {
            controls: launch.controls.unwrap_or(stored.controls),
            comfort: launch.comfort || stored.comfort,
            name: launch.name.clone().unwrap_or(stored.name),
            quality: launch.quality.map_or(stored.quality, detail_of),
            // A look that the command line names is shown under its own sky.
            sky: sky.unwrap_or(if look.is_some() { String::new() } else { stored.sky }),
            look: look.unwrap_or(stored.look),
            ..stored
        };
        let profile = Self {
            is_new: !file.exists(),
            on_pad: false,
            course_sky: CourseSky::default(),
            labels: KeyLabels::default(),
            saved: settings.clone(),
            scene: launch.scene.clone(),
            tuning_overrides: launch.tuning.clone(),
            working_quality: settings.quality,
            quality_trial: None,
            settings,
            folders,
            file,
        };
        (profile, mistakes)
    }

    pub fn save(&mut self) -> Result<()> {
        let settings = Settings { quality: self.working_quality, ..self.settings.clone() };
        self.file.save(&self.saved, &settings)?;
        self.saved = settings;
        Ok(())
    }

    pub fn preset(&self) -> Preset {
        if self.on_pad { Preset::Pad } else { self.settings.controls }
    }

    /// Whether the game aims the hooks, and the camera turns to follow the ball's travel.
    pub fn is_guided(&self) -> bool {
        self.preset() != Preset::Mouse || self.settings.one_button
    }

    /// The player's own controls for `actions`, in brackets.
    pub fn keys(&self, actions: &[Action]) -> String {
        let key = |&action| self.labels.prompt(&self.settings.bindings, action, self.preset());
        format!("[{}]", actions.iter().map(key).collect::<Vec<_>>().join(" "))
    }

    /// The player's own controls for steering.
    pub fn steering_keys(&self) -> String {
        match self.preset() {
            Preset::Pad => "the left stick".into(),
            _ => self.keys(&[Action::Forward, Action::Left, Action::Backward, Action::Right]),
        }
    }

    pub fn tuning(&self, edition: Edition) -> Tuning {
        self.settings.assisted(self.tuning_overrides.in_edition(edition))
    }

    /// The options to build a scene with, including the look and the sky that the settings name.
    pub fn scene_options(&self) -> SceneOptions {
        let chosen = &self.settings.sky;
        // The setting is text, so a command-line path that is not valid UTF-8 is used as it was given.
        let asked = self.scene.selection.sky.clone().filter(|sky| sky.to_string_lossy() == *chosen);
        let sky = asked.or_else(|| (!chosen.is_empty()).then(|| chosen.into()));
        let look = Some(self.settings.look.clone()).filter(|name| !name.is_empty());
        let selection = Selection { look, sky, course_sky: None };
        SceneOptions { selection, ..self.scene.clone() }.under(self.course_sky)
    }

    /// Returns `None` if the GPU must be measured. A software adapter needs no measuring.
    pub fn quality(&self, gpu: &Gpu) -> Option<Quality> {
        let chosen = Quality::VARIANTS.iter().find(|&&it| detail_of(it) == self.settings.quality);
        chosen.copied().or(gpu.is_software().then_some(Quality::Low))
    }

    /// Replaces `Auto`, so that the next launch need not measure again.
    pub fn keep_measured_quality(&mut self, quality: Quality) {
        (self.settings.quality, self.working_quality) = (detail_of(quality), detail_of(quality));
    }
}

fn detail_of(quality: Quality) -> Detail {
    match quality {
        Quality::Low => Detail::Low,
        Quality::Medium => Detail::Medium,
        Quality::High => Detail::High,
        Quality::Ultra => Detail::Ultra,
    }
}
