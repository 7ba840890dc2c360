//! How a soldier carries himself, for whatever draws him.

use glam::Vec3;

use crate::{Rank, State};

/// Why a man's eyes and weapon point where they do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AimReason {
    /// He only looks where he is going.
    #[default]
    None,
    /// He keeps watch, or looks at something that is no threat.
    Watching,
    /// He heard, glimpsed or was told of something there.
    Disturbance,
    /// He believes that an enemy is there, but does not see him.
    Expected,
    /// He is firing at an enemy's cover.
    Suppressing,
    /// He is about to throw a grenade there.
    Throwing,
    /// He sees his target there.
    Target,
}

/// What a man is busy at with his hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Handiwork {
    /// Nothing.
    #[default]
    None,
    /// A keypad, an alarm, a locker or something to put right.
    Working,
    /// An ally on the ground.
    Tending,
    /// A pastime.
    Resting,
    /// A ladder.
    Climbing,
}

/// The parts of a man's pose that his movement does not show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Posture {
    /// Where his eyes and weapon point. It comes from his beliefs.
    pub aim: Option<Vec3>,
    /// Why they do.
    pub reason: AimReason,
    /// Radians above level, from his eyes to that point.
    pub pitch: f32,
    /// Radians to the right of his facing.
    pub yaw: f32,
    /// Which way he leans out of cover: -1 to his left, 1 to his right, or 0.
    pub lean: i8,
    /// What his hands are busy with.
    pub handiwork: Handiwork,
}

/// What a distant figure shows of a man.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Likeness {
    /// What he is doing.
    pub state: State,
    /// His present rank.
    pub rank: Rank,
    /// Whether he is crouching.
    pub crouching: bool,
}
