//! The F3 window, which has tabs for the frame's cost, its draws, its effects and its textures.

mod draws;
mod effects;
mod frame;
mod textures;

use draws::Column;
use egui::{Align2, ColorImage, FontId, TextureHandle, Ui};
pub use frame::Readings;
use strum::VariantArray;

use super::tool_window;
use crate::frame::{DebugView, Effect, Effects};
use crate::render::{Capture, CullCounts, EffectCost, TextureId, TextureInfo};

const FONT_SIZE: f32 = 11.0;
/// The width of every tab's contents (points).
const WIDTH: f32 = 372.0;

pub struct ProfilerPanel<'a> {
    pub readings: Readings<'a>,
    /// The effects that have a switch.
    pub switches: &'a [Effect],
    pub effects: Effects,
    pub debug: Option<DebugView>,
    pub capture: &'a Capture,
    pub effect_costs: &'a [(Effect, EffectCost)],
    pub textures: &'a [TextureInfo],
    /// What the pixel that was last clicked shows.
    pub pixel: Option<String>,
    pub is_frozen: bool,
    /// What became of the pieces, while the player flies round the culling camera.
    pub cull_counts: Option<CullCounts>,
    pub flying_keys: String,
}

/// What the window remembers between frames.
#[derive(Default)]
pub struct ProfilerState {
    pub tab: ProfilerTab,
    /// The index of the switch that F7 flips.
    pub switch: usize,
    /// The index of the selected draw, and what is shown of the frame because of it.
    pub draw: Option<usize>,
    pub filter: DrawFilter,
    pub texture: TextureId,
    sorted_by: Column,
    is_reversed: bool,
    /// The draw that the list was last scrolled to.
    scrolled_to: Option<usize>,
    /// The picture of `texture`, before and after egui has taken it.
    new_picture: Option<ColorImage>,
    picture: Option<TextureHandle>,
}

#[derive(Clone, Copy, Default, PartialEq, strum::VariantArray, strum::IntoStaticStr)]
pub enum ProfilerTab {
    #[default]
    Frame,
    Draws,
    Effects,
    Textures,
}

#[derive(Clone, Copy, Default, PartialEq, strum::VariantArray, strum::IntoStaticStr)]
pub enum DrawFilter {
    #[default]
    #[strum(serialize = "Up to it")]
    UpTo,
    #[strum(serialize = "Only it")]
    Only,
    Highlight,
}

pub enum ProfilerAction {
    /// Flips the switch with this index.
    Flip(usize),
    SetDebugView(Option<DebugView>),
    SetFrozen(bool),
    /// Starts or stops flying round the culling camera.
    SetFlying(bool),
    SelectDraw(usize),
    MeasureEffects(Vec<Effect>),
}

impl ProfilerState {
    pub fn set_picture(&mut self, picture: &image::RgbImage) {
        let size = [picture.width(), picture.height()].map(|side| side as usize);
        self.new_picture = Some(ColorImage::from_rgb(size, picture.as_raw()));
    }
}

impl ProfilerPanel<'_> {
    /// Returns what the player has just asked for, if anything.
    pub fn show(&self, ui: &Ui, state: &mut ProfilerState) -> Option<ProfilerAction> {
        tool_window::show(ui, "Profiler", Align2::RIGHT_TOP, |ui| {
            ui.style_mut().override_font_id = Some(FontId::monospace(FONT_SIZE));
            ui.spacing_mut().interact_size.y = FONT_SIZE;
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.set_width(WIDTH);

            let mut is_frozen = self.is_frozen;
            ui.horizontal(|ui| {
                choose(ui, &mut state.tab);
                ui.checkbox(&mut is_frozen, "Freeze (F8)");
            });
            ui.separator();
            let action = match state.tab {
                ProfilerTab::Frame => self.frame_tab(ui, state.switch),
                ProfilerTab::Draws => self.draws_tab(ui, state),
                ProfilerTab::Effects => self.effects_tab(ui),
                ProfilerTab::Textures => {
                    self.textures_tab(ui, state);
                    None
                }
            };
            action.or((is_frozen != self.is_frozen).then_some(ProfilerAction::SetFrozen(is_frozen)))
        })?
    }
}

/// A button for each value of `chosen`.
fn choose<T: VariantArray + Copy + PartialEq + Into<&'static str>>(ui: &mut Ui, chosen: &mut T) {
    for &value in T::VARIANTS {
        ui.selectable_value(chosen, value, value.into());
    }
}
