//! The classes that a game uses. They hold settings and pass on calls; worlds do the work.

mod behavior;
mod checks;
mod contact;
mod cover;
mod director;
mod forbidden_area;
mod jammer;
mod link;
mod message;
mod navigation_link;
mod position_query;
mod profile;
mod ranks;
mod role;
mod ron_file;
mod target;
mod ticker;
mod trigger;

use contact::SquadAIContact;
use link::WorldLink;
use message::SquadAIMessage;
use profile::SquadAIProfile;
