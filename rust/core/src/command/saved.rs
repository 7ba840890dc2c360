//! How the radio, morale and plans are saved.

use super::Resolve;
use super::impostors::Doubts;
use super::inbox::Inbox;
use super::message::{Ask, Content, Message, News, Status, Workload};
use super::plans::Briefing;
use super::radio::Transmission;
use super::throttle::Throttle;
use super::{Cause, CommandState, Mail, Morale, Part, Radio, Tasking, Team};
use crate::base::ids::SquadId;
use crate::organisation::Chart;
use crate::save::{Reader, Saved, Writer, carried, choice, part, placeless, record, schema};

part! {
    CommandState {
        lasting { inbox: inbox, morale: morale }
        working { radio_working: radio_working, team: team }
        parts { officer }
        // It lasts only to the end of his turn.
        unsaved { is_promoted }
    }
}

record! {
    Transmission { message, due, failed }
    Message { serial, sender, receiver, sender_position @ Place, duration, climbs, content, casualties, is_forged }
    Doubts { voices, unproven }
    News { report, ask }
    Tasking { ordinal, via @ Place }
    Status { workload, committed, strength, declines, has_lost_him }
    Inbox { mail, recent, dead_officers }
    Throttle { passed }
    Morale { aggression, hiding, stealth, is_timid, odds, losses, leader_lost, commander_lost, resolve }
    Team {
        centre @ Place, closing, part, shouted_at, won_at, briefing, mates, places @ Place,
        allies_fighting, next_check_in, covers_until, besiegers,
    }
    Briefing { plan, since, roster, flank @ Place, mark, is_imposed, roles }
    Part { plan, role, since, flank @ Place, mark, is_imposed, place @ Place, is_in_place }
}

choice! {
    Content {
        StatusRequest,
        Ok(status),
        Sighting(news),
        EnemyDead(body),
        MemberMissing(unit, news),
        MemberDead(unit, news),
        LeaderDead(unit, news),
        AllClear,
        Resume(matter),
        Promotion(heir), Danger, CommanderDead(commander),
        Hunt(order),
        Searched { cleared, is_sector_clear },
    }
    Ask { Nothing, Help, Go(tasking) }
    Resolve { Steady, Routed, Surrendered }
    Workload { Idle, Checking, Fighting }
    Mail { Received(message), Unacknowledged(message) }
    Cause as Origin { Gunfire as Fight, Hunch, Told as Order, Contact }
}

carried! {
Radio { air, shouts, cries, nets, sent, jammers, stolen, shut_out } }

// The game says in each frame where these are.
placeless! { crate::Jammer, crate::StolenRadio }

/// The format keeps shouts with the world, and each squad's net with its march.
impl Radio {
    pub fn save(&self, game: &mut schema::Game, chart: &Chart, writer: &mut Writer) {
        let Self {
            air,
            shouts,
            cries,
            nets,
            sent,
            jammers: _,
            stolen: _,
            shut_out,
        } = self;
        game.radio = schema::Radio {
            air: air.save(writer),
            sent: *sent,
            shut_out: shut_out.save(writer),
        };
        game.world.shouts = shouts.save(writer);
        game.world.cries = cries.save(writer);
        for (squad, net) in nets
            .iter()
            .filter(|&(squad, _)| chart.squad(squad).is_some())
        {
            game.marches.entry(squad.save(writer)).or_default().net = net.save(writer);
        }
    }

    pub fn restore(&mut self, game: &schema::Game, chart: &Chart, reader: &mut Reader) {
        (self.air, self.sent) = (reader.load(game.radio.air.clone()), game.radio.sent);
        self.shouts = reader.load(game.world.shouts.clone());
        self.cries = reader.load(game.world.cries.clone());
        self.shut_out = reader.load(game.radio.shut_out.clone());
        self.nets.clear();
        for (name, march) in &game.marches {
            let squad: SquadId = reader.load(name.clone());
            if chart.squad(squad).is_some() {
                self.nets.insert(squad, reader.load(march.net.clone()));
            }
        }
    }
}
