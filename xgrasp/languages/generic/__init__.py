"""What every language does unless it says otherwise."""
