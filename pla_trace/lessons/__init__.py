"""All the teaching prose and notation: solutions, worksheets, feedback and their figures."""
