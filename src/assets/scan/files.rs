//! The files of one scan, and which file and channel gives each of its maps.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use glam::Vec4;

use super::names::MapKind;
use super::names::NormalConvention::{self, Dx, Gl};
use crate::assets::cache::CacheKey;
use crate::assets::credit::Credit;
use crate::assets::role::Role;
use crate::assets::{decode, overrides};

/// The paths of one scan's maps.
#[derive(Clone)]
pub struct ScanFiles {
    pub name: String,
    pub color: PathBuf,
    pub(super) others: Maps,
}

pub(super) type Maps = BTreeMap<MapKind, PathBuf>;

/// One channel of a map's file.
#[derive(Clone, Copy)]
pub(super) struct Channel<'a> {
    pub file: &'a PathBuf,
    /// From 0 for red to 3 for alpha.
    pub index: usize,
    /// Whether the file holds one minus the value, as a gloss map does.
    pub is_inverted: bool,
}

impl Channel<'_> {
    pub fn of(self, pixel: Vec4) -> f32 {
        if self.is_inverted { 1.0 - pixel[self.index] } else { pixel[self.index] }
    }
}

impl ScanFiles {
    /// The normal map and the convention that its name gives. If there are both kinds, the OpenGL
    /// one is used.
    pub fn normal(&self) -> Option<(&PathBuf, Option<NormalConvention>)> {
        [Some(Gl), Some(Dx), None]
            .into_iter()
            .find_map(|kind| Some((self.others.get(&MapKind::Normal(kind))?, kind)))
    }

    /// The file that gives the roughness, and whether that file holds gloss, which must be
    /// inverted.
    pub fn roughness(&self) -> Option<(&PathBuf, bool)> {
        self.roughness_channel().map(|channel| (channel.file, channel.is_inverted))
    }

    pub fn occlusion(&self) -> Option<&PathBuf> {
        self.occlusion_channel().map(|channel| channel.file)
    }

    pub fn metal(&self) -> Option<&PathBuf> {
        self.metal_channel().map(|channel| channel.file)
    }

    pub fn height(&self) -> Option<&PathBuf> {
        self.height_channel().map(|channel| channel.file)
    }

    pub fn emission(&self) -> Option<&PathBuf> {
        self.others.get(&MapKind::Emission)
    }

    /// Each map that is used, with its usual name. A packed file appears once for each of its maps.
    pub fn maps(&self) -> Vec<(&'static str, &PathBuf)> {
        let maps = [
            ("colour", Some(&self.color)),
            ("normal", self.normal().map(|it| it.0)),
            ("roughness", self.roughness().map(|it| it.0)),
            ("occlusion", self.occlusion()),
            ("metal", self.metal()),
            ("height", self.height()),
            ("emission", self.emission()),
        ];
        maps.into_iter().filter_map(|(name, file)| Some((name, file?))).collect()
    }

    /// Every map that is used, and the override and credit files, each once.
    pub fn files(&self) -> Vec<PathBuf> {
        let maps = self.maps().into_iter().map(|(_, file)| file.clone());
        let mut files: Vec<PathBuf> =
            maps.chain(self.override_file()).chain(Credit::beside(&self.color)).collect();
        files.sort();
        files.dedup();
        files
    }

    /// The colour map's longer side, from its header (pixels). It is 0 if that cannot be read.
    pub fn side(&self) -> u32 {
        decode::size(&self.color).map_or(0, |size| size.max_element())
    }

    /// The fewest files that give the colour, normal, roughness, occlusion and metal maps.
    pub fn fewest_files(&self) -> Vec<&PathBuf> {
        let surface_maps =
            self.others.get(&MapKind::Packed("orm")).map_or(
                [self.roughness().map(|it| it.0), self.occlusion(), self.metal()],
                |packed| [Some(packed), None, None],
            );
        [Some(&self.color), self.normal().map(|it| it.0)]
            .into_iter()
            .chain(surface_maps)
            .flatten()
            .collect()
    }

    /// The scan's override file, if it has one.
    pub fn override_file(&self) -> Option<PathBuf> {
        overrides::find(&self.color, &self.name, &Role::SCANS)
    }

    /// The scan's cache key: a hash of its name, maps, overrides and credit file.
    pub fn key(&self) -> Result<CacheKey> {
        let (sidecars, maps) = (
            [self.override_file(), Credit::beside(&self.color)],
            self.others.keys().collect::<Vec<_>>(),
        );
        let contents = CacheKey::of_files(
            [&self.color].into_iter().chain(self.others.values()).chain(sidecars.iter().flatten()),
        )?;
        Ok(CacheKey::of((contents, &self.name, maps)))
    }

    pub(super) fn roughness_channel(&self) -> Option<Channel<'_>> {
        let gloss =
            || self.channel(MapKind::Gloss, 1, 'g').map(|it| Channel { is_inverted: true, ..it });
        self.channel(MapKind::Roughness, 1, 'r').or_else(gloss)
    }

    pub(super) fn occlusion_channel(&self) -> Option<Channel<'_>> {
        self.channel(MapKind::Occlusion, 0, 'o')
    }

    pub(super) fn metal_channel(&self) -> Option<Channel<'_>> {
        self.channel(MapKind::Metal, 2, 'm')
    }

    pub(super) fn height_channel(&self) -> Option<Channel<'_>> {
        self.channel(MapKind::Height, 0, 'h').or_else(|| self.channel(MapKind::Bump, 0, 'h'))
    }

    /// Channel `index` of the map's own file, or else the channel of a packed map that has `letter`.
    fn channel(&self, kind: MapKind, index: usize, letter: char) -> Option<Channel<'_>> {
        let packed = || {
            self.others.iter().find_map(|(kind, file)| match kind {
                MapKind::Packed(letters) => Some((file, letters.find(letter)?)),
                _ => None,
            })
        };
        let (file, index) = self.others.get(&kind).map(|file| (file, index)).or_else(packed)?;
        Some(Channel { file, index, is_inverted: false })
    }
}
