//! What stays on the GPU from frame to frame, in four parts. Any part can be made on another thread,
//! and then swapped in between two frames.

mod city;
mod props;
mod sky;
mod surfaces;

pub use city::CityMaps;
pub use props::PropMeshes;
pub use sky::SkyMaps;
pub use surfaces::SurfaceMaps;

pub struct Resident {
    pub sky: SkyMaps,
    pub surfaces: SurfaceMaps,
    pub city: CityMaps,
    pub props: PropMeshes,
}

/// The parts that have changed.
#[derive(Default)]
pub struct Swap {
    pub sky: Option<SkyMaps>,
    pub surfaces: Option<SurfaceMaps>,
    pub city: Option<CityMaps>,
    pub props: Option<PropMeshes>,
}

impl Swap {
    /// `None` unless it has every part.
    pub fn whole(self) -> Option<Resident> {
        Some(Resident {
            sky: self.sky?,
            surfaces: self.surfaces?,
            city: self.city?,
            props: self.props?,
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
    }
}
