//! The screen-space passes, which work from the prepass: the light that the scene pass reads, and
//! the reflections that are added after it.

use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::ColorWrites;

use crate::frame::Effect;
use crate::render::binding_types::{SAMPLER, UNFILTERED_TEXTURE, texture};
use crate::render::draw_call::{DrawCall, Subject};
use crate::render::frame_encoder::FrameEncoder;
use crate::render::gpu::Gpu;
use crate::render::options::Options;
use crate::render::pass_spec::{PassSpec, target};
use crate::render::pipeline::{Pipeline, PipelineSpec};
use crate::render::scene_bindings::SceneBindings;
use crate::render::shaders::Shaders;
use crate::render::targets::{HDR_FORMAT, Targets};
use crate::render::textures;

/// Each effect that fills a channel of the screen-space light, with its pass's name and its shader.
const CHANNELS: [(Effect, &str, &str, ColorWrites); 3] = [
    (Effect::AmbientOcclusion, "ambient occlusion", "fragment_ambient_occlusion", ColorWrites::RED),
    (Effect::ContactShadows, "contact shadows", "fragment_contact_shadows", ColorWrites::GREEN),
    (Effect::Shafts, "shafts", "fragment_shafts", ColorWrites::BLUE),
];
/// The channels' values with their effects off.
const UNAFFECTED: wgpu::Color = wgpu::Color { r: 1.0, g: 1.0, b: 0.0, a: 0.0 };

pub struct ScreenPasses {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    channels: Vec<(&'static str, Pipeline)>,
    blur: Option<Pipeline>,
    reflections: Option<Pipeline>,
}

/// A pass cannot bind the texture that it draws into, so the blur has a group of its own.
pub struct ScreenInputs {
    main: wgpu::BindGroup,
    blur: wgpu::BindGroup,
}

impl ScreenPasses {
    pub fn new(gpu: &Gpu, options: Options, shaders: &Shaders) -> Self {
        let image = texture(wgpu::TextureViewDimension::D2);
        let entries = [
            &SceneBindings::COMMON_ENTRIES[..],
            &[UNFILTERED_TEXTURE, image, image, image, SAMPLER],
        ]
        .concat();
        let layout = gpu.bind_group_layout("screen", &entries);
        let pipeline = |fragment, write_mask| {
            PipelineSpec {
                write_mask,
                ..PipelineSpec::fullscreen(&shaders.screen, &layout, fragment, HDR_FORMAT)
            }
            .build(gpu, shaders)
        };
        let channels = CHANNELS.into_iter().filter(|channel| options.has(channel.0));
        Self {
            channels: channels
                .map(|(_, name, fragment, mask)| (name, pipeline(fragment, mask)))
                .collect(),
            blur: options
                .has_screen_light()
                .then(|| pipeline("fragment_screen_blur", ColorWrites::ALL)),
            reflections: options
                .has(Effect::Reflections)
                .then(|| pipeline("fragment_reflections", ColorWrites::ALL)),
            sampler: textures::clamp_sampler(gpu),
            layout,
        }
    }

    /// `common` are the resources of [`SceneBindings::COMMON_ENTRIES`].
    pub fn bind(
        &self,
        gpu: &Gpu,
        common: &[wgpu::BindingResource],
        targets: &Targets,
    ) -> ScreenInputs {
        let bind = |source| {
            let textures = [&targets.prepass_depth, &targets.geometry, source, &targets.mirror]
                .map(TextureView);
            gpu.bind_group(
                "screen",
                &self.layout,
                &[common, &textures, &[Sampler(&self.sampler)]].concat(),
            )
        };
        ScreenInputs { main: bind(&targets.unreflected), blur: bind(&targets.noisy_light) }
    }

    pub fn draw_light(&self, encoder: &mut FrameEncoder, inputs: &ScreenInputs, targets: &Targets) {
        for (index, (name, pipeline)) in self.channels.iter().enumerate() {
            let mut color = target(&targets.noisy_light, true);
            if index == 0 {
                color.ops.load = wgpu::LoadOp::Clear(UNAFFECTED);
            }
            fill(encoder, &PassSpec::post(name, color, &inputs.main), pipeline);
        }
        if let Some(blur) = &self.blur {
            fill(
                encoder,
                &PassSpec::post("screen blur", target(&targets.screen_light, false), &inputs.blur),
                blur,
            );
        }
    }

    pub fn draw_reflections(
        &self,
        encoder: &mut FrameEncoder,
        inputs: &ScreenInputs,
        targets: &Targets,
    ) {
        if let Some(reflections) = &self.reflections {
            fill(
                encoder,
                &PassSpec::post("reflections", target(&targets.hdr, false), &inputs.main),
                reflections,
            );
        }
    }
}

fn fill(encoder: &mut FrameEncoder, spec: &PassSpec, pipeline: &Pipeline) {
    encoder.pass(spec, &[DrawCall::fullscreen(Subject::Named(spec.name), pipeline)], None);
}
