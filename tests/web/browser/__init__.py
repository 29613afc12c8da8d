"""The page in real browsers. As a package, these tests share one of each."""
