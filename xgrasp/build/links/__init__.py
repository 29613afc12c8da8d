"""The stages that link words, and count the links."""
