"""Whether the caller can speak on this computer."""

from hardware.checks.finding import Finding
from hardware.speech.engines import HOW_TO_GET_A_VOICE, is_installed


def check_voice() -> Finding:
    if is_installed():
        return Finding("voice", "ok", "A speech synthesiser is installed for the caller.")
    return Finding("voice", "note", "There is no voice, so the caller speaks only on a tablet.", HOW_TO_GET_A_VOICE)
