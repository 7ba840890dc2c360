//! A place at a trigger: how far its holder has got with his role, and leaving and resuming it.

use glam::Vec3;

use super::objective::{GUARD_RING, Mark, Script};
use super::{Mission, Objective, Objectives};
use crate::agent::Agent;
use crate::base::geometry::{GOLDEN_ANGLE, turned};
use crate::{Event, ObjectiveEvent, ObjectiveId, Role, Step, StepKind, Time, UnitId};

const ACTION_RETRY_TIME: f32 = 1.0;
const QUEUE_RING: f32 = GUARD_RING + 1.5;

pub struct Duty {
    pub objective: ObjectiveId,
    /// `None` in the queue.
    pub slot: Option<usize>,
    pub may_fight: bool,
    pub tether: f32,
    /// Where his present step is.
    pub post: Vec3,
    pub(super) step: usize,
    /// Seconds spent on this step.
    pub(super) spent: f32,
    pub(super) busy: Busy,
    /// Whether something else controls him.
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

/// What his role asks of him now.
#[derive(Clone, Copy)]
pub enum Cue {
    /// Keep watch there, with no end.
    Guard(Mark),
    /// Go there and do a step.
    Perform(StepKind, Mark),
    /// Leave his body to the game, which is playing an action.
    AwaitGame,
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

    /// Stops whatever he has in hand, and gives what the game should be told of that.
    pub(super) fn break_off(&mut self, unit: UnitId) -> Option<ObjectiveEvent> {
        match std::mem::replace(&mut self.busy, Busy::No) {
            Busy::Working if self.slot == Some(0) => Some(ObjectiveEvent::Interrupted(unit)),
            Busy::Acting(action) => Some(ObjectiveEvent::ActionCancelled { unit, action }),
            _ => None,
        }
    }

    fn script<'a>(&self, objectives: &'a Objectives) -> Option<&'a Script> {
        objectives.get(self.objective)?.scripts.get(self.slot?)
    }

    fn announce(
        &self,
        happenings: impl IntoIterator<Item = ObjectiveEvent>,
        events: &mut Vec<Event>,
    ) {
        events.extend(
            happenings
                .into_iter()
                .map(|event| Event::Objective(self.objective, event)),
        );
    }

    fn finish_step(&mut self, unit: UnitId, objectives: &mut Objectives, events: &mut Vec<Event>) {
        let Some(script) = self.script(objectives) else {
            return;
        };
        let completes = self.slot == Some(0) && script.last_deed() == Some(self.step);
        (self.step, self.spent, self.busy) = (self.step + 1, 0.0, Busy::No);
        if completes {
            let objective = &mut objectives[self.objective];
            (objective.completed, objective.shown_progress) = (true, 1.0);
            self.announce(
                [
                    ObjectiveEvent::ProgressChanged(1.0),
                    ObjectiveEvent::Completed(unit),
                ],
                events,
            );
        }
    }
}

impl Mission {
    /// Takes up his role, or goes on with it.
    pub fn play_role(
        &mut self,
        me: Agent,
        objectives: &Objectives,
        events: &mut Vec<Event>,
    ) -> Option<Cue> {
        let duty = self.duty.as_mut()?;
        let was_away = std::mem::take(&mut duty.away);
        duty.announce(
            duty.slot
                .filter(|_| was_away)
                .map(|_| ObjectiveEvent::RoleResumed(me.id)),
            events,
        );
        let Some(script) = duty.script(objectives) else {
            let outward = turned(Vec3::X, me.soldier.serial as f32 * GOLDEN_ANGLE);
            let facing = me.ground().orient(duty.post, outward);
            return Some(Cue::Guard(Mark {
                position: me.beside(duty.post, facing * QUEUE_RING),
                facing,
            }));
        };
        let mark = script.marks[duty.step.min(script.role.steps.len())];
        (duty.post, duty.may_fight, duty.tether) =
            (mark.position, script.role.may_fight, script.role.tether);
        Some(match script.role.steps.get(duty.step) {
            None
            | Some(Step {
                kind: StepKind::Guard,
                duration: 0.0,
                ..
            }) => Cue::Guard(mark),
            Some(_) if matches!(duty.busy, Busy::Acting(_)) => Cue::AwaitGame,
            Some(step) => Cue::Perform(step.kind, mark),
        })
    }

    /// Notes that something other than his role controls him.
    pub fn leave_role(&mut self, me: Agent, events: &mut Vec<Event>) {
        if let Some(duty) = self
            .duty
            .as_mut()
            .filter(|duty| !duty.away && me.soldier.is_afield())
        {
            duty.away = true;
            let dropped = duty.break_off(me.id);
            duty.announce(
                dropped
                    .into_iter()
                    .chain(duty.slot.map(|_| ObjectiveEvent::RoleLeft(me.id))),
                events,
            );
        }
    }

    /// Notes that he is not at the mark of his step.
    pub fn leave_mark(&mut self, me: Agent, events: &mut Vec<Event>) {
        if let Some(duty) = &mut self.duty {
            let dropped = duty.break_off(me.id);
            duty.announce(dropped, events);
        }
    }

    /// Notes that he is at the mark of his step, `elapsed` seconds after he last thought.
    pub fn perform_step(
        &mut self,
        me: Agent,
        elapsed: f32,
        has_turned: bool,
        objectives: &mut Objectives,
        events: &mut Vec<Event>,
    ) {
        let Some(duty) = &mut self.duty else { return };
        let Some((script, step)) = duty
            .script(objectives)
            .and_then(|script| Some((script, script.role.steps.get(duty.step)?)))
        else {
            return;
        };
        let elapsed = if matches!(duty.busy, Busy::Timing | Busy::Working) {
            elapsed
        } else {
            0.0
        };
        duty.spent += elapsed;
        let has_lasted = duty.spent >= step.duration;
        let is_finished = match step.kind {
            StepKind::GoTo => true,
            StepKind::Face | StepKind::Wait | StepKind::Guard => {
                duty.busy = Busy::Timing;
                has_lasted && (has_turned || step.kind != StepKind::Face)
            }
            StepKind::Work => {
                duty.busy = Busy::Working;
                let due = script.work_in(duty.step + 1);
                match duty.slot {
                    Some(0) => objectives[duty.objective].work(elapsed, due),
                    _ => has_lasted,
                }
            }
            StepKind::Action => {
                if !matches!(duty.busy, Busy::RetryingAt(time) if me.now < time) {
                    duty.busy = Busy::Acting(step.action.clone());
                    duty.announce([action_started(me.id, step)], events);
                }
                false
            }
        };
        if is_finished {
            duty.finish_step(me.id, objectives, events);
        }
    }

    /// Takes the game's word that the action it was playing is over. A failed one is tried again.
    pub fn finish_action(
        &mut self,
        me: Agent,
        succeeded: bool,
        objectives: &mut Objectives,
        events: &mut Vec<Event>,
    ) {
        if let Some(duty) = self
            .duty
            .as_mut()
            .filter(|duty| matches!(duty.busy, Busy::Acting(_)))
        {
            duty.busy = Busy::RetryingAt(me.after(ACTION_RETRY_TIME));
            if succeeded {
                duty.finish_step(me.id, objectives, events);
            }
        }
    }

    /// After a load, drops what belongs to objectives that are gone. An action in progress is
    /// announced again, because whatever was playing it did not survive the load.
    pub fn reconcile(&mut self, me: Agent, objectives: &Objectives, events: &mut Vec<Event>) {
        if self
            .first
            .is_some_and(|first| !objectives.contains_key(first))
        {
            self.forget_areas_entered(me.soldier);
        }
        self.duty
            .take_if(|duty| !objectives.contains_key(duty.objective));
        if let Some(duty) = &self.duty
            && let Busy::Acting(action) = &duty.busy
            && let Some(step) = duty
                .script(objectives)
                .and_then(|script| script.role.steps.get(duty.step))
        {
            let step = Step {
                action: action.clone(),
                ..step.clone()
            };
            duty.announce([action_started(me.id, &step)], events);
        }
    }
}

fn action_started(unit: UnitId, step: &Step) -> ObjectiveEvent {
    ObjectiveEvent::ActionStarted {
        unit,
        action: step.action.clone(),
        anchor: step.anchor.clone(),
    }
}
