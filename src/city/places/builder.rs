//! Adds pieces, cables and lamps to a plan, from coordinates in a site's own frame.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

use super::Site;
use super::material::Material;
use crate::city::plan::piece::Tint;
use crate::city::plan::{Lamp, Passage};
use crate::city::{Cable, CableKind, Finish, Form, Piece, Plan, street_furniture};
use crate::math::{Aabb, Beam, Polygon, Random, Shape};
use crate::world::Line;

/// Two faces whose planes are nearer than this would z-fight (m).
const MIN_FACE_GAP: f64 = 0.002;

pub struct Builder<'a> {
    pub plan: &'a mut Plan,
    pub random: Random,
    /// How far the place may reach along x and z (m).
    pub half: DVec2,
    /// What a picture of the place should hold, if not the whole of it.
    pub subject: Option<Aabb>,
    /// The ways through the place that have been added, in the world.
    pub passages: Vec<Passage>,
    origin: DVec3,
    axes: DMat3,
    /// The shapes that have been added, with their bounds.
    shapes: Vec<(Aabb, Shape)>,
}

impl<'a> Builder<'a> {
    pub fn new(plan: &'a mut Plan, site: Site, random: Random) -> Self {
        let axes = DMat3::from_cols(site.along, DVec3::Y, site.along.cross(DVec3::Y));
        let (origin, half) = (site.origin, site.half_size);
        Self {
            plan,
            random,
            half,
            subject: None,
            passages: Vec::new(),
            origin,
            axes,
            shapes: Vec::new(),
        }
    }

    /// A point of the site, in the world.
    pub fn point(&self, local: impl Into<DVec3>) -> DVec3 {
        self.origin + self.direction(local)
    }

    pub fn direction(&self, local: impl Into<DVec3>) -> DVec3 {
        self.axes * local.into()
    }

    /// A point of the world, in the site's frame.
    pub fn local(&self, point: DVec3) -> DVec3 {
        self.axes.transpose() * (point - self.origin)
    }

    /// The height of the bed on which piers stand (m).
    pub fn river_bed(&self) -> f64 {
        self.plan.water_level.unwrap_or(0.0) - crate::city::plan::UNDER_WATER
    }

    /// Frames pictures of the place on the box between two points.
    pub fn focus_on(&mut self, one: [f64; 3], other: [f64; 3]) {
        self.subject = Some(Aabb::spanning(self.point(one), self.point(other)));
    }

    /// Adds ways through the place, of which a course will pick one.
    pub fn add_passages(&mut self, passages: impl IntoIterator<Item = Passage>) {
        for passage in passages {
            self.passages.push(passage.mapped(|point| self.point(point)));
        }
    }

    /// Adds a box of `size` whose underside is centred on `foot`.
    pub fn block(&mut self, foot: impl Into<DVec3>, size: [f64; 3], material: Material) {
        self.add(
            Piece::bar(self.point(foot), self.axes.x_axis, size, material.finish).shape,
            material,
        );
    }

    /// Adds a beam whose width is level. `section` is its width and its height.
    pub fn beam(
        &mut self,
        from: impl Into<DVec3>,
        to: impl Into<DVec3>,
        section: [f64; 2],
        material: Material,
    ) {
        let (from, to) = (from.into(), to.into());
        let across = (to - from).cross(DVec3::Y).normalize_or(DVec3::Z);
        self.rolled_beam([from, to], across, section, material);
    }

    /// Adds a beam whose width lies as nearly along `across` as it can.
    pub fn rolled_beam(
        &mut self,
        ends: [DVec3; 2],
        across: DVec3,
        section: [f64; 2],
        material: Material,
    ) {
        let [from, to] = ends.map(|end| self.point(end));
        self.add(
            Shape::Beam(Beam::facing(from, to, self.direction(across), section.into())),
            material,
        );
    }

    /// Adds a beam of square section.
    pub fn strut(
        &mut self,
        from: impl Into<DVec3>,
        to: impl Into<DVec3>,
        side: f64,
        material: Material,
    ) {
        self.beam(from, to, [side, side], material);
    }

    /// Adds a beam between each two of `points`. Each runs on a little, to close the joints.
    pub fn polyline(
        &mut self,
        points: &[DVec3],
        across: DVec3,
        section: [f64; 2],
        material: Material,
    ) {
        for &[from, to] in points.array_windows() {
            let lap = (to - from).normalize() * (0.12 * section[1]);
            self.rolled_beam([from - lap, to + lap], across, section, material);
        }
    }

    /// Adds a railing that stands on the line between two points.
    pub fn railing(&mut self, from: impl Into<DVec3>, to: impl Into<DVec3>, tint: Tint) {
        let [from, to] = [from.into(), to.into()].map(|foot| foot + DVec3::Y * 0.5);
        self.beam(from, to, [0.1, 1.1], Material::railing(tint));
    }

    /// Adds an upright cylinder.
    pub fn column(&mut self, base: impl Into<DVec3>, radius: f64, height: f64, material: Material) {
        self.add(Shape::Cylinder { base: self.point(base), radius, height }, material);
    }

    /// Adds a prism on the x and z of `corners`, which must be convex.
    pub fn prism(&mut self, corners: &[[f64; 2]], heights: [f64; 2], material: Material) {
        let corners = corners.iter().map(|&[x, z]| self.point([x, 0.0, z]).xz());
        let footprint = Polygon::new(corners).expect("a place's prisms are convex");
        self.add(Piece::prism(footprint, heights, material.finish).shape, material);
    }

    /// Adds a ball of leaves.
    pub fn foliage(&mut self, center: impl Into<DVec3>, radius: f64) {
        let leaves = Material::paint(self.random.pick(&street_furniture::LEAVES[..4]));
        self.add(
            Shape::Sphere { center: self.point(center), radius },
            leaves.formed(Form::Foliage).decoration(),
        );
    }

    pub fn tree(&mut self, foot: [f64; 3], radius: f64) {
        let foot = self.point(foot);
        street_furniture::tree(self.plan, foot, radius, &mut self.random);
    }

    pub fn lamp_post(&mut self, foot: impl Into<DVec3>, towards: DVec3) {
        let (foot, towards) = (self.point(foot), self.direction(towards));
        street_furniture::lamp_post(self.plan, foot, towards);
    }

    /// Lights the floor that is `height` below `head`, as brightly as a street lamp lights a road.
    pub fn floodlight(&mut self, head: impl Into<DVec3>, height: f64) {
        self.plan.lamps.push(Lamp { head: self.point(head), height });
    }

    pub fn line(&self, from: impl Into<DVec3>, to: impl Into<DVec3>, sag: f64) -> Line {
        Line { ends: [self.point(from), self.point(to)], sag }
    }

    /// Adds a taut steel cable, which can be hooked.
    pub fn stay(&mut self, from: impl Into<DVec3>, to: impl Into<DVec3>, width: f64, tint: Tint) {
        let (from, to) = (from.into(), to.into());
        let line = self.line(from, to, 0.008 * (to - from).xz().length());
        self.plan.cables.push(Cable { line, kind: CableKind::Steel { width, tint, deck: None } });
    }

    pub fn grapple_point(&mut self, point: impl Into<DVec3>) {
        self.plan.grapple_points.push(self.point(point));
    }

    /// Adds a piece. Members of a frame often share a plane, so the piece is grown by a few
    /// millimetres if that keeps its faces from z-fighting with those of an earlier piece.
    fn add(&mut self, mut shape: Shape, material: Material) {
        // Growing would break a wall's whole bays, and only a plain form fills its shape.
        let is_plain = matches!(material.form, Form::Whole | Form::Crowd);
        if is_plain && !matches!(material.finish, Finish::Windows(_) | Finish::Shops(_)) {
            while self.shares_a_plane(&shape) {
                shape = shape.grown(1.5 * MIN_FACE_GAP);
            }
        }
        if is_plain {
            self.shapes.push((shape.bounds(), shape));
        }
        let Material { finish, tint, form, layer } = material;
        let piece = Piece::new(shape, finish).tinted(tint).formed(form);
        match layer {
            Some(layer) => self.plan.add(piece.on(layer)),
            None => self.plan.decorate(piece.varied(self.shapes.len() as u32)),
        }
    }

    fn shares_a_plane(&self, shape: &Shape) -> bool {
        let (inner, planes) = (shape.bounds().grown(-1e-6), shape.planes());
        let is_shared = |&(normal, offset): &(DVec3, f64)| {
            // A floor that lies on the ground cannot be seen.
            let is_buried = normal.y < -0.999 && offset >= 0.0;
            let is_same = |it: &(DVec3, f64)| {
                it.0.dot(normal) > 1.0 - 1e-9 && (it.1 - offset).abs() < MIN_FACE_GAP
            };
            !is_buried && planes.iter().any(is_same)
        };
        let mut near = self.shapes.iter().filter(|(bounds, _)| bounds.overlaps(&inner));
        near.any(|(_, other)| other.planes().iter().any(is_shared))
    }
}
