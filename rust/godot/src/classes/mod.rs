//! The classes that a game uses. They hold settings and pass on calls; worlds do the work.

mod contact;
mod cover;
mod director;
mod jammer;
mod message;
mod profile;
mod ranks;
mod role;
mod ron_file;
mod target;
mod trigger;

use godot::prelude::*;

pub use contact::SquadAIContact;
pub use director::DirectorConfig;
pub use jammer::JammerConfig;
pub use message::SquadAIMessage;
pub use profile::SquadAIProfile;
pub use ranks::{
    Commander, Heritage, Outlook, Private, SoldierConfig, SquadLeader, Training, codes, superiors,
};
pub use target::{SquadAITarget, TargetConfig};
pub use trigger::{ObjectivesTrigger, TriggerConfig};

use crate::hub::Link;
use crate::property::Assignment;

/// A node that joins the world it is in.
pub trait Member {
    fn link(&self) -> &Link;

    /// A copy of its properties, so that nothing stays bound while a world acts on them.
    fn config(&self) -> Config;
}

/// What a member is, and how it is set.
pub enum Config {
    Soldier(Box<SoldierConfig>),
    Target(TargetConfig),
    Trigger(TriggerConfig),
    Director(DirectorConfig),
    Jammer(JammerConfig),
    /// The body that marks the spot.
    Cover(Assignment),
}

pub fn config_of(node: &Gd<Node>) -> Option<Config> {
    let member = node.clone().try_dynify::<dyn Member>().ok()?;
    Some(member.dyn_bind().config())
}

pub fn with_link<T>(node: &Gd<Node>, read: impl FnOnce(&Link) -> T) -> Option<T> {
    let member = node.clone().try_dynify::<dyn Member>().ok()?;
    Some(read(member.dyn_bind().link()))
}
