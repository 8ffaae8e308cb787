//! Practice of one stretch that the coach has picked. It starts from the player's own state, a moment
//! before the mistake, and ends at the first ring after the stretch.

use crate::audio::Cue;
use crate::game::menu::{Item, MenuAction, Page, Screen, pages};
use crate::game::{GameContext, GameEvent, Opening};
use crate::play::Ghost;
use crate::records::{Medal, Pose, Practice, Recorder, to_seconds};
use crate::sim::DT;
use crate::ui::Card;

pub struct StretchPractice {
    /// The index of the coach's tip.
    pub tip: usize,
    /// True until the player presses something, so that they can get ready.
    pub is_waiting: bool,
    /// How much sooner than in the run the ring was reached, once it has been (s).
    pub gain: Option<f64>,
    /// The index of the split that ends the stretch, and the run's own time there (ms).
    goal: (usize, u32),
    /// The other run, and how far it is put back to start level with the player (s).
    ghost: Ghost,
    ghost_delay: f64,
}

impl StretchPractice {
    /// Puts the session at the start of the stretch. `None` if there is no such tip.
    pub fn start(index: usize, context: &mut GameContext) -> Option<Self> {
        let coaching = context.coaching.as_ref()?;
        let (run, against, tip) =
            (&coaching.run, &coaching.study()?.against, coaching.tips().get(index)?);
        let (session, tuning) = (&mut context.session, run.header.playable_tuning()?);
        let course = run.header.course_in(&session.city);
        let look = |tick: u32| run.track.at(f64::from(tick) * DT).look;
        let commands = &run.commands[..tip.practice_tick as usize];
        let mut recorder = Recorder::replay(&course, &tuning, commands, look, |_, _| {});
        recorder.note(Practice::Takeover);
        let state = recorder.state_at(tip.practice_tick, &course.world, &tuning);
        session.begin(Some(course), tuning);
        session.jump_to(state);
        session.recorder = recorder;
        session.camera.look_along(look(tip.practice_tick));
        session.update_camera(1.0, 0.0);

        let splits = &run.header.splits;
        let goal =
            splits.partition_point(|&split| to_seconds(split) < tip.to).min(splits.len() - 1);
        context
            .feedback
            .events
            .log(GameEvent::Practising { tip: index + 1, rings: session.state.race.rings });
        Some(Self {
            tip: index,
            is_waiting: true,
            gain: None,
            goal: (goal, splits[goal]),
            ghost: Ghost::of(against.clone(), &against.header.name),
            ghost_delay: tip.practice_gap,
        })
    }

    /// Checks the tick that has just been played.
    pub fn on_tick(&mut self, GameContext { session, feedback, .. }: &mut GameContext) {
        let Some(&split) = session.recorder.splits.get(self.goal.0).filter(|_| self.gain.is_none())
        else {
            return;
        };
        let gain = (f64::from(self.goal.1) - f64::from(split)) / 1000.0;
        self.gain = Some(gain);
        feedback.events.log(GameEvent::Practised { gain });
        if gain > 0.0 {
            feedback.cues.push(Cue::AheadAtSplit);
        }
    }

    pub fn ghost(&self, seconds: f64) -> (Pose, &str, Option<Medal>) {
        (self.ghost.pose(seconds - self.ghost_delay), &self.ghost.name, None)
    }

    pub fn heading(&self) -> String {
        format!("Practice, up to ring {}", self.goal.0 + 1)
    }

    pub fn prompt(&self, context: &GameContext) -> Option<String> {
        let tip = context.tips().get(self.tip).filter(|_| self.is_waiting)?;
        Some(format!("{} Hook or steer to set off", tip.text))
    }

    pub fn pause_page<'a>(&self, context: &'a GameContext) -> Page<'a> {
        pages::pause(items(context), context)
    }

    pub fn results_page<'a>(&self, context: &'a GameContext) -> Page<'a> {
        let (mut items, index, gain) = (items(context), self.tip, self.gain.unwrap_or_default());
        items[0].row.is_major = true;
        items.push(Item::open("Title screen", Opening::Title));
        Page::new("Practised", items).with_card(move |_, _| {
            let card = context.tips().get(index).map(pages::coach::card).unwrap_or_default();
            let heading =
                format!("{:.3} {}", gain.abs(), if gain < 0.0 { "slower" } else { "faster" });
            Card { heading, lines: Vec::new(), ..card }
        })
    }
}

fn items(context: &GameContext) -> Vec<Item> {
    let whole_course = Opening::playing(context.session.course.as_deref());
    vec![
        Item::action("Practise again", MenuAction::Restart),
        Item::open("Race the whole course", whole_course),
        Item::link("Coach", Screen::Coach),
    ]
}
