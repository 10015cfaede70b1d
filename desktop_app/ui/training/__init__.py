"""The training panel: settings, results and comparison."""
