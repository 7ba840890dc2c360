//! The passes that put the true state of the world to each man's senses.

use glam::Vec3;
use smallvec::SmallVec;

use crate::agent::{Agent, Common};
use crate::base::ids::LONG_AGO;
use crate::command::Radio;
use crate::decision::Pursuit;
use crate::perception::senses::{self, Allies, Audibility, Bodies, Echo, Fixtures, Sound};
use crate::perception::{Cry, Hazards, Percept, Report, Shout};
use crate::queries::{Purpose, Queries};
use crate::simulation::unit::{Unit, Units};
use crate::{Faction, Profile, Time, UnitId};

/// The share of his visibility that a man loses at full stealth.
const STEALTH_CONCEALMENT: f32 = 0.5;
/// How far something that is said to one man carries. He may have run on since it began.
const TALKING_RANGE: f32 = 10.0;

/// Tells each unit where he is, and lets his body show his stance and his alarm.
pub fn sync_bodies(
    units: &mut Units,
    bodies: &mut Bodies,
    fixtures: &Fixtures,
    radio: &Radio,
    delta: f32,
    now: Time,
) {
    bodies.advance(delta, now);
    for unit in units.values_mut() {
        if let Some(body) = unit.soldier.spec.body.and_then(|body| bodies.get_mut(body)) {
            unit.take_pose(body.pose);
            body.height = unit.soldier.spec.profile.height * unit.height_share();
            body.visibility *= 1.0 - STEALTH_CONCEALMENT * unit.pipeline.command.morale().stealth;
            body.is_alarmed = unit.visible_alarm().is_some();
            body.has_surrendered = unit.pipeline.announced.state == crate::State::Surrendered;
            body.has_fought = unit.fought_at() > LONG_AGO;
        }
        unit.pipeline.command.check_radio(&unit.soldier, radio);
    }
    for hidden in fixtures.hidden_bodies() {
        if let Some(body) = bodies.get_mut(hidden) {
            body.visibility = 0.0;
        }
    }
    bodies.index();
}

pub fn look_around(
    units: &mut Units,
    bodies: &Bodies,
    hazards: &Hazards,
    fixtures: &Fixtures,
    common: &Common,
    queries: &mut Queries,
) {
    let due: SmallVec<[(UnitId, f32); 32]> = (units.iter_mut())
        .filter_map(|(id, Unit { soldier, pipeline })| {
            let seconds = pipeline
                .perception
                .begin_look(&soldier.spec.profile, common.now)?;
            (soldier.is_afield() && !soldier.is_stunned(common.now)).then_some((id, seconds))
        })
        .collect();
    let allies = Onlooked { units, common };
    for (id, seconds) in due {
        let unit = &units[id];
        let me = Agent::new(id, &unit.soldier, common);
        let mut ask = |percept, query| queries.ask_sight(id, Purpose::Perceive(percept), query);
        if !hazards.active().is_empty() {
            senses::look_for_hazards(
                me,
                &unit.pipeline.perception,
                unit.eye_pose(),
                hazards,
                &mut ask,
            );
        }
        if !unit.pursuit().is_some_and(Pursuit::is_fight) {
            fixtures.look_for_evidence(me, unit.eye_pose(), &mut ask);
        }
        senses::look(
            me,
            &unit.pipeline.perception,
            &unit.interest(),
            seconds,
            bodies,
            &allies,
            ask,
        );
    }
}

/// Soldiers as their allies see them.
struct Onlooked<'a> {
    units: &'a Units,
    common: &'a Common,
}

impl Allies for Onlooked<'_> {
    fn alarm_of(&self, id: UnitId) -> Option<Report> {
        let ally = self.units.get(id)?;
        let (him, pipeline) = ally.view(id, self.common);
        Some(pipeline.perception.retell(him, ally.visible_alarm()?))
    }

    fn can_help(&self, id: UnitId) -> bool {
        self.units
            .get(id)
            .is_some_and(|ally| ally.soldier.is_afield() && ally.soldier.spec.defends().is_some())
    }
}

/// Carries sounds to those who hear them.
pub struct Hearing<'a> {
    pub units: &'a mut Units,
    pub bodies: &'a Bodies,
    pub common: &'a Common,
    pub queries: &'a mut Queries,
    /// No unit has keener hearing, so this bounds the search for listeners.
    pub keenest: f32,
}

impl Hearing<'_> {
    /// With a `source`, only its enemies heed it. `travel` is the way that its cause was flying, or zero.
    pub fn make_noise(
        &mut self,
        sound: Sound,
        source: Option<Faction>,
        is_shot: bool,
        travel: Vec3,
    ) {
        let (factions, time) = (&self.common.factions, self.common.now);
        let heeds = |_, faction, unit: &Unit| {
            source.is_none_or(|side| factions.are_hostile(side, faction)) && !unit.is_deafened(time)
        };
        self.carry(sound, heeds, || Percept::Noise {
            position: sound.position,
            elevation: sound.elevation,
            time,
            is_shot,
            travel,
        });
    }

    /// Lets enemies hear the units who are running.
    pub fn sound_footsteps(&mut self, delta: f32) {
        let footfalls: SmallVec<[(Sound, Faction); 16]> = (self.units.values())
            .filter(|unit| {
                let speed = || unit.pipeline.navigation.motion().velocity.length();
                senses::takes_step(&unit.soldier, speed, delta, self.common.now)
            })
            .map(|Unit { soldier, pipeline }| {
                let radius = soldier.spec.profile.footstep_radius
                    * (1.0 - pipeline.command.morale().stealth);
                (
                    Sound::on_the_floor(soldier.pose.position, radius),
                    soldier.spec.faction,
                )
            })
            .collect();
        for (sound, side) in footfalls {
            self.make_noise(sound, Some(side), false, Vec3::ZERO);
        }
    }

    pub fn carry_shouts(&mut self, shouts: Vec<Shout>) {
        for Shout {
            speaker: from,
            listener,
            report,
            ..
        } in shouts
        {
            self.carry_speech(from, listener, || match listener {
                Some(_) => Percept::Tip(report.clone()),
                None => Percept::Warning {
                    from,
                    report: report.clone(),
                },
            });
        }
    }

    /// To those who hear it, a siren is a shout from the man who set it off.
    pub fn sound_siren(&mut self, sound: Sound, from: UnitId, report: &Report) {
        let side = self.units[from].soldier.spec.faction;
        let report = Report {
            witness: Some(from),
            relays: SmallVec::new(),
            ..report.clone()
        };
        self.carry(
            sound,
            |id, faction, _| id != from && faction == side,
            || Percept::Warning {
                from,
                report: report.clone(),
            },
        );
    }

    pub fn carry_cries(&mut self, cries: Vec<Cry>) {
        for cry in cries {
            self.carry_speech(cry.speaker, cry.listener, || Percept::Word(cry.word));
        }
    }

    fn carry_speech(
        &mut self,
        from: UnitId,
        listener: Option<UnitId>,
        percept: impl Fn() -> Percept,
    ) {
        let speaker = self.units.get(from).map(|unit| &unit.soldier);
        let Some(speaker) = speaker.filter(|speaker| speaker.is_afield()) else {
            return;
        };
        let range = listener.map_or(speaker.spec.profile.shout_range, |_| TALKING_RANGE);
        let sound = Sound::on_the_floor(speaker.pose.position, range);
        let (factions, side) = (&self.common.factions, speaker.spec.faction);
        let heeds = |id, faction, _: &Unit| {
            id != from && listener.is_none_or(|it| it == id) && !factions.are_hostile(side, faction)
        };
        self.carry(sound, heeds, percept);
    }

    fn carry(
        &mut self,
        sound: Sound,
        heeds: impl Fn(UnitId, Faction, &Unit) -> bool,
        percept: impl Fn() -> Percept,
    ) {
        self.bodies
            .visit_near(sound.position, sound.radius * self.keenest, |_, figure| {
                if let Some(id) = figure.driver
                    && let Some(unit) = self.units.get_mut(id)
                    && heeds(id, figure.faction, unit)
                {
                    match sound.audibility(&unit.soldier) {
                        Audibility::Unheard => {}
                        Audibility::Heard => unit.pipeline.perception.receive(percept()),
                        Audibility::IfClear(query) => {
                            let purpose = muffled(percept(), sound, &unit.soldier.spec.profile);
                            self.queries.ask_sight(id, purpose, query)
                        }
                    }
                }
            });
    }
}

/// What to do about a sound that a wall may stop.
fn muffled(percept: Percept, sound: Sound, listener: &Profile) -> Purpose {
    if !(listener.hears_around_corners && matches!(percept, Percept::Noise { .. })) {
        return Purpose::Perceive(percept);
    }
    let (source, range) = (
        sound.position - Vec3::Y * sound.elevation,
        sound.radius * listener.hearing,
    );
    Purpose::Hear(Box::new(Echo {
        percept,
        source,
        range,
        is_traced: false,
    }))
}
