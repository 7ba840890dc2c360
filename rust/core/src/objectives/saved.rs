//! How slots, progress and duties are saved.

use glam::Vec3;

use super::duty::{Busy, Duty};
use super::{Mission, Objective, Objectives};
use crate::save::{choice, record, section};
use crate::{Event, Faction, ObjectiveEvent, ObjectiveId, Stance, Time, UnitId};

section! {
    ObjectiveState of Objective {
        completed: bool,
        holders: Vec<Option<UnitId>>,
        queue: Vec<UnitId>,
        inside: Vec<UnitId>,
        sent_side: Option<Faction>,
        work_done: f32,
        shown_progress: f32,
    }
}

record! {
    Mission {
        first: Option<ObjectiveId>,
        objective: Option<ObjectiveId>,
        duty: Option<Duty>,
        stance: Stance,
        cannot_reach_until: Time,
        stance_since: Time,
        wants_to_fight: bool,
        awaits_rebalance: bool,
        team_size: usize,
        ordinal: usize,
        waypoints_passed: usize,
        has_arrived: bool,
        next_cover_stop: Time,
    }
    Duty {
        objective: ObjectiveId,
        slot: Option<usize>,
        may_fight: bool,
        tether: f32,
        post: Vec3,
        step: usize,
        spent: f32,
        busy: Busy,
        away: bool,
    }
}

choice! {
    Busy { No, Timing, Working, Acting(action: String), RetryingAt(time: Time) }
}

impl Mission {
    /// After a load, drops what belongs to objectives that are gone. An action in progress is
    /// announced again, because whatever was playing it did not survive the load.
    pub fn resume(
        &mut self,
        unit: UnitId,
        given: Option<ObjectiveId>,
        objectives: &Objectives,
    ) -> Option<Event> {
        if self
            .first
            .is_some_and(|first| !objectives.contains_key(first))
        {
            self.first = given;
        }
        self.duty
            .take_if(|duty| !objectives.contains_key(duty.objective));
        let duty = self.duty.as_ref()?;
        let Busy::Acting(action) = &duty.busy else {
            return None;
        };
        let script = objectives[duty.objective].scripts.get(duty.slot?)?;
        let (action, anchor) = (
            action.clone(),
            script.role.steps.get(duty.step)?.anchor.clone(),
        );
        Some(Event::Objective(
            duty.objective,
            ObjectiveEvent::ActionStarted {
                unit,
                action,
                anchor,
            },
        ))
    }
}
