"""Growing, pruning, routing and scoring trees, in numpy alone."""
