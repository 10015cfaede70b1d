"""Words and shapes: wording, tree layout and charts."""
