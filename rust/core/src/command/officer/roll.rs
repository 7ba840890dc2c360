//! An officer's list of his men and squads, with the last he heard from each.

use glam::Vec3;

use crate::agent::Agent;
use crate::base::geometry::stagger;
use crate::base::ids::SquadId;
use crate::command::message::{Status, Workload};
use crate::perception::Report;
use crate::{Time, UnitId};

/// The state of his calls to one man or squad.
pub struct Calls {
    /// Where he last said he was.
    pub position: Vec3,
    pub next_call: Time,
    /// When the call in progress times out.
    pub deadline: Option<Time>,
    pub silent: bool,
}

impl Calls {
    pub fn new(position: Vec3, next_call: Time) -> Self {
        Self {
            position,
            next_call,
            deadline: None,
            silent: false,
        }
    }

    /// Any traffic counts as a reply.
    pub fn hear(&mut self, position: Vec3) {
        (self.position, self.deadline, self.silent) = (position, None, false);
    }
}

pub struct Man {
    pub unit: UnitId,
    pub calls: Calls,
    pub dead: bool,
}

/// A squad below him.
pub struct Subunit {
    pub squad: SquadId,
    pub calls: Calls,
    pub status: Status,
    /// Whether the call in progress has gone past the leader to his men.
    pub asking_men: bool,
    pub vacancy: Option<Vacancy>,
}

impl Subunit {
    pub fn new(squad: SquadId, calls: Calls) -> Self {
        Self {
            squad,
            calls,
            status: Status::default(),
            asking_men: false,
            vacancy: None,
        }
    }

    pub fn note_busy_with(&mut self, report: &Report) {
        self.status.workload = self.status.workload.max(Workload::of(report));
    }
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
            .filter(|man| !man.dead && !man.calls.silent)
            .map(|man| man.unit)
    }

    pub fn note_idle(&mut self, squad: SquadId) {
        if let Some(subunit) = self.subunit(squad) {
            subunit.status.workload = Workload::Idle;
        }
    }

    /// Has it redrawn at the next chance, because a squad fell silent or came back.
    pub fn mark_stale(&mut self) {
        self.revision = Some(0);
    }

    /// Follows changes in the chart. The squads under a silent one are called directly.
    pub fn redraw(&mut self, me: Agent) {
        let chart = me.chart();
        if self.revision.replace(chart.revision()) == Some(chart.revision()) {
            return;
        }
        let Some(own) = me.squad() else { return };
        let calls_to = |unit: Option<UnitId>| {
            let seat = unit.and_then(|unit| chart.seat(unit));
            let phase = seat.map_or(0.0, |seat| stagger(seat.serial));
            let first_call = me.after(me.profile.roll_call_interval * (0.1 + 0.9 * phase));
            Calls::new(seat.map_or(Vec3::ZERO, |seat| seat.posted_at), first_call)
        };
        self.men.retain(|man| own.privates.contains(&man.unit));
        for &unit in &own.privates {
            if self.man(unit).is_none() {
                self.men.push(Man {
                    unit,
                    calls: calls_to(Some(unit)),
                    dead: false,
                });
            }
        }
        let (mut wanted, mut index) = (own.children.clone(), 0);
        while let Some(&id) = wanted.get(index) {
            index += 1;
            let Some(squad) = chart.squad(id) else {
                continue;
            };
            match self.subunit(id) {
                Some(subunit) if subunit.calls.silent => wanted.extend(&squad.children),
                Some(_) => {}
                None => self
                    .squads
                    .push(Subunit::new(id, calls_to(squad.members().next()))),
            }
        }
        self.squads
            .retain(|subunit| wanted.contains(&subunit.squad));
    }
}
