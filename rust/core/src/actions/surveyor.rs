//! The means of choosing a spot to hide in or search.

use glam::Vec3;
use smallvec::SmallVec;

use super::Actor;
use crate::PositionQuery;
use crate::agent::Agent;
use crate::positions::{Asker, Positions, Situation};
use crate::queries::{Blocked, Lines, Probe, Purpose, Queries};
use crate::terrain::Reservations;

pub struct Surveyor<'a> {
    pub probe: &'a mut Probe,
    pub positions: &'a mut Positions,
    pub queries: &'a mut Queries,
    pub reservations: &'a Reservations,
}

impl Surveyor<'_> {
    /// The spots that others of his side have claimed near a place.
    pub fn rival_spots(&self, me: Agent, centre: Vec3, radius: f32) -> Vec<Vec3> {
        self.reservations
            .rivals(me.id, me.faction(), centre, radius)
    }

    /// Asks the engine which lines the level blocks, in place of any earlier question.
    pub fn ask(&mut self, me: Agent, floor: f32, parts: impl IntoIterator<Item = Lines>) {
        let purpose = |batch, index| Purpose::Probe { batch, index };
        self.probe.start(me.id, floor, parts, purpose, self.queries);
    }

    /// Starts a position query. `bonus` gives a spot's further score, or `None` to rule it out.
    pub fn inquire(
        &mut self,
        actor: &Actor,
        asker: Asker,
        query: &PositionQuery,
        enemy: Vec3,
        bonus: impl Fn(Vec3) -> Option<f32>,
    ) {
        let me = actor.me;
        let situation = Situation {
            enemy: Some(enemy),
            around: None,
            markers: &me.doctrine().markers,
            allies: actor.facts.places_of_allies(self.reservations),
        };
        let bonus = |spot| bonus(spot).filter(|_| actor.may_go(spot));
        self.positions
            .ask(me, asker, query, &situation, bonus, self.queries);
    }

    /// The answer to every part, once all are in.
    pub fn answers(&self) -> Option<SmallVec<[Blocked; 8]>> {
        self.probe.results()
    }
}
