"""Django's database backends, each with one small change."""
