//! The classes that a game uses. They hold settings and pass on calls; worlds do the work.

mod alarm;
mod animator;
mod bark_set;
mod barks;
mod behavior;
mod checks;
mod concealment;
mod contact;
mod cover;
mod crowd;
mod director;
mod evidence;
mod forbidden_area;
mod hiding_place;
mod jammer;
mod link;
mod message;
mod navigation_link;
mod pastime;
mod place;
mod position_query;
mod profile;
mod ranks;
mod role;
mod ron_file;
mod simple_member;
mod stolen_radio;
mod target;
mod ticker;
mod trigger;

use contact::SquadAIContact;
use link::WorldLink;
use message::SquadAIMessage;
use profile::SquadAIProfile;
