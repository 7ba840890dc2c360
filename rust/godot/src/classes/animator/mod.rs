//! Nodes that show a soldier through a game's own animations.
//!
//! A `Subject` reads a rank or a target as `Inputs`. The two classes pass those on, one to an
//! AnimationTree and a skeleton, and the other to a sprite.

mod gaze;
mod inputs;
mod parameters;
mod rig;
mod sprite;
mod subject;
