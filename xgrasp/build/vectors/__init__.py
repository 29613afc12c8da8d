"""The stage that makes word vectors."""
