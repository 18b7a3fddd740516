"""Blind trials: the lists of their arms, their analysis, and what follows from it."""
