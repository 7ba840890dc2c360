//! What the holder of a slot does, as resources.

use godot::global::Error;
use godot::prelude::*;
use squad_ai_core::{Role, Step, StepKind};

use super::ron_file;
use crate::mistakes::{Mistake, Warnings};
use crate::property::List;
use crate::settings::RoleSource;

/// The kinds of step, in the order of their constants.
const KINDS: [StepKind; 6] = [
    StepKind::GoTo,
    StepKind::Face,
    StepKind::Wait,
    StepKind::Work,
    StepKind::Guard,
    StepKind::Action,
];

/// One step of a SquadAIRole.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct SquadAIStep {
    /// What the holder does: one of the KIND constants.
    #[var(hint = ENUM, hint_string = "Go To,Face,Wait,Work,Guard,Action")]
    #[export]
    kind: i32,
    /// The Node2D or Node3D where it happens, as a path from the ObjectivesTrigger. If empty, where
    /// the step before it did, or for the first step the centre of the trigger's area (3 m from
    /// it, in a secondary role). KIND_WAIT ignores it.
    #[export]
    anchor: NodePath,
    /// How long it lasts, in seconds. On KIND_GUARD, 0 means for good.
    #[export(range = (0.0, 600.0, 0.01, or_greater, suffix = "s"))]
    duration: f32,
    /// The name that `action_started` gives for a KIND_ACTION step.
    #[export]
    action: StringName,
}

#[godot_api]
impl SquadAIStep {
    /// Goes to the anchor.
    #[constant]
    const KIND_GO_TO: i32 = 0;
    /// Turns toward the anchor.
    #[constant]
    const KIND_FACE: i32 = 1;
    /// Stands for the duration.
    #[constant]
    const KIND_WAIT: i32 = 2;
    /// Works at the anchor for the duration. Only the primary's work is progress.
    #[constant]
    const KIND_WORK: i32 = 3;
    /// Keeps watch at the anchor for the duration.
    #[constant]
    const KIND_GUARD: i32 = 4;
    /// Hands over to the game at the anchor, until it calls the holder's `finish_action`.
    #[constant]
    const KIND_ACTION: i32 = 5;
}

impl SquadAIStep {
    fn from_step(step: &Step) -> Gd<Self> {
        let kind = (0..).zip(KINDS).find(|(_, kind)| *kind == step.kind);
        Gd::from_object(Self {
            kind: kind.map_or(Self::KIND_GO_TO, |(code, _)| code),
            anchor: NodePath::from(&step.anchor),
            duration: step.duration,
            action: StringName::from(&step.action),
        })
    }

    fn step_kind(&self) -> Option<StepKind> {
        KINDS.get(usize::try_from(self.kind).ok()?).copied()
    }

    fn to_step(&self) -> Step {
        Step {
            kind: self.step_kind().unwrap_or_default(),
            anchor: self.anchor.to_string(),
            duration: self.duration,
            action: self.action.to_string(),
        }
    }
}

/// The job that goes with one slot of an ObjectivesTrigger.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct SquadAIRole {
    /// Done in order. After the last, the holder keeps watch where he is.
    #[var(set)]
    #[export]
    steps: List<SquadAIStep>,
    /// Whether the holder may break off to fight. Afterwards he resumes the step that he left.
    #[export]
    #[init(val = Role::default().may_fight)]
    may_fight: bool,
    /// How far from his post a fight may take him, in metres. At 0 there is no limit.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "m"))]
    #[init(val = Role::default().tether)]
    tether: f32,
    /// Whether the holder keeps this slot when a gap opens ahead of it. An empty primary slot
    /// overrides it.
    #[export]
    #[init(val = Role::default().pinned)]
    pinned: bool,
}

#[godot_api]
impl SquadAIRole {
    #[func]
    fn set_steps(&mut self, steps: AnyArray) {
        self.steps.assign(&steps);
    }

    /// The role as RON text, which `load_ron` reads back.
    #[func]
    fn to_ron(&self) -> GString {
        GString::from(&self.to_role().to_ron())
    }

    /// Replaces the role with the one in a RON file. Omitted fields take their defaults. On an
    /// error it prints the file, line and cause, and changes nothing.
    #[func(gd_self)]
    fn load_ron(mut this: Gd<Self>, path: GString) -> Error {
        let role = match ron_file::read(&path, Role::from_ron_bytes) {
            Ok(role) => role,
            Err(error) => return error,
        };
        let steps = role.steps.iter().map(SquadAIStep::from_step);
        *this.bind_mut() = Self {
            steps: List(steps.map(Some).collect()),
            may_fight: role.may_fight,
            tether: role.tether,
            pinned: role.pinned,
        };
        this.upcast::<Resource>().emit_changed();
        Error::OK
    }
}

impl SquadAIRole {
    fn to_role(&self) -> Role {
        let steps = self.steps.0.iter_shared().flatten();
        Role {
            steps: steps.map(|step| step.bind().to_step()).collect(),
            may_fight: self.may_fight,
            tether: self.tether,
            pinned: self.pinned,
        }
    }
}

#[godot_dyn]
impl RoleSource for SquadAIRole {
    fn repaired(&self, id: InstanceId, warnings: &Warnings) -> Role {
        let mut role = self.to_role();
        for error in role.repair() {
            warnings.warn(id, Mistake::FieldOutOfRange(error));
        }
        for step in self.steps.0.iter_shared().flatten() {
            warnings.known(step.instance_id(), "kind", step.bind().step_kind());
        }
        role
    }
}
