//! What a game shows of a soldier: the little that is worth sending to a client.

use squad_ai_core::{Rank, UnitStatus};

use super::codes;

/// Each integer is one of the ranks' constants.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Outlook {
    pub state: i32,
    pub rank: i32,
    pub suspicion: i32,
    pub goal: i32,
    pub plan: i32,
    pub plan_role: i32,
    pub metastate: i32,
    pub panicked: bool,
    pub crouching: bool,
    pub in_cover: bool,
    pub detection: f32,
    pub awareness: f32,
}

const CODE_BITS: u32 = 4;
const METER_BITS: u32 = 6;
const METER_STEPS: f32 = ((1 << METER_BITS) - 1) as f32;

impl Outlook {
    /// That of a soldier who has yet to do anything.
    pub fn fresh(rank: Rank) -> Self {
        Self {
            rank: codes::rank(rank),
            ..Self::default()
        }
    }

    pub fn of(status: &UnitStatus) -> Self {
        Self {
            state: codes::state(status.state),
            rank: codes::rank(status.rank),
            suspicion: codes::suspicion(status.suspicion),
            goal: codes::goal(status.goal),
            plan: codes::plan(status.plan),
            plan_role: codes::plan_role(status.plan_role),
            metastate: codes::metastate(status.metastate),
            panicked: status.panicked,
            crouching: status.crouching,
            in_cover: status.in_cover,
            detection: status.detection,
            awareness: status.awareness,
        }
    }

    /// Packs it into 43 bits. The meters are rounded, which also makes it change less often.
    pub fn pack(mut self) -> i64 {
        let (codes, flags, meters) = self.fields();
        let codes = codes.map(|code| (i64::from(*code), CODE_BITS));
        let flags = flags.map(|flag| (i64::from(*flag), 1));
        let meters = meters.map(|meter| ((*meter * METER_STEPS).round() as i64, METER_BITS));
        let fields = codes.into_iter().chain(flags).chain(meters);
        fields.rfold(0, |packed, (value, bits)| packed << bits | value)
    }

    pub fn unpack(mut packed: i64) -> Self {
        let mut take = |bits: u32| {
            let value = packed & ((1 << bits) - 1);
            packed >>= bits;
            value as i32
        };
        let mut outlook = Self::default();
        let (codes, flags, meters) = outlook.fields();
        codes.into_iter().for_each(|code| *code = take(CODE_BITS));
        flags.into_iter().for_each(|flag| *flag = take(1) == 1);
        for meter in meters {
            *meter = take(METER_BITS) as f32 / METER_STEPS;
        }
        outlook
    }

    /// In the order that they are packed, from the lowest bits.
    fn fields(&mut self) -> ([&mut i32; 7], [&mut bool; 3], [&mut f32; 2]) {
        (
            [
                &mut self.state,
                &mut self.rank,
                &mut self.suspicion,
                &mut self.goal,
                &mut self.plan,
                &mut self.plan_role,
                &mut self.metastate,
            ],
            [&mut self.panicked, &mut self.crouching, &mut self.in_cover],
            [&mut self.detection, &mut self.awareness],
        )
    }
}
