//! Builds the world of a scenario: a generated city, or the solids, lines and water that it lists.

use std::ops::Range;

use anyhow::Result;
use glam::DVec3;
use toml::Spanned;

use super::scenario_format::Document;
use crate::city::{self, City, CityId};
use crate::files::TomlFile;
use crate::math::{Aabb, Beam, Prism, Shape};
use crate::sim::BALL_RADIUS;
use crate::world::{Line, Ring, Solid, World};

/// A beam or a line that is shorter than this has no direction (m).
const MIN_LENGTH: f64 = 0.01;

/// Builds the scenario's world, and returns it with the ball's default start.
pub fn build_world(document: &Document, file: &TomlFile) -> Result<(World, DVec3)> {
    let blocks = document.blocks.as_ref().map_or(city::DEFAULT_BLOCKS, |blocks| *blocks.get_ref());
    if let Some(written) = &document.blocks
        && (document.seed.is_none() || !(1..=city::MAX_BLOCKS).contains(&blocks))
    {
        let rule = format!("`blocks` needs a `seed`, and must be from 1 to {}", city::MAX_BLOCKS);
        return Err(file.error_at(written.span(), rule));
    }
    let (mut world, ground) = match (document.seed, first_listed_thing(document)) {
        (Some(_), Some(span)) => {
            let rule = "with a `seed` the world is that city; remove the seed or the solids";
            return Err(file.error_at(span, rule));
        }
        (Some(seed), None) => {
            let course =
                City::generate(CityId { seed, blocks, edition: document.edition }).numbered(0);
            (course.world.clone(), course.start)
        }
        (None, _) => (listed_world(document, file)?, DVec3::ZERO),
    };
    if !document.ring.is_empty() {
        let rings = document.ring.iter();
        world.rings = rings
            .map(|it| Ring { center: it.center.0, normal: it.normal.0, radius: it.radius.0 })
            .collect();
    }
    world.grapple_points.extend(document.grapple_point.iter().map(|point| point.position.0));
    Ok((world, ground + DVec3::Y * BALL_RADIUS))
}

/// Where the file first lists something that a city would have of its own.
fn first_listed_thing(document: &Document) -> Option<Range<usize>> {
    let spans = [
        document.r#box.first().map(Spanned::span),
        document.cylinder.first().map(Spanned::span),
        document.prism.first().map(Spanned::span),
        document.beam.first().map(Spanned::span),
        document.line.first().map(Spanned::span),
        document.water.as_ref().map(Spanned::span),
    ];
    spans.into_iter().flatten().next()
}

fn listed_world(document: &Document, file: &TomlFile) -> Result<World> {
    let lines = document.line.iter().map(|written| {
        let line = written.get_ref();
        let ends = distinct_ends([line.from.0, line.to.0], written.span(), file)?;
        Ok(Line { ends, sag: line.sag.map_or(0.0, |sag| sag.0) })
    });
    let mut world = World::new(solids(document, file)?).with_lines(lines.collect::<Result<_>>()?);
    if let Some(level) = &document.water {
        world = world.with_water(level.get_ref().0);
    }
    Ok(if document.edition.layout().fills_seams { world.with_seams_filled() } else { world })
}

fn solids(document: &Document, file: &TomlFile) -> Result<Vec<Solid>> {
    let boxes = document.r#box.iter().map(|written| {
        let (min, max) = (written.get_ref().min.0, written.get_ref().max.0);
        if !min.cmplt(max).all() {
            return Err(
                file.error_at(written.span(), "each part of `min` must be less than that of `max`")
            );
        }
        Ok(Solid { shape: Shape::Box(Aabb { min, max }), layer: written.get_ref().layer })
    });
    let cylinders = document.cylinder.iter().map(Spanned::get_ref).map(|it| {
        Ok(Solid {
            shape: Shape::Cylinder { base: it.base.0, radius: it.radius.0, height: it.height.0 },
            layer: it.layer,
        })
    });
    let prisms = document.prism.iter().map(|written| {
        let it = written.get_ref();
        let (bottom, top) = (it.bottom.map_or(0.0, |bottom| bottom.0), it.top.0);
        if top <= bottom {
            return Err(file.error_at(written.span(), "`top` must be above `bottom`"));
        }
        let shape = Shape::Prism(Prism { footprint: it.corners.0, bottom, top });
        Ok(Solid { shape, layer: it.layer })
    });
    let beams = document.beam.iter().map(|written| {
        let it = written.get_ref();
        let [from, to] = distinct_ends([it.from.0, it.to.0], written.span(), file)?;
        let shape = Shape::Beam(Beam::between(from, to, it.width.0, it.height.0));
        Ok(Solid { shape, layer: it.layer })
    });
    boxes.chain(cylinders).chain(prisms).chain(beams).collect()
}

fn distinct_ends(ends: [DVec3; 2], span: Range<usize>, file: &TomlFile) -> Result<[DVec3; 2]> {
    if ends[0].distance(ends[1]) < MIN_LENGTH {
        return Err(file.error_at(span, "`from` and `to` are the same point; move one"));
    }
    Ok(ends)
}
