//! Renders a preview picture of one sky, scan or prop, for `grapnel assets preview`.

use std::path::Path;

use anyhow::{Result, bail};
use glam::{DVec3, Quat, UVec2, Vec2, Vec3};
use image::RgbImage;
use image::imageops::{self, FilterType};

use crate::assets::look::LookContents;
use crate::assets::{
    Baker, Image, Inventory, MaterialSlice, Problem, Role, ScanFiles, Severity, Surfaces, color,
    normal_map, prop, sky,
};
use crate::city::measures::{BAY, FLOOR, GROUND_FLOOR, KERB};
use crate::city::{Family, Finish, Piece};
use crate::frame::{Eye, Frame, Scene};
use crate::render::{Gpu, Options, PropMeshes, Quality, Renderer, Swap};
use crate::view;

pub struct Preview<'a> {
    pub size: UVec2,
    pub quality: Quality,
    /// The sky that lights a scan or a prop.
    pub sky: Option<&'a Path>,
    /// The role to show a scan in. If `None`, the scan's folder decides.
    pub role: Option<Role>,
    pub baker: Baker,
}

/// The centre of the paved block on which a prop stands.
const BLOCK: DVec3 = DVec3::new(0.0, KERB, 0.0);

/// The least distance of the camera from a prop's middle (m).
const MIN_PROP_DISTANCE: f32 = 7.0;

impl Preview<'_> {
    /// Renders the first prop, scan or sky found at `path`.
    pub fn picture(&mut self, path: &Path) -> Result<RgbImage> {
        let (found, mut notes) = (Inventory::of_path(path, &mut self.baker.problems), Vec::new());
        let picture = match (found.props.first(), found.scans.first(), found.skies.first()) {
            (Some((_, file)), ..) => {
                let side = self.quality.texture_size();
                self.render_prop(prop::load_within(file, Some(path), side, &mut notes)?)
            }
            (_, Some((role, scan)), _) => self.render_scan(self.role.unwrap_or(*role), scan),
            (.., Some(file)) => sky::preview_image(file, self.size.x as usize, &mut notes)
                .map(|image| image.to_rgb(|pixel| pixel)),
            _ => bail!(
                "{}",
                self.baker.problems.pop().map(|problem| problem.message).unwrap_or_default()
            ),
        };
        self.baker.problems.extend(notes.iter().map(|note| Problem::warning(path, note)));
        picture
    }

    /// Shows the scan's baked maps on the left, and a tower textured with them on the right.
    fn render_scan(&mut self, role: Role, scan: &ScanFiles) -> Result<RgbImage> {
        let surfaces = self.surfaces(&[(role, scan.clone())]);
        if let Some(error) =
            self.baker.problems.pop_if(|problem| problem.severity == Severity::Error)
        {
            bail!("{}", error.message);
        }
        let (side, family) = (self.size.y.min(self.size.x * 2 / 3) / 2, Family::Stone);
        let tower = |floor: f64, height: f64, finish| {
            Piece::block(DVec3::Y * floor, DVec3::new(4.0 * BAY, height, 4.0 * BAY), finish)
        };
        let top = GROUND_FLOOR + 2.0 * FLOOR;
        let pieces = [
            pavement(),
            tower(0.0, GROUND_FLOOR, Finish::Shops(family)),
            tower(GROUND_FLOOR, 2.0 * FLOOR, Finish::Windows(family)),
            Piece::column(DVec3::new(-2.0, top, -2.0), 1.8, 2.6, Finish::Metal),
        ];
        let (eye, target) = match role {
            Role::Facade => (Vec3::new(-15.0, 6.5, -13.0), Vec3::new(-3.0, 6.5, -4.0)),
            Role::Road => (Vec3::new(-34.0, 2.5, -14.0), Vec3::new(-28.0, 0.0, -9.0)),
            Role::Pavement => (Vec3::new(-13.0, 2.5, -10.0), Vec3::new(-6.0, 0.0, -5.0)),
            _ => (Vec3::new(-6.0, 17.0, -9.0), Vec3::new(-1.5, 13.0, -1.5)),
        };
        let scene = scene(&pieces, &surfaces, std::slice::from_ref(&scan.name));
        let frame = Frame { eye: Eye::looking_at(eye, target, 0.95), ..Frame::default() };
        let lit = self
            .renderer(&surfaces, &scene)?
            .still(&frame, (self.size - UVec2::X * 2 * side).max(UVec2::ONE))?
            .rgb();

        let mut sheet = RgbImage::new(self.size.x, self.size.y);
        imageops::replace(&mut sheet, &lit, (2 * side).into(), 0);
        for (place, map) in (0..).zip(maps(&surfaces.layers[0])).filter(|_| side > 0) {
            imageops::replace(
                &mut sheet,
                &imageops::resize(&map, side, side, FilterType::Triangle),
                (place % 2 * side).into(),
                (place / 2 * side).into(),
            );
        }
        Ok(sheet)
    }

    /// Shows the prop on a pavement, with the ball beside it for scale.
    fn render_prop(&mut self, model: prop::PropModel) -> Result<RgbImage> {
        let (surfaces, size) = (self.surfaces(&[]), model.size);
        let mut scene = scene(&[pavement()], &surfaces, &[]);
        // The prop is turned to face -x, where the sun is.
        scene.items.push(view::prop_item(
            0,
            view::standing_instance(BLOCK.as_vec3(), size)
                .turned(Quat::from_rotation_y(-std::f32::consts::FRAC_PI_2)),
        ));
        let mut renderer = self.renderer(&surfaces, &scene)?;
        renderer.swap(Swap {
            props: Some(PropMeshes::new(renderer.gpu(), &[("prop", model)])),
            ..Swap::default()
        });

        let target = Vec3::new(0.0, size.y.max(1.0) / 2.0, 0.6);
        let eye = target
            + Vec3::new(-0.85, 0.4, -0.5)
                * (Vec2::new(size.x + 1.4, size.y * 1.3).length() + size.z / 2.0);
        // Props fade out near the lens, so a small one is seen from further off, with a longer lens.
        let zoom = (MIN_PROP_DISTANCE / eye.distance(target)).max(1.0);
        let eye = Eye::looking_at(target.lerp(eye, zoom), target, 2.0 * (0.42 / zoom).atan());
        let mut frame = Frame { eye, ..Frame::default() };
        let ball = BLOCK.as_vec3() + Vec3::new(0.0, 0.5, size.x / 2.0 + 0.8);
        view::add_ball(
            &mut frame,
            ball,
            Quat::IDENTITY,
            &Default::default(),
            0.0,
            Default::default(),
        );
        Ok(renderer.still(&frame, self.size)?.rgb())
    }

    fn surfaces(&mut self, scans: &[(Role, ScanFiles)]) -> Surfaces {
        Surfaces::bake(scans, view::bake_settings(self.quality.texture_size()), &mut self.baker)
    }

    fn renderer(&mut self, surfaces: &Surfaces, scene: &Scene) -> Result<Renderer> {
        let sky = sky::choose(
            &Inventory::default(),
            self.sky,
            4 * self.quality.texture_size(),
            &mut self.baker,
        )?;
        let options = Options::for_stills(self.quality);
        Ok(Renderer::of(&Gpu::headless()?, options, &sky, surfaces, scene))
    }
}

fn pavement() -> Piece {
    Piece::block(DVec3::ZERO, DVec3::new(54.0, KERB, 54.0), Finish::Pavement)
}

fn scene(pieces: &[Piece], surfaces: &Surfaces, scan_names: &[String]) -> Scene {
    let mut look = LookContents::default();
    look.everywhere.scans = scan_names.into();
    view::stage(pieces, 1, &surfaces.catalogue, look)
}

/// Four pictures of a material: albedo, normals, roughness, and occlusion with glass marked in blue
/// and metal in red.
fn maps(layer: &MaterialSlice) -> [RgbImage; 4] {
    let (colors, details) = (&layer.color[0], &layer.detail[0]);
    let masks = Image::from_fn(colors.width, colors.height, |x, y| {
        let [metal, glass, open] = [
            layer.extra.first().map_or(0, |map| map.at(x, y)[0]),
            colors.at(x, y)[3],
            details.at(x, y)[3],
        ]
        .map(|byte| f32::from(byte) / 255.0);
        Vec3::splat(open)
            .lerp(Vec3::new(0.8, 0.1, 0.0), metal)
            .lerp(Vec3::new(0.0, 0.3, 1.0), glass)
    });
    [
        colors.to_rgb(|[red, green, blue, _]| [red, green, blue]),
        normal_map(details),
        details.to_rgb(|texel| [texel[2]; 3]),
        masks.to_rgb(|mask| mask.to_array().map(color::byte)),
    ]
}
