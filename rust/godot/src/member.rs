//! How the layers below the classes read one of our nodes, without knowing its class.

use std::sync::{Arc, Mutex, PoisonError};

use godot::prelude::*;

use crate::figure::Figure;
use crate::property::Revision;
use crate::settings::{Config, Life};

/// A node that joins the world that it is in.
pub trait Member {
    fn state(&self) -> &MemberState;

    /// A copy of its properties, so that nothing stays borrowed while a world acts on them.
    fn config(&self) -> Config;
}

/// What a member and its world both use.
#[derive(Default)]
pub struct MemberState {
    revision: Revision,
    /// Kept on the node, so that a corpse that leaves the tree comes back a corpse.
    life: Mutex<Life>,
    /// A rank's place in a crowd.
    figure: Mutex<Option<Arc<Figure>>>,
}

impl MemberState {
    pub fn revision(&self) -> &Revision {
        &self.revision
    }

    pub fn life(&self) -> Life {
        *self.life.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn join_crowd(&self, figure: Arc<Figure>) {
        *self.figure.lock().unwrap_or_else(PoisonError::into_inner) = Some(figure);
        self.revision.bump();
    }

    /// Changes the node alone. Its world is not told.
    pub fn set_life(&self, life: Life) {
        *self.life.lock().unwrap_or_else(PoisonError::into_inner) = life;
    }
}

pub fn config_of(node: &Gd<Node>) -> Option<Config> {
    let member = node.clone().try_dynify::<dyn Member>().ok()?;
    Some(member.dyn_bind().config())
}

/// A rank's place in a crowd that still exists.
pub fn figure_of(node: &Gd<Node>) -> Option<Arc<Figure>> {
    let figure = with_state(node, |state| {
        state
            .figure
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    });
    figure?.filter(|figure| figure.crowd.lookup_validity())
}

pub fn with_state<T>(node: &Gd<Node>, read: impl FnOnce(&MemberState) -> T) -> Option<T> {
    let member = node.clone().try_dynify::<dyn Member>().ok()?;
    Some(read(member.dyn_bind().state()))
}
