"""Many cheap phones on a real server, for the load benchmarks and the chaos run."""
