//! Names the material at a point of the picture.

use super::{Wardrobe, dressing};
use crate::city::City;
use crate::frame::{Item, Model, Shading};
use crate::math::{Aabb, Ray, Shape};
use crate::world::Layers;

pub struct Legend {
    pub wardrobe: Wardrobe,
    /// The props that stand, and the name of each model.
    pub furniture: Vec<Item>,
    pub prop_names: Vec<String>,
}

impl Legend {
    /// What `ray` meets first, as `look.toml` would name it, and its district.
    pub fn name_along(&self, city: &City, ray: Ray) -> String {
        let Some(strike) = city.world.ray(ray, Layers::SOLID) else { return "The sky".into() };
        let props = self.furniture.iter().filter_map(|item| {
            let (Model::Prop(index), [min, max]) = (item.model, item.instance.bounds()) else {
                return None;
            };
            Some((
                ray.cast(&Shape::Box(Aabb::spanning(min.as_dvec3(), max.as_dvec3())))?.distance,
                index,
            ))
        });
        let prop = props
            .filter(|&(distance, _)| distance < strike.distance)
            .min_by(|a, b| a.0.total_cmp(&b.0));
        let piece = city.plan.pieces.iter().find(|piece| piece.shape == strike.solid.shape);
        let place = match (prop, piece) {
            (None, Some(piece)) => piece.shape.bounds().center(),
            _ => ray.at(prop.map_or(strike.distance, |(distance, _)| distance)),
        };
        let outfit = self.wardrobe.outfit_at(place);
        let name = match (prop, piece.map(|piece| dressing::finish(piece, outfit))) {
            (Some((_, index)), _) => &self.prop_names[usize::from(index)],
            (_, Some((Shading::Painted, _))) => "Paint",
            (_, Some((_, layers))) => {
                &outfit.names[usize::from(layers[usize::from(strike.normal.y > 0.7)])]
            }
            (_, None) if place.abs().max_element() > city.zoning.grid.shore() => {
                return "Beyond the city".into();
            }
            (_, None) => &outfit.names[usize::from(self.wardrobe.road_at(place))],
        };
        format!("{name}, in {}", self.wardrobe.quarter_at(place).key())
    }
}
