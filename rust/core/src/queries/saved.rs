//! How open queries are saved. They are asked again on loading, under new tickets.

use glam::Vec3;
use smallvec::SmallVec;

use super::{Blocked, Lines, Probe, Purpose, Queries};
use crate::save::{Of, Reader, Saved, Writer, choice, record};
use crate::senses::Percept;
use crate::{BodyId, PathQuery, SightQuery, Ticket, UnitId};

pub struct Backlog {
    sights: Vec<OpenSight>,
    paths: Vec<OpenPath>,
    rays_left: u32,
    paths_left: u32,
}

pub struct OpenSight {
    unit: UnitId,
    purpose: Purpose,
    lines: Lines,
    target: Option<BodyId>,
    floor: f32,
}

pub struct OpenPath {
    unit: UnitId,
    request: u32,
    from: Vec3,
    to: Vec3,
    layers: u32,
}

record! {
    Backlog { sights: Vec<OpenSight>, paths: Vec<OpenPath>, rays_left: u32, paths_left: u32 }
    OpenSight { unit: UnitId, purpose: Purpose, lines: Lines, target: Option<BodyId>, floor: f32 }
    OpenPath { unit: UnitId, request: u32, from: Vec3, to: Vec3, layers: u32 }
    Probe { batch: u32, answers: SmallVec<[Option<Blocked>; 8]> }
}

choice! {
    Purpose {
        Perceive(percept: Percept),
        Probe { batch: u32, index: usize },
        Path { request: u32 },
    }
}

impl Saved for Queries {
    type Record = Of<Backlog>;

    fn save(&self, writer: &mut Writer) -> Self::Record {
        let sights = self.senses.iter().chain(&self.probes).filter_map(|query| {
            let (unit, purpose) = self.open.get(query.ticket)?.clone();
            Some(OpenSight {
                unit,
                purpose,
                lines: query.lines.clone(),
                target: query.target,
                floor: query.floor,
            })
        });
        let paths = self.paths.iter().filter_map(
            |&PathQuery {
                 ticket,
                 unit,
                 from,
                 to,
                 layers,
             }| {
                let &(_, Purpose::Path { request }) = self.open.get(ticket)? else {
                    return None;
                };
                Some(OpenPath {
                    unit,
                    request,
                    from,
                    to,
                    layers,
                })
            },
        );
        let (rays_left, paths_left) = (self.rays_left, self.paths_left);
        Backlog {
            sights: sights.collect(),
            paths: paths.collect(),
            rays_left,
            paths_left,
        }
        .save(writer)
    }

    fn load(record: Self::Record, reader: &mut Reader) -> Self {
        let Backlog {
            sights,
            paths,
            rays_left,
            paths_left,
        } = Backlog::load(record, reader);
        let (mut queries, ticket) = (
            Self {
                rays_left,
                paths_left,
                ..Self::default()
            },
            Ticket::default(),
        );
        for OpenSight {
            unit,
            purpose,
            lines,
            target,
            floor,
        } in sights
        {
            queries.ask_sight(
                unit,
                purpose,
                SightQuery {
                    ticket,
                    lines,
                    target,
                    floor,
                },
            );
        }
        for OpenPath {
            unit,
            request,
            from,
            to,
            layers,
        } in paths
        {
            queries.ask_path(
                request,
                PathQuery {
                    ticket,
                    unit,
                    from,
                    to,
                    layers,
                },
            );
        }
        queries
    }
}
