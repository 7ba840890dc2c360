//! How a journey is saved.

use super::give_way::{Asker, GivingWay, Need, Precedence};
use super::navigator::{DeadEnd, Ending};
use super::stuck::StuckWatch;
use super::ways::Way;
use super::{Destination, Gait, Navigator, Progress, Ways};
use crate::ids::SquadId;
use crate::save::{Reader, Saved, Writer, choice, record, schema};

record! {
    Navigator {
        destination, planned_for, path, last_corner, ending, dead_end, request, awaiting_path,
        next_request, announced, watch, link_exit, lacks_mesh, paused,
    }
    Destination { position, speed, slack }
    DeadEnd { end, beyond }
    Ending { progress, position, time }
    StuckWatch { checkpoint, passed_at, watched_at, stuck_at, tries, detour_until }
    Gait { motion, next_steer, precedence, wish, yielding, held_up, crowded_at, giving_way }
    Way { asker, request, layers, from, goal, found_at, points }
    Precedence { need, squad, way_left, serial }
}

choice! {
    Progress { Underway, Arrived, Unreachable, Stuck }
    Need { Standing, Settling, Travelling, MakingWay }
}

/// Squads get new handles on loading, so they are put in order by a man of each.
impl Saved for Ways {
    type Record = Vec<(schema::SquadName, Vec<schema::Way>)>;

    fn save(&self, writer: &mut Writer) -> Self::Record {
        let Self { by_squad } = self;
        let mut squads = Vec::from_iter(by_squad);
        squads.sort_by_key(|(_, ways)| ways.first().map(|way| (way.asker, way.request)));
        let record = |(squad, ways): (&SquadId, &Vec<Way>)| (squad.save(writer), ways.save(writer));
        squads.into_iter().map(record).collect()
    }

    fn load(record: Self::Record, reader: &mut Reader) -> Self {
        Self {
            by_squad: reader.load(record),
        }
    }
}

impl Saved for GivingWay {
    type Record = schema::GivingWay;

    fn save(&self, writer: &mut Writer) -> Self::Record {
        let Self {
            to,
            precedence,
            until,
        } = self;
        let (to, player_heading) = match to {
            Asker::Unit(unit) => (unit.save(writer), None),
            Asker::Player { heading } => (String::new(), Some(heading.save(writer))),
        };
        schema::GivingWay {
            to,
            player_heading,
            precedence: precedence.save(writer),
            until: until.save(writer),
        }
    }

    fn load(record: Self::Record, reader: &mut Reader) -> Self {
        let schema::GivingWay {
            to,
            player_heading,
            precedence,
            until,
        } = record;
        Self {
            to: match reader.load(player_heading) {
                Some(heading) => Asker::Player { heading },
                None => Asker::Unit(reader.load(to)),
            },
            precedence: reader.load(precedence),
            until: reader.load(until),
        }
    }
}
