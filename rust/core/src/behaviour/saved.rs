//! How a unit's jobs are saved.

use std::collections::VecDeque;

use arrayvec::ArrayVec;
use glam::Vec3;

use super::formation::Marcher;
use super::patrol::RouteWalk;
use super::search::{Search, Stage};
use super::{Activity, Conduct, Controller, Errand, Intent, March, Origin, StandingOrder};
use crate::chain::{Tasking, Throttle};
use crate::knowledge::Report;
use crate::save::{choice, record};
use crate::{
    BodyId, MAX_LINES, Metastate, Order, Plan, Pose, Rank, Route, Situation, State, Suspicion,
    Time, UnitId,
};

record! {
    Conduct {
        controller: Controller,
        state: State,
        rank: Rank,
        suspicion: Suspicion,
        panicked: bool,
        crouching: bool,
        plan: Plan,
        metastate: Metastate,
        thought_at: Time,
        glance: Option<(Vec3, Time)>,
        own_route: RouteWalk,
    }
    Errand {
        origin: Origin,
        report: Report,
        tasking: Tasking,
        began: Time,
        search: Option<Search>,
        ends_at: Option<Time>,
    }
    Search {
        spot: Option<Vec3>,
        centre: Vec3,
        heading: Vec3,
        radius: f32,
        began: Time,
        duration: f32,
        stage: Stage,
        visited: Vec<Vec3>,
    }
    StandingOrder {
        order: Order,
        given_to: UnitId,
        ordinal: usize,
        start: Pose,
        centre: Vec3,
        completed: bool,
    }
    RouteWalk { passed: usize, wait_until: Option<Time> }
    March {
        route: Route,
        leaders_post: Option<Pose>,
        net: Throttle,
        walk: RouteWalk,
        swept: Vec<Vec3>,
        point: Option<Marcher>,
        pace: f32,
        trail: VecDeque<Vec3>,
        file: Vec<Marcher>,
    }
    Marcher { unit: UnitId, serial: u32, position: Vec3, lag: f32, seen_at: Time }
    Intent {
        activity: Activity,
        gaze: Option<Vec3>,
        crouching: bool,
        travelling: bool,
        uses_cover: bool,
        holds_fire: bool,
        must_attack: Option<BodyId>,
        may_attack: Option<BodyId>,
        situation: Option<Situation>,
    }
}

choice! {
    Controller { Dead, Game, OffMap, Errand, Objective, Order, Patrol }
    Origin { Fight, Hunch, Order, Contact }
    Stage {
        Looking { until: Time, facing: Vec3 },
        Choosing(spots: ArrayVec<Vec3, MAX_LINES>),
        Walking,
    }
    Activity {
        AtPost, ReturningToPost, WalkingRoute, PausingOnRoute, KeepingFormation, Listening,
        Approaching, Searching, LookingAround, Closing, Attacking, Sidestepping, StakingOut,
        Cowering, Wandering, Flanking, FallingBack, MovingToCover, FiringFromCover, Hiding,
        Breaching, Travelling, Holding, Escorting, Sweeping, Waiting, Working, Guarding, Acting,
        ShutOut,
    }
}
