//! Reads and writes a profile through its `Arc`. A file may have been edited, so it is repaired.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Profile;

pub fn serialize<S: Serializer>(profile: &Arc<Profile>, serializer: S) -> Result<S::Ok, S::Error> {
    Profile::serialize(profile, serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Profile>, D::Error> {
    let mut profile = Profile::deserialize(deserializer)?;
    profile.repair();
    Ok(Arc::new(profile))
}
