//! Taking the commands by which a game overrules its soldiers, or adds to them.

use std::sync::Arc;

use glam::Vec3;

use super::Simulation;
use crate::base::ids::after;
use crate::objectives::Directives;
use crate::perception::Report;
use crate::positions::{Asker, Situation};
use crate::recording::Input;
use crate::{
    BodyId, Claim, Journey, OrderFailure, PositionQuery, Source, Steer, Territory, UnitId,
};

/// A leader calls out a new plan at once, and his men hear it this much later.
const WORD_GOES_ROUND: f32 = 0.05;

impl Simulation {
    /// Replaces the zones and the forbidden ground.
    pub fn set_territories(&mut self, territories: &[Territory]) {
        self.journal
            .note(|| Input::Territories(territories.to_vec()));
        if self.common.terrain.territories.set(territories) {
            for unit in self.units.values_mut() {
                unit.pipeline.navigation.bounds_changed();
            }
        }
    }

    /// The behaviour that wants control of a unit, and whether it has it.
    pub fn claim_on(&self, unit: UnitId) -> Option<(&Claim, bool)> {
        let pipeline = &self.units.get(unit)?.pipeline;
        let claim = &pipeline.mission.directives.behavior()?.claim;
        Some((
            claim,
            pipeline.arbiter.behavior(&pipeline.mission).is_some(),
        ))
    }

    /// How the journey that his behaviour asked for stands.
    pub fn journey(&self, id: UnitId) -> Option<Journey> {
        let (me, pipeline) = self.units.get(id)?.view(id, &self.common);
        let (goal, _) = pipeline
            .arbiter
            .behavior(&pipeline.mission)?
            .steering
            .goal?;
        let progress =
            (pipeline.navigation.navigator()).progress_toward(me, me.within_bounds(goal));
        Some(Journey {
            goal,
            is_over: progress.is_over(),
            failure: progress.shortfall(me, goal),
        })
    }

    /// Whether a position query of the game's has yet to be answered.
    pub fn is_finding_positions(&self, unit: UnitId, request: u64) -> bool {
        (self.units.get(unit))
            .is_some_and(|it| it.pipeline.positions.is_awaited(Asker::Game(request)))
    }

    /// Changes what is laid on a unit and everyone under him.
    pub(super) fn direct(&mut self, id: UnitId, change: impl Fn(&mut Directives)) {
        for addressee in self.addressees(id) {
            change(&mut self.units[addressee].pipeline.mission.directives);
            self.hasten_check_in(addressee);
        }
    }

    pub(super) fn claim(&mut self, id: UnitId, claim: Option<Claim>) {
        if let Some(unit) = self.units.get_mut(id).filter(|unit| unit.soldier.alive) {
            unit.pipeline.mission.directives.set_claim(claim);
            unit.pipeline.next_think = self.common.now;
        }
    }

    pub(super) fn steer(&mut self, id: UnitId, steer: Steer) {
        let Some(pipeline) = self.units.get_mut(id).map(|unit| &mut unit.pipeline) else {
            return;
        };
        let has_control = pipeline.arbiter.behavior(&pipeline.mission).is_some();
        if has_control && pipeline.mission.directives.steer(steer) {
            pipeline.next_think = self.common.now;
            if let Steer::Role { unit, .. } = steer {
                self.hasten_check_in(id);
                self.hasten_check_in(unit);
            }
        }
    }

    pub(super) fn lose_followed(&mut self, given_to: UnitId) {
        for (id, unit) in &mut self.units {
            if unit.pipeline.mission.follows_for(given_to) {
                unit.pipeline
                    .fall_short(id, OrderFailure::Lost, &mut self.outbox.events);
            }
        }
    }

    /// A report of what a unit has found by a sense of the game's own.
    pub(super) fn sensed(
        &self,
        unit: UnitId,
        sense: String,
        position: Vec3,
        strength: f32,
        target: Option<BodyId>,
    ) -> Report {
        let target = target.and_then(|id| Some(self.bodies.get(id)?.as_target(id)));
        Report {
            target,
            sense: Some(Arc::new(sense)),
            confirmed: strength >= 1.0 && target.is_some(),
            strength: strength.min(1.0),
            ..Report::new(Source::Sense, position, Some(unit), self.common.now)
        }
    }

    pub(super) fn find_positions(
        &mut self,
        id: UnitId,
        request: u64,
        mut query: PositionQuery,
        markers: &[Vec3],
        around: Option<Vec3>,
    ) {
        let Some(unit) = self.units.get_mut(id).filter(|unit| unit.soldier.alive) else {
            return;
        };
        query.repair();
        let (me, pipeline) = unit.split(id, &self.common);
        let facts = pipeline.facts(me);
        let situation = Situation {
            enemy: pipeline.arbiter.believed_enemy(&facts),
            around: around.filter(|place| place.is_finite()),
            markers,
            allies: facts.places_of_allies(&self.claims.reservations),
        };
        let (positions, queries) = (&mut pipeline.positions, &mut self.outbox.queries);
        positions.ask(
            me,
            Asker::Game(request),
            &query,
            &situation,
            |_| Some(0.0),
            queries,
        );
        positions.announce(me, &mut self.outbox.events);
    }

    fn hasten_check_in(&mut self, id: UnitId) {
        let leads = self.common.chart.squad_led_by(id).is_some();
        let time = after(if leads { 0.0 } else { WORD_GOES_ROUND }, self.common.now);
        if let Some(unit) = self.units.get_mut(id) {
            unit.pipeline.command.check_in_by(time);
        }
    }
}
