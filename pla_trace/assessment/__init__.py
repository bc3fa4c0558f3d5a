"""Sheets in, marks out: marking, misconceptions and variants."""
