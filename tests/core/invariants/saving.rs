//! A load continues exactly where the save left off, and a damaged save does no harm.

use std::mem::discriminant;

use fastrand::Rng;

use super::battle::Battle;
use super::for_seeds;
use crate::prelude::*;

/// Handles to removed things are not kept by a save, so events are compared by kind alone, and
/// what they carry is compared through the saves made at the end.
fn conduct(w: &World) -> impl PartialEq + std::fmt::Debug + use<> {
    let events = w
        .log
        .of_all()
        .map(|(time, unit, event)| (time, unit, discriminant(event)));
    let paths = w.log.paths.iter().map(|(_, query)| (query.unit, query.to));
    let motions = w.units().into_iter().map(|unit| w.sim.motion(unit));
    (
        events.collect::<Vec<_>>(),
        paths.collect::<Vec<_>>(),
        motions.collect::<Vec<_>>(),
    )
}

/// Fights a battle twice, interrupting the second at a random tick.
fn continues_alike(seed: u64, interrupt: impl Fn(&mut Battle, &str)) -> bool {
    let (mut a, mut b) = (Battle::new(seed), Battle::new(seed));
    let moment = 0.1 + 25.0 * Rng::with_seed(seed).f32();
    a.watch(moment, |_| {});
    b.watch(moment, |_| {});
    let in_mid_fight = a.world.count(&a.world.units(), Attack) > 0;
    let save = b.world.save();
    interrupt(&mut b, &save);
    // A load announces what it changed, which the first battle has no cause to.
    b.world.sim.drain_events().for_each(drop);

    while a.world.now() < moment + 12.0 {
        for battle in [&mut a, &mut b] {
            battle.world.log.clear();
            battle.tick();
        }
        assert_eq!(
            conduct(&a.world),
            conduct(&b.world),
            "at {} s",
            a.world.now()
        );
    }
    let (first, second) = (a.world.save(), b.world.save());
    let difference = first.lines().zip(second.lines()).find(|(a, b)| a != b);
    assert_eq!(difference, None);
    in_mid_fight
}

#[test]
fn saving_and_loading_at_any_tick_equals_uninterrupted_play() {
    for_seeds(60, |seed| {
        continues_alike(seed, |battle, save| {
            let loaded = battle.world.load(save).unwrap();
            assert!(loaded.added.is_empty() && loaded.missing.is_empty());
        })
    });
}

#[test]
fn a_fight_saved_in_one_simulation_continues_exactly_in_a_new_one() {
    for_seeds(60, |seed| {
        continues_alike(seed, |battle, save| {
            battle.world.restart(Battle::new(seed).world);
            battle.world.sim.set_jammers(battle.jammer.as_slice());
            if let Some(meddler) = &battle.meddler {
                battle.world.sim.set_territories(&meddler.territories);
                battle.world.sim.set_fixtures(&meddler.fixtures);
                battle.world.sim.set_stolen_radios(&meddler.radios);
            }
            battle.world.load(save).unwrap();
        })
    });
}

/// Damages a text in one way. Most of these leave it well formed, so that they get past the parser.
fn mutated(text: &str, random: &mut Rng) -> String {
    const NUMBERS: [&str; 8] = ["0", "1", "7", "-1", "1e11", "4294967295", "NaN", "inf"];
    let is_part = |c: char| c.is_alphanumeric() || "\"._-".contains(c);
    let words: Vec<&str> = text
        .split(|c| !is_part(c))
        .filter(|word| !word.is_empty())
        .collect();
    let mut any = |suits: &dyn Fn(&str) -> bool| {
        let suitable: Vec<&str> = words.iter().copied().filter(|word| suits(word)).collect();
        suitable
            .get(random.usize(..suitable.len().max(1)))
            .copied()
            .unwrap_or(words[0])
    };
    let replace = |word: &str, with: &str| {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        [&text[..start], with, &text[start + word.len()..]].concat()
    };
    let (names, truths) = (
        |w: &str| w.starts_with('"'),
        |w: &str| w == "true" || w == "false",
    );
    let (name, other_name, truth) = (any(&names), any(&names), any(&truths));
    let whole = any(&|word| word.parse::<u32>().is_ok());
    let number = any(&|word| word.parse::<f32>().is_ok());
    let line = random
        .choice(text.lines().collect::<Vec<_>>())
        .unwrap_or(text);
    match random.u8(..12) {
        0..=2 => replace(name, other_name),
        3..=5 => replace(whole, NUMBERS[random.usize(..NUMBERS.len())]),
        6 | 7 => replace(number, NUMBERS[random.usize(..NUMBERS.len())]),
        8 | 9 => replace(truth, if truth == "true" { "false" } else { "true" }),
        10 => replace(line, ""),
        _ => text[..text.floor_char_boundary(random.usize(1..text.len()))].to_owned(),
    }
}

#[test]
fn a_damaged_save_is_refused_whole_or_played_without_a_panic() {
    for_seeds(25, |seed| {
        let (mut battle, mut random) = (Battle::new(seed), Rng::with_seed(!seed));
        battle.watch(3.0 + (seed % 15) as f32, |_| {});
        let w = &mut battle.world;
        let (mut save, mut accepted) = (w.save(), 0);
        for _ in 0..16 {
            let (damaged, before) = (mutated(&save, &mut random), w.save());
            if w.load(&damaged).is_err() {
                assert!(w.save() == before, "a refused save changed something");
                continue;
            }
            // The damage adds up.
            (save, accepted) = (damaged, accepted + 1);
            w.run(1.5);
            for unit in w.units() {
                assert!(!w.sim.explain(unit).is_empty());
                assert!(
                    w.sim
                        .motion(unit)
                        .is_none_or(|motion| motion.velocity.is_finite())
                );
            }
        }
        accepted > 3
    });
}

#[test]
fn a_damaged_profile_is_refused_or_comes_out_in_range() {
    let text = rifleman().to_ron();
    for_seeds(400, |seed| {
        match Profile::from_ron_bytes(mutated(&text, &mut Rng::with_seed(seed)).as_bytes()) {
            Ok(mut profile) => assert_eq!(profile.repair(), []),
            Err(error) => assert!((1..=text.lines().count() + 1).contains(&error.line)),
        }
        true
    });
}
