//! SquadAIStolenRadio nodes, which move with their thieves.

use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::{Command, Simulation, State, StolenRadio, UnitId};

use super::soldiers::Roster;
use crate::calls::Forgery;
use crate::mistakes::{Mistake, Warnings};
use crate::scene;
use crate::settings::StolenRadioConfig;
use crate::space::{Coordinates, Space};

struct Source {
    body: InstanceId,
    owner: InstanceId,
    answers_roll_calls: bool,
    /// The owner's, as of the last tick.
    unit: Option<UnitId>,
}

#[derive(Default)]
pub struct StolenRadios {
    sources: IndexMap<InstanceId, Source>,
    /// What the simulation was last told.
    told: Vec<StolenRadio>,
    warnings: Warnings,
}

impl StolenRadios {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            warnings: warnings.clone(),
            ..Self::default()
        }
    }

    pub fn read(&mut self, node: &Gd<Node>, config: &StolenRadioConfig) {
        let id = node.instance_id();
        let body = scene::marked_body(node, config.body, &self.warnings);
        let owner = config.taken_from.node().map(|node| scene::rank_for(&node));
        if owner == Some(None) {
            self.warnings.warn(id, Mistake::NotARadioOwner);
        }
        let Some((body, owner)) = body.zip(owner.flatten()) else {
            return self.remove(id);
        };
        let (body, owner) = (body.instance_id(), owner.instance_id());
        self.sources.insert(
            id,
            Source {
                body,
                owner,
                answers_roll_calls: config.answers_roll_calls,
                unit: None,
            },
        );
    }

    pub fn remove(&mut self, id: InstanceId) {
        self.sources.shift_remove(&id);
    }

    pub fn unit_of(&self, id: InstanceId) -> Option<UnitId> {
        self.sources.get(&id)?.unit
    }

    pub fn node_of(&self, owner: UnitId) -> Option<InstanceId> {
        self.sources
            .iter()
            .find(|(_, it)| it.unit == Some(owner))
            .map(|(&id, _)| id)
    }

    pub fn sync(&mut self, space: &dyn Space, roster: &Roster, simulation: &mut Simulation) {
        let describe = |source: &mut Source| {
            source.unit = roster.unit_of(source.owner);
            let position = space.finite_pose(source.body)?.position;
            Some(StolenRadio {
                unit: source.unit?,
                position,
                answers_roll_calls: source.answers_roll_calls,
            })
        };
        let radios: Vec<StolenRadio> = self.sources.values_mut().filter_map(describe).collect();
        if radios != self.told {
            simulation.set_stolen_radios(&radios);
            self.told = radios;
        }
    }

    pub fn forge(
        &self,
        id: InstanceId,
        forgery: Forgery,
        coordinates: Coordinates,
        simulation: &mut Simulation,
    ) {
        let is_down = |&unit: &UnitId| {
            simulation
                .status(unit)
                .is_some_and(|it| matches!(it.state, State::Dead | State::KnockedOut))
        };
        let owner = |method| {
            self.unit_of(id)
                .filter(is_down)
                .ok_or(Mistake::NoRadio(method))
        };
        let command = match forgery {
            Forgery::Answer => owner("answer_roll_call").map(|unit| Command::ForgeAnswer { unit }),
            Forgery::Sighting { place, confirmed } => {
                owner("send_false_sighting").and_then(|unit| {
                    Ok(Command::ForgeSighting {
                        unit,
                        position: coordinates.position(place, "send_false_sighting")?,
                        confirmed,
                    })
                })
            }
        };
        match command {
            Ok(command) => simulation.apply(command),
            Err(mistake) => self.warnings.warn(id, mistake),
        }
    }
}
