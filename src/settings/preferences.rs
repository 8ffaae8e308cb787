//! Every setting, with its range and its default. Most numbers are percentages.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::value::{Whole, choices};
use super::{Bindings, CameraSettings};
use crate::sim::Tuning;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Of the file's format.
    pub version: u32,
    pub name: String,
    pub ghost: Rival,

    pub controls: Preset,
    pub mouse_sensitivity: Whole<10, 500, 10>,
    pub stick_sensitivity: Whole<10, 300, 10>,
    pub invert_x: bool,
    pub invert_y: bool,
    pub raw_mouse: bool,
    pub move_dead_zone: Whole<0, 60, 2>,
    pub look_dead_zone: Whole<0, 60, 2>,
    pub toggle_hooks: bool,
    pub toggle_boost: bool,
    pub one_button: bool,
    pub rumble: Whole<0, 100, 10>,

    pub aim_assist: Whole<0, 100, 10>,
    pub swing_assist: Whole<0, 100, 10>,
    pub game_speed: Whole<20, 100, 10>,
    pub comfort: bool,
    /// Vertical, at rest (degrees).
    pub field_of_view: Whole<50, 90, 2>,

    pub full_screen: bool,
    pub vsync: bool,
    /// Frames a second; 0 for none.
    pub frame_cap: Whole<0, 360, 15>,
    pub quality: Detail,
    pub render_scale: Whole<30, 100, 10>,
    /// Lowers the render scale for as long as frames come late.
    pub adaptive_scale: bool,
    pub interface_scale: Whole<70, 200, 10>,
    /// A name or a file; empty for the first there is.
    pub sky: String,

    pub volume: Whole<0, 100, 10>,
    pub wind_volume: Whole<0, 100, 10>,
    pub effects_volume: Whole<0, 100, 10>,
    pub city_volume: Whole<0, 100, 10>,

    pub bindings: Bindings,
}

choices! {
    #[derive(strum::VariantArray, strum::EnumMessage, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
    Preset {
        /// Free aim; the mouse buttons are the hooks
        Mouse: "Mouse",
        /// Auto-aim and a following camera; the triggers are the hooks
        Pad: "Pad",
        /// Auto-aim and a following camera; J and K are the hooks
        Trackpad: "Trackpad",
    }
}

choices! {
    Detail {
        Auto: "Auto",
        Low: "Low",
        Medium: "Medium",
        High: "High",
    }
}

choices! {
    /// Whose ghost is raced.
    Rival {
        Best: "Your best",
        Autopilot: "Autopilot",
        None: "None",
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            name: "Player".into(),
            ghost: Rival::Best,
            controls: Preset::Mouse,
            mouse_sensitivity: Whole(100),
            stick_sensitivity: Whole(100),
            invert_x: false,
            invert_y: false,
            raw_mouse: true,
            move_dead_zone: Whole(18),
            look_dead_zone: Whole(14),
            toggle_hooks: false,
            toggle_boost: false,
            one_button: false,
            rumble: Whole(70),
            aim_assist: Whole(100),
            swing_assist: Whole(100),
            game_speed: Whole(100),
            comfort: false,
            field_of_view: Whole(62),
            full_screen: false,
            vsync: true,
            frame_cap: Whole(0),
            quality: Detail::Auto,
            render_scale: Whole(100),
            adaptive_scale: false,
            interface_scale: Whole(100),
            sky: String::new(),
            volume: Whole(80),
            wind_volume: Whole(100),
            effects_volume: Whole(100),
            city_volume: Whole(100),
            bindings: Bindings::default(),
        }
    }
}

impl Settings {
    pub const VERSION: u32 = 1;

    pub fn camera(&self) -> CameraSettings {
        let at_rest = f64::from(self.field_of_view.0);
        let moving = CameraSettings {
            field_of_view: [at_rest, (at_rest + 18.0).min(CameraSettings::WIDEST)],
            ..CameraSettings::default()
        };
        if self.comfort { moving.steadied() } else { moving }
    }

    /// The least time between frames. A cap under 10 counts as 10, so that the menus still answer.
    pub fn frame_interval(&self) -> Duration {
        match self.frame_cap.0 {
            0 => Duration::ZERO,
            cap => Duration::from_secs(1) / cap.max(10) as u32,
        }
    }

    /// `tuning` with its assists weakened as the player wishes. What gives speed stays as it is.
    pub fn assisted(&self, mut tuning: Tuning) -> Tuning {
        let Tuning {
            ring_search,
            coyote_time,
            grapple_point_angle,
            street_keeping,
            soft_catch,
            wall_roll,
            ledge_pop,
            release_grace,
            ceiling_grace,
            ..
        } = &mut tuning;
        for strength in [ring_search, coyote_time, grapple_point_angle] {
            *strength *= self.aim_assist.share();
        }
        for strength in
            [street_keeping, soft_catch, wall_roll, ledge_pop, release_grace, ceiling_grace]
        {
            *strength *= self.swing_assist.share();
        }
        tuning
    }
}

#[test]
fn no_frame_cap_makes_the_menus_crawl() {
    let interval = |cap| Settings { frame_cap: Whole(cap), ..Settings::default() }.frame_interval();
    assert_eq!([0, 1, 50].map(|cap| interval(cap).as_millis()), [0, 100, 20]);
}
