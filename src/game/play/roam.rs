//! Free roam: the finds, the style score, the starts of the courses, and the map.

use glam::DVec3;

use crate::audio::Cue;
use crate::city::Slot;
use crate::game::menu::{Item, MenuAction, Page};
use crate::game::{GameContext, GameEvent, Opening, Transition};
use crate::play::StyleScore;
use crate::settings::Action;
use crate::sim::{DT, Event, TICKS_PER_SECOND};
use crate::ui::{NameTag, RoamMap, Row, StyleMeter};
use crate::view::Beacon;

/// With no waypoint, the marker points to the nearest find within this distance (m).
const FIND_MARKER_RANGE: f64 = 220.0;
/// A course is offered within this distance of its start (m), and for this long after (s).
const START_RANGE: f64 = 22.0;
const OFFER_TIME: f64 = 2.5;
/// A course's start shows its beacon within this distance (m).
const BEACON_RANGE: f64 = 300.0;
/// A course's start shows its name within this distance (m).
const TAG_RANGE: f64 = 150.0;
/// A waypoint is reached within this distance (m).
const ARRIVAL: f64 = 30.0;

#[derive(Default)]
pub struct Roam {
    /// The point that the player has picked on the map.
    pub waypoint: Option<DVec3>,
    style: StyleScore,
    /// Whether any of the chain was flown in slow motion.
    has_been_slowed: bool,
    /// Whether this chain has beaten the city's best score.
    is_best: bool,
    /// The courses that are open, as of the last second.
    starts: Vec<Start>,
    /// The index in the city of the course that is on offer, its name, and the time left (s).
    offer: Option<(usize, String, f64)>,
}

struct Start {
    index: usize,
    name: String,
    position: DVec3,
}

impl Roam {
    /// Follows the tick that has just been played, in which the ball came from `from`.
    pub fn on_tick(&mut self, from: DVec3, context: &mut GameContext) {
        if context.session.state.tick % TICKS_PER_SECOND == 1 {
            self.starts = starts(context);
        }
        let GameContext { session, progress, feedback, .. } = context;
        let ball = session.state.ball.position;
        if !session.events.contains(&Event::Returned) {
            progress.finds.collect_along([from, ball], feedback);
        }
        self.waypoint.take_if(|waypoint| waypoint.distance(ball) < ARRIVAL);

        self.offer.iter_mut().for_each(|(_, _, left)| *left -= DT);
        self.offer.take_if(|(_, _, left)| *left < 0.0);
        let distance = |start: &&Start| start.position.distance(ball);
        let near = self.starts.iter().filter(|start| distance(start) < START_RANGE);
        if let Some(start) = near.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            self.offer = Some((start.index, start.name.clone(), OFFER_TIME));
        }
        self.score(context);
    }

    /// Starts a new chain. A rewind calls this too, because it could otherwise undo any landing.
    pub fn drop_chain(&mut self) {
        (self.style, self.has_been_slowed, self.is_best) = (StyleScore::default(), false, false);
    }

    /// A best score is kept as it grows, so that leaving in mid-chain loses nothing.
    fn score(
        &mut self,
        GameContext { session, progress, profile, feedback, .. }: &mut GameContext,
    ) {
        let (city, before) = (session.city.id, self.style.points);
        self.has_been_slowed |= profile.settings.game_speed.fraction() < 1.0;
        let ended = self.style.step(&session.state, &session.events, &session.world);
        let counts = || !self.has_been_slowed && session.tuning.is_standard(city.edition);
        if let Some(score) = ended {
            let remark = match self.is_best {
                true => ", your best in this city",
                false if counts() => "",
                false => ", which does not count in slow motion or with other tuning",
            };
            let best = progress.career.get().best_style(city);
            feedback.announce(format!("Style {score}{remark}"), GameEvent::Style { score, best });
            if self.is_best {
                feedback.cues.push(Cue::Fanfare);
            }
        } else if self.style.points > before && counts() {
            let score = self.style.points;
            self.is_best |= score > progress.career.get().best_style(city);
            progress.career.update(feedback, |career| career.score_style(city, score));
        }
        if ended.is_some() || session.state.grounded {
            self.drop_chain();
        }
    }

    pub fn start_course(&self) -> Option<Transition> {
        self.offer.as_ref().map(|&(index, ..)| Transition::Open(Opening::Play(Some(index))))
    }

    pub fn prompt(&self, GameContext { profile, .. }: &GameContext) -> Option<String> {
        let [start, map] = [Action::Interact, Action::Map].map(|action| profile.keys(&[action]));
        self.offer.as_ref().map(|(_, name, _)| format!("{start} Race {name}    {map} Map"))
    }

    /// The waypoint, or else the nearest find.
    pub fn goal(&self, context: &GameContext) -> Option<DVec3> {
        let distance = |find: &DVec3| find.distance(context.session.state.ball.position);
        let finds = context.progress.finds.remaining().map(|(_, position)| position);
        let near = finds.filter(|find| distance(find) < FIND_MARKER_RANGE);
        self.waypoint.or_else(|| near.min_by(|a, b| distance(a).total_cmp(&distance(b))))
    }

    pub fn beacons(&self, context: &GameContext) -> Vec<(DVec3, Beacon)> {
        let finds =
            context.progress.finds.remaining().map(|(_, position)| (position, Beacon::Find));
        let starts = self.starts_within(BEACON_RANGE, context);
        finds
            .chain(starts.map(|start| (start.position + DVec3::Y * 0.1, Beacon::CourseStart)))
            .collect()
    }

    pub fn tags(&self, context: &GameContext) -> Vec<NameTag> {
        let tag = |start: &Start| NameTag {
            name: format!("{}  {}", start.index + 1, start.name),
            position: start.position + DVec3::Y * 2.0,
            color: [255, 146, 28],
        };
        let is_offered = |start: &&Start| self.offer.as_ref().is_some_and(|it| it.0 == start.index);
        self.starts_within(TAG_RANGE, context).filter(|it| !is_offered(it)).map(tag).collect()
    }

    pub fn meter(&self, context: &GameContext) -> StyleMeter {
        StyleMeter {
            points: self.style.points,
            multiplier: self.style.multiplier(),
            best: context.progress.career.get().best_style(context.session.city.id),
            is_best: self.is_best,
            trick: self.style.last_trick.map(|(trick, points, age)| (trick.name(), points, age)),
        }
    }

    /// Choosing a place or a course sets the waypoint.
    pub fn map_page<'a>(&self, context: &'a GameContext) -> Page<'a> {
        let GameContext { session, progress, .. } = context;
        let (ball, starts) = (session.state.ball.position, starts(context));
        let places =
            session.city.plan.places.iter().map(|it| (it.kind.title(), it.subject.center()));
        let places: Vec<(&str, DVec3)> = places.collect();
        let item = |name: String, point: DVec3| {
            let row = Row::new(name).with_value(format!("{:.0} m", point.distance(ball)));
            Item::new(row, MenuAction::SetWaypoint(point))
        };
        let mut items =
            vec![Item::new(Row::new("Back").with_value(progress.finds.tally()), MenuAction::Back)];
        items.extend(places.iter().map(|&(name, point)| item(name.into(), point)));
        items.extend(
            starts.iter().map(|it| item(format!("{}  {}", it.index + 1, it.name), it.position)),
        );
        Page::new("Map", items).with_map(RoamMap {
            city: session.city.clone(),
            player: (ball, session.camera.heading()),
            places,
            starts: starts.iter().map(|start| (start.index + 1, start.position)).collect(),
            found: progress.finds.collected().collect(),
            highlight: self.waypoint,
        })
    }

    fn starts_within(&self, range: f64, context: &GameContext) -> impl Iterator<Item = &Start> {
        let ball = context.session.state.ball.position;
        self.starts.iter().filter(move |start| start.position.distance(ball) < range)
    }
}

/// The start of each course that is open. One that is still being fitted is left out for now.
fn starts(GameContext { session, progress, profile, .. }: &GameContext) -> Vec<Start> {
    let start = |index: usize| {
        let course = session.city.fitted_course(progress.offered(Slot::Numbered(index)))?;
        Some(Start { index, name: course.data.name.clone(), position: course.start })
    };
    progress.open_courses(&profile.settings).filter_map(start).collect()
}
