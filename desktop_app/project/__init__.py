"""The table, the document and its history, and the interview."""
