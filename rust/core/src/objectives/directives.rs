//! What the game's scripts have laid on one man, beside his order.

use glam::Vec3;

use crate::{BodyId, Claim, Pace, Plan, PlanRole, Steer, UnitId};

#[derive(Default)]
pub struct Directives {
    /// The plan that he must fight by.
    pub plan: Option<Plan>,
    /// The enemy who comes before any other.
    pub focus: Option<BodyId>,
    pub(super) behavior: Option<Box<Behavior>>,
}

/// The behaviour that wants control of him.
pub struct Behavior {
    pub claim: Claim,
    pub steering: Steering,
}

/// What a behaviour has asked for since it last gained control.
#[derive(Clone, Default, PartialEq)]
pub struct Steering {
    pub goal: Option<(Vec3, Pace)>,
    pub gaze: Option<Vec3>,
    pub crouches: bool,
    pub target: Option<BodyId>,
    pub holds_fire: bool,
    pub roles: Vec<Casting>,
}

/// One man's role in a plan of the game's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Casting {
    pub unit: UnitId,
    pub role: PlanRole,
    pub place: Option<Vec3>,
}

impl Directives {
    pub fn behavior(&self) -> Option<&Behavior> {
        self.behavior.as_deref()
    }

    /// A behaviour that only changes its level keeps its steering.
    pub fn set_claim(&mut self, claim: Option<Claim>) {
        let old = self.behavior.take();
        self.behavior = claim.map(|claim| {
            let same = old.filter(|old| old.claim.name == claim.name);
            let steering = same.map(|old| old.steering).unwrap_or_default();
            Box::new(Behavior { claim, steering })
        });
    }

    /// Says whether it changes anything.
    pub fn steer(&mut self, steer: Steer) -> bool {
        let Some(Behavior { steering, .. }) = self.behavior.as_deref_mut() else {
            return false;
        };
        let before = steering.clone();
        match steer {
            Steer::Go(goal) => steering.goal = goal.filter(|(place, _)| place.is_finite()),
            Steer::Face(place) => steering.gaze = place.filter(|place| place.is_finite()),
            Steer::Crouch(crouches) => steering.crouches = crouches,
            Steer::Attack(target) => steering.target = target,
            Steer::HoldFire(holds_fire) => steering.holds_fire = holds_fire,
            Steer::Role { unit, role, place } => {
                let place = place.filter(|place| place.is_finite());
                let casting = (role != PlanRole::None).then_some(Casting { unit, role, place });
                let old = steering.roles.iter().position(|it| it.unit == unit);
                let end = steering.roles.len();
                steering
                    .roles
                    .splice(old.map_or(end..end, |at| at..at + 1), casting);
            }
        }
        *steering != before
    }

    pub fn drop_steering(&mut self) {
        if let Some(behavior) = &mut self.behavior {
            behavior.steering = Steering::default();
        }
    }
}
