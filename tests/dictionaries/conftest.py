import pytest

from tests.dictionaries.editing import Staff, make_editor


@pytest.fixture
def editor(db):
    return Staff(make_editor())


@pytest.fixture
def words_dir(settings, tmp_path):
    """An empty folder of shipped lists, in place of the real ones."""
    settings.WORDS_DIR = tmp_path / "words"
    return settings.WORDS_DIR


@pytest.fixture
def ship(words_dir):
    def write(
        language="en", *, answers, guesses="", offensive="", everyday="", rare="", names="", **about
    ):
        about = {"name": "Shipped", "layout": "qwerty", "folding": "plain"} | about
        folder = words_dir / language
        folder.mkdir(parents=True, exist_ok=True)
        files = {
            "about.toml": "\n".join(f'{name} = "{value}"' for name, value in about.items()),
            "answers.txt": answers,
            "guesses.txt": f"{answers} {guesses} {offensive} {names}",
            "offensive.txt": offensive,
            "everyday.txt": everyday,
            "rare.txt": rare,
            "names.txt": names,
        }
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")

    return write


@pytest.fixture
def file(tmp_path):
    def write(content, name="list.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write
