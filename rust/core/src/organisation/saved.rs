//! How the order of battle is saved.

use super::chart::{DEEPEST_CHAIN, Squad};
use super::{Chart, Seat};
use crate::base::ids::SquadId;
use crate::save::{Carrier, Carry, Reader, Saved, Writer, carry_field, placeless, record, schema};
use crate::{Rank, UnitId};

const _: () = assert!(DEEPEST_CHAIN == schema::DEEPEST_CHAIN);

record! {
    Seat { name, serial, succession_priority, stay_at_post, posted_at @ Place, defends; unsaved zone }
}

placeless! { Squad }

impl Carry for Chart {
    fn carry(&mut self, carrier: &mut Carrier) {
        let Self {
            squads,
            seats,
            revision: _,
        } = self;
        carry_field!(squads, carrier);
        // Each is moved by itself, so the map's order has no effect.
        for seat in seats.values_mut() {
            carry_field!(seat, carrier);
        }
    }
}

/// The chart names the squads, so it is saved and loaded before anything that refers to one.
impl Saved for Chart {
    type Record = schema::Chart;

    fn save(&self, writer: &mut Writer) -> schema::Chart {
        let Self {
            squads,
            seats,
            revision,
        } = self;
        let tops = squads.iter().filter(|(_, squad)| squad.parent.is_none());
        let mut order: Vec<SquadId> = tops.map(|(id, _)| id).collect();
        let mut saved = Vec::new();
        while let Some(&id) = order.get(saved.len()) {
            let Squad {
                rank,
                leader,
                founder,
                stay_at_post,
                privates,
                parent,
                children,
            } = &squads[id];
            order.extend(children);
            let mut seated = |unit: &UnitId| (unit.save(writer), seats[unit].1.save(writer));
            saved.push(schema::Squad {
                leader: leader.as_ref().map(&mut seated),
                privates: privates.iter().map(&mut seated).collect(),
                name: id.save(writer),
                parent: parent.save(writer),
                rank: rank.save(writer),
                founder: founder.save(writer),
                stay_at_post: *stay_at_post,
            });
        }
        schema::Chart {
            revision: *revision as u32,
            squads: saved,
        }
    }

    /// Reading the save has checked that parents come first, and that nobody is seated twice.
    fn load(record: schema::Chart, reader: &mut Reader) -> Self {
        let schema::Chart { revision, squads } = record;
        let mut chart = Self {
            revision: revision.into(),
            ..Self::default()
        };
        for squad in squads {
            let schema::Squad {
                name,
                parent,
                rank,
                founder,
                stay_at_post,
                leader,
                privates,
            } = squad;
            let parent = reader.load(parent);
            let id = chart.squads.insert(Squad {
                rank: Rank::load(rank, reader).max(Rank::Private),
                leader: None,
                founder: reader.load(founder),
                stay_at_post,
                privates: Vec::new(),
                parent,
                children: Vec::new(),
            });
            reader.name_squad(name, id);
            let mut seat = |record| {
                let (unit, seat): (UnitId, Seat) = reader.load(record);
                chart.seats.insert(unit, (id, seat));
                unit
            };
            chart.squads[id].leader = leader.map(&mut seat);
            chart.squads[id].privates = privates.into_iter().map(seat).collect();
            if let Some(parent) = parent {
                chart.squads[parent].children.push(id);
            }
        }
        chart
    }
}
