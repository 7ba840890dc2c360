//! Describes a trigger, a target or a place to the simulation.

use std::collections::BTreeMap;

use godot::prelude::*;
use squad_ai_core::{ObjectiveKind, ObjectiveSpec, Pose, Role, TriggerSpec, Vec3};

use super::{Trigger, Triggers};
use crate::mistakes::{Mistake, Warnings};
use crate::space::Volume;
use crate::world::bodies::Bodies;
use crate::world::factions::Factions;
use crate::world::level::Level;
use crate::world::members::Members;
use crate::{scene, tree};

/// A guess at how far the centre of an area is above the floor, when no collider says.
const CENTRE_HEIGHT: f32 = 1.0;

/// What reading an objective's node needs to borrow.
pub struct SpecReader<'a> {
    bodies: &'a Bodies,
    level: &'a mut Level,
    factions: &'a mut Factions,
    members: &'a mut Members,
}

impl<'a> SpecReader<'a> {
    pub fn new(
        bodies: &'a Bodies,
        level: &'a mut Level,
        factions: &'a mut Factions,
        members: &'a mut Members,
    ) -> Self {
        Self {
            bodies,
            level,
            factions,
            members,
        }
    }

    /// Has a trigger read again in the next tick.
    pub(super) fn read_again(&mut self, trigger: InstanceId) {
        self.members.mark_edited(trigger);
    }

    /// `None` if the node cannot be an objective now. The spec has no successor yet.
    pub(super) fn read(
        &mut self,
        id: InstanceId,
        triggers: &Triggers,
        warnings: &Warnings,
    ) -> Option<ObjectiveSpec> {
        let node = tree::live_node(id)?;
        let (position, kind, named) = if scene::is_trigger(&node) {
            let (position, trigger) = self.read_trigger(&node, triggers.get(&id)?, warnings)?;
            (position, ObjectiveKind::Trigger(trigger), node)
        } else if scene::is_target(&node) {
            let body = self.bodies.of_owner(id)?;
            let named = tree::node(self.bodies.node_of(body)?)?;
            (
                self.bodies.pose(body)?.position,
                ObjectiveKind::Destroy(body),
                named,
            )
        } else if let Some(pose) = self.level.space().finite_pose(id) {
            if is_area_of_a_trigger(id, triggers) {
                warnings.warn(id, Mistake::AreaAsObjective);
            }
            (pose.position, ObjectiveKind::Place, node)
        } else {
            warnings.warn(id, Mistake::NotAnObjective(self.level.key().dimension()));
            return None;
        };
        Some(ObjectiveSpec {
            name: named.get_name().to_string(),
            position,
            kind,
            next: None,
        })
    }

    fn read_trigger(
        &mut self,
        node: &Gd<Node>,
        Trigger { config, roles }: &Trigger,
        warnings: &Warnings,
    ) -> Option<(Vec3, TriggerSpec)> {
        let dimension = self.level.key().dimension();
        let area = scene::area_of(node, config.area);
        let Some(volume) = area
            .as_ref()
            .and_then(|area| self.level.space().volume(area))
        else {
            let mistake = match area {
                Some(_) => Mistake::EmptyArea(dimension),
                None => Mistake::NoArea(dimension),
            };
            warnings.warn(node.instance_id(), mistake);
            self.members.mark_unsettled(node.instance_id());
            return None;
        };
        let position = self.floor_of(&volume);
        let (primary, secondaries) = roles.clone();
        let spec = TriggerSpec {
            zones: volume.zones,
            anchors: self.read_anchors(node, primary.iter().chain(&secondaries), warnings),
            faction: self.factions.number_if_named(&config.faction),
            primary,
            secondaries,
            keep_progress: config.keep_progress,
            disabled: !config.enabled,
        };
        Some((position, spec))
    }

    fn floor_of(&mut self, volume: &Volume) -> Vec3 {
        let Volume { centre, bottom, .. } = *volume;
        let below = centre.with_y(bottom - CENTRE_HEIGHT);
        let floor = self.level.cast(centre + Vec3::Y * 0.1, below, u32::MAX);
        let guess = centre.with_y(bottom.max(centre.y - CENTRE_HEIGHT));
        (floor.filter(|hit| hit.normal.y > 0.0)).map_or(guess, |hit| hit.position)
    }

    fn read_anchors<'r>(
        &self,
        trigger: &Gd<Node>,
        roles: impl Iterator<Item = &'r Role>,
        warnings: &Warnings,
    ) -> BTreeMap<String, Pose> {
        let paths = roles.flat_map(|role| &role.steps).map(|step| &step.anchor);
        let read = |path: &String| {
            let anchor = trigger.get_node_or_null(&NodePath::from(path));
            let pose = anchor.and_then(|it| self.level.space().finite_pose(it.instance_id()));
            if pose.is_none() {
                let mistake = Mistake::BrokenAnchor(path.clone(), self.level.key().dimension());
                warnings.warn(trigger.instance_id(), mistake);
            }
            Some((path.clone(), pose?))
        };
        paths
            .filter(|path| !path.is_empty())
            .filter_map(read)
            .collect()
    }
}

fn is_area_of_a_trigger(node: InstanceId, triggers: &Triggers) -> bool {
    let area_of =
        |(&id, trigger): (_, &Trigger)| scene::area_of(&tree::live_node(id)?, trigger.config.area);
    (triggers.iter().filter_map(area_of)).any(|area| area.instance_id() == node)
}
