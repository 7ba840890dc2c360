//! How floor plans and the beliefs about them are saved.

use super::atlas::{Atlas, Sheet};
use super::floor_plan::{Cell, FloorPlan};
use super::survey::{Scope, Survey};
use super::whereabouts::{Trail, Whereabouts};
use super::{Cleared, HuntOrder, Hunter, Quarry, Sector};
use crate::save::{
    Carrier, Carry, Reader, Saved, Writer, carried, carry_field, placeless, record, schema,
};

record! {
    Atlas { sheets, issued }
    Sheet { id, scope, ready_at, used_at, plan; unsaved survey }
    Scope { origin @ Place, reach, layers }
    Quarry { trail, reach, plan, belief, knows_of, companions @ Place }
    Trail { place @ Place, velocity @ Direction, seen_from @ Place, time }
    Whereabouts { shares, known_at, front, spread_at }
    Cleared { plan, cells }
    HuntOrder { report, began, until, sector, way_out, leaves_guard, partner }
    Sector { from, to }
}

carried! {
    FloorPlan { cells }
    Cell { position @ Place, size, distance, parent, rank, neighbours }
}

// One whose ground has moved starts again.
placeless! { Survey }

impl Carry for Hunter {
    fn carry(&mut self, carrier: &mut Carrier) {
        let Self(quarry) = self;
        carry_field!(quarry, carrier);
    }
}

impl Saved for Hunter {
    type Record = Option<schema::Quarry>;

    fn save(&self, writer: &mut Writer) -> Self::Record {
        self.0.save(writer)
    }

    fn load(record: Self::Record, reader: &mut Reader) -> Self {
        Self(reader.load(record))
    }
}

/// A damaged save may point at cells that are not there, so every index is brought into range.
impl Saved for FloorPlan {
    type Record = Vec<schema::Cell>;

    fn save(&self, writer: &mut Writer) -> Self::Record {
        let save = |Cell {
                        position,
                        size,
                        distance,
                        parent,
                        rank,
                        neighbours,
                    }: &Cell| {
            schema::Cell(
                position.save(writer),
                size.save(writer),
                distance.save(writer),
                *parent as u32,
                *rank as u32,
                neighbours.to_vec(),
            )
        };
        self.cells.iter().map(save).collect()
    }

    fn load(records: Self::Record, reader: &mut Reader) -> Self {
        let count = records.len();
        let load = |(index, schema::Cell(position, size, distance, parent, rank, neighbours)): (
            usize,
            schema::Cell,
        )| Cell {
            position: reader.load(position),
            size: reader.load(size),
            distance: reader.load(distance),
            parent: (parent as usize).min(index.saturating_sub(1)),
            rank: (rank as usize).min(count - 1),
            neighbours: neighbours
                .into_iter()
                .filter(|&it| (it as usize) < count)
                .collect(),
        };
        Self {
            cells: records.into_iter().enumerate().map(load).collect(),
        }
    }
}
