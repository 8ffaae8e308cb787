//! Changes that arrive while the game runs: settings, the tuning file, assets and the renderer.

use std::path::Path;
use std::sync::Arc;

use anyhow::Error;

use super::{Game, GameEvent, Request};
use crate::assets::fetch::DefaultSet;
use crate::assets::{Inventory, Role, sky};
use crate::loading::LoadReport;
use crate::settings::WatchedTuning;
use crate::view::Picker;

/// What the menus and the studio know of the assets that are loaded.
pub struct AssetCatalog {
    /// The names of the skies. There is always at least one.
    pub skies: Vec<String>,
    /// The names of the looks, of which the first is `look.toml`, and of the props.
    pub looks: Vec<String>,
    pub props: Vec<String>,
    pub scattered_props: Vec<String>,
    /// `None` until the first load has been reported.
    pub picker: Option<Arc<Picker>>,
    /// The size of the default downloads (MB). `None` once they are all installed.
    pub download_size: Option<u32>,
}

impl Default for AssetCatalog {
    fn default() -> Self {
        Self {
            skies: sky::names(&Inventory::default()),
            looks: Vec::new(),
            props: Vec::new(),
            scattered_props: Vec::new(),
            picker: None,
            download_size: None,
        }
    }
}

impl Game {
    /// Takes the report of a scene's load. `is_first` is false for a hot reload.
    pub fn assets_loaded(&mut self, report: LoadReport, is_first: bool) {
        self.profiler.restart();
        let context = &mut self.context;
        report.look.into_iter().for_each(|look| context.look.follow_file(look));
        context.feedback.report_problems(report.problems, is_first);
        let folder = &context.profile.scene.folder;
        let missing = DefaultSet::of(folder).ok().filter(|set| !set.is_all_in(folder));
        let scattered = report.props.iter().filter(|(_, role)| *role != Role::PlacedProp);
        context.assets = AssetCatalog {
            skies: report.skies,
            looks: report.looks,
            props: report.props.iter().map(|(name, _)| name.clone()).collect(),
            scattered_props: scattered.map(|(name, _)| name.clone()).collect(),
            picker: Some(report.picker),
            download_size: missing.map(|set| set.megabytes),
        };
    }

    /// Saves any edit of the studio's that is still waiting.
    pub fn save_look(&mut self) {
        self.context.look.save(&mut self.context.feedback);
        self.flush_events();
    }

    /// Whether the change to `path` was the studio's own save, which needs no reload.
    pub fn is_own_write(&self, path: &Path) -> bool {
        self.context.look.is_own_write(path)
    }

    /// The renderer that was asked for works, so its quality is saved.
    pub fn renderer_rebuilt(&mut self, report: LoadReport) {
        let profile = &mut self.context.profile;
        profile.working_quality = profile.quality_trial.take().unwrap_or(profile.working_quality);
        self.apply_settings();
        self.assets_loaded(report, true);
    }

    /// The renderer that was asked for could not be built, so the old one and its quality stay.
    pub fn renderer_rebuild_failed(&mut self, error: Error) {
        let profile = &mut self.context.profile;
        (profile.quality_trial, profile.settings.quality) = (None, profile.working_quality);
        self.context.feedback.warn(error.context("the quality was not changed"));
    }

    pub fn toggle_full_screen(&mut self) {
        self.set_full_screen(!self.settings().full_screen);
    }

    /// The platform also calls this when the desktop has changed the window by itself.
    pub fn set_full_screen(&mut self, full_screen: bool) {
        if self.settings().full_screen != full_screen {
            self.context.profile.settings.full_screen = full_screen;
            self.apply_settings();
        }
    }

    /// Applies the settings to the camera and the rules, and saves them. The window and the sound
    /// need no telling, because they read the settings every frame.
    pub(super) fn apply_settings(&mut self) {
        let context = &mut self.context;
        context.session.camera.settings = context.profile.settings.camera();
        context.session.update_camera(1.0, 0.0);
        self.mode.apply_tuning(context);
        context.save_settings();
    }

    pub(super) fn poll_reloads(&mut self) {
        self.poll_tuning_file();
        self.poll_imports();
        if self.context.look.take_change() {
            self.context.requests.push(Request::ApplyLook);
        }
        // Only one rebuild runs at a time, so stepping through the qualities piles up no work.
        let profile = &mut self.context.profile;
        if profile.quality_trial.is_none() && profile.settings.quality != profile.working_quality {
            profile.quality_trial = Some(profile.settings.quality);
            self.context.requests.push(Request::RebuildRenderer);
        }
    }

    fn poll_tuning_file(&mut self) {
        let context = &mut self.context;
        match context.tuning_file.as_mut().and_then(WatchedTuning::poll) {
            None => {}
            Some(Ok(overrides)) => {
                context.profile.tuning_overrides = overrides;
                self.mode.apply_tuning(context);
                context.feedback.announce("Tuning reloaded", GameEvent::TuningReloaded);
            }
            Some(Err(error)) => {
                context.feedback.warn(format_args!("{error:#}. The last good tuning stays"))
            }
        }
    }

    fn poll_imports(&mut self) {
        let Some(import) = self.context.imports.poll(&mut self.context.feedback) else { return };
        if let Some(look) = import.look {
            return self.context.switch_look(look);
        }
        if let Some(sky) = import.sky {
            self.context.profile.settings.sky = sky;
            self.apply_settings();
        }
        self.context.requests.push(Request::ReloadAssets);
    }
}
