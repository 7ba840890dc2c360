//! How the actions' state is saved.

use super::besiege::Vigil;
use super::cover::{Candidate, Held, Question};
use super::flee::{FleeState, Flight};
use super::formation::{Lead, Marcher, Procession};
use super::lookout::Lookout;
use super::search::{SearchArea, Stage, SweepState};
use super::support::grenade::{Lob, Throw};
use super::support::{AimQuestion, SupportState};
use super::weapon::magazine::Magazine;
use super::weapon::steadiness::Steadiness;
use super::weapon::turns::Turn;
use super::{
    ActionState, Activity, CoverUse, FightState, Intent, March, RouteWalk, SearchState, Weapon,
};
use crate::navigation::Destination;
use crate::save::schema::{self, Memory, Working};
use crate::save::{
    Carrier, Carry, Part, Reader, Saved, Writer, carried, carry_field, choice, part, record,
};

part! {
    ActionState {
        lasting { own_route: conduct.own_route }
        working { intent: intent, cover: cover, probe: probe, vigil: vigil, escape @ Place: escape, support: support, lookout: lookout }
        parts { weapon, fight, search, flee }
    }
    FleeState {
        lasting { flight: flight }
    }
    Weapon {
        lasting { magazine: magazine }
        working {
            warned: weapon.warned,
            burst: weapon.burst,
            steadiness: weapon.steadiness,
            turn: weapon.turn,
            aim: weapon.aim,
            next_attack: weapon.next_attack,
            fired_at: weapon.fired_at,
            masked_since: weapon.masked_since,
        }
    }
    FightState {
        working {
            is_in_range: ranges.is_in_range,
            is_at_close_quarters: ranges.is_at_close_quarters,
            is_point_blank: ranges.is_point_blank,
            is_clear: ranges.is_clear,
            has_closed: ranges.has_closed,
            steps_the_other_way: ranges.steps_the_other_way,
            flank_reached @ Place: ranges.flank_reached,
            stalled_since: weapon.stalled_since,
        }
    }
}

record! {
    SearchArea as Search {
        spot @ Place, centre @ Place, heading @ Direction, radius, began, duration, stage, visited @ Place, sweep,
    }
    SweepState as Sweep { goal, glance @ Place, next_look, beat, is_beat_clear, post, next_report }
    Lookout { gaze @ Direction, until, options @ Direction }
    RouteWalk { passed, wait_until }
    Magazine { spent, full_at, is_withheld, grenades_thrown }
    Steadiness { target, level, updated_at }
    Turn { target, is_held, since }
    Vigil { post @ Place, watched @ Place, chosen_at }
    SupportState as Support {
        probe, question, clear_from @ Place, next_line, sitter @ Place, next_lob, throw,
    }
    Lob { place @ Place, flight_time }
    Throw { lob, at }
    Flight { seeks_help, tried, helper @ Place, stands_until, refuge @ Place, next_choice }
    Lead { is_moving, waypoints_passed, has_finished, failure }
    Marcher { unit, serial, position @ Place, lag, seen_at }
    CoverUse { held, question, next_survey, lingers_until, shunned @ Place }
    Held {
        spot @ Place, firing_spot @ Place, taken_at, reached_at, ducked, switch_at, next_check,
        blind_checks,
    }
    Candidate { spot @ Place, sides @ Place }
}

choice! {
    Stage { Looking { until, facing @ Direction }, Choosing(spots @ Place), Walking }
    AimQuestion { Line(from @ Place), Lobs(lobs) }
    Question { Survey(candidates), Query, StillGood }
    Activity {
        AtPost, ReturningToPost, WalkingRoute, PausingOnRoute, KeepingFormation, Listening,
        Approaching, Searching, LookingAround, Closing, Attacking, Sidestepping, StakingOut,
        Cowering, Wandering, Flanking, FallingBack, MovingToCover, FiringFromCover, Hiding,
        Breaching, Travelling, Holding, Escorting, Sweeping, Waiting, Working, Guarding, Acting,
        ShutOut, FetchingHelp, Fleeing, Withdrawing, TakingPlace, GoingToGround, Dashing, CoveringChoke,
        StackingUp, StandingOff, Evading, Circling, Reloading, Suppressing, Throwing, Surrendering,
        CoveringPartner, WatchingWayOut, RunningToAlarm, SoundingAlarm, Opening, Waking, Fixing, Strolling, Idling,
    }
}

carried! {
    Intent {
        activity, destination, gaze @ Direction, pitch, watched @ Place, crouching, leaning, uses_cover, holds_fire,
        must_attack, may_attack, suppresses @ Place, situation,
    }
    March { route, leaders_post, walk, swept @ Place, procession, last_grenade }
    Procession { point, pace, trail @ Place, file, goal @ Place, lead }
}

impl Carry for SearchState {
    fn carry(&mut self, carrier: &mut Carrier) {
        let Self(area) = self;
        carry_field!(area, carrier);
    }
}

/// It fills the place that the arbiter leaves for it in the record of a searcher's pursuit.
impl Part for SearchState {
    fn save(&self, memory: &mut Memory, _: &mut Working, writer: &mut Writer) {
        if let Some(pursuit) = memory
            .errand
            .as_mut()
            .filter(|pursuit| pursuit.search.is_some())
        {
            pursuit.search = self.0.save(writer);
        }
    }

    fn restore(&mut self, memory: &Memory, _: Option<&Working>, reader: &mut Reader) {
        self.0 = reader.load(
            memory
                .errand
                .as_ref()
                .and_then(|pursuit| pursuit.search.clone()),
        );
    }
}

/// Navigation has acted on the destination and saves it, so this keeps only that there was one.
impl Saved for Intent {
    type Record = schema::Intent;

    fn save(&self, writer: &mut Writer) -> Self::Record {
        let Self {
            activity,
            destination,
            gaze,
            pitch,
            watched,
            crouching,
            leaning,
            uses_cover,
            holds_fire,
            must_attack,
            may_attack,
            suppresses,
            situation,
        } = self;
        schema::Intent {
            activity: activity.save(writer),
            travelling: destination.is_some(),
            gaze: gaze.save(writer),
            pitch: pitch.save(writer),
            watched: watched.save(writer),
            crouching: *crouching,
            leaning: *leaning,
            uses_cover: *uses_cover,
            holds_fire: *holds_fire,
            must_attack: must_attack.save(writer),
            may_attack: may_attack.save(writer),
            situation: situation.save(writer),
            suppresses: suppresses.save(writer),
        }
    }

    fn load(record: Self::Record, reader: &mut Reader) -> Self {
        Self {
            activity: reader.load(record.activity),
            destination: record.travelling.then(Destination::default),
            gaze: reader.load(record.gaze),
            pitch: reader.load(record.pitch),
            watched: reader.load(record.watched),
            crouching: record.crouching,
            leaning: record.leaning,
            uses_cover: record.uses_cover,
            holds_fire: record.holds_fire,
            must_attack: reader.load(record.must_attack),
            may_attack: reader.load(record.may_attack),
            situation: reader.load(record.situation),
            suppresses: reader.load(record.suppresses),
        }
    }
}

/// The record also holds the squad's radio net, which the radio fills in.
impl Saved for March {
    type Record = schema::March;

    fn save(&self, writer: &mut Writer) -> Self::Record {
        let Self {
            route,
            leaders_post,
            walk,
            swept,
            last_grenade,
            procession:
                Procession {
                    point,
                    pace,
                    trail,
                    file,
                    goal,
                    lead,
                },
        } = self;
        schema::March {
            route: route.save(writer),
            leaders_post: leaders_post.save(writer),
            net: Default::default(),
            walk: walk.save(writer),
            swept: swept.save(writer),
            last_grenade: last_grenade.save(writer),
            point: point.save(writer),
            pace: pace.save(writer),
            trail: trail.save(writer),
            file: file.save(writer),
            goal: goal.save(writer),
            lead: lead.save(writer),
        }
    }

    fn load(record: Self::Record, reader: &mut Reader) -> Self {
        Self {
            route: reader.load(record.route),
            leaders_post: reader.load(record.leaders_post),
            walk: reader.load(record.walk),
            swept: reader.load(record.swept),
            last_grenade: reader.load(record.last_grenade),
            procession: Procession {
                point: reader.load(record.point),
                pace: reader.load(record.pace),
                trail: reader.load(record.trail),
                file: reader.load(record.file),
                goal: reader.load(record.goal),
                lead: reader.load(record.lead),
            },
        }
    }
}
