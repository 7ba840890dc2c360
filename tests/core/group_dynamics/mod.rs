//! Morale, cohesion, spacing, shooting, cover, plans and difficulty.

mod balance;
mod cohesion;
mod cover;
mod holding;
mod keeping_ground;
mod making_way;
mod morale;
mod plans;
mod shooting;
mod spacing;
