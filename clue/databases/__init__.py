"""Django's database backends, with small changes."""
