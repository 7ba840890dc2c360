//! Packs what a game sees of a soldier into the 44 bits of `net_state`.

use squad_ai_core::Rank;

use super::codes;
use crate::settings::VisibleState;

const CODE_BITS: u32 = 4;
const METER_BITS: u32 = 6;
const METER_STEPS: f32 = ((1 << METER_BITS) - 1) as f32;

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
        .chain([(state.reloading.into(), 1)]);
    fields.rfold(0, |packed, (value, bits)| packed << bits | value)
}

/// A code that stands for nothing is read as the default.
pub fn unpack(mut packed: i64) -> VisibleState {
    let mut take = |bits: u32| {
        let value = packed & ((1 << bits) - 1);
        packed >>= bits;
        value as i32
    };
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
    }
}
