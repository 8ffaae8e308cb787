//! Declares each key of the tuning once, with the range in which the solver stays sound.

use std::ops::RangeInclusive;

/// What a key may be set to.
#[derive(Clone)]
pub(super) enum Kind {
    Number(RangeInclusive<f64>),
    /// True or false, which is 1 or 0 where every key must be a number.
    Switch,
}

macro_rules! tuning {
    (rules { $($rule:ident: $least:literal to $most:literal,)* }
     switches { $($switch:ident,)* }
     assists { $($assist:ident: $strongest:literal,)* }) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Tuning {
            $(pub $rule: f64,)*
            $(pub $switch: bool,)*
            $(pub $assist: f64,)*
        }

        pub(super) const BLANK: Tuning =
            Tuning { $($rule: 0.0,)* $($switch: false,)* $($assist: 0.0,)* };
        /// The name of every key. The last, `assists`, is not a field but switches all the assists.
        pub(super) const NAMES: &[&str] =
            &[$(stringify!($rule),)* $(stringify!($switch),)* $(stringify!($assist),)* "assists"];

        /// The kind of the key called `name`, or `None` if no field has that name.
        pub(super) fn kind_of(name: &str) -> Option<Kind> {
            match name {
                $(stringify!($rule) => Some(Kind::Number($least..=$most)),)*
                $(stringify!($switch) => Some(Kind::Switch),)*
                $(stringify!($assist) => Some(Kind::Number(0.0..=$strongest)),)*
                _ => None,
            }
        }

        impl Tuning {
            /// Each key and its value.
            pub fn entries(&self) -> impl Iterator<Item = (&'static str, f64)> + use<> {
                let values = [$(self.$rule,)* $(f64::from(self.$switch),)* $(self.$assist,)*];
                NAMES.iter().copied().zip(values)
            }

            pub(super) fn set(&mut self, name: &str, value: f64) {
                match name {
                    $(stringify!($rule) => self.$rule = value,)*
                    $(stringify!($switch) => self.$switch = value != 0.0,)*
                    $(stringify!($assist) => self.$assist = value,)*
                    _ => unreachable!("`{name}` was checked when it was read"),
                }
            }

            pub(super) fn with_the_assists_of(self, other: &Self) -> Self {
                Self { $($assist: other.$assist,)* ..self }
            }

            pub(super) fn has_the_rules_of(&self, other: &Self) -> bool {
                $(self.$rule == other.$rule)&&* $(&& self.$switch == other.$switch)*
            }

            pub(super) fn has_no_assist_above(&self, other: &Self) -> bool {
                $(self.$assist <= other.$assist)&&*
            }
        }
    };
}

tuning! {
    rules {
        gravity: 0.0 to 1000.0,
        drag: 0.0 to 10.0,
        drag_offset: 0.0 to 1000.0,
        roll_speed: 0.0 to 1000.0,
        roll_acceleration: 0.0 to 1000.0,
        roll_resistance: 0.0 to 1000.0,
        jump_height: 0.0 to 1000.0,
        air_acceleration: 0.0 to 1000.0,
        air_steering: 0.0 to 3600.0,
        reach: 1.0 to 10_000.0,
        cooldown: 0.0 to 60.0,
        stiffness: 0.0 to 100_000.0,
        swing_steering: 0.0 to 3600.0,
        pump: 0.0 to 10.0,
        nudge: 0.0 to 100.0,
        reel_speed: 0.0 to 200.0,
        reel_stall: 0.0 to 10_000.0,
        shortest_rope: 0.6 to 1000.0,
        pull_acceleration: 1.0 to 10_000.0,
        pull_speed: 1.0 to 1000.0,
        pull_damping: 0.0 to 100.0,
        pull_arrival: 1.0 to 100.0,
        pull_exit_height: 0.0 to 1000.0,
        boost_stiffness: 0.1 to 10_000.0,
        boost_damping: 0.0 to 2.0,
        boost_slack: 0.0 to 100.0,
        boost_cap: 0.0 to 200.0,
        edge_turn: 0.0 to 3600.0,
        auto_aim_ahead: 0.0 to 1000.0,
        auto_aim_lead: 0.0 to 10.0,
        auto_aim_height: 0.0 to 1000.0,
        auto_aim_over_ring: 0.0 to 1000.0,
        ground_winch: 0.0 to 1.0,
        low_anchor_rope: 0.0 to 1.0,
        street_speed: 0.1 to 1000.0,
        street_room: 0.5 to 100.0,
        wall_lean: 0.0 to 10.0,
        wall_roll_speed: 0.0 to 1000.0,
        ledge_pop_speed: 0.1 to 1000.0,
        ledge_pop_foresight: 0.01 to 2.0,
        release_grace_gain: 1.0 to 10.0,
        charge_time: 0.0 to 60.0,
        charge_turn: 0.1 to 3600.0,
        timing_margin: 0.0 to 90.0,
        foot_from: -90.0 to 90.0,
        foot_until: -90.0 to 90.0,
        reel_paid_length: 0.0 to 1000.0,
        cutoff_speed: 0.0 to 1000.0,
        cutoff_fade: 0.0 to 1000.0,
        pull_level_speed: 0.0 to 1000.0,
        pull_join: 0.0 to 60.0,
        back_pause: 0.0 to 10.0,
        back_speed: 0.0 to 1000.0,
        back_climb: 0.0 to 80.0,
        back_room: 0.1 to 10.0,
        rope_work: 0.0 to 1_000_000_000.0,
        fling_slack: 0.0 to 60.0,
        fling_cap: 0.0 to 200.0,
        fling_from: -90.0 to 90.0,
        fling_until: -90.0 to 90.0,
        wrap_time: 0.01 to 10.0,
        pair_spread: 0.0 to 180.0,
        swing_entry_speed: 0.0 to 1000.0,
        swing_entry_slope: 0.0 to 90.0,
        shortest_swing: 0.6 to 1000.0,
        ring_lift_slope: 0.0 to 10.0,
        dive_speed: 0.0 to 1000.0,
        wall_kick_fade: 0.0 to 1.0,
        line_stiffness: 0.0 to 1000.0,
        line_travel: 0.0 to 100.0,
        line_damping: 0.0 to 2.0,
        line_angle: 0.0 to 45.0,
        line_yield: 0.0 to 10_000.0,
        skip_speed: 0.0 to 1000.0,
        skip_angle: 0.0 to 80.0,
        skip_lift: 1.0 to 45.0,
        skip_keep: 0.0 to 1.0,
    }
    switches {
        boost_needs_timing,
        boost_within_reach,
        pull_needs_charge,
        pull_keeps_velocity,
        ground_on_lips,
        pair_substeps,
        auto_aim_in_the_open,
    }
    assists {
        hook_flight: 5.0,
        ring_search: 80.0,
        coyote_time: 10.0,
        grapple_point_angle: 80.0,
        auto_aim: 120.0,
        preferred_length: 10_000.0,
        street_clearance: 1000.0,
        winch_spring: 30.0,
        winch_speed: 200.0,
        winch_stall: 10_000.0,
        soft_catch: 2.0,
        soft_catch_share: 1.0,
        street_keeping: 3600.0,
        wall_berth: 100.0,
        street_foresight: 10.0,
        street_memory: 10.0,
        wall_roll: 10.0,
        wall_roll_angle: 80.0,
        wall_roll_keep: 1.0,
        wall_roll_lift: 1.0,
        wall_kick: 100.0,
        ledge_pop: 10.0,
        boost_bonus: 100.0,
        weight: 10.0,
        float: 0.95,
        release_grace: 2.0,
        ceiling_grace: 10.0,
        fling: 10_000.0,
        reel_bonus: 100.0,
        wrap_bonus: 10.0,
        pair_bonus: 1.0,
        swing_entry: 3600.0,
        slack_take_up: 1000.0,
        ring_lift: 10_000.0,
        dive: 10.0,
    }
}
