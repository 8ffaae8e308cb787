//! Simulates power lines and strings of flags: Verlet chains that sway in the wind and are knocked
//! aside by the ball and its ropes.

use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};

use super::{DT, TickChange, wind};
use crate::city::{Cable, CableKind};
use crate::math::{Aabb, closest_on_segments};
use crate::sim::BALL_RADIUS;
use crate::verlet::{self, Chain, LANES, LINKS};

pub struct Cables {
    pub lines: Vec<HangingCable>,
    /// How many chains are solved at once in SIMD lanes. A benchmark lowers it to measure the gain.
    pub lanes: usize,
    /// The indices of the lines that are simulated, in ascending order.
    nearby: Vec<usize>,
    /// The ball's position when `nearby` was last rebuilt.
    listed_at: DVec3,
    waking_distance: f64,
    seconds: f64,
}

pub struct HangingCable {
    /// The cable's index in the plan.
    pub index: usize,
    pub ends: [DVec3; 2],
    pub has_flags: bool,
    pub chain: Chain,
    /// A box around every position that the cable can swing to.
    range: Aabb,
    /// The time for which a knocked cable stays awake even if the ball is far away (s).
    awake_for: f32,
}

/// Beyond this distance from the ball, a cable's sway is under a pixel or two, and it sleeps (m).
const WAKING_DISTANCE: f64 = 120.0;
/// How far the ball may move before the list of nearby cables is rebuilt (m).
const RELIST_DISTANCE: f64 = 20.0;
/// The solver's passes in each step. With fewer, the longest cables come close to stretching by
/// 0.5%.
const PASSES: usize = 4;
/// The time that a knocked cable is given to settle (s).
const SETTLING_TIME: f32 = 12.0;
const GRAVITY: Vec3 = Vec3::new(0.0, -9.8, 0.0);
/// The rate at which air resistance slows a cable (1/s).
const DRAG: f32 = 0.9;
/// The highest speed that a knock gives a cable (m/s). A faster ball passes through the cable.
const HARDEST_KNOCK: f64 = 28.0;

/// At full speed, the ball's wake pushes a cable that is within this distance (m). The wake is as fast
/// as this fraction of the ball.
const WAKE_RADIUS: f64 = 9.0;
const WAKE_STRENGTH: f64 = 0.3;
/// The air that the ball pushes runs this far ahead of it, so that the camera sees the cable whip (s).
const WAKE_LEAD: f64 = 0.25;
/// The ball has no wake below this speed (m/s).
const MIN_WAKE_SPEED: f64 = 18.0;
/// The index of the first cable that is not in the plan. No line that can be hooked has one so high.
const FIRST_ADDED: usize = 1 << 24;

impl Cables {
    /// Keeps those of `cables` that are slack.
    pub fn new(cables: &[Cable]) -> Self {
        Self {
            lines: cables.iter().enumerate().filter_map(HangingCable::hanging).collect(),
            lanes: LANES,
            nearby: Vec::with_capacity(cables.len()),
            listed_at: DVec3::INFINITY,
            waking_distance: WAKING_DISTANCE,
            seconds: 0.0,
        }
    }

    /// Adds cables that are not in the plan.
    pub fn with(mut self, cables: impl Iterator<Item = Cable>) -> Self {
        self.lines.extend(
            (FIRST_ADDED..)
                .zip(cables)
                .filter_map(|(index, cable)| HangingCable::hanging((index, &cable))),
        );
        self.nearby.reserve(self.lines.len());
        self
    }

    /// The point that is `fraction` of the way along cable number `index`, if that cable is slack.
    pub fn point(&self, index: usize, fraction: f64) -> Option<DVec3> {
        let line = &self.lines[self.lines.binary_search_by_key(&index, |line| line.index).ok()?];
        let links = fraction * LINKS as f64;
        let link = (links as usize).min(LINKS - 1);
        let [start, end] = line.link(link);
        Some(start.lerp(end, links - link as f64))
    }

    /// Keeps every cable awake, so that a benchmark can measure what sleeping saves.
    pub fn wake_all(&mut self) {
        (self.waking_distance, self.listed_at) = (f64::INFINITY, DVec3::INFINITY);
    }

    /// Applies one step of gravity and wind to the cables near `ball`, and to those still settling.
    pub fn sway(&mut self, ball: DVec3) {
        self.seconds += f64::from(DT);
        if self.listed_at.distance(ball) > RELIST_DISTANCE {
            self.list_near(ball);
        }
        let mut batch = ArrayVec::<&mut Chain, LANES>::new();
        // The indices ascend, so one pass of `iter_mut` can borrow several lines mutably at once.
        let (mut rest, mut passed) = (self.lines.iter_mut(), 0);
        for &index in &self.nearby {
            let Some(line) = rest.nth(index - passed) else { break };
            passed = index + 1;
            line.awake_for -= DT;
            line.chain.drift(GRAVITY + wind(line.ends[0], self.seconds), DRAG, DT);
            batch.push(&mut line.chain);
            if batch.len() == self.lanes || Some(&index) == self.nearby.last() {
                verlet::tighten(&mut batch, PASSES);
                batch.clear();
            }
        }
    }

    /// Rebuilds `nearby`, and stops the motion of each cable that falls asleep.
    fn list_near(&mut self, ball: DVec3) {
        let is_awake = |line: &HangingCable| {
            line.awake_for > 0.0
                || line.range.center().distance(ball) < self.waking_distance + RELIST_DISTANCE
        };
        for &index in &self.nearby {
            let line = &mut self.lines[index];
            if !is_awake(line) {
                line.chain.previous = line.chain.points;
            }
        }
        self.nearby.clear();
        self.nearby.extend((0..self.lines.len()).filter(|&index| is_awake(&self.lines[index])));
        self.listed_at = ball;
    }

    pub fn step(&mut self, change: &TickChange) {
        let path = [change.before.position, change.now.ball.position];
        self.sway(path[1]);
        for &index in &self.nearby {
            let line = &mut self.lines[index];
            line.collide_with_ball(path);
            line.follow_wake(
                [change.before, change.now.ball].map(|it| it.position + it.velocity * WAKE_LEAD),
            );
            // A rope does not knock the cable that it holds.
            let (held, ropes) = (Some(line.index), change.now.ropes());
            for rope in ropes.filter(|rope| rope.line.map(|bite| bite.index) != held) {
                line.collide_with_rope(rope.pivot(), path);
            }
        }
    }
}

impl HangingCable {
    /// A cable at rest in a discrete catenary. Each link bears one link's weight more than the
    /// last, so the slope rises evenly. Bisection finds the rate of rise that spans the gap.
    fn hanging((index, cable): (usize, &Cable)) -> Option<Self> {
        let CableKind::Slack { length, has_flags } = cable.kind else { return None };
        let ends = cable.line.ends;
        let (along, gap) = (ends[1] - ends[0]).normalize_and_length();
        let link = |index: usize, steepening: f64| {
            let slope = steepening * (index as f64 - (LINKS - 1) as f64 / 2.0);
            (along + DVec3::Y * slope).normalize() * (length / LINKS as f64)
        };
        let reach = |count: usize, steepening: f64| {
            (0..count).map(|index| link(index, steepening)).sum::<DVec3>()
        };
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..24 {
            let middle = f64::midpoint(low, high);
            *(if reach(LINKS, middle).length() > gap { &mut low } else { &mut high }) = middle;
        }
        let chain = Chain::along(length, |fraction| {
            ends[0] + reach((fraction * LINKS as f64).round() as usize, low)
        });
        let swing = (length * length - gap * gap).sqrt() / 2.0;
        let range = Aabb::spanning(ends[0], ends[1]).grown(swing + 1.0);
        Some(Self { index, ends, has_flags, chain, range, awake_for: 0.0 })
    }

    /// Knocks each link that the ball touched. Its whole path is tested, so it cannot tunnel.
    fn collide_with_ball(&mut self, path: [DVec3; 2]) {
        if !self.range.overlaps(&Aabb::spanning(path[0], path[1])) {
            return;
        }
        for link in 0..LINKS {
            let ends = self.link(link);
            let (on_path, on_link) = closest_on_segments(path, ends);
            if path[0].lerp(path[1], on_path).distance(ends[0].lerp(ends[1], on_link))
                < BALL_RADIUS + 0.1
            {
                self.knock(link, path[1] - path[0]);
            }
        }
    }

    /// Pushes the link that is nearest to the wake, in the tick in which the wake passes the cable.
    fn follow_wake(&mut self, [from, to]: [DVec3; 2]) {
        let (middle, travel) = (self.ends[0].midpoint(self.ends[1]), to - from);
        let normal = (self.ends[1] - self.ends[0]).cross(DVec3::Y);
        if (from - middle).dot(normal) * (to - middle).dot(normal) > 0.0
            || travel.length() < MIN_WAKE_SPEED * f64::from(DT)
        {
            return;
        }
        let gaps = (0..LINKS).map(|link| (link, self.chain.point(link).distance(to)));
        if let Some((link, gap)) =
            gaps.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|it| it.1 < WAKE_RADIUS)
        {
            self.knock(
                link,
                travel.clamp_length_max(1.0)
                    * (WAKE_STRENGTH * (1.0 - gap * gap / (WAKE_RADIUS * WAKE_RADIUS))),
            );
        }
    }

    /// Whether the cable is still settling from a knock.
    #[cfg(test)]
    pub fn is_knocked(&self) -> bool {
        self.awake_for > 0.0
    }

    /// Knocks each link that crosses the triangle which the rope swept from `pivot` along `path`.
    fn collide_with_rope(&mut self, pivot: DVec3, path: [DVec3; 2]) {
        let [before, after] = path.map(|ball| ball - pivot);
        let normal = before.cross(after);
        if !self.range.overlaps(&Aabb::spanning(pivot, path[1])) || normal.length_squared() < 1e-12
        {
            return;
        }
        for link in 0..LINKS {
            let [start, end] = self.link(link).map(|point| point - pivot);
            let fraction = start.dot(normal) / (start - end).dot(normal);
            // crossing = a × before + b × after
            let crossing = start.lerp(end, fraction);
            let [a, b] = [crossing.cross(after), before.cross(crossing)]
                .map(|area| area.dot(normal) / normal.length_squared());
            // The cable moves too, so the triangle is widened by a tick's sweep on each side.
            let out = a + b;
            if (0.0..=1.0).contains(&fraction) && (0.0..=1.0).contains(&out) && a.min(b) >= -out {
                self.knock(link, (after - before) * out);
            }
        }
    }

    fn link(&self, index: usize) -> [DVec3; 2] {
        [self.chain.point(index), self.chain.point(index + 1)]
    }

    /// Speeds up the points near `link` to match an object that moved by `travel` in this tick.
    fn knock(&mut self, link: usize, travel: DVec3) {
        const SPREAD: f32 = 5.0;
        let (direction, distance) =
            travel.clamp_length_max(HARDEST_KNOCK * f64::from(DT)).as_vec3().normalize_and_length();
        for index in 1..LINKS {
            let fraction = (1.0 - (index as f32 - link as f32 - 0.5).abs() / SPREAD).max(0.0);
            let lag = distance * fraction
                - (self.chain.points[index] - self.chain.previous[index]).dot(direction);
            if fraction > 0.0 {
                self.chain.previous[index] -= direction * lag.max(0.0);
            }
        }
        self.awake_for = SETTLING_TIME;
    }
}
