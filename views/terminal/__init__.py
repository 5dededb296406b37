"""Printing and asking on a terminal."""
