//! Gathers what the editor shows, and reports whether its course has been proven.

use strum::VariantNames;

use super::parts::{self, Tool};
use super::{EditorMode, Gesture};
use crate::city::Part;
use crate::game::progress::AceRun;
use crate::game::{GameContext, GameEvent};
use crate::records::{Medal, NAME_LENGTH, plain_text, time, to_seconds};
use crate::settings::{Action, Preset};
use crate::ui::{EditorHud, Handle, show_name_box};

impl EditorMode {
    pub fn paint(&mut self, ui: &egui::Ui, context: &mut GameContext) {
        let Some(name) = &mut self.naming else { return self.hud(context).paint(ui.painter()) };
        let Some(is_kept) = show_name_box(ui, "Name the course", name, NAME_LENGTH) else { return };
        let name = plain_text(name, NAME_LENGTH);
        self.naming = None;
        if is_kept && !name.is_empty() {
            self.draft.course.name = name;
            self.draft.commit(None, context);
        }
    }

    /// One sentence on whether the course can be finished, and whether that is good news, if known.
    pub(super) fn status(&self, context: &GameContext) -> (String, Option<bool>) {
        let Some(course) = &self.draft.playable else {
            return match self.course().rings.is_empty() {
                true => ("Place a ring to begin".into(), None),
                false => (format!("Not playable: {}", self.draft.faults[0]), Some(false)),
            };
        };
        let progress = &context.progress;
        match (progress.medal_worker.ace_run(course.id.slot), progress.best(course.id)) {
            (AceRun::Flown(run), _) => {
                let medal = |(medal, limit): (Medal, u32)| {
                    format!("{} {}", medal.name(), time(to_seconds(limit)))
                };
                let medals = Medal::times(&run.header).map(|medals| medals.map(medal).join("   "));
                let timing = || format!("{}. Timing the medals…", time(run.header.seconds()));
                (format!("Proven by the autopilot: {}", medals.unwrap_or_else(timing)), Some(true))
            }
            (_, Some(best)) => {
                (format!("Proven by your finish in {}", time(best.seconds())), Some(true))
            }
            (AceRun::Unfinished(index), None) => {
                let advice = "Move it, hang a balloon, or finish the course yourself";
                (format!("The autopilot could not reach ring {}. {advice}", index + 1), Some(false))
            }
            (AceRun::Unknown, None) => ("The autopilot is flying it…".into(), None),
        }
    }

    /// Logs an event when the course has been proven, or has failed its proof.
    pub(super) fn report_proof(&mut self, context: &mut GameContext) {
        let proven = self.draft.playable.as_ref().zip(self.status(context).1);
        let proof = proven.map(|(course, proven)| (course.id.slot, proven));
        if let Some((_, proven)) = proof.filter(|_| proof != self.reported_proof) {
            let failed_ring = self.unreached_ring(context).map(|index| index + 1);
            context.feedback.events.log(GameEvent::Proof { proven, failed_ring });
        }
        self.reported_proof = proof;
    }

    /// The index of the ring that the autopilot could not reach, unless the player has finished.
    fn unreached_ring(&self, GameContext { progress, .. }: &GameContext) -> Option<usize> {
        let id = self.draft.playable.as_ref()?.id;
        let &AceRun::Unfinished(index) = progress.medal_worker.ace_run(id.slot) else {
            return None;
        };
        progress.best(id).is_none().then_some(index)
    }

    fn hud(&self, context: &GameContext) -> EditorHud<'_> {
        let (course, picked) = (self.course(), self.picked());
        let unreached = self.unreached_ring(context).map(Part::Ring);
        let handle = |part: Part| Handle {
            position: parts::center(course, part),
            label: match part {
                Part::Start => "S".into(),
                Part::Ring(index) => (index + 1).to_string(),
                _ => String::new(),
            },
            is_picked: picked == Some(part),
            has_fault: unreached == Some(part)
                || self.draft.faults.iter().any(|it| it.part == part),
        };
        let distance = |point: glam::DVec3| point.distance(self.camera.ray(0.0).origin);
        let target = match picked {
            Some(part @ Part::Ring(index)) => {
                format!("{part}, radius {:.1} m", course.rings[index].radius)
            }
            Some(part) => part.to_string(),
            None => format!("{:.0} m ahead", distance(self.cursor(context).0)),
        };
        let route =
            self.draft.playable.iter().filter(|_| self.gesture.is_none() && !course.any_order);
        EditorHud {
            eye: self.camera.eye(),
            name: &course.name,
            status: self.status(context),
            handles: parts::all(course).map(handle).collect(),
            route: route.flat_map(|course| course.route()).collect(),
            tools: Tool::VARIANTS,
            tool: self.tool as usize,
            target,
            hints: self.hints(picked, context),
        }
    }

    fn hints(
        &self,
        picked: Option<Part>,
        GameContext { profile, .. }: &GameContext,
    ) -> [String; 2] {
        let key = |action: Action| profile.keys(&[action]);
        let (wheel, tools) = match profile.preset() {
            Preset::Pad => ("[D-pad Up Down]", "[D-pad Left Right]"),
            _ => ("[Wheel]", "[1-6]"),
        };
        let (place, turn, test) =
            (key(Action::LeftHook), key(Action::RightHook), key(Action::Jump));
        let first = match (self.gesture, picked) {
            (Some(Gesture::Move { .. }), _) => {
                format!("Fly or look to carry it   {wheel} nearer or further")
            }
            (Some(Gesture::Turn(_)), _) => "Look to turn and tilt it".into(),
            (None, Some(_)) => {
                format!(
                    "Hold {place} move   Hold {turn} turn   {wheel} size   {} delete",
                    key(Action::LastRing)
                )
            }
            (None, None) => {
                let fly = profile.steering_keys();
                format!("Fly with {fly}   {place} place   {wheel} nearer or further   {tools} tool")
            }
        };
        let second = format!(
            "{test} test{}   {} swing and drop rings   {} undo   {} redo   {} menu",
            if matches!(picked, Some(Part::Ring(_))) { " from here" } else { "" },
            key(Action::DropRing),
            key(Action::Rewind),
            key(Action::Restart),
            key(Action::Pause),
        );
        [first, second]
    }
}
