//! An officer's list of his men and squads, with the last he heard from each.

use glam::Vec3;

use super::Chart;
use super::message::Status;
use crate::geometry::stagger;
use crate::ids::{SquadId, after};
use crate::{Time, UnitId};

/// The state of his calls to one man or squad.
pub struct Line {
    /// Where he last said he was.
    pub position: Vec3,
    pub next_call: Time,
    /// When the call in progress times out.
    pub deadline: Option<Time>,
    pub silent: bool,
}

impl Line {
    /// Any traffic counts as a reply.
    pub fn hear(&mut self, position: Vec3) {
        (self.position, self.deadline, self.silent) = (position, None, false);
    }
}

pub struct Man {
    pub unit: UnitId,
    pub line: Line,
    pub dead: bool,
}

pub struct Subunit {
    pub squad: SquadId,
    pub line: Line,
    pub status: Status,
    /// Whether the call in progress has gone past the leader to his men.
    pub asking_men: bool,
    pub vacancy: Option<Vacancy>,
}

/// A leader who is thought to be gone.
pub struct Vacancy {
    pub fill_at: Time,
    /// The men heard from since.
    pub survivors: Vec<UnitId>,
}

#[derive(Default)]
pub struct Roll {
    pub men: Vec<Man>,
    pub squads: Vec<Subunit>,
    /// The revision of the chart that it was drawn from.
    pub(super) revision: Option<u64>,
}

impl Roll {
    pub fn is_drawn_up(&self) -> bool {
        self.revision.is_some()
    }

    pub fn has_squads(&self) -> bool {
        !self.squads.is_empty()
    }

    pub fn man(&mut self, unit: UnitId) -> Option<&mut Man> {
        self.men.iter_mut().find(|man| man.unit == unit)
    }

    pub fn subunit(&mut self, squad: SquadId) -> Option<&mut Subunit> {
        self.squads
            .iter_mut()
            .find(|subunit| subunit.squad == squad)
    }

    pub fn men_present(&self) -> impl Iterator<Item = UnitId> + '_ {
        self.men
            .iter()
            .filter(|man| !man.dead && !man.line.silent)
            .map(|man| man.unit)
    }

    /// Has it redrawn at the next chance, because a squad fell silent or came back.
    pub fn mark_stale(&mut self) {
        self.revision = Some(0);
    }

    /// Follows changes in the chart. The squads under a silent one are called directly.
    pub fn redraw(&mut self, officer: UnitId, chart: &Chart, interval: f32, now: Time) {
        if self.revision.replace(chart.revision()) == Some(chart.revision()) {
            return;
        }
        let Some(own) = chart.squad_of(officer) else {
            return;
        };
        let new_line = |unit: Option<UnitId>| {
            let seat = unit.and_then(|unit| chart.seat(unit));
            let phase = seat.map_or(0.0, |seat| stagger(seat.serial));
            Line {
                position: seat.map_or(Vec3::ZERO, |seat| seat.posted_at),
                next_call: after(interval * (0.1 + 0.9 * phase), now),
                deadline: None,
                silent: false,
            }
        };

        self.men.retain(|man| own.privates.contains(&man.unit));
        for &unit in &own.privates {
            if self.man(unit).is_none() {
                self.men.push(Man {
                    unit,
                    line: new_line(Some(unit)),
                    dead: false,
                });
            }
        }

        let mut wanted = own.children.clone();
        let mut index = 0;
        while let Some(&id) = wanted.get(index) {
            index += 1;
            let Some(squad) = chart.squad(id) else {
                continue;
            };
            match self.subunit(id) {
                Some(subunit) if subunit.line.silent => wanted.extend(&squad.children),
                Some(_) => {}
                None => self.squads.push(Subunit {
                    squad: id,
                    line: new_line(squad.members().next()),
                    status: Status::default(),
                    asking_men: false,
                    vacancy: None,
                }),
            }
        }
        self.squads
            .retain(|subunit| wanted.contains(&subunit.squad));
    }
}
