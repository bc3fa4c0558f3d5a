"""Outside text to and from values: numbers, problem files, tables, JSON, LMS packages."""
