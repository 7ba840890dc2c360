//! The game has the last word.

mod behaviors;
mod companion;
mod flight;
mod marching;
mod positions;
mod rules;
mod scripts;
mod zones;
