//! Repaired copies of profiles, shared between the soldiers who use them.

use std::collections::HashMap;
use std::sync::Arc;

use godot::prelude::*;
use squad_ai_core::{Preset, Profile};

use crate::mistakes::{Mistake, Warnings};
use crate::property::Watch;
use crate::settings::ProfileChoice;

#[derive(Default)]
pub struct Profiles {
    default: Arc<Profile>,
    presets: Vec<(Preset, Arc<Profile>)>,
    copies: HashMap<InstanceId, (Vec<Watch>, Arc<Profile>)>,
}

impl Profiles {
    pub fn get(&mut self, choice: Option<&ProfileChoice>, warnings: &Warnings) -> Arc<Profile> {
        match choice {
            None => Arc::clone(&self.default),
            Some(ProfileChoice::Preset(preset)) => self.preset(*preset),
            Some(ProfileChoice::Resource(resource)) => {
                let id = resource.instance_id();
                let (_, copy) = self.copies.entry(id).or_insert_with(|| {
                    let resource = resource.dyn_bind();
                    let (watches, mut profile) = (resource.watches(), resource.values());
                    for error in profile.repair() {
                        warnings.warn(id, Mistake::FieldOutOfRange(error));
                    }
                    (watches, Arc::new(profile))
                });
                Arc::clone(copy)
            }
        }
    }

    fn preset(&mut self, preset: Preset) -> Arc<Profile> {
        if let Some((_, profile)) = self.presets.iter().find(|(known, _)| *known == preset) {
            return Arc::clone(profile);
        }
        let profile = Arc::new(preset.profile());
        self.presets.push((preset, Arc::clone(&profile)));
        profile
    }

    /// Drops the copies of profiles that were edited, and gives their ids.
    pub fn drop_edited(&mut self) -> Vec<InstanceId> {
        let edited = self
            .copies
            .extract_if(|_, (watches, _)| watches.iter_mut().any(Watch::take_edit));
        edited.map(|(id, _)| id).collect()
    }

    /// Drops the copies of profiles that no longer exist.
    pub fn prune(&mut self) {
        self.copies.retain(|id, _| id.lookup_validity());
    }
}
