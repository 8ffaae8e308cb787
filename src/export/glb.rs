//! The container: lists of JSON, and one buffer.

use anyhow::{Context, Result};
use serde_json::{Value, json};

pub struct Glb {
    root: Value,
    buffer: Vec<u8>,
}

/// OpenGL's numbers, which glTF keeps.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTICES: u32 = 34_962;
const INDICES: u32 = 34_963;

impl Default for Glb {
    fn default() -> Self {
        Self {
            root: json!({"asset": {"version": "2.0", "generator": concat!("Grapnel ", env!("CARGO_PKG_VERSION"))}, "scene": 0}),
            buffer: Vec::new(),
        }
    }
}

impl Glb {
    /// Returns its index in `list`.
    pub fn add(&mut self, list: &str, entry: Value) -> usize {
        match &mut self.root[list] {
            Value::Array(entries) => entries.push(entry),
            missing => *missing = json!([entry]),
        }
        self.count(list) - 1
    }

    pub fn count(&self, list: &str) -> usize {
        self.root[list].as_array().map_or(0, Vec::len)
    }

    /// With its bounds, which glTF asks of positions.
    pub fn attribute<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        let bound = |pick: fn(f32, f32) -> f32| {
            Value::from_iter((0..N).map(|axis| values.iter().map(|value| value[axis]).reduce(pick)))
        };
        let view = self.view(bytemuck::cast_slice(values.as_flattened()), Some(VERTICES));
        self.add("accessors", json!({"bufferView": view, "componentType": FLOAT, "count": values.len(), "type": format!("VEC{N}"), "min": bound(f32::min), "max": bound(f32::max)}))
    }

    pub fn indices(&mut self, indices: &[u32]) -> usize {
        let view = self.view(bytemuck::cast_slice(indices), Some(INDICES));
        self.add("accessors", json!({"bufferView": view, "componentType": UNSIGNED_INT, "count": indices.len(), "type": "SCALAR"}))
    }

    /// A reference to a new texture, for a material to hold.
    pub fn texture(&mut self, encoded: &[u8], format: image::ImageFormat) -> Value {
        let view = self.view(encoded, None);
        let image =
            self.add("images", json!({"bufferView": view, "mimeType": format.to_mime_type()}));
        json!({"index": self.add("textures", json!({"source": image}))})
    }

    pub fn finish(mut self) -> Result<Vec<u8>> {
        self.root["buffers"] = json!([{"byteLength": self.buffer.len()}]);
        let json = serde_json::to_vec(&self.root)?;
        u32::try_from(json.len() + self.buffer.len() + 64)
            .context("the city is too large for a .glb; use fewer --blocks")?;
        // The length is worked out as it is written.
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        Ok(gltf::Glb { header, json: json.into(), bin: Some(self.buffer.into()) }.to_vec()?)
    }

    fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        let mut view =
            json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.buffer.extend_from_slice(bytes);
        self.add("bufferViews", view)
    }
}

pub fn with_material(mut primitive: Value, material: usize) -> Value {
    primitive["material"] = material.into();
    primitive
}
