"""From a table to what each screen shows, as regions that are sent only when they change."""
