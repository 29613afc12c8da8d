"""The formats of translation tools and flashcard programs, and the codes in their text."""
