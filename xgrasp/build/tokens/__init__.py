"""The stages that turn text into token stores."""
