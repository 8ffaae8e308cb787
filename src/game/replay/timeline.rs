//! Gathers what the timeline bar shows during a replay.

use super::{ReplayMode, SPEEDS};
use crate::game::GameContext;
use crate::records::{Label, Verdict};
use crate::settings::{Action, Preset};
use crate::ui::ViewerBar;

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
        let [pause, free, take] =
            [Action::Jump, Action::LastRing, Action::Rewind].map(|action| profile.keys(&[action]));
        ViewerBar {
            title: title.join(", "),
            seconds: self.viewer.seconds.min(header.seconds()),
            splits: &header.splits,
            speed: (!self.is_paused).then_some(SPEEDS[self.speed_index]),
            hint: format!(
                "{pause} pause   {arrows} skip, speed   {free} free camera   {take} take over"
            ),
        }
    }
}
