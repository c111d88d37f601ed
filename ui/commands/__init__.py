"""One module a command. Each has `add_arguments(parser)` and `run(arguments) -> exit status`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager


class CommandError(Exception):
    """A failure to show as one sentence that names the cause and the next step."""


@contextmanager
def reported(*failures: type[Exception]) -> Iterator[None]:
    """Turn failures that already read as a sentence into the command's own."""
    try:
        yield
    except failures as failure:
        raise CommandError(str(failure)) from None


def print_json(value: object) -> None:
    """Write one line of JSON, at once, so that a script at the other end of a pipe can answer it."""
    print(json.dumps(value, allow_nan=False), flush=True)
