//! A course as one short line of text, to paste into a chat. Runs carry their course in this form too.
//!
//! A code is `GRAPNEL1-` and then base64 of the course's numbers, packed by postcard, and a CRC-32.

use anyhow::{Context, Result, anyhow, ensure};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use glam::{DVec3, IVec3};
use serde::{Deserialize, Serialize};

use super::course_file::{DESCRIPTION_LENGTH, NAME_LENGTH};
use super::text::plain_text;
use crate::city::{CityId, CourseData, CourseSky, Obstacle, centimetres, direction_steps};
use crate::edition::Edition;
use crate::world::{Line, Ring};

const PREFIX: &str = "GRAPNEL";
const VERSION: u32 = 1;
/// A code that a mail program has wrapped is joined from at most this many pieces.
const MAX_PIECES: usize = 400;
const DAMAGED: &str = "this course code is cut short or damaged; copy the whole of it again";
const NEWER: &str =
    "this course code is from a newer version of Grapnel; update the game to open it";

/// Points and lengths are in centimetres, and directions are in steps. The order of the fields is the
/// format, so it must not change.
#[derive(Serialize, Deserialize)]
struct Packed {
    city: (u64, u32, u32),
    name: String,
    description: String,
    sky: CourseSky,
    any_order: bool,
    highlight: u8,
    start: [IVec3; 2],
    /// The centre and the normal, the radius, and the bends.
    rings: Vec<([IVec3; 2], u32, Vec<IVec3>)>,
    grapple_points: Vec<IVec3>,
    lines: Vec<([IVec3; 2], u32)>,
    beams: Vec<([IVec3; 2], [u32; 2])>,
    cylinders: Vec<(IVec3, [u32; 2])>,
}

pub fn course_code(course: &CourseData) -> String {
    let mut bytes =
        postcard::to_allocvec(&Packed::of(course)).expect("numbers and text always pack");
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    format!("{PREFIX}{VERSION}-{}", URL_SAFE_NO_PAD.encode(bytes))
}

/// Whether `text` begins as a course code does, whether or not the code is whole.
pub fn is_course_code(text: &str) -> bool {
    text.trim_start().starts_with(PREFIX) && split_code(text).is_some()
}

/// Reads the code in `text`, which may have other words round it and may be wrapped over lines.
pub fn read_course_code(text: &str) -> Result<CourseData> {
    let (version, rest) = split_code(text).with_context(|| {
        format!("this is not a course code, which begins with {PREFIX}{VERSION}-")
    })?;
    ensure!(version <= VERSION, NEWER);
    let is_base64 = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let pieces = rest.split(|letter| !is_base64(letter)).filter(|piece| !piece.is_empty());
    let mut joined = String::new();
    let packed = pieces.take(MAX_PIECES).find_map(|piece| {
        joined += piece;
        let bytes = URL_SAFE_NO_PAD.decode(&joined).ok()?;
        let (content, sum) = bytes.split_last_chunk()?;
        (crc32fast::hash(content) == u32::from_le_bytes(*sum)).then_some(())?;
        postcard::from_bytes::<Packed>(content).ok()
    });
    let course = packed.context(DAMAGED)?.unpack()?;
    course.check_limits().map_err(|fault| anyhow!("in this course code, {fault}"))?;
    Ok(course)
}

/// The version of the first code in `text`, and all that follows its hyphen.
fn split_code(text: &str) -> Option<(u32, &str)> {
    text.match_indices(PREFIX).find_map(|(at, _)| {
        let (version, rest) = text[at + PREFIX.len()..].split_once('-')?;
        Some((version.parse().ok()?, rest))
    })
}

impl Packed {
    fn of(course: &CourseData) -> Self {
        let length = |metres: f64| (metres * 100.0).round() as u32;
        let points = |points: &[DVec3]| points.iter().copied().map(centimetres).collect();
        let ring = |(ring, via): (&Ring, &Vec<DVec3>)| {
            (
                [centimetres(ring.center), direction_steps(ring.normal)],
                length(ring.radius),
                points(via),
            )
        };
        let (mut beams, mut cylinders) = (Vec::new(), Vec::new());
        for obstacle in &course.obstacles {
            match *obstacle {
                Obstacle::Beam { ends, width, height } => {
                    beams.push((ends.map(centimetres), [width, height].map(length)))
                }
                Obstacle::Cylinder { base, radius, height } => {
                    cylinders.push((centimetres(base), [radius, height].map(length)))
                }
            }
        }
        Self {
            city: (course.city.seed, course.city.blocks, course.city.edition.number()),
            name: course.name.clone(),
            description: course.description.clone(),
            sky: course.sky,
            any_order: course.any_order,
            highlight: course.highlight as u8,
            start: [centimetres(course.start), direction_steps(course.heading)],
            rings: course.rings.iter().zip(&course.via).map(ring).collect(),
            grapple_points: points(&course.grapple_points),
            lines: course
                .lines
                .iter()
                .map(|it| (it.ends.map(centimetres), length(it.sag)))
                .collect(),
            beams,
            cylinders,
        }
    }

    fn unpack(self) -> Result<CourseData> {
        let (length, point) = (|it: u32| f64::from(it) / 100.0, |it: IVec3| it.as_dvec3() / 100.0);
        let points = |points: &[IVec3]| points.iter().copied().map(point).collect();
        let (seed, blocks, edition) = self.city;
        let edition = Edition::try_from(i64::from(edition)).map_err(|_| anyhow!(NEWER))?;
        let ring = |&([center, normal], radius, _): &([IVec3; 2], u32, _)| Ring {
            center: point(center),
            normal: normal.as_dvec3(),
            radius: length(radius),
        };
        let beams = self.beams.iter().map(|&(ends, [width, height])| Obstacle::Beam {
            ends: ends.map(point),
            width: length(width),
            height: length(height),
        });
        let cylinders = self.cylinders.iter().map(|&(base, [radius, height])| Obstacle::Cylinder {
            base: point(base),
            radius: length(radius),
            height: length(height),
        });
        let course = CourseData {
            city: CityId { seed, blocks, edition },
            name: plain_text(&self.name, NAME_LENGTH),
            description: plain_text(&self.description, DESCRIPTION_LENGTH),
            sky: self.sky,
            start: point(self.start[0]),
            heading: self.start[1].as_dvec3(),
            rings: self.rings.iter().map(ring).collect(),
            via: self.rings.iter().map(|ring| points(&ring.2)).collect(),
            any_order: self.any_order,
            highlight: usize::from(self.highlight).min(self.rings.len().saturating_sub(1)),
            grapple_points: points(&self.grapple_points),
            lines: self
                .lines
                .iter()
                .map(|&(ends, sag)| Line { ends: ends.map(point), sag: length(sag) })
                .collect(),
            obstacles: beams.chain(cylinders).collect(),
        };
        Ok(course.rounded())
    }
}

/// Stores an optional course in a run's header as its code, for `#[serde(with)]`.
pub(super) mod as_code {
    use std::sync::Arc;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use super::{CourseData, course_code, read_course_code};

    type Field = Option<Arc<CourseData>>;

    pub fn serialize<S: Serializer>(course: &Field, serializer: S) -> Result<S::Ok, S::Error> {
        course.as_deref().map(course_code).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Field, D::Error> {
        let read = |code: String| read_course_code(&code).map(Arc::new).map_err(de::Error::custom);
        Option::<String>::deserialize(deserializer)?.map(read).transpose()
    }
}
