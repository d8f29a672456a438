//! Which predicates to add, and which can go.
