//! Playing a role, step by step, and leaving and resuming it.

use std::sync::Arc;

use glam::Vec3;

use super::Objective;
use super::objective::{GUARD_RING, Mark, Script};
use crate::behaviour::Activity;
use crate::geometry::{GOLDEN_ANGLE, direction, flat, flat_distance, turn_between, turned};
use crate::mind::Mind;
use crate::movement::{Destination, Progress};
use crate::{Event, ObjectiveEvent, ObjectiveId, Role, Step, StepKind, Time, UnitId};

const FACING_TOLERANCE: f32 = 0.15;
const ACTION_RETRY_TIME: f32 = 1.0;
/// Further than this from an anchor, it must be a thing to face rather than a place to stand.
const OFF_THE_MARK: f32 = 0.6;
const QUEUE_RING: f32 = GUARD_RING + 1.5;

/// A unit's place at a trigger, and how far he has got with it.
pub struct Duty {
    pub objective: ObjectiveId,
    /// `None` in the queue.
    pub slot: Option<usize>,
    pub may_fight: bool,
    pub tether: f32,
    pub post: Vec3,
    pub(super) step: usize,
    /// Seconds spent on this step.
    pub(super) spent: f32,
    pub(super) busy: Busy,
    pub(super) away: bool,
}

#[derive(PartialEq)]
pub enum Busy {
    No,
    Timing,
    Working,
    Acting(String),
    RetryingAt(Time),
}

impl Duty {
    pub(super) fn new(id: ObjectiveId, objective: &Objective, slot: Option<usize>) -> Self {
        let script = slot.map(|slot| &objective.scripts[slot]);
        let Role {
            may_fight, tether, ..
        } = script.map_or_else(Role::default, |script| script.role.clone());
        let post = script.map_or(objective.spec.position, |script| script.marks[0].position);
        Self {
            objective: id,
            slot,
            may_fight,
            tether,
            post,
            step: 0,
            spent: 0.0,
            busy: Busy::No,
            away: false,
        }
    }

    /// Stops whatever he has in hand, and returns what the game should be told of that.
    pub fn break_off(&mut self, unit: UnitId) -> Option<ObjectiveEvent> {
        match std::mem::replace(&mut self.busy, Busy::No) {
            Busy::Working if self.slot == Some(0) => Some(ObjectiveEvent::Interrupted(unit)),
            Busy::Acting(action) => Some(ObjectiveEvent::ActionCancelled { unit, action }),
            _ => None,
        }
    }
}

impl Mind<'_> {
    /// The nearest place to `goal` that his tether allows while he is away fighting.
    pub fn within_tether(&self, goal: Vec3) -> Vec3 {
        // Or he would creep away from one piece of cover to the next.
        let radius = self.profile.cover_search_radius;
        if let Some(post) = self.held_position()
            && flat_distance(goal, post) > radius
            && !self.is_panicked()
        {
            return post + flat(goal - post).clamp_length_max(radius);
        }
        match self
            .unit
            .mission
            .duty
            .as_ref()
            .filter(|duty| duty.away && duty.tether > 0.0)
        {
            Some(duty) if flat_distance(goal, duty.post) > duty.tether => {
                duty.post + flat(goal - duty.post).clamp_length_max(duty.tether)
            }
            _ => goal,
        }
    }

    /// Called while something else controls him.
    pub fn leave_role(&mut self) {
        let (id, is_afield) = (self.id, self.unit.is_afield());
        let Some(duty) = self
            .unit
            .mission
            .duty
            .as_mut()
            .filter(|duty| !duty.away && is_afield)
        else {
            return;
        };
        duty.away = true;
        let events = duty
            .break_off(id)
            .into_iter()
            .chain(duty.slot.map(|_| ObjectiveEvent::RoleLeft(id)));
        self.shared
            .events
            .extend(events.map(|event| Event::Objective(duty.objective, event)));
    }

    pub fn finish_action(&mut self, succeeded: bool) {
        let Some(mut duty) = self
            .unit
            .mission
            .duty
            .take_if(|duty| matches!(duty.busy, Busy::Acting(_)))
        else {
            return;
        };
        duty.busy = Busy::RetryingAt(self.after(ACTION_RETRY_TIME));
        if succeeded && let Some(script) = self.script(&duty) {
            self.finish_step(&mut duty, &script);
        }
        self.unit.mission.duty = Some(duty);
    }

    pub(super) fn play_role(&mut self) {
        let Some(mut duty) = self.unit.mission.duty.take() else {
            return;
        };
        if std::mem::take(&mut duty.away) && duty.slot.is_some() {
            self.announce_duty(&duty, ObjectiveEvent::RoleResumed(self.id));
        }
        match self.script(&duty) {
            Some(script) => self.follow_script(&mut duty, &script),
            None => {
                let facing = turned(Vec3::X, self.unit.serial as f32 * GOLDEN_ANGLE);
                self.guard(Mark {
                    position: self.beside(duty.post, facing * QUEUE_RING),
                    facing,
                });
            }
        }
        self.unit.mission.duty = Some(duty);
    }

    fn script(&self, duty: &Duty) -> Option<Arc<Script>> {
        self.shared
            .objectives
            .get(duty.objective)?
            .scripts
            .get(duty.slot?)
            .cloned()
    }

    fn announce_duty(&mut self, duty: &Duty, event: ObjectiveEvent) {
        self.shared
            .events
            .push(Event::Objective(duty.objective, event));
    }

    fn guard(&mut self, mark: Mark) {
        let destination = Destination::new(mark.position, self.profile.run_speed);
        let is_there = self.stand_at(destination, mark.facing.normalize_or(self.unit.pose.facing));
        self.doing(if is_there {
            Activity::Guarding
        } else {
            Activity::Travelling
        });
    }

    fn follow_script(&mut self, duty: &mut Duty, script: &Script) {
        let mark = script.marks[duty.step.min(script.role.steps.len())];
        (duty.post, duty.may_fight, duty.tether) =
            (mark.position, script.role.may_fight, script.role.tether);
        let is_open_ended = |step: &&Step| step.kind == StepKind::Guard && step.duration == 0.0;
        let Some(step) = script
            .role
            .steps
            .get(duty.step)
            .filter(|step| !is_open_ended(step))
        else {
            return self.guard(mark);
        };
        if matches!(duty.busy, Busy::Acting(_)) {
            // The game has the body, and may move it.
            self.unit.intent.holds_fire = true;
            return self.doing(Activity::Acting);
        }
        let progress =
            self.go(Destination::new(mark.position, self.profile.run_speed).loosely(0.1));
        let is_deed = matches!(step.kind, StepKind::Work | StepKind::Action);
        if progress != Progress::Arrived && (is_deed || !progress.has_failed()) {
            self.doing(Activity::Travelling);
            if let Some(event) = duty.break_off(self.id) {
                self.announce_duty(duty, event);
            }
        } else if self.perform(duty, step, mark, script) {
            self.finish_step(duty, script);
        }
    }

    /// Does a step at its mark, and says whether it is finished.
    fn perform(&mut self, duty: &mut Duty, step: &Step, mark: Mark, script: &Script) -> bool {
        let is_short_of_it = flat_distance(self.position(), mark.position) > OFF_THE_MARK;
        let faces_it = is_short_of_it && matches!(step.kind, StepKind::Work | StepKind::Action);
        let facing = if faces_it {
            direction(self.position(), mark.position)
        } else {
            mark.facing
        };
        let facing = facing.normalize_or(self.unit.pose.facing);
        self.unit.intent.gaze = Some(facing);
        let was_at_it = matches!(duty.busy, Busy::Timing | Busy::Working);
        let elapsed = if was_at_it {
            self.since(self.unit.conduct.thought_at)
        } else {
            0.0
        };
        duty.spent += elapsed;
        self.doing(Activity::Waiting);
        match step.kind {
            StepKind::GoTo => true,
            StepKind::Face | StepKind::Wait | StepKind::Guard => {
                duty.busy = Busy::Timing;
                self.unit.intent.holds_fire = step.kind == StepKind::Face;
                if step.kind == StepKind::Guard {
                    self.doing(Activity::Guarding);
                    self.keep_watch(facing);
                }
                let has_turned =
                    turn_between(self.unit.pose.facing, facing).abs() < FACING_TOLERANCE;
                duty.spent >= step.duration && (has_turned || step.kind != StepKind::Face)
            }
            StepKind::Work => {
                self.doing(Activity::Working);
                (duty.busy, self.unit.intent.holds_fire) = (Busy::Working, true);
                match self
                    .shared
                    .objectives
                    .get_mut(duty.objective)
                    .filter(|_| duty.slot == Some(0))
                {
                    Some(objective) => {
                        let due = script.work_in(duty.step + 1);
                        objective.work_done =
                            (objective.work_done + elapsed).min(due.max(objective.work_done));
                        objective.work_done >= due
                    }
                    None => duty.spent >= step.duration,
                }
            }
            StepKind::Action => {
                if !matches!(duty.busy, Busy::RetryingAt(time) if self.now < time) {
                    let (unit, action, anchor) =
                        (self.id, step.action.clone(), step.anchor.clone());
                    duty.busy = Busy::Acting(action.clone());
                    self.announce_duty(
                        duty,
                        ObjectiveEvent::ActionStarted {
                            unit,
                            action,
                            anchor,
                        },
                    );
                }
                false
            }
        }
    }

    fn finish_step(&mut self, duty: &mut Duty, script: &Script) {
        let completes = duty.slot == Some(0) && script.last_deed() == Some(duty.step);
        (duty.step, duty.spent, duty.busy) = (duty.step + 1, 0.0, Busy::No);
        if let Some(objective) = self
            .shared
            .objectives
            .get_mut(duty.objective)
            .filter(|_| completes)
        {
            (objective.completed, objective.shown_progress) = (true, 1.0);
            self.announce_duty(duty, ObjectiveEvent::ProgressChanged(1.0));
            self.announce_duty(duty, ObjectiveEvent::Completed(self.id));
        }
    }
}
