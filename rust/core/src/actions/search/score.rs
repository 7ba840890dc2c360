//! Which spot is most worth searching next.

use glam::Vec3;

use crate::base::geometry::direction;

const HEADING_WEIGHT: f32 = 1.2;
const SECTOR_WEIGHT: f32 = 0.6;
/// A metre of walking costs this share of what a metre from the centre gains.
const WALK_WEIGHT: f32 = 0.5;

/// Ground outside his sector is worth this much, unless it is as near as this, and so in the room.
/// That holds only from within his sector, or open ground would lure him on a few steps at a time.
const OTHERS_GROUND: f32 = 0.15;
const SAME_ROOM: f32 = 8.0;
/// What a goal gains by lying ahead of him, which keeps him from turning back and forth.
const MOMENTUM: f32 = 0.3;

/// A cell of a floor plan, as a goal.
#[derive(Clone, Copy)]
pub struct Prospect {
    pub prior: f32,
    pub share: f32,
    /// Metres on foot.
    pub walk: f32,
    /// The cosine of its angle from his facing.
    pub ahead: f32,
    pub is_in_sector: bool,
    pub is_he_in_sector: bool,
}

/// The share counts twice, so that ground which is only filling again waits for ground never seen.
pub fn prospect_worth(
    Prospect {
        prior,
        share,
        walk,
        ahead,
        is_in_sector,
        is_he_in_sector,
    }: Prospect,
) -> f32 {
    let claim = if is_in_sector || (is_he_in_sector && walk < SAME_ROOM) {
        1.0
    } else {
        OTHERS_GROUND
    };
    let effort = walk + SAME_ROOM / 2.0;
    prior * share * share * claim * (1.0 + MOMENTUM * ahead) / (effort * effort.sqrt())
}

/// One man's part in a search of spots, as it stands.
pub struct Sweep {
    pub centre: Vec3,
    /// The way the target was last heading, or zero.
    pub heading: Vec3,
    /// The direction from the centre that is his own to cover.
    pub sector: Vec3,
    /// How far the search has spread.
    pub reach: f32,
    pub searcher: Vec3,
}

/// `straying` is what it costs him, in metres, to go that far from his squad.
pub fn spot_cost(spot: Vec3, straying: f32, sweep: &Sweep) -> f32 {
    let outward = direction(sweep.centre, spot);
    let likelihood =
        HEADING_WEIGHT * outward.dot(sweep.heading) + SECTOR_WEIGHT * outward.dot(sweep.sector);
    let widening =
        spot.distance(sweep.centre) - WALK_WEIGHT * spot.distance(sweep.searcher) - straying;
    -likelihood - widening / sweep.reach
}

#[cfg(test)]
mod tests {
    use super::*;

    const BEGUN: Sweep = Sweep {
        centre: Vec3::ZERO,
        heading: Vec3::ZERO,
        sector: Vec3::X,
        reach: 10.0,
        searcher: Vec3::ZERO,
    };

    fn prefers(first: Vec3, second: Vec3, sweep: &Sweep) -> bool {
        spot_cost(first, 0.0, sweep) < spot_cost(second, 0.0, sweep)
    }

    #[test]
    fn he_takes_his_own_sector_unless_the_target_went_another_way() {
        let (own, other) = (Vec3::X * 6.0, Vec3::Z * 6.0);
        assert!(prefers(own, other, &BEGUN));
        assert!(prefers(
            other,
            own,
            &Sweep {
                heading: Vec3::Z,
                ..BEGUN
            }
        ));
    }

    #[test]
    fn he_works_outward_and_takes_the_nearer_of_two_equal_spots() {
        assert!(prefers(Vec3::X * 8.0, Vec3::X * 3.0, &BEGUN));
        let aside = Sweep {
            searcher: Vec3::Z * 4.0,
            ..BEGUN
        };
        assert!(prefers(Vec3::Z * 6.0, Vec3::Z * -6.0, &aside));
    }

    #[test]
    fn straying_from_his_squad_can_outweigh_widening_the_search() {
        let near = spot_cost(Vec3::X * 3.0, 0.0, &BEGUN);
        assert!(near < spot_cost(Vec3::X * 8.0, 3.0, &BEGUN));
    }

    #[test]
    fn a_man_finishes_the_room_before_he_goes_on_to_his_sector() {
        let worth = |walk, share, is_in_sector| {
            prospect_worth(Prospect {
                prior: 1.0,
                share,
                walk,
                ahead: 0.0,
                is_in_sector,
                is_he_in_sector: true,
            })
        };
        assert!(worth(5.0, 1.0, false) > worth(12.0, 1.0, true));
        assert!(worth(25.0, 1.0, true) > worth(12.0, 1.0, false));
        assert!(
            worth(30.0, 1.0, true) > worth(5.0, 0.2, true),
            "ground that is filling again can wait"
        );
    }

    #[test]
    fn a_man_who_has_strayed_from_his_sector_goes_back_to_it() {
        let worth = |walk, is_in_sector| {
            prospect_worth(Prospect {
                prior: 1.0,
                share: 1.0,
                walk,
                ahead: 0.0,
                is_in_sector,
                is_he_in_sector: false,
            })
        };
        assert!(worth(20.0, true) > worth(5.0, false));
    }
}
