//! The resources that stay on the GPU from frame to frame: the sky, the surfaces, the city, the
//! props and the signs. Each can be uploaded on another thread, and then swapped in between two
//! frames. They know nothing of the passes that read them.

mod city;
mod signs;
mod sky;
mod surfaces;

pub use city::CityMaps;
pub use signs::SignMap;
pub use sky::SkyMaps;
pub use surfaces::SurfaceMaps;

use super::prop_meshes::PropMeshes;

pub struct Resident {
    pub sky: SkyMaps,
    pub surfaces: SurfaceMaps,
    pub city: CityMaps,
    pub props: PropMeshes,
    pub signs: SignMap,
}

/// Replacements for the resident resources. A resource that has not changed is `None`.
#[derive(Default)]
pub struct Swap {
    pub sky: Option<SkyMaps>,
    pub surfaces: Option<SurfaceMaps>,
    pub city: Option<CityMaps>,
    pub props: Option<PropMeshes>,
    pub signs: Option<SignMap>,
    /// Set if the new city has the shapes of the old, so that its shadows need not be drawn again.
    pub keeps_shadows: bool,
}

impl Swap {
    /// Returns a full set of resources, or `None` if any is missing.
    pub fn whole(self) -> Option<Resident> {
        Some(Resident {
            sky: self.sky?,
            surfaces: self.surfaces?,
            city: self.city?,
            props: self.props?,
            signs: self.signs?,
        })
    }

    pub(super) fn apply(self, to: &mut Resident) {
        if let Some(sky) = self.sky {
            to.sky = sky;
        }
        if let Some(surfaces) = self.surfaces {
            to.surfaces = surfaces;
        }
        if let Some(city) = self.city {
            to.city = city;
        }
        if let Some(props) = self.props {
            to.props = props;
        }
        if let Some(signs) = self.signs {
            to.signs = signs;
        }
    }
}
