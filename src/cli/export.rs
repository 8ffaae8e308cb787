//! `grapnel export`: generates a city and saves it as a .glb file.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use serde_json::json;

use super::choice::one_of;
use super::options::{CityOptions, FolderOption};
use super::output;
use crate::assets::{ChangedAssets, Library};
use crate::export;
use crate::files;
use crate::render::Quality;
use crate::view::{self, DistrictMaterials};

#[derive(Args)]
pub struct Arguments {
    /// A .glb file
    #[arg(long, value_name = "FILE", value_parser = glb_path)]
    out: PathBuf,
    #[command(flatten)]
    city: CityOptions,
    #[command(flatten)]
    folder: FolderOption,
    /// The resolution of the texture maps, and the props' triangle budget
    #[arg(long, default_value = "high", value_parser = one_of::<Quality>())]
    quality: Quality,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (quality, cache) = (arguments.quality, files::cache_folder());
    let bake = view::bake_settings(quality.texture_size());
    let mut library = Library::new(arguments.folder.locate()?, bake, cache.as_deref());
    let ChangedAssets { surfaces, props, problems, .. } = library.refresh_without_sky();
    output::warn_of(&problems);
    let (surfaces, props) = surfaces.zip(props).context("the assets were not wholly read")?;
    let look_file = library.look_file;

    let city = arguments.city.generate();
    let district_materials =
        DistrictMaterials::new(&city.plan.districts, &surfaces.catalogue, &look_file);
    let placed_props =
        view::place_props(&city, &district_materials, &look_file, &props, quality.prop_triangles());
    let items = [
        view::items_for(city.plan.drawn_pieces(), &district_materials),
        placed_props.items,
        view::land(&city.plan, &district_materials),
    ]
    .concat();

    let export::Exported { bytes, nodes, meshes, materials } =
        export::to_glb(&items, &surfaces, &placed_props.models)?;
    files::write_atomically(&arguments.out, &bytes)?;
    if arguments.json {
        return output::print(json!({
            "nodes": nodes,
            "meshes": meshes,
            "materials": materials,
            "bytes": bytes.len(),
            "problems": output::problems_json(&problems),
        }));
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
