"""Documents spelt out in each format. Knows nothing of perceptrons."""
