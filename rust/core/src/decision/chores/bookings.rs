//! Who is seeing to which site, so that two men do not.

use std::collections::BTreeMap;

use super::{Chore, Site};
use crate::agent::Agent;
use crate::base::ids::since;
use crate::{Faction, Time, UnitId};

/// Longer than anything waits before it is worth doing again.
const FORGOTTEN_AFTER: f32 = 3600.0;

pub struct Booking {
    pub holder: UnitId,
    /// It lapses then unless he renews it, so a man who is killed or called away need not cancel it.
    pub until: Time,
    pub begun_at: Option<Time>,
    /// When a chore was last finished there.
    pub done_at: Option<Time>,
}

/// Each side keeps its own, or a booking would give a man away.
#[derive(Default)]
pub struct Bookings {
    pub(in crate::decision) sites: BTreeMap<(Faction, Site), Booking>,
}

impl Bookings {
    /// Another man's booking of a site, if it stands.
    pub(super) fn in_use(&self, me: Agent, site: Site) -> Option<&Booking> {
        self.sites
            .get(&(me.faction(), site))
            .filter(|it| it.holder != me.id && me.now < it.until)
    }

    pub(super) fn done_at(&self, me: Agent, site: Site) -> Option<Time> {
        self.sites.get(&(me.faction(), site))?.done_at
    }

    pub(super) fn hold(&mut self, me: Agent, chore: &Chore) {
        let booking = Booking {
            holder: me.id,
            until: me.after(2.0 * me.longest_think_gap()),
            begun_at: chore.begun_at,
            done_at: self.done_at(me, chore.site),
        };
        self.sites.insert((me.faction(), chore.site), booking);
    }

    pub(super) fn finish(&mut self, me: Agent, site: Site) {
        self.sites
            .retain(|_, booking| since(booking.until, me.now) < FORGOTTEN_AFTER);
        if let Some(booking) = self.sites.get_mut(&(me.faction(), site)) {
            (booking.until, booking.done_at) = (me.now, Some(me.now));
        }
    }

    /// Forgets that a chore was done, because it came to nothing.
    pub fn undo(&mut self, me: Agent, site: Site) {
        self.sites.remove(&(me.faction(), site));
    }
}
