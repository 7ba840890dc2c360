//! A game that overrules its soldiers at random, in every way that it can.

use fastrand::Rng;
use glam::Vec2;

use super::battle::somewhere;
use crate::prelude::*;

const ZONE: TerritoryId = TerritoryId(1);
const FORBIDDEN: TerritoryId = TerritoryId(2);

pub struct Meddler {
    pub territories: Vec<Territory>,
    pub fixtures: Vec<Fixture>,
    pub radios: Vec<StolenRadio>,
    /// Never drawn from according to the world's state, so two battles of one seed share a script.
    script: Rng,
}

fn one_of<T: Clone>(choices: &[T], random: &mut Rng) -> T {
    choices[random.usize(..choices.len())].clone()
}

fn query(random: &mut Rng) -> PositionQuery {
    let demands = [Demand::Ignore, Demand::Prefer, Demand::Require];
    PositionQuery {
        generator: one_of(
            &[
                Generator::Cover,
                Generator::Ring,
                Generator::Ground,
                Generator::Markers,
            ],
            random,
        ),
        origin: one_of(&[Origin::Unit, Origin::Enemy], random),
        concealment: one_of(&demands, random),
        line_of_fire: one_of(&demands, random),
        ..PositionQuery::default()
    }
}

fn doctrine(place: Vec3, random: &mut Rng) -> Doctrine {
    use Formation::{Automatic, Column, Line, Offsets, Ring, Wedge};
    use Rules::{Flee, Free, HoldFire, OnTheMove, ReturnFire};
    Doctrine {
        rules: Some(one_of(
            &[Free, Free, OnTheMove, ReturnFire, HoldFire, Flee],
            random,
        )),
        zone: random.bool().then_some(ZONE),
        formation: one_of(
            &[
                Automatic,
                Column,
                Wedge,
                Line,
                Ring,
                Offsets(vec![Vec2::ONE]),
            ],
            random,
        ),
        pace: one_of(&[None, Some(Pace::Sneak), Some(Pace::Run)], random),
        crouches: random.bool(),
        markers: vec![place],
    }
}

/// Any command of a script's. Its places and its figure are the caller's, so that they can be wild.
pub fn command(
    [unit, other]: [UnitId; 2],
    player: BodyId,
    position: Vec3,
    figure: f32,
    random: &mut Rng,
) -> Command {
    use ControlLevel::{Alarm, Contact, Order, Patrol};
    let target = random.bool().then_some(player);
    let role = one_of(
        &[PlanRole::None, PlanRole::Flanker, PlanRole::Defender],
        random,
    );
    let steers = [
        Steer::Go(Some((position, Pace::Run))),
        Steer::Face(Some(position)),
        Steer::Crouch(true),
        Steer::Attack(target),
        Steer::Role {
            unit: other,
            role,
            place: Some(position),
        },
    ];
    let plans = [
        Plan::None,
        Plan::Assault,
        Plan::Bound,
        Plan::Flank,
        Plan::Hold,
        Plan::FallBack,
    ];
    let claim = Claim {
        name: "Script".into(),
        level: one_of(&[Patrol, Alarm, Order, Contact], random),
    };
    match random.u8(..16) {
        13 => Command::ThrownNoise {
            position,
            elevation: 0.0,
            radius: 20.0 * figure,
            travel: position,
        },
        14 => Command::ForgeAnswer { unit },
        15 => Command::ForgeSighting {
            unit,
            position,
            confirmed: random.bool(),
        },
        10 => Command::Hazard {
            position,
            radius: 6.0 * figure,
            duration: 8.0 * figure,
        },
        11 => Command::NearMiss {
            unit,
            attacker: None,
            from: Some(position),
        },
        12 => Command::SetWeaponReady {
            unit,
            ready: random.bool(),
        },
        0 => Command::Stun {
            unit,
            seconds: 4.0 * figure,
        },
        1 => Command::ForcePlan {
            unit,
            plan: Some(one_of(&plans, random)),
        },
        2 => Command::Focus { unit, target },
        3 => Command::SetAlertLevel {
            faction: Faction(random.u32(..2)),
            level: figure,
        },
        4 => Command::SetVisibility {
            unit,
            target: player,
            factor: figure,
        },
        5 => Command::Perceive {
            unit,
            sense: "smell".into(),
            position,
            elevation: 0.0,
            strength: 1.5 * figure,
            target,
        },
        6 => Command::FindPositions {
            unit,
            request: random.u64(..4),
            query: Box::new(query(random)),
            markers: vec![position],
            around: random.bool().then_some(position),
        },
        7 => Command::Claim {
            unit,
            claim: (random.u8(..4) > 0).then_some(claim),
        },
        _ => Command::Steer {
            unit,
            steer: one_of(&steers, random),
        },
    }
}

impl Meddler {
    pub fn new(seed: u64) -> Self {
        Self {
            territories: Vec::new(),
            fixtures: Vec::new(),
            radios: Vec::new(),
            script: Rng::with_seed(seed.rotate_left(32) ^ 1),
        }
    }

    /// Meddles about twice a second.
    pub fn tick(&mut self, w: &mut World, roster: &[UnitId], player: BodyId) {
        let random = &mut self.script;
        if random.f32() > 2.0 * TICK {
            return;
        }
        // A few men get most of it, so that a claim is often followed by steering.
        let favourites = &roster[..if random.bool() { roster.len() } else { 4 }];
        let pair = [(); 2].map(|()| one_of(favourites, random));
        let (place, figure) = (somewhere(&w.level, random), random.f32());
        let (command, doctrine) = (
            command(pair, player, place, figure, random),
            doctrine(place, random),
        );
        let preset = one_of(
            &[
                Preset::Civilian,
                Preset::Companion,
                Preset::Marksman,
                Preset::Dog,
            ],
            random,
        );
        let kinds = [
            FixtureKind::HidingPlace {
                occupant: random.bool().then_some(player),
                search_chance: figure,
            },
            FixtureKind::Evidence {
                weight: figure,
                needs_fixing: random.bool(),
            },
            FixtureKind::Alarm {
                works: random.bool(),
                siren_radius: 30.0 * figure,
            },
            FixtureKind::Pastime {
                cooldown: figure,
                partner: Some(FixtureId(random.u64(..6))),
            },
        ];
        let fixture = crate::stealth::fixture(random.u64(..6), place, one_of(&kinds, random));
        let (kind, unit) = (random.u8(..22), pair[0]);
        match kind {
            _ if w.sim.status(unit).is_none() => {}
            0 => {
                let forbidden = territory(FORBIDDEN, &[(-place - at(3, 3), -place + at(3, 3))]);
                self.territories = vec![
                    territory(
                        ZONE,
                        &[
                            (place - at(12, 5), place + at(12, 5)),
                            (place, place + at(12, 15)),
                        ],
                    ),
                    Territory {
                        forbidden_to: Some(vec![GUARDS]),
                        ..forbidden
                    },
                ];
                w.sim.set_territories(&self.territories);
            }
            16..=20 => {
                self.fixtures.retain(|it| it.id != fixture.id);
                self.fixtures.push(fixture);
                w.sim.set_fixtures(&self.fixtures);
            }
            21 => {
                self.radios = favourites
                    .iter()
                    .map(|&unit| StolenRadio {
                        unit,
                        position: place,
                        answers_roll_calls: figure < 0.5,
                    })
                    .collect();
                w.sim.set_stolen_radios(&self.radios);
            }
            1 | 2 => w.edit(unit, |spec| spec.doctrine = doctrine),
            3 => w.tune(unit, |profile| {
                *profile = Profile {
                    own_sighting_calls_all: false,
                    ..preset.profile()
                }
            }),
            _ => w.sim.apply(command),
        }
    }

    /// Takes back all that it has laid on anyone.
    pub fn relent(&mut self, w: &mut World) {
        self.territories.clear();
        w.sim.set_territories(&[]);
        w.sim.set_fixtures(&[]);
        w.sim.set_stolen_radios(&[]);
        for faction in [GUARDS, INTRUDERS] {
            w.sim.apply(Command::SetAlertLevel {
                faction,
                level: 0.0,
            });
        }
        for unit in w.units() {
            w.edit(unit, |spec| spec.doctrine = Doctrine::default());
            w.claim(unit, None);
            w.sim.apply(Command::SetWeaponReady { unit, ready: true });
            w.sim.apply(Command::ForcePlan { unit, plan: None });
        }
    }
}
