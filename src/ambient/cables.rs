//! Power lines and strings of flags: chains that sway, and are knocked about by ball and rope.

use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};

use super::{DT, Moment, wind};
use crate::city::Cable;
use crate::math::{Aabb, closest_on_segments};
use crate::sim::BALL_RADIUS;
use crate::verlet::{self, Chain, LANES, LINKS};

pub struct Cables {
    pub lines: Vec<Line>,
    /// How many are solved at once. A benchmark lowers it, to show what that is worth.
    pub lanes: usize,
    /// The indices of the lines that may be awake, and where the ball was when they were listed.
    nearby: Vec<usize>,
    listed_at: DVec3,
    waking_distance: f64,
    seconds: f64,
}

pub struct Line {
    pub cable: Cable,
    pub chain: Chain,
    /// Everywhere that it can swing to.
    range: Aabb,
    /// Seconds for which it goes on moving after the ball has left.
    wakeful: f32,
}

/// Beyond this distance from the ball, a cable's sway is under a pixel or two, and it sleeps (m).
const WAKING_DISTANCE: f64 = 120.0;
/// How far the ball may go before the cables near it are listed again (m).
const LEEWAY: f64 = 20.0;
/// Over the links in a step. With fewer, the longest cables come close to stretching by 0.5%.
const PASSES: usize = 4;
/// The time that a knocked cable is given to settle (s).
const SETTLING_TIME: f32 = 12.0;
const GRAVITY: Vec3 = Vec3::new(0.0, -9.8, 0.0);
/// In 1/s.
const DRAG: f32 = 0.9;
/// The fastest that a knock throws a cable (m/s). The ball slips past what it cannot carry.
const HARDEST_KNOCK: f64 = 28.0;

impl Cables {
    pub fn new(cables: &[Cable]) -> Self {
        Self {
            lines: cables.iter().map(Line::hanging).collect(),
            lanes: LANES,
            nearby: Vec::with_capacity(cables.len()),
            listed_at: DVec3::INFINITY,
            waking_distance: WAKING_DISTANCE,
            seconds: 0.0,
        }
    }

    /// For a benchmark.
    pub fn wake_all(&mut self) {
        (self.waking_distance, self.listed_at) = (f64::INFINITY, DVec3::INFINITY);
    }

    /// One step of gravity and wind, for the cables that are awake with the ball at `ball`.
    pub fn sway(&mut self, ball: DVec3) {
        self.seconds += f64::from(DT);
        if self.listed_at.distance(ball) > LEEWAY {
            self.list_near(ball);
        }
        let mut batch = ArrayVec::<&mut Chain, LANES>::new();
        // The list is in order, so one walk along the lines lends several of them at once.
        let (mut rest, mut passed) = (self.lines.iter_mut(), 0);
        for &index in &self.nearby {
            let Some(line) = rest.nth(index - passed) else { break };
            passed = index + 1;
            line.wakeful -= DT;
            line.chain.drift(GRAVITY + wind(line.cable.ends[0], self.seconds), DRAG, DT);
            batch.push(&mut line.chain);
            if batch.len() == self.lanes || Some(&index) == self.nearby.last() {
                verlet::tighten(&mut batch, PASSES);
                batch.clear();
            }
        }
    }

    fn list_near(&mut self, ball: DVec3) {
        let is_awake = |line: &Line| {
            line.wakeful > 0.0 || line.range.center().distance(ball) < self.waking_distance + LEEWAY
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

    pub fn step(&mut self, moment: &Moment) {
        let path = [moment.before.ball.position, moment.now.ball.position];
        self.sway(path[1]);
        for &index in &self.nearby {
            let line = &mut self.lines[index];
            line.meet_ball(path);
            for rope in moment.now.ropes() {
                line.meet_rope(rope.pivot(), path);
            }
        }
    }
}

impl Line {
    /// At rest. Each link bears one more link's weight than the last, so slopes rise evenly.
    fn hanging(cable: &Cable) -> Self {
        let (along, gap) = (cable.ends[1] - cable.ends[0]).normalize_and_length();
        let link = |index: usize, steepening: f64| {
            let slope = steepening * (index as f64 - (LINKS - 1) as f64 / 2.0);
            (along + DVec3::Y * slope).normalize() * (cable.length / LINKS as f64)
        };
        let reach = |count: usize, steepening: f64| {
            (0..count).map(|index| link(index, steepening)).sum::<DVec3>()
        };
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..24 {
            let middle = f64::midpoint(low, high);
            *(if reach(LINKS, middle).length() > gap { &mut low } else { &mut high }) = middle;
        }
        let chain = Chain::along(cable.length, |share| {
            cable.ends[0] + reach((share * LINKS as f64).round() as usize, low)
        });
        let swing = (cable.length * cable.length - gap * gap).sqrt() / 2.0;
        let range = Aabb::spanning(cable.ends[0], cable.ends[1]).grown(swing + 1.0);
        Self { cable: *cable, chain, range, wakeful: 0.0 }
    }

    /// The ball's whole path is tested, so no speed takes it through unnoticed.
    fn meet_ball(&mut self, path: [DVec3; 2]) {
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

    /// The rope swept the triangle between its pivot and the ball's path.
    fn meet_rope(&mut self, pivot: DVec3, path: [DVec3; 2]) {
        let [before, after] = path.map(|ball| ball - pivot);
        let normal = before.cross(after);
        if !self.range.overlaps(&Aabb::spanning(pivot, path[1])) || normal.length_squared() < 1e-12
        {
            return;
        }
        for link in 0..LINKS {
            let [start, end] = self.link(link).map(|point| point - pivot);
            let share = start.dot(normal) / (start - end).dot(normal);
            // crossing = a × before + b × after
            let crossing = start.lerp(end, share);
            let [a, b] = [crossing.cross(after), before.cross(crossing)]
                .map(|area| area.dot(normal) / normal.length_squared());
            // The cable moves too, so the triangle is taken a tick wider on both sides.
            let out = a + b;
            if (0.0..=1.0).contains(&share) && (0.0..=1.0).contains(&out) && a.min(b) >= -out {
                self.knock(link, (after - before) * out);
            }
        }
    }

    fn link(&self, index: usize) -> [DVec3; 2] {
        [self.chain.point(index), self.chain.point(index + 1)]
    }

    /// Brings the points about `link` up to the pace of something that moved by `travel`.
    fn knock(&mut self, link: usize, travel: DVec3) {
        const SPREAD: f32 = 5.0;
        let (way, pace) =
            travel.clamp_length_max(HARDEST_KNOCK * f64::from(DT)).as_vec3().normalize_and_length();
        for index in 1..LINKS {
            let share = (1.0 - (index as f32 - link as f32 - 0.5).abs() / SPREAD).max(0.0);
            let lag =
                pace * share - (self.chain.points[index] - self.chain.previous[index]).dot(way);
            if share > 0.0 {
                self.chain.previous[index] -= way * lag.max(0.0);
            }
        }
        self.wakeful = SETTLING_TIME;
    }
}
