//! Lays out every imported model of a scene: scattered props, placed props, cars and the ball.

use std::f32::consts::FRAC_PI_2;

use glam::{EulerRot, Quat, Vec3};

use super::{CityStyle, prop_scatter};
use crate::assets::look::{PlacedProp, SIGN_MODEL};
use crate::assets::prop::PropModel;
use crate::assets::{Prop, sign_board};
use crate::city::City;
use crate::frame::{Frame, Instance, Item, LEVEL, Model, Scene, Shading};

/// The fewest triangles that a prop is simplified to. Below this a model loses its shape, so the
/// budget is met by scattering fewer copies instead.
const MIN_TRIANGLES: usize = 256;
/// The smallest that a look can scale a prop, which keeps it large enough to click.
const MIN_SCALE: f32 = 0.01;

#[derive(Default)]
pub struct PropLayout {
    /// What each `Model::Prop` index stands for.
    pub models: Vec<ModelSource>,
    pub scattered: Vec<Item>,
    /// Each placed prop, with its name in the look.
    pub placed: Vec<(String, Item)>,
    pub ball: Option<Replacement>,
    cars: Vec<Replacement>,
}

/// How to make one model. The meshes on the GPU stay as they are while these are unchanged.
#[derive(Clone, PartialEq)]
pub enum ModelSource {
    /// The prop with this index, simplified to at most this many triangles.
    Prop {
        index: usize,
        name: String,
        triangles: usize,
    },
    Sign {
        text: String,
        color: [u8; 3],
    },
}

/// A model that is drawn in place of a built-in one, and its own size (m).
#[derive(Clone, Copy, PartialEq)]
pub struct Replacement {
    model: u16,
    size: Vec3,
}

impl PropLayout {
    /// The scattered copies together have at most `budget` triangles.
    pub fn new(city: &City, style: &CityStyle, props: &[Prop], budget: usize) -> Self {
        let mut layout = Self::default();
        let find = |name: &String| props.iter().position(|prop| prop.name == *name);
        let source = |index: usize, triangles: usize| {
            let Prop { name, model, .. } = &props[index];
            ModelSource::Prop {
                index,
                name: name.clone(),
                triangles: triangles.min(model.triangles()),
            }
        };
        // A power of two keeps a small change of density from simplifying a model again.
        let share =
            |budget: usize, copies: usize| 1 << (budget / copies.max(1)).max(MIN_TRIANGLES).ilog2();

        let copies = prop_scatter::scatter(city, style, props);
        let budget_per_prop = budget / copies.iter().filter(|it| !it.is_empty()).count().max(1);
        for (index, copies) in copies.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            let triangles =
                props[index].model.triangles().clamp(1, share(budget_per_prop, copies.len()));
            let model = layout.index_of(source(index, triangles));
            let count = copies.len().min(budget_per_prop / triangles);
            let kept = (0..count).map(|copy| prop_item(model, copies[copy * copies.len() / count]));
            layout.scattered.extend(kept);
        }

        for (name, placed) in &style.city_look.props {
            let (source, size) = match find(&placed.model) {
                Some(index) => (source(index, usize::MAX), props[index].model.size),
                None if placed.model == SIGN_MODEL => {
                    let (text, color) = (placed.sign_text(), placed.sign_color());
                    (ModelSource::Sign { text: text.into(), color }, sign_board::size(text))
                }
                None => continue,
            };
            let item = prop_item(layout.index_of(source), placed_instance(placed, size));
            layout.placed.push((name.clone(), item));
        }

        let mut replacement = |index: usize, triangles: usize| Replacement {
            model: layout.index_of(source(index, triangles)),
            size: props[index].model.size,
        };
        let parked =
            city.plan.pieces.iter().filter(|it| matches!(it.form, crate::city::Form::Car { .. }));
        let per_car = share(budget, parked.count());
        let cars =
            style.look.cars.iter().filter_map(find).map(|it| replacement(it, per_car)).collect();
        let ball = style.look.ball.as_ref().and_then(find).map(|it| replacement(it, usize::MAX));
        Self { cars, ball, ..layout }
    }

    /// Adds the props and the light of the signs to `scene`, and replaces its cars.
    pub fn add_to(&self, scene: &mut Scene) {
        scene.items.iter_mut().for_each(|item| self.replace_car(item));
        scene.items.extend(self.items());
        for (_, Item { model, instance, .. }) in &self.placed {
            if let &Model::Prop(index) = model
                && let ModelSource::Sign { color, .. } = self.models[usize::from(index)]
            {
                let front = instance.center + instance.rotation * Vec3::Z * (instance.size.y / 2.0);
                scene.lights.push(super::lights::of_sign(
                    front,
                    instance.size.x * instance.size.y,
                    color,
                ));
            }
        }
    }

    /// Whether the two layouts put the same models in the same places.
    pub fn stands_like(&self, other: &Self) -> bool {
        let pose = |item: &Item| (item.model, bytemuck::cast::<_, [u32; 16]>(item.instance));
        self.cars == other.cars && self.items().map(pose).eq(other.items().map(pose))
    }

    fn items(&self) -> impl Iterator<Item = &Item> {
        self.scattered.iter().chain(self.placed.iter().map(|(_, item)| item))
    }

    /// If `item` is a car and the look has cars of its own, replaces it with one of those,
    /// scaled to the same length.
    pub fn replace_car(&self, item: &mut Item) {
        if item.model != Model::Car || self.cars.is_empty() {
            return;
        }
        let Instance { center, size: room, rotation, tint, .. } = item.instance;
        let pick = tint[..3].iter().map(|&it| usize::from(it)).sum::<usize>() / 2 % self.cars.len();
        let Replacement { model, size } = self.cars[pick];
        // A glTF model faces +z, and the built-in car +x.
        let turn = Quat::from_rotation_y(if size.z >= size.x { FRAC_PI_2 } else { 0.0 });
        let scale = room.x / size.x.max(size.z).max(size.y);
        let center = center + Vec3::Y * ((size.y * scale - room.y) / 2.0);
        *item = prop_item(model, scaled(center, size, scale).turned(rotation * turn));
    }

    /// The name and the model of each `Model::Prop`.
    pub fn build_models(&self, props: &[Prop]) -> Vec<(&str, PropModel)> {
        let build = |source: &ModelSource| match source {
            ModelSource::Sign { text, color } => sign_board::model(text, *color),
            &ModelSource::Prop { index, triangles, .. } => {
                let mut model = props[index].model.clone();
                model.simplify(triangles);
                model
            }
        };
        self.models.iter().map(|source| (source.name(), build(source))).collect()
    }

    fn index_of(&mut self, source: ModelSource) -> u16 {
        let known = self.models.iter().position(|it| *it == source);
        known.unwrap_or_else(|| {
            self.models.push(source);
            self.models.len() - 1
        }) as u16
    }
}

impl ModelSource {
    pub fn name(&self) -> &str {
        match self {
            Self::Prop { name, .. } => name,
            Self::Sign { .. } => SIGN_MODEL,
        }
    }
}

impl Replacement {
    /// Draws this model, as large as the ball, in place of all of the ball but its launchers.
    pub fn replace_ball(self, frame: &mut Frame) {
        let is_ball = |item: &Item| {
            item.instance.flags & (Instance::CHARACTER | Instance::LAUNCHER) == Instance::CHARACTER
        };
        let shell = frame.movers.iter().find(|item| is_ball(item) && item.model == Model::Ball);
        let Some(shell) = shell.map(|item| item.instance) else { return };
        frame.movers.retain(|item| !is_ball(item));
        let instance = scaled(shell.center, self.size, shell.size.x / self.size.max_element());
        frame.movers.push(prop_item(
            self.model,
            instance.turned(shell.rotation).flagged(Instance::CHARACTER),
        ));
    }
}

/// The item that draws model number `index` at `instance`.
pub fn prop_item(index: u16, instance: Instance) -> Item {
    Item { shading: Shading::Prop, model: Model::Prop(index), instance }
}

/// A prop stands on a floor, hangs from a ceiling, or has its back to a wall. However it is turned
/// and scaled, it just touches that surface.
fn placed_instance(placed: &PlacedProp, size: Vec3) -> Instance {
    let normal = placed.normal.map_or(Vec3::Y, |it| Vec3::from(it).normalize_or(Vec3::Y));
    let facing = match normal.y {
        rise if rise.abs() < LEVEL => Quat::from_rotation_y(f32::atan2(normal.x, normal.z)),
        rise => Quat::from_rotation_arc(Vec3::Y, normal * rise.signum()),
    };
    let [turn, tilt, roll] = [placed.turn, placed.tilt, placed.roll]
        .map(|it| it.map_or(0.0, |it| it.single().to_radians()));
    let rotation = facing * Quat::from_euler(EulerRot::YXZ, turn, tilt, roll);
    let scale = placed.scale.map_or(1.0, |it| it.single().max(MIN_SCALE));
    let reach = (rotation.inverse() * normal).abs().dot(size * scale) / 2.0;
    scaled(Vec3::from(placed.position) + normal * reach, size, scale).turned(rotation)
}

fn scaled(center: Vec3, size: Vec3, scale: f32) -> Instance {
    Instance { pose: [scale - 1.0, 0.0], ..Instance::new(center, size * scale, [255; 3]) }
}
