//! From what a script lays on a rank, and what a behaviour asks of him, to the simulation's commands.

use godot::prelude::*;
use squad_ai_core::{BodyId, Command, Plan, Steer, UnitId};

use super::calls::Effect;
use super::directory::Directory;
use super::level::Level;
use super::markers;
use crate::calls::{Directive, Place, Steering};
use crate::mistakes::{Mistake, Warnings};
use crate::{scene, tree};

pub fn translate(
    (rank, unit): (InstanceId, UnitId),
    directive: Directive,
    directory: Directory,
    level: &mut Level,
    warnings: &Warnings,
) -> Result<Option<Effect>, Mistake> {
    let coordinates = level.coordinates();
    let command = match directive {
        Directive::Stun { seconds } => Command::Stun {
            unit,
            seconds: amount(seconds, "report_stun", "seconds")?,
        },
        Directive::ForcePlan(plan) => {
            let plan = plan.filter(|plan| {
                !matches!(plan, Plan::Sweep | Plan::Custom | Plan::Siege | Plan::Rush)
            });
            let advice =
                "PLAN_ASSAULT, PLAN_BOUND, PLAN_FLANK, PLAN_HOLD, PLAN_FALL_BACK or PLAN_NONE";
            Command::ForcePlan {
                unit,
                plan: Some(plan.ok_or(Mistake::BadArgument("force_plan", "plan", advice))?),
            }
        }
        Directive::WeaponReady(ready) => Command::SetWeaponReady { unit, ready },
        Directive::Focus(target) => Command::Focus {
            unit,
            target: body(target, "focus_fire_on", directory)?,
        },
        Directive::SetVisibility { target, factor } => {
            const METHOD: &str = "set_visibility_of";
            let given = target.ok_or(not_a_body(METHOD))?;
            let Some(target) = body(Some(given), METHOD, directory)? else {
                return Ok(None);
            };
            Command::SetVisibility {
                unit,
                target,
                factor: amount(factor, METHOD, "factor")?,
            }
        }
        Directive::Perceive {
            sense,
            place,
            strength,
            target,
        } => {
            const METHOD: &str = "report_perception";
            let position = coordinates.position(place, METHOD)?;
            Command::Perceive {
                unit,
                sense,
                position,
                strength: amount(strength, METHOD, "strength")?,
                target: body(target, METHOD, directory)?,
                elevation: level.elevation(position),
            }
        }
        Directive::FindPositions {
            query,
            around,
            reply,
        } => {
            let command = Command::FindPositions {
                unit,
                request: reply.number(),
                around: around
                    .map(|place| coordinates.position(place, "find_positions"))
                    .transpose()?,
                markers: markers::for_query(rank, &query, level, warnings),
                query,
            };
            return Ok(Some(Effect::Question(command, unit, reply)));
        }
    };
    Ok(Some(Effect::Command(command)))
}

pub fn steer(
    unit: UnitId,
    steering: Steering,
    directory: Directory,
    level: &Level,
) -> Result<Command, Mistake> {
    let position = |place: Option<Place>, method| {
        place
            .map(|place| level.coordinates().position(place, method))
            .transpose()
    };
    let steer = match steering {
        Steering::Go(place, pace) => {
            let pace = pace.ok_or(Mistake::BadArgument(
                "go_to",
                "pace",
                "PACE_SNEAK, PACE_WALK or PACE_RUN",
            ))?;
            Steer::Go(Some((level.coordinates().position(place, "go_to")?, pace)))
        }
        Steering::Halt => Steer::Go(None),
        Steering::Face(place) => Steer::Face(position(place, "face")?),
        Steering::Crouch(crouches) => Steer::Crouch(crouches),
        Steering::Attack(target) => Steer::Attack(body(target, "attack", directory)?),
        Steering::HoldFire(holds_fire) => Steer::HoldFire(holds_fire),
        Steering::Role { unit, role, place } => {
            let rank = unit
                .and_then(tree::node)
                .and_then(|node| scene::rank_for(&node));
            let unit = rank.and_then(|rank| directory.roster.unit_of(rank.instance_id()));
            Steer::Role {
                unit: unit.ok_or(Mistake::WrongNode("give_role", "unit", "a rank"))?,
                role: role.ok_or(Mistake::BadArgument(
                    "give_role",
                    "role",
                    "one of the PLAN_ROLE constants",
                ))?,
                place: position(place, "give_role")?,
            }
        }
    };
    Ok(Command::Steer { unit, steer })
}

/// It is nobody's mistake if the node has left since the call, and it then counts as null.
fn body(
    node: Option<InstanceId>,
    method: &'static str,
    directory: Directory,
) -> Result<Option<BodyId>, Mistake> {
    let node = node.filter(|&node| tree::live_node(node).is_some());
    node.map(|node| directory.bodies.find(node).ok_or(not_a_body(method)))
        .transpose()
}

fn not_a_body(method: &'static str) -> Mistake {
    Mistake::WrongNode(method, "target_body", "a rank's or a target's body")
}

pub fn amount(value: f32, method: &'static str, argument: &'static str) -> Result<f32, Mistake> {
    let mistake = Mistake::BadArgument(method, argument, "a finite number that is 0 or more");
    (value.is_finite() && value >= 0.0)
        .then_some(value)
        .ok_or(mistake)
}
