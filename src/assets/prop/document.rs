//! Opens a glTF file, and reads the buffers and images that it refers to.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, ensure};
use base64::Engine;

use super::json::{self, damaged};
use super::{compression, download};
use crate::assets::baker::Warnings;
use crate::files;

pub struct Document {
    pub gltf: gltf::Document,
    pub path: PathBuf,
    /// The zip or folder that the model's URIs must stay inside.
    root: PathBuf,
    /// The buffer that is embedded in a .glb. It moves to `buffers` when they are loaded.
    blob: Option<Vec<u8>>,
    buffers: Vec<Vec<u8>>,
    /// The bytes of each view that is compressed in its buffer.
    decoded_views: Vec<Option<Vec<u8>>>,
}

impl Document {
    /// `loose` is the folder that the model was downloaded in, if that is in no assets folder.
    pub fn open(path: &Path, loose: Option<&Path>, warnings: &mut Warnings) -> Result<Self> {
        let (gltf, blob) = json::parse(&files::read_asset(path)?, warnings)
            .map_err(|cause| anyhow!("{}: {cause}", path.display()))?;
        Ok(Self {
            gltf,
            path: path.to_owned(),
            root: download::root_of(path, loose).to_owned(),
            blob,
            buffers: Vec::new(),
            decoded_views: Vec::new(),
        })
    }

    /// Returns the file's own path, and that of each file that it refers to.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        let json = self.gltf.as_json();
        let buffers = self.gltf.buffers().filter(|buffer| !compression::is_fallback(buffer));
        let uris = buffers
            .map(|buffer| &json.buffers[buffer.index()].uri)
            .chain(json.images.iter().map(|image| &image.uri));
        let external =
            uris.flatten().filter(|uri| !uri.starts_with("data:")).map(|uri| self.resolve(uri));
        [Ok(self.path.clone())].into_iter().chain(external).collect()
    }

    pub fn load_buffers(&mut self) -> Result<&Self> {
        self.files()?;
        for buffer in self.gltf.buffers() {
            if compression::is_fallback(&buffer) {
                self.buffers.push(Vec::new());
                continue;
            }
            let bytes = match buffer.source() {
                gltf::buffer::Source::Bin => self.blob.take().unwrap_or_default(),
                gltf::buffer::Source::Uri(uri) => self.read_uri(uri)?,
            };
            ensure!(bytes.len() >= buffer.length(), self.error(damaged("a buffer is too short")));
            self.buffers.push(bytes);
        }
        self.decoded_views = compression::decode_views(&self.gltf, &self.buffers)
            .map_err(|cause| self.error(cause))?;
        Ok(self)
    }

    /// Returns `None` if the view is past its buffer's end.
    pub fn view(&self, view: &gltf::buffer::View) -> Option<&[u8]> {
        let stored =
            || self.buffers.get(view.buffer().index())?.get(view.offset()..)?.get(..view.length());
        self.decoded_views.get(view.index())?.as_deref().or_else(stored)
    }

    /// Returns an image's bytes, and the path to name in errors.
    pub fn image(&self, image: gltf::Image) -> Result<(Cow<'_, [u8]>, PathBuf)> {
        match image.source() {
            gltf::image::Source::Uri { uri, .. } => {
                Ok((self.read_uri(uri)?.into(), self.resolve(uri).unwrap_or(self.path.clone())))
            }
            gltf::image::Source::View { view, .. } => {
                let past_end = || self.error(damaged("an image is past its buffer's end"));
                Ok((self.view(&view).ok_or_else(past_end)?.into(), self.path.clone()))
            }
        }
    }

    /// Puts the model's path before `cause`.
    pub fn error(&self, cause: Error) -> Error {
        anyhow!("{}: {cause}", self.path.display())
    }

    fn read_uri(&self, uri: &str) -> Result<Vec<u8>> {
        match uri.strip_prefix("data:").and_then(|data| data.split_once(',')) {
            Some((kind, data)) if kind.ends_with(";base64") => {
                base64::prelude::BASE64_STANDARD.decode(data).map_err(|it| self.error(damaged(it)))
            }
            Some((_, data)) => Ok(percent_encoding::percent_decode_str(data).collect()),
            None => files::read_asset(&self.resolve(uri)?)
                .map_err(|error| anyhow!("{error:#}. {} needs it", files::name_of(&self.path))),
        }
    }

    fn resolve(&self, uri: &str) -> Result<PathBuf> {
        download::resolve(&self.path, &self.root, uri)
    }
}
