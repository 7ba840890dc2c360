//! What units have in common beyond what they read, which is [`Common`](crate::agent::Common).

use slotmap::SecondaryMap;

use super::casebook::Casebook;
use crate::actions::March;
use crate::agent::Agent;
use crate::base::ids::SquadId;
use crate::command::Radio;
use crate::decision::{Bookings, Chore};
use crate::hunt::Atlas;
use crate::navigation::{Links, SharedPaths};
use crate::objectives::Objectives;
use crate::queries::Queries;
use crate::terrain::Reservations;
use crate::{Event, UnitId};

/// What one man takes so that another does not.
#[derive(Default)]
pub struct Claims {
    /// Cover and search spots.
    pub reservations: Reservations,
    /// Places in each squad's formation.
    pub marches: Marches,
    /// The paths that each squad has asked for.
    pub paths: SharedPaths,
    /// The links at which men take turns.
    pub links: Links,
    /// Slots, and the work done in them.
    pub objectives: Objectives,
    /// Alarms, hiding places and pastimes.
    pub bookings: Bookings,
    /// The floor plans that searchers have asked for.
    pub atlas: Atlas,
}

/// What is sent: to other soldiers, to the engine and to the game.
#[derive(Default)]
pub struct Outbox {
    pub radio: Radio,
    pub queries: Queries,
    pub events: Vec<Event>,
    pub casebook: Casebook,
    /// They are dealt with before the step ends.
    pub finished_chores: Vec<(UnitId, Chore)>,
}

#[derive(Default)]
pub struct Marches(pub SecondaryMap<SquadId, March>);

impl Marches {
    /// His squad's.
    pub fn of(&mut self, me: Agent) -> &mut March {
        let entry = me.squad_id().and_then(|squad| self.0.entry(squad));
        entry
            .expect("every unit has a seat in a squad")
            .or_default()
    }
}
