//! Commander, SquadLeader and Private.
//!
//! Rust classes cannot inherit from each other, so the surface that the three share is written
//! once, in macros: the properties, signals, constants and methods.

pub mod codes;
mod config;
mod constants;
mod methods;
mod outlook;
mod properties;
mod signals;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use squad_ai_core::{Motion, Rank, Simulation, UnitId, UnitStatus};

pub use config::{Heritage, SoldierConfig, Training, superiors};
pub use outlook::Outlook;

use super::{Config, DirectorConfig, Member, SquadAIContact, SquadAIMessage, SquadAIProfile};
use crate::authoring;
use crate::hub::{Call, Life, Link};
use crate::property::{NodeRef, Watched};
use crate::scene;
use crate::space::{self, Place, Units};
use crate::threads;
use crate::world::World;

macro_rules! rank_class {
    ($(#[doc = $help:tt])* $class:ident: $rank:expr) => {
        properties::define!($(#[doc = $help])* $class: $rank);
        signals::define!($class);
        constants::define!($class);
        methods::define!($class);

        impl $class {
            fn outlook(&self) -> Outlook {
                outlook(&self.link, $rank)
            }
        }
    };
}

rank_class! {
    /// An officer who merges his squads' reports and sends the nearest one to help.
    ///
    /// Put SquadLeader and Private nodes below him, or set their `superior`. He drives a body as
    /// they do, and goes himself when no squad is available. With no body, he commands from off
    /// the map.
    Commander: Rank::Commander
}

rank_class! {
    /// An officer who leads a squad on patrol and in a fight, and reports to his superior.
    ///
    /// Put Private nodes below him, or set their `superior`. A SquadLeader under another is a
    /// middle rank. He drives a body: see `body`.
    SquadLeader: Rank::Leader
}

rank_class! {
    /// A soldier who patrols with his leader, and reports what he perceives.
    ///
    /// He drives a body: see `body`. He also works alone, with no superior. The class gives only
    /// his starting rank, for he may be promoted.
    Private: Rank::Private
}

/// Reads something of the unit behind a rank. There is none before his first physics frame.
fn ask<T>(link: &Link, read: impl FnOnce(&World, &Simulation, UnitId) -> Option<T>) -> Option<T> {
    link.ask(|world, id| read(world, world.simulation(), world.unit_of(id)?))
}

fn status(link: &Link) -> Option<UnitStatus> {
    ask(link, |_, simulation, unit| simulation.status(unit))
}

/// A death or a knock-out shows at once, before the tick that acts on it.
fn outlook(link: &Link, starting_rank: Rank) -> Outlook {
    let known = link.ask(World::outlook).or(link.parting());
    let mut outlook = known.unwrap_or(Outlook::fresh(starting_rank));
    match link.life() {
        Life::Dead => (outlook.state, outlook.rank) = (Private::STATE_DEAD, Private::RANK_NONE),
        Life::KnockedOut => {
            (outlook.state, outlook.rank) = (Private::STATE_KNOCKED_OUT, Private::RANK_NONE);
        }
        Life::Alive if codes::life(outlook.state) != Life::Alive => {
            outlook = Outlook::fresh(starting_rank);
        }
        Life::Alive => {}
    }
    outlook
}

fn one_rank(link: &Link, pick: fn(UnitStatus) -> Option<UnitId>) -> Option<Gd<Node>> {
    ask(link, |world, simulation, unit| {
        world.rank_node(pick(simulation.status(unit)?)?).get()
    })
}

fn many_ranks(link: &Link, list: fn(&Simulation, UnitId) -> Vec<UnitId>) -> Array<Gd<Node>> {
    let ranks = ask(link, |world, simulation, unit| {
        let units = list(simulation, unit).into_iter();
        Some((units.filter_map(|unit| world.rank_node(unit).get())).collect())
    });
    ranks.unwrap_or_default()
}

/// Reads how a rank wants to move. One whom nothing moves wants to stand as he is, so that a
/// game's controller gets a vector from its first frame on.
fn intent(link: &Link, read: fn(Motion, Units) -> Variant) -> Variant {
    let wanted = ask(link, |world, simulation, unit| {
        Some(read(simulation.motion(unit)?, world.units()))
    });
    let standing = || {
        let node = link.node()?;
        let Config::Soldier(config) = super::config_of(&node)? else {
            return None;
        };
        let body = scene::body_of_rank(&node, &config)?;
        let units = Units {
            dimension: space::Dimension::of(&body)?,
            pixels_per_meter: DirectorConfig::default().pixels_per_meter,
        };
        let motion = Motion {
            velocity: squad_ai_core::Vec3::ZERO,
            facing: space::facing_of(&body, config.forward_offset_degrees.to_radians())?,
            on_link: false,
        };
        Some(read(motion, units))
    };
    wanted.or_else(standing).unwrap_or_default()
}
