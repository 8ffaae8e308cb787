//! The rows of the settings pages: the label, unit and help text of each setting.

use crate::settings::{Adjust, Settings};

/// A page of settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SettingsGroup {
    Controls,
    Assists,
    Picture,
    Sound,
}

/// A menu row that changes one setting.
pub struct SettingRow {
    pub label: &'static str,
    /// See [`crate::ui::Row::shown_label`].
    pub shown_label: Option<&'static str>,
    unit: &'static str,
    pub about: &'static str,
    pub value: fn(&mut Settings) -> &mut dyn Adjust,
}

macro_rules! setting_rows {
    ($($field:ident, $label:literal $(as $shown:literal)?, $unit:literal, $about:literal;)*) => {
        &[$(SettingRow { label: $label, shown_label: [$($shown)?].first().copied(), unit: $unit, about: $about, value: |settings| &mut settings.$field },)*]
    };
}

/// The comfort camera's row, which the welcome screen shows too.
pub const COMFORT: &SettingRow = &ASSISTS[0];

const CONTROLS: &[SettingRow] = setting_rows! {
    controls, "Preset", "", "Pad and trackpad turn on auto-aim, and a camera that follows you. Touching a pad always does.";
    one_button, "One-button play", "", "Either hook button does it all: the game aims, and takes the hooks in turn.";
    toggle_hooks, "Toggle hooks", "", "Press to fire and press again to let go, in place of holding.";
    toggle_boost, "Toggle boost", "", "Press to start and press again to spend it, in place of holding.";
    mouse_sensitivity, "Mouse sensitivity", "%", "How far the view turns as the mouse moves.";
    stick_sensitivity, "Stick sensitivity", "%", "How fast the right stick turns the view.";
    invert_x, "Invert left and right", "", "For the mouse and the stick.";
    invert_y, "Invert up and down", "", "For the mouse and the stick.";
    raw_mouse, "Raw mouse input" as "Direct mouse", "", "Turn this off if the view spins wildly, as it can in a virtual machine.";
    move_dead_zone, "Left stick dead zone", "%", "Raise it if the ball drifts with the stick at rest.";
    look_dead_zone, "Right stick dead zone", "%", "Raise it if the view drifts with the stick at rest.";
    rumble, "Rumble", "%", "How hard a pad shakes.";
};

const ASSISTS: &[SettingRow] = setting_rows! {
    comfort, "Comfort camera", "", "A fixed field of view, and no sway, shake, blur or streaks. For players whom motion makes queasy.";
    rising_crosshair, "Rising crosshair", "", "Aiming high moves the crosshair up the screen, so that the street ahead stays in view.";
    field_of_view, "Field of view", "°", "Upright, at rest. It widens with speed.";
    aim_assist, "Aim assist", "%", "How far a hook looks for something to bite. Weaker assists still rank.";
    swing_assist, "Swing assist", "%", "How much a swing is steered and softened for you. Weaker assists still rank.";
    game_speed, "Game speed", "%", "Runs in slow motion are labelled, and ranked apart.";
    all_cups_open, "Open every cup", "", "Play any course without winning the medals for it first.";
};

const PICTURE: &[SettingRow] = setting_rows! {
    full_screen, "Full screen", "", "Borderless, at the desktop's own size.";
    vsync, "Vsync", "", "Waits for the screen, so that the picture never tears.";
    frame_cap, "Frame cap", " fps", "The most frames a second.";
    frame_latency, "Frame latency" as "Frames ahead", "", "Frames prepared ahead of the screen. 1 answers soonest; 2 or 3 give a higher frame rate.";
    quality, "Quality", "", "The detail of surfaces and shadows. Auto measures your computer, and chooses.";
    render_scale, "Render scale" as "Resolution", "%", "Lower is faster and softer. The interface stays sharp.";
    adaptive_scale, "Hold the frame rate", "", "Lowers the resolution by itself while frames come late, and raises it again when it can.";
    target_frame_rate, "Frame rate to hold", " fps", "The resolution is lowered only below this rate.";
    interface_scale, "Interface scale" as "Text size", "%", "The size of text, as far as the window has room for it.";
};

const SOUND: &[SettingRow] = setting_rows! {
    volume, "Volume", "%", "Everything. Nothing is told by sound alone.";
    music_volume, "Music", "%", "It builds as you gain speed and link swings.";
    wind_volume, "Wind", "%", "It rises with your speed.";
    effects_volume, "Effects", "%", "Hooks, ropes, rings, landings and wings.";
    city_volume, "City", "%", "The traffic below.";
};

impl SettingsGroup {
    pub const ALL: [Self; 4] = [Self::Controls, Self::Assists, Self::Picture, Self::Sound];

    pub fn name(self) -> &'static str {
        match self {
            Self::Controls => "Controls",
            Self::Assists => "Comfort and assists",
            Self::Picture => "Picture",
            Self::Sound => "Sound",
        }
    }

    pub fn rows(self) -> &'static [SettingRow] {
        match self {
            Self::Controls => CONTROLS,
            Self::Assists => ASSISTS,
            Self::Picture => PICTURE,
            Self::Sound => SOUND,
        }
    }
}

impl SettingRow {
    pub fn show(&self, settings: &Settings) -> String {
        match (self.value)(&mut settings.clone()).show() {
            zero if zero == "0" => "Off".into(),
            value => value + self.unit,
        }
    }
}
