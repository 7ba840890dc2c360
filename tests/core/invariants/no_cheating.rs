//! Moving a target that nobody perceives changes no decision.
//!
//! Each battle is fought twice, side by side. A ghost shows himself in both, so that soldiers have
//! reason to wonder where he is, and then goes a different way in each.

use fastrand::Rng;

use super::battle::{Battle, VAULT, VAULT_REACH, assert_same_decisions, somewhere};
use super::for_seeds;
use crate::prelude::*;

const BATTLES: u64 = 700;
const SECONDS_COMPARED: f32 = 12.0;

struct Twins {
    battles: [Battle; 2],
    ghost: BodyId,
    random: Rng,
    /// Whether anyone came to believe in the ghost while he showed himself.
    known: bool,
}

impl Twins {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(!seed);
        let mut battles = [Battle::new(seed), Battle::new(seed)];
        let w = &battles[0].world;
        let guard = w.units()[1];
        let before_him = w.position(guard) + w.facing(guard) * (3.0 + 8.0 * random.f32());
        let onward = somewhere(&w.level, &mut random);
        let [ghost, _] = battles.each_mut().map(|Battle { world, .. }| {
            let ghost = world.intruder(before_him);
            // Everyone's enemy, because allies make room for each other by their true positions.
            world.edit_body(ghost, |body| body.faction = Faction(2));
            world.make_invulnerable(ghost);
            world.walk(ghost, &[onward], 1.5);
            ghost
        });

        let shown_for = 0.5 + 4.0 * random.f32();
        let mut twins = Self {
            battles,
            ghost,
            random,
            known: false,
        };
        twins.compare(shown_for, |_| false);
        let w = &twins.battles[0].world;
        twins.known = w
            .units()
            .iter()
            .any(|&unit| w.belief(unit, ghost).is_some());
        twins
    }

    /// Sends the ghost along a different route in each battle.
    fn part_ways(&mut self, pick: impl Fn(&Level, &mut Rng) -> Vec3) {
        for Battle { world, .. } in &mut self.battles {
            let stops: Vec<Vec3> = (0..12)
                .map(|_| pick(&world.level, &mut self.random))
                .collect();
            world.teleport(self.ghost, stops[0]);
            world.walk(self.ghost, &stops, 1.0 + 5.0 * self.random.f32());
        }
    }

    fn compare_until_seen(&mut self) -> f32 {
        // The first tick answers looks that were taken before the two parted.
        self.compare(TICK / 2.0, |_| false);
        let ghost = self.ghost;
        let so_far = self.battles[0].world.exposures(ghost);
        self.compare(SECONDS_COMPARED, |w| w.exposures(ghost) > so_far)
    }

    /// Compares the battles until `perceived` holds in either. Returns how long that was.
    fn compare(&mut self, seconds: f32, perceived: impl Fn(&World) -> bool) -> f32 {
        let [a, b] = &mut self.battles;
        let start = a.world.now();
        while a.world.now() - start < seconds {
            a.tick();
            b.tick();
            if perceived(&a.world) || perceived(&b.world) {
                break;
            }
            assert_same_decisions(&mut a.world, &mut b.world);
        }
        a.world.now() - start
    }
}

fn in_the_vault(_: &Level, random: &mut Rng) -> Vec3 {
    let mut coordinate = || (random.f32() * 2.0 - 1.0) * (VAULT_REACH - 0.6);
    VAULT + at(coordinate(), coordinate())
}

#[test]
fn where_a_target_goes_behind_walls_changes_no_decision() {
    for_seeds(BATTLES, |seed| {
        let mut twins = Twins::new(seed);
        twins.part_ways(in_the_vault);
        twins.compare(SECONDS_COMPARED, |_| false);
        twins.known
    });
}

#[test]
fn where_an_invisible_target_goes_changes_no_decision() {
    for_seeds(BATTLES, |seed| {
        let mut twins = Twins::new(seed);
        for battle in &mut twins.battles {
            battle.world.vanish(twins.ghost);
        }
        twins.part_ways(somewhere);
        twins.compare(SECONDS_COMPARED, |_| false);
        twins.known
    });
}

#[test]
fn where_a_target_prowls_at_the_edge_of_sight_changes_no_decision_until_he_is_seen() {
    for_seeds(BATTLES, |seed| {
        let mut twins = Twins::new(seed);
        twins.part_ways(|_, random| at(60.0 * random.f32() - 30.0, 30.0 + 15.0 * random.f32()));
        twins.compare_until_seen() > 3.0 && twins.known
    });
}

#[test]
fn where_a_target_goes_behind_everyones_back_changes_no_decision_until_he_is_seen() {
    for_seeds(BATTLES, |seed| {
        let mut twins = Twins::new(seed);
        let guard = twins.battles[0].world.units()[1];
        let w = &twins.battles[0].world;
        let Some(motion) = w.sim.motion(guard) else {
            return false;
        };
        let behind = w.position(guard) - motion.facing * 5.0;
        twins
            .part_ways(|_, random| behind + at(2.0 * random.f32() - 1.0, 2.0 * random.f32() - 1.0));
        twins.compare_until_seen() > 0.15 && twins.known
    });
}

#[test]
fn a_death_that_nobody_perceives_changes_no_decision() {
    for_seeds(BATTLES / 4, |seed| {
        let mut twins = Twins::new(seed);
        twins.part_ways(in_the_vault);
        twins.compare(1.0, |_| false);
        twins.battles[1].world.kill(twins.ghost);
        twins.compare(SECONDS_COMPARED, |_| false);
        twins.known
    });
}

#[test]
fn a_hazard_that_nobody_perceives_changes_no_decision() {
    for_seeds(BATTLES / 4, |seed| {
        let mut twins = Twins::new(seed);
        twins.battles[1].world.hazard(VAULT, 12.0, 60.0);
        twins.compare(SECONDS_COMPARED, |_| false);
        true
    });
}
