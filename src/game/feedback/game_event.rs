//! The events that `--events` prints. Their names and keys are a public interface, which
//! docs/commands.md lists: a release may add to them, but never change or remove one.

use serde::Serialize;

use crate::city::Slot;
use crate::edition::Edition;
use crate::math::Percentiles;
use crate::sim;

#[derive(Clone, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum GameEvent {
    /// The first frame of a newly loaded scene has been drawn.
    Ready {
        seed: u64,
        edition: Edition,
    },
    /// `course` is `None` in free roam.
    Started {
        course: Option<Slot>,
    },
    Prompt {
        text: String,
    },
    Found {
        find: usize,
    },
    Saved {
        file: String,
        seconds: f64,
        hash: String,
    },

    Exported {
        file: String,
    },
    /// A drill has started, or has started again.
    Drill {
        drill: &'static str,
    },
    DrillPassed {
        drill: &'static str,
    },
    /// The medal total has risen.
    Medals {
        total: usize,
    },
    /// A cup has opened, or a ball, a rope or a trail has been earned.
    Unlocked {
        name: String,
    },
    /// The coach has studied the run that was just finished, or that is being watched.
    Coached {
        behind: f64,
        tips: Vec<crate::coach::Tip>,
    },
    /// Practice of a stretch has started. `tip` is counted from 1, and `rings` have been taken.
    Practising {
        tip: usize,
        rings: usize,
    },
    /// The stretch has been flown, this many seconds faster than in the run.
    Practised {
        gain: f64,
    },
    /// A chain of tricks has ended in free roam.
    Style {
        score: u32,
        best: u32,
    },

    /// A menu has opened, or its selected row or that row's value has changed.
    Menu {
        title: &'static str,
        row: String,
        value: String,
    },
    /// The last menu has closed.
    Resumed,

    Watching,
    Viewer {
        seconds: f64,
        paused: bool,
        speed: f64,
        free_camera: bool,
        camera: &'static str,
    },
    TakenOver,

    /// The editor has opened, or has been returned to after a test.
    Editing {
        name: String,
    },
    /// The course in the editor has been changed, and saved in `file` unless that failed.
    Edited {
        course: Slot,
        name: String,
        rings: usize,
        file: Option<String>,
    },
    /// The course in the editor has been proven, or else the autopilot could not reach `failed_ring`.
    Proof {
        proven: bool,
        failed_ring: Option<usize>,
    },
    Copied {
        text: String,
    },

    Studio {
        open: bool,
    },
    /// The studio has named the surface that was clicked.
    Named {
        material: String,
    },
    LookSaved {
        file: String,
    },
    Installed {
        message: String,
    },
    /// The assets have been reloaded. `frame_ms` is a frame's time before the reload, and
    /// `longest_frame_ms` is the longest during it.
    Reloaded {
        baked: usize,
        frame_ms: u64,
        longest_frame_ms: u64,
        hash: String,
    },
    ShadersReloaded,
    TuningReloaded,

    /// `switch` is the profiler's selected switch, and is `None` when the profiler has closed.
    Profile {
        switch: Option<&'static str>,
        draw_calls: u64,
        frame_ms: Percentiles,
    },
    /// The profiler has frozen the frame, or has let it go.
    Frozen {
        frozen: bool,
    },
    /// The draws of the frozen frame have been measured.
    Captured {
        draws: usize,
    },
    /// The frozen frame has been timed with the effect `name` and without it.
    EffectCost {
        name: &'static str,
        cost_ms: f64,
        interval: Option<[f64; 2]>,
    },
    /// A draw of the frozen frame has been selected.
    Draw {
        index: usize,
        name: String,
    },
    /// A pixel of the frozen frame has been clicked.
    Picked {
        draw: Option<String>,
        piece: Option<String>,
        material: Option<String>,
    },
    Screenshot {
        file: String,
    },
    Warning {
        message: String,
    },

    /// Something that happened to the ball, which names itself.
    #[serde(untagged)]
    Ball(sim::Event),
}
