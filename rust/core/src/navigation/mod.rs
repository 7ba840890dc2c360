//! Getting there. A destination goes in, and a [`Motion`] comes out.
//!
//! At each think [`Navigation::head_for`] keeps a path to the destination, from the engine if need
//! be. At each step the [`Crowd`] follows it, at a polite distance from everyone else.

mod blockages;
mod changes;
mod clearance;
mod crossing;
mod crowd;
mod deterrents;
mod gait;
mod give_way;
mod jam;
mod journey;
mod ladders;
mod landing;
mod lanes;
mod links;
mod momentum;
mod navigator;
mod obstructions;
mod parting;
mod perch;
mod planning;
mod route_search;
mod saved;
mod shared_paths;
mod sharing;
mod shortcuts;
mod steering;
mod stuck;
mod turning;
mod turns;
mod walker;
mod way_round;
mod yielding;

use glam::Vec3;

pub use blockages::Blockage;
pub use changes::WayChanges;
pub use crossing::{Crossing, Stage};
pub use crowd::Crowd;
pub use deterrents::{Caution, Deterrent};
pub use links::Links;
pub use navigator::{Destination, Navigator, Progress};
pub use planning::PathSources;
pub use shared_paths::SharedPaths;
pub use turning::Gaze;
pub use turns::take_turns;

use crate::agent::Agent;

use crate::queries::Queries;
use crate::terrain::MovingGround;
use crate::{Event, LinkId, Motion, PathAnswer, Time, UnitEvent};
use gait::Gait;
use give_way::GivingWay;
use planning::Planner;
use turns::{Claim, Turn};

pub struct Navigation {
    navigator: Navigator,
    gait: Gait,
}

impl Navigation {
    /// `phase`, from 0 to 1, staggers his steering.
    pub fn new(facing: Vec3, phase: f32, now: Time) -> Self {
        Self {
            navigator: Navigator::default(),
            gait: Gait::new(facing, phase, now),
        }
    }

    pub fn navigator(&self) -> &Navigator {
        &self.navigator
    }

    pub fn motion(&self) -> Motion {
        self.gait.motion
    }

    pub fn is_giving_way(&self) -> bool {
        self.gait.is_giving_way()
    }

    pub fn is_crowded(&self, now: Time) -> bool {
        self.gait.is_crowded(now)
    }

    pub fn is_climbing(&self, me: Agent, links: &Links) -> bool {
        (self.navigator.crossing()).is_some_and(|it| ladders::is_on_rungs(me, it, links))
    }

    /// Heads for a destination until the next think, or with `None` stops. While `is_paused` he
    /// keeps his path but stands.
    pub fn head_for(
        &mut self,
        me: Agent,
        destination: Option<Destination>,
        is_paused: bool,
        links: &Links,
        sources: PathSources,
        events: &mut Vec<Event>,
    ) {
        self.navigator.paused = is_paused;
        match destination {
            Some(destination) => self.travel(me, destination, links, sources, events),
            None => self.navigator.stop(),
        }
        self.gait
            .steer_now_if_changed(self.navigator.next_corner().is_some(), me.now);
    }

    /// Gives his post while he is after an enemy. One who was posted on a crate stays up there.
    pub fn fight_from(&mut self, me: Agent, post: Option<Vec3>) {
        self.navigator.keeps_perch = post.is_some_and(|post| perch::is_level_with(me, post));
    }

    /// Gives the ground that he would rather keep off.
    pub fn shun(&mut self, deterrents: impl IntoIterator<Item = Deterrent>) {
        deterrents::replace(&mut self.navigator, deterrents);
    }

    /// Has him choose his velocity again in the next step.
    pub fn steer_now(&mut self, now: Time) {
        self.gait.next_steer = now;
    }

    /// Has him face as a body that he has just been given does.
    pub fn set_facing(&mut self, facing: Vec3) {
        self.gait.motion.facing = facing;
    }

    pub fn receive_path(
        &mut self,
        me: Agent,
        request: u32,
        answer: &PathAnswer,
        queries: &mut Queries,
    ) {
        if self.navigator.is_seeking_way_round() && self.navigator.awaits(request) {
            way_round::receive(me, &mut self.navigator, answer, queries);
        } else {
            self.navigator.receive(me, request, answer);
            perch::get_down(me, &mut self.navigator);
        }
    }

    /// The blocked ways that he tells his squad of. A ladder that stops a dog does not stop them.
    pub fn blockages_to_tell(&self, me: Agent, links: &Links) -> Vec<Blockage> {
        let is_his_own_lack = |blockage: &Blockage| {
            let link = || links.between(blockage.from, blockage.to);
            blockage.is_link && link().is_some_and(|link| ladders::is_beyond(me, link))
        };
        let mut known = self.navigator.blockages().to_vec();
        // Finding a link is a search of them all, which men with hands are spared.
        if !me.profile.has_hands {
            known.retain(|it| !is_his_own_lack(it));
        }
        known
    }

    /// Takes a squadmate's word that these ways are blocked.
    pub fn hear_of(&mut self, blockages: &[Blockage], now: Time) {
        for &blockage in blockages {
            self.navigator.blockages.hear_of(blockage, now);
        }
    }

    /// Gives his claim on the described link that he is at, for [`take_turns`].
    pub fn attend_to_link(
        &mut self,
        me: Agent,
        links: &Links,
        events: &mut Vec<Event>,
    ) -> Option<Claim> {
        crossing::attend(me, &mut self.navigator, links, events)
    }

    pub fn take_turn(&mut self, turn: Turn, now: Time) {
        crossing::take_turn(&mut self.navigator, turn, now);
    }

    pub fn finish_crossing(&mut self, me: Agent, links: &Links, link: LinkId, succeeded: bool) {
        if let Some(link) = links.get(link) {
            crossing::finish(me, &mut self.navigator, link, succeeded);
        }
    }

    /// Ends the journey of a man whom the game moves itself.
    pub fn finish_move(&mut self, has_arrived: bool, position: Vec3, now: Time) {
        if self.navigator.destination().is_some() {
            let progress = if has_arrived {
                Progress::Arrived
            } else {
                Progress::Stuck
            };
            self.navigator.end(progress, position, now);
        }
    }

    /// Has his path found again, unless he has arrived.
    pub fn ground_changed(&mut self) {
        self.navigator.dead_end = None;
        if self.navigator.progress() != Progress::Arrived {
            self.navigator.replan();
        }
    }

    /// Has his path found again if the changes touch it.
    pub fn ways_changed(&mut self, changes: &WayChanges, position: Vec3) {
        changes::review(&mut self.navigator, changes, position);
    }

    /// Has his path found again if it is about to come apart.
    pub fn ground_moves(&mut self, ground: &MovingGround, position: Vec3) {
        let navigator = &mut self.navigator;
        if navigator.path.is_empty() {
            return;
        }
        let (start, points) = (
            navigator.link_exit.unwrap_or(position),
            navigator.path.iter(),
        );
        if let Some(parting) = parting::first_parting(ground, start, points.copied()) {
            changes::cut_short(navigator, parting);
            changes::ask_again(navigator);
        }
    }

    /// Tries again for a goal that could not be reached.
    pub fn retry_if_unreachable(&mut self) {
        self.navigator.dead_end = None;
        if changes::falls_short(&self.navigator) {
            self.navigator.replan();
        }
    }

    /// Looks afresh for a way that his old bounds denied him, or made longer.
    pub fn bounds_changed(&mut self) {
        let had_no_way = self.navigator.blockages.hopeless.take().is_some();
        if had_no_way || !matches!(self.navigator.way_round, way_round::WayRound::Direct) {
            self.navigator.replan();
        }
    }

    /// Takes a request from [`Crowd::take_requests`], unless he has a more pressing one.
    pub fn give_way(&mut self, request: GivingWay) {
        self.gait.give_way(request);
    }

    fn travel(
        &mut self,
        me: Agent,
        destination: Destination,
        links: &Links,
        sources: PathSources,
        events: &mut Vec<Event>,
    ) {
        let (navigator, goal) = (&mut self.navigator, destination.position);
        if !navigator.set_destination(me, destination) {
            return;
        }
        if navigator
            .announced
            .is_none_or(|last| last.distance(goal) > 1.0)
        {
            navigator.announced = Some(goal);
            events.push(Event::Unit(me.id, UnitEvent::MoveRequested(goal)));
        }
        let is_crowded = self.gait.is_crowded(me.now);
        if is_crowded {
            give_way::stop_short_of_link(me, navigator, links);
        }
        stuck::watch(me, navigator, is_crowded);
        if navigator.ending.is_none() && !navigator.watch.is_detouring(me.now) {
            navigator.keep_course(me);
            let mut planner = Planner {
                me,
                navigator,
                sources,
            };
            if !way_round::is_in_hand(me, planner.navigator, goal) {
                planner.plan(goal);
                perch::get_down(me, planner.navigator);
            }
            clearance::keep_off_corners(me, planner.navigator);
            way_round::review(me, planner.navigator, links, planner.sources.queries);
        }
    }
}
