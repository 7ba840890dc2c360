//! What another thread may do with our objects.
//!
//! A node outside the tree is anyone's, so that levels can be built in the background. Inside the
//! tree its properties may still be read and set, but its methods belong to the main thread.
//!
//! Another thread must never share a borrow with the main one: godot-rust would then let the main
//! thread ask for a mutable borrow without waiting, and panic. So a method is refused before its
//! object is borrowed, and a property is read under a mutable borrow, which excludes all others.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use godot::classes::ClassDb;
use godot::init::is_main_thread;
use godot::obj::bounds::DeclUser;
use godot::obj::{Bounds, WithBaseField};
use godot::prelude::*;

/// Runs a method of a node, or refuses it and gives `None`.
pub fn try_call<T, R>(this: &Gd<T>, method: &'static str, run: impl FnOnce(&T) -> R) -> Option<R>
where
    T: Inherits<Node> + Bounds<Declarer = DeclUser>,
{
    let is_allowed = || is_main_thread() || allows(&this.clone().upcast(), method);
    let node = is_allowed().then(|| this.bind())?;
    // The main thread may have put it in the tree while this one waited for the borrow.
    is_allowed().then(|| run(&node))
}

/// Runs a method of a node, or refuses it and gives the default answer.
pub fn call<T, R>(this: &Gd<T>, method: &'static str, run: impl FnOnce(&T) -> R) -> R
where
    T: Inherits<Node> + Bounds<Declarer = DeclUser>,
    R: Default,
{
    try_call(this, method, run).unwrap_or_default()
}

/// Whether this thread may use `member` of a node. A refusal prints one error for each node and
/// member, so that a getter polled in a loop does not flood the log.
pub fn allows(node: &Gd<Node>, member: &'static str) -> bool {
    static REFUSED: Mutex<BTreeSet<(InstanceId, &str)>> = Mutex::new(BTreeSet::new());
    if is_main_thread() || !node.is_inside_tree() {
        return true;
    }
    let mut refused = REFUSED.lock().unwrap_or_else(PoisonError::into_inner);
    if refused.insert((node.instance_id(), member)) {
        refused.retain(|(node, _)| node.lookup_validity());
        drop(refused);
        // By name, because asking for its path writes to the node.
        godot_error!(
            "Squad AI: {} \"{}\" ignored `{member}`, which was used from another thread. Use it on \
             the main thread: with `call_deferred`, or from a node whose process thread group is \
             Main Thread.",
            node.get_class(),
            node.get_name(),
        );
    }
    false
}

/// For a node's `on_get`. It reads a property for another thread, and leaves the main thread's
/// reads to the engine. It is not for resources: the editor reads those before it counts a
/// reference to them, so dropping `this` would free one.
pub fn read_property<T>(mut this: Gd<T>, property: &StringName) -> Option<Variant>
where
    T: WithBaseField<Base = Node>,
{
    if is_main_thread() {
        return None;
    }
    let class = T::class_id().to_string_name();
    let getter = ClassDb::singleton().class_get_property_getter(&class, property);
    (!getter.is_empty()).then(|| {
        let mut object = this.bind_mut();
        object.base_mut().call(&getter, &[])
    })
}
