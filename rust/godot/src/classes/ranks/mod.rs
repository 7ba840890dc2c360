//! Commander, SquadLeader and Private.
//!
//! Rust classes cannot inherit from each other, so the surface that the three share is written
//! once, in macros: the properties, signals, constants and methods.

mod aim;
mod callouts;
pub mod codes;
mod constants;
mod directives;
mod firefight;
mod garrison;
mod methods;
mod net_state;
mod properties;
mod signals;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use squad_ai_core::{Motion, Rank, Simulation, State, UnitId, UnitStatus};

use super::position_query::SquadAIPositionQuery;
use super::{SquadAIContact, SquadAIMessage, SquadAIProfile, WorldLink};
use crate::calls::{Call, Directive, Place};

use crate::member::{self, Member, MemberState};
use crate::mistakes::Mistake;
use crate::property::{NodeRef, Watched};
use crate::reply::Reply;
use crate::settings::{
    Appeal, Config, DirectorConfig, DoctrineConfig, Inherited, Life, ProfileChoice, SoldierConfig,
    VisibleState,
};
use crate::space::{self, Coordinates};
use crate::world::World;
use crate::{checks, scene, threads};

macro_rules! rank_class {
    ($(#[doc = $help:tt])* $class:ident: $rank:expr) => {
        properties::define!($(#[doc = $help])* $class: $rank);
        signals::define!($class);
        constants::define!($class);
        methods::define!($class);
        directives::define!($class);
        firefight::define!($class);
        garrison::define!($class);
        callouts::define!($class);
        aim::define!($class);

        impl $class {
            fn visible_state(&self) -> VisibleState {
                visible_state(&self.link, $rank)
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
fn ask<T>(
    link: &WorldLink,
    read: impl FnOnce(&World, &Simulation, UnitId) -> Option<T>,
) -> Option<T> {
    link.ask(|world, id| read(world, world.simulation(), world.unit_of(id)?))
}

fn status(link: &WorldLink) -> Option<UnitStatus> {
    ask(link, |_, simulation, unit| simulation.status(unit))
}

/// A death or a knock-out shows at once, before the tick that acts on it.
fn visible_state(link: &WorldLink, starting_rank: Rank) -> VisibleState {
    let fresh = VisibleState::fresh(starting_rank);
    let known = (link.ask(World::visible_state).or(link.state_on_leaving())).unwrap_or(fresh);
    let fallen = |state| VisibleState {
        state,
        rank: Rank::None,
        ..known
    };
    match link.life() {
        Life::Dead => fallen(State::Dead),
        Life::KnockedOut => fallen(State::KnockedOut),
        Life::Alive if known.life() != Life::Alive => fresh,
        Life::Alive => known,
    }
}

/// What a constant stands for. If nothing, it gives the default and lists the property.
fn known<T: Default>(property: &'static str, meaning: Option<T>, unknown: &mut Vec<&str>) -> T {
    unknown.extend(meaning.is_none().then_some(property));
    meaning.unwrap_or_default()
}

/// A rank's own values and what he inherits, also before he has joined a world.
fn inherited(link: &WorldLink, mut config: SoldierConfig) -> Inherited {
    match (link.ask(World::inheritance), link.node()) {
        (None, Some(rank)) => scene::inherited(&rank, &config),
        (above, _) => {
            config.inheritable.fill_from(&above.unwrap_or_default());
            config.inheritable
        }
    }
}

fn profile_resource(inherited: Inherited) -> Gd<SquadAIProfile> {
    match inherited.profile {
        Some(ProfileChoice::Resource(resource)) => resource.into_gd().cast(),
        _ => SquadAIProfile::from_values(&inherited.profile_values()),
    }
}

fn one_rank(link: &WorldLink, pick: fn(UnitStatus) -> Option<UnitId>) -> Option<Gd<Node>> {
    ask(link, |world, simulation, unit| {
        world.rank_node(pick(simulation.status(unit)?)?).get()
    })
}

fn many_ranks(link: &WorldLink, list: fn(&Simulation, UnitId) -> Vec<UnitId>) -> Array<Gd<Node>> {
    let ranks = ask(link, |world, simulation, unit| {
        let coordinates = list(simulation, unit).into_iter();
        Some((coordinates.filter_map(|unit| world.rank_node(unit).get())).collect())
    });
    ranks.unwrap_or_default()
}

fn find_positions(
    link: &WorldLink,
    query: Option<Gd<SquadAIPositionQuery>>,
    around: Option<Place>,
) -> Signal {
    let reply = Reply::new();
    let signal = reply.signal();
    let mut mistakes = Vec::new();
    if let Some(resource) = query {
        let (id, resource) = (resource.instance_id(), resource.bind());
        let mut query = Box::new(resource.values());
        mistakes.extend(
            query
                .repair()
                .into_iter()
                .map(|error| (id, Mistake::FieldOutOfRange(error))),
        );
        mistakes.extend(
            resource
                .unknown_constants()
                .map(|name| (id, Mistake::UnknownConstant(name))),
        );
        link.send(Call::Direct(Directive::FindPositions {
            query,
            around,
            reply,
        }));
    } else {
        mistakes.push((
            link.id(),
            Mistake::BadArgument("find_positions", "query", "a SquadAIPositionQuery"),
        ));
    }
    for (culprit, mistake) in mistakes {
        link.warn(culprit, mistake);
    }
    signal
}

/// Reads how a rank wants to move. One whom nothing moves wants to stand as he is, so that a
/// game's controller gets a vector from its first frame on.
fn intent(link: &WorldLink, read: fn(Motion, Coordinates) -> Variant) -> Variant {
    let wanted = ask(link, |world, simulation, unit| {
        Some(read(simulation.motion(unit)?, world.coordinates()))
    });
    let standing = || {
        let node = link.node()?;
        let Config::Soldier(config) = member::config_of(&node)? else {
            return None;
        };
        let body = scene::body_of_rank(&node, &config)?;
        let coordinates = Coordinates {
            dimension: scene::dimension_of(&body)?,
            pixels_per_meter: DirectorConfig::default().pixels_per_meter,
        };
        let motion = Motion {
            velocity: squad_ai_core::Vec3::ZERO,
            facing: space::facing_of(&body, config.forward_offset_degrees.to_radians())?,
            on_link: false,
        };
        Some(read(motion, coordinates))
    };
    wanted.or_else(standing).unwrap_or_default()
}
