//! The chain of command: who answers to whom, what they tell each other, and what officers do.

mod chart;
mod dispatch;
mod inbox;
mod incident;
mod message;
mod radio;
mod reporting;
mod roll;
mod roll_call;
mod saved;
mod saved_chart;
mod succession;
mod task;
mod throttle;

pub use chart::{Chart, HierarchyError, Seat};
pub use inbox::Inbox;
pub use message::Tasking;
pub use radio::Radio;
pub use throttle::Throttle;

use crate::knowledge::Report;
use crate::mind::Mind;
use incident::Incident;
use roll::Roll;
use task::{Glimpse, Task};

/// What an officer knows and has in hand.
#[derive(Default)]
pub struct Desk {
    roll: Roll,
    /// What his own squad is doing about a report.
    task: Option<Box<Task>>,
    last_glimpse: Option<Glimpse>,
    /// What the squads below him are doing about others.
    pub incidents: Vec<Incident>,
    /// The last news of incidents that are closed, so that older news cannot reopen them.
    closed: Vec<Report>,
    throttle: Throttle,
    owes_all_clear: bool,
    said_committed: bool,
}

impl Desk {
    /// His men whom he is calling, or has given up on.
    pub fn men_unaccounted_for(&self) -> impl Iterator<Item = crate::UnitId> + '_ {
        let men = self.roll.men.iter();
        men.filter(|man| !man.dead && (man.line.deadline.is_some() || man.line.silent))
            .map(|man| man.unit)
    }
}

impl Mind<'_> {
    /// An officer's regular duties.
    pub fn command(&mut self) {
        if !self.is_officer() {
            // A replaced leader leaves his papers behind.
            if self.unit.desk.roll.is_drawn_up() {
                self.unit.desk = Desk::default();
            }
            return self.consider_field_promotion();
        }
        self.call_the_roll();
        self.fill_vacancies();
        self.review_task();
        self.review_incidents();
        self.keep_superior_informed();
    }

    pub fn is_officer(&self) -> bool {
        self.appointed_leader() == Some(self.id)
    }

    /// Who leads his squad on paper. That man may be dead without anyone knowing.
    pub fn appointed_leader(&self) -> Option<crate::UnitId> {
        self.shared.chart.squad_of(self.id)?.leader
    }
}
