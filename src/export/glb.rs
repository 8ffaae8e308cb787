//! Builds a binary glTF file: the JSON document, and the one buffer that holds all its data.

use anyhow::{Context, Result};
use gltf::json::accessor::{ComponentType, GenericComponentType, Type};
use gltf::json::buffer::{Target, View};
use gltf::json::image::MimeType;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Buffer, Image, Index, Root, Texture, Value};

/// More than the file's header, chunk headers and padding take (bytes).
const MAX_FRAMING_BYTES: usize = 64;

#[derive(Default)]
pub struct GlbBuilder {
    pub root: Root,
    buffer: Vec<u8>,
}

impl GlbBuilder {
    /// Adds a vertex attribute of two, three or four floats, with the bounds that glTF requires of
    /// positions. Returns `None` for an empty list, which glTF does not allow.
    pub fn add_attribute<const N: usize>(
        &mut self,
        values: &[[f32; N]],
    ) -> Option<Index<Accessor>> {
        if values.is_empty() {
            return None;
        }
        let bound = |pick: fn(f32, f32) -> f32| {
            Value::from_iter((0..N).map(|axis| values.iter().map(|value| value[axis]).reduce(pick)))
        };
        let vector = const { [Type::Vec2, Type::Vec3, Type::Vec4][N - 2] };
        let bytes = bytemuck::cast_slice(values.as_flattened());
        let view = self.add_view(bytes, Some(Target::ArrayBuffer));
        Some(self.root.push(Accessor {
            min: Some(bound(f32::min)),
            max: Some(bound(f32::max)),
            ..accessor(view, values.len(), vector, ComponentType::F32)
        }))
    }

    pub fn add_indices(&mut self, indices: &[u32]) -> Index<Accessor> {
        let view = self.add_view(bytemuck::cast_slice(indices), Some(Target::ElementArrayBuffer));
        self.root.push(accessor(view, indices.len(), Type::Scalar, ComponentType::U32))
    }

    /// Adds a texture whose image is the file `encoded`.
    pub fn add_texture(
        &mut self,
        name: String,
        encoded: &[u8],
        format: image::ImageFormat,
    ) -> Index<Texture> {
        let view = self.add_view(encoded, None);
        let source = self.root.push(Image {
            buffer_view: Some(view),
            mime_type: Some(MimeType(format.to_mime_type().into())),
            uri: None,
            name: Some(name),
            extensions: None,
            extras: Default::default(),
        });
        self.root.push(Texture {
            source,
            sampler: None,
            name: None,
            extensions: None,
            extras: Default::default(),
        })
    }

    pub fn use_extension(&mut self, name: &str) {
        if self.root.extensions_used.iter().all(|used| used != name) {
            self.root.extensions_used.push(name.into());
        }
    }

    /// Returns the bytes of the .glb file.
    pub fn finish(mut self) -> Result<Vec<u8>> {
        self.root.asset.generator = Some(concat!("Grapnel ", env!("CARGO_PKG_VERSION")).into());
        self.root.push(Buffer {
            byte_length: self.buffer.len().into(),
            uri: None,
            name: None,
            extensions: None,
            extras: Default::default(),
        });
        let json = self.root.to_vec()?;
        u32::try_from(json.len() + self.buffer.len() + MAX_FRAMING_BYTES)
            .context("the city is too large for a .glb; use fewer --blocks")?;
        // `Glb::to_vec` works out the length itself.
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        Ok(gltf::Glb { header, json: json.into(), bin: Some(self.buffer.into()) }.to_vec()?)
    }

    /// Appends `bytes` to the buffer, at the four-byte alignment that floats need.
    fn add_view(&mut self, bytes: &[u8], target: Option<Target>) -> Index<View> {
        let offset = self.buffer.len().next_multiple_of(4);
        self.buffer.resize(offset, 0);
        self.buffer.extend_from_slice(bytes);
        self.root.push(View {
            buffer: Index::new(0),
            byte_offset: Some(offset.into()),
            byte_length: bytes.len().into(),
            byte_stride: None,
            target: target.map(Valid),
            name: None,
            extensions: None,
            extras: Default::default(),
        })
    }
}

/// Describes the whole of `view` as `count` tightly packed elements.
fn accessor(view: Index<View>, count: usize, element: Type, component: ComponentType) -> Accessor {
    Accessor {
        buffer_view: Some(view),
        byte_offset: None,
        count: count.into(),
        type_: Valid(element),
        component_type: Valid(GenericComponentType(component)),
        normalized: false,
        min: None,
        max: None,
        sparse: None,
        name: None,
        extensions: None,
        extras: Default::default(),
    }
}
