//! Gathers what the timeline bar shows during a replay.

use super::{ReplayMode, SPEEDS};
use crate::game::GameContext;
use crate::game::menu::pages::coach;
use crate::records::{Label, Verdict};
use crate::settings::{Action, Preset};
use crate::ui::{InputDisplay, ViewerBar};

impl ReplayMode {
    pub fn timeline<'a>(&'a self, context: &GameContext) -> ViewerBar<'a> {
        let (header, profile) = (&self.viewer.run.header, &context.profile);
        let mut title = vec![header.name.as_str(), &context.session.start.data.name];
        title.extend(header.labels());
        match self.viewer.verdict() {
            None => title.push(Label::Unverified.words()),
            Some(Verdict::Fails(_)) => title.push(Label::DoesNotHold.words()),
            Some(Verdict::Holds | Verdict::Unknown) => {}
        }
        let arrows = if profile.preset() == Preset::Pad { "[D-pad]" } else { "[Arrows]" };
        let [pause, free, take, camera, practise] =
            [Action::Jump, Action::LastRing, Action::Rewind, Action::DropRing, Action::Interact]
                .map(|action| profile.keys(&[action]));
        let (tips, name) = (context.tips(), self.camera_name());
        let practise =
            if tips.is_empty() { String::new() } else { format!("   {practise} practise") };
        ViewerBar {
            title: title.join(", "),
            seconds: self.viewer.seconds.min(header.seconds()),
            splits: &header.splits,
            speed: (!self.is_paused).then_some(SPEEDS[self.speed_index]),
            hint: format!(
                "{pause} pause   {arrows} skip, speed   {camera} camera: {name}   {free} fly   {take} take over{practise}"
            ),
            inputs: InputDisplay {
                title: &header.name,
                command: self.viewer.command(),
                heading: context.session.camera.heading(),
            },
            stretches: tips.iter().map(|tip| [tip.from, tip.to]).collect(),
            tip: self
                .current_tip(context)
                .map(|index| coach::card(&tips[index]))
                .unwrap_or_default(),
        }
    }
}
