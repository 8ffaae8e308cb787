//! Every setting, with its range and its default. Most numbers are percentages.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::value::{Stepped, choices};
use super::{BallStyle, Bindings, CameraSettings, Outfit, RopeStyle, TrailStyle};
use crate::sim::Tuning;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The version of the file's format.
    pub version: u32,
    pub name: String,
    pub ghost: Rival,
    pub medal_ghosts: MedalGhosts,
    /// Opens every cup, whatever medals have been won.
    pub all_cups_open: bool,
    pub ball: BallStyle,
    pub rope: RopeStyle,
    pub trail: TrailStyle,

    pub controls: Preset,
    pub mouse_sensitivity: Stepped<10, 500, 10>,
    pub stick_sensitivity: Stepped<10, 300, 10>,
    pub invert_x: bool,
    pub invert_y: bool,
    pub raw_mouse: bool,
    pub move_dead_zone: Stepped<0, 60, 2>,
    pub look_dead_zone: Stepped<0, 60, 2>,
    pub toggle_hooks: bool,
    pub toggle_boost: bool,
    pub one_button: bool,
    pub rumble: Stepped<0, 100, 10>,

    pub aim_assist: Stepped<0, 100, 10>,
    pub swing_assist: Stepped<0, 100, 10>,
    pub game_speed: Stepped<20, 100, 10>,
    pub comfort: bool,
    pub rising_crosshair: bool,
    /// The vertical field of view at rest (degrees).
    pub field_of_view: Stepped<50, 90, 2>,

    pub full_screen: bool,
    pub vsync: bool,
    /// The most frames a second, or 0 for no cap.
    pub frame_cap: Stepped<0, 360, 15>,
    /// How many frames the CPU may run ahead of the screen. At 1, input shows soonest, but the CPU
    /// and the GPU cannot work at the same time.
    pub frame_latency: Stepped<1, 3, 1>,
    pub quality: Detail,
    pub render_scale: Stepped<30, 100, 10>,
    /// Lowers the render scale for as long as frames come late.
    pub adaptive_scale: bool,
    /// The frames a second that `adaptive_scale` tries to hold.
    pub target_frame_rate: Stepped<30, 360, 15>,
    pub interface_scale: Stepped<70, 200, 10>,
    /// The name of a sky, or the path of its file. If empty, the look's is used, or else the course's.
    pub sky: String,
    /// The name of a look. If empty, the one in `look.toml` is used.
    pub look: String,

    pub volume: Stepped<0, 100, 10>,
    pub music_volume: Stepped<0, 100, 10>,
    pub wind_volume: Stepped<0, 100, 10>,
    pub effects_volume: Stepped<0, 100, 10>,
    pub city_volume: Stepped<0, 100, 10>,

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
    /// The graphics quality. `Auto` measures the GPU, and is replaced by the result.
    Detail {
        Auto: "Auto",
        Low: "Low",
        Medium: "Medium",
        High: "High",
        Ultra: "Ultra",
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

choices! {
    /// Which medals' ghosts are raced too.
    MedalGhosts {
        Next: "Next medal",
        Bronze: "Bronze",
        Silver: "Silver",
        Gold: "Gold",
        Ace: "Ace",
        All: "All four",
        None: "None",
    }
}

impl Default for Settings {
    fn default() -> Self {
        let Outfit { ball, rope, trail } = Outfit::default();
        Self {
            version: Self::VERSION,
            name: "Player".into(),
            ghost: Rival::Best,
            medal_ghosts: MedalGhosts::Next,
            all_cups_open: false,
            ball,
            rope,
            trail,
            controls: Preset::Mouse,
            mouse_sensitivity: Stepped(100),
            stick_sensitivity: Stepped(100),
            invert_x: false,
            invert_y: false,
            raw_mouse: true,
            move_dead_zone: Stepped(18),
            look_dead_zone: Stepped(14),
            toggle_hooks: false,
            toggle_boost: false,
            one_button: false,
            rumble: Stepped(70),
            aim_assist: Stepped(100),
            swing_assist: Stepped(100),
            game_speed: Stepped(100),
            comfort: false,
            rising_crosshair: true,
            field_of_view: Stepped(62),
            full_screen: false,
            vsync: true,
            frame_cap: Stepped(0),
            frame_latency: Stepped(2),
            quality: Detail::Auto,
            render_scale: Stepped(100),
            adaptive_scale: false,
            target_frame_rate: Stepped(60),
            interface_scale: Stepped(100),
            sky: String::new(),
            look: String::new(),
            volume: Stepped(80),
            music_volume: Stepped(100),
            wind_volume: Stepped(100),
            effects_volume: Stepped(100),
            city_volume: Stepped(100),
            bindings: Bindings::default(),
        }
    }
}

impl Settings {
    pub const VERSION: u32 = 1;

    pub fn outfit(&self) -> Outfit {
        Outfit { ball: self.ball, rope: self.rope, trail: self.trail }
    }

    pub fn camera(&self) -> CameraSettings {
        let moving = CameraSettings {
            raises_crosshair: self.rising_crosshair,
            ..CameraSettings::at(self.field_of_view.0.into())
        };
        if self.comfort { moving.steadied() } else { moving }
    }

    /// The least time between frames. A cap under 10 counts as 10, so that the menus stay usable.
    pub fn frame_interval(&self) -> Duration {
        match self.frame_cap.0 {
            0 => Duration::ZERO,
            cap => Duration::from_secs(1) / cap.max(10) as u32,
        }
    }

    /// Returns `tuning` with its assists scaled by the assist settings. Assists that add speed are
    /// left alone.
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
            *strength *= self.aim_assist.fraction();
        }
        for strength in
            [street_keeping, soft_catch, wall_roll, ledge_pop, release_grace, ceiling_grace]
        {
            *strength *= self.swing_assist.fraction();
        }
        tuning
    }
}

#[test]
fn the_frame_cap_is_never_under_ten() {
    let interval =
        |cap| Settings { frame_cap: Stepped(cap), ..Settings::default() }.frame_interval();
    assert_eq!([0, 1, 50].map(|cap| interval(cap).as_millis()), [0, 100, 20]);
}
