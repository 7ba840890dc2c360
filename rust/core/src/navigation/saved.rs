//! How a journey is saved.

use super::blockages::{Blockage, Blockages};
use super::crossing::{Crossing, Stage};
use super::deterrents::{Caution, Choke, Deterrent};
use super::give_way::{Asker, GivingWay, Need, Precedence};
use super::jam::Jam;
use super::navigator::{DeadEnd, Ending};
use super::route_search::{Foothold, Leg, RouteSearch};
use super::shared_paths::SharedPath;
use super::stuck::StuckWatch;
use super::turning::Turning;
use super::way_round::WayRound;
use super::{Destination, Gait, Navigation, Navigator, Progress, SharedPaths};
use crate::base::ids::SquadId;
use crate::save::{
    Carrier, Carry, Part, Reader, Saved, Writer, carried, carry_field, choice, record, schema,
};

record! {
    Navigator {
        destination, planned_for @ Place, path, last_corner @ Place, ending, dead_end, request,
        awaiting_path, next_request, watch, link_exit @ Place, lacks_mesh, paused, way_round,
        // A game that moves him itself must be told again as his goal is carried away.
        announced @ Fixed, keeps_perch, deterrents, choke;
        // These last, and so are saved apart from the rest.
        unsaved crossing, blockages
    }
    Crossing { entry @ Place, exit @ Place, start @ Place, stage, since; unsaved link, halts }
    Blockages { known, hopeless @ Place }
    Deterrent { centre @ Place, radius, caution }
    Choke { centre @ Place, goal @ Place, is_only_way }
    Blockage { from @ Place, to @ Place, is_link, tried_at, until }
    RouteSearch { end @ Place, footholds, untried, failed, asked }
    Foothold { place @ Place, way }
    Leg { from, to @ Place, beyond @ Place }
    Destination { position @ Place, speed, slack }
    DeadEnd { end @ Place, beyond @ Place }
    Ending { progress, position @ Place, time }
    StuckWatch {
        checkpoint @ Place, passed_at, watched_at, stuck_at @ Place, first_stuck, tries,
        detour_until,
    }
    Gait {
        motion, next_steer, precedence, wish @ Direction, yielding @ Direction, held_up,
        impetus, crowded_at, giving_way, turning, jam,
    }
    Jam { place @ Place, overdue_at }
    Turning { course @ Direction, rate }
    SharedPath as Way { asker, request, layers, from @ Place, goal @ Place, found_at, points }
    Precedence { need, squad, way_left, serial }
}

choice! {
    WayRound { Direct, Seeking(search), Following }
    Stage as CrossingStage {
        Approaching, Barred, Waiting, ClosingUp, Cleared, Entered, Held, Carried, Returning
    }
    Progress { Underway, Arrived, Unreachable, Stuck, Deterred }
    Caution { Skirt, GoRound, KeepOut }
    Need { Standing, Settling, Travelling, TakingTurn, GettingClear, Crossing, MakingWay }
}

carried! {
    Navigation { navigator, gait }
    SharedPaths { by_squad }
    GivingWay { to, precedence, until }
}

impl Carry for Asker {
    fn carry(&mut self, carrier: &mut Carrier) {
        match self {
            Self::Unit(_) => {}
            Self::Player { heading } => carry_field!(heading @ Direction, carrier),
        }
    }
}

/// Squads get new handles on loading, so they are put in order by a man of each.
impl Saved for SharedPaths {
    type Record = Vec<(schema::SquadName, Vec<schema::Way>)>;

    fn save(&self, writer: &mut Writer) -> Self::Record {
        let Self { by_squad } = self;
        let mut squads = Vec::from_iter(by_squad);
        squads.sort_by_key(|(_, paths)| paths.first().map(|path| (path.asker, path.request)));
        let record =
            |(squad, paths): (&SquadId, &Vec<SharedPath>)| (squad.save(writer), paths.save(writer));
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

/// The link that he is on lasts, because no path could start from the middle of one.
impl Part for Navigation {
    fn save(
        &self,
        memory: &mut schema::Memory,
        working: &mut schema::Working,
        writer: &mut Writer,
    ) {
        let Self { navigator, gait } = self;
        memory.link_exit = navigator.link_exit.save(writer);
        memory.crossing = navigator.crossing.save(writer);
        memory.blockages = navigator.blockages.save(writer);
        (working.navigator, working.gait) = (navigator.save(writer), gait.save(writer));
    }

    fn restore(
        &mut self,
        memory: &schema::Memory,
        working: Option<&schema::Working>,
        reader: &mut Reader,
    ) {
        self.navigator.link_exit = reader.load(memory.link_exit);
        self.gait.motion.facing = reader.load(memory.pose.facing);
        if let Some(working) = working {
            self.navigator = reader.load(working.navigator.clone());
            self.gait = reader.load(working.gait.clone());
        }
        self.navigator.crossing = reader.load(memory.crossing.clone());
        self.navigator.blockages = reader.load(memory.blockages.clone());
    }
}
