//! Chooses the ghosts of a race.

use std::sync::Arc;

use crate::city::CourseId;
use crate::game::GameContext;
use crate::play::Ghost;
use crate::records::{Medal, Run};
use crate::settings::{MedalGhosts, Rival};

/// The runs that the player has asked to race, and then the rival in their settings.
pub fn raced_runs(
    course: CourseId,
    GameContext { progress, profile, .. }: &GameContext,
) -> Vec<Arc<Run>> {
    let own = progress.run_of(profile.settings.ghost, course);
    let own = own.filter(|run| !progress.challengers.contains(run));
    progress.challengers.iter().cloned().chain(own).collect()
}

/// The ghosts of `runs`, and then those of the medals that the settings ask for.
pub fn ghosts(course: CourseId, runs: &[Arc<Run>], context: &GameContext) -> Vec<Ghost> {
    let GameContext { progress, profile, .. } = context;
    let named = |run: &Arc<Run>| {
        let is_best = progress.best(course) == Some(&run.header);
        Ghost::of(run.clone(), if is_best { "your best" } else { &run.header.name })
    };
    let won = progress.board.best(course).and_then(|best| progress.medal_of(best));
    let is_wanted = |medal: &Medal| match (profile.settings.medal_ghosts, medal) {
        _ if profile.settings.ghost == Rival::None => false,
        // The autopilot's own ghost flies the very same line.
        (_, Medal::Ace) if profile.settings.ghost == Rival::Autopilot => false,
        (MedalGhosts::Next, _) => medal.rank() == won.map_or(0, |won| won.rank() + 1),
        (MedalGhosts::All, _)
        | (MedalGhosts::Ace, Medal::Ace)
        | (MedalGhosts::Gold, Medal::Gold)
        | (MedalGhosts::Silver, Medal::Silver)
        | (MedalGhosts::Bronze, Medal::Bronze) => true,
        _ => false,
    };
    let medals = Medal::ALL.into_iter().rev().filter(is_wanted);
    runs.iter()
        .map(named)
        .chain(medals.filter_map(|it| progress.medal_worker.ghost(course, it)))
        .collect()
}
