//! Names what a pixel shows: its draw, from the renderer, and its piece and material, from the city.

use std::fmt;

use anyhow::Result;
use glam::{UVec2, Vec2};

use super::GpuScene;
use crate::frame::{Frame, Instance, Shading};
use crate::render::{DrawRow, PixelReport};

#[derive(Clone, serde::Serialize)]
pub struct PixelDescription {
    /// The name and the index of the draw. They are `None` where no draw that is shown reaches.
    pub draw: Option<String>,
    pub index: Option<usize>,
    pub piece: Option<String>,
    pub material: Option<String>,
    /// The names of the draws that passed the depth test there, in order.
    pub history: Vec<String>,
}

impl GpuScene {
    /// `place` runs from (0, 0) at the picture's top left to (1, 1).
    pub fn describe_pixel(
        &mut self,
        frame: &Frame,
        size: UVec2,
        place: Vec2,
    ) -> Result<PixelDescription> {
        let PixelReport { history, draw, instance } =
            self.renderer.inspect_pixel(frame, size, place)?;
        let drawn = draw.as_ref().zip(instance);
        Ok(PixelDescription {
            piece: drawn.map(|(draw, instance)| self.describe_piece(draw, &instance)),
            material: drawn.and_then(|(draw, instance)| self.describe_material(draw, &instance)),
            index: draw.as_ref().map(|draw| draw.index),
            draw: draw.map(|draw| draw.name),
            history: history.into_iter().map(|draw| draw.name).collect(),
        })
    }

    fn describe_piece(&self, draw: &DrawRow, instance: &Instance) -> String {
        let Instance { center, size, .. } = instance;
        let shape = format!(
            "{} of {:.1} x {:.1} x {:.1} m at {:.0},{:.0},{:.0}",
            draw.mesh, size.x, size.y, size.z, center.x, center.y, center.z
        );
        match self.picker.owner_of(&self.city, instance) {
            Some(owner) => format!("{shape}; {owner}"),
            None => shape,
        }
    }

    fn describe_material(&self, draw: &DrawRow, instance: &Instance) -> Option<String> {
        let [side, top] = [instance.materials.side, instance.materials.top]
            .map(|it| self.renderer.material_name(it));
        let [red, green, blue, _] = instance.tint;
        Some(match draw.shading? {
            shading if shading.is_building() && side != top => {
                format!("{side}, with {top} on top")
            }
            Shading::Windows | Shading::Shops | Shading::Textured | Shading::Road => side.into(),
            Shading::Prop => draw.mesh.clone(),
            shading @ (Shading::Land | Shading::Water) => <&str>::from(shading).into(),
            shading => format!("{} #{red:02x}{green:02x}{blue:02x}", <&str>::from(shading)),
        })
    }
}

impl fmt::Display for PixelDescription {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Some((index, name)) = self.index.zip(self.draw.as_ref()) else {
            return write!(formatter, "No draw reaches this pixel");
        };
        write!(formatter, "Draw {index}: {name}")?;
        for (label, text) in [("Piece", &self.piece), ("Material", &self.material)] {
            text.iter().try_for_each(|text| write!(formatter, "\n{label}: {text}"))?;
        }
        write!(formatter, "\nShaded by: {}", self.history.join(", "))
    }
}
