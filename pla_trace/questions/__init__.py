"""What is set for students: a fair variant of a problem for each."""
