//! The figures that drive a character's animations.

use std::ops::{Index, IndexMut};

use godot::prelude::*;

use crate::precision::{to_core_2d, vector2};

/// The numbers among the inputs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Input {
    Turn,
    Crouch,
    Aim,
    AimPitch,
    AimYaw,
    Alertness,
    Lean,
    Climb,
    ClimbRate,
    Work,
    Tend,
    Rest,
    Surrender,
    Stunned,
    Down,
}

impl Input {
    /// Each with the name that a game knows it by.
    pub const ALL: [(Self, &str); 15] = [
        (Self::Turn, "turn"),
        (Self::Crouch, "crouch"),
        (Self::Aim, "aim"),
        (Self::AimPitch, "aim_pitch"),
        (Self::AimYaw, "aim_yaw"),
        (Self::Alertness, "alertness"),
        (Self::Lean, "lean"),
        (Self::Climb, "climb"),
        (Self::ClimbRate, "climb_rate"),
        (Self::Work, "work"),
        (Self::Tend, "tend"),
        (Self::Rest, "rest"),
        (Self::Surrender, "surrender"),
        (Self::Stunned, "stunned"),
        (Self::Down, "down"),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|(_, it)| *it == name)
            .map(|(input, _)| input)
    }
}

/// Feet must keep up with the ground, so rates are eased over this share of the blend time.
const RATE_SHARE: f32 = 0.35;
/// An eased number this near to its goal is put there, so that a finished blend costs nothing.
const SETTLED: f32 = 0.002;

#[derive(Clone, Copy, Default)]
pub struct Inputs {
    /// Metres a second, to his right and ahead.
    pub velocity: Vector2,
    numbers: [f32; Input::ALL.len()],
}

impl Index<Input> for Inputs {
    type Output = f32;

    fn index(&self, input: Input) -> &f32 {
        &self.numbers[input as usize]
    }
}

impl IndexMut<Input> for Inputs {
    fn index_mut(&mut self, input: Input) -> &mut f32 {
        &mut self.numbers[input as usize]
    }
}

impl Inputs {
    pub fn is_on(&self, input: Input) -> bool {
        self[input].abs() > 0.5
    }

    /// Moves toward `goal`, so as to be nearly there after `blend_time`.
    fn approach(&mut self, goal: &Self, blend_time: f32, delta: f32) {
        let ease = |value: &mut f32, goal: f32, time: f32| {
            *value += (goal - *value) * (1.0 - (-5.0 * delta / time.max(f32::EPSILON)).exp());
            if (goal - *value).abs() < SETTLED {
                *value = goal;
            }
        };
        let (mut velocity, wanted) = (to_core_2d(self.velocity), to_core_2d(goal.velocity));
        ease(&mut velocity.x, wanted.x, blend_time * RATE_SHARE);
        ease(&mut velocity.y, wanted.y, blend_time * RATE_SHARE);
        self.velocity = vector2(velocity.x, velocity.y);
        for (input, _) in Input::ALL {
            let share = if input == Input::ClimbRate {
                RATE_SHARE
            } else {
                1.0
            };
            ease(&mut self[input], goal[input], blend_time * share);
        }
    }
}

/// Inputs that follow their goals through two lags, and so start gently as well as stop.
#[derive(Default)]
pub struct Eased {
    halfway: Inputs,
    pub now: Inputs,
}

impl Eased {
    pub fn starting_at(inputs: Inputs) -> Self {
        Self {
            halfway: inputs,
            now: inputs,
        }
    }

    pub fn follow(&mut self, goal: &Inputs, blend_time: f32, delta: f32) {
        self.halfway.approach(goal, blend_time, delta);
        self.now.approach(&self.halfway, blend_time, delta);
    }
}
