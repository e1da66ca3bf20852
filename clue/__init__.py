"""Settings, servers and other wiring. The game itself is in `games`."""
