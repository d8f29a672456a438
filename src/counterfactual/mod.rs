//! "Why not?", tested on the agent.
