//! How slots, progress and duties are saved.

use super::duty::{Busy, Duty};
use super::{Mission, Objective, Objectives};
use crate::save::{choice, record, section};
use crate::{Event, ObjectiveEvent, ObjectiveId, UnitId};

section! {
    Objective {
        completed, holders, queue, inside, sent_side, work_done, shown_progress;
        unsaved spec, scripts
    }
}

record! {
    Mission {
        first, objective, duty, stance, cannot_reach_until, stance_since, wants_to_fight,
        awaits_rebalance, team_size, ordinal, waypoints_passed, has_arrived, next_cover_stop,
    }
    Duty { objective, slot, may_fight, tether, post, step, spent, busy, away }
}

choice! {
    Busy { No, Timing, Working, Acting(action), RetryingAt(time) }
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
