"""Why a node is as it is."""
