"""What can be proved about a problem: margins, separability, least squares, the pocket."""
