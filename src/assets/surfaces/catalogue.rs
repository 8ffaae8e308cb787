//! The catalogue of the baked layers: which are facades, roads, roofs and so on.

use crate::assets::builtin;
use crate::assets::scan::FacadeKind;

/// Each number is the index of a layer in the texture arrays. No list is empty.
#[derive(Clone, Default, PartialEq)]
pub struct Catalogue {
    /// The name of the scan that each layer was made from.
    pub names: Vec<String>,
    pub facades: Vec<Facade>,
    pub roads: Vec<u16>,
    pub pavements: Vec<u16>,
    pub roofs: Vec<u16>,
    pub metals: Vec<u16>,
    pub lawn: u16,
    /// The layer whose normals are the water's ripples.
    pub water: u16,
    /// The layer whose colour channels hold three unrelated noises, for grime.
    pub stains: u16,
}

/// The layers that were baked from one facade scan.
#[derive(Clone, Copy, PartialEq)]
pub struct Facade {
    pub kind: FacadeKind,
    pub windows: [u16; 2],
    pub shop: u16,
    pub wall: u16,
}

impl Catalogue {
    /// Limits each role to the scans named in `chosen`. A role with none of them keeps all its
    /// scans.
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

/// Keeps only the `wanted` items, unless that would leave none.
pub fn keep_if_any<T>(list: &mut Vec<T>, wanted: impl Fn(&T) -> bool) {
    if list.iter().any(&wanted) {
        list.retain(wanted);
    }
}
