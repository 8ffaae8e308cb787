//! Which layer is which.

use crate::assets::builtin;
use crate::assets::scan::FacadeKind;

/// The numbers are indices of layers. No list is empty.
#[derive(Clone, Default, PartialEq)]
pub struct Catalogue {
    /// Of the scan that each layer was made from.
    pub names: Vec<String>,
    pub facades: Vec<Facade>,
    pub roads: Vec<u16>,
    pub pavements: Vec<u16>,
    pub roofs: Vec<u16>,
    pub metals: Vec<u16>,
    pub lawn: u16,
    /// Ripples, in its normals.
    pub water: u16,
    /// Three unrelated noises, in its colour.
    pub stains: u16,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Facade {
    pub kind: FacadeKind,
    pub windows: [u16; 2],
    pub shop: u16,
    pub wall: u16,
}

impl Catalogue {
    /// Each role kept to the scans among `chosen`, if it has any of them.
    pub fn narrowed(&self, chosen: &[String]) -> Self {
        let is_chosen = |layer: u16| chosen.contains(&self.names[usize::from(layer)]);
        let mut narrowed = self.clone();
        keep_if_any(&mut narrowed.facades, |facade| is_chosen(facade.wall));
        let Self { roads, pavements, roofs, metals, .. } = &mut narrowed;
        [roads, pavements, roofs, metals]
            .into_iter()
            .for_each(|layers| keep_if_any(layers, |&layer| is_chosen(layer)));
        narrowed
    }

    pub fn is_built_in(&self, layer: u16) -> bool {
        self.names.get(usize::from(layer)).is_none_or(|name| name.starts_with(&builtin::name("")))
    }

    /// The facades of `kind`, or all of them if there is none.
    pub fn facades_for(&self, kind: FacadeKind) -> impl Iterator<Item = Facade> + Clone {
        let has_any = self.facades.iter().any(|facade| facade.kind == kind);
        self.facades.iter().copied().filter(move |facade| facade.kind == kind || !has_any)
    }
}

pub fn keep_if_any<T>(list: &mut Vec<T>, wanted: impl Fn(&T) -> bool) {
    if list.iter().any(&wanted) {
        list.retain(wanted);
    }
}
