//! Scenario and property tests of the core, run in the sandbox.

mod awareness;
mod chain_of_command;
mod characters;
mod directing;
mod firefight;
mod fixtures;
mod group_dynamics;
mod hunt;
mod invariants;
mod links;
mod moving_ground;
mod objectives;
mod precedence;
mod profiles;
mod rates;
mod reach;
mod saves;
mod scale;
mod stealth;
mod typing;

mod prelude {
    pub use squad_ai_core::MessageKind::{
        AllClear, EnemyDead, EnemySighted, LeaderDead, MemberDead, MemberMissing, PossibleSighting,
        Promotion, Resume, StatusRequest,
    };
    pub use squad_ai_core::State::{Attack, Dead, Engage, Investigate, Patrol, Search};
    pub use squad_ai_core::*;
    pub use squad_ai_tests::*;

    pub(crate) use crate::fixtures::*;
}
