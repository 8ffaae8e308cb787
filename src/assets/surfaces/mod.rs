//! Every surface of the city, baked to layers of one size, with a catalogue of which is which.

mod catalogue;
mod layer;
mod settings;
#[cfg(test)]
mod tests;

pub use catalogue::{Catalogue, Facade, keep_if_any};
use glam::Vec2;
pub use layer::MaterialSlice;
pub use settings::Bake;

use super::bakery::Bakery;
use super::builtin::{self, Recipe};
use super::cache::Key;
use super::image::Image;
use super::painter::{self, Glazing};
use super::problem::Problem;
use super::role::Role;
use super::scan::{FacadeKind, Scan, ScanFiles};
use super::window_style::Style;

/// The length of the shaders' table of materials.
pub const MOST_LAYERS: usize = 96;
/// These fill the table, with four layers a facade and the built-in set besides.
const MOST_FACADES: usize = 14;
const MOST_OF_A_ROLE: usize = 5;
const _: () = {
    // Scans that are all of one kind leave every other kind to be built in.
    let facades = MOST_FACADES + FacadeKind::ALL.len() - 1;
    let (plain_roles, lawn_water_and_stains) = (Role::SCANS.len() - 1, 3);
    assert!(4 * facades + plain_roles * MOST_OF_A_ROLE + lawn_water_and_stains <= MOST_LAYERS);
};

#[derive(Default)]
pub struct Surfaces {
    pub layers: Vec<MaterialSlice>,
    pub catalogue: Catalogue,
}

impl Surfaces {
    /// A scan that cannot be read is reported and done without. They are read one at a time, so that
    /// only one is ever in memory.
    pub fn bake(scans: &[(Role, ScanFiles)], bake: Bake, bakery: &mut Bakery) -> Self {
        let mut surfaces = Self::default();
        for &(role, ref files) in within_capacity(scans, &mut bakery.problems) {
            let key = files.key().map(|key| Key::of((key, role, bake)));
            let layers = bakery.optional(&files.color, key, |notes| {
                let (scan, _) = files.load(role, bake.size, bake.storey.floor, notes)?;
                Ok(if role == Role::Facade {
                    facade(&scan, bake)
                } else {
                    vec![plain(&scan, bake)]
                })
            });
            if let Some(layers) = layers {
                surfaces.add(&files.name, role, layers);
            }
        }

        for kind in FacadeKind::ALL {
            if surfaces.catalogue.facades.iter().all(|facade| facade.kind != kind) {
                let layers = bakery.built_in(Key::of((kind, bake)), || {
                    facade(&builtin::facade(kind, bake.storey, bake.size), bake)
                });
                surfaces.add(&builtin::name(kind.name()), Role::Facade, layers);
            }
        }
        let mut made = |name: &str, recipe: &Recipe, side: usize| {
            vec![bakery.built_in(Key::of((name, bake)), || plain(&recipe.scan(side), bake))]
        };
        for (role, name, recipe) in &builtin::GROUND {
            if surfaces.list(*role).is_empty() {
                surfaces.add(&builtin::name(name), *role, made(name, recipe, bake.size));
            }
        }
        let fixed =
            [("lawn", builtin::LAWN), ("water", builtin::WATER), ("stains", builtin::STAINS)];
        let [lawn, water, stains] = fixed
            .map(|(name, recipe)| surfaces.append(&builtin::name(name), made(name, &recipe, 256)));
        surfaces.catalogue = Catalogue { lawn, water, stains, ..surfaces.catalogue };
        surfaces
    }

    fn add(&mut self, name: &str, role: Role, layers: Vec<MaterialSlice>) {
        let first = self.append(name, layers);
        let last = self.layers.len() as u16 - 1;
        match role {
            Role::Facade => self.catalogue.facades.push(Facade {
                kind: FacadeKind::guess(name),
                windows: [first, last - 2],
                shop: last - 1,
                wall: last,
            }),
            _ => self.list(role).push(first),
        }
    }

    /// Returns the index of the first.
    fn append(&mut self, name: &str, layers: Vec<MaterialSlice>) -> u16 {
        let first = self.layers.len() as u16;
        self.layers.extend(layers);
        self.catalogue.names.resize(self.layers.len(), name.into());
        first
    }

    fn list(&mut self, role: Role) -> &mut Vec<u16> {
        match role {
            Role::Road => &mut self.catalogue.roads,
            Role::Pavement => &mut self.catalogue.pavements,
            Role::Roof => &mut self.catalogue.roofs,
            _ => &mut self.catalogue.metals,
        }
    }
}

/// As many of each role as there is room for.
pub fn within_capacity<'a>(
    scans: &'a [(Role, ScanFiles)],
    problems: &mut Vec<Problem>,
) -> Vec<&'a (Role, ScanFiles)> {
    let mut kept: Vec<&(Role, ScanFiles)> = Vec::new();
    for scan @ (role, files) in scans {
        let most = if *role == Role::Facade { MOST_FACADES } else { MOST_OF_A_ROLE };
        if kept.iter().filter(|(other, _)| other == role).count() < most {
            kept.push(scan);
        } else {
            problems.push(Problem::warning(
                &files.color,
                format!("left out: {} takes {most} scans at most", role.folder()),
            ));
        }
    }
    kept
}

/// One or two layers of windows, then the shop fronts, then the bare wall.
fn facade(scan: &Scan, bake: Bake) -> Vec<MaterialSlice> {
    let Bake { storey, size, .. } = bake;
    let painted = |scan: &Scan, style: Style| {
        let (image, glazing) = painter::paint(scan, style, storey, size);
        MaterialSlice::new(&image, glazing.cell, glazing, bake)
    };
    if scan.windows == Some(Style::None) {
        let (image, glazing) = painter::mask_glass(scan, storey, size);
        let whole_cells = (scan.size / glazing.cell).round().max(Vec2::ONE) * glazing.cell;
        // Its picture has no bare wall in it, so shops and trim are concrete.
        let wall = builtin::facade(FacadeKind::Concrete, storey, size);
        return vec![
            MaterialSlice::new(&image, whole_cells, glazing, bake),
            painted(&wall, Style::Shop),
            plain(&wall, bake),
        ];
    }
    let styles = scan.windows.map_or(Style::suited_to(scan.kind).into(), |style| vec![style]);
    styles
        .into_iter()
        .chain([Style::Shop])
        .map(|style| painted(scan, style))
        .chain([plain(scan, bake)])
        .collect()
}

fn plain(scan: &Scan, bake: Bake) -> MaterialSlice {
    let image = Image::from_uv(bake.size, bake.size, |uv| scan.texels.sample(uv));
    MaterialSlice::new(&image, scan.size, Glazing::default(), bake)
}
