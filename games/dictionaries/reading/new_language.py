"""Reading the first file of a language, which has no alphabet yet."""

from contextlib import suppress

from games.dictionaries.reading.any_letters import ANY_LETTERS
from games.dictionaries.reading.files import read
from games.dictionaries.reading.outlines import Choices
from games.dictionaries.reading.results import Reading, WordFileError
from games.engine.alphabets import AlphabetError, known, propose


def read_proposing(data: bytes, *, name: str, language: str, choices: Choices) -> Reading:
    """As `read`, in the alphabet that is proposed from the file and the language's code."""
    if usual := known(language):
        # The usual case needs only one pass. A refusal may mean that the list is in another script.
        with suppress(WordFileError):
            reading = read(data, name=name, folding=usual, language=language, choices=choices)
            if len(reading.entries) >= len(reading.foreign):
                return reading
    survey = read(data, name=name, folding=ANY_LETTERS, language=language, choices=choices)
    try:
        alphabet = propose([entry.spelling for entry in survey.entries], language)
    except AlphabetError as error:
        raise WordFileError("no-alphabet", "{problem}", problem=str(error)) from None
    settled = choices._replace(encoding=survey.encoding or "")
    reading = read(data, name=name, folding=alphabet, language=language, choices=settled)
    reading.notices += [notice for notice in survey.notices if notice.code == "doubtful-encoding"]
    return reading
