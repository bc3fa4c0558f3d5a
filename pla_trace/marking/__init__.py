"""Sheets in, marks out: judging cells, naming misconceptions, and scoring."""
