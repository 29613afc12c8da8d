"""What `--memory` allows, and what each kind of work takes of it."""
