"""The mathematics: the problem, the rule, the one loop and the record of its steps."""
