"""Players that are functions: a seat's view and a random generator give a choice."""
