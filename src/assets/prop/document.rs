//! Opens and validates a glTF file, and reads the buffers and images that it refers to.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, bail, ensure};
use base64::Engine;

use crate::files;

pub struct Document {
    pub gltf: gltf::Document,
    pub path: PathBuf,
    /// The buffer that is embedded in a .glb. It moves to `buffers` when they are loaded.
    blob: Option<Vec<u8>>,
    buffers: Vec<Vec<u8>>,
}

impl Document {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = files::read_asset(path)?;
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let gltf::Gltf { document, blob } = gltf::Gltf::from_slice_without_validation(bytes)
            .map_err(|cause| damaged(path, cause))?;
        let mut json = document.into_json();

        // The model is still usable without extensions for materials or lights.
        let is_harmless = |name: &String| {
            ["KHR_materials_", "KHR_lights_", "KHR_texture_transform"]
                .iter()
                .any(|start| name.starts_with(start))
        };
        if let Some(needed) = json.extensions_required.drain(..).find(|name| !is_harmless(name)) {
            bail!(
                "{}: it needs {}, which cannot be read; export it again with no compression",
                path.display(),
                needed.escape_debug()
            );
        }
        // The gltf crate does not validate the next two things, and can panic on them.
        let mut accessors = json
            .meshes
            .iter()
            .flat_map(|mesh| &mesh.primitives)
            .flat_map(|primitive| primitive.attributes.values());
        ensure!(
            accessors.all(|accessor| accessor.value() < json.accessors.len()),
            damaged(path, "a mesh has no data")
        );
        let has_source = |image: &gltf::json::Image| {
            if image.buffer_view.is_some() {
                image.mime_type.is_some()
            } else {
                image.uri.is_some()
            }
        };
        ensure!(json.images.iter().all(has_source), damaged(path, "an image has no data"));

        let gltf = gltf::Document::from_json(json).map_err(|cause| damaged(path, cause))?;
        Ok(Self { gltf, path: path.to_owned(), blob, buffers: Vec::new() })
    }

    /// Returns the file's own path, and that of each file that it refers to.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        let json = self.gltf.as_json();
        let uris = json
            .buffers
            .iter()
            .map(|buffer| &buffer.uri)
            .chain(json.images.iter().map(|image| &image.uri));
        let external =
            uris.flatten().filter(|uri| !uri.starts_with("data:")).map(|uri| self.resolve(uri));
        [Ok(self.path.clone())].into_iter().chain(external).collect()
    }

    pub fn load_buffers(&mut self) -> Result<&Self> {
        self.files()?;
        for buffer in self.gltf.buffers() {
            let bytes = match buffer.source() {
                gltf::buffer::Source::Bin => self.blob.take().unwrap_or_default(),
                gltf::buffer::Source::Uri(uri) => self.read_uri(uri)?,
            };
            ensure!(bytes.len() >= buffer.length(), damaged(&self.path, "a buffer is too short"));
            self.buffers.push(bytes);
        }
        Ok(self)
    }

    pub fn buffer(&self, buffer: gltf::Buffer) -> Option<&[u8]> {
        self.buffers.get(buffer.index()).map(Vec::as_slice)
    }

    /// Returns an image's bytes, and the path to name in errors.
    pub fn image(&self, image: gltf::Image) -> Result<(Cow<'_, [u8]>, PathBuf)> {
        match image.source() {
            gltf::image::Source::Uri { uri, .. } => {
                Ok((self.read_uri(uri)?.into(), self.resolve(uri).unwrap_or(self.path.clone())))
            }
            gltf::image::Source::View { view, .. } => {
                let bytes = self
                    .buffer(view.buffer())
                    .and_then(|bytes| bytes.get(view.offset()..)?.get(..view.length()));
                Ok((
                    bytes
                        .ok_or_else(|| damaged(&self.path, "an image is past its buffer's end"))?
                        .into(),
                    self.path.clone(),
                ))
            }
        }
    }

    fn read_uri(&self, uri: &str) -> Result<Vec<u8>> {
        match uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
            Some((_, data)) => base64::prelude::BASE64_STANDARD
                .decode(data)
                .map_err(|cause| damaged(&self.path, cause)),
            None => files::read_asset(&self.resolve(uri)?)
                .map_err(|error| anyhow!("{error:#}. {} needs it", files::name_of(&self.path))),
        }
    }

    /// Converts a relative URI to a path, and refuses one that leaves the model's folder.
    fn resolve(&self, uri: &str) -> Result<PathBuf> {
        let inner = files::safe_relative_path(
            &percent_encoding::percent_decode_str(uri).decode_utf8_lossy(),
        );
        let external = || {
            anyhow!(
                "{}: it refers to {:?}, which is outside its folder; export it again as a .glb",
                self.path.display(),
                uri.chars().take(80).collect::<String>()
            )
        };
        Ok(self.path.with_file_name(inner.ok_or_else(external)?))
    }
}

fn damaged(path: &Path, cause: impl Display) -> Error {
    anyhow!(
        "{}: the model is damaged or cut short ({cause}); export or download it again",
        path.display()
    )
}
