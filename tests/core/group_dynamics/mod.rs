//! Morale, cohesion, spacing, shooting, cover, plans and difficulty.

mod balance;
mod cohesion;
mod cover;
mod keeping_ground;
mod morale;
mod plans;
mod shooting;
mod spacing;
