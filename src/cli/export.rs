//! `grapnel export`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use glam::{DVec3, Vec3};
use serde_json::json;

use super::options::{CityOptions, FolderOption};
use super::output;
use crate::assets::{Bake, Bakery, Direction, Inventory, Surfaces, prop};
use crate::frame::{Instance, Item, Model, Shading};
use crate::render::Quality;
use crate::view::{self, Wardrobe};
use crate::{export, files};

#[derive(Args)]
pub struct Arguments {
    /// A .glb file
    #[arg(long, value_name = "FILE", value_parser = glb_path)]
    out: PathBuf,
    #[command(flatten)]
    city: CityOptions,
    #[command(flatten)]
    folder: FolderOption,
    /// The size of the maps, and the props' triangles
    #[arg(long, default_value = "high")]
    quality: Quality,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (folder, quality, mut bakery) = (
        arguments.folder.locate()?,
        arguments.quality,
        Bakery::caching_in(files::cache_folder().as_deref()),
    );
    let inventory = Inventory::of_folder(&folder, &mut bakery.problems);
    let direction = Direction::read(&folder, &inventory, &mut bakery.problems).unwrap_or_default();
    let bake = Bake { size: quality.texture_size(), storey: view::STOREY, fold_variance: true };
    let (surfaces, props) = (
        Surfaces::bake(&inventory.scans, bake, &mut bakery),
        prop::load_all(&inventory.props, bake.size, &mut bakery),
    );
    bakery.problems.iter().for_each(output::tell);

    let city = arguments.city.generate();
    let wardrobe = Wardrobe::new(&city.zoning, &surfaces.catalogue, &direction);
    let furniture = view::furnish(&city, &wardrobe, &direction, &props, quality.prop_triangles());
    // The game draws the roads with no mesh.
    let island = Vec3::splat(2.0 * city.zoning.grid.shore() as f32).with_y(1.0);
    let roads = Instance {
        materials: [wardrobe.road_at(DVec3::ZERO); 2],
        ..Instance::new(Vec3::NEG_Y * 0.5, island, [255; 3])
    };
    let items = [
        view::dressed(&city.plan.pieces, &wardrobe),
        furniture.items,
        vec![Item { shading: Shading::Textured, model: Model::Box, instance: roads }],
    ]
    .concat();

    let export::Exported { bytes, nodes, meshes, materials } =
        export::glb(&items, &surfaces, &furniture.models)?;
    files::write_atomically(&arguments.out, &bytes)?;
    if arguments.json {
        return output::print(
            json!({"nodes": nodes, "meshes": meshes, "materials": materials, "bytes": bytes.len()}),
        );
    }
    output::print(format_args!(
        "{}: {nodes} nodes share {meshes} meshes and {materials} materials, in {:.1} MB",
        arguments.out.display(),
        bytes.len() as f64 / 1e6
    ))
}

fn glb_path(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text))
        .filter(|path| files::has_extension(path, &["glb"]))
        .ok_or("end the name with .glb")
}
