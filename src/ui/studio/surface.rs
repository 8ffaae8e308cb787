//! The studio's tab for the surface that was clicked: its scan, chosen from thumbnails, and how that
//! is laid on.

use std::sync::Arc;

use egui::{Button, ColorImage, Image, TextureHandle, TextureOptions, Ui, vec2};
use strum::VariantArray;

use super::{StudioAction, StudioPanel, fields};
use crate::assets::look::{Edit, Scope, Style, SurfaceKind, SurfaceStyle};
use crate::assets::{Catalogue, WindowStyle};
use crate::view::EditableSurface;

/// The side of a thumbnail (points).
const THUMBNAIL: f32 = 38.0;

#[derive(Default)]
pub struct SurfaceTab {
    /// The scope that edits apply to.
    reach: Reach,
    /// Whether edits apply to the surfaces that have the clicked scan, and not to those of its kind.
    is_by_scan: bool,
    /// A texture for each layer of the catalogue that they were made from.
    thumbnails: Vec<TextureHandle>,
    catalogue: Arc<Catalogue>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Reach {
    #[default]
    Building,
    District,
    Everywhere,
}

impl StudioPanel<'_> {
    pub(super) fn surface_tab(
        &self,
        ui: &mut Ui,
        tab: &mut SurfaceTab,
        actions: &mut Vec<StudioAction>,
    ) {
        let (Some(clicked), Some(catalogue)) = (&self.surface, self.catalogue) else {
            ui.label("Click a wall, a roof, a road, a pavement or a tank.");
            return;
        };
        let EditableSurface { kind, surface, .. } = clicked;
        let entry = catalogue.entry(surface.layer);
        let scopes = self.scopes(clicked);
        let chosen = scopes.iter().position(|it| it.0 == tab.reach).unwrap_or(0);
        ui.horizontal_wrapped(|ui| {
            ui.label(format!("The {} of", kind.key()));
            for (index, (reach, label, ..)) in scopes.iter().enumerate() {
                if ui.selectable_label(index == chosen, label).clicked() {
                    tab.reach = *reach;
                }
            }
        });
        let (_, _, scope, style) = &scopes[chosen];
        let of_kind =
            |style: &Option<&Style>| style.map(|it| it.surface(*kind).clone()).unwrap_or_default();
        if let Some(narrower) =
            scopes[..chosen].iter().find(|it| of_kind(&it.3) != SurfaceStyle::default())
        {
            ui.weak(format!("What {} has of its own stays as it is.", narrower.1));
        }

        let table = [scope.path(), vec![kind.key().into()]].concat();
        let scan = tab.thumbnail_grid(ui, catalogue, surface.layer, *kind);
        actions.extend(scan.map(|name| Edit::set(&table, "scan", name).into()));
        fields::grid(ui, &table, actions, |fields| {
            fields.row("scan", of_kind(style).scan.is_some(), |ui, _| {
                ui.add(egui::Label::new(&entry.name).truncate());
                None
            });
            let by_scan = [scope.path(), vec!["by_scan".into(), entry.name.clone()]].concat();
            let (table, own) = match tab.is_by_scan {
                true => (
                    &by_scan,
                    style.and_then(|it| it.by_scan.get(&entry.name)).cloned().unwrap_or_default(),
                ),
                false => (&table, of_kind(style)),
            };
            let fields = fields::Fields { ui: fields.ui, table, actions: fields.actions };
            style_rows(fields, &own, clicked, entry.width);
        });
        ui.checkbox(&mut tab.is_by_scan, "Change only what has this scan");
    }

    /// The scopes that hold the surface, from the narrowest, each with its label and its style.
    fn scopes(&self, clicked: &EditableSurface) -> Vec<(Reach, String, Scope, Option<&Style>)> {
        let (look, district) = (&self.look.contents, clicked.district);
        let building = clicked.building.as_ref().map(|name| {
            let style = self.city_look().and_then(|city| city.buildings.get(name));
            (
                Reach::Building,
                "this building".into(),
                Scope::Building(self.city, name.clone()),
                style,
            )
        });
        let wider = [
            (
                Reach::District,
                district.key().into(),
                Scope::District(district),
                look.districts.get(&district),
            ),
            (Reach::Everywhere, "everywhere".into(), Scope::Everywhere, Some(&look.everywhere)),
        ];
        building.into_iter().chain(wider).collect()
    }
}

/// `width` is the scan's own (m).
fn style_rows(
    mut fields: fields::Fields,
    own: &SurfaceStyle,
    clicked: &EditableSurface,
    width: f32,
) {
    let shown = &clicked.surface.style;
    fields.number("size", own.size, shown.size.map_or(width, |it| it.single()), 0.1..=40.0);
    fields.number("turn", own.turn, shown.turn.map_or(0.0, |it| it.single()), -180.0..=180.0);
    fields.color("tint", own.tint, shown.tint.unwrap_or([255; 3]));
    fields.number(
        "roughness",
        own.roughness,
        shown.roughness.map_or(1.0, |it| it.single()),
        0.0..=2.0,
    );
    let strength = shown.normal_strength.map_or(1.0, |it| it.single());
    fields.number("normal_strength", own.normal_strength, strength, 0.0..=4.0);
    if clicked.kind == SurfaceKind::Walls {
        let styles =
            WindowStyle::VARIANTS.iter().filter(|&&it| it != WindowStyle::Shop).map(<&str>::from);
        fields.choice(
            "windows",
            own.windows.map(<&str>::from),
            clicked.surface.windows.into(),
            styles,
        );
    }
}

impl SurfaceTab {
    /// Shows every scan, with those of the surface's own role first. Returns the one that was clicked.
    fn thumbnail_grid<'a>(
        &mut self,
        ui: &mut Ui,
        catalogue: &'a Arc<Catalogue>,
        current: u8,
        kind: SurfaceKind,
    ) -> Option<&'a str> {
        if !Arc::ptr_eq(&self.catalogue, catalogue) {
            let upload = |entry: &crate::assets::LayerEntry| {
                let picture = entry.thumbnail.to_rgb(|[red, green, blue, _]| [red, green, blue]);
                let image =
                    ColorImage::from_rgb([entry.thumbnail.width, entry.thumbnail.height], &picture);
                ui.ctx().load_texture(&entry.name, image, TextureOptions::LINEAR)
            };
            (self.thumbnails, self.catalogue) =
                (catalogue.layers.iter().map(upload).collect(), catalogue.clone());
        }
        let mut scans: Vec<_> = catalogue.scans().collect();
        scans.sort_by_key(|(_, entry)| entry.role != Some(kind.role()));
        let mut clicked = None;
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding) =
                (vec2(1.0, 1.0), vec2(2.0, 2.0));
            for (layer, entry) in scans {
                let image = Image::new((
                    self.thumbnails[usize::from(layer)].id(),
                    vec2(THUMBNAIL, THUMBNAIL),
                ));
                let button = Button::new(image.alt_text(&entry.name)).selected(layer == current);
                if ui.add(button).on_hover_text(&entry.name).clicked() {
                    clicked = Some(entry.name.as_str());
                }
            }
        });
        clicked
    }
}
