"""What the package raises and warns of."""


class Error(Exception):
    """Work failed. The text is the library's message."""


class InputError(Error, ValueError):
    """An experiment, a file or an argument is wrong; the program would exit with 2."""


class Stopped(Error):
    """A study reached its wall time. Its folder can be resumed."""


class Advice(UserWarning):
    """Something that the program would print as a warning."""
