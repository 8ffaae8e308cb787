//! One finished run: the commands that prove its time, and the track that shows it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::IntoDeserializer;
use serde::de::value::Error;
use serde::{Deserialize, Serialize};

use super::course_code::as_code;
use super::track::Track;
use crate::city::{City, CityId, Course, CourseData, CourseId, Slot};
use crate::edition::Edition;
use crate::sim::{Command, DT, Tuning, TuningOverrides};

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub header: Header,
    /// One command for each tick, from the first input to the last ring.
    pub commands: Vec<Command>,
    pub track: Track,
}

/// The summary of a run, which is all that a scoreboard needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub name: String,
    pub date: String,
    pub seed: u64,
    pub blocks: u32,
    /// The course's number, counted from 1. It is 0 for the daily and for a player's course.
    pub course: usize,
    /// How many times the course had been fitted again.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub fit: u32,
    /// A player's course, which the run carries so that anyone can replay it.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "as_code")]
    pub custom_course: Option<Arc<CourseData>>,
    /// The edition's number. A run from a later version may name an edition that this one lacks.
    #[serde(default = "first_edition")]
    pub edition: u32,
    pub rules: u32,
    pub layout: u32,
    /// The tuning's values by key, since a run made under other rules may have other keys.
    pub tuning: BTreeMap<String, f64>,
    pub practice: Vec<Practice>,
    /// The clock at each ring (ms).
    pub splits: Vec<u32>,
    /// The hash of the state at each ring. Runs from before there were editions have none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ring_hashes: Vec<String>,
    /// The hash of the state at the last ring.
    pub hash: String,
    /// Gold, silver and bronze (ms). Only the autopilot's cached run has them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub medals: Option<[u32; 3]>,
}

/// A practice aid. A run that used one is ranked apart from standard runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Practice {
    SlowMotion,
    Rewind,
    Takeover,
    /// An aid that a later version has added.
    #[serde(other)]
    Other,
}

/// Why a run is not in the standard class. JSON shows its name, and menus show [`Self::words`].
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Label {
    OtherTuning,
    OtherRules,
    OtherLayout,
    /// The run is listed on the board of another edition. JSON calls this `other_rules`.
    #[serde(rename = "other_rules")]
    OtherEdition,
    /// Replaying the run's commands does not give what its header claims.
    DoesNotHold,
    /// The run's commands have not been replayed yet.
    Unverified,
    #[serde(untagged)]
    Practice(Practice),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    /// Default or weaker assists, on any controls.
    Standard,
    /// Ranked apart: other tuning, slow motion, rewind or a takeover.
    Practice,
    /// Made in another edition, under other rules or in another layout, or not verified.
    Unranked,
}

impl Run {
    /// The time to the end of the last tick (s), which is a little after the finishing time.
    pub fn length(&self) -> f64 {
        self.commands.len() as f64 * DT
    }
}

impl Header {
    pub fn milliseconds(&self) -> u32 {
        self.splits.last().copied().unwrap_or_default()
    }

    pub fn seconds(&self) -> f64 {
        super::to_seconds(self.milliseconds())
    }

    /// The time from the start to the first ring, and from each ring to the next (ms).
    pub fn segments(&self) -> impl Iterator<Item = u32> {
        let starts = [&0].into_iter().chain(&self.splits);
        starts.zip(&self.splits).map(|(start, end)| end.saturating_sub(*start))
    }

    /// The city that the run is shown in. A run of an unknown edition is shown in the newest.
    pub fn city(&self) -> CityId {
        let edition = Edition::try_from(i64::from(self.edition)).unwrap_or(Edition::NEWEST);
        CityId { seed: self.seed, blocks: self.blocks, edition }
    }

    pub fn course_id(&self) -> CourseId {
        let slot = match (&self.custom_course, self.course) {
            (Some(course), _) => Slot::Custom(course.identity()),
            (None, 0) => Slot::Daily,
            (None, number) => Slot::Numbered(number - 1),
        };
        CourseId { slot, fit: self.fit }
    }

    /// The run's course. `city` must be the one that the run names.
    pub fn course_in(&self, city: &City) -> Arc<Course> {
        match &self.custom_course {
            Some(course) => Course::custom(CourseData::clone(course), city).into(),
            None => city.course(self.course_id()),
        }
    }

    /// The tuning to replay the run with. `None` if it was made under rules that this version lacks.
    pub fn playable_tuning(&self) -> Option<Tuning> {
        let edition = self.city().edition;
        let versions = (edition.number(), edition.rules_version(), edition.layout().version);
        let table = IntoDeserializer::<Error>::into_deserializer(self.tuning.clone());
        let keys = TuningOverrides::deserialize(table).ok()?;
        ((self.edition, self.rules, self.layout) == versions).then(|| keys.in_edition(edition))
    }

    /// The class that the header claims on the board of its own edition.
    pub fn class(&self) -> Class {
        self.class_in(self.city().edition)
    }

    pub fn class_in(&self, board: Edition) -> Class {
        match self.reasons_in(board).first() {
            None => Class::Standard,
            Some(Label::OtherTuning | Label::Practice(_)) => Class::Practice,
            Some(_) => Class::Unranked,
        }
    }

    /// The reasons that the run is not a standard run of its own edition.
    pub fn reasons(&self) -> Vec<Label> {
        self.reasons_in(self.city().edition)
    }

    /// The reasons that the run is not standard on an edition's board, the most serious first.
    pub fn reasons_in(&self, board: Edition) -> Vec<Label> {
        let own = self.city().edition;
        let conditions = match self.playable_tuning() {
            None if self.layout != own.layout().version => Some(Label::OtherLayout),
            None => Some(Label::OtherRules),
            Some(_) if own != board => Some(Label::OtherEdition),
            Some(tuning) => (!tuning.is_standard(own)).then_some(Label::OtherTuning),
        };
        conditions.into_iter().chain(self.practice.iter().copied().map(Label::Practice)).collect()
    }

    /// The reasons, in a player's words.
    pub fn labels(&self) -> Vec<&'static str> {
        self.reasons().into_iter().map(Label::words).collect()
    }

    /// The labels, each in brackets, to append to a sentence.
    pub fn labels_in_brackets(&self) -> String {
        self.labels().iter().map(|label| format!(" ({label})")).collect()
    }
}

impl Label {
    pub fn words(self) -> &'static str {
        match self {
            Self::OtherTuning => "other tuning",
            Self::OtherRules => "other rules",
            Self::OtherLayout => "other layout",
            Self::OtherEdition => "other edition",
            Self::DoesNotHold => "does not hold",
            Self::Unverified => "being checked",
            Self::Practice(Practice::SlowMotion) => "slow motion",
            Self::Practice(Practice::Rewind) => "rewind",
            Self::Practice(Practice::Takeover) => "taken over",
            Self::Practice(Practice::Other) => "practice",
        }
    }
}

fn first_edition() -> u32 {
    Edition::First.number()
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}
