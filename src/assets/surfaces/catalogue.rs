//! The catalogue of the baked layers, and the rule for which of them a look lets a surface have.

use crate::assets::builtin;
use crate::assets::image::Image;
use crate::assets::look::{LookContents, Style};
use crate::assets::role::Role;
use crate::assets::scan::FacadeKind;
use crate::assets::window_style::WindowStyle;

/// Each number is the index of a layer in the texture arrays.
#[derive(Clone, Default)]
pub struct Catalogue {
    pub layers: Vec<LayerEntry>,
    pub lawn: u8,
    /// The layer whose normals are the water's ripples.
    pub water: u8,
    /// The layer whose colour channels hold three unrelated noises, for grime.
    pub stains: u8,
}

#[derive(Clone)]
pub struct LayerEntry {
    /// The name of the scan that the layer was made from.
    pub name: String,
    /// `None` for a layer that no look can choose.
    pub role: Option<Role>,
    pub kind: FacadeKind,
    pub is_built_in: bool,
    /// The scan's only style of window, if its files give one.
    pub windows: Option<WindowStyle>,
    /// Whether the scan shows windows of its own, and so no bare wall.
    pub has_glass: bool,
    /// The width of one tile (m).
    pub width: f32,
    /// A small picture of the scan, in sRGB.
    pub thumbnail: Image<[u8; 4]>,
}

impl Catalogue {
    pub fn entry(&self, layer: u8) -> &LayerEntry {
        &self.layers[usize::from(layer)]
    }

    /// The layers that a look can choose.
    pub fn scans(&self) -> impl Iterator<Item = (u8, &LayerEntry)> {
        (0..).zip(&self.layers).filter(|(_, entry)| entry.role.is_some())
    }

    /// The scan called `name`. If several are, it is the one of `role`.
    pub fn find(&self, name: &str, role: Role) -> Option<u8> {
        let named = self.scans().filter(|(_, entry)| entry.name == name);
        named.min_by_key(|(_, entry)| entry.role != Some(role)).map(|(layer, _)| layer)
    }

    /// The layer for the shop fronts and trim of a scan that shows no bare wall.
    pub fn plain_wall(&self) -> u8 {
        let name = builtin::name(FacadeKind::Concrete.name());
        self.find(&name, Role::Facade).expect("every built-in facade is baked")
    }

    /// The layers that a surface of `role` may have, of which there is at least one. The first of
    /// `styles` that lists a scan of that role decides. If none does, the choices are the folder's
    /// scans, and a built-in one for each kind that those lack.
    pub fn choices<'a>(
        &self,
        role: Role,
        look: &LookContents,
        styles: impl Iterator<Item = &'a Style>,
    ) -> Vec<u8> {
        let those = |is_wanted: &dyn Fn(&LayerEntry) -> bool| -> Vec<u8> {
            let of_role = self.scans().filter(|(_, it)| it.role == Some(role) && is_wanted(it));
            of_role.map(|(layer, _)| layer).collect()
        };
        let mut listed = styles.map(|style| those(&|it| style.scans.contains(&it.name)));
        listed.find(|layers| !layers.is_empty()).unwrap_or_else(|| {
            let own = those(&|it| !it.is_built_in && look.admits(&it.name));
            let has =
                |kind| own.iter().any(|&it| role != Role::Facade || self.entry(it).kind == kind);
            let built_in = those(&|it| it.is_built_in && !has(it.kind));
            [own, built_in].concat()
        })
    }
}
