//! How the arbiter is saved.

use super::{Arbiter, Controller, Pursuit, Siege};
use crate::save::{Reader, Saved, Writer, carried, choice, part, schema};

part! {
    Arbiter {
        lasting {
            controller: conduct.controller,
            is_scripted: conduct.is_scripted,
            pursuit: errand,
            glance @ Place: conduct.glance,
        }
        working { foe: weapon.foe, opponent: ranges.enemy }
    }
}

choice! {
    Controller { Dead, Game, OffMap, Stunned, Hazard, Surrendered, Behavior, Pursuit as Errand, Objective, Order, Patrol }
}

crate::save::record! {
    Siege { choke @ Place, enemy @ Place, began }
}

carried! {
    Pursuit { cause, report, tasking, began, is_searching, siege, choke @ Place, ends_at }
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
        }
    }
}
