//! What holds after every tick.

use std::collections::HashMap;

use super::battle::Battle;
use super::for_seeds;
use crate::prelude::*;

const BATTLES: u64 = 80;
const SECONDS: f32 = 40.0;

/// `check` returns whether that tick put the property to the test.
#[track_caller]
fn at_every_tick(check: impl Fn(&World, ObjectiveId) -> bool) {
    for_seeds(BATTLES, |seed| {
        let (mut battle, mut tested) = (Battle::new(seed), false);
        let trigger = battle.trigger;
        battle.watch(SECONDS, |w| tested |= check(w, trigger));
        tested
    });
}

fn superiors(w: &World, unit: UnitId) -> impl Iterator<Item = UnitId> {
    std::iter::successors(Some(unit), |&unit| w.status(unit).acting_superior).skip(1)
}

#[test]
fn the_dead_never_send_move_or_hold_anything() {
    for_seeds(BATTLES, |seed| {
        let (mut battle, mut dead) = (Battle::new(seed), Vec::new());
        let trigger = battle.trigger;
        battle.watch(SECONDS, |w| {
            let slots = w.sim.objective_status(trigger).unwrap();
            let is_still_dead =
                |&&unit: &&UnitId| w.sim.status(unit).is_some_and(|s| s.rank == Rank::None);
            let was_revived = |&&unit: &&UnitId| {
                w.log
                    .states(unit)
                    .first()
                    .is_some_and(|&state| state != Dead)
            };
            for &unit in dead
                .iter()
                .filter(is_still_dead)
                .filter(|unit| !was_revived(unit))
            {
                let status = w.status(unit);
                assert_eq!((status.state, status.rank), (Dead, Rank::None));
                assert_eq!(
                    (status.slot, status.cover, w.sim.motion(unit)),
                    (None, None, None)
                );
                assert!(!slots.holders.contains(&Some(unit)) && !slots.queue.contains(&unit));
                let is_the_thiefs = |event: &UnitEvent| {
                    matches!(event, UnitEvent::Overheard(_) | UnitEvent::RadioShutOut(_))
                };
                assert_eq!(
                    w.log.of(unit).find(|(_, event)| !is_the_thiefs(event)),
                    None
                );
            }
            dead = w.units();
            dead.retain(|&unit| w.state(unit) == Dead);
        });
        !dead.is_empty()
    });
}

#[test]
fn the_hierarchy_is_a_forest_and_a_squad_has_at_most_one_leader() {
    at_every_tick(|w, _| {
        let living = w.living(&w.units());
        for &unit in &living {
            assert!(superiors(w, unit).nth(living.len()).is_none(), "a cycle");
            let status = w.status(unit);
            if let Some(superior) = status.acting_superior {
                assert!(w.status(superior).rank >= Rank::Leader);
                assert_eq!(w.spec(superior).faction, w.spec(unit).faction);
            }
            if status.rank == Rank::Leader {
                assert_eq!(status.squad_leader, Some(unit));
                for mate in w.sim.squadmates(unit) {
                    assert_eq!(w.status(mate).rank, Rank::Private);
                    assert_eq!(w.status(mate).squad_leader, Some(unit));
                }
            }
        }
        w.log.radio().any(|message| message.kind == Promotion)
    });
}

#[test]
fn radio_runs_up_and_down_the_chain_and_never_across_it() {
    for_seeds(BATTLES, |seed| {
        let mut battle = Battle::new(seed);
        // A promotion moves a man within his squad, so the chain is one of squads.
        let w = &battle.world;
        let head = |unit| w.status(unit).squad_leader.unwrap_or(unit);
        let lineage = |unit| {
            (
                unit,
                [head(unit)].into_iter().chain(superiors(w, unit)).collect(),
            )
        };
        let lineages: HashMap<UnitId, Vec<UnitId>> = w.units().into_iter().map(lineage).collect();
        let mut commanders = w.units();
        commanders.retain(|&unit| w.spec(unit).rank == Rank::Commander);
        let mut messages = 0;
        battle.watch(SECONDS, |w| {
            for message in w.log.radio() {
                let (from, to) = (&lineages[&message.sender], &lineages[&message.receiver]);
                // The one exception: all who were under a commander are told of his death.
                let was_over_both =
                    |dead| commanders.contains(&dead) && from.contains(&dead) && to.contains(&dead);
                let is_his_death = message.kind == squad_ai_core::MessageKind::LeaderDead
                    && message.subject.is_some_and(was_over_both);
                assert!(
                    from.contains(&to[0]) || to.contains(&from[0]) || is_his_death,
                    "{message:?}"
                );
                messages += 1;
            }
        });
        messages > 20
    });
}

#[test]
fn radio_skips_no_level_while_every_level_answers() {
    for_seeds(BATTLES, |seed| {
        let Battle { mut world, .. } = Battle::new(seed);
        world.cease_fire();
        world.run(SECONDS);
        let answers_to = |a, b| world.status(a).acting_superior == Some(b);
        for message in world.log.radio() {
            let (a, b) = (message.sender, message.receiver);
            assert!(answers_to(a, b) || answers_to(b, a), "{message:?}");
        }
        world
            .log
            .radio()
            .any(|message| message.kind == EnemySighted)
    });
}

#[test]
fn traffic_is_linear_in_units_times_targets() {
    for_seeds(BATTLES, |seed| {
        let mut battle = Battle::new(seed);
        let units = battle.world.units();
        let guards = units
            .iter()
            .filter(|&&unit| battle.world.spec(unit).faction == GUARDS)
            .count();
        let raiders = units.len() - guards;
        let pairs = guards * (raiders + 1) + raiders * guards;
        let mut per_window = [0; 9];
        battle.watch(SECONDS, |w| {
            per_window[w.now() as usize / 5] += w.log.radio().count()
        });
        // One message a second for each soldier and enemy, and one more each for everything else.
        assert!(
            per_window
                .iter()
                .all(|&sent| sent <= 5 * (pairs + units.len())),
            "{per_window:?}"
        );
        per_window.iter().any(|&sent| sent > units.len())
    });
}

#[test]
fn every_gauge_stays_between_zero_and_one_and_every_motion_is_sane() {
    at_every_tick(|w, _| {
        let mut alert = false;
        for unit in w.units() {
            let s = w.status(unit);
            let gauges = [s.awareness, s.aggression, s.hiding, s.stealth, s.detection];
            assert!(
                gauges.iter().all(|gauge| (0.0..=1.0).contains(gauge)),
                "{s:?}"
            );
            if let Some(motion) = w.sim.motion(unit) {
                assert_less(
                    gap(motion.velocity, Vec3::ZERO),
                    w.spec(unit).profile.run_speed * 1.25,
                );
                assert_near(motion.facing.length(), 1.0, 0.001);
            }
            alert |= s.awareness > 0.9;
        }
        alert
    });
}

#[test]
fn hearsay_never_exceeds_its_source() {
    at_every_tick(|w, _| {
        let mut relayed = false;
        for unit in w.units() {
            for belief in w
                .sim
                .contacts(unit)
                .iter()
                .filter(|belief| belief.witness.is_some())
            {
                let hops = belief.relays.len() + usize::from(!belief.first_hand);
                let most = w.spec(unit).profile.hearsay_per_hop.powi(hops as i32);
                assert!(belief.confidence <= most + 0.001, "{belief:?}");
                assert!(
                    belief.age >= 0.0 && !belief.relays.contains(&unit),
                    "{belief:?}"
                );
                assert_eq!(belief.first_hand, belief.witness == Some(unit));
                relayed |= hops > 1;
            }
        }
        relayed
    });
}

#[test]
fn a_soldier_changes_state_at_most_once_in_a_step_and_no_change_goes_unannounced() {
    for_seeds(BATTLES, |seed| {
        let mut latest = HashMap::new();
        Battle::new(seed).watch(SECONDS, |w| {
            for (time, unit, event) in w.log.of_all() {
                if let UnitEvent::StateChanged { from, to } = *event {
                    // Falling and getting up are the game's doing, and come on top of his own change.
                    let is_his_own = ![from, to]
                        .iter()
                        .any(|state| matches!(state, Dead | State::KnockedOut));
                    let time = is_his_own.then_some(time);
                    let (then, was) = latest.insert(unit, (time, to)).unwrap_or((None, Patrol));
                    assert!(from == was && from != to, "{event:?} after {was:?}");
                    assert!(
                        time.is_none() || time > then,
                        "a second {event:?} at {time:?}"
                    );
                }
            }
        });
        !latest.is_empty()
    });
}

#[test]
fn helpers_stay_within_their_cap() {
    at_every_tick(|w, _| {
        let incidents = w.units().into_iter().flat_map(|unit| w.sim.incidents(unit));
        let most = incidents.map(|incident| incident.helpers.len()).max();
        assert!(most <= Some(2), "{most:?} helpers");
        most > Some(0)
    });
}

#[test]
fn active_engagers_stay_within_their_cap() {
    at_every_tick(|w, trigger| {
        let mut team = w.living(&w.units());
        team.retain(|&unit| w.status(unit).objective == Some(trigger));
        let active = team.iter().filter(|&&unit| is_active(w, unit)).count();
        assert!(active <= team.len() / 2, "{active} of {}", team.len());
        active > 0
    });
}

#[test]
fn an_occupied_unfinished_trigger_has_one_primary_and_nobody_holds_two_slots() {
    at_every_tick(|w, trigger| {
        let status = w.sim.objective_status(trigger).unwrap();
        let mut present: Vec<UnitId> = status
            .holders
            .iter()
            .flatten()
            .chain(&status.queue)
            .copied()
            .collect();
        assert!(
            present.is_empty() || status.completed || status.holders[0].is_some(),
            "{status:?}"
        );
        for unit in w.units() {
            assert_eq!(
                w.status(unit).slot,
                status.holders.iter().position(|&h| h == Some(unit))
            );
        }
        present.sort();
        assert!(present.is_sorted_by(|a, b| a < b), "{status:?}");
        !present.is_empty()
    });
}

#[test]
fn no_cover_is_reserved_twice() {
    at_every_tick(|w, _| {
        let taken = |unit| Some((w.spec(unit).faction, w.status(unit).cover?));
        let spots: Vec<(Faction, Vec3)> = w.units().into_iter().filter_map(taken).collect();
        for (index, spot) in spots.iter().enumerate() {
            assert!(!spots[..index].contains(spot), "{spot:?}");
        }
        spots.len() > 1
    });
}

#[test]
fn nobody_who_is_in_his_zone_leaves_it() {
    for_seeds(BATTLES, |seed| {
        let (mut battle, zone) = (Battle::new(seed), TerritoryId(1));
        battle.meddler = None;
        let w = &mut battle.world;
        let unit = w.units()[1];
        let centre = w.position(unit);
        let arms = [
            (centre - at(12, 4), centre + at(12, 4)),
            (centre + at(4, 0), centre + at(12, 14)),
        ];
        w.sim.set_territories(&[territory(zone, &arms)]);
        w.edit(unit, |spec| spec.doctrine.zone = Some(zone));
        let mut was_drawn = false;
        battle.watch(SECONDS, |w| {
            if w.sim.status(unit).is_some() {
                let place = w.position(unit);
                let outside = arms.map(|(low, high)| gap(place.clamp(low, high), place));
                assert_less(outside[0].min(outside[1]), 0.5);
                was_drawn |= w.state(unit) != Patrol;
            }
        });
        was_drawn
    });
}
