//! Adding, changing and removing bodies, units and objectives.

use glam::Vec3;

use super::Simulation;
use super::unit::{Unit, Units};
use crate::base::ids::since;
use crate::objectives::{self, Objective, StandingOrder};
use crate::perception::senses::Bodies;
use crate::recording::Input;
use crate::{
    BodyId, BodySpec, HierarchyError, ObjectiveId, ObjectiveKind, ObjectiveSpec, Pose, UnitId,
    UnitSpec,
};

/// A dead man whose node was freed stays on the roll this long, so that he is still missed.
const TIME_TO_BE_MISSED: f32 = 120.0;

impl Simulation {
    /// Adds something that can be perceived.
    pub fn add_body(&mut self, spec: BodySpec, pose: Pose) -> BodyId {
        self.journal.note(|| Input::AddBody(spec.clone(), pose));
        self.bodies.add(spec, pose)
    }

    /// Changes a body's description.
    pub fn update_body(&mut self, body: BodyId, spec: BodySpec) {
        self.journal.note(|| Input::UpdateBody(body, spec.clone()));
        if let Some(body) = self.bodies.get_mut(body) {
            body.spec = spec;
        }
    }

    /// Says where a body is now. A pose that is not finite is ignored.
    pub fn set_pose(&mut self, body: BodyId, pose: Pose) {
        if self.bodies.get(body).is_none_or(|body| body.pose == pose) {
            return;
        }
        let expected = |delta| pose_after(delta, body, &self.bodies, &self.units);
        self.journal.note_pose(body, pose, expected);
        self.bodies.set_pose(body, pose);
    }

    /// What a recording's next pose for a body is measured from.
    pub(crate) fn expected_pose(&self, body: BodyId) -> Pose {
        pose_after(self.journal.last_delta(), body, &self.bodies, &self.units)
    }

    /// Says where a unit's eyes are now and which way they look, up or down too. With `None`
    /// his profile decides.
    pub fn set_eye(&mut self, unit: UnitId, eye: Option<Pose>) {
        self.journal.note(|| Input::Eye(unit, eye));
        if let Some(unit) = self.units.get_mut(unit) {
            let unit_length = |eye: Pose| Pose {
                facing: eye.facing.normalize_or(unit.soldier.pose.facing),
                ..eye
            };
            unit.soldier.eye = eye.filter(|eye| eye.position.is_finite()).map(unit_length);
        }
    }

    /// Takes a body out of the world. That is not a death.
    pub fn remove_body(&mut self, body: BodyId) {
        self.journal.note(|| Input::RemoveBody(body));
        let driver = self.bodies.get(body).and_then(|body| body.driver);
        if let Some(unit) = driver.and_then(|driver| self.units.get_mut(driver)) {
            unit.soldier.spec.body.take_if(|own| *own == body);
            unit.pipeline.arbiter.end_pursuit();
        }
        self.bodies.remove(body, self.common.now);
    }

    /// Adds a soldier, with no superior yet.
    pub fn add_unit(&mut self, mut spec: UnitSpec) -> UnitId {
        self.journal.note(|| Input::AddUnit(spec.clone()));
        self.allow_for_hearing(&spec);
        let body = spec.body.take();
        let unit = Unit::new(spec, self.next_serial(), &self.common);
        let rank = unit.soldier.spec.rank;
        let id = self.units.insert(unit);
        self.give_body(id, body);
        self.common.chart.enlist(id, rank, self.units[id].seat());
        self.share_with_squad(id);
        id
    }

    /// Changes a soldier's description. What is unchanged is not disturbed.
    pub fn update_unit(&mut self, id: UnitId, spec: UnitSpec) {
        self.journal.note(|| Input::UpdateUnit(id, spec.clone()));
        self.allow_for_hearing(&spec);
        let Some(unit) = self.units.get_mut(id) else {
            return;
        };
        if (spec.objective, &spec.objective_route)
            != (
                unit.soldier.spec.objective,
                &unit.soldier.spec.objective_route,
            )
        {
            unit.pipeline.mission.redirect(spec.objective);
        }
        if spec.navigation_layers != unit.soldier.spec.navigation_layers {
            unit.pipeline.navigation.ground_changed();
        }
        if (spec.doctrine.zone, spec.faction)
            != (unit.soldier.spec.doctrine.zone, unit.soldier.spec.faction)
        {
            unit.pipeline.navigation.bounds_changed();
        }
        if spec.profile.run_speed != unit.soldier.spec.profile.run_speed {
            unit.pipeline.navigation.steer_now(self.common.now);
        }
        let body = spec.body;
        // His post may have shifted since, which nobody else knows.
        let posted_at = self
            .common
            .chart
            .seat(id)
            .filter(|_| body == unit.soldier.spec.body)
            .map(|it| it.posted_at);
        unit.soldier.spec = UnitSpec {
            rank: unit.soldier.spec.rank,
            body: unit.soldier.spec.body,
            ..spec
        };
        if body != unit.soldier.spec.body {
            self.give_body(id, body);
        }
        let mut seat = self.units[id].seat();
        seat.posted_at = posted_at.unwrap_or(seat.posted_at);
        self.common.chart.amend(id, seat);
        self.share_with_squad(id);
    }

    /// Puts a unit under another, in any order of joining. Call it only when the game's wiring
    /// changes, and not because a superior was removed: his command outlives him.
    pub fn set_superior(
        &mut self,
        id: UnitId,
        superior: Option<UnitId>,
    ) -> Result<(), HierarchyError> {
        self.journal.note(|| Input::Superior(id, superior));
        self.seat_under(id, superior)
    }

    pub(super) fn seat_under(
        &mut self,
        id: UnitId,
        superior: Option<UnitId>,
    ) -> Result<(), HierarchyError> {
        if !self.units.contains_key(id) {
            return Ok(());
        }
        self.common.chart.set_superior(id, superior)?;
        self.share_with_squad(id);
        // A reinforcement falls in with whatever his new command was ordered to do.
        let standing = superior
            .and_then(|superior| self.units.get(superior)?.pipeline.mission.order().cloned());
        let above = superior
            .and_then(|superior| self.units.get(superior))
            .map(|it| &it.pipeline.mission.directives);
        let (plan, focus) = above.map_or((None, None), |above| (above.plan, above.focus));
        let Unit { soldier, pipeline } = &mut self.units[id];
        let own = &mut pipeline.mission.directives;
        (own.plan, own.focus) = (own.plan.or(plan), own.focus.or(focus));
        if let Some(StandingOrder {
            order, given_to, ..
        }) = standing.filter(|_| pipeline.mission.order().is_none())
        {
            let (ordinal, pose) = (self.common.chart.command_of(given_to).len(), soldier.pose);
            pipeline.mission.set_order(Some(StandingOrder::new(
                order,
                given_to,
                ordinal,
                pose,
                pose.position,
            )));
        }
        Ok(())
    }

    /// Takes a soldier out of the world. That is not a death.
    pub fn remove_unit(&mut self, id: UnitId) {
        self.journal.note(|| Input::RemoveUnit(id));
        let Some(unit) = self.units.get_mut(id) else {
            return;
        };
        let was_alive = unit.soldier.alive;
        let (me, pipeline) = unit.split(id, &self.common);
        pipeline
            .arbiter
            .chores
            .end(me, false, &mut self.outbox.events);
        unit.soldier.spec.enabled = false;
        self.release_all_of(id);
        if was_alive {
            self.give_body(id, None);
            self.common.chart.discharge(id);
        } else {
            self.unmissed.push((id, self.common.now));
            // A save cannot name a zone, so the chart must not keep one for a man whom it cannot ask.
            let spec = &mut self.units[id].soldier.spec;
            spec.doctrine.zone = None;
            self.common.chart.restate(id, spec);
        }
        self.units.remove(id);
        self.outbox.radio.reissue(id);
        if self.units.is_empty() {
            self.claims.atlas = Default::default();
        }
        self.forget_the_missed();
    }

    /// Adds an objective.
    pub fn add_objective(&mut self, spec: ObjectiveSpec) -> ObjectiveId {
        self.journal.note(|| Input::AddObjective(spec.clone()));
        let mut objective = Objective::new(spec);
        follow_life_of_target(&mut objective, &self.bodies);
        self.claims.objectives.insert(objective)
    }

    /// Changes an objective. Holders keep the slots that still exist.
    pub fn update_objective(&mut self, objective: ObjectiveId, spec: ObjectiveSpec) {
        self.journal
            .note(|| Input::UpdateObjective(objective, spec.clone()));
        if let Some(objective) = self
            .claims
            .objectives
            .get_mut(objective)
            .filter(|_| spec.position.is_finite())
        {
            objective.update(spec);
            follow_life_of_target(objective, &self.bodies);
        }
    }

    /// Removes an objective, and frees those on it.
    pub fn remove_objective(&mut self, objective: ObjectiveId) {
        self.journal.note(|| Input::RemoveObjective(objective));
        self.empty_slots(objective);
        objectives::skip_if_completed(objective, &mut self.units, &self.claims.objectives);
        self.claims.objectives.remove(objective);
        self.assign_slots();
    }

    /// Takes back every place at an objective, with the usual events.
    pub(super) fn empty_slots(&mut self, id: ObjectiveId) {
        let Some(objective) = self.claims.objectives.get_mut(id) else {
            return;
        };
        let spec = objective.spec.clone();
        objective.update(ObjectiveSpec {
            kind: crate::ObjectiveKind::Place,
            ..spec.clone()
        });
        self.assign_slots();
        self.claims.objectives[id].update(spec);
    }

    /// Frees everything that a unit who is dead or leaving still holds.
    pub(super) fn release_all_of(&mut self, id: UnitId) {
        self.outbox.radio.silence(id);
        self.outbox.queries.cancel_all_of(id);
        self.claims.paths.retain_askers(|asker| asker != id);
        self.claims.reservations.release(id);
        if self.units[id].pipeline.mission.duty().is_some() {
            self.assign_slots();
        }
    }

    pub(super) fn forget_the_missed(&mut self) {
        let (now, nobody_left) = (self.common.now, self.units.is_empty());
        let is_over = |&mut (_, time): &mut _| nobody_left || since(time, now) > TIME_TO_BE_MISSED;
        for (id, _) in self.unmissed.extract_if(.., is_over) {
            self.common.chart.discharge(id);
        }
    }

    fn allow_for_hearing(&mut self, spec: &UnitSpec) {
        self.keenest_hearing = self.keenest_hearing.max(spec.profile.hearing);
    }

    pub(super) fn next_serial(&mut self) -> u32 {
        let serial = self.joined;
        self.joined = serial.wrapping_add(1);
        serial
    }

    fn assign_slots(&mut self) {
        objectives::assign_slots(
            &mut self.units,
            &mut self.claims.objectives,
            &mut self.bystanders,
            self.common.now,
            &mut self.outbox.events,
        );
    }

    fn give_body(&mut self, id: UnitId, body: Option<BodyId>) {
        let unit = &mut self.units[id];
        if let Some(old) = unit
            .soldier
            .spec
            .body
            .take()
            .and_then(|old| self.bodies.get_mut(old))
        {
            old.driver = None;
        }
        if let Some(new) = body.and_then(|body| self.bodies.get_mut(body)) {
            (new.driver, unit.soldier.spec.body) = (Some(id), body);
            unit.soldier.pose = new.pose;
            unit.pipeline.mission.set_post(new.pose);
            unit.pipeline.navigation.set_facing(new.pose.facing);
        }
    }

    fn share_with_squad(&mut self, id: UnitId) {
        let (me, pipeline) = self.units[id].split(id, &self.common);
        if me.squad().is_some_and(|squad| squad.founder == id) {
            let post = me.soldier.has_body().then(|| pipeline.mission.post());
            self.claims
                .marches
                .of(me)
                .follow_founder(&me.soldier.spec.route, post);
        }
    }
}

/// Where a body will be if it moves for `delta` seconds as its soldier wants.
fn pose_after(delta: f32, body: BodyId, bodies: &Bodies, units: &Units) -> Pose {
    let Some(body) = bodies.get(body) else {
        return Pose {
            position: Vec3::ZERO,
            facing: Vec3::NEG_Z,
        };
    };
    let unit = body.driver.and_then(|unit| units.get(unit));
    unit.map_or(body.pose, |unit| {
        let motion = unit.pipeline.navigation.motion();
        Pose {
            position: body.pose.position + motion.velocity.with_y(0.0) * delta,
            facing: motion.facing,
        }
    })
}

/// A target may be dead before it is named, or stand again afterwards.
fn follow_life_of_target(objective: &mut Objective, bodies: &Bodies) {
    if let ObjectiveKind::Destroy(body) = objective.spec.kind {
        objective.completed = bodies.get(body).is_some_and(|body| !body.is_alive());
    }
}
