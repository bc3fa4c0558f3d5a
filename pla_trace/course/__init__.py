"""A whole class: issuing variants, marking submissions, and packages for other systems."""
