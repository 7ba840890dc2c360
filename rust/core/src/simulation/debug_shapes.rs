//! What soldiers know and mean to do, as lines and labels that any engine can draw.

use glam::Vec3;

use super::unit::{Unit, Units};
use crate::agent::{Agent, Common};
use crate::base::geometry::{right_of, turned};
use crate::command::Radio;
use crate::hunt::Atlas;
use crate::positions::Verdict;
use crate::{State, UnitId};

/// Red, green, blue and opacity, from 0 to 1.
pub type Colour = [f32; 4];

const GREEN: Colour = [0.45, 0.85, 0.5, 1.0];
const YELLOW: Colour = [1.0, 0.85, 0.3, 1.0];
const ORANGE: Colour = [1.0, 0.55, 0.2, 1.0];
const RED: Colour = [1.0, 0.3, 0.3, 1.0];
const BLUE: Colour = [0.4, 0.7, 1.0, 1.0];
const VIOLET: Colour = [0.8, 0.55, 1.0, 1.0];
const CYAN: Colour = [0.35, 0.95, 0.95, 1.0];
const GREY: Colour = [0.65, 0.65, 0.65, 1.0];
/// Keeps marks on the ground from flickering into it.
const LIFT: Vec3 = Vec3::new(0.0, 0.1, 0.0);
const DEGREES_PER_CHORD: f32 = 15.0;
const FAINTEST_CHANCE: f32 = 0.1;

/// One thing to draw.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant's help covers its fields")]
pub enum DebugShape {
    /// A straight line.
    Line {
        from: Vec3,
        to: Vec3,
        colour: Colour,
    },
    /// Plain text, which may have several lines.
    Label {
        position: Vec3,
        text: String,
        colour: Colour,
    },
}

/// Which things to draw: any of these bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DebugLayers(pub u32);

impl DebugLayers {
    /// Each unit's name and state.
    pub const STATE: Self = Self(1);
    /// His awareness and sight meter.
    pub const AWARENESS: Self = Self(1 << 1);
    /// His focused and peripheral cones.
    pub const CONES: Self = Self(1 << 2);
    /// His path, his zone and the ground that is forbidden to him.
    pub const PATHS: Self = Self(1 << 3);
    /// Where he believes enemies, noises and dangers are, and where a lost enemy may be.
    pub const BELIEFS: Self = Self(1 << 4);
    /// Messages in the air.
    pub const RADIO: Self = Self(1 << 5);
    /// His squad's centre.
    pub const COHESION: Self = Self(1 << 6);
    /// The cover he has reserved, and the spots of his latest position queries.
    pub const COVER: Self = Self(1 << 7);
    /// His slot, post and tether, and the fixture that he is bound for.
    pub const SLOTS: Self = Self(1 << 8);
    /// Every layer.
    pub const ALL: Self = Self((Self::SLOTS.0 << 1) - 1);

    fn has(self, layer: Self) -> bool {
        self.0 & layer.0 != 0
    }
}

type Drawing = fn(&mut Sketch, &Unit);

pub fn draw(
    units: &Units,
    radio: &Radio,
    atlas: &Atlas,
    common: &Common,
    layers: DebugLayers,
) -> Vec<DebugShape> {
    const DRAWINGS: [(DebugLayers, Drawing); 11] = [
        (DebugLayers::BELIEFS, Sketch::covering_fire),
        (DebugLayers::BELIEFS, Sketch::dangers),
        (DebugLayers::CONES, Sketch::cones),
        (DebugLayers::CONES, Sketch::view_height),
        (DebugLayers::PATHS, Sketch::path),
        (DebugLayers::PATHS, Sketch::links),
        (DebugLayers::BELIEFS, Sketch::beliefs),
        (DebugLayers::COHESION, Sketch::centre),
        (DebugLayers::COVER, Sketch::cover),
        (DebugLayers::COVER, Sketch::positions),
        (DebugLayers::SLOTS, Sketch::slot),
    ];
    let mut sketch = Sketch::default();
    let (mut bounded, mut mapped) = (Vec::new(), Vec::new());
    for (id, unit) in units.iter().filter(|(_, unit)| unit.soldier.is_afield()) {
        let me = Agent::new(id, &unit.soldier, common);
        let limits = (me.doctrine().zone, me.faction());
        if layers.has(DebugLayers::PATHS) && !bounded.contains(&limits) {
            bounded.push(limits);
            sketch.bounds(me);
        }
        if layers.has(DebugLayers::BELIEFS)
            && !mapped.contains(&me.faction())
            && let Some(chances) = unit.pipeline.hunter.chances(me, atlas)
        {
            mapped.push(me.faction());
            sketch.whereabouts(&chances);
        }
        if let Some(chore) = unit
            .pipeline
            .arbiter
            .chores
            .current()
            .filter(|_| layers.has(DebugLayers::SLOTS))
        {
            sketch.circle(chore.pose.position, 0.4, VIOLET);
            sketch.line(
                me.position() + LIFT,
                chore.pose.position + LIFT,
                faded(VIOLET, 0.5),
            );
        }
        sketch.caption(unit, layers);
        for (_, drawing) in DRAWINGS.iter().filter(|&&(layer, _)| layers.has(layer)) {
            drawing(&mut sketch, unit);
        }
    }
    let on_map = |id: UnitId| {
        units
            .get(id)
            .filter(|unit| unit.soldier.spec.body.is_some())
    };
    for (sender, receiver, share) in radio
        .progress(common.now)
        .filter(|_| layers.has(DebugLayers::RADIO))
    {
        if let Some((from, to)) = on_map(sender).zip(on_map(receiver)) {
            sketch.message(head_of(from), head_of(to), share);
        }
    }
    sketch.shapes
}

fn head_of(unit: &Unit) -> Vec3 {
    unit.soldier.pose.position + Vec3::Y * unit.soldier.spec.profile.height
}

/// Why a man in a fight is not firing.
fn weapon_note(unit: &Unit) -> &'static str {
    let weapon = unit.pipeline.actions.weapon();
    if weapon.magazine().is_reloading() {
        ", reloading"
    } else if weapon.awaits_turn() {
        ", awaits his turn"
    } else {
        ""
    }
}

fn colour_of(state: State) -> Colour {
    match state {
        State::Patrol => GREEN,
        State::Investigate | State::Search => YELLOW,
        State::Engage => ORANGE,
        State::Attack => RED,
        State::Objective => BLUE,
        State::Flee | State::Surrendered => CYAN,
        State::Behavior => VIOLET,
        State::Dead | State::KnockedOut | State::Stunned => GREY,
    }
}

fn faded([red, green, blue, _]: Colour, opacity: f32) -> Colour {
    [red, green, blue, opacity]
}

#[derive(Default)]
struct Sketch {
    shapes: Vec<DebugShape>,
}

impl Sketch {
    fn caption(&mut self, unit: &Unit, layers: DebugLayers) {
        let (announced, mut lines) = (&unit.pipeline.announced, Vec::new());
        if layers.has(DebugLayers::STATE) {
            let panic = if announced.panicked { ", panic" } else { "" };
            let behavior = unit.pipeline.arbiter.behavior(&unit.pipeline.mission);
            let script = behavior.map_or(String::new(), |it| format!(" ({})", it.claim.name));
            lines.push(format!(
                "{}: {:?}{script}{panic}{}",
                unit.soldier.spec.name,
                announced.state,
                weapon_note(unit)
            ));
        }
        if layers.has(DebugLayers::AWARENESS) {
            lines.push(format!(
                "aware {:.2}  meter {:.2}",
                unit.pipeline.perception.awareness(),
                unit.pipeline.perception.detection()
            ));
        }
        if !lines.is_empty() {
            self.label(
                head_of(unit) + Vec3::Y / 2.0,
                lines.join("\n"),
                colour_of(announced.state),
            );
        }
    }

    fn cones(&mut self, unit: &Unit) {
        let (profile, colour) = (
            &unit.soldier.spec.profile,
            colour_of(unit.pipeline.announced.state),
        );
        let (apex, facing) = (unit.soldier.pose.position + LIFT, unit.soldier.eye_facing());
        let peripheral_range = profile.sight_range * profile.peripheral_acuity;
        for (range, degrees, opacity) in [
            (profile.sight_range, profile.focus_angle_degrees, 0.6),
            (peripheral_range, profile.peripheral_angle_degrees, 0.3),
        ] {
            let colour = faded(colour, opacity);
            self.arc(apex, facing * range, degrees, colour);
            for side in [-0.5, 0.5] {
                self.line(
                    apex,
                    apex + turned(facing * range, side * degrees.to_radians()),
                    colour,
                );
            }
        }
    }

    /// The height of his view, as an upright wedge from his eye.
    fn view_height(&mut self, unit: &Unit) {
        let (eye, profile) = (unit.eye_pose(), &unit.soldier.spec.profile);
        let up = right_of(unit.soldier.eye_facing()).cross(eye.facing);
        let (sin, cos) = libm::sincosf(profile.vertical_angle_degrees.to_radians() / 2.0);
        for edge in [eye.facing * cos + up * sin, eye.facing * cos - up * sin] {
            self.line(
                eye.position,
                eye.position + edge * 2.0,
                faded(colour_of(unit.pipeline.announced.state), 0.6),
            );
        }
    }

    fn path(&mut self, unit: &Unit) {
        if unit.pipeline.navigation.navigator().destination().is_some() {
            for (from, to) in unit
                .pipeline
                .navigation
                .navigator()
                .stretches_ahead(unit.soldier.pose.position)
            {
                self.line(from + LIFT, to + LIFT, BLUE);
            }
        }
    }

    /// The link that he waits for or is on, and the ways that he believes to be blocked.
    fn links(&mut self, unit: &Unit) {
        let navigator = unit.pipeline.navigation.navigator();
        if let Some(crossing) = navigator.crossing() {
            let (entry, exit) = crossing.ends();
            let colour = if crossing.stage().is_queueing() {
                YELLOW
            } else {
                GREEN
            };
            self.line(entry + 2.0 * LIFT, exit + 2.0 * LIFT, colour);
        }
        for (from, to) in navigator.blockages().iter().map(|it| it.ends()) {
            self.line(from + 3.0 * LIFT, to + 3.0 * LIFT, RED);
        }
    }

    fn beliefs(&mut self, unit: &Unit) {
        for report in unit
            .pipeline
            .perception
            .beliefs()
            .contacts()
            .map(|contact| &contact.report)
        {
            let colour = if report.confirmed { RED } else { YELLOW };
            self.line(head_of(unit), report.position + LIFT, faded(colour, 0.35));
            self.circle(report.position, 0.5, colour);
        }
    }

    /// The place that he fires at to keep heads down.
    fn covering_fire(&mut self, unit: &Unit) {
        if let Some((_, place)) = unit.pipeline.actions.intent().suppresses {
            self.line(head_of(unit), place, ORANGE);
        }
    }

    /// A diamond for each cell where a lost enemy may be, larger where he is likelier. One man's
    /// map is drawn for each side, since more could not be told apart.
    fn whereabouts(&mut self, chances: &[(Vec3, f32)]) {
        for &(place, chance) in chances
            .iter()
            .filter(|(_, chance)| *chance > FAINTEST_CHANCE)
        {
            let corners = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z, Vec3::X]
                .map(|it| place + LIFT + it * chance.sqrt() * 0.8);
            for side in corners.windows(2) {
                self.line(side[0], side[1], faded(ORANGE, 0.4 + 0.6 * chance));
            }
        }
    }

    /// A cross for each ally who was hit, and a ring round the ground that he keeps off.
    fn dangers(&mut self, unit: &Unit) {
        for loss in unit.pipeline.perception.dangers().casualties.known() {
            let (at, colour) = (loss.position + LIFT, if loss.fell { RED } else { ORANGE });
            for arm in [Vec3::new(0.3, 0.0, 0.3), Vec3::new(0.3, 0.0, -0.3)] {
                self.line(at - arm, at + arm, colour);
            }
        }
        for deterrent in unit.pipeline.navigation.navigator().deterrents() {
            self.circle(deterrent.centre, deterrent.radius, RED);
        }
    }

    fn centre(&mut self, unit: &Unit) {
        if let Some(centre) = unit.pipeline.command.team().centre {
            let colour = faded(
                VIOLET,
                if unit.pipeline.command.team().closing {
                    1.0
                } else {
                    0.4
                },
            );
            self.line(unit.soldier.pose.position + LIFT, centre + LIFT, colour);
            self.circle(centre, 0.25, VIOLET);
        }
    }

    fn cover(&mut self, unit: &Unit) {
        if let Some(spot) = unit.pipeline.actions.cover_spot() {
            self.circle(spot, unit.soldier.spec.profile.personal_radius, CYAN);
            self.line(
                unit.soldier.pose.position + LIFT,
                spot + LIFT,
                faded(CYAN, 0.5),
            );
        }
    }

    fn bounds(&mut self, me: Agent) {
        let height = me.position().y;
        for (from, to) in me.bounds().into_iter().flat_map(|it| it.edges(height)) {
            self.line(from + LIFT, to + LIFT, ORANGE);
        }
    }

    /// Red has failed a test, grey was never measured, and the green ones are numbered from the best.
    fn positions(&mut self, unit: &Unit) {
        for inquiry in unit.pipeline.positions.inquiries() {
            for trial in &inquiry.trials {
                let colour = match trial.verdict {
                    Verdict::Passed => GREEN,
                    Verdict::Failed => faded(RED, 0.6),
                    _ => faded(GREY, 0.6),
                };
                self.circle(trial.spot, 0.25, colour);
            }
            for (spot, place) in inquiry.results().into_iter().zip(1..) {
                self.label(spot + 5.0 * LIFT, format!("{place}"), GREEN);
            }
        }
    }

    fn slot(&mut self, unit: &Unit) {
        let Some((duty, slot)) = unit
            .pipeline
            .mission
            .duty()
            .and_then(|duty| Some((duty, duty.slot?)))
        else {
            return;
        };
        self.circle(duty.post, 0.6, ORANGE);
        self.label(duty.post + LIFT, format!("slot {slot}"), ORANGE);
        self.line(
            unit.soldier.pose.position + LIFT,
            duty.post + LIFT,
            faded(ORANGE, 0.5),
        );
        if duty.may_fight && duty.tether > 0.0 {
            self.circle(duty.post, duty.tether, faded(ORANGE, 0.25));
        }
    }

    /// A faint line with an arrowhead that travels along it.
    fn message(&mut self, from: Vec3, to: Vec3, share: f32) {
        let (tip, back) = (from.lerp(to, share), (from - to).normalize_or_zero() * 0.6);
        self.line(from, to, faded(CYAN, 0.3));
        for side in [-0.5, 0.5] {
            self.line(tip, tip + back + right_of(back) * side, CYAN);
        }
    }

    fn circle(&mut self, centre: Vec3, radius: f32, colour: Colour) {
        self.arc(centre + LIFT, Vec3::X * radius, 360.0, colour);
    }

    fn arc(&mut self, centre: Vec3, middle: Vec3, degrees: f32, colour: Colour) {
        let chords = (degrees / DEGREES_PER_CHORD).ceil();
        let point = |index: u32| {
            centre + turned(middle, (index as f32 / chords - 0.5) * degrees.to_radians())
        };
        for index in 0..chords as u32 {
            self.line(point(index), point(index + 1), colour);
        }
    }

    fn line(&mut self, from: Vec3, to: Vec3, colour: Colour) {
        self.shapes.push(DebugShape::Line { from, to, colour });
    }

    fn label(&mut self, position: Vec3, text: String, colour: Colour) {
        self.shapes.push(DebugShape::Label {
            position,
            text,
            colour,
        });
    }
}
