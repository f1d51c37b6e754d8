"""One module for each command. `run(args)` does its work and gives the exit status."""
