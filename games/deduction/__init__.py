"""What one seat can know: the evidence, exact counts of the deals that fit it, and why."""
