//! Random battles: a level, two or three armies, a player, and a script of mishaps.

use fastrand::Rng;

use super::meddling::Meddler;
use crate::objectives::{keypad_at, objective};
use crate::prelude::*;

/// The level reaches this far each way.
const REACH: f32 = 30.0;
/// The centre of a sealed room in the middle of the fighting.
pub const VAULT: Vec3 = Vec3::ZERO;
pub const VAULT_REACH: f32 = 3.0;

pub struct Battle {
    pub world: World,
    pub player: BodyId,
    pub trigger: ObjectiveId,
    pub jammer: Option<Jammer>,
    /// In every other battle.
    pub meddler: Option<Meddler>,
    /// Never drawn from according to the world's state, so two battles of one seed share a script.
    script: Rng,
    roster: Vec<UnitId>,
}

/// Anywhere with room to stand outside the vault.
pub fn somewhere(level: &Level, random: &mut Rng) -> Vec3 {
    loop {
        let mut coordinate = || (random.f32() * 2.0 - 1.0) * (REACH - 5.0);
        let place = at(coordinate(), coordinate());
        if level.has_room(place, 0.8) && (place - VAULT).abs().max_element() > VAULT_REACH {
            return place;
        }
    }
}

/// The boxes stand on a loose grid, so that none seals off any ground.
fn random_level(random: &mut Rng) -> Level {
    let mut level = Level::floor(at(-REACH, -REACH), at(REACH, REACH)).cell(VAULT, VAULT_REACH);
    for (x, z) in [-21, -3, 15]
        .into_iter()
        .flat_map(|x| [-21, -3, 15].map(|z| (x, z)))
    {
        let corner = at(x + random.i32(-3..=3), z + random.i32(-3..=3));
        let length = random.i32(2..9);
        let size = if random.bool() {
            at(length, 1)
        } else {
            at(1, length)
        };
        level = match random.u8(..3) {
            _ if (x, z) == (-3, -3) => level,
            0 => level.wall(corner, corner + size),
            1 => level.low_cover(corner, corner + size),
            _ => level,
        };
    }
    level
}

fn random_profile(random: &mut Rng) -> Profile {
    let profile = match random.u8(..6) {
        0 => Preset::Easy.profile(),
        1 => Preset::Normal.profile(),
        2 => Preset::Hard.profile(),
        3 => Preset::Trooper.profile(),
        _ => Profile::default(),
    };
    Profile {
        sight_range: 12.0 + 12.0 * random.f32(),
        field_promotion: random.u8(..4) == 0,
        squad_checks_every_glimpse: random.u8(..4) == 0,
        goes_himself: random.bool(),
        own_sighting_calls_all: false,
        ..profile
    }
}

fn raise_army(
    w: &mut World,
    random: &mut Rng,
    side: Faction,
    squads: u8,
    goal: Option<ObjectiveId>,
) {
    let (level, profile) = (w.level.clone(), random_profile(random));
    let facing = |random: &mut Rng| [EAST, WEST, NORTH, SOUTH][random.usize(..4)];
    let post = random.bool().then(|| somewhere(&level, random));
    let hq = w.add(commander(post).side(side).profile(profile.clone()));
    let mut officers = vec![hq];
    for _ in 0..squads {
        let superior = match random.u8(..4) {
            0 => officers[random.usize(..officers.len())],
            _ => hq,
        };
        let start = somewhere(&level, random);
        let route: Vec<Vec3> = (0..random.u8(..4))
            .map(|_| somewhere(&level, random))
            .collect();
        let enlist = |recruit: Recruit, random: &mut Rng| {
            let recruit = recruit.profile(profile.clone()).facing(facing(random));
            recruit.with(|spec| spec.objective = goal)
        };
        let sergeant = w.add(enlist(leader(start).under(superior).route(&route), random));
        officers.push(sergeant);
        for offset in [EAST, WEST, NORTH].into_iter().take(random.usize(1..=3)) {
            let recruit = match start + offset {
                beside if level.has_room(beside, 0.5) && random.u8(..6) > 0 => private(beside),
                _ => private(somewhere(&level, random)).posted(),
            };
            w.add(enlist(recruit.under(sergeant), random));
        }
    }
}

impl Battle {
    /// Guards, and mostly raiders too, who may be bound for a keypad.
    pub fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut world = seeded(random_level(&mut random), seed).armed();
        let level = world.level.clone();

        let centre = somewhere(&level, &mut random);
        let mut keypad = keypad_at(centre, 4.0 + 20.0 * random.f32(), random.usize(..=3));
        (keypad.faction, keypad.keep_progress) = (Some(INTRUDERS), random.bool());
        for role in keypad.primary.iter_mut().chain(&mut keypad.secondaries) {
            (role.pinned, role.may_fight) = (random.u8(..3) == 0, random.u8(..3) > 0);
        }
        let trigger = world.sim.add_objective(objective(centre, keypad));

        world.name_objective(trigger, "Keypad");

        let (guards, raiders) = (random.u8(2..=4), random.u8(..=2));
        let goal = (random.u8(..4) > 0).then_some(trigger);
        raise_army(&mut world, &mut random, GUARDS, guards, None);
        raise_army(&mut world, &mut random, INTRUDERS, raiders, goal);

        let player = world.intruder(somewhere(&level, &mut random));
        let stops: Vec<Vec3> = (0..8).map(|_| somewhere(&level, &mut random)).collect();
        world.walk(player, &stops, 2.0 + 4.0 * random.f32());
        if random.bool() {
            world.make_invulnerable(player);
        }
        Self {
            roster: world.units(),
            world,
            player,
            trigger,
            jammer: None,
            meddler: (seed % 2 == 1).then(|| Meddler::new(seed)),
            script: random,
        }
    }

    /// One tick, with a mishap about every third second.
    pub fn tick(&mut self) {
        if self.script.f32() < TICK / 3.0 {
            self.mishap();
        }
        if let Some(meddler) = &mut self.meddler {
            meddler.tick(&mut self.world, &self.roster, self.player);
        }
        self.world.tick();
    }

    /// Runs for a while, showing the world to `check` after every tick. The log holds that tick alone.
    pub fn watch(&mut self, seconds: f32, mut check: impl FnMut(&World)) {
        while self.world.now() < seconds {
            self.world.log.clear();
            self.tick();
            check(&self.world);
        }
    }

    fn mishap(&mut self) {
        let (w, random) = (&mut self.world, &mut self.script);
        let position = somewhere(&w.level, random);
        let unit = self.roster[random.usize(..self.roster.len())];
        let (kind, coin) = (random.u8(..12), random.bool());
        if w.sim.status(unit).is_none() {
            return;
        }
        match kind {
            0 | 1 => w.noise(position, 15.0),
            2 | 3 if w.spec(unit).body.is_some() => w.kill(unit),
            2 | 3 => w.sim.apply(Command::UnitDied { unit }),
            4 => w.sim.apply(Command::Sighting {
                target: Some(self.player),
                position,
                elevation: 0.0,
                recipient: None,
                confirmed: coin,
            }),
            5 => w.edit(unit, |spec| spec.radio_enabled = !spec.radio_enabled),
            6 => {
                let (radius, faction) = (12.0, None);
                self.jammer = coin.then_some(Jammer {
                    position,
                    radius,
                    faction,
                });
                w.sim.set_jammers(self.jammer.as_slice());
            }
            7 => w.order(unit, coin.then_some(Order::GoTo(position))),
            8 if coin => w.remove(unit),
            8 => w.edit(unit, |spec| spec.enabled = !spec.enabled),
            9 => w.sim.apply(Command::KnockOut { unit }),
            10 => w.revive(unit),
            _ => w.sim.apply(Command::Hit {
                unit,
                attacker: None,
                from: Some(position),
            }),
        }
    }

    /// Takes away one side, the player, the jammers and the game's orders, and mends every radio.
    pub fn leave_in_peace(&mut self, side: Faction) {
        let w = &mut self.world;
        w.remove_body(self.player);
        w.sim.set_jammers(&[]);
        if let Some(meddler) = &mut self.meddler {
            meddler.relent(w);
        }
        for unit in w.units() {
            if w.spec(unit).faction == side {
                w.edit(unit, |spec| {
                    (spec.radio_enabled, spec.enabled) = (true, true)
                });
                w.order(unit, None);
            } else {
                w.remove(unit);
            }
        }
    }
}

/// Fails unless two worlds decided the same things in the last tick, and then forgets that tick.
#[track_caller]
pub fn assert_same_decisions(a: &mut World, b: &mut World) {
    let now = a.now();
    assert_eq!(a.log.events, b.log.events, "events differ at {now} s");
    // A ticket is only a handle, whose number depends on how many looks came before it.
    let paths = |w: &World| -> Vec<_> {
        w.log
            .paths
            .iter()
            .map(|(_, q)| (q.unit, q.from, q.to))
            .collect()
    };
    assert_eq!(paths(a), paths(b), "path queries differ at {now} s");
    for unit in a.units() {
        assert_eq!(
            a.sim.motion(unit),
            b.sim.motion(unit),
            "motions differ at {now} s"
        );
        assert_eq!(a.status(unit), b.status(unit), "statuses differ at {now} s");
    }
    a.log.clear();
    b.log.clear();
}
