//! A rank's standing rules, as far as he has any of his own.

use squad_ai_core::{Formation, Pace, Rules};

use crate::property::Assignment;

/// What is unset is inherited.
#[derive(Clone, Default, PartialEq)]
pub struct DoctrineConfig {
    pub rules: Option<Rules>,
    pub zone: Assignment,
    pub formation: Option<Formation>,
    /// `Some(None)` leaves the pace to each kind of order.
    pub pace: Option<Option<Pace>>,
    pub crouches: Option<bool>,
}

impl DoctrineConfig {
    pub(super) fn fill_from(&mut self, above: &Self) {
        self.rules = self.rules.or(above.rules);
        self.pace = self.pace.or(above.pace);
        self.crouches = self.crouches.or(above.crouches);
        if self.zone.id.is_none() {
            self.zone = above.zone;
        }
        if self.formation.is_none() {
            self.formation.clone_from(&above.formation);
        }
    }
}
