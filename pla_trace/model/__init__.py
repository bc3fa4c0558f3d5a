"""What a problem is: its data, its rule, its schedule and its conventions."""
