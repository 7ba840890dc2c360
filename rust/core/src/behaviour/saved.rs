//! How a unit's jobs are saved.

use super::formation::Marcher;
use super::patrol::RouteWalk;
use super::search::{Search, Stage};
use super::{Activity, Conduct, Controller, Errand, Intent, March, Origin, StandingOrder};
use crate::save::{choice, record};

record! {
    Conduct {
        controller, state, rank, suspicion, panicked, crouching, plan, metastate, thought_at,
        glance, own_route,
    }
    Errand { origin, report, tasking, began, search, ends_at }
    Search { spot, centre, heading, radius, began, duration, stage, visited }
    StandingOrder { order, given_to, ordinal, start, centre, completed }
    RouteWalk { passed, wait_until }
    March { route, leaders_post, net, walk, swept, point, pace, trail, file }
    Marcher { unit, serial, position, lag, seen_at }
    Intent {
        activity, gaze, pitch, leaning, crouching, travelling, uses_cover, holds_fire, must_attack,
        may_attack, situation; unsaved destination
    }
}

choice! {
    Controller { Dead, Game, OffMap, Errand, Objective, Order, Patrol }
    Origin { Fight, Hunch, Order, Contact }
    Stage { Looking { until, facing }, Choosing(spots), Walking }
    Activity {
        AtPost, ReturningToPost, WalkingRoute, PausingOnRoute, KeepingFormation, Listening,
        Approaching, Searching, LookingAround, Closing, Attacking, Sidestepping, StakingOut,
        Cowering, Wandering, Flanking, FallingBack, MovingToCover, FiringFromCover, Hiding,
        Breaching, Travelling, Holding, Escorting, Sweeping, Waiting, Working, Guarding, Acting,
        ShutOut,
    }
}
