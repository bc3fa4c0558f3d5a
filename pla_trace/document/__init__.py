"""Format-neutral documents: blocks, mathematics and figures. Knows nothing of perceptrons."""
