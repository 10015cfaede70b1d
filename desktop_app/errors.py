"""The two exceptions that are not bugs."""


class UserError(Exception):
    """Something the user can put right. Its text says what happened, where, and what to do."""


class Cancelled(Exception):
    """Raised out of a progress callback to stop the work that called it."""
