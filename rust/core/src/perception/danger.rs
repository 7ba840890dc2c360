//! Making sense of shots, falls and hazards.

use glam::Vec3;

use super::{
    Casualties, Casualty, Corpse, Hazard, Hazards, Perception, Report, Stimulus, UnderFire,
};
use crate::agent::Agent;
use crate::base::geometry::direction;
use crate::{BodyId, Source};

const MOST_HAZARDS: usize = 8;
/// He blames an enemy whom he has had news of this lately.
const SUSPECT_FOR: f32 = 5.0;

/// What he believes can kill him, besides the enemies themselves.
#[derive(Default)]
pub struct Dangers {
    pub casualties: Casualties,
    pub hazards: Hazards,
    pub fire: UnderFire,
}

impl Perception {
    pub fn dangers(&self) -> &Dangers {
        &self.dangers
    }

    /// Takes an ally's word for where men were hit. Says whether any death was news.
    pub fn learn_casualties(&mut self, me: Agent, told: &[Casualty]) -> bool {
        (told.iter()).fold(false, |is_news, &loss| {
            self.dangers.casualties.learn(me, loss) | is_news
        })
    }

    /// The losses at a choke do not fade while he watches it.
    pub fn watch_choke(&mut self, choke: Vec3, now: crate::Time) {
        self.dangers.casualties.recall(choke, now);
    }

    /// He has been to where he thought that the shots came from.
    pub fn end_incoming_fire(&mut self) {
        if let Some(incoming) = &mut self.dangers.fire.incoming {
            incoming.is_traced = true;
        }
    }

    /// Says whether it is news, and not one that he knows of grown or moved a little.
    pub fn learn_hazard(&mut self, hazard: Hazard) -> bool {
        let mut known = self.dangers.hazards.active().iter();
        let is_news = known.all(|it| it.position.distance(hazard.position) > it.radius);
        self.dangers.hazards.add(hazard, MOST_HAZARDS);
        is_news
    }

    /// A shot that `is_hit`, or only just missed.
    pub(super) fn feel_shot(
        &mut self,
        me: Agent,
        attacker: Option<BodyId>,
        toward: Vec3,
        is_hit: bool,
    ) -> Stimulus {
        self.provoke(me.now);
        self.dangers.fire.suppress(me);
        if is_hit {
            (self.last_attacker, self.hit_at) = (attacker, me.now);
        }
        if let Some(body) = me
            .soldier
            .spec
            .body
            .filter(|_| is_hit && toward != Vec3::ZERO)
        {
            let wound = Casualty::new(body, me.position(), me.facing(), me.now, false);
            self.dangers.casualties.learn(me, wound);
        }
        let known = attacker.and_then(|body| self.beliefs.of(body));
        let suspect = known.filter(|it| me.since(it.report.time) < SUSPECT_FOR);
        let from = (self.dangers.fire).trace(
            me,
            me.position(),
            toward,
            is_hit,
            suspect.map(|it| it.report.position),
        );
        let is_seen = known.is_some_and(|contact| contact.is_visible(me.now));
        let source = if is_hit { Source::Hit } else { Source::Fire };
        let unseen = (!is_seen).then(|| self.report_fire(me, source, from));
        Stimulus::Shot {
            from,
            is_hit,
            unseen,
        }
    }

    /// Gives where the shot came from, if he saw the man fall to someone unseen.
    pub(super) fn see_fallen(&mut self, me: Agent, corpse: &Corpse) -> Option<Report> {
        self.beliefs.learn_dead(corpse.body, me.now);
        if corpse.just_fell {
            self.provoke(me.now);
        }
        // In peace, bodies that lie together may only have been dragged there.
        if self.is_provoked(me.profile, me.now)
            || self.beliefs.threats(f32::INFINITY, me.now).next().is_some()
        {
            let Corpse {
                body,
                position,
                fell_at: time,
                ..
            } = *corpse;
            let onward = direction(me.position(), position);
            (self.dangers.casualties).learn(me, Casualty::new(body, position, onward, time, true));
        }
        let is_unseen =
            corpse.just_fell && !self.beliefs.saw_enemy_within(super::IN_VIEW_TIME, me.now);
        (is_unseen && me.profile.under_fire_time > 0.0).then(|| {
            let suspect = self.beliefs.threats(SUSPECT_FOR, me.now).next();
            let suspect = suspect.map(|it| it.report.position);
            let from =
                (self.dangers.fire).trace(me, corpse.position, corpse.struck_from, false, suspect);
            self.report_fire(me, Source::Fire, from)
        })
    }

    /// A shot that he hears while he is under fire tells him just where the gun is.
    pub(super) fn hear_shot(&mut self, me: Agent, noise: Report) -> Report {
        self.provoke(noise.time);
        self.dangers.fire.heard = Some((noise.position, noise.time));
        match self.dangers.fire.incoming(me) {
            Some(_) => Report {
                source: Source::Fire,
                ..noise
            },
            None => noise,
        }
    }

    fn report_fire(&mut self, me: Agent, source: Source, from: Vec3) -> Report {
        let elevation = me.elevation_of(from).unwrap_or(from.y - me.position().y);
        let report = Report {
            elevation,
            ..Report::new(source, from, Some(me.id), me.now)
        };
        self.believe(me, &report);
        report
    }
}
