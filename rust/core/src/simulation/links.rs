//! What a game tells the simulation of its links, and may ask about them.

use glam::Vec3;

use super::{Simulation, passes};
use crate::navigation::Crossing;
use crate::recording::Input;
use crate::{Event, LinkEvent, LinkId, LinkSpec, UnitEvent, UnitId};

impl Simulation {
    /// Replaces the described links. Any other link is a plain one, which anyone crosses at once.
    pub fn set_links(&mut self, links: &[LinkSpec]) {
        self.journal.note(|| Input::Links(links.to_vec()));
        self.claims.links.set(links);
        self.release_if_no_links();
    }

    /// Who is on a link, the first to step on first.
    pub fn crossing_units(&self, link: LinkId) -> Vec<UnitId> {
        self.units_at(link, Crossing::has_started)
    }

    /// Who is walking up to take his turn at a link, and then who waits, the earliest first.
    pub fn waiting_units(&self, link: LinkId) -> Vec<UnitId> {
        let mut units = self.units_at(link, |it| it.stage().is_next());
        units.extend(self.units_at(link, |it| it.stage().is_queueing()));
        units
    }

    /// Whether the mesh alone joins two places in a straight line, as it should not a door's ends.
    pub fn is_straight_walk(&self, [from, to]: [Vec3; 2], layers: u32) -> bool {
        (self.common.terrain.ground).is_straight_walk(from, to, layers)
    }

    /// Steps skip the pass while there are no links, so nobody may be left waiting for one.
    pub(super) fn release_if_no_links(&mut self) {
        let (links, events) = (&self.claims.links, &mut self.outbox.events);
        if links.is_empty() {
            passes::queue_at_links(&mut self.units, &self.common, links, events);
        }
    }

    /// The events that call off every crossing, as a load does.
    pub(super) fn crossings_called_off(&self) -> Vec<Event> {
        let event = |(unit, crossing): (UnitId, &Crossing)| {
            let link = crossing.link().filter(|_| crossing.has_started())?;
            let ended = LinkEvent::Ended { succeeded: false };
            Some(Event::Unit(unit, UnitEvent::Link(link, ended)))
        };
        self.crossings().filter_map(event).collect()
    }

    fn crossings(&self) -> impl Iterator<Item = (UnitId, &Crossing)> {
        (self.units.iter())
            .filter_map(|(id, unit)| Some((id, unit.pipeline.navigation.navigator().crossing()?)))
    }

    fn units_at(&self, link: LinkId, counts: impl Fn(&Crossing) -> bool) -> Vec<UnitId> {
        let is_here = |(_, it): &(UnitId, &Crossing)| it.link() == Some(link) && counts(it);
        let mut found = Vec::from_iter(self.crossings().filter(is_here));
        found.sort_by(|(_, a), (_, b)| a.since().total_cmp(&b.since()));
        found.into_iter().map(|(unit, _)| unit).collect()
    }
}
