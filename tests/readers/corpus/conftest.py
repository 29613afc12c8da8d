import pytest


@pytest.fixture
def tiny_blocks(monkeypatch):
    """Call it to have files cut every few lines, with a shard for every few blocks."""

    def shrink():
        monkeypatch.setattr("xgrasp.readers.corpus.blocks.BLOCK_BYTES", 1200)
        monkeypatch.setattr("xgrasp.build.tokens.corpus.batches._MOST_BYTES", 2500)
        monkeypatch.setattr("xgrasp.build.tokens.corpus.batches._MOST_ANNOTATED_BYTES", 2500)
        monkeypatch.setattr("xgrasp.build.tokens.vocabularies._WORDS_AT_ONCE", 10)

    return shrink
