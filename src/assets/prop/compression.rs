//! Decodes the buffer views of a model that meshopt has compressed.

use anyhow::{Result, bail, ensure};
use bytemuck::{cast_slice_mut, pod_collect_to_vec};
use serde::Deserialize;

use super::json::damaged;
use crate::assets::decode::check_memory;

pub const EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
/// The limit on all of a model's views together, once they are decoded.
const MAX_DECODED_BYTES: usize = 1 << 30;

/// Where a view's compressed bytes are, and how to decode them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CompressedView {
    buffer: usize,
    #[serde(default)]
    byte_offset: usize,
    byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

/// Whether `buffer` only stands in for compressed data, and so need not exist.
pub fn is_fallback(buffer: &gltf::Buffer) -> bool {
    EXTENSIONS
        .iter()
        .filter_map(|name| buffer.extension_value(name))
        .any(|it| it["fallback"] == true)
}

/// Returns the decoded bytes of each view, or `None` for a view that is not compressed.
pub fn decode_views(gltf: &gltf::Document, buffers: &[Vec<u8>]) -> Result<Vec<Option<Vec<u8>>>> {
    let mut total = 0_usize;
    let decode = |view: gltf::buffer::View| {
        let Some(json) = EXTENSIONS.iter().find_map(|name| view.extension_value(name)) else {
            return Ok(None);
        };
        let view = CompressedView::deserialize(json).map_err(damaged)?;
        let length = view.count.saturating_mul(view.byte_stride);
        total = total.saturating_add(length);
        ensure!(total <= MAX_DECODED_BYTES, "it unpacks to over the limit of 1 GiB; decimate it");
        check_memory(3 * length)?;
        let encoded = buffers
            .get(view.buffer)
            .and_then(|bytes| bytes.get(view.byte_offset..)?.get(..view.byte_length))
            .ok_or_else(|| damaged("compressed data is past its buffer's end"))?;
        view.decode(encoded).map(Some)
    };
    gltf.views().map(decode).collect()
}

impl CompressedView {
    /// meshopt aborts on a count or a stride that its mode does not allow, so each is matched here.
    fn decode(&self, encoded: &[u8]) -> Result<Vec<u8>> {
        let count = self.count;
        match (self.mode.as_str(), self.byte_stride) {
            ("ATTRIBUTES", stride @ 4..=256) if stride.is_multiple_of(4) => {
                let mut words = decode_vertices(encoded, count, stride)?;
                self.unfilter(&mut words)?;
                Ok(pod_collect_to_vec(&words))
            }
            ("TRIANGLES", 2) if count.is_multiple_of(3) => {
                flattened(meshopt::decode_index_buffer::<u16>(encoded, count))
            }
            ("TRIANGLES", 4) if count.is_multiple_of(3) => {
                flattened(meshopt::decode_index_buffer::<u32>(encoded, count))
            }
            ("INDICES", 2) => flattened(meshopt::decode_index_sequence::<u16>(encoded, count)),
            ("INDICES", 4) => flattened(meshopt::decode_index_sequence::<u32>(encoded, count)),
            _ => Err(damaged("compressed data has an invalid mode, stride or count")),
        }
    }

    fn unfilter(&self, words: &mut [u32]) -> Result<()> {
        match (self.filter.as_deref().unwrap_or("NONE"), self.byte_stride) {
            ("NONE", _) => {}
            ("OCTAHEDRAL", 4) => meshopt::decode_filter_oct::<i8>(cast_slice_mut(words)),
            ("OCTAHEDRAL", 8) => meshopt::decode_filter_oct::<i16>(cast_slice_mut(words)),
            ("QUATERNION", 8) => meshopt::decode_filter_quat(cast_slice_mut(words)),
            ("EXPONENTIAL", _) => meshopt::decode_filter_exp::<1>(cast_slice_mut(words)),
            ("COLOR", 4) => meshopt::decode_filter_color::<u8>(cast_slice_mut(words)),
            ("COLOR", 8) => meshopt::decode_filter_color::<u16>(cast_slice_mut(words)),
            _ => return Err(damaged("compressed data has an invalid filter")),
        }
        Ok(())
    }
}

/// The meshopt crate takes the stride from a type, so each stride needs a call of its own.
fn decode_vertices(encoded: &[u8], count: usize, stride: usize) -> Result<Vec<u32>> {
    macro_rules! by_words {
        ($($words:literal)*) => {
            match stride / 4 {
                $($words => flattened(meshopt::decode_vertex_buffer::<[u32; $words]>(encoded, count)),)*
                _ => bail!(
                    "its meshopt vertices are over 128 bytes each, which cannot be read; export it again with no compression"
                ),
            }
        };
    }
    by_words!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32)
}

fn flattened<T: bytemuck::Pod, U: bytemuck::Pod>(
    decoded: meshopt::Result<Vec<T>>,
) -> Result<Vec<U>> {
    Ok(pod_collect_to_vec(&decoded.map_err(damaged)?))
}
