"""Step 3: the wording in which a candidate is shown."""
