//! What soldiers perceive, what they make of it, and how they search.

mod explanations;
mod hearing;
mod hearsay;
mod height;
mod jamming;
mod searching;
mod sight;
mod suspicion;
