//! Who controls a unit. This is the only place that ranks one claim on him against another.

use super::Origin;
use crate::geometry::flat_distance;
use crate::mind::Mind;
use crate::unit::Unit;
use crate::{Stance, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Controller {
    Dead,
    /// The game has taken control.
    Game,
    /// He has no body, and only commands.
    OffMap,
    Errand,
    Objective,
    Order,
    #[default]
    Patrol,
}

/// The claims that an errand can have on him, weakest first. A tie keeps the present one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    JoiningFight,
    OwnHunch,
    PossibleReport,
    ConfirmedReport,
    OwnContact,
}

impl Urgency {
    pub fn of(origin: Origin, confirmed: bool) -> Self {
        match origin {
            Origin::Contact => Self::OwnContact,
            Origin::Order if confirmed => Self::ConfirmedReport,
            Origin::Order => Self::PossibleReport,
            Origin::Hunch => Self::OwnHunch,
            Origin::Fight => Self::JoiningFight,
        }
    }
}

impl Mind<'_> {
    /// The highest claim wins.
    pub(super) fn controller(&self) -> Controller {
        let unit = &*self.unit;
        let on_objective = unit.order.is_none() && unit.mission.objective.is_some();
        let may_fight = !on_objective
            || (unit.mission.stance == Stance::Active && wants_to_break_off(unit, self.now));
        let claims = [
            (!unit.alive, Controller::Dead),
            (!unit.spec.enabled, Controller::Game),
            (unit.spec.body.is_none(), Controller::OffMap),
            (self.has_own_contact() && may_fight, Controller::Errand),
            (on_objective, Controller::Objective),
            (unit.is_committed(), Controller::Order),
            (unit.errand.is_some(), Controller::Errand),
            // An order to attack is an order to look for fights, so any lead comes before it.
            (unit.order.is_some(), Controller::Order),
        ];
        claims
            .into_iter()
            .find(|&(holds, _)| holds)
            .map_or(Controller::Patrol, |(_, claim)| claim)
    }
}

/// Whether a unit on an objective has an enemy whom his role and tether let him go after.
/// The engagement cap has the last word.
pub fn wants_to_break_off(unit: &Unit, now: Time) -> bool {
    let Some(errand) = unit
        .errand
        .as_ref()
        .filter(|errand| errand.origin == Origin::Contact)
    else {
        return false;
    };
    let role_allows = unit.mission.duty.as_ref().is_none_or(|duty| {
        let reach = duty.tether + unit.spec.profile.attack_range;
        duty.may_fight
            && (duty.tether == 0.0 || flat_distance(errand.report.position, duty.post) <= reach)
    });
    role_allows && !unit.mission.is_sole_survivor() && now >= unit.mission.cannot_reach_until
}
