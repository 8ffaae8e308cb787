//! The WGSL source text: compiled into the binary, or replaced by the user's files and validated.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use wgpu::naga;

#[derive(Clone)]
pub struct Sources {
    /// The shaders of everything that is drawn in the world.
    pub(super) scene: ModuleSource,
    /// The shaders of the passes that work from the prepass.
    pub(super) screen: ModuleSource,
    /// The compute shader that gathers a frame's instances.
    pub(super) gather: ModuleSource,
    /// The shaders of bloom and the tone map.
    pub(super) post: ModuleSource,
    /// The shaders of the frame debugger.
    pub(super) debug: ModuleSource,
}

/// WGSL has no imports, so a shader module is several files joined end to end.
#[derive(Clone)]
pub(super) struct ModuleSource {
    /// The path and text of each file.
    pub files: Vec<(PathBuf, Cow<'static, str>)>,
}

/// Includes the named files from shaders/.
macro_rules! include_module {
    ($($name:ident)*) => {
        ModuleSource {
            files: vec![$((
                concat!(stringify!($name), ".wgsl").into(),
                include_str!(concat!("../../shaders/", stringify!($name), ".wgsl")).into(),
            )),*],
        }
    };
}

impl Default for Sources {
    fn default() -> Self {
        Self {
            scene: include_module!(
                switches common hash uniforms globals
                sky fog shadow_map shadow brdf light street_light lights screen_lookup
                reflection wet output
                face scan weathering facade glass behind_glass blinds room furniture sign
                instance animation prepass character painted paint_wear textured steel poster props
                road water far_land hills ground
                wires sprites
            ),
            screen: include_module!(switches common hash uniforms shadow_map screen screen_light screen_reflection),
            gather: include_module!(gather),
            post: include_module!(switches common hash bloom motion_blur tonemap),
            debug: include_module!(switches common hash uniforms globals instance flat texture_view),
        }
    }
}

impl Sources {
    /// The name and the text of each file.
    pub fn files(&self) -> BTreeMap<&Path, &str> {
        let files = [&self.scene, &self.screen, &self.gather, &self.post, &self.debug]
            .into_iter()
            .flat_map(|module| &module.files);
        files.map(|(name, text)| (name.as_path(), text.as_ref())).collect()
    }

    /// Calls `replacement` with each file's name. Where it returns a path and a text, that text
    /// replaces the compiled-in file. An error in the WGSL names its file and line.
    pub fn replacing(
        mut replacement: impl FnMut(&Path) -> Result<Option<(PathBuf, String)>>,
    ) -> Result<Self> {
        let mut sources = Self::default();
        for module in [
            &mut sources.scene,
            &mut sources.screen,
            &mut sources.gather,
            &mut sources.post,
            &mut sources.debug,
        ] {
            for file in &mut module.files {
                if let Some((path, text)) = replacement(&file.0)? {
                    *file = (path, (text + "\n").into());
                }
            }
            module.validate()?;
        }
        Ok(sources)
    }
}

impl ModuleSource {
    pub fn text(&self) -> String {
        self.files.iter().map(|(_, text)| text.as_ref()).collect()
    }

    /// Parses and validates the module with naga.
    pub fn validate(&self) -> Result<(naga::Module, naga::valid::ModuleInfo)> {
        let text = self.text();
        let module = naga::front::wgsl::parse_str(&text)
            .map_err(|error| self.error_at(error.location(&text), error.message()))?;
        let mut validator = naga::valid::Validator::new(
            naga::valid::ValidationFlags::all(),
            naga::valid::Capabilities::all(),
        );
        let info = validator.validate(&module).map_err(|error| {
            // The last span is the innermost, and so the nearest to the mistake.
            let location = error.spans().last().map(|(span, _)| span.location(&text));
            self.error_at(location, &format!("{:#}", anyhow::Error::new(error.into_inner())))
        })?;
        Ok((module, info))
    }

    /// Turns a location in the joined text into an error that names a file and a line.
    fn error_at(&self, location: Option<naga::SourceLocation>, cause: &str) -> anyhow::Error {
        let mut line = location.map_or(1, |location| location.line_number as usize);
        for (path, text) in &self.files {
            match line.saturating_sub(text.lines().count()) {
                0 => return anyhow!("{}, line {line}: {cause}", path.display()),
                remaining => line = remaining,
            }
        }
        anyhow!("at the end of the shaders: {cause}; look for a missing bracket")
    }
}
