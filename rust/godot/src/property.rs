//! Exported properties that say when they were set, and that survive what they point at.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, SimpleVar, Var};

use crate::tree;

/// Numbers every edit of every object, so that no two assignments are alike.
static EDITS: AtomicU32 = AtomicU32::new(1);

/// The number of one object's latest edit. Atomic, because scenes load on other threads.
#[derive(Clone, Default)]
pub struct Revision(Arc<AtomicU32>);

impl Revision {
    /// Records an edit, and gives its number.
    pub fn bump(&self) -> u32 {
        let edit = EDITS.fetch_add(1, Ordering::Relaxed);
        self.0.store(edit, Ordering::Relaxed);
        edit
    }

    /// A property whose edits are counted here.
    pub fn property<T>(&self, value: T) -> Watched<T> {
        Watched {
            value,
            edit: 0,
            revision: self.clone(),
        }
    }

    /// A node property, unset, whose edits are counted here.
    pub fn node(&self) -> Watched<NodeRef> {
        self.property(NodeRef(None))
    }

    /// Starts watching for edits made from now on.
    pub fn watch(&self) -> Watch {
        Watch {
            revision: self.clone(),
            seen: self.0.load(Ordering::Relaxed),
        }
    }
}

/// One reader's place in a [`Revision`].
pub struct Watch {
    revision: Revision,
    seen: u32,
}

impl Watch {
    /// Whether there was an edit since the last call.
    pub fn take_edit(&mut self) -> bool {
        let latest = self.revision.0.load(Ordering::Relaxed);
        std::mem::replace(&mut self.seen, latest) != latest
    }
}

/// A property whose setter bumps its owner's [`Revision`].
pub struct Watched<T> {
    value: T,
    edit: u32,
    revision: Revision,
}

impl<T> Watched<T> {
    pub fn set(&mut self, value: T) {
        self.value = value;
        self.edit = self.revision.bump();
    }
}

impl Watched<NodeRef> {
    pub fn assignment(&self) -> Assignment {
        Assignment {
            id: self.value.0,
            edit: self.edit,
        }
    }
}

impl<T> Deref for Watched<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: GodotConvert> GodotConvert for Watched<T> {
    type Via = T::Via;

    fn godot_shape() -> GodotShape {
        T::godot_shape()
    }
}

impl<T: Var> Var for Watched<T> {
    type PubType = T::Via;

    fn var_get(field: &Self) -> T::Via {
        T::var_get(&field.value)
    }

    fn var_set(field: &mut Self, value: T::Via) {
        T::var_set(&mut field.value, value);
        field.edit = field.revision.bump();
    }

    fn var_pub_get(field: &Self) -> T::Via {
        Self::var_get(field)
    }

    fn var_pub_set(field: &mut Self, value: T::Via) {
        Self::var_set(field, value);
    }
}

impl<T: Export> Export for Watched<T> {}

/// A node that reads as null once the node is freed, where a `Gd` would panic.
#[derive(Clone, Copy, Debug, Default)]
pub struct NodeRef(pub Option<InstanceId>);

impl NodeRef {
    pub fn get(self) -> Option<Gd<Node>> {
        self.0.and_then(tree::node)
    }
}

impl GodotConvert for NodeRef {
    type Via = Option<Gd<Node>>;

    fn godot_shape() -> GodotShape {
        Self::Via::godot_shape()
    }
}

impl ToGodot for NodeRef {
    type Pass = ByValue;

    fn to_godot(&self) -> Self::Via {
        self.get()
    }
}

impl FromGodot for NodeRef {
    fn try_from_godot(node: Self::Via) -> Result<Self, ConvertError> {
        Ok(Self(node.map(|node| node.instance_id())))
    }
}

impl SimpleVar for NodeRef {}

impl Export for NodeRef {}

// SAFETY: this lets a node parameter have a default. The only default used is null, which has
// no state for calls to share.
unsafe impl GodotImmutable for NodeRef {}

/// An array of resources that may be assigned a plain `[...]`, as the engine's own may. A typed
/// `Array` would refuse it. The class must supply the setter, which calls [`List::assign`].
pub struct List<T: Inherits<Resource>>(pub Array<Option<Gd<T>>>);

impl<T: Inherits<Resource>> List<T> {
    /// An item of another class leaves an empty place, and a warning.
    pub fn assign(&mut self, items: &AnyArray) {
        let convert = |item: Variant| {
            item.try_to().unwrap_or_else(|_| {
                let class = T::class_id();
                godot_warn!("Squad AI: {item} is not a {class}, so it is left out of the list.");
                None
            })
        };
        self.0 = items.iter_shared().map(convert).collect();
    }
}

impl<T: Inherits<Resource>> Default for List<T> {
    fn default() -> Self {
        Self(Array::new())
    }
}

impl<T: Inherits<Resource>> GodotConvert for List<T> {
    type Via = Array<Option<Gd<T>>>;

    fn godot_shape() -> GodotShape {
        Self::Via::godot_shape()
    }
}

impl<T: Inherits<Resource>> Var for List<T> {
    type PubType = AnyArray;

    fn var_get(field: &Self) -> Self::Via {
        field.0.clone()
    }

    fn var_set(field: &mut Self, value: Self::Via) {
        field.0 = value;
    }

    fn var_pub_get(field: &Self) -> AnyArray {
        field.0.clone().upcast_any_array()
    }

    fn var_pub_set(field: &mut Self, value: AnyArray) {
        field.assign(&value);
    }
}

impl<T: Inherits<Resource>> Export for List<T> {}

/// One setting of a node property. Assigning the same node again makes a different one.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Assignment {
    pub id: Option<InstanceId>,
    edit: u32,
}

impl Assignment {
    /// The node, if one was assigned and still exists.
    pub fn node(self) -> Option<Gd<Node>> {
        self.id.and_then(tree::node)
    }
}
