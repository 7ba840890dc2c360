//! The order of battle: squads, who is in them and who leads them.
//!
//! Everyone knows the chart, so it records appointments and never deaths. A dead man keeps his
//! seat until he is replaced.

use glam::Vec3;
use rustc_hash::FxHashMap;
use slotmap::SlotMap;

use crate::base::ids::SquadId;
use crate::{Faction, Rank, TerritoryId, UnitId, UnitSpec};

pub(super) const DEEPEST_CHAIN: usize = 32;

/// Why a unit cannot serve under another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HierarchyError {
    /// He would be his own superior.
    #[error("he would be his own superior")]
    Cycle,
    /// The chain would be too long.
    #[error("the chain of command would be more than {DEEPEST_CHAIN} ranks deep")]
    TooDeep,
}

/// What is on paper about one unit.
#[derive(Clone, Default)]
pub struct Seat {
    pub name: String,
    pub serial: u32,
    pub succession_priority: i32,
    pub stay_at_post: bool,
    /// Where he was deployed, which is all an officer knows of his position until he reports.
    pub posted_at: Vec3,
    /// The side that may come to him for help.
    pub defends: Option<Faction>,
    pub zone: Option<TerritoryId>,
}

pub struct Squad {
    /// Its leader's rank. A band of privates with no officer has [`Rank::Private`].
    pub rank: Rank,
    pub leader: Option<UnitId>,
    /// The unit whose route and orders the squad keeps, whoever leads it later.
    pub founder: UnitId,
    pub stay_at_post: bool,
    pub privates: Vec<UnitId>,
    pub parent: Option<SquadId>,
    pub children: Vec<SquadId>,
}

impl Squad {
    pub fn members(&self) -> impl Iterator<Item = UnitId> + '_ {
        self.leader.iter().chain(&self.privates).copied()
    }
}

#[derive(Default)]
pub struct Chart {
    pub(super) squads: SlotMap<SquadId, Squad>,
    /// Keyed by the whole handle, because a seat may outlast its unit and his slot be reused.
    pub(super) seats: FxHashMap<UnitId, (SquadId, Seat)>,
    /// Rises with every change, so that officers know to redraw their rolls.
    pub(super) revision: u64,
}

impl Chart {
    /// Seats a unit in a new squad of his own.
    pub fn enlist(&mut self, unit: UnitId, rank: Rank, seat: Seat) {
        let is_officer = rank > Rank::Private;
        let squad = self.squads.insert(Squad {
            rank: rank.max(Rank::Private),
            leader: is_officer.then_some(unit),
            founder: unit,
            stay_at_post: seat.stay_at_post,
            privates: if is_officer { Vec::new() } else { vec![unit] },
            parent: None,
            children: Vec::new(),
        });
        self.seats.insert(unit, (squad, seat));
        self.revision += 1;
    }

    pub fn amend(&mut self, unit: UnitId, seat: Seat) {
        let Some((squad, old)) = self.seats.get_mut(&unit) else {
            return;
        };
        if self.squads[*squad].founder == unit {
            self.squads[*squad].stay_at_post = seat.stay_at_post;
        }
        *old = seat;
    }

    /// Writes down again what a save cannot hold, or an older one did not.
    pub fn restate(&mut self, unit: UnitId, spec: &UnitSpec) {
        if let Some((_, seat)) = self.seats.get_mut(&unit) {
            (seat.defends, seat.zone) = (spec.defends(), spec.doctrine.zone);
        }
    }

    pub fn set_superior(
        &mut self,
        unit: UnitId,
        superior: Option<UnitId>,
    ) -> Result<(), HierarchyError> {
        let Some(own) = self.squad_id(unit) else {
            return Ok(());
        };
        let above = superior.and_then(|superior| self.squad_id(superior));
        let squad = &self.squads[own];
        let leads = squad.leader == Some(unit);
        let heads_band = squad.rank == Rank::Private && squad.founder == unit;
        if superior == Some(unit) {
            return Err(HierarchyError::Cycle);
        }
        if let Some(above) = above.filter(|_| leads || heads_band) {
            if self.lineage(above).any(|ancestor| ancestor == own) {
                return Err(HierarchyError::Cycle);
            }
            if self.lineage(above).count() + self.height(own) > DEEPEST_CHAIN {
                return Err(HierarchyError::TooDeep);
            }
        }
        match above {
            _ if leads => self.attach(own, above),
            Some(above) if heads_band => self.merge(own, above),
            Some(above) => self.transfer(unit, above),
            None if heads_band => {}
            None => {
                let seat = self.seats[&unit].1.clone();
                self.discharge(unit);
                self.enlist(unit, Rank::Private, seat);
            }
        }
        self.revision += 1;
        Ok(())
    }

    pub fn discharge(&mut self, unit: UnitId) {
        if let Some((squad, _)) = self.seats.remove(&unit) {
            self.unseat(unit, squad);
        }
    }

    /// Makes a private the leader of his squad, and the man he replaces a private.
    pub fn promote(&mut self, heir: UnitId) {
        let Some(squad) = self.squad_id(heir).map(|id| &mut self.squads[id]) else {
            return;
        };
        if squad.leader != Some(heir) && squad.rank > Rank::Private {
            squad.privates.retain(|&private| private != heir);
            squad.privates.extend(squad.leader.replace(heir));
            self.revision += 1;
        }
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn squad_count(&self) -> usize {
        self.squads.len()
    }

    /// In an order that owes nothing to hashing.
    pub fn seated(&self) -> impl Iterator<Item = UnitId> + use<> {
        let mut units: Vec<UnitId> = self.seats.keys().copied().collect();
        units.sort();
        units.into_iter()
    }

    /// In no order, so choose among them by something that cannot tie.
    pub fn seats(&self) -> impl Iterator<Item = (UnitId, &Seat)> {
        self.seats.iter().map(|(&unit, (_, seat))| (unit, seat))
    }

    pub fn seat(&self, unit: UnitId) -> Option<&Seat> {
        self.seats.get(&unit).map(|(_, seat)| seat)
    }

    pub fn squad(&self, squad: SquadId) -> Option<&Squad> {
        self.squads.get(squad)
    }

    pub fn squad_id(&self, unit: UnitId) -> Option<SquadId> {
        self.seats.get(&unit).map(|&(squad, _)| squad)
    }

    pub fn squad_of(&self, unit: UnitId) -> Option<&Squad> {
        self.squad(self.squad_id(unit)?)
    }

    pub fn leader_of(&self, squad: SquadId) -> Option<UnitId> {
        self.squad(squad)?.leader
    }

    pub fn squad_led_by(&self, unit: UnitId) -> Option<&Squad> {
        self.squad_of(unit)
            .filter(|squad| squad.leader == Some(unit))
    }

    pub fn rank(&self, unit: UnitId) -> Rank {
        let led = self.squad_led_by(unit);
        led.map_or(Rank::Private, |squad| squad.rank)
    }

    /// The serial number of the first man listed in a unit's squad, which orders squads.
    pub fn seniority_of_squad(&self, unit: UnitId) -> u32 {
        let first = self.squad_of(unit).and_then(|squad| squad.members().next());
        first
            .and_then(|first| self.seat(first))
            .map_or(0, |seat| seat.serial)
    }

    pub fn are_squadmates(&self, a: UnitId, b: UnitId) -> bool {
        self.squad_id(a)
            .is_some_and(|squad| self.squad_id(b) == Some(squad))
    }

    /// A squad, its parent, and so on to the top.
    pub fn lineage(&self, squad: SquadId) -> impl Iterator<Item = SquadId> + '_ {
        std::iter::successors(Some(squad), |&id| self.squads.get(id)?.parent)
    }

    /// The officers over a unit, nearest first.
    pub fn officers_above(&self, unit: UnitId) -> impl Iterator<Item = UnitId> + '_ {
        let squads = self
            .squad_id(unit)
            .into_iter()
            .flat_map(|squad| self.lineage(squad));
        squads
            .filter_map(|id| self.squads[id].leader)
            .filter(move |&officer| officer != unit)
    }

    pub fn is_above(&self, officer: UnitId, unit: UnitId) -> bool {
        self.officers_above(unit).any(|above| above == officer)
    }

    /// A unit and everyone under him, squad by squad.
    pub fn command_of(&self, unit: UnitId) -> Vec<UnitId> {
        let led = self.squad_led_by(unit);
        let Some(squad) = led else { return vec![unit] };
        let (mut units, mut pending) = (Vec::new(), vec![squad]);
        while let Some(squad) = pending.pop() {
            units.extend(squad.members());
            pending.extend(
                squad
                    .children
                    .iter()
                    .rev()
                    .map(|&child| &self.squads[child]),
            );
        }
        units
    }

    /// The first in the order of succession: by priority, then by who joined first.
    pub fn heir_among(&self, candidates: impl IntoIterator<Item = UnitId>) -> Option<UnitId> {
        let seated = candidates
            .into_iter()
            .filter_map(|unit| Some((unit, self.seat(unit)?)));
        let first = seated.max_by_key(|(_, seat)| (seat.succession_priority, !seat.serial));
        first.map(|(unit, _)| unit)
    }

    fn height(&self, squad: SquadId) -> usize {
        1 + self.squads[squad]
            .children
            .iter()
            .map(|&child| self.height(child))
            .max()
            .unwrap_or(0)
    }

    fn attach(&mut self, squad: SquadId, parent: Option<SquadId>) {
        let former = std::mem::replace(&mut self.squads[squad].parent, parent);
        if let Some(former) = former {
            self.squads[former].children.retain(|&child| child != squad);
        }
        if let Some(parent) = parent {
            self.squads[parent].children.push(squad);
        }
        if let Some(former) = former {
            self.disband_if_empty(former);
        }
    }

    fn transfer(&mut self, private: UnitId, to: SquadId) {
        let Some((seat, _)) = self.seats.get_mut(&private) else {
            return;
        };
        let from = std::mem::replace(seat, to);
        if from != to {
            self.squads[to].privates.push(private);
            self.unseat(private, from);
        }
    }

    /// Whoever was put under a private goes with him when he is given a superior.
    fn merge(&mut self, band: SquadId, into: SquadId) {
        for child in self.squads[band].children.clone() {
            self.attach(child, Some(into));
        }
        for private in self.squads[band].privates.clone() {
            self.transfer(private, into);
        }
    }

    fn unseat(&mut self, unit: UnitId, squad: SquadId) {
        self.squads[squad].leader.take_if(|leader| *leader == unit);
        self.squads[squad]
            .privates
            .retain(|&private| private != unit);
        self.disband_if_empty(squad);
        self.revision += 1;
    }

    fn disband_if_empty(&mut self, id: SquadId) {
        let squad = &self.squads[id];
        if squad.members().next().is_none() && squad.children.is_empty() {
            self.attach(id, None);
            self.squads.remove(id);
        }
    }
}
