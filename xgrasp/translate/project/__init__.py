"""Step 2: from the occurrences, the tables and the words of a query to its candidates."""
