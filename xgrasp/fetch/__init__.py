"""Downloads public corpora from OPUS and Tatoeba."""
