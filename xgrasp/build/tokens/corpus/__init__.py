"""From documents to a general corpus's token store."""
