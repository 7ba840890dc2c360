//! The names that a level gives its parts.

use std::cell::OnceCell;

use godot::classes::TranslationServer;
use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::Vec3;

use crate::mistakes::{Mistake, Warnings};
use crate::settings::PlaceConfig;
use crate::space::{Space, Volume};
use crate::{scene, tree};

/// A position is at a man's feet, which an area that stands on the floor may just miss.
const KNEE_HEIGHT: f32 = 0.5;

struct Place {
    area: InstanceId,
    name: GString,
    /// Read when it is first needed, since names are seldom asked for.
    volume: OnceCell<Option<Volume>>,
}

#[derive(Default)]
pub struct Places {
    places: IndexMap<InstanceId, Place>,
    warnings: Warnings,
}

impl Places {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            warnings: warnings.clone(),
            ..Self::default()
        }
    }

    pub fn read(&mut self, node: &Gd<Node>, config: PlaceConfig, space: &dyn Space) {
        let (id, dimension) = (node.instance_id(), space.coordinates().dimension);
        self.remove(id);
        match scene::area_of(node, config.area) {
            None => self.warnings.warn(id, Mistake::NoArea(dimension)),
            Some(area) if space.volume(&area).is_none() => {
                self.warnings.warn(id, Mistake::EmptyArea(dimension))
            }
            Some(_) if config.name.is_empty() => self.warnings.warn(id, Mistake::NoPlaceName),
            Some(area) => {
                let place = Place {
                    area: area.instance_id(),
                    name: config.name,
                    volume: OnceCell::new(),
                };
                self.places.insert(id, place);
            }
        }
    }

    pub fn remove(&mut self, id: InstanceId) {
        self.places.shift_remove(&id);
    }

    /// Areas may have moved.
    pub fn recheck(&mut self) {
        self.places
            .values_mut()
            .for_each(|place| drop(place.volume.take()));
    }

    /// The translated name of the smallest place that holds `position`, and of equals the nearest.
    pub fn name_of(&self, position: Vec3, space: &dyn Space) -> Option<GString> {
        let knee = position + Vec3::Y * KNEE_HEIGHT;
        let fits = self.places.values().filter_map(|place| {
            let read = || space.volume(&tree::live_node(place.area)?);
            let volume = place.volume.get_or_init(read).as_ref()?;
            let size: f32 = volume.zones.iter().map(|zone| zone.floor_area()).sum();
            let holds = volume.zones.iter().any(|zone| zone.contains(knee));
            holds.then(|| (place, size.round(), volume.centre.distance(position)))
        });
        let (place, ..) = fits.min_by(|a, b| a.1.total_cmp(&b.1).then(a.2.total_cmp(&b.2)))?;
        Some(translated(&place.name))
    }
}

pub fn translated(text: &GString) -> GString {
    GString::from(&TranslationServer::singleton().translate(&StringName::from(text)))
}
