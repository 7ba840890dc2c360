//! No mistake of a game's makes the simulation panic, hang or move a body to nowhere.

use std::sync::Arc;

use fastrand::Rng;

use super::battle::{Battle, somewhere};
use super::for_seeds;
use crate::objectives::{keypad_at, objective};
use crate::prelude::*;

/// Defines `extreme_profile`, which sets a few fields to an end of their range or flips them.
macro_rules! define_extreme_profile {
    ($(
        $([$group:literal])?
        $(#[doc = $help:literal])*
        $name:ident: $kind:ident = $default:literal
        $(, range($min:literal, $max:literal, $unit:literal))?;
    )*) => {
        fn extreme_profile(mut profile: Profile, random: &mut Rng) -> Profile {
            $(if random.u8(..6) == 0 {
                let choices = [$default $(, $min as $kind, $max as $kind)?];
                profile.$name = choices[random.usize(..choices.len())];
            })*
            profile
        }
    };
}
squad_ai_core::with_profile_fields!(define_extreme_profile);

fn wild_number(random: &mut Rng) -> f32 {
    [f32::NAN, f32::INFINITY, -1.0, 0.0, 1e30, 3.0][random.usize(..6)]
}

fn wild_place(level: &Level, random: &mut Rng) -> Vec3 {
    match random.u8(..3) {
        0 => somewhere(level, random),
        1 => somewhere(level, random).with_y(wild_number(random)),
        _ => at(wild_number(random), wild_number(random)),
    }
}

/// Runs random battles, making a mistake about three times a second.
fn survives(mistake: impl Fn(&mut Battle, [UnitId; 2], &mut Rng)) {
    for_seeds(60, |seed| {
        let (mut battle, mut random) = (Battle::new(seed), Rng::with_seed(!seed));
        let mut fought = false;
        while battle.world.now() < 25.0 && !battle.world.units().is_empty() {
            if random.u8(..10) == 0 {
                let units = battle.world.units();
                let pair = [(); 2].map(|()| units[random.usize(..units.len())]);
                mistake(&mut battle, pair, &mut random);
            }
            battle.tick();
            let w = &mut battle.world;
            for unit in w.units() {
                let motion = w.sim.motion(unit);
                let is_sane = |m: Motion| m.velocity.is_finite() && m.facing.is_normalized();
                assert!(motion.is_none_or(is_sane), "{motion:?}");
                let status = w.status(unit);
                assert!((0.0..=1.0).contains(&status.awareness), "{status:?}");
                assert!((0.0..=1.0).contains(&status.detection), "{status:?}");
                fought |= status.state == Attack;
            }
            w.log.clear();
        }
        let w = &mut battle.world;
        w.units().into_iter().for_each(|unit| w.remove(unit));
        w.tick();
        assert_eq!(w.sim.census(), Census::default());
        fought
    });
}

#[test]
fn profiles_at_the_ends_of_their_ranges_are_safe() {
    survives(|battle, [unit, _], random| {
        battle.world.edit(unit, |spec| {
            spec.profile = Arc::new(extreme_profile((*spec.profile).clone(), random));
        });
    });
}

#[test]
fn rewiring_the_ranks_and_sides_in_mid_fight_is_safe() {
    survives(|battle, [unit, other], random| {
        let w = &mut battle.world;
        match random.u8(..6) {
            0 => w.edit(unit, |spec| spec.faction = Faction(random.u32(..3))),
            1 => w.sim.apply(Command::SetHostile {
                a: Faction(random.u32(..3)),
                b: Faction(random.u32(..3)),
                hostile: random.bool(),
            }),
            2 => {
                let recruit = [private, leader][random.usize(..2)];
                w.add(recruit(somewhere(&w.level, random)).under(other));
            }
            // A cycle is refused, which is as good an outcome as any here.
            _ => drop(
                w.sim
                    .set_superior(unit, (random.u8(..4) > 0).then_some(other)),
            ),
        }
    });
}

#[test]
fn changing_objectives_in_mid_fight_is_safe() {
    survives(|battle, [unit, _], random| {
        let (w, trigger) = (&mut battle.world, battle.trigger);
        let centre = wild_place(&w.level, random);
        let mut keypad = keypad_at(centre, 2.0 * random.f32(), random.usize(..=4));
        keypad.disabled = random.u8(..5) == 0;
        keypad.primary.take_if(|_| random.bool());
        let spec = ObjectiveSpec {
            next: random.bool().then_some(trigger),
            ..objective(centre, keypad)
        };
        match random.u8(..8) {
            0 => w.sim.apply(Command::ResetObjective { objective: trigger }),
            1 => w.sim.update_objective(trigger, spec),
            2 => battle.trigger = w.sim.add_objective(spec),
            3 if random.bool() => w.sim.remove_objective(trigger),
            _ => w.edit(unit, |spec| spec.objective = Some(trigger)),
        }
    });
}

#[test]
fn numbers_that_are_not_numbers_are_safe() {
    survives(|battle, [unit, _], random| {
        let (w, player) = (&mut battle.world, battle.player);
        let (position, number) = (wild_place(&w.level, random), wild_number(random));
        let orders = [Order::GoTo, Order::Follow, Order::Attack];
        match random.u8(..10) {
            0 => w.noise(position, number),
            1 => w.order(unit, orders[random.usize(..3)](position)),
            2 => w.sim.apply(Command::Hit {
                unit,
                attacker: None,
                from: Some(position),
            }),
            3 => w.sim.apply(Command::Sighting {
                target: Some(player),
                position,
                elevation: 0.0,
                recipient: Some(unit),
                confirmed: true,
            }),
            4 => w.sim.set_pose(
                player,
                Pose {
                    position,
                    facing: Vec3::splat(number),
                },
            ),
            5 => w.edit_body(player, |body| {
                (body.visibility, body.height) = (number, wild_number(random))
            }),
            6 => w.edit(unit, |spec| {
                spec.route.waypoints = vec![Waypoint {
                    position,
                    wait: number,
                    facing: Some(position),
                }]
            }),
            7 => w.edit(unit, |spec| spec.objective_route = vec![position]),
            8 => w.sim.set_cover_markers(&[position]),
            _ => w.sim.set_jammers(&[Jammer {
                position,
                radius: number,
                faction: None,
            }]),
        }
    });
}

#[test]
fn a_scripts_wild_figures_are_safe() {
    survives(|battle, pair, random| {
        let (w, player) = (&mut battle.world, battle.player);
        let (place, number) = (wild_place(&w.level, random), wild_number(random));
        match random.u8(..8) {
            0 => w.sim.set_territories(&[territory(
                TerritoryId(1),
                &[(place, wild_place(&w.level, random))],
            )]),
            1 => w.edit(pair[0], |spec| {
                spec.doctrine.zone = Some(TerritoryId(1));
                spec.doctrine.formation = Formation::Offsets(vec![glam::Vec2::splat(number)]);
            }),
            2 => w.edit_body(player, |body| {
                (body.priority, body.aim_height) = (number, Some(number))
            }),
            _ => w.sim.apply(super::meddling::command(
                pair, player, place, number, random,
            )),
        }
    });
}

#[test]
fn handles_to_things_that_are_gone_do_nothing() {
    let (mut w, base) = base();
    let (unit, body) = (base.sentry, base.sentry.body(&w));
    let objective = place(&mut w, at(0, 0));
    let spec = w.spec(unit).clone();
    w.remove(unit);
    w.sim.remove_objective(objective);

    for command in [
        Command::Order {
            unit,
            order: Some(Order::Hold),
        },
        Command::MoveFollowed {
            unit,
            position: POST,
            body: Some(body),
        },
        Command::Shot { body },
        Command::Hit {
            unit,
            attacker: Some(body),
            from: None,
        },
        Command::BodyDied { body },
        Command::UnitDied { unit },
        Command::KnockOut { unit },
        Command::Revive { unit },
        Command::FinishAction {
            unit,
            succeeded: true,
        },
        Command::FinishMove {
            unit,
            arrived: true,
        },
        Command::ResetObjective { objective },
    ] {
        w.sim.apply(command);
    }
    w.sim.update_unit(unit, spec);
    w.sim.set_pose(body, Pose::at(POST));
    w.sim.remove_unit(unit);
    w.sim.remove_body(body);
    w.sim.remove_objective(objective);
    assert_eq!(w.sim.set_superior(unit, Some(base.hq)), Ok(()));
    assert_eq!(w.sim.status(unit), None);
    w.throughout(30.0, everyone_patrols);
}
