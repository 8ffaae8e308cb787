//! Every surface of the city, baked to layers of one size, with a catalogue of which is which.

mod layer;
#[cfg(test)]
mod tests;

use glam::Vec2;
pub use layer::Layer;

use super::builtin::{self, Recipe};
use super::painter::{self, Glazing, Storey, Style};
use super::scan::Scan;
use super::{FacadeKind, Folder, Image, Problem, Role, ScanFiles};

/// The length of the shaders' table of materials.
pub const MOST_LAYERS: usize = 96;
/// These fill the table, with four layers a facade and the built-in set besides.
const MOST_FACADES: usize = 14;
const MOST_OF_A_ROLE: usize = 4;

#[derive(Clone, Copy)]
pub struct Bake {
    /// The pixels a side of each layer: a power of two.
    pub size: usize,
    pub storey: Storey,
    /// Whether the bumps that a mip loses are added to its roughness.
    pub fold_variance: bool,
}

/// The numbers are indices of `layers`. No list is empty, and each kind has a facade.
#[derive(Default)]
pub struct Surfaces {
    pub layers: Vec<Layer>,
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

#[derive(Clone, Copy)]
pub struct Facade {
    pub kind: FacadeKind,
    pub windows: [u16; 2],
    pub shop: u16,
    pub wall: u16,
}

impl Surfaces {
    /// A scan that cannot be read is reported and done without.
    pub fn bake(folder: &Folder, bake: Bake, problems: &mut Vec<Problem>) -> Self {
        let mut surfaces = Self::default();
        for scan in scans(folder, Role::Facade, bake, problems) {
            surfaces.add_facade(&scan, bake);
        }
        for kind in FacadeKind::ALL {
            if surfaces.facades.iter().all(|facade| facade.kind != kind) {
                surfaces.add_facade(&builtin::facade(kind, bake), bake);
            }
        }
        let mut ground = |role: Role, fallback: &Recipe| {
            let mut layers: Vec<u16> = scans(folder, role, bake, problems)
                .map(|scan| surfaces.add_plain(&scan, bake))
                .collect();
            if layers.is_empty() {
                layers.push(surfaces.add_plain(&fallback.scan(bake.size), bake));
            }
            layers
        };
        let [roads, pavements, roofs, metals] = [
            ground(Role::Road, &builtin::ASPHALT),
            ground(Role::Pavement, &builtin::PAVING),
            ground(Role::Roof, &builtin::ROOFING),
            ground(Role::Metal, &builtin::METAL),
        ];
        let [lawn, water, stains] = [builtin::LAWN, builtin::WATER, builtin::STAINS]
            .map(|recipe| surfaces.add_plain(&recipe.scan(256), bake));
        Self { roads, pavements, roofs, metals, lawn, water, stains, ..surfaces }
    }

    fn add_facade(&mut self, scan: &Scan, bake: Bake) {
        let Bake { storey, size, .. } = bake;
        let mut paint = |scan: &Scan, style: Style| {
            let (image, glazing) = painter::paint(scan, style, storey, size);
            self.add(Layer::new(&image, glazing.cell, glazing, bake))
        };
        let facade = if scan.windows == Some(Style::None) {
            // Its picture has no bare wall in it, so shops and trim are concrete.
            let wall = builtin::facade(FacadeKind::Concrete, bake);
            let shop = paint(&wall, Style::Shop);
            let (image, glazing) = painter::mask_glass(scan, storey, size);
            let whole_cells = (scan.size / glazing.cell).round().max(Vec2::ONE) * glazing.cell;
            let windows = [self.add(Layer::new(&image, whole_cells, glazing, bake)); 2];
            Facade { kind: scan.kind, windows, shop, wall: self.add_plain(&wall, bake) }
        } else {
            let windows = match scan.windows {
                Some(style) => [paint(scan, style); 2],
                None => Style::suited_to(scan.kind).map(|style| paint(scan, style)),
            };
            Facade {
                kind: scan.kind,
                windows,
                shop: paint(scan, Style::Shop),
                wall: self.add_plain(scan, bake),
            }
        };
        self.facades.push(facade);
    }

    fn add_plain(&mut self, scan: &Scan, bake: Bake) -> u16 {
        let image = Image::from_uv(bake.size, bake.size, |uv| scan.texels.sample(uv));
        self.add(Layer::new(&image, scan.size, Glazing::default(), bake))
    }

    fn add(&mut self, layer: Layer) -> u16 {
        self.layers.push(layer);
        self.layers.len() as u16 - 1
    }
}

/// The sound scans for `role`, read one at a time so that only one is in memory.
fn scans<'a>(
    folder: &Folder,
    role: Role,
    bake: Bake,
    problems: &'a mut Vec<Problem>,
) -> impl Iterator<Item = Scan> + use<'a> {
    let mut found = ScanFiles::gather(&folder.files_in(role.name()), problems);
    let most = if role == Role::Facade { MOST_FACADES } else { MOST_OF_A_ROLE };
    for extra in found.drain(most.min(found.len())..) {
        problems.push(Problem::warning(
            &extra.color,
            format!("left out: {} takes {most} scans at most", role.name()),
        ));
    }
    found.into_iter().filter_map(move |files| {
        let scan = files.load(role, bake.size, bake.storey.floor);
        scan.map_err(|error| problems.push(Problem::error(&files.color, &error))).ok()
    })
}
