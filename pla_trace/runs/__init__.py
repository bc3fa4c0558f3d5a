"""Whole runs: the order, when to stop, the numbers to run on, and the record."""
