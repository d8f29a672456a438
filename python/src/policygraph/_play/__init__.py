"""Runs the user's agents in the user's environment. The engine is told of every step."""
