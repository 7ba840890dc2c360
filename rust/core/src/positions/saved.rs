//! How open position queries are saved.

use super::Positions;
use super::inquiry::{Asker, Inquiry, Tests, Trial, Verdict};
use crate::save::{choice, record};

record! {
    Positions { inquiries, asked }
    Inquiry {
        asker, number, tests, start @ Place, enemy @ Place, trials, paths_left, settled_at,
        is_collected,
    }
    Trial { spot @ Place, verdict, score, walk }
    Tests {
        concealment, line_of_fire, preference_bonus, min_walk, max_walk, walk_weight,
        enemy_clearance, wanted,
    }
}

choice! {
    Asker as PositionAsker { Game(request), Cover, Refuge, Siege, Escape }
    Verdict { AwaitsSight, Unmeasured, AwaitsPath, Passed, Failed }
}
