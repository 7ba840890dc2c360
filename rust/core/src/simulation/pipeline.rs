//! One soldier's layers, and the order in which each hands on to the next.
//!
//! A percept becomes a stimulus, a stimulus becomes proposals, the
//! arbiter gives a task, the task's action gives an intent, and navigation takes its destination.

use super::announced::Announced;
use super::shared::{Claims, Outbox};
use crate::actions::{ActionState, Activity, Friends, Outcome, Resources};
use crate::agent::{Agent, Soldier};
use crate::base::geometry::stagger;
use crate::base::ids::after;
use crate::base::random;
use crate::command::{CheckIn, CommandState, Comms, Gunfire, Proposals};
use crate::decision::{Arbiter, Chores, Controller, Facts, TaskKind};
use crate::hunt::Hunter;
use crate::navigation::{Navigation, PathSources};
use crate::objectives::{Directives, Mission};
use crate::perception::Word;
use crate::perception::{Perception, Stimulus};
use crate::positions::Positions;
use crate::{Callout, Circumstance, Rules, State};
use crate::{Event, OrderFailure, Pose, Settings, Time, UnitEvent, UnitId};

pub struct Pipeline {
    pub perception: Perception,
    pub navigation: Navigation,
    pub positions: Positions,
    pub hunter: Hunter,
    pub mission: Mission,
    pub command: CommandState,
    pub arbiter: Arbiter,
    pub actions: ActionState,
    pub announced: Announced,
    pub rng: fastrand::Rng,
    pub next_think: Time,
    pub thought_at: Time,
}

/// Borrows the facts field by field, so that the arbiter or the actions can be changed meanwhile.
macro_rules! facts {
    ($pipeline:expr, $me:expr) => {
        Facts {
            me: $me,
            perception: &$pipeline.perception,
            navigator: $pipeline.navigation.navigator(),
            is_crowded: $pipeline.navigation.is_crowded($me.now),
            mission: &$pipeline.mission,
            morale: $pipeline.command.morale(),
            team: $pipeline.command.team(),
            has_cover: $pipeline.actions.cover_spot().is_some(),
        }
    };
}

impl Pipeline {
    pub fn new(soldier: &Soldier, post: Pose, settings: &Settings, now: Time) -> Self {
        let (phase, profile) = (stagger(soldier.serial), &soldier.spec.profile);
        Self {
            perception: Perception::new(profile, phase, now),
            navigation: Navigation::new(soldier.pose.facing, phase, now),
            positions: Positions::default(),
            hunter: Hunter::default(),
            mission: Mission::new(post, soldier.spec.objective),
            command: CommandState::new(soldier, after(phase * profile.check_in_interval, now)),
            arbiter: Arbiter::default(),
            actions: ActionState::default(),
            announced: Announced::new(soldier.spec.rank),
            rng: random::stream(settings.seed, soldier.serial),
            next_think: after(phase * settings.think_interval, now),
            thought_at: 0.0,
        }
    }

    pub fn facts<'a>(&'a self, me: Agent<'a>) -> Facts<'a> {
        facts!(self, me)
    }

    /// Deals with everything that he has perceived or been sent since the last step.
    pub fn take_in_news(&mut self, me: Agent, outbox: &mut Outbox) {
        for percept in self.perception.take_percepts() {
            let route = self.navigation.navigator().places_ahead(me.position());
            if let Some(stimulus) =
                self.perception
                    .interpret(me, percept, route, &mut outbox.events)
            {
                self.react(me, stimulus, outbox);
            }
        }
        for mail in self.command.take_mail() {
            mail.cleared()
                .into_iter()
                .for_each(|cleared| self.hunter.learn(cleared));
            let proposals = self.comms(me, outbox).read(mail);
            self.weigh(me, proposals);
        }
    }

    pub fn check_in(
        &mut self,
        me: Agent,
        calls: &[CheckIn],
        gunfire: &[Gunfire],
        outbox: &mut Outbox,
    ) {
        self.comms(me, outbox).hear_check_ins(calls, gunfire);
        for call in calls {
            self.navigation.hear_of(call.blockages(), me.now);
        }
        self.hunter.hear(
            calls
                .iter()
                .filter_map(CheckIn::search_news)
                .filter(|&(unit, ..)| unit != me.id),
        );
        if self.actions.intent().activity == Activity::AtPost
            && let Some(post) = self.command.team().closer_post(me, self.mission.post())
        {
            self.mission.set_post(post);
        }
        let outlook = (me.is_officer() || self.mission.directives.plan.is_some())
            .then(|| self.arbiter.outlook(&facts!(self, me)));
        let proposals =
            self.comms(me, outbox)
                .agree_plan(calls, gunfire, outlook.unwrap_or_default());
        self.weigh(me, proposals);
    }

    /// Settles what he does until his next think, and sets him doing it.
    pub fn think(&mut self, me: Agent, claims: &mut Claims, outbox: &mut Outbox) {
        if me.soldier.is_stunned(me.now) {
            // Time works on what he knows, but he does nothing about it.
            self.perception.review(me, &mut outbox.events);
        } else if me.soldier.is_active() {
            self.review(me, outbox);
        } else {
            self.perception.stop_looking(me, &mut outbox.events);
        }
        self.positions.forget_old(me);
        self.act(me, claims, outbox);
        self.actions.settle(
            &facts!(self, me),
            self.arbiter.focus(me.now),
            &mut claims.reservations,
            &mut self.rng,
        );

        let post = self.arbiter.pursuit().map(|_| self.mission.post().position);
        self.navigation.fight_from(me, post);
        let intent = self.actions.intent();
        let sources = PathSources {
            shared: &mut claims.paths,
            queries: &mut outbox.queries,
            rng: &mut self.rng,
        };
        (self.navigation).head_for(
            me,
            intent.destination,
            intent.is_paused(),
            &claims.links,
            sources,
            &mut outbox.events,
        );

        let announced = self
            .announced
            .update(&facts!(self, me), &self.arbiter, &self.actions);
        let changes = std::mem::replace(&mut self.announced, announced).changes_to(announced);
        outbox
            .events
            .extend(changes.map(|event| Event::Unit(me.id, event)));
        self.thought_at = me.now;
    }

    /// The attack, the warning or the throw that is due in this step, if any.
    pub fn fire(&mut self, me: Agent, delta: f32, friends: &impl Friends) -> Option<UnitEvent> {
        let facts = facts!(self, me);
        self.actions.track_target(&facts);
        self.actions.fire(&facts, delta, friends, &mut self.rng)
    }

    pub fn comms<'a>(&'a mut self, me: Agent<'a>, outbox: &'a mut Outbox) -> Comms<'a> {
        let job = self.arbiter.job(&self.mission, facts!(self, me).rules());
        (self.command).comms(
            me,
            job,
            &mut self.perception,
            &mut outbox.radio,
            &mut outbox.events,
        )
    }

    /// What he knew and meant to do dies with him.
    pub fn die(&mut self, me: Agent, outbox: &mut Outbox) {
        self.perception.stop_looking(me, &mut outbox.events);
        self.perception.forget_everything();
        self.fall_short(me.id, OrderFailure::Fallen, &mut outbox.events);
        self.mission.set_order(None);
        (self.mission.directives, self.positions) = (Directives::default(), Positions::default());
        self.arbiter.chores.end(me, false, &mut outbox.events);
        self.arbiter.chores = Chores::default();
        self.command.die();
        self.actions.die();
    }

    /// Tells the game, once, why he has not got where it sent him.
    pub fn fall_short(&mut self, id: UnitId, failure: OrderFailure, events: &mut Vec<Event>) {
        if self.mission.fall_short(failure) {
            events.push(Event::Unit(id, UnitEvent::OrderFailed(failure)));
        }
    }

    fn react(&mut self, me: Agent, stimulus: Stimulus, outbox: &mut Outbox) {
        match stimulus {
            Stimulus::Shot { is_hit: true, .. } => {
                self.actions.flinch(&facts!(self, me), &mut self.rng)
            }
            // These cannot wait for his next think.
            Stimulus::Hazard(_)
            | Stimulus::Word(Word::Hazard(_))
            | Stimulus::AllyDead { fire: Some(_), .. } => self.next_think = me.now,
            _ => {}
        }
        if let Some(report) = stimulus.own_report(me) {
            let prompt = self
                .arbiter
                .pursuit()
                .filter(|_| self.arbiter.controller() == Controller::Pursuit);
            outbox.casebook.note(
                me,
                &report,
                prompt.map(|it| &it.report),
                self.circumstance(),
            );
        }
        self.arbiter
            .chores
            .note(me, &stimulus, self.command.is_radio_working());
        let proposals = self.comms(me, outbox).react(stimulus);
        self.weigh(me, proposals);
    }

    fn circumstance(&self) -> Circumstance {
        match self
            .arbiter
            .pursuit()
            .filter(|_| self.arbiter.controller() == Controller::Pursuit)
        {
            None => Circumstance::Routine,
            Some(_) if self.actions.intent().activity == Activity::Opening => Circumstance::Opening,
            Some(pursuit) if pursuit.hunt.is_some() => Circumstance::Hunting,
            Some(pursuit) if pursuit.is_searching => Circumstance::Searching,
            Some(_) => Circumstance::Responding,
        }
    }

    fn weigh(&mut self, me: Agent, proposals: Proposals) {
        for proposal in proposals {
            self.arbiter
                .weigh(proposal, &facts!(self, me), &mut self.rng);
        }
    }

    /// Ages his beliefs, updates his morale, reviews his pursuit and runs an officer's duties.
    fn review(&mut self, me: Agent, outbox: &mut Outbox) {
        for stimulus in self.perception.review(me, &mut outbox.events) {
            self.react(me, stimulus, outbox);
        }
        let may_break = me.profile.breaking_aggression > 0.0
            && !self.mission.is_committed()
            && self.perception.rules(me.soldier, me.now) == Rules::Free;
        self.command
            .update_morale(me, self.perception.beliefs(), may_break);
        self.arbiter.review(&facts!(self, me));
        let proposals = self.comms(me, outbox).attend_to_duties();
        self.weigh(me, proposals);
    }

    fn act(&mut self, me: Agent, claims: &mut Claims, outbox: &mut Outbox) {
        let task = self.arbiter.choose(
            &facts!(self, me),
            &mut claims.bookings,
            &mut self.rng,
            &mut outbox.events,
        );
        match self.arbiter.pursuit().map(|it| (it, it.trail(me.profile))) {
            Some((pursuit, Some((lost, reach)))) => {
                self.hunter
                    .follow(me, lost, &pursuit.report, reach, &mut claims.atlas)
            }
            // He is off after a sign of the man, and will come back to his search.
            Some((pursuit, None)) if pursuit.report.confirmed && !pursuit.report.is_sighting() => {
                self.hunter.keep(me, &mut claims.atlas)
            }
            _ => self.hunter.give_up(),
        }
        self.navigation
            .shun(self.arbiter.deterrents(&facts!(self, me)));
        if matches!(task.kind, TaskKind::Surrender) && self.announced.state != State::Surrendered {
            self.comms(me, outbox)
                .call_out(Callout::Surrender, me.position());
        }
        if self.arbiter.behavior(&self.mission).is_none() {
            self.mission.directives.drop_steering();
        }
        let cue = if let TaskKind::PlayRole = task.kind {
            self.mission
                .play_role(me, &claims.objectives, &mut outbox.events)
        } else {
            self.mission.leave_role(me, &mut outbox.events);
            None
        };
        let resources = Resources {
            march: claims.marches.of(me),
            objectives: &claims.objectives,
            cue,
            reservations: &claims.reservations,
            map: self.hunter.map(&claims.atlas),
            positions: &mut self.positions,
            queries: &mut outbox.queries,
            rng: &mut self.rng,
        };
        for outcome in self.actions.perform(
            task,
            facts!(self, me),
            self.arbiter.focus(me.now),
            resources,
        ) {
            self.hand_back(me, outcome, claims, outbox);
        }
    }

    /// Tells an action's outcome to the layer that keeps track of it.
    fn hand_back(&mut self, me: Agent, outcome: Outcome, claims: &mut Claims, outbox: &mut Outbox) {
        match outcome {
            Outcome::SearchBegan => self.arbiter.begin_search(),
            Outcome::SearchEnded => {
                if let Some(cause) = self.arbiter.pursuit().map(|it| it.cause) {
                    self.comms(me, outbox).report_all_clear(cause);
                }
                self.arbiter.end_pursuit();
            }
            Outcome::Searched { is_sector_clear } => {
                if let Some(cleared) = self.hunter.news(me) {
                    self.comms(me, outbox)
                        .report_searched(cleared, is_sector_clear);
                }
            }
            Outcome::AtChore => {
                let done = self
                    .arbiter
                    .chores
                    .work(me, &mut claims.bookings, &mut outbox.events);
                outbox
                    .finished_chores
                    .extend(done.map(|chore| (me.id, chore)));
            }
            Outcome::ChoreOutOfReach => self.arbiter.chores.abandon(me, &mut outbox.events),
            Outcome::TrailCold(enemy) => self.perception.mark_cold(enemy),
            Outcome::Obstructed(obstacle) => {
                let report = self
                    .perception
                    .beliefs()
                    .of(obstacle)
                    .map(|contact| contact.report.clone());
                if let Some(menace) =
                    report.and_then(|report| self.perception.mark_menacing(report))
                {
                    self.react(me, menace, outbox);
                }
            }
            Outcome::GaveUpOnEnemy => self.mission.give_up_on_enemy(me),
            Outcome::PassedWaypoint => self.mission.pass_waypoint(),
            Outcome::StoppedInCover => self.mission.note_cover_stop(me),
            Outcome::Arrived => {
                if self.mission.arrive() {
                    outbox
                        .events
                        .push(Event::Unit(me.id, UnitEvent::OrderCompleted));
                }
            }
            Outcome::FellShort(failure) => self.fall_short(me.id, failure, &mut outbox.events),
            Outcome::ReachedWaypoint { index, position } => {
                (outbox.events).push(Event::Unit(
                    me.id,
                    UnitEvent::WaypointReached { index, position },
                ));
            }
            Outcome::TracedFire => self.perception.end_incoming_fire(),
            Outcome::Besieged(choke) => {
                let is_first = self.arbiter.pursuit().is_some_and(|it| it.siege.is_none());
                self.arbiter.besiege(choke, me.now);
                if let Some(choke) = choke.filter(|_| is_first) {
                    self.comms(me, outbox).call_out(Callout::HoldBack, choke);
                }
            }
            Outcome::WatchedChoke(choke) => self.perception.watch_choke(choke, me.now),
            Outcome::MetChoke(choke) => self.arbiter.go_round(choke),
            Outcome::BeganReload(until) => self.comms(me, outbox).ask_for_cover(until),
            Outcome::WarnedOfGrenade(blast) => self.comms(me, outbox).warn_of_grenade(blast),
            Outcome::TookPlace => self.command.take_place(),
            Outcome::FoundHelp(helper) => self.comms(me, outbox).tell(helper),
            Outcome::Calmed => self.arbiter.end_pursuit(),
            Outcome::AtMark { has_turned } => {
                let elapsed = me.since(self.thought_at);
                (self.mission).perform_step(
                    me,
                    elapsed,
                    has_turned,
                    &mut claims.objectives,
                    &mut outbox.events,
                );
            }
            Outcome::AwayFromMark => self.mission.leave_mark(me, &mut outbox.events),
        }
    }
}
