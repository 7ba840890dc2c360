//! Whether a node or a world is 2D or 3D.

use std::fmt;

use godot::prelude::*;

use crate::tree;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Two,
    Three,
}

impl Dimension {
    /// `None` for a node with no transform.
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        if tree::is::<Node3D>(node) {
            Some(Self::Three)
        } else {
            tree::is::<Node2D>(node).then_some(Self::Two)
        }
    }

    pub fn axes(self) -> u8 {
        match self {
            Self::Two => 2,
            Self::Three => 3,
        }
    }
}

impl fmt::Display for Dimension {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}D", self.axes())
    }
}
