//! Radio discipline: what is worth saying again, and how much can be said at once.

use crate::base::ids::since;
use crate::perception::Report;
use crate::{Source, Time};

/// A rumour about one place is repeated this many times less often than a sighting.
const RUMOUR_PAUSE: f32 = 4.0;
/// Keeps a refresh that was sent on the second from being one step early.
const MARGIN: f32 = 0.05;
const MEMORY_TIME: f32 = 60.0;
const MOST_REMEMBERED: usize = 16;
/// No more enemies than this are called out in one interval. In a battle there are hundreds.
const MOST_ENEMIES: usize = 3;

/// Lets each observation through once, and each matter no more often than its interval.
#[derive(Default)]
pub struct Throttle {
    pub(super) passed: Vec<(Report, Time)>,
}

impl Throttle {
    pub fn admit(&mut self, report: &Report, interval: f32, now: Time) -> bool {
        self.passed
            .retain(|&(_, time)| since(time, now) < MEMORY_TIME.max(interval));
        let is_fresh_rumour =
            |last: &Report| last.witness != report.witness && report.source == Source::Glimpse;
        let blocks = |(last, time): &(Report, Time)| {
            let pause = if report.confirmed {
                interval
            } else {
                interval * RUMOUR_PAUSE
            };
            let outranks = (report.confirmed, report.is_grave())
                > (last.confirmed, last.is_grave())
                || (!last.confirmed && is_fresh_rumour(last));
            let too_soon = since(*time, now) < pause - MARGIN || report.time <= last.time;
            last.same_matter(report) && !outranks && too_soon
        };
        let is_recent_enemy = |(last, time): &&(Report, Time)| {
            last.confirmed && since(*time, now) < interval - MARGIN
        };
        let is_busy =
            report.confirmed && self.passed.iter().filter(is_recent_enemy).count() >= MOST_ENEMIES;
        if is_busy || self.passed.iter().any(blocks) {
            return false;
        }
        self.passed
            .retain(|(last, _)| last.body() != report.body() || !last.same_matter(report));
        self.passed
            .drain(..self.passed.len().saturating_sub(MOST_REMEMBERED - 1));
        self.passed.push((report.clone(), now));
        true
    }
}
