//! How open queries are saved. They are asked again on loading, under new tickets.

use super::{Probe, Purpose, Queries};
use crate::save::{Reader, Saved, Writer, carried, choice, record, schema};
use crate::{PathQuery, SightQuery, Ticket};

record! {
    Probe { batch, answers }
}

choice! {
Purpose { Perceive(percept), Probe { batch, index }, Path { request }, Trial { inquiry, index }, Aim { batch, index }, Hear(echo) } }

carried! {
    Queries { open, senses, probes, paths, echoes, rays_left, paths_left }
}

impl Saved for Queries {
    type Record = schema::Queries;

    fn save(&self, writer: &mut Writer) -> schema::Queries {
        let Self {
            open,
            senses,
            probes,
            paths,
            echoes,
            rays_left,
            paths_left,
        } = self;
        let sights = senses.iter().chain(probes).filter_map(|query| {
            let SightQuery {
                ticket,
                lines,
                target,
                floor,
            } = query;
            let (unit, purpose) = open.get(*ticket)?;
            Some(schema::OpenSight {
                unit: unit.save(writer),
                purpose: purpose.save(writer),
                lines: lines.save(writer),
                target: target.save(writer),
                floor: floor.save(writer),
            })
        });
        let sights = sights.collect();
        let paths = echoes.iter().chain(paths).filter_map(|query| {
            let PathQuery {
                ticket,
                unit,
                from,
                to,
                layers,
            } = query;
            let (request, trial, echo) = match &open.get(*ticket)?.1 {
                &Purpose::Path { request } => (request, None, None),
                &Purpose::Trial { inquiry, index } => (inquiry, Some(index), None),
                Purpose::Hear(echo) => (0, None, Some(echo.save(writer))),
                Purpose::Perceive(_) | Purpose::Probe { .. } | Purpose::Aim { .. } => return None,
            };
            Some(schema::OpenPath {
                unit: unit.save(writer),
                request,
                trial: trial.save(writer),
                echo,
                from: from.save(writer),
                to: to.save(writer),
                layers: *layers,
            })
        });
        schema::Queries {
            sights,
            paths: paths.collect(),
            rays_left: *rays_left,
            paths_left: *paths_left,
        }
    }

    fn load(record: schema::Queries, reader: &mut Reader) -> Self {
        let schema::Queries {
            sights,
            paths,
            rays_left,
            paths_left,
        } = record;
        let mut queries = Self {
            rays_left,
            paths_left,
            ..Self::default()
        };
        for sight in sights {
            let schema::OpenSight {
                unit,
                purpose,
                lines,
                target,
                floor,
            } = sight;
            let (unit, purpose) = (reader.load(unit), reader.load(purpose));
            let query = SightQuery {
                ticket: Ticket::default(),
                lines: reader.load(lines),
                target: reader.load(target),
                floor: reader.load(floor),
            };
            queries.ask_sight(unit, purpose, query);
        }
        for path in paths {
            let schema::OpenPath {
                unit,
                request,
                trial,
                echo,
                from,
                to,
                layers,
            } = path;
            let query = PathQuery {
                ticket: Ticket::default(),
                unit: reader.load(unit),
                from: reader.load(from),
                to: reader.load(to),
                layers,
            };
            let purpose = match (reader.load(echo), reader.load(trial)) {
                (Some(echo), _) => Purpose::Hear(echo),
                (None, Some(index)) => Purpose::Trial {
                    inquiry: request,
                    index,
                },
                (None, None) => Purpose::Path { request },
            };
            queries.ask_path(purpose, query);
        }
        queries
    }
}
