//! Directors, jammers and cover markers.

use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::{Faction, Jammer, Vec3};

use super::World;
use crate::classes::{Config, DirectorConfig, JammerConfig};
use crate::mistakes::Mistake;
use crate::property::Assignment;
use crate::scene;

struct JammerSource {
    body: InstanceId,
    radius: f32,
    faction: Option<Faction>,
}

#[derive(Default)]
pub struct Fixtures {
    directors: IndexMap<InstanceId, DirectorConfig>,
    jammers: IndexMap<InstanceId, JammerSource>,
    /// What the simulation was last told.
    jamming: Vec<Jammer>,
    cover: IndexMap<InstanceId, Vec3>,
    is_cover_changed: bool,
}

impl Fixtures {
    /// The director whose settings are in force.
    pub fn director(&self) -> Option<InstanceId> {
        self.directors.keys().next().copied()
    }

    pub fn remove(&mut self, id: InstanceId) {
        self.jammers.shift_remove(&id);
        self.is_cover_changed |= self.cover.shift_remove(&id).is_some();
    }
}

impl World {
    /// Applies the first director's settings. Says whether the size of a metre changed.
    pub(super) fn read_directors(&mut self, edited: &[(Gd<Node>, Config)]) -> bool {
        (self.fixtures.directors).retain(|&id, _| self.members.is_present(id));
        for (node, config) in edited {
            if let Config::Director(config) = config {
                let config = self.repaired(node.instance_id(), config.clone());
                self.fixtures.directors.insert(node.instance_id(), config);
            }
        }
        for &second in self.fixtures.directors.keys().skip(1) {
            self.warnings.warn(second, Mistake::SecondDirector);
        }
        let first = self.fixtures.directors.values().next();
        let settings = first.cloned().unwrap_or_default();
        if settings.settings != self.settings.settings {
            self.simulation.configure(settings.settings.clone());
        }
        let old_scale = self.units().pixels_per_meter;
        self.space.set_pixels_per_meter(settings.pixels_per_meter);
        self.settings = settings;
        self.units().pixels_per_meter != old_scale
    }

    fn repaired(&self, id: InstanceId, mut config: DirectorConfig) -> DirectorConfig {
        let settings = &mut config.settings;
        for (property, value, range) in [
            (
                "pixels_per_meter",
                &mut config.pixels_per_meter,
                (0.01, 1e5),
            ),
            ("think_interval", &mut settings.think_interval, (0.01, 1.0)),
            (
                "objective_cover_bias",
                &mut settings.objective_cover_bias,
                (0.0, 5.0),
            ),
            ("active_share", &mut settings.active_share, (0.0, 1.0)),
        ] {
            *value = self.warnings.within(id, property, *value, range);
        }
        for (property, budget, least) in [
            ("ray_budget", &mut settings.ray_budget, 4.0),
            ("path_budget", &mut settings.path_budget, 1.0),
        ] {
            *budget = (self.warnings).within(id, property, *budget as f32, (least, 1e6)) as u32;
        }
        config
    }

    pub(super) fn read_jammer(&mut self, node: &Gd<Node>, config: &JammerConfig) {
        let id = node.instance_id();
        match self
            .marked_body(node, config.body)
            .filter(|_| config.enabled)
        {
            Some(body) => {
                let source = JammerSource {
                    body,
                    radius: self
                        .warnings
                        .within(id, "radius", config.radius, (0.0, 1e5)),
                    faction: self.factions.number_if_named(&config.faction),
                };
                self.fixtures.jammers.insert(id, source);
            }
            None => self.fixtures.remove(id),
        }
    }

    pub(super) fn read_cover(&mut self, node: &Gd<Node>, body: Assignment) {
        let id = node.instance_id();
        let body = self.marked_body(node, body);
        match body.and_then(|body| self.finite_pose(body)) {
            Some(pose) => {
                let old = self.fixtures.cover.insert(id, pose.position);
                self.fixtures.is_cover_changed |= old != Some(pose.position);
            }
            None => self.fixtures.remove(id),
        }
    }

    fn marked_body(&self, marker: &Gd<Node>, body: Assignment) -> Option<InstanceId> {
        let found = scene::body_or_parent(marker, body);
        let was_freed = body.id.is_some() && body.node().is_none();
        if found.is_none() && !was_freed {
            (self.warnings).warn(marker.instance_id(), Mistake::NoParentBody);
        }
        found.map(|body| body.instance_id())
    }

    pub(super) fn sync_fixtures(&mut self) {
        if std::mem::take(&mut self.fixtures.is_cover_changed) {
            let spots: Vec<Vec3> = self.fixtures.cover.values().copied().collect();
            self.simulation.set_cover_markers(&spots);
        }
        let jammer = |source: &JammerSource| {
            Some(Jammer {
                position: self.finite_pose(source.body)?.position,
                radius: source.radius,
                faction: source.faction,
            })
        };
        let jamming: Vec<Jammer> = self.fixtures.jammers.values().filter_map(jammer).collect();
        if jamming != self.fixtures.jamming {
            self.simulation.set_jammers(&jamming);
            self.fixtures.jamming = jamming;
        }
    }
}
