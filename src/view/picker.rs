//! Finds the surface or the prop that a ray from the camera hits.

use glam::{DVec3, Vec3};

use super::city_style::Surface;
use super::material_table::surface_kinds;
use super::{CityStyle, PropLayout};
use crate::assets::look::{DistrictName, SurfaceKind};
use crate::city::{City, Finish, Form, Piece};
use crate::frame::{Instance, Item, LEVEL, Model};
use crate::math::{Aabb, Beam, Ray, Shape};
use crate::world::Layers;

/// What the scene was last built from.
pub struct Picker {
    pub style: CityStyle,
    pub props: PropLayout,
}

/// A point on the city itself, and not on a prop.
#[derive(Clone, Copy)]
pub struct SurfaceHit {
    pub point: DVec3,
    pub normal: DVec3,
    /// `None` on the ground and the water.
    piece: Option<Piece>,
}

#[derive(Clone)]
pub enum Picked {
    Sky,
    Surface(SurfaceHit),
    /// A prop that the look places, by its name there.
    Placed(String),
    /// A scattered copy of the prop with this name.
    Scattered(String, DistrictName),
}

/// What a look can change about a surface.
pub struct EditableSurface {
    pub kind: SurfaceKind,
    pub district: DistrictName,
    pub building: Option<String>,
    pub surface: Surface,
}

impl Picker {
    pub fn pick(&self, city: &City, ray: Ray) -> Picked {
        let hit = surface_along(city, ray);
        let ray = Ray { length: hit.map_or(ray.length, |it| it.point.distance(ray.origin)), ..ray };
        let placed = self.props.placed.iter().map(|(name, item)| (Some(name), item));
        let props = placed.chain(self.props.scattered.iter().map(|item| (None, item)));
        let met =
            props.filter_map(|it| Some((ray.cast(&oriented_box(&it.1.instance))?.distance, it)));
        match met.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, (Some(name), _))) => Picked::Placed(name.clone()),
            Some((distance, (None, item))) => Picked::Scattered(
                self.model_name(item).into(),
                self.style.district_at(ray.at(distance)),
            ),
            None => hit.map_or(Picked::Sky, Picked::Surface),
        }
    }

    /// Returns `None` for paint, water and whatever else has no scan.
    pub fn editable(&self, city: &City, hit: &SurfaceHit) -> Option<EditableSurface> {
        let (kind, site) = match &hit.piece {
            Some(piece) => {
                let kind = surface_kinds(piece.finish)?[usize::from(hit.normal.y > LEVEL.into())];
                (kind, self.style.site_of(piece))
            }
            None if hit.point.y < -1.0 || is_beyond(city, hit) => return None,
            None => (SurfaceKind::Roads, self.style.road_site(hit.point)),
        };
        let (district, building) = (site.district, site.building.map(String::from));
        Some(EditableSurface { kind, district, building, surface: self.style.surface(kind, site) })
    }

    /// The name of what was picked, as a look has it, and its district.
    pub fn describe(&self, city: &City, picked: &Picked) -> String {
        let (name, district) = match picked {
            Picked::Sky => return "The sky".into(),
            Picked::Scattered(name, district) => (name.as_str(), *district),
            Picked::Placed(name) => {
                let Some(item) = self.placed_item(name) else { return name.clone() };
                (self.model_name(item), self.style.district_at(item.instance.center.as_dvec3()))
            }
            Picked::Surface(hit) => match (self.editable(city, hit), hit.piece) {
                (Some(it), _) => (&*self.style.catalogue.entry(it.surface.layer).name, it.district),
                (None, Some(piece)) => {
                    let lawn = &self.style.catalogue.entry(self.style.catalogue.lawn).name;
                    let name = if piece.finish == Finish::Lawn { lawn } else { "Paint" };
                    (name, self.style.site_of(&piece).district)
                }
                (None, None) if is_beyond(city, hit) => return "Beyond the city".into(),
                (None, None) => return "The water".into(),
            },
        };
        format!("{name}, in {}", district.key())
    }

    /// The piece of the plan that `instance` draws, or a part of, with its building and its district.
    pub fn owner_of(&self, city: &City, instance: &Instance) -> Option<String> {
        /// A panel lies on the surface of its piece, give or take this much (m).
        const MARGIN: f64 = 0.05;
        let center = instance.center.as_dvec3();
        let holds = |(_, piece): &(usize, &Piece)| {
            piece.variation == instance.variation
                && piece.shape.bounds().overlaps(&Aabb::around(center, DVec3::splat(MARGIN)))
        };
        let distance =
            |(_, piece): &(usize, &Piece)| piece.shape.bounds().center().distance(center);
        let (index, piece) = city
            .plan
            .drawn_pieces()
            .enumerate()
            .filter(holds)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let site = self.style.site_of(piece);
        let building = site.building.map(|name| format!(" of building {name}")).unwrap_or_default();
        Some(format!("piece {index}{building}, in {}", site.district.key()))
    }

    /// The box round the building or the placed prop that was picked.
    pub fn outline(&self, city: &City, picked: &Picked) -> Option<Instance> {
        match picked {
            Picked::Placed(name) => Some(self.placed_item(name)?.instance),
            Picked::Surface(SurfaceHit { piece: Some(piece), .. }) => {
                let building = Some(self.style.site_of(piece).building?);
                let is_part = |it: &&Piece| {
                    it.variation == piece.variation && self.style.site_of(it).building == building
                };
                let bounds = city
                    .plan
                    .pieces
                    .iter()
                    .filter(is_part)
                    .map(|it| it.shape.bounds())
                    .reduce(Aabb::union)?;
                Some(Instance::new(bounds.center().as_vec3(), bounds.size().as_vec3(), [255; 3]))
            }
            _ => None,
        }
    }

    fn placed_item(&self, name: &str) -> Option<&Item> {
        self.props.placed.iter().find(|(it, _)| it == name).map(|(_, item)| item)
    }

    fn model_name(&self, item: &Item) -> &str {
        let Model::Prop(index) = item.model else { return "" };
        self.props.models[usize::from(index)].name()
    }
}

/// The first point of the city that `ray` hits. It passes through props, leaves and railings.
pub fn surface_along(city: &City, ray: Ray) -> Option<SurfaceHit> {
    let decoration = city.plan.decoration.iter().filter(|piece| piece.form == Form::Whole);
    let pieces = city.plan.pieces.iter().chain(decoration);
    let on_pieces =
        pieces.filter_map(|it| ray.cast(&it.shape).map(|hit| (hit.distance, hit.normal, Some(it))));
    // The world's ray finds the ground. Where it finds a piece instead, that piece wins by a margin.
    let on_ground =
        city.world.ray(ray, Layers::SOLID).map(|it| (it.distance + 1e-3, it.normal, None));
    let (distance, normal, piece) =
        on_pieces.chain(on_ground).min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(SurfaceHit { point: ray.at(distance), normal, piece: piece.copied() })
}

fn is_beyond(city: &City, hit: &SurfaceHit) -> bool {
    hit.point.abs().max_element() > city.plan.half_width
}

fn oriented_box(instance: &Instance) -> Shape {
    Shape::Beam(Beam {
        center: instance.center.as_dvec3(),
        axes: glam::Mat3::from_quat(instance.rotation).as_dmat3(),
        half_size: (instance.size / 2.0).max(Vec3::splat(0.05)).as_dvec3(),
    })
}
