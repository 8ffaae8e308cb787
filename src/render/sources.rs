//! The WGSL's text: compiled in, or replaced and checked.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use wgpu::naga;

#[derive(Clone)]
pub struct Sources {
    /// Everything that is drawn in the world.
    pub(super) scene: Module,
    /// Bloom and the tone map.
    pub(super) post: Module,
}

/// Files that are joined end to end, each with its path.
#[derive(Clone)]
pub(super) struct Module(Vec<(PathBuf, Cow<'static, str>)>);

macro_rules! module {
    ($($name:ident)*) => {
        Module(vec![$((concat!(stringify!($name), ".wgsl").into(), include_str!(concat!("../../shaders/", stringify!($name), ".wgsl")).into())),*])
    };
}

impl Default for Sources {
    fn default() -> Self {
        Self {
            scene: module!(common globals sky shadow light mirror face weathering window pane room sign pieces props water country ground wires sprites),
            post: module!(common bloom tonemap),
        }
    }
}

impl Sources {
    /// With the text that `replacement` gives for a file's name, and its path, in place of what is
    /// compiled in. An error gives its file and line.
    pub fn replacing(
        mut replacement: impl FnMut(&Path) -> Result<Option<(PathBuf, String)>>,
    ) -> Result<Self> {
        let mut sources = Self::default();
        for module in [&mut sources.scene, &mut sources.post] {
            for file in &mut module.0 {
                if let Some((path, text)) = replacement(&file.0)? {
                    *file = (path, (text + "\n").into());
                }
            }
            module.check()?;
        }
        Ok(sources)
    }
}

impl Module {
    pub fn text(&self) -> String {
        self.0.iter().map(|(_, text)| text.as_ref()).collect()
    }

    fn check(&self) -> Result<()> {
        let text = self.text();
        let parsed = naga::front::wgsl::parse_str(&text)
            .map_err(|error| self.fault(error.location(&text), error.message()))?;
        let mut validator = naga::valid::Validator::new(
            naga::valid::ValidationFlags::all(),
            naga::valid::Capabilities::all(),
        );
        validator.validate(&parsed).map(drop).map_err(|error| {
            // The last span is the innermost.
            let place = error.spans().last().map(|(span, _)| span.location(&text));
            self.fault(place, &format!("{:#}", anyhow::Error::new(error.into_inner())))
        })
    }

    fn fault(&self, place: Option<naga::SourceLocation>, cause: &str) -> anyhow::Error {
        let mut line = place.map_or(1, |place| place.line_number as usize);
        for (path, text) in &self.0 {
            match line.saturating_sub(text.lines().count()) {
                0 => return anyhow!("{}, line {line}: {cause}", path.display()),
                further => line = further,
            }
        }
        anyhow!("at the end of the shaders: {cause}; look for a missing bracket")
    }
}
