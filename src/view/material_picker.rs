//! Finds the name of the material or prop that a ray from the camera hits.

use glam::DVec3;

use super::{DistrictMaterials, piece_items};
use crate::city::City;
use crate::frame::{Item, LEVEL, Model, Shading};
use crate::math::{Aabb, Ray, Shape};
use crate::world::Layers;

pub struct MaterialPicker {
    pub district_materials: DistrictMaterials,
    /// The placed props.
    pub placed_props: Vec<Item>,
    /// The name of each prop, by its index.
    pub prop_names: Vec<String>,
}

impl MaterialPicker {
    /// Describes the first thing that `ray` hits: its name in `look.toml`, and its district.
    pub fn name_along(&self, city: &City, ray: Ray) -> String {
        let strike = city.world.ray(ray, Layers::SOLID);
        let length = strike.as_ref().map_or(ray.length, |strike| strike.distance);
        if let Some((distance, prop)) = self.prop_along(Ray { length, ..ray }) {
            return self.located(&self.prop_names[usize::from(prop)], ray.at(distance));
        }
        let Some(strike) = strike else { return "The sky".into() };
        let piece = city.plan.pieces.iter().find(|piece| piece.shape == strike.solid.shape);
        let place = piece.map_or(ray.at(length), |piece| piece.shape.bounds().center());
        let catalogue = self.district_materials.catalogue_at(place);
        let layer = match piece.map(|piece| piece_items::shading_and_layers(piece, catalogue)) {
            Some((Shading::Painted | Shading::Steel, _)) => return self.located("Paint", place),
            Some((_, [_, top])) if strike.normal.y > LEVEL.into() => top,
            Some((_, [side, _])) => side,
            None if place.abs().max_element() > city.plan.half_width => {
                return "Beyond the city".into();
            }
            None if place.y < -1.0 => return "The water".into(),
            None => self.district_materials.road_at(place),
        };
        self.located(&catalogue.names[usize::from(layer)], place)
    }

    /// The distance to the first prop whose bounding box `ray` hits, and that prop's index.
    fn prop_along(&self, ray: Ray) -> Option<(f64, u16)> {
        let met = self.placed_props.iter().filter_map(|item| {
            let (Model::Prop(index), [min, max]) = (item.model, item.instance.bounds()) else {
                return None;
            };
            let bounds = Shape::Box(Aabb::spanning(min.as_dvec3(), max.as_dvec3()));
            Some((ray.cast(&bounds)?.distance, index))
        });
        met.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn located(&self, name: &str, place: DVec3) -> String {
        format!("{name}, in {}", self.district_materials.district_at(place).key())
    }
}
