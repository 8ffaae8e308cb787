//! The studio's interface: a window with a tab for each part of a look, the name of what was
//! clicked, and a box round it.

mod cameras;
mod districts;
mod fields;
mod light;
mod props;
mod surface;

use std::sync::Arc;

use egui::{Align2, Button, ComboBox, Painter, Stroke, TextEdit, Ui, vec2};
use glam::Vec3;
use strum::VariantArray;

use super::glyphs::GlyphText;
use super::style::{self, GREY, ORANGE, WHITE};
use super::text::{self, Font};
use super::tool_window;
use crate::assets::look::{Camera, CityKey, CityLook, DistrictName, Edit};
use crate::assets::{Catalogue, Look};
use crate::frame::{Eye, Instance};
use crate::view::EditableSurface;

/// The width of the window's contents (points).
const WIDTH: f32 = 304.0;

pub struct StudioPanel<'a> {
    pub look: &'a Look,
    pub city: CityKey,
    /// The names of the looks, the skies and the props that can be chosen.
    pub looks: &'a [String],
    pub skies: &'a [String],
    pub props: &'a [String],
    pub scattered_props: &'a [String],
    pub catalogue: Option<&'a Arc<Catalogue>>,
    /// The name of what was last clicked, or empty.
    pub picked_name: &'a str,
    pub surface: Option<EditableSurface>,
    pub selected_prop: Option<&'a str>,
    pub outline: Option<Instance>,
    pub eye: Eye,
    /// Whether there is something to undo, and to redo.
    pub history: [bool; 2],
    pub shows_districts: bool,
    pub hint: String,
}

/// What the panel remembers from one frame to the next.
#[derive(Default)]
pub struct PanelState {
    pub tab: Tab,
    /// The index of the light's slider that the arrows change.
    pub slider: usize,
    /// The district that its tab is editing, or `None` for everywhere.
    pub district: Option<DistrictName>,
    /// The model that the next click places.
    pub placing: Option<String>,
    surface: surface::SurfaceTab,
    /// What has been typed and not yet used.
    look_name: String,
    camera_name: String,
}

#[derive(Clone, Copy, Default, PartialEq, strum::VariantArray, strum::IntoStaticStr)]
pub enum Tab {
    #[default]
    Light,
    Surface,
    Districts,
    Props,
    Cameras,
}

/// What the artist has just done in the panel.
pub enum StudioAction {
    Edit(Vec<Edit>),
    /// An edit of the look's sky, which must also replace any sky that the settings name.
    SetSky(Edit),
    Undo,
    Redo,
    SwitchLook(String),
    /// Saves the look under a new name, and switches to that.
    CopyLook(String),
    ShowDistricts(bool),
    SelectProp(String),
    LookFrom(Camera),
    /// In degrees.
    SetFieldOfView(f32),
}

impl From<Edit> for StudioAction {
    fn from(edit: Edit) -> Self {
        Self::Edit(vec![edit])
    }
}

impl StudioPanel<'_> {
    pub fn show(&self, ui: &Ui, state: &mut PanelState) -> Vec<StudioAction> {
        self.paint_captions(ui.painter());
        let mut actions = Vec::new();
        tool_window::show(ui, "Studio", Align2::LEFT_TOP, |ui| {
            ui.set_width(WIDTH);
            self.look_rows(ui, state, &mut actions);
            ui.separator();
            ui.horizontal(|ui| {
                for &tab in Tab::VARIANTS {
                    ui.selectable_value(&mut state.tab, tab, <&str>::from(tab));
                }
            });
            match state.tab {
                Tab::Light => self.light_tab(ui, state, &mut actions),
                Tab::Surface => self.surface_tab(ui, &mut state.surface, &mut actions),
                Tab::Districts => self.districts_tab(ui, state, &mut actions),
                Tab::Props => self.props_tab(ui, state, &mut actions),
                Tab::Cameras => self.cameras_tab(ui, state, &mut actions),
            }
            ui.weak(match crate::files::enclosing_zip(&self.look.path) {
                Some(_) => "This look is in a zip, so changes are not saved.".into(),
                None => format!("Changes are saved to {}.", crate::files::name_of(&self.look.path)),
            });
        });
        actions
    }

    fn look_rows(&self, ui: &mut Ui, state: &mut PanelState, actions: &mut Vec<StudioAction>) {
        ui.horizontal(|ui| {
            ui.label("Look");
            let current = self.look.name();
            ComboBox::from_id_salt("look").selected_text(&current).width(150.0).truncate().show_ui(
                ui,
                |ui| {
                    for name in self.looks {
                        if ui.selectable_label(*name == current, name).clicked() {
                            actions.push(StudioAction::SwitchLook(name.clone()));
                        }
                    }
                },
            );
            let buttons = [("Undo", StudioAction::Undo), ("Redo", StudioAction::Redo)];
            for ((label, action), is_enabled) in buttons.into_iter().zip(self.history) {
                actions.extend(
                    ui.add_enabled(is_enabled, Button::new(label)).clicked().then_some(action),
                );
            }
        });
        let copy = name_entry(ui, &mut state.look_name, "A name for a new look", "Copy look");
        actions.extend(copy.map(StudioAction::CopyLook));
    }

    /// The part of the look that is about this city, if it has one.
    fn city_look(&self) -> Option<&CityLook> {
        self.look.contents.cities.get(&self.city)
    }

    fn paint_captions(&self, painter: &Painter) {
        let screen = painter.clip_rect();
        self.outline.iter().for_each(|outline| paint_box(painter, outline, &self.eye));
        let foot = screen.center_bottom() - vec2(0.0, 14.0);
        let hint = GlyphText::one_line(painter, &self.hint, 13.0, screen.width() - 40.0);
        let plate = Align2::CENTER_BOTTOM.anchor_size(foot, hint.size).expand2(vec2(10.0, 3.0));
        style::slanted(painter, plate, style::PLATE);
        hint.paint(painter, foot, Align2::CENTER_BOTTOM, GREY);
        if !self.picked_name.is_empty() {
            let corner = screen.right_top() + vec2(-24.0, 18.0);
            text::caption(
                painter,
                corner,
                Align2::RIGHT_TOP,
                self.picked_name,
                Font::Bold(17.0),
                WHITE,
            );
        }
    }
}

/// A text field with a button. Returns the name, and clears it, on a click or on Enter.
fn name_entry(ui: &mut Ui, name: &mut String, hint: &str, button: &str) -> Option<String> {
    let row = ui.horizontal(|ui| {
        let field = ui.add(TextEdit::singleline(name).hint_text(hint).desired_width(190.0));
        let is_entered = field.lost_focus() && ui.input(|it| it.key_pressed(egui::Key::Enter));
        let is_valid = !name.trim().is_empty();
        ui.add_enabled(is_valid, Button::new(button)).clicked() || (is_entered && is_valid)
    });
    row.inner.then(|| std::mem::take(name).trim().into())
}

/// Draws the twelve edges of an instance's box, as far as they are in front of the eye.
fn paint_box(painter: &Painter, instance: &Instance, eye: &Eye) {
    let screen = painter.clip_rect();
    let corner = |bits: u8| {
        let unit = Vec3::from([1, 2, 4].map(|bit| f32::from(bits & bit != 0) - 0.5));
        instance.center + instance.rotation * (unit * instance.size)
    };
    let depth = |point: Vec3| eye.project(point, 1.0).z - 1.0;
    let edges = (0..8).flat_map(|from| [1, 2, 4].map(|bit| [from, from | bit]));
    for [from, to] in edges.filter(|[from, to]| from != to).map(|edge| edge.map(corner)) {
        if depth(from).max(depth(to)) > 0.0 {
            let crossing = || from.lerp(to, depth(from) / (depth(from) - depth(to)));
            let ends = [from, to].map(|end| if depth(end) < 0.0 { crossing() } else { end });
            let ends = ends.map(|end| style::on_screen(screen, eye, end.as_dvec3()).0);
            painter.line_segment(ends, Stroke::new(1.5, ORANGE));
        }
    }
}
