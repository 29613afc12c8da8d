"""Step 1: where a query stands in the bitext."""
