//! The leader's plan for a fight.
//!
//! Each plan is one file that implements [`Tactic`]. The leader takes the one that scores highest.

mod assault;
mod bound;
mod fall_back;
mod flank;
mod hold;
mod part;
mod rush;
mod siege;
mod sweep;

use glam::Vec3;
use smallvec::SmallVec;

pub use part::Part;

use super::{Job, Morale};
use crate::agent::Agent;
use crate::base::geometry::cheapest;
use crate::objectives::Casting;
use crate::perception::KillingGround;
use crate::perception::{Beliefs, Report};
use crate::{BodyId, Plan, PlanRole, Profile, Rules, Time, UnitId};

/// Pairs each [`Plan`] with its tactic. One that is left out does not compile.
macro_rules! register {
    ($($plan:ident => $tactic:expr,)*) => {
        const PLANS: &[Plan] = &[$(Plan::$plan),*];

        fn tactic_of(plan: Plan) -> Option<&'static dyn Tactic> {
            match plan {
                Plan::None | Plan::Custom => None,
                $(Plan::$plan => Some(&$tactic),)*
            }
        }
    };
}

register! {
    Assault => assault::Assault,
    Bound => bound::Bound,
    Flank => flank::Flank,
    Hold => hold::Hold,
    FallBack => fall_back::FallBack,
    Sweep => sweep::Sweep,
    Siege => siege::Siege,
    Rush => rush::Rush,
}

/// A plan in hand scores this until it has had its time, so only a pressing need scores higher.
const UNDER_WAY: f32 = 0.6;

trait Tactic {
    /// How well it fits, from 0, which is not at all, to 1. See [`UNDER_WAY`].
    fn score(&self, fight: &Assessment, profile: &Profile) -> f32;

    /// How many seconds it stands for once it is chosen.
    fn duration(&self, fight: &Assessment, profile: &Profile) -> f32;

    /// The role of the man at `index` in the roster, `age` seconds into the plan.
    fn role(&self, index: usize, age: f32, profile: &Profile) -> PlanRole;

    /// Whether its men move away from the enemy.
    fn gives_ground(&self) -> bool {
        false
    }
}

/// What the later layers have made of his fight.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    /// Where the one whom he is fighting stands.
    pub enemy: Option<Vec3>,
    /// The killing ground that has held him up.
    pub choke: Option<KillingGround>,
    /// How many of his squad are waiting at one.
    pub besiegers: usize,
}

#[derive(Clone, Copy, Debug)]
struct Choke {
    falls: usize,
    quickest_kill: f32,
    /// Seconds since the last.
    quiet_for: f32,
}

/// How a fight looks to the leader.
#[derive(Clone, Copy, Debug, Default)]
struct Assessment {
    is_searching: bool,
    /// Whether he is to keep his ground.
    holds_ground: bool,
    aggression: f32,
    /// As in [`Morale::odds`].
    odds: f32,
    men: usize,
    is_out_of_range: bool,
    has_open_flank: bool,
    choke: Option<Choke>,
    /// Seconds since his last news of the enemy.
    news_age: f32,
    besiegers: usize,
    /// The plan in hand, and its age in seconds.
    plan: Plan,
    age: f32,
    /// Seconds that it would take him to run to that plan's flank.
    run_to_flank: f32,
}

fn best_plan(fight: &Assessment, profile: &Profile) -> Plan {
    let score = |plan: Plan| {
        tactic_of(plan).map_or(0.0, |tactic| {
            let is_under_way = plan == fight.plan && fight.age < tactic.duration(fight, profile);
            tactic
                .score(fight, profile)
                .max(if is_under_way { UNDER_WAY } else { 0.0 })
        })
    };
    cheapest(PLANS.iter().copied(), |&plan| -score(plan)).unwrap_or_default()
}

/// What the leader calls out at a check-in.
#[derive(Clone, Debug)]
pub struct Briefing {
    pub plan: Plan,
    pub since: Time,
    /// The men it is for, the leader first.
    pub roster: SmallVec<[UnitId; 8]>,
    pub flank: Vec3,
    pub mark: Option<BodyId>,
    /// Whether the game chose it, so that nobody's nerve overrules it.
    pub is_imposed: bool,
    /// Who does what, in a plan of the game's own.
    pub roles: Vec<Casting>,
}

/// Makes a plan, or carries on with the `last`. There is none without an enemy, a search or roles
/// from the game.
pub fn brief(
    me: Agent,
    job: Job,
    beliefs: &Beliefs,
    morale: &Morale,
    Outlook {
        enemy,
        choke,
        besiegers,
    }: Outlook,
    roster: SmallVec<[UnitId; 8]>,
    last: Option<&Briefing>,
) -> Option<Briefing> {
    let (forced, is_cast) = (job.mission.directives.plan, !job.roles.is_empty());
    let report = (job.pursued).filter(|report| {
        let is_free = job.mission.active_objective().is_none() || forced.is_some();
        is_free
            && job.rules != Rules::Flee
            && (report.confirmed || job.is_searching || choke.is_some())
    });
    if report.is_none() && !is_cast {
        return None;
    }
    let enemy = enemy.or(report.map(Report::place)).unwrap_or(me.position());
    let flank = flank::open_side(me, beliefs, enemy);
    let fight = Assessment {
        is_searching: job.is_searching,
        holds_ground: job.mission.holds_ground(me),
        aggression: morale.aggression,
        odds: morale.odds,
        men: roster.len(),
        is_out_of_range: enemy.distance(me.position()) > me.profile.attack_range,
        has_open_flank: flank.is_some(),
        news_age: report.map_or(0.0, |it| me.since(it.time)),
        choke: choke.map(|it| Choke {
            falls: it.falls,
            quickest_kill: it.quickest_kill,
            quiet_for: me.since(it.last_loss),
        }),
        besiegers,
        plan: last.map_or(Plan::None, |last| last.plan),
        age: last.map_or(0.0, |last| me.since(last.since)),
        run_to_flank: last.map_or(0.0, |last| {
            last.flank.distance(me.position()) / me.profile.run_speed
        }),
    };
    let imposed = is_cast
        .then_some(Plan::Custom)
        .or(forced.filter(|_| !job.is_searching));
    let plan = imposed.unwrap_or_else(|| best_plan(&fight, me.profile));
    let (since, flank) = match last {
        Some(last) if last.plan == plan => (last.since, last.flank),
        _ if matches!(plan, Plan::Siege | Plan::Rush) => {
            (me.now, choke.map_or(enemy, |it| it.centre))
        }
        _ if imposed.is_some() => (
            me.now,
            flank.unwrap_or_else(|| flank::either_side(me, enemy)),
        ),
        _ => (me.now, flank.unwrap_or(enemy)),
    };
    let mark = report
        .and_then(Report::body)
        .filter(|_| me.profile.uses_plans);
    Some(Briefing {
        plan,
        since,
        roster,
        flank,
        mark,
        is_imposed: imposed.is_some(),
        roles: job.roles.to_vec(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Preset;

    /// Four steady men, at even odds and in range.
    fn even() -> Assessment {
        Assessment {
            aggression: 0.6,
            men: 4,
            has_open_flank: true,
            ..Assessment::default()
        }
    }

    fn plan_for(fight: Assessment) -> Plan {
        best_plan(&fight, &Preset::Normal.profile())
    }

    #[test]
    fn a_squad_bounds_into_range_then_flanks_if_it_can() {
        assert_eq!(
            plan_for(Assessment {
                is_out_of_range: true,
                ..even()
            }),
            Plan::Bound
        );
        assert_eq!(plan_for(even()), Plan::Flank);
        assert_eq!(plan_for(Assessment { men: 2, ..even() }), Plan::Hold);
        assert_eq!(
            plan_for(Assessment {
                has_open_flank: false,
                ..even()
            }),
            Plan::Hold
        );
    }

    #[test]
    fn overwhelming_odds_bring_an_assault_only_after_a_flank_or_from_a_reckless_leader() {
        let winning = Assessment {
            odds: 0.6,
            ..even()
        };
        assert_eq!(plan_for(winning), Plan::Flank);
        assert_eq!(
            plan_for(Assessment {
                plan: Plan::Flank,
                age: 20.0,
                ..winning
            }),
            Plan::Assault
        );
        assert_eq!(
            plan_for(Assessment {
                aggression: 1.0,
                ..winning
            }),
            Plan::Assault
        );
    }

    #[test]
    fn a_plan_stands_for_its_time_unless_the_need_is_pressing() {
        let bounding = Assessment {
            plan: Plan::Bound,
            age: 3.0,
            aggression: 0.4,
            ..even()
        };
        assert_eq!(plan_for(bounding), Plan::Bound);
        assert_eq!(
            plan_for(Assessment {
                age: 9.0,
                ..bounding
            }),
            Plan::Hold
        );
        assert_eq!(
            plan_for(Assessment {
                aggression: 0.2,
                odds: -0.3,
                ..bounding
            }),
            Plan::FallBack
        );
        assert_eq!(
            plan_for(Assessment {
                is_searching: true,
                ..bounding
            }),
            Plan::Sweep
        );
    }

    #[test]
    fn men_who_must_keep_their_ground_do_not_fall_back() {
        let broken = Assessment {
            aggression: 0.1,
            odds: -0.5,
            holds_ground: true,
            ..even()
        };
        assert_eq!(plan_for(broken), Plan::Hold);
    }

    #[test]
    fn men_who_fight_by_touch_always_assault() {
        let broken = Assessment {
            aggression: 0.1,
            odds: -0.5,
            ..even()
        };
        assert_eq!(best_plan(&broken, &Profile::default()), Plan::Assault);
    }
}
