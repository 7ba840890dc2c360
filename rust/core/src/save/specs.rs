//! How what the level gives moves with the ground. None of it is saved.

use super::{Carrier, Carry, carried, carry_field, placeless};
use crate::{
    BodySpec, Doctrine, Formation, ObjectiveKind, ObjectiveSpec, PathQuery, Role, Rules, Shape,
    SightQuery, TriggerSpec, UnitSpec, Zone,
};

carried! {
    UnitSpec {
        name, rank, body, faction, profile, route, objective, objective_route @ Place,
        stay_at_post, succession_priority, radio_enabled, navigation_layers, enabled, doctrine,
    }
    Doctrine { rules, zone, formation, pace, crouches, markers @ Place }
    ObjectiveSpec { name, position @ Place, kind, next }
    TriggerSpec { zones, faction, primary, secondaries, anchors, keep_progress, disabled }
    SightQuery { ticket, lines, target, floor }
    PathQuery { ticket, unit, from @ Place, to @ Place, layers }
}

placeless! { BodySpec, Formation, Role, Rules, Shape }

impl Carry for ObjectiveKind {
    fn carry(&mut self, carrier: &mut Carrier) {
        match self {
            Self::Place | Self::Destroy(_) => {}
            Self::Trigger(trigger) => carry_field!(trigger, carrier),
        }
    }
}

/// It goes with the last place listed before it, since its own middle may be far above the floor.
impl Carry for Zone {
    fn carry(&mut self, carrier: &mut Carrier) {
        let Self { from_world, shape } = self;
        carry_field!(shape, carrier);
        if let Some(shift) = carrier.last_shift() {
            *from_world *= shift.reversed().transform();
        }
    }
}
