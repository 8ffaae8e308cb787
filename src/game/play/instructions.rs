//! Fits the text of an instruction to the player's own controls.

use crate::game::Profile;
use crate::settings::Action;

/// Rewords `instruction` for auto-aim and for toggled buttons, and replaces each name in braces
/// with the control that is bound to it.
pub fn with_controls(instruction: &str, profile: &Profile) -> String {
    let key = |action: Action| profile.keys(&[action]);
    let (toggles_hooks, toggles_boost) =
        (profile.settings.toggle_hooks, profile.settings.toggle_boost);
    let rewordings = [
        (profile.is_guided(), "Aim high on a wall ahead, and hold", "Hold"),
        (profile.is_guided(), "Aim at the balloon, and hold", "Hold"),
        (
            profile.is_guided(),
            "Hold {hook} on the left balloon, and then {other hook} on the right",
            "Steer left and hold {hook}, then steer right and hold {other hook}",
        ),
        (profile.is_guided(), "Aim at the blue line, and hold", "Hold"),
        (profile.is_guided(), "Aim as high as you can on a wall, and hold", "Hold"),
        (profile.is_guided(), " aim high on a wall ahead,", ""),
        (toggles_hooks, "hold {other hook}", "press {other hook}"),
        (toggles_hooks, "Hold {hook}", "Press {hook}"),
        (toggles_hooks, "hold {hook}", "press {hook}"),
        (toggles_hooks, "Let go of {hook}", "Press {hook} again"),
        (toggles_hooks, "holding {hook}", "the rope"),
        (
            toggles_boost,
            "Hold {boost} on the way down, and let it go",
            "Press {boost} on the way down, and again",
        ),
    ];
    let controls = [
        ("{hook}", key(Action::LeftHook)),
        ("{other hook}", key(Action::RightHook)),
        ("{jump}", key(Action::Jump)),
        ("{boost}", key(Action::Boost)),
        ("{reel}", key(Action::ReelIn)),
        ("{steer}", profile.steering_keys()),
    ];
    let rewordings =
        rewordings.into_iter().filter(|it| it.0).map(|(_, old, new)| (old, new.to_owned()));
    rewordings
        .chain(controls)
        .fold(instruction.into(), |text: String, (old, new)| text.replace(old, &new))
}
