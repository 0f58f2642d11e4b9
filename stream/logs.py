"""One JSON object a line on standard error, or plain text on a terminal; libraries' records included."""

import logging
import sys

import structlog
from structlog.typing import Processor

from stream.settings import Settings


def configure_logs(settings: Settings) -> None:
    shared: list[Processor] = [structlog.stdlib.add_log_level, structlog.processors.TimeStamper(fmt="iso", utc=True)]
    # Tracebacks are plain text: the richer forms print local variables, and those can hold secrets.
    rendering: list[Processor] = [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
    if sys.stderr.isatty():
        rendering = [structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)]
    structlog.configure(
        processors=[*shared, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=lambda *_: logging.getLogger("pressbox"),
        wrapper_class=structlog.make_filtering_bound_logger(settings.log_level),
    )
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[*shared, structlog.stdlib.add_logger_name],
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *rendering],
        )
    )
    # Libraries stay at warning whatever the level: below it they print requests, credentials among them.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("pressbox").setLevel(settings.log_level.upper())
