//! Who controls a unit, and which of two matters he pursues.

use super::{Facts, Pursuit};
use crate::agent::Soldier;
use crate::base::geometry::flat_distance;
use crate::command::Cause;
use crate::command::Resolve;
use crate::objectives::Mission;
use crate::perception::Report;
use crate::{ControlLevel, Rules, Stance, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Controller {
    Dead,
    /// The game has taken control.
    Game,
    /// He has no body, and only commands.
    OffMap,
    Stunned,
    /// He is getting clear of a grenade or the like.
    Hazard,
    Surrendered,
    /// One of the game's own.
    Behavior,
    Pursuit,
    Objective,
    Order,
    #[default]
    Patrol,
}

/// The highest claim wins. `level` is that of the behaviour that wants control, if one does.
pub fn controller(
    pursuit: Option<&Pursuit>,
    level: Option<ControlLevel>,
    is_in_hazard: bool,
    facts: &Facts,
) -> Controller {
    let (soldier, mission, rules) = (facts.me.soldier, facts.mission, facts.rules());
    let behavior = |at| (level == Some(at), Controller::Behavior);
    let flees = pursuit.is_some() && rules == Rules::Flee;
    let pursuit = pursuit.filter(|_| rules == Rules::Free);
    let on_objective = mission.active_objective().is_some();
    let may_fight = !on_objective
        || (mission.stance() == Stance::Active
            && wants_to_break_off(pursuit, mission, soldier, facts.me.now));
    let claims = [
        (!soldier.alive, Controller::Dead),
        (!soldier.spec.enabled, Controller::Game),
        (!soldier.has_body(), Controller::OffMap),
        (soldier.is_stunned(facts.me.now), Controller::Stunned),
        (is_in_hazard, Controller::Hazard),
        (
            facts.morale.resolve == Resolve::Surrendered,
            Controller::Surrendered,
        ),
        behavior(ControlLevel::Contact),
        (flees, Controller::Pursuit),
        (
            pursuit.is_some_and(Pursuit::is_own_contact) && may_fight,
            Controller::Pursuit,
        ),
        behavior(ControlLevel::Order),
        (on_objective, Controller::Objective),
        (mission.is_committed(), Controller::Order),
        behavior(ControlLevel::Alarm),
        (pursuit.is_some(), Controller::Pursuit),
        // An order to attack is an order to look for fights, so any lead comes before it.
        (mission.order().is_some(), Controller::Order),
        behavior(ControlLevel::Patrol),
    ];
    claims
        .into_iter()
        .find(|&(holds, _)| holds)
        .map_or(Controller::Patrol, |(_, claim)| claim)
}

/// Whether a unit on an objective has an enemy whom his role and tether let him go after.
/// The engagement cap has the last word.
pub fn wants_to_break_off(
    pursuit: Option<&Pursuit>,
    mission: &Mission,
    soldier: &Soldier,
    now: Time,
) -> bool {
    let Some(contact) = pursuit.filter(|pursuit| pursuit.is_own_contact()) else {
        return false;
    };
    let role_allows = mission.duty().is_none_or(|duty| {
        let reach = duty.tether + soldier.spec.profile.attack_range;
        duty.may_fight
            && (duty.tether == 0.0 || flat_distance(contact.report.position, duty.post) <= reach)
    });
    role_allows && !mission.is_sole_survivor() && !mission.has_given_up_on_enemy(now)
}

/// Whether the game's job keeps him from a pursuit for good, so that it should be dropped.
pub fn is_shelved(pursuit: &Pursuit, controller: Controller, facts: &Facts) -> bool {
    let me = facts.me;
    if controller == Controller::Behavior && me.since(pursuit.report.time) > me.profile.memory_time
    {
        return true;
    }
    let is_in_hand = matches!(
        controller,
        Controller::Pursuit | Controller::Stunned | Controller::Hazard
    );
    let is_worth_keeping = facts.rules() == Rules::Flee
        || (pursuit.is_own_contact() && (is_in_hand || facts.beliefs().holds_any_threat()));
    facts.is_committed() && !is_worth_keeping
}

/// Whether he does no more than look toward a matter.
pub fn only_glances(cause: Cause, report: &Report, facts: &Facts) -> bool {
    match facts.rules() {
        Rules::Flee => {
            report.is_static()
                || !(report.is_grave()
                    || facts.perception.is_provoked(facts.me.profile, facts.me.now))
        }
        _ => facts.is_committed() && cause != Cause::Contact,
    }
}

/// What becomes of a proposal to pursue something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Ignore,
    /// It is news of the matter in hand.
    Refresh,
    /// It replaces the matter in hand.
    TakeUp,
}

pub fn verdict(present: Option<&Pursuit>, cause: Cause, report: &Report) -> Verdict {
    let Some(present) = present else {
        return Verdict::TakeUp;
    };
    // A searcher follows any new sign, near or far, as part of the same search.
    let is_a_sign = cause == Cause::Hunch && present.is_searching;
    // Each shot moves his guess at the gun, however far.
    let is_a_bearing =
        report.is_fire() && !present.report.confirmed && report.time >= present.report.time;
    let is_newer_lead = cause == present.cause && cause <= Cause::Hunch;
    let outranks = Urgency::of(cause, report) > Urgency::of(present.cause, &present.report);
    // Any enemy who has been seen since is better than one who is lost.
    let ends_a_hunt = present
        .hunt
        .as_ref()
        .is_some_and(|order| report.confirmed && report.time > order.report.time);
    if is_a_sign || is_a_bearing || present.report.same_matter(report) {
        Verdict::Refresh
    } else if outranks || is_newer_lead || ends_a_hunt {
        Verdict::TakeUp
    } else {
        Verdict::Ignore
    }
}

/// The claims that a pursuit can have on him, weakest first. A tie keeps the present one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    JoiningFight,
    OwnHunch,
    PossibleReport,
    ConfirmedReport,
    OwnContact,
}

impl Urgency {
    fn of(cause: Cause, report: &Report) -> Self {
        match cause {
            Cause::Contact => Self::OwnContact,
            Cause::Told if report.confirmed => Self::ConfirmedReport,
            Cause::Told => Self::PossibleReport,
            Cause::Hunch => Self::OwnHunch,
            Cause::Gunfire => Self::JoiningFight,
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::Source;
    use crate::command::Tasking;

    fn report(source: Source, x: f32) -> Report {
        Report::new(source, Vec3::X * x, None, 0.0)
    }

    fn after(cause: Cause, source: Source) -> Pursuit {
        Pursuit::new(cause, report(source, 0.0), Tasking::default(), 0.0)
    }

    #[test]
    fn a_rumour_never_ends_a_fight_and_a_tie_keeps_the_present_job() {
        let fight = after(Cause::Told, Source::Sight);
        let elsewhere = |cause, source| verdict(Some(&fight), cause, &report(source, 50.0));
        assert_eq!(elsewhere(Cause::Told, Source::Noise), Verdict::Ignore);
        assert_eq!(elsewhere(Cause::Told, Source::Sight), Verdict::Ignore);
        assert_eq!(elsewhere(Cause::Contact, Source::Sight), Verdict::TakeUp);
    }

    #[test]
    fn a_newer_hunch_replaces_an_older_but_only_extends_a_search() {
        let (mut hunch, noise) = (
            after(Cause::Hunch, Source::Noise),
            report(Source::Noise, 50.0),
        );
        assert_eq!(verdict(Some(&hunch), Cause::Hunch, &noise), Verdict::TakeUp);
        hunch.is_searching = true;
        assert_eq!(
            verdict(Some(&hunch), Cause::Hunch, &noise),
            Verdict::Refresh
        );
    }
}
