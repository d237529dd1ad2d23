"""All that serves the two papers and the baselines alone."""
