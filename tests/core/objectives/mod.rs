//! Places to go, roles to fill, and who may break off to fight.

mod engagement;
mod obstacles;
mod roles;
mod slots;
mod travel;

use squad_ai_core::glam::Affine3A;

use crate::prelude::*;

/// The centre of the trigger in most scenarios.
const KEYPAD: Vec3 = Vec3::new(40.0, 0.0, 0.0);

fn step(kind: StepKind, anchor: &str, duration: f32) -> Step {
    Step {
        kind,
        anchor: anchor.into(),
        duration,
        action: String::new(),
    }
}

fn role(steps: &[Step]) -> Role {
    Role {
        steps: steps.into(),
        ..Role::default()
    }
}

/// A trigger 12 m square, whose primary works at its centre and whose secondaries guard its corners.
pub fn keypad_at(centre: Vec3, work: f32, secondaries: usize) -> TriggerSpec {
    let corners = [
        ("a", at(-4, -4)),
        ("b", at(-4, 4)),
        ("c", at(4, 4)),
        ("d", at(4, -4)),
    ];
    let guard = |&(corner, _): &(&str, Vec3)| role(&[step(StepKind::Guard, corner, 0.0)]);
    TriggerSpec {
        zones: vec![Zone {
            from_world: Affine3A::from_translation(-centre),
            shape: Shape::Box {
                half_size: Vec3::new(6.0, 3.0, 6.0),
            },
        }],
        primary: Some(role(&[step(StepKind::Work, "", work)])),
        secondaries: corners[..secondaries].iter().map(guard).collect(),
        anchors: corners
            .map(|(name, offset)| (name.into(), Pose::at(centre + offset)))
            .into(),
        ..TriggerSpec::default()
    }
}

fn keypad(work: f32, secondaries: usize) -> TriggerSpec {
    keypad_at(KEYPAD, work, secondaries)
}

pub fn objective(position: Vec3, trigger: TriggerSpec) -> ObjectiveSpec {
    ObjectiveSpec {
        name: "Keypad".into(),
        position,
        kind: ObjectiveKind::Trigger(trigger),
        next: None,
    }
}

fn add_trigger(w: &mut World, trigger: TriggerSpec) -> ObjectiveId {
    w.sim.add_objective(objective(KEYPAD, trigger))
}

/// Adds raiders who enter the trigger one after another.
fn arrive<const N: usize>(w: &mut World, trigger: ObjectiveId) -> [UnitId; N] {
    [(); N].map(|()| {
        let raider = w.add(private(KEYPAD + at(-8, 0)).bound_for(trigger));
        w.run(3.0);
        raider
    })
}

fn report(w: &World, objective: ObjectiveId) -> ObjectiveStatus {
    w.sim.objective_status(objective).unwrap()
}

fn times_signalled(w: &World, event: &ObjectiveEvent) -> usize {
    w.log
        .at_objectives()
        .filter(|&signalled| signalled == event)
        .count()
}
