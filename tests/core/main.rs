//! Scenario and property tests of the core.
