"""The page: its views, their downloads, and how they are rendered."""
