//! `grapnel export`: generates a city and saves it as a .glb file.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::choice::one_of;
use super::options::{self, CityOptions, LoadedLook, NamedLookOption};
use super::output;
use crate::assets::Problem;
use crate::export;
use crate::files;
use crate::render::Quality;
use crate::view::{self, CityStyle, MaterialTable, PropLayout, Viewpoint};

#[derive(Args)]
pub struct Arguments {
    /// A .glb file
    #[arg(long, value_name = "FILE", value_parser = glb_path)]
    out: PathBuf,
    #[command(flatten)]
    city: CityOptions,
    #[command(flatten)]
    look: NamedLookOption,
    /// The resolution of the texture maps, and the props' triangle budget
    #[arg(long, default_value = "high", value_parser = one_of::<Quality>())]
    quality: Quality,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let quality = arguments.quality;
    let LoadedLook { look, sky, surfaces, props, used, mut problems, .. } =
        arguments.look.load(quality.texture_size())?;
    let city = arguments.city.generate();
    let style =
        CityStyle::new(&city.plan, Some(city.id), surfaces.catalogue.clone().into(), look.contents);
    let layout = PropLayout::new(&city, &style, &props, quality.prop_triangles());
    let mut table = MaterialTable::new(&style);
    let to_sun = look.params.sunward(sky.light.sun_direction);
    let saved = style
        .city_look
        .cameras
        .iter()
        .map(|(name, camera)| (name.clone(), view::saved_eye(camera)));

    let districts = view::city_outline(&city.plan, &mut table, &layout);
    let warnings: Vec<_> =
        table.warnings().iter().map(|cause| Problem::warning(&look.path, cause)).collect();
    output::warn_of(&warnings);
    problems.extend(warnings);

    let export::Exported { bytes, nodes, meshes, materials } = export::to_glb(export::Contents {
        districts,
        surfaces: &surfaces,
        materials: &table.materials,
        props: layout.build_models(&props),
        sun: [to_sun, sky.light.sun_irradiance],
        cameras: saved.chain([("roof view".into(), Viewpoint::Roof.eye(&city, to_sun))]).collect(),
        credits: used.credits(),
    })?;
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
        "{}: {nodes} nodes share {meshes} meshes and {materials} materials, in {}",
        arguments.out.display(),
        output::megabytes(bytes.len() as u64)
    ))
}

fn glb_path(text: &str) -> Result<PathBuf, &'static str> {
    options::path_with(text, &["glb"]).ok_or("end the name with .glb")
}
