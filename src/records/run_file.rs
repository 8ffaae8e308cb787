//! Encodes and decodes `.run` files. docs/runs.md gives the format.

use std::fmt::{self, Display};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use glam::{IVec2, IVec3};
use serde::{Deserialize, Serialize};

use super::recorder::MAX_TICKS;
use super::track::{MAX_ROPE_NUMBERS, Sample, TICKS_PER_SAMPLE, Track};
use super::{Fingerprint, Header, Run, plain_name};
use crate::city::{MAX_BLOCKS, MAX_FITS, course_count};
use crate::edition::Edition;
use crate::files;
use crate::sim::Command;

const MAGIC: &[u8; 8] = b"GRAPNEL\x1a";
const FORMAT_VERSION: u32 = 1;
/// The limit on a file and on its unpacked body. An hour of the busiest play takes under a third.
const MAX_BYTES: u64 = 64 << 20;
const DAMAGED: &str = "this run is cut short or damaged; get a whole copy";
const WRONG_LENGTH: &str = "a run must last from one tick to an hour";

/// The error for an undamaged file from a later version, which this one can neither play nor judge.
#[derive(Debug)]
pub struct NewerRun;

impl Display for NewerRun {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .write_str("this run is from a newer version of Grapnel; update the game to open it")
    }
}

/// The body of a file. Numbers are delta-encoded in columns, which compress far better than rows.
#[derive(Serialize, Deserialize)]
struct Body {
    commands: [Vec<i32>; 6],
    track: [Vec<i32>; 5],
    ropes: Vec<[Vec<i32>; 2]>,
}

impl Run {
    pub fn read(path: &Path) -> Result<Self> {
        Self::decode(&Self::read_bytes(path)?).with_context(|| path.display().to_string())
    }

    pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
        files::read(path, MAX_BYTES)
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        files::write_atomically(path, &self.encode()?)
    }

    pub(super) fn encode(&self) -> Result<Vec<u8>> {
        let samples = || self.track.0.iter();
        let body = Body {
            commands: columns(self.commands.iter().map(|command| command.to_parts())),
            track: columns(
                samples().map(|Sample { ball, look, .. }| [ball.x, ball.y, ball.z, look.x, look.y]),
            ),
            ropes: samples()
                .map(|sample| sample.ropes.each_ref().map(|rope| rope.to_vec()))
                .collect(),
        };
        Self::seal(&serde_json::to_vec(&self.header)?, &serde_json::to_vec(&body)?)
    }

    /// Builds a file's bytes, checksum included, from the JSON of its header and of its body.
    pub fn seal(header: &[u8], body: &[u8]) -> Result<Vec<u8>> {
        let lengths = [FORMAT_VERSION, header.len() as u32].map(u32::to_le_bytes);
        let front = [MAGIC, lengths.as_flattened(), header].concat();
        let mut packer = ZlibEncoder::new(front, Compression::default());
        packer.write_all(body)?;
        let mut bytes = packer.finish()?;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Ok(bytes)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let (header, packed) = open(bytes)?;
        let mut text = Vec::new();
        ZlibDecoder::new(packed)
            .take(MAX_BYTES)
            .read_to_end(&mut text)
            .map_err(|_| anyhow!(DAMAGED))?;
        let body: Body = serde_json::from_slice(&text).map_err(|_| anyhow!(DAMAGED))?;
        let is_within = |columns: &[Vec<i32>], most: u32| {
            columns.iter().all(|column| column.len() <= most as usize)
        };
        ensure!(
            is_within(&body.commands, MAX_TICKS)
                && is_within(&body.track, MAX_TICKS / TICKS_PER_SAMPLE + 2),
            WRONG_LENGTH
        );

        ensure!(body.ropes.iter().flatten().all(|rope| rope.len() <= MAX_ROPE_NUMBERS), DAMAGED);
        let commands: Vec<Command> = rows(&body.commands).map(Command::from_parts).collect();
        let sample = |([x, y, z, bearing, elevation], ropes): ([i32; 5], [Vec<i32>; 2])| Sample {
            ball: IVec3::new(x, y, z),
            look: IVec2::new(bearing, elevation),
            ropes: ropes.map(Into::into),
        };
        let samples: Vec<Sample> = rows(&body.track).zip(body.ropes).map(sample).collect();
        ensure!(!samples.is_empty() && !commands.is_empty(), WRONG_LENGTH);
        Ok(Self { header, commands, track: Track(samples) })
    }
}

impl Header {
    /// Reads a run's header and fingerprint. The checksum is checked, but the body is not unpacked.
    pub fn read(path: &Path) -> Result<(Self, Fingerprint)> {
        let bytes = Run::read_bytes(path)?;
        let (header, _) = open(&bytes).with_context(|| path.display().to_string())?;
        Ok((header, Fingerprint::of(&bytes)))
    }
}

/// Checks a file's framing and checksum, and returns its header and its compressed body.
fn open(bytes: &[u8]) -> Result<(Header, &[u8])> {
    ensure!(
        bytes.iter().zip(MAGIC).all(|(a, b)| a == b),
        "this is not a Grapnel run, or it is damaged; name a .run file"
    );
    let (content, sum) = bytes.split_last_chunk().context(DAMAGED)?;
    ensure!(crc32fast::hash(content) == u32::from_le_bytes(*sum), DAMAGED);
    let (version, rest) =
        content.get(MAGIC.len()..).and_then(<[u8]>::split_first_chunk).context(DAMAGED)?;
    ensure!(u32::from_le_bytes(*version) <= FORMAT_VERSION, NewerRun);
    let (length, rest) = rest.split_first_chunk().context(DAMAGED)?;
    let (header, packed) =
        rest.split_at_checked(u32::from_le_bytes(*length) as usize).context(DAMAGED)?;

    let header =
        parse(header).map_err(|error| if is_later(header) { anyhow!(NewerRun) } else { error })?;
    Ok((header, packed))
}

fn parse(header: &[u8]) -> Result<Header> {
    let header: Header = serde_json::from_slice(header).map_err(|_| anyhow!(DAMAGED))?;
    let city = header.city();
    let has_set_pieces = city.edition.layout().has_set_pieces;
    let has_course = match &header.custom_course {
        Some(course) => {
            course.city == city && !course.rings.is_empty() && (header.course, header.fit) == (0, 0)
        }
        None if has_set_pieces => {
            header.course <= course_count(city.edition) && header.fit < MAX_FITS
        }
        None => (1..=course_count(city.edition)).contains(&header.course) && header.fit == 0,
    };
    let is_possible = (1..=MAX_BLOCKS).contains(&header.blocks) && has_course;
    ensure!(
        is_possible && (1..=64).contains(&header.splits.len()),
        "this run is of a course that the game does not have"
    );
    Ok(Header {
        name: plain_name(&header.name),
        date: plain_name(&header.date),
        hash: plain_name(&header.hash),
        ..header
    })
}

/// Whether a header names later rules or a later layout. Those may have courses, or kinds of tuning,
/// that would otherwise look like damage.
fn is_later(header: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Versions {
        rules: u32,
        layout: u32,
    }
    serde_json::from_slice(header).is_ok_and(|Versions { rules, layout }| {
        rules > Edition::NEWEST.rules_version() || layout > Edition::NEWEST.layout().version
    })
}

fn columns<const N: usize>(rows: impl Iterator<Item = [i32; N]> + Clone) -> [Vec<i32>; N] {
    let difference =
        |last: &mut i32, value: i32| Some(value.wrapping_sub(std::mem::replace(last, value)));
    std::array::from_fn(|column| rows.clone().map(|row| row[column]).scan(0, difference).collect())
}

fn rows<const N: usize>(columns: &[Vec<i32>; N]) -> impl Iterator<Item = [i32; N]> {
    (0..columns.iter().map(Vec::len).min().unwrap_or(0)).scan([0_i32; N], |row, index| {
        *row = std::array::from_fn(|column| row[column].wrapping_add(columns[column][index]));
        Some(*row)
    })
}

#[test]
fn a_track_of_over_an_hour_is_refused() {
    let mut run =
        Run::decode(include_bytes!("../../tests/samples/v1/runs/1-16/course01.run")).unwrap();
    run.track.0.resize(30 * 3600 + 3, run.track.0[0].clone());
    assert_eq!(Run::decode(&run.encode().unwrap()).unwrap_err().to_string(), WRONG_LENGTH);
    run.track.0.pop();
    assert_eq!(Run::decode(&run.encode().unwrap()).unwrap(), run);
}
