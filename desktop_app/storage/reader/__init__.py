"""The steps behind `table_reader`: bytes to a grid of cells, and the grid to a table."""
