//! How the arbiter is saved.

use super::chores::Booking;
use super::{Arbiter, Bookings, Chore, ChoreKind, Chores, Controller, Pursuit, Siege, Site};
use crate::save::{Reader, Saved, Writer, carried, choice, part, schema};

part! {
    Arbiter {
        lasting {
            controller: conduct.controller,
            is_scripted: conduct.is_scripted,
            pursuit: errand, chores: chores,
            glance @ Place: conduct.glance,
        }
        working { foe: weapon.foe, opponent: ranges.enemy }
    }
}

choice! {
    Site { Fixture(id), Man(unit) }
    ChoreKind { SoundAlarm, Wake, Open, Fix, Pastime }
    Controller { Dead, Game, OffMap, Stunned, Hazard, Surrendered, Behavior, Pursuit as Errand, Objective, Order, Patrol }
}

crate::save::record! {
    Siege { choke @ Place, enemy @ Place, began }
    Chores { current, owed, owes_alarm, shunned, next_pastime }
    Chore { kind, site, pose, duration, begun_at }
    Booking { holder, until, begun_at, done_at }
    Bookings { sites }
}

carried! {
    Pursuit { cause, report, tasking, began, is_searching, siege, choke @ Place, hunt, ends_at }
}

/// The record of a searcher holds his search. It is left blank here, for the search action to fill.
impl Saved for Pursuit {
    type Record = schema::Errand;

    fn save(&self, writer: &mut Writer) -> Self::Record {
        let Self {
            cause,
            report,
            tasking,
            began,
            is_searching,
            siege,
            choke,
            hunt,
            ends_at,
        } = self;
        schema::Errand {
            origin: cause.save(writer),
            report: report.save(writer),
            tasking: tasking.save(writer),
            began: began.save(writer),
            search: is_searching.then(schema::Search::default),
            ends_at: ends_at.save(writer),
            siege: siege.save(writer),
            choke: choke.save(writer),
            hunt: hunt.save(writer),
        }
    }

    fn load(record: Self::Record, reader: &mut Reader) -> Self {
        Self {
            cause: reader.load(record.origin),
            report: reader.load(record.report),
            tasking: reader.load(record.tasking),
            began: reader.load(record.began),
            is_searching: record.search.is_some(),
            ends_at: reader.load(record.ends_at),
            siege: reader.load(record.siege),
            choke: reader.load(record.choke),
            hunt: reader.load(record.hunt),
        }
    }
}
