"""The command line: arguments, files, the terminal and the exit status."""
