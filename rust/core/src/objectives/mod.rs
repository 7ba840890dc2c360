//! The jobs that the game gives: posts, orders, objectives, and the roles to fill at them.
//!
//! Slots and the engagement cap follow the true state of the world, and create no belief.

mod directives;
mod duty;
mod engagement;
mod mission;
mod objective;
mod order;
mod saved;
mod slots;

use slotmap::SlotMap;

pub use directives::{Behavior, Casting, Directives, Steering};
pub use duty::{Cue, Duty};
pub use engagement::cap_engagement;
pub use mission::Mission;
pub use objective::{Mark, Objective, Objectives};
pub use order::{Charge, StandingOrder};
pub use slots::{Bystanders, assign_slots, skip_if_completed};

use crate::agent::Soldier;
use crate::{Time, UnitId};

/// As much of a unit as handing out slots and stances needs.
pub trait Assignee {
    fn soldier(&self) -> &Soldier;

    fn mission(&self) -> &Mission;

    fn mission_mut(&mut self) -> &mut Mission;

    /// Whether he would leave his objective for an enemy, if the cap allowed it.
    fn wants_to_break_off(&self, now: Time) -> bool;

    /// Brings his next think forward to this step.
    fn think_now(&mut self, now: Time);
}

type Roster<Unit> = SlotMap<UnitId, Unit>;
