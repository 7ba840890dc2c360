//! An objective's state, with its roles resolved to places.

use glam::Vec3;
use slotmap::SlotMap;

use crate::base::geometry::{GOLDEN_ANGLE, direction, turned};
use crate::{
    Faction, ObjectiveId, ObjectiveKind, ObjectiveSpec, ObjectiveStatus, Role, Step, StepKind,
    TriggerSpec, UnitId,
};

const DEFAULT_WORK_TIME: f32 = 5.0;
/// Those with no anchor stand guard this far from the centre.
pub(super) const GUARD_RING: f32 = 3.0;

pub type Objectives = SlotMap<ObjectiveId, Objective>;

pub struct Objective {
    pub spec: ObjectiveSpec,
    pub completed: bool,
    /// One for each slot, the primary first.
    pub(super) scripts: Vec<Script>,
    pub(super) holders: Vec<Option<UnitId>>,
    pub(super) queue: Vec<UnitId>,
    /// Who was in the area at the last step.
    pub(super) inside: Vec<UnitId>,
    /// The side of the units that have been sent to it.
    pub(super) sent_side: Option<Faction>,
    /// Seconds of the primary's work.
    pub(super) work_done: f32,
    pub(super) shown_progress: f32,
}

/// A role with its anchors looked up.
#[derive(PartialEq)]
pub(super) struct Script {
    pub role: Role,
    /// Where each step happens, and then where he stands once they are done.
    pub marks: Vec<Mark>,
}

/// Where a step happens, and which way he faces there.
#[derive(Clone, Copy, PartialEq)]
pub struct Mark {
    pub position: Vec3,
    pub facing: Vec3,
}

impl Script {
    fn new(role: Role, slot: usize, centre: Vec3, trigger: &TriggerSpec) -> Self {
        let outward = turned(Vec3::X, slot as f32 * GOLDEN_ANGLE);
        let position = if slot == 0 {
            centre
        } else {
            centre + outward * GUARD_RING
        };
        let mut mark = Mark {
            position,
            facing: if slot == 0 { Vec3::ZERO } else { outward },
        };
        let mut marks = Vec::new();
        for step in &role.steps {
            let anchor = trigger
                .anchors
                .get(&step.anchor)
                .filter(|pose| pose.position.is_finite());
            match (step.kind, anchor) {
                (StepKind::Face, _) => {
                    mark.facing = direction(mark.position, anchor.map_or(centre, |a| a.position))
                }
                (StepKind::Wait, _) | (_, None) => {}
                (_, Some(pose)) => {
                    mark = Mark {
                        position: pose.position,
                        facing: pose.facing,
                    }
                }
            }
            marks.push(mark);
        }
        marks.push(mark);
        Self { role, marks }
    }

    /// The seconds of work in the first `steps` steps.
    pub fn work_in(&self, steps: usize) -> f32 {
        let work = self
            .role
            .steps
            .iter()
            .take(steps)
            .filter(|step| step.kind == StepKind::Work);
        work.map(|step| step.duration).sum()
    }

    /// The step that completes the objective. A role with nothing to do never does.
    pub fn last_deed(&self) -> Option<usize> {
        self.role
            .steps
            .iter()
            .rposition(|step| matches!(step.kind, StepKind::Work | StepKind::Action))
    }
}

impl Objective {
    pub fn new(spec: ObjectiveSpec) -> Self {
        Self {
            scripts: scripts_of(&spec),
            spec,
            completed: false,
            holders: Vec::new(),
            queue: Vec::new(),
            inside: Vec::new(),
            sent_side: None,
            work_done: 0.0,
            shown_progress: 0.0,
        }
    }

    pub fn update(&mut self, spec: ObjectiveSpec) {
        self.scripts = scripts_of(&spec);
        self.spec = spec;
    }

    /// Makes it as new, once its slots have been given up.
    pub fn reopen(&mut self) {
        (self.completed, self.work_done) = (false, 0.0);
        self.sent_side = None;
        self.inside.clear();
    }

    pub fn status(&self) -> ObjectiveStatus {
        let mut holders = self.holders.clone();
        holders.resize(self.scripts.len(), None);
        ObjectiveStatus {
            holders,
            queue: self.queue.clone(),
            progress: self.progress(),
            completed: self.completed,
        }
    }

    pub fn places_taken(&self) -> usize {
        self.holders.iter().flatten().count() + self.queue.len()
    }

    /// Whether it is a trigger that is giving out slots.
    pub fn is_open_trigger(&self) -> bool {
        self.trigger().is_some_and(|trigger| !trigger.disabled)
    }

    /// Adds the primary's work, up to the `due` seconds of his steps so far. Says whether that is done.
    pub(super) fn work(&mut self, seconds: f32, due: f32) -> bool {
        self.work_done = (self.work_done + seconds).min(due.max(self.work_done));
        self.work_done >= due
    }

    pub(super) fn trigger(&self) -> Option<&TriggerSpec> {
        match &self.spec.kind {
            ObjectiveKind::Trigger(trigger) => Some(trigger),
            ObjectiveKind::Place | ObjectiveKind::Destroy(_) => None,
        }
    }

    /// The only faction that its trigger takes in, if it does not take in all.
    pub fn side(&self) -> Option<Faction> {
        self.trigger()?.faction.or(self.sent_side)
    }

    pub(super) fn progress(&self) -> f32 {
        match self
            .scripts
            .first()
            .map_or(0.0, |primary| primary.work_in(usize::MAX))
        {
            _ if self.completed => 1.0,
            0.0 => 0.0,
            total => (self.work_done / total).min(1.0),
        }
    }
}

fn scripts_of(spec: &ObjectiveSpec) -> Vec<Script> {
    let ObjectiveKind::Trigger(trigger) = &spec.kind else {
        return Vec::new();
    };
    let work = Step {
        kind: StepKind::Work,
        duration: DEFAULT_WORK_TIME,
        ..Step::default()
    };
    let mut primary = trigger.primary.clone().unwrap_or(Role {
        may_fight: false,
        ..Role::default()
    });
    if primary.steps.is_empty() {
        primary.steps.push(work);
    }
    let roles = std::iter::once(primary).chain(trigger.secondaries.iter().cloned());
    roles
        .enumerate()
        .map(|(slot, role)| Script::new(role, slot, spec.position, trigger))
        .collect()
}
