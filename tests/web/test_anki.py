"""The cards, as Anki's own library imports them."""

from contextlib import closing

import pytest
from web.reading import cards_of


@pytest.mark.slow
def test_anki_imports_each_card_as_one_note(library, hostile_site, tmp_path):
    from anki.collection import Collection, ImportCsvRequest

    addresses = ["/?q=扮演角色", "/concordance?q=the", "/words?top=9", "/glossary?q=a"]
    asked = [(library, each) for each in addresses] + [(hostile_site, "/concordance?q=drink")]
    for number, (site, address) in enumerate(asked):
        response, path = site.get(f"{address}&download=anki"), tmp_path / "cards.txt"
        path.write_bytes(response.content)
        with closing(Collection(str(tmp_path / f"{number}.anki2"))) as collection:
            metadata = collection.get_csv_metadata(str(path), None)
            collection.import_csv(ImportCsvRequest(path=str(path), metadata=metadata))
            notes = [collection.get_note(each) for each in collection.find_notes("tag:xgrasp")]
            assert sorted(note.fields for note in notes) == sorted(cards_of(response)) != []
