//! Names the cause of a stretch that lost time. One mistake leads to others, so the cause is the
//! earliest mistake that costs enough and that the other run did not also make there.

use super::gap::{Gap, Stretch};
use super::telemetry::{Incident, SAMPLE_TIME, Telemetry};
use super::{Mistake, Tip};
use crate::math::Vector;
use crate::sim::{DT, TICKS_PER_SECOND};

/// A mistake may come this long before the loss begins to show (s).
const LOOK_BACK: f64 = 1.5;
/// An incident is blamed if it costs this much (s), or half of a smaller loss.
const MIN_COST: f64 = 0.2;
/// Two runs share a mistake if they make it within this time of the same place (s), and its cost and
/// its figure differ by at most this fraction.
const SAME_MOMENT: f64 = 0.5;
const SAME_SIZE: f64 = 0.1;
/// A ball within this level distance of the other run is on its line, and is wide at twice this (m).
const ON_LINE: f64 = 3.0;
/// A wide line is blamed if its extra distance explains this fraction of the loss.
const DETOUR_SHARE: f64 = 0.3;
/// A line that is this far out (m) was chosen this long before the ball left the other's (s). Any
/// poor swing in that time was only the turn into it.
const FAR_OUT: f64 = 25.0;
const TURN_TIME: f64 = 0.5;
/// A swerve that meets a wall within this time is a scrape, and not a choice of line (s).
const SWERVE_TIME: f64 = 1.5;
/// Players let go as they see a wall coming, so a scrape counts as beginning this much earlier (s).
const WALL_WARNING: f64 = 0.3;
/// Practice starts at a shot that is from one to four seconds before the mistake.
const PRACTICE_LEAD: [u32; 2] = [TICKS_PER_SECOND, 4 * TICKS_PER_SECOND];

pub fn diagnose(stretch: Stretch, own: &Telemetry, other: &Telemetry, gap: &Gap) -> Tip {
    let [from, to] = stretch.times;
    let is_costly = |incident: &&Incident| {
        let there = gap.time_of_other(incident.seconds);
        let mut theirs = other.incidents_within([there - SAME_MOMENT, there + SAME_MOMENT]);
        let is_alike = |own: f64, other: f64| (own - other).abs() <= SAME_SIZE * own;
        let is_shared = theirs.any(|it| {
            it.mistake == incident.mistake
                && is_alike(incident.cost, it.cost)
                && is_alike(incident.figure, it.figure)
        });
        !is_shared && incident.cost >= MIN_COST.min(stretch.lost / 2.0)
    };
    // The first incident of the stretch may itself follow from one a moment before.
    let first = own.incidents_within([from - LOOK_BACK, to]).find(is_costly);
    let start = first.map_or(from, |it| it.seconds.min(from)) - LOOK_BACK;
    let incidents = own.incidents_within([start, to]).filter(is_costly).copied();
    let suspects = incidents.chain(wide_line(stretch, own, other, gap));
    let onset =
        |it: &Incident| it.seconds - WALL_WARNING * f64::from(it.mistake == Mistake::ScrapedAWall);
    let Incident { mistake, seconds, figure, .. } =
        suspects.min_by(|a, b| onset(a).total_cmp(&onset(b))).unwrap_or_else(|| {
            let speed = |duration: f64| own.level_distance(stretch.times) / duration.max(DT);
            let figure = (speed(to - from - stretch.lost) - speed(to - from)).max(1.0);
            Incident { mistake: Mistake::LowSpeed, seconds: from, cost: stretch.lost, figure }
        });

    let (sample, practice_tick) =
        (&own.samples[own.index_at(seconds)], practice_tick(own, seconds.min(from)));
    Tip {
        cause: mistake,
        text: mistake.advice(figure),
        seconds,
        position: sample.position,
        ring: (sample.rings + 1).min(own.samples[own.samples.len() - 1].rings),
        from: from.min(seconds),
        to,
        lost: stretch.lost,
        practice_tick,
        practice_gap: gap.at(f64::from(practice_tick) * DT),
    }
}

/// The moment at which the run left the other's line, if that is what cost the time.
fn wide_line(stretch: Stretch, own: &Telemetry, other: &Telemetry, gap: &Gap) -> Option<Incident> {
    let [from, to] = stretch.times;
    let offset = |index: usize| {
        let there = other.index_at(gap.time_of_other(index as f64 * SAMPLE_TIME));
        (own.samples[index].position - other.samples[there].position).level().length()
    };
    let widest =
        (own.index_at(from)..=own.index_at(to)).max_by(|&a, &b| offset(a).total_cmp(&offset(b)))?;
    let left_at =
        (0..widest).rfind(|&index| offset(index) <= ON_LINE).unwrap_or(0) as f64 * SAMPLE_TIME;
    // A run that has kept a line of its own for long is judged from near the stretch.
    let chosen_at = left_at - TURN_TIME * f64::from(offset(widest) > FAR_OUT);
    let seconds = chosen_at.max(0.0).max(from - 2.0 * LOOK_BACK);
    let times = [seconds.min(from), to];
    let distance = own.level_distance(times);
    let extra = distance - other.level_distance(times.map(|it| gap.time_of_other(it)));
    let cost = (to - times[0]) * extra / distance.max(1.0);
    let is_scrape = |it: &Incident| it.mistake == Mistake::ScrapedAWall && it.cost >= MIN_COST;
    let is_swerve = own.incidents_within([seconds, seconds + SWERVE_TIME]).any(is_scrape);
    (offset(widest) > 2.0 * ON_LINE && cost > DETOUR_SHARE * stretch.lost && !is_swerve)
        .then_some(Incident { mistake: Mistake::WideLine, seconds, cost, figure: extra })
}

/// A tick just before a shot is best, because the player then takes over with a hand free.
fn practice_tick(own: &Telemetry, mistake_seconds: f64) -> u32 {
    let [latest, earliest] =
        PRACTICE_LEAD.map(|lead| ((mistake_seconds / DT) as u32).saturating_sub(lead));
    own.shots.iter().copied().rfind(|shot| (earliest..=latest).contains(shot)).unwrap_or(latest)
}
