//! Reads and writes the TOML file of a course. docs/courses.md gives the format.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Error, Result, anyhow};
use glam::DVec3;
use serde::Deserialize;
use toml::Spanned;

use super::scenario_format::{Direction, Length, Point};
use super::text::plain_text;
use crate::city::{
    City, CityId, Course, CourseData, CourseSky, DEFAULT_BLOCKS, DEFAULT_SEED, Fault, Obstacle,
    Part, direction_steps,
};
use crate::edition::Edition;
use crate::files::{self, TomlFile};
use crate::math::{Vector, Within};
use crate::world::{Line, Ring};

const FORMAT_VERSION: u32 = 1;
/// The most characters in a course's name, and in its description.
pub const NAME_LENGTH: usize = 40;
pub(super) const DESCRIPTION_LENGTH: usize = 200;

/// A player's course that is within the format's limits, but has not been checked in its city.
pub struct UserCourse {
    pub data: CourseData,
    /// The file that the course was read from, if any.
    pub path: Option<PathBuf>,
    /// That file's text and where each part is in it, so that an error can quote the line.
    source: Option<(TomlFile, BTreeMap<Part, Range<usize>>)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(default, rename = "format")]
    _format: Option<u32>,
    name: Option<String>,
    #[serde(default)]
    description: String,
    #[serde(default)]
    sky: CourseSky,
    #[serde(default)]
    any_order: bool,
    /// A ring's number, from 1.
    highlight: Option<usize>,
    city: Option<Spanned<CityTable>>,
    start: StartTable,
    #[serde(default)]
    ring: Vec<RingTable>,
    #[serde(default)]
    grapple_point: Vec<GrapplePointTable>,
    #[serde(default)]
    line: Vec<LineTable>,
    #[serde(default)]
    beam: Vec<BeamTable>,
    #[serde(default)]
    cylinder: Vec<CylinderTable>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct CityTable {
    seed: Option<u64>,
    blocks: Option<u32>,
    edition: Option<Edition>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StartTable {
    position: Spanned<Point>,
    heading: Option<Direction>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RingTable {
    center: Spanned<Point>,
    normal: Direction,
    radius: Within<1, 40>,
    #[serde(default)]
    via: Vec<Point>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GrapplePointTable {
    position: Spanned<Point>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LineTable {
    from: Spanned<Point>,
    to: Point,
    sag: Option<Within<0, 50>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BeamTable {
    from: Spanned<Point>,
    to: Point,
    width: Length,
    height: Length,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CylinderTable {
    base: Spanned<Point>,
    radius: Length,
    height: Length,
}

impl UserCourse {
    /// `data` must be rounded, and within the limits.
    pub fn new(data: CourseData) -> Self {
        Self { data, path: None, source: None }
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(TomlFile::read(path)?, path)
    }

    pub fn parse(file: TomlFile, path: &Path) -> Result<Self> {
        // The version is read first, because a newer file may have keys that this version refuses.
        #[derive(Deserialize)]
        struct Version {
            format: Option<Spanned<u32>>,
        }
        if let Some(format) = file.parse::<Version>()?.format
            && *format.get_ref() > FORMAT_VERSION
        {
            let cause =
                "this course is from a newer version of Grapnel; update the game to open it";
            return Err(file.error_at(format.span(), cause));
        }
        let document: Document = file.parse()?;
        let (data, spans) = (document.to_data(&files::stem_of(path)), document.spans());
        let course = Self { data, path: Some(path.into()), source: Some((file, spans)) };
        course.data.check_limits().map_err(|fault| course.error(&fault))?;
        Ok(course)
    }

    /// The course, ready to fly, or its first fault. `city` must be the one that the course names.
    pub fn place_in(&self, city: &City) -> Result<Arc<Course>> {
        match self.data.faults_in(city).first() {
            Some(fault) => Err(self.error(fault)),
            None => Ok(Course::custom(self.data.clone(), city).into()),
        }
    }

    fn error(&self, fault: &Fault) -> Error {
        match &self.source {
            Some((file, spans)) => {
                file.error_at(spans.get(&fault.part).cloned().unwrap_or(0..0), fault)
            }
            None => anyhow!("{}: {fault}", self.data.name),
        }
    }
}

impl Document {
    fn to_data(&self, default_name: &str) -> CourseData {
        let no_city = CityTable::default();
        let table = self.city.as_ref().map_or(&no_city, Spanned::get_ref);
        let city = CityId {
            seed: table.seed.unwrap_or(DEFAULT_SEED),
            blocks: table.blocks.unwrap_or(DEFAULT_BLOCKS),
            // The default never changes, so that a file means the same in every later release.
            edition: table.edition.unwrap_or(Edition::Second),
        };
        let (start, point) =
            (self.start.position.get_ref().0, |it: &Spanned<Point>| it.get_ref().0);
        let to_first_ring =
            self.ring.first().and_then(|it| (point(&it.center) - start).level().try_normalize());
        let heading =
            self.start.heading.map(|it| it.0.level()).or(to_first_ring).unwrap_or(DVec3::X);
        let name = plain_text(self.name.as_deref().unwrap_or_default(), NAME_LENGTH);
        let ring = |it: &RingTable| Ring {
            center: point(&it.center),
            normal: it.normal.0,
            radius: it.radius.0,
        };
        let line = |it: &LineTable| Line {
            ends: [point(&it.from), it.to.0],
            sag: it.sag.map_or(0.0, |sag| sag.0),
        };
        let beams = self.beam.iter().map(|it| Obstacle::Beam {
            ends: [point(&it.from), it.to.0],
            width: it.width.0,
            height: it.height.0,
        });
        let cylinders = self.cylinder.iter().map(|it| Obstacle::Cylinder {
            base: point(&it.base),
            radius: it.radius.0,
            height: it.height.0,
        });
        let data = CourseData {
            city,
            name: if name.is_empty() { plain_text(default_name, NAME_LENGTH) } else { name },
            description: plain_text(&self.description, DESCRIPTION_LENGTH),
            sky: self.sky,
            start,
            heading,
            rings: self.ring.iter().map(ring).collect(),
            via: self.ring.iter().map(|it| it.via.iter().map(|point| point.0).collect()).collect(),
            any_order: self.any_order,
            highlight: self.highlight.unwrap_or(1).min(self.ring.len()).saturating_sub(1),
            grapple_points: self.grapple_point.iter().map(|it| point(&it.position)).collect(),
            lines: self.line.iter().map(line).collect(),
            obstacles: beams.chain(cylinders).collect(),
        };
        data.rounded()
    }

    fn spans(&self) -> BTreeMap<Part, Range<usize>> {
        let solids =
            self.beam.iter().map(|it| &it.from).chain(self.cylinder.iter().map(|it| &it.base));
        let mut spans = BTreeMap::from([(Part::Start, self.start.position.span())]);
        spans.extend(self.city.as_ref().map(|city| (Part::City, city.span())));
        spans.extend((0..).map(Part::Ring).zip(self.ring.iter().map(|it| it.center.span())));
        spans.extend(
            (0..)
                .map(Part::GrapplePoint)
                .zip(self.grapple_point.iter().map(|it| it.position.span())),
        );
        spans.extend((0..).map(Part::Line).zip(self.line.iter().map(|it| it.from.span())));
        spans.extend((0..).map(Part::Obstacle).zip(solids.map(Spanned::span)));
        spans
    }
}

/// The text of a course's file.
pub fn course_text(course: &CourseData) -> String {
    let point = |DVec3 { x, y, z }: DVec3| format!("[{x}, {y}, {z}]");
    let direction = |way: DVec3| point(direction_steps(way).as_dvec3() / 1000.0);
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let mut text = String::from("# A course for Grapnel. Lengths are in metres, and y is up.\n");
    let mut table = |heading: &str, keys: &[(&str, String)]| {
        text += heading;
        for (key, value) in keys {
            let _ = writeln!(text, "{key} = {value}");
        }
    };
    table(
        "",
        &[
            ("format", FORMAT_VERSION.to_string()),
            ("name", quoted(&course.name)),
            ("description", quoted(&course.description)),
            ("sky", quoted(course.sky.name())),
            ("any_order", course.any_order.to_string()),
            ("highlight", (course.highlight + 1).to_string()),
        ],
    );
    let CityId { seed, blocks, edition } = course.city;
    table(
        "\n[city]\n",
        &[
            ("seed", seed.to_string()),
            ("blocks", blocks.to_string()),
            ("edition", edition.to_string()),
        ],
    );
    table(
        "\n[start]\n",
        &[("position", point(course.start)), ("heading", direction(course.heading))],
    );
    for (ring, via) in course.rings.iter().zip(&course.via) {
        let mut keys = vec![
            ("center", point(ring.center)),
            ("normal", direction(ring.normal)),
            ("radius", ring.radius.to_string()),
        ];
        let bends: Vec<String> = via.iter().copied().map(point).collect();
        keys.extend((!via.is_empty()).then(|| ("via", format!("[{}]", bends.join(", ")))));
        table("\n[[ring]]\n", &keys);
    }
    for &position in &course.grapple_points {
        table("\n[[grapple_point]]\n", &[("position", point(position))]);
    }
    for &Line { ends: [from, to], sag } in &course.lines {
        table(
            "\n[[line]]\n",
            &[("from", point(from)), ("to", point(to)), ("sag", sag.to_string())],
        );
    }
    for obstacle in &course.obstacles {
        match *obstacle {
            Obstacle::Beam { ends: [from, to], width, height } => table(
                "\n[[beam]]\n",
                &[
                    ("from", point(from)),
                    ("to", point(to)),
                    ("width", width.to_string()),
                    ("height", height.to_string()),
                ],
            ),
            Obstacle::Cylinder { base, radius, height } => table(
                "\n[[cylinder]]\n",
                &[
                    ("base", point(base)),
                    ("radius", radius.to_string()),
                    ("height", height.to_string()),
                ],
            ),
        }
    }
    text
}
