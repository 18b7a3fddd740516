"""Simulated readers and members, who meet the real learner and recommender. `docs/simulation.md` has the model."""
