//! Searching by the map, and the hunts that a commander calls.

mod building;
mod crowding;
mod finding;
mod organisation;
mod tricks;
