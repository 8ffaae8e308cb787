//! Gathers what the 3D picture shows during play: the session, its ghosts and its beacons.

use super::{Activity, PlayMode};
use crate::game::GameContext;
use crate::play::{FrameOptions, Session};
use crate::records::{Medal, Pose};

impl PlayMode {
    /// The session that is on the screen: the player's, or a replay or demonstration in its place.
    pub fn shown_session<'a>(&'a self, context: &'a GameContext) -> &'a Session {
        let other = match &self.activity {
            Activity::Drill(drill) => drill.first_lap(),
            _ => self.finish.as_ref().and_then(|finish| finish.replay()),
        };
        other.unwrap_or(&context.session)
    }

    pub fn frame_options(&self, context: &GameContext) -> FrameOptions {
        let replay = self.finish.as_ref().and_then(|finish| finish.replay());
        let session = replay.unwrap_or(&context.session);
        let ghosts = self.ghosts(session).into_iter().map(|(pose, _, medal)| (pose, medal));
        let options = FrameOptions {
            is_beside_menu: replay.is_some(),
            ghosts: ghosts.collect(),
            ..FrameOptions::default()
        };
        match &self.activity {
            Activity::Roam(roam) => FrameOptions { beacons: roam.beacons(context), ..options },
            Activity::Test(test) => FrameOptions { overview: test.overview(), ..options },
            _ => options,
        }
    }

    /// Where each ghost is, with its name and the medal that it stands for.
    pub(super) fn ghosts(&self, session: &Session) -> Vec<(Pose, &str, Option<Medal>)> {
        let seconds = session.run_seconds();
        match &self.activity {
            Activity::Drill(drill) => {
                Vec::from_iter(drill.ghost().map(|pose| (pose, "Demo", None)))
            }
            Activity::Practice(practice) => vec![practice.ghost(seconds)],
            _ if !session.state.race.has_started() => Vec::new(),
            _ => self
                .attempt
                .ghosts
                .iter()
                .map(|it| (it.pose(seconds), it.name.as_str(), it.medal))
                .collect(),
        }
    }
}
