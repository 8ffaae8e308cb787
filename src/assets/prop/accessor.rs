//! Reads a glTF accessor of any component type as floats. The gltf crate's own readers take no
//! quantised or compressed data, and panic on a type that they do not expect.

use anyhow::{Result, ensure};
use gltf::Accessor;
use gltf::accessor::DataType;
use gltf::accessor::sparse::IndexType;

use super::document::Document;
use super::json::damaged;

/// Four numbers for each corner of a million triangles. Every index below this is exact as a float.
const MAX_NUMBERS: usize = 12_000_000;

impl Document {
    /// Reads an accessor that has `N` numbers in each element.
    pub fn read<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f32; N]>> {
        self.elements(accessor, accessor.normalized())
    }

    /// Like [`Self::read`], for colours. Integers are always fractions of their largest value.
    pub fn read_fractions<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f32; N]>> {
        self.elements(accessor, true)
    }

    fn elements<const N: usize>(
        &self,
        accessor: &Accessor,
        is_normalized: bool,
    ) -> Result<Vec<[f32; N]>> {
        let (kind, count) = (accessor.data_type(), accessor.count());
        ensure!(
            count <= MAX_NUMBERS / N,
            "a mesh has more vertices than the limit of a million triangles allows; decimate it"
        );
        let element = |bytes: &[u8]| -> [f32; N] {
            std::array::from_fn(|index| number(&bytes[index * kind.size()..], kind, is_normalized))
        };
        let read = || {
            let size =
                Some(N * kind.size()).filter(|_| accessor.dimensions().multiplicity() == N)?;
            let mut elements = match accessor.view() {
                Some(view) => {
                    self.slices(&view, accessor.offset(), size, count)?.map(element).collect()
                }
                None => vec![[0.0; N]; count],
            };
            if let Some(sparse) = accessor.sparse() {
                let (indices, values) = (sparse.indices(), sparse.values());
                let index_kind = match indices.index_type() {
                    IndexType::U8 => DataType::U8,
                    IndexType::U16 => DataType::U16,
                    IndexType::U32 => DataType::U32,
                };
                let places = self.slices(
                    &indices.view(),
                    indices.offset(),
                    index_kind.size(),
                    sparse.count(),
                )?;
                let values = self.slices(&values.view(), values.offset(), size, sparse.count())?;
                for (place, value) in places.zip(values) {
                    *elements.get_mut(number(place, index_kind, false) as usize)? = element(value);
                }
            }
            Some(elements)
        };
        read().ok_or_else(|| {
            damaged(format_args!("accessor {} does not fit its data", accessor.index()))
        })
    }

    /// The bytes from the start of each of `count` elements, which are `size` bytes long. Returns
    /// `None` if they are not all in the view.
    fn slices<'a>(
        &'a self,
        view: &gltf::buffer::View,
        offset: usize,
        size: usize,
        count: usize,
    ) -> Option<impl Iterator<Item = &'a [u8]> + use<'a>> {
        let stride = Some(view.stride().unwrap_or(size)).filter(|&stride| stride >= size)?;
        let length = count.checked_sub(1)?.checked_mul(stride)?.checked_add(size)?;
        Some(self.view(view)?.get(offset..)?.get(..length)?.chunks(stride))
    }
}

/// The number at the start of `bytes`.
fn number(bytes: &[u8], kind: DataType, is_normalized: bool) -> f32 {
    let pair = || [bytes[0], bytes[1]];
    let word = || [bytes[0], bytes[1], bytes[2], bytes[3]];
    let (value, largest) = match kind {
        DataType::I8 => (bytes[0].cast_signed().into(), i8::MAX.into()),
        DataType::U8 => (bytes[0].into(), u8::MAX.into()),
        DataType::I16 => (i16::from_le_bytes(pair()).into(), i16::MAX.into()),
        DataType::U16 => (u16::from_le_bytes(pair()).into(), u16::MAX.into()),
        DataType::U32 => (u32::from_le_bytes(word()) as f32, u32::MAX as f32),
        DataType::F32 => return f32::from_le_bytes(word()),
    };
    if is_normalized { f32::max(value / largest, -1.0) } else { value }
}
