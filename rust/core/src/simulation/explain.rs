//! A plain sentence or two on what a unit is doing, why, and how he knows.

use super::pipeline::Pipeline;
use crate::actions::Activity;
use crate::agent::Agent;
use crate::command::Cause;
use crate::decision::{Chore, Controller, Pursuit, Site};
use crate::navigation::{Links, Navigator, Progress, Stage};
use crate::objectives::{Mission, Objectives};
use crate::{BodyId, Order, OrderFailure, Plan, Pose, Rules, Source, Stance, UnitId};

pub fn explain(
    me: Agent,
    pipeline: &Pipeline,
    objectives: &Objectives,
    links: &Links,
    name_of: impl Fn(BodyId) -> String,
) -> String {
    let (name, activity) = (&me.soldier.spec.name, pipeline.actions.intent().activity);
    let behavior = (pipeline.arbiter.behavior(&pipeline.mission)).map(|it| it.claim.name.as_str());
    let reason = match (pipeline.arbiter.controller(), pipeline.arbiter.pursuit()) {
        (Controller::Dead, _) if me.soldier.knocked_out => {
            return format!("{name} is knocked out.");
        }
        (Controller::Dead, _) => return format!("{name} is dead."),
        (Controller::Game, _) => return format!("{name} is under the game's control."),
        (Controller::OffMap, _) => {
            let open = pipeline.command.officer().incidents().len();
            return format!(
                "{name} has no body, so he commands from off the map. Open incidents: {open}."
            );
        }
        (Controller::Stunned, _) => {
            let left = -me.since(me.soldier.stunned_until);
            return format!("{name} is stunned, for {:.0} s more.", left.max(0.0).ceil());
        }
        (Controller::Surrendered, _) => {
            return format!("{name} has surrendered, because he is alone and broken.");
        }
        (Controller::Hazard, _) => "he knows of a danger there".into(),
        (Controller::Behavior, _) => {
            format!("his behaviour {} has control", behavior.unwrap_or_default())
        }
        (Controller::Pursuit, Some(pursuit)) => provenance(me, pursuit, &name_of),
        (Controller::Pursuit, None) if pipeline.facts(me).rules() == Rules::Flee => {
            "the danger has passed".into()
        }
        (Controller::Pursuit, None) => "his search found nothing".into(),
        (Controller::Objective, _) => objective(pipeline, objectives),
        (Controller::Order, _) => order(&pipeline.mission).into(),
        (Controller::Patrol, _) if pipeline.command.team().part.place.is_some() => {
            "his leader's plan puts him there".into()
        }
        (Controller::Patrol, _) if matches!(activity, Activity::Strolling | Activity::Idling) => {
            "all is quiet".into()
        }
        (Controller::Patrol, _) if pipeline.arbiter.chores.current().is_some() => {
            "he noticed it earlier".into()
        }
        (Controller::Patrol, Some(_)) if me.soldier.spec.rules() != Rules::Free => {
            "he may not break off".into()
        }
        (Controller::Patrol, _) if activity == Activity::AtPost && is_closing_up(me, pipeline) => {
            "he has no route, and is edging toward a squad that is too spread out".into()
        }
        (Controller::Patrol, _) if activity == Activity::AtPost => {
            "he has no route and nothing else calls for him".into()
        }
        (Controller::Patrol, _) => "nothing else calls for him".into(),
    };
    let sentence = format!("{name} is {} because {reason}.", phrase(activity));
    let at_link = link_remark(pipeline.navigation.navigator(), links);
    let remarks = [
        at_link.or_else(|| hindrance(pipeline).map(Into::into)),
        errand(me, pipeline),
        restraint(me, pipeline),
        duress(me, pipeline).map(Into::into),
        vigilance(me, pipeline, name_of),
    ];
    remarks
        .into_iter()
        .flatten()
        .fold(sentence, |text, remark| format!("{text} {remark}"))
}

fn is_closing_up(me: Agent, pipeline: &Pipeline) -> bool {
    let here = Pose::at(me.position());
    pipeline.command.team().closer_post(me, here).is_some()
}

/// The fixture that he is bound for, or else his part in a hunt.
fn errand(me: Agent, pipeline: &Pipeline) -> Option<String> {
    if let Some(Chore {
        site: Site::Fixture(id),
        ..
    }) = pipeline.arbiter.chores.current()
    {
        return Some(format!(
            "The place is {}.",
            me.common.terrain.fixture(*id)?.name
        ));
    }
    let left = -me.since(pipeline.arbiter.pursuit()?.hunt.as_ref()?.until);
    Some(format!(
        "His commander has called a hunt, which has {:.0} s to run.",
        left.max(0.0).ceil()
    ))
}

/// What the game has laid on him, while it makes a difference.
fn restraint(me: Agent, pipeline: &Pipeline) -> Option<String> {
    let (arbiter, part) = (&pipeline.arbiter, pipeline.command.team().part);
    let behavior = arbiter.behavior(&pipeline.mission);
    if let Some(behavior) = behavior.filter(|_| arbiter.controller() != Controller::Behavior) {
        return Some(format!(
            "His behaviour {} gives out the roles.",
            behavior.claim.name
        ));
    }
    let report = &arbiter.pursuit()?.report;
    let remark = match (me.soldier.spec.rules(), pipeline.facts(me).rules()) {
        (Rules::ReturnFire, Rules::HoldFire) => "He holds his fire until he is provoked.",
        (_, Rules::HoldFire) => "His rules of engagement are to hold fire.",
        (_, Rules::OnTheMove) => "His rules of engagement are to shoot on the move.",
        (_, Rules::Flee) => return None,
        _ if !me.is_in_bounds(report.place()) => "The place is out of bounds to him.",
        _ if part.plan == Plan::Custom => "His role comes from a behaviour on his leader.",
        _ if part.is_imposed => "The game has forced his plan.",
        _ if report.body().is_some() && report.body() == pipeline.mission.directives.focus => {
            "The game has told him to focus on that enemy."
        }
        _ => return None,
    };
    Some(remark.into())
}

/// Why a man with no enemy notices less than he might, or more.
fn vigilance(me: Agent, pipeline: &Pipeline, name_of: impl Fn(BodyId) -> String) -> Option<String> {
    if pipeline.arbiter.foe().is_some() {
        return None;
    }
    let disguise = (pipeline.perception.disguised().next())
        .map(|body| format!("The game has disguised {} from him.", name_of(body)));
    let is_alerted = me.common.factions.alert_level(me.faction()) > 0.0;
    disguise.or_else(|| is_alerted.then(|| "The game has put his side on alert.".into()))
}

/// What the fight is doing to him.
fn duress(me: Agent, pipeline: &Pipeline) -> Option<&'static str> {
    let (facts, weapon) = (pipeline.facts(me), pipeline.actions.weapon());
    let remarks = [
        (
            facts.morale.resolve == crate::command::Resolve::Routed,
            "He is alone, and has broken.",
        ),
        (facts.is_rushing(), "His squad is rushing a choke."),
        (facts.is_pinned(), "He is pinned down."),
        (weapon.magazine().is_reloading(), "His weapon is not ready."),
        (
            weapon.awaits_turn(),
            "He is waiting for his turn to attack.",
        ),
        (
            pipeline
                .arbiter
                .pursuit()
                .is_some_and(|it| it.choke.is_some()),
            "He knows that men have fallen on the shortest way there.",
        ),
        (
            facts.navigator.progress() == Progress::Deterred,
            "He will go no nearer to a danger that he knows of.",
        ),
        (
            facts.morale.shakenness(me) > 0.0,
            "He is shaken by his commander's death.",
        ),
    ];
    remarks
        .into_iter()
        .find(|&(applies, _)| applies)
        .map(|(_, remark)| remark)
}

fn provenance(me: Agent, pursuit: &Pursuit, name_of: impl Fn(BodyId) -> String) -> String {
    let name = |unit: UnitId| {
        me.chart()
            .seat(unit)
            .map_or("someone now gone", |seat| &seat.name)
    };
    let (report, is_own) = (&pursuit.report, pursuit.report.witness == Some(me.id));
    let witness = if is_own {
        "he"
    } else {
        report.witness.map_or("a camera", name)
    };
    let target = report.body().map_or_else(|| "something".into(), name_of);
    let age = me.since(report.time);
    let is_current = age < 1.0;
    let deed = match report.source {
        Source::Sight if is_current && is_own => format!("sees {target}"),
        Source::Sight => format!("saw {target}"),
        Source::Injected => format!("reported {target}"),
        Source::Glimpse => "glimpsed something".into(),
        Source::Sense => {
            let found = if report.confirmed {
                &target
            } else {
                "something"
            };
            format!(
                "sensed {found} by {}",
                report.sense.as_deref().map_or("", String::as_str)
            )
        }
        Source::Noise if pursuit.cause == Cause::Gunfire => "heard an ally fighting".into(),
        Source::Noise => "heard a noise".into(),
        Source::Hit => "was hit by someone unseen".into(),
        Source::Fire => "came under fire".into(),
        Source::Body => "found a body".into(),
        Source::Evidence => "saw something amiss".into(),
        Source::Trick => "saw through a trick".into(),
        Source::Silence => "got no answer to a roll call".into(),
    };
    let when = if is_current {
        String::new()
    } else {
        format!(" {age:.0} s ago")
    };
    let relays: Vec<&str> = report.relays.iter().copied().map(name).collect();
    let route = match relays.as_slice() {
        [] if is_own => String::new(),
        [] => " and told him".into(),
        _ => format!(", and word came through {}", relays.join(", then ")),
    };
    match report.is_forged {
        true => format!("the thief of {witness}'s radio said that he {deed}{when}{route}"),
        false => format!("{witness} {deed}{when}{route}"),
    }
}

fn objective(
    Pipeline {
        mission, announced, ..
    }: &Pipeline,
    objectives: &Objectives,
) -> String {
    let objective = mission.objective().and_then(|id| objectives.get(id));
    let name = objective.map_or("his objective", |objective| &objective.spec.name);
    let job = match mission.duty().map(|duty| duty.slot) {
        Some(Some(0)) => format!("he holds the primary role at {name}"),
        Some(Some(slot)) => format!("he holds secondary role {slot} at {name}"),
        Some(None) => format!("he is queueing for a role at {name}"),
        None => format!("his objective is {name}"),
    };
    match announced.metastate {
        Some((Stance::Passive, _)) if mission.is_sole_survivor() => {
            format!("{job}, and as the last man he will not turn aside to fight")
        }
        Some((Stance::Passive, _)) => format!("{job}, and he may not break off to fight"),
        _ => job,
    }
}

fn order(mission: &Mission) -> &'static str {
    match mission.order().map(|standing| standing.order) {
        Some(Order::GoTo(_)) => "the game ordered him to a place",
        Some(Order::Follow(_)) => "the game ordered him to follow",
        Some(Order::Attack(_)) => "the game ordered an attack",
        Some(Order::Hold) | None => "the game ordered him to hold",
    }
}

fn link_remark(navigator: &Navigator, links: &Links) -> Option<String> {
    let crossing = navigator.crossing()?;
    let kind = links.kind(crossing.link()?)?;
    Some(match crossing.stage() {
        Stage::Approaching | Stage::Cleared | Stage::Barred => return None,
        Stage::Waiting | Stage::ClosingUp => format!("He is waiting his turn at the {kind}."),
        Stage::Held => format!("He is at the {kind}, until the game finishes his crossing."),
        Stage::Entered | Stage::Carried => format!("He is crossing by the {kind}."),
        Stage::Returning => format!("He could not cross by the {kind}, and is turning back."),
    })
}

/// Why he stands still when he should not, or else what is wrong with him.
fn hindrance(pipeline: &Pipeline) -> Option<&'static str> {
    let navigator = pipeline.navigation.navigator();
    let remarks = [
        (
            navigator.lacks_mesh(),
            "He stands still until there is a navigation mesh to walk on.",
        ),
        (
            navigator.progress() == Progress::Unreachable,
            "He stands still because no path gets any nearer.",
        ),
        (
            navigator.progress() == Progress::Stuck,
            "He stands still because something blocks his way.",
        ),
        (
            navigator.choke().is_some() && navigator.is_seeking_way_round(),
            "He knows of danger ahead, and is looking for another way.",
        ),
        (
            !navigator.deterrents().is_empty() && navigator.is_going_round(),
            "He is going round a place that he knows to be dangerous.",
        ),
        (
            navigator.is_seeking_way_round(),
            "He knows that his way is blocked, and is looking for another.",
        ),
        (
            navigator.is_going_round(),
            "He is going round a way that he knows to be blocked.",
        ),
        (
            pipeline.arbiter.controller() == Controller::Order
                && pipeline.mission.failure() == Some(OrderFailure::Blocked),
            "Something has blocked his way, and he keeps trying.",
        ),
        (
            pipeline.navigation.is_giving_way(),
            "He is letting an ally pass.",
        ),
        (
            pipeline.announced.panicked,
            "He is in panic over his leader's death.",
        ),
        (
            !pipeline.command.is_radio_working(),
            "His radio is not working.",
        ),
    ];
    remarks
        .into_iter()
        .find(|&(applies, _)| applies)
        .map(|(_, remark)| remark)
}

fn phrase(activity: Activity) -> &'static str {
    match activity {
        Activity::AtPost => "standing post",
        Activity::ReturningToPost => "returning to his post",
        Activity::WalkingRoute => "patrolling",
        Activity::PausingOnRoute => "waiting at a waypoint of his patrol",
        Activity::KeepingFormation => "keeping formation with his squad",
        Activity::Listening => "stopping to look and listen",
        Activity::Approaching => "on his way to the spot",
        Activity::Searching => "searching",
        Activity::LookingAround => "pausing in his search to look round",
        Activity::Closing => "closing in to attack",
        Activity::Attacking => "standing to attack",
        Activity::Sidestepping => "moving for a clear shot",
        Activity::StakingOut => "lying in wait",
        Activity::Cowering => "cowering",
        Activity::Wandering => "looking for a way to an enemy he cannot reach",
        Activity::Flanking => "going round the flank",
        Activity::FallingBack => "falling back",
        Activity::MovingToCover => "running for cover",
        Activity::FiringFromCover => "fighting from cover",
        Activity::Hiding => "keeping his head down in cover",
        Activity::Breaching => "attacking an obstacle in his way",
        Activity::Travelling => "on the move",
        Activity::FetchingHelp => "running for help",
        Activity::Fleeing => "fleeing",
        Activity::Withdrawing => "withdrawing to where he belongs",
        Activity::TakingPlace => "running to his place in the plan",
        Activity::GoingToGround => "getting down",
        Activity::Dashing => "dashing toward the shots",
        Activity::CoveringChoke => "covering a way that he dare not take",
        Activity::StackingUp => "closing up for a rush",
        Activity::StandingOff => "keeping his distance from an enemy he cannot reach",
        Activity::Evading => "getting clear",
        Activity::Circling => "working round his enemy",
        Activity::Reloading => "reloading",
        Activity::Suppressing => "giving covering fire",
        Activity::Throwing => "throwing a grenade",
        Activity::Surrendering => "surrendering",
        Activity::CoveringPartner => "covering his partner in the search",
        Activity::WatchingWayOut => "watching a way out",
        Activity::RunningToAlarm => "running to an alarm",
        Activity::SoundingAlarm => "setting off an alarm",
        Activity::Opening => "looking in a hiding place",
        Activity::Waking => "tending a fallen man",
        Activity::Fixing => "putting something right",
        Activity::Strolling => "going for a break",
        Activity::Idling => "taking a break",
        Activity::ShutOut => "standing by, unable to take part,",
        Activity::Holding => "holding his position",
        Activity::Escorting => "keeping close",
        Activity::Sweeping => "sweeping the level for enemies",
        Activity::Waiting => "waiting",
        Activity::Working => "working",
        Activity::Guarding => "standing guard",
        Activity::Acting => "waiting for the game to finish an action",
    }
}
