//! Translates every entry point as Direct3D 12 and Metal would, which no test here can run on.

use naga::back::pipeline_constants::process_overrides;
use naga::back::{hlsl, msl};
use strum::VariantArray;

use crate::render::options::Options;
use crate::render::quality::Quality;
use crate::render::shaders::overrides;
use crate::render::sources::Sources;

#[test]
fn every_shader_translates_to_hlsl_and_msl_at_every_quality() {
    let Sources { scene, screen, gather, post, debug } = Sources::default();
    for (module, info) in [scene, screen, gather, post, debug].map(|it| it.validate().unwrap()) {
        for &quality in Quality::VARIANTS {
            let options = Options::for_stills(quality);
            let values = overrides(options, 1).into_iter().filter(|_| !module.overrides.is_empty());
            let values = values.map(|(name, value)| (name.into(), value)).collect();
            let (module, info) = process_overrides(&module, &info, None, &values).unwrap();

            let (mut text, hlsl_options, pipeline) =
                (String::new(), hlsl::Options::default(), hlsl::PipelineOptions::default());
            let reflection = hlsl::Writer::new(&mut text, &hlsl_options, &pipeline)
                .write(&module, &info, None)
                .unwrap();
            assert_eq!(
                reflection.entry_point_names.iter().flatten().count(),
                module.entry_points.len()
            );

            let msl_options = msl::Options { lang_version: (2, 4), ..Default::default() };
            let (_, reflection) =
                msl::write_string(&module, &info, &msl_options, &Default::default()).unwrap();
            assert_eq!(
                reflection.entry_point_names.iter().flatten().count(),
                module.entry_points.len()
            );
        }
    }
}
