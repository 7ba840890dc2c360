//! Packs what a game sees of a soldier into the 62 bits of `net_state`.

use std::f32::consts::FRAC_PI_2;

use squad_ai_core::{Handiwork, Posture, Rank};

use super::codes;
use crate::settings::VisibleState;

const CODE_BITS: u32 = 4;
const METER_BITS: u32 = 6;
const METER_STEPS: f32 = ((1 << METER_BITS) - 1) as f32;

const POSE_BITS: u32 = 3;
const LEAN_BITS: u32 = 2;
const ANGLE_BITS: u32 = 5;
/// The steps in a right angle.
const ANGLE_STEPS: f32 = ((1 << (ANGLE_BITS - 1)) - 1) as f32;
const HANDIWORK: [Handiwork; 5] = [
    Handiwork::None,
    Handiwork::Working,
    Handiwork::Tending,
    Handiwork::Resting,
    Handiwork::Climbing,
];

/// From the lowest bits up. The meters are rounded, which also makes it change less often.
pub fn pack(state: VisibleState) -> i64 {
    let codes = [
        codes::state(state.state),
        codes::rank(state.rank),
        codes::suspicion(state.suspicion),
        codes::goal(state.goal),
        codes::plan(state.plan),
        codes::plan_role(state.plan_role),
        codes::metastate(state.metastate),
    ];
    let codes = codes.map(|code| (i64::from(code), CODE_BITS));
    let flags = [state.panicked, state.crouching, state.in_cover].map(|flag| (flag.into(), 1));
    let meters = [state.detection, state.awareness]
        .map(|meter| ((meter * METER_STEPS).round() as i64, METER_BITS));
    let fields = codes
        .into_iter()
        .chain(flags)
        .chain(meters)
        .chain([(state.reloading.into(), 1)])
        .chain(posture_fields(state.posture));
    fields.rfold(0, |packed, (value, bits)| {
        packed << bits | value & mask(bits)
    })
}

fn posture_fields(posture: Posture) -> [(i64, u32); 5] {
    let handiwork = HANDIWORK.iter().position(|&it| it == posture.handiwork);
    let steps = |angle: f32| ((angle / FRAC_PI_2).clamp(-1.0, 1.0) * ANGLE_STEPS).round() as i64;
    [
        (codes::aim_reason(posture.reason).into(), POSE_BITS),
        (handiwork.unwrap_or(0) as i64, POSE_BITS),
        (posture.lean.into(), LEAN_BITS),
        (steps(posture.pitch), ANGLE_BITS),
        (steps(posture.yaw), ANGLE_BITS),
    ]
}

fn mask(bits: u32) -> i64 {
    (1 << bits) - 1
}

/// Reads a field as two's complement.
fn signed(field: i32, bits: u32) -> i32 {
    field << (i32::BITS - bits) >> (i32::BITS - bits)
}

/// A code that stands for nothing is read as the default.
pub fn unpack(mut packed: i64) -> VisibleState {
    let mut take = |bits: u32| {
        let value = packed & mask(bits);
        packed >>= bits;
        value as i32
    };
    let angle = |field| signed(field, ANGLE_BITS) as f32 / ANGLE_STEPS * FRAC_PI_2;
    VisibleState {
        state: codes::to_state(take(CODE_BITS)).unwrap_or_default(),
        rank: codes::to_rank(take(CODE_BITS)).unwrap_or(Rank::None),
        suspicion: codes::to_suspicion(take(CODE_BITS)).unwrap_or_default(),
        goal: codes::to_goal(take(CODE_BITS)).unwrap_or_default(),
        plan: codes::to_plan(take(CODE_BITS)).unwrap_or_default(),
        plan_role: codes::to_plan_role(take(CODE_BITS)).unwrap_or_default(),
        metastate: codes::to_metastate(take(CODE_BITS)),
        panicked: take(1) == 1,
        crouching: take(1) == 1,
        in_cover: take(1) == 1,
        detection: take(METER_BITS) as f32 / METER_STEPS,
        awareness: take(METER_BITS) as f32 / METER_STEPS,
        reloading: take(1) == 1,
        posture: Posture {
            aim: None,
            reason: codes::to_aim_reason(take(POSE_BITS)).unwrap_or_default(),
            handiwork: HANDIWORK
                .get(take(POSE_BITS) as usize)
                .copied()
                .unwrap_or_default(),
            lean: signed(take(LEAN_BITS), LEAN_BITS).signum() as i8,
            pitch: angle(take(ANGLE_BITS)),
            yaw: angle(take(ANGLE_BITS)),
        },
    }
}
