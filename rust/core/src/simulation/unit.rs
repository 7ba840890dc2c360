//! One soldier as the simulation holds him, and what can be told of him from outside.

use glam::Vec3;
use slotmap::SlotMap;

use super::pipeline::Pipeline;
use super::shared::{Claims, Outbox};
use crate::actions::Activity;
use crate::agent::{Agent, Common, Soldier};
use crate::base::ids::LONG_AGO;
use crate::command::{Cause, CheckIn};
use crate::decision::{self, Controller, Pursuit};
use crate::navigation::Links;
use crate::objectives::{Assignee, Mission};
use crate::organisation::Seat;
use crate::perception::senses::{Interest, is_overwhelmed};
use crate::perception::{CROUCH_SHARE, Report};
use crate::{PlanRole, Pose, Rank, Rules, Source, State, Time, UnitId, UnitSpec};

/// An eye that is fixed to the body differs from it only by rounding, which is less than this.
const EYE_PREFERENCE: f32 = 1e-5;

pub type Units = SlotMap<UnitId, Unit>;

pub struct Unit {
    pub soldier: Soldier,
    pub pipeline: Pipeline,
}

impl Unit {
    pub fn new(spec: UnitSpec, serial: u32, common: &Common) -> Self {
        let pose = Pose::at(Vec3::ZERO);
        let soldier = Soldier {
            spec,
            serial,
            alive: true,
            knocked_out: false,
            stunned_until: LONG_AGO,
            pose,
            eye: None,
        };
        Self {
            pipeline: Pipeline::new(&soldier, pose, &common.settings, common.now),
            soldier,
        }
    }

    /// His view of himself, and his layers to run with it.
    pub fn split<'a>(
        &'a mut self,
        id: UnitId,
        common: &'a Common,
    ) -> (Agent<'a>, &'a mut Pipeline) {
        (Agent::new(id, &self.soldier, common), &mut self.pipeline)
    }

    pub fn view<'a>(&'a self, id: UnitId, common: &'a Common) -> (Agent<'a>, &'a Pipeline) {
        (Agent::new(id, &self.soldier, common), &self.pipeline)
    }

    /// Makes him as he was on joining, for a clock that may have jumped. Gives what he was.
    pub fn start_afresh(&mut self, common: &Common) -> Pipeline {
        let fresh = Pipeline::new(
            &self.soldier,
            self.pipeline.mission.post(),
            &common.settings,
            common.now,
        );
        std::mem::replace(&mut self.pipeline, fresh)
    }

    /// Ends a turn in which he may have been promoted. Only here does the chart change by his doing.
    pub fn end_turn(
        &mut self,
        id: UnitId,
        common: &mut Common,
        claims: &mut Claims,
        outbox: &mut Outbox,
    ) {
        if !self.pipeline.command.take_promotion() {
            return;
        }
        let had_a_leader = common
            .chart
            .squad_of(id)
            .is_some_and(|squad| squad.leader.is_some());
        common.chart.promote(id);
        let (me, pipeline) = self.split(id, common);
        pipeline.comms(me, outbox).take_command();
        pipeline.next_think = me.now;
        if let Some(post) = claims
            .marches
            .of(me)
            .leaders_post()
            .filter(|_| had_a_leader)
        {
            pipeline.mission.set_post(post);
        }
    }

    /// Takes his pose from his body. If the game turns only his eye, that is how he faces.
    pub fn take_pose(&mut self, body: Pose) {
        self.soldier.pose = body;
        let (eye, asked) = (
            self.soldier.eye_facing(),
            self.pipeline.navigation.motion().facing,
        );
        if eye.dot(asked) > body.facing.dot(asked) + EYE_PREFERENCE {
            self.soldier.pose.facing = eye;
        }
    }

    /// The share of his standing height that his stance leaves him.
    pub fn height_share(&self) -> f32 {
        if self.pipeline.actions.intent().crouching {
            CROUCH_SHARE
        } else {
            1.0
        }
    }

    /// Where he looks from, and which way.
    pub fn eye_pose(&self) -> Pose {
        let Soldier {
            pose, eye, spec, ..
        } = &self.soldier;
        let height = spec.profile.eye_height * self.height_share();
        eye.unwrap_or(Pose {
            position: pose.position + Vec3::Y * height,
            ..*pose
        })
    }

    pub fn pursuit(&self) -> Option<&Pursuit> {
        self.pipeline.arbiter.pursuit()
    }

    /// When he last fired or was hit.
    pub fn fought_at(&self) -> Time {
        self.pipeline
            .actions
            .weapon()
            .fired_at()
            .max(self.pipeline.perception.hit_at())
    }

    /// Whether he is a private with only his patrol to think about.
    pub fn is_idle(&self, now: Time) -> bool {
        let Pipeline {
            perception,
            mission,
            arbiter,
            announced,
            ..
        } = &self.pipeline;
        (arbiter.controller(), announced.rank) == (Controller::Patrol, Rank::Private)
            && perception.awareness() == 0.0
            && perception.detection() == 0.0
            && perception.dangers().hazards.active().is_empty()
            && arbiter.pursuit().is_none()
            && mission.order().is_none()
            && mission.objective().is_none()
            && mission.directives.behavior().is_none()
            && self.soldier.is_afield()
            && !self.soldier.is_stunned(now)
    }

    /// A man with an enemy in his sights, or fighting with many on his mind, ignores noises.
    pub fn is_deafened(&self, now: Time) -> bool {
        let is_fighting = self.pursuit().is_some_and(Pursuit::is_fight);
        self.pipeline.actions.weapon().target().is_some()
            || (is_fighting && is_overwhelmed(self.pipeline.perception.beliefs(), now))
    }

    /// What anyone who sees him can tell that he is alarmed about.
    pub fn visible_alarm(&self) -> Option<&Report> {
        let is_alerted = matches!(self.pipeline.announced.state, State::Attack | State::Engage)
            && self.pipeline.actions.intent().activity != Activity::Breaching;
        let report = &self.pursuit().filter(|_| is_alerted)?.report;
        let is_plain = matches!(report.source, Source::Sight | Source::Injected);
        (is_plain && !report.is_static()).then_some(report)
    }

    pub fn interest(&self) -> Interest<'_> {
        let Pipeline {
            mission,
            command,
            arbiter,
            actions,
            ..
        } = &self.pipeline;
        Interest {
            eye: self.eye_pose(),
            pitch: actions.intent().pitch,
            foe: arbiter.foe(),
            mark: mission.directives.focus.or(command.team().part.mark),
            is_alerted: arbiter
                .pursuit()
                .is_some_and(|pursuit| pursuit.report.confirmed),
            losses: &command.morale().losses,
            sought: command.men_sought(),
            seeks_help: actions.seeks_help(),
        }
    }

    /// What he calls out to his squadmates.
    pub fn check_in(&self, me: Agent, leads: bool, founded_squad: bool, links: &Links) -> CheckIn {
        let (
            Pipeline {
                mission,
                command,
                actions,
                ..
            },
            spec,
        ) = (&self.pipeline, &self.soldier.spec);
        let has_own_beat =
            spec.stay_at_post || (!founded_squad && !spec.route.waypoints.is_empty());
        let is_detached = (has_own_beat && !leads)
            || self
                .pursuit()
                .is_some_and(|pursuit| pursuit.cause == Cause::Hunch || pursuit.hunt.is_some())
            || self.pipeline.arbiter.chores.current().is_some()
            || mission.duty().is_some()
            || command.team().part.role == PlanRole::Flanker
            || command.team().part.place.is_some()
            || self.pipeline.arbiter.controller() == Controller::Behavior
            || matches!(
                actions.intent().activity,
                Activity::ReturningToPost | Activity::Holding
            );
        (command.check_in(me, leads, is_detached, self.pursuit().is_some()))
            .warning_of(
                self.pipeline.navigation.blockages_to_tell(me, links),
                self.pipeline.perception.dangers().casualties.known(),
            )
            .searching(self.pipeline.hunter.news(me))
            .besieging(matches!(
                actions.intent().activity,
                Activity::CoveringChoke | Activity::StackingUp
            ))
    }

    /// His entry in the chart.
    pub fn seat(&self) -> Seat {
        let spec = &self.soldier.spec;
        Seat {
            name: spec.name.clone(),
            serial: self.soldier.serial,
            succession_priority: spec.succession_priority,
            stay_at_post: spec.stay_at_post,
            posted_at: self.pipeline.mission.post().position,
            defends: spec.defends(),
            zone: spec.doctrine.zone,
        }
    }
}

impl Assignee for Unit {
    fn soldier(&self) -> &Soldier {
        &self.soldier
    }

    fn mission(&self) -> &Mission {
        &self.pipeline.mission
    }

    fn mission_mut(&mut self) -> &mut Mission {
        &mut self.pipeline.mission
    }

    fn wants_to_break_off(&self, now: Time) -> bool {
        self.pipeline.perception.rules(&self.soldier, now) == Rules::Free
            && decision::wants_to_break_off(self.pursuit(), self.mission(), &self.soldier, now)
    }

    fn think_now(&mut self, now: Time) {
        self.pipeline.next_think = now;
    }
}
