//! Environments that run in the user's JavaScript.
